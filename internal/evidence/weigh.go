package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// IsPlainKey knows the keys of script data that leave it to the outer key to say what a value is.
func IsPlainKey(key string) bool {
	return key == "name" || key == "value" || key == "url" || key == "text" || key == "amount"
}

// Longer texts are content, not values.
const (
	LongestValue    = 400
	LongestSentence = 3000
	LongestStatus   = 120
)

// A label is the last few words before a value, or the first few after it.
const (
	LabelWords = 7
	UnitWords  = 4
)

// WeighAll weighs every mention of the page.
func (q *Inquiry) WeighAll(all []*Mention) {
	q.noteValueLines(all)
	for _, m := range all {
		q.Weigh(m)
	}
}

// SkimAll is [Inquiry.WeighAll] without keeping the clues, which are most of a mention's memory.
// [Inquiry.Complete] brings them back.
func (q *Inquiry) SkimAll(all []*Mention) {
	q.noteValueLines(all)
	scratch := new(clues)
	for _, m := range all {
		*scratch, m.clues = clues{}, scratch
		q.weigh(m)
		m.clues = nil
	}
}

// Complete gives a mention its clues, if it was only skimmed.
func (q *Inquiry) Complete(m *Mention) {
	if m.clues == nil {
		m.clues = q.clues.New()
		q.findClues(m)
	}
}

// noteValueLines finds the lines that hold a value, and so are no label of the line below.
func (q *Inquiry) noteValueLines(all []*Mention) {
	q.valueLines = map[*survey.Line]bool{}
	for _, m := range all {
		if m.Source == Text && (m.Marked || q.Kind == types.Date || q.Kind == types.Duration) {
			q.valueLines[&q.Lines[m.Line]] = true
		}
	}
}

// Weigh notes the words around a mention and gives it a rough score.
func (q *Inquiry) Weigh(m *Mention) {
	m.clues = q.clues.New()
	q.weigh(m)
}

func (q *Inquiry) weigh(m *Mention) {
	q.findClues(m)
	m.gist = gist{
		labelFit: q.Fit(m.Label), nameFit: q.Fit(m.Name), nameCover: q.Asked.Cover(m.Name, q.Asked.All),
		isFormer: m.Called().Meets(survey.Known().Former),
	}
	m.RoughScore = q.roughScore(m)
}

func (q *Inquiry) findClues(m *Mention) {
	if m.Leaf != nil {
		q.weighLeaf(m)
	} else {
		q.weighNames(m)
	}
	if m.Placed() {
		q.weighText(m)
		q.weighCell(m)
	}
	if m.Source == Text {
		m.Own = q.Asked.Compare(measure.First(q.WordsIn(m.Start, m.End), 3*LabelWords))
	} else if q.Kind != types.URL {
		m.Own = q.Asked.Compare(q.Vocabulary.Read(m.Text[:min(len(m.Text), LongestStatus)]))
	}
}

func (q *Inquiry) weighLeaf(m *Mention) {
	key, in := q.MatchOf(m.Leaf.Name()), m.Leaf.In
	if IsPlainKey(m.Leaf.Key) && !in.Array && in.Key != "" && in.Key != "@graph" {
		outer := q.MatchOf(in.Key)
		key = NameMatch{key.Or(outer.Match), key.Concepts.Or(outer.Concepts)}
	}
	m.Name, m.Named = key.Match, key.Concepts
	for level := 0; in != nil && level < 3; in, level = in.Parent, level+1 {
		m.Outer = m.Outer.Or(q.MatchOf(in.Key).Match).Or(q.MatchOf(in.Type).Match)
	}
}

// weighNames takes the names of the element and of the wrappers that hold
// nothing else as its own, and those of the next few ancestors as outer.
func (q *Inquiry) weighNames(m *Mention) {
	const outerLevels, smallSubtree = 3, 8
	own := func(e *page.Element) {
		m.Name, m.Named = m.Name.Or(q.Asked.Compare(q.About[e.Index].Names)), m.Named.Or(q.About[e.Index].Concepts)
	}
	e := m.Element
	if strings.HasPrefix(m.Attr, "data-") && q.Kind != types.URL {
		key := q.MatchOf(m.Attr)
		m.Name, m.Named = key.Match, key.Concepts
	} else {
		if m.Joined && e.Last-e.Index < smallSubtree {
			for _, inner := range q.Page.Subtree(e)[1:] {
				if m.Start <= inner.Start && inner.End <= m.End {
					own(inner)
				}
			}
		}
		own(e)
		for e = e.Parent; m.Fills(e); e = e.Parent {
			own(e)
		}
	}
	for level := 0; e != nil && level < outerLevels; e, level = e.Parent, level+1 {
		m.Outer = m.Outer.Or(q.Asked.Compare(q.About[e.Index].Names))
	}
}

func (q *Inquiry) weighText(m *Mention) {
	l := &q.Lines[m.Line]
	ws := q.Words[l.First:l.Last]
	at := func(offset int) int {
		index, _ := slices.BinarySearch(q.Offsets[l.First:l.Last], int32(offset))
		return index
	}
	start := at(m.Start)
	from, to := q.clauseOf(m)
	label := measure.Last(ws[min(at(from), start):start], LabelWords)
	after := measure.First(ws[at(m.End):at(to)], UnitWords)
	m.Before, m.After = q.Asked.Compare(label), q.Asked.Compare(after)
	m.SaidAfter = q.Vocabulary.Concepts(measure.First(after, 3))
	m.Label = m.Before
	if above := q.LineBeside(m, -1); above != nil {
		aboveWords := measure.Last(q.Words[above.First:above.Last], LabelWords)
		m.Above = q.Asked.Compare(aboveWords)
		if len(label) == 0 && !q.holdsValue(above) {
			label, m.Label = aboveWords, m.Above
		}
	}
	if below := q.LineBeside(m, 1); below != nil {
		m.Below = q.Asked.Compare(measure.First(q.Words[below.First:below.Last], LabelWords))
	}
	m.Said = q.Vocabulary.Concepts(label)
	if q.Kind == types.URL && m.Source == Attribute {
		q.weighLink(m)
	}
}

func (q *Inquiry) weighCell(m *Mention) {
	cell := q.HeadersOf(m)
	m.Column, m.Row = q.matchOfHeaders(cell.Columns), q.matchOfHeaders(cell.Rows)
}

func (q *Inquiry) matchOfHeaders(headers []*page.Element) (all lang.Match) {
	for _, header := range headers {
		match, known := q.headerMatches[header]
		if !known {
			match = q.MatchOfElement(header)
			q.headerMatches[header] = match
		}
		all = all.Or(match)
	}
	return all
}

// clauseOf returns the part of a mention's line that speaks of it, up to the separators around.
func (q *Inquiry) clauseOf(m *Mention) (from, to int) {
	const reach = 80
	all := q.Page.All
	from, to = max(m.LabelStart, m.Start-reach), max(min(q.Lines[m.Line].End, m.End+reach), m.End)
	if q.Kind != types.Text {
		if stop := lastStop(all[from:m.Start]); stop >= 0 && len(q.WordsIn(from+stop, m.Start)) > 0 {
			from += stop
		}
	}
	if at := strings.IndexFunc(all[m.End:to], isSeparator); at >= 0 {
		to = m.End + at
	}
	return from, to
}

func isSeparator(r rune) bool { return r == '|' || r == '·' || r == '•' || r == ';' }

func lastStop(text string) int {
	at := strings.LastIndexFunc(text, isSeparator)
	// A stop after a short word is that of an abbreviation.
	if end := strings.LastIndex(text, ". "); end > at && end > 5 && !strings.ContainsAny(text[end-5:end], " .") {
		return end
	}
	return at
}

// holdsValue reports whether a line has a value of its own, so that it labels nothing below it.
func (q *Inquiry) holdsValue(l *survey.Line) bool {
	text := q.Page.All[l.Start:l.End]
	if colon := strings.Index(text, ": "); colon > 0 && colon < len(text)-3 {
		return true
	}
	return q.valueLines[l]
}

// weighLink takes the words of a link or an image as its label.
func (q *Inquiry) weighLink(m *Mention) {
	e := m.Element
	ws := measure.First(q.WordsIn(e.Start, e.End), 2*LabelWords)
	if len(ws) == 0 {
		ws = q.Vocabulary.Read(cmp.Or(e.Attr("aria-label"), e.Attr("title"), e.Attr("alt")))
	}
	m.Label, m.Said = q.Asked.Compare(ws), q.Vocabulary.Concepts(ws)
}
