package candidates

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A label is the last few words before a value, or the first few after it.
const (
	labelWords = 7
	unitWords  = 4
)

func last(ws []lang.Word, count int) []lang.Word  { return ws[max(len(ws)-count, 0):] }
func first(ws []lang.Word, count int) []lang.Word { return ws[:min(len(ws), count)] }

// weigh notes the words around a mention and how much promise they give it.
func (o *Offer) weigh(m *Mention) {
	if m.leaf != nil {
		o.weighLeaf(m)
	} else {
		o.weighNames(m)
	}
	if m.placed() {
		o.weighText(m)
		o.weighCell(m)
	}
	if m.Source == Text {
		m.own = o.ask.Compare(first(o.wordsIn(m.start, m.end), 3*labelWords))
	} else if o.Kind != types.URL {
		m.own = o.ask.Compare(o.vocabulary.Read(m.Text[:min(len(m.Text), longestStatus)]))
	}
	m.promise = o.promise(m)
}

func (o *Offer) weighLeaf(m *Mention) {
	key, in := o.matchOf(m.leaf.Name()), m.leaf.In
	if isPlainKey(m.leaf.Key) && !in.Array && in.Key != "" && in.Key != "@graph" {
		outer := o.matchOf(in.Key)
		key = nameMatch{key.Or(outer.Match), key.concepts.Or(outer.concepts)}
	}
	m.name, m.named = key.Match, key.concepts
	for level := 0; in != nil && level < 3; in, level = in.Parent, level+1 {
		m.outer = m.outer.Or(o.matchOf(in.Key).Match).Or(o.matchOf(in.Type).Match)
	}
}

// weighNames takes the names of the element and of the wrappers that hold
// nothing else as its own, and those of the next few ancestors as outer.
func (o *Offer) weighNames(m *Mention) {
	const outerLevels, smallSubtree = 3, 8
	own := func(e *page.Element) {
		m.name, m.named = m.name.Or(o.ask.Compare(o.about[e.Index].names)), m.named.Or(o.about[e.Index].concepts)
	}
	e := m.Element
	if strings.HasPrefix(m.attr, "data-") && o.Kind != types.URL {
		key := o.matchOf(m.attr)
		m.name, m.named = key.Match, key.concepts
	} else {
		if m.joined && e.Last-e.Index < smallSubtree {
			for _, inner := range o.Page.Subtree(e)[1:] {
				if m.start <= inner.Start && inner.End <= m.end {
					own(inner)
				}
			}
		}
		own(e)
		for e = e.Parent; e != nil && m.Element.Text != "" && len(e.Text) <= len(m.Element.Text)+2; e = e.Parent {
			own(e)
		}
	}
	for level := 0; e != nil && level < outerLevels; e, level = e.Parent, level+1 {
		m.outer = m.outer.Or(o.ask.Compare(o.about[e.Index].names))
	}
}

func (o *Offer) weighText(m *Mention) {
	l := &o.lines[m.line]
	ws := o.words[l.first:l.last]
	at := func(offset int) int {
		index, _ := slices.BinarySearch(o.offsets[l.first:l.last], int32(offset))
		return index
	}
	start := at(m.start)
	from, to := o.clauseOf(m)
	label := last(ws[min(at(from), start):start], labelWords)
	after := first(ws[at(m.end):at(to)], unitWords)
	m.before, m.after, m.saidAfter = o.ask.Compare(label), o.ask.Compare(after), o.vocabulary.Concepts(first(after, 3))
	m.label = m.before
	if above := o.lineBeside(m, -1); above != nil {
		aboveWords := last(o.words[above.first:above.last], labelWords)
		if m.above = o.ask.Compare(aboveWords); len(label) == 0 && !o.holdsValue(above) {
			label, m.label = aboveWords, m.above
		}
	}
	if below := o.lineBeside(m, 1); below != nil {
		m.below = o.ask.Compare(first(o.words[below.first:below.last], labelWords))
	}
	m.said = o.vocabulary.Concepts(label)
	if o.Kind == types.URL && m.Source == Attribute {
		o.weighLink(m)
	}
}

func (o *Offer) weighCell(m *Mention) {
	cell := o.headersOf(m)
	m.column, m.row = o.matchOfHeaders(cell.Columns), o.matchOfHeaders(cell.Rows)
}

func (o *Offer) matchOfHeaders(headers []*page.Element) (all lang.Match) {
	for _, header := range headers {
		match, known := o.headerMatches[header]
		if !known {
			match = o.matchOfElement(header)
			o.headerMatches[header] = match
		}
		all = all.Or(match)
	}
	return all
}

// clauseOf returns the part of a mention's line that speaks of it, up to the separators around.
func (o *Offer) clauseOf(m *Mention) (from, to int) {
	const separators, reach = "|·•;", 80
	all := o.Page.All
	from, to = max(m.labelStart, m.start-reach), max(min(o.lines[m.line].end, m.end+reach), m.end)
	if at := lastIndexOf(all[from:m.start], separators, ". "); at >= 0 && o.Kind != types.Text && len(o.wordsIn(from+at, m.start)) > 0 {
		from += at
	}
	if at := strings.IndexAny(all[m.end:to], separators); at >= 0 {
		to = m.end + at
	}
	return from, to
}

func lastIndexOf(text, chars, stop string) int {
	at := strings.LastIndexAny(text, chars)
	// A stop after a short word is that of an abbreviation.
	if end := strings.LastIndex(text, stop); end > at && end > 5 && !strings.ContainsAny(text[end-5:end], " .") {
		return end
	}
	return at
}

// holdsValue reports whether a line has a value of its own, so that it labels nothing below it.
func (o *Offer) holdsValue(l *line) bool {
	text := o.Page.All[l.start:l.end]
	if colon := strings.Index(text, ": "); colon > 0 && colon < len(text)-3 {
		return true
	}
	return o.valueLines[l]
}

// weighLink takes the words of a link or an image as its label.
func (o *Offer) weighLink(m *Mention) {
	e := m.Element
	ws := first(o.wordsIn(e.Start, e.End), 2*labelWords)
	if len(ws) == 0 {
		ws = o.vocabulary.Read(cmp.Or(e.Attr("aria-label"), e.Attr("title"), e.Attr("alt")))
	}
	m.label, m.said = o.ask.Compare(ws), o.vocabulary.Concepts(ws)
}

// lineBeside returns the nearest line with words above (-1) or below (1) a mention.
func (o *Offer) lineBeside(m *Mention, direction int) *line {
	at := m.line
	for direction > 0 && at+1 < len(o.lines) && o.lines[at].end < m.end {
		at++
	}
	for range 2 {
		if at += direction; at < 0 || at >= len(o.lines) {
			break
		}
		if l := &o.lines[at]; l.first < l.last {
			return l
		}
	}
	return nil
}

// fit is how well a short text names what is asked, and nothing else.
func (o *Offer) fit(m lang.Match) float32 {
	if m.Hits == 0 {
		return 0
	}
	return max(o.ask.Cover(m, o.ask.All), 0.7*o.ask.Cover(m, o.ask.Head)) * (0.4 + 0.6*m.Precision())
}

func nearness(distance, scale int) float32 {
	return float32(scale) / float32(scale+max(distance, -distance))
}

// promise is a rough and cheap guess, which only decides what the model gets to see.
func (o *Offer) promise(m *Mention) float32 {
	k := known()
	promise := 3*o.fit(m.label) + 1.2*o.ask.Cover(m.name, o.ask.All) + 1.2*o.ask.Cover(m.name, o.ask.Head) + 0.7*o.ask.Cover(m.outer, o.ask.All) +
		0.7*o.fit(m.above) + o.shapeFit(m)
	if o.Kind != types.Text {
		promise += 2*o.fit(m.after) + o.fit(m.below)
	}
	promise += 4*above(o.bestMeaning(m), 0.15) + 1.5*o.ask.Nearness(m.label.Or(m.after).Or(m.column).Or(m.row), o.ask.All)
	if m.column.Hits > 0 || m.row.Hits > 0 {
		promise += 2 * o.ask.Cover(m.column.Or(m.row), o.ask.All)
	}
	if m.placed() {
		var best float32
		for _, a := range o.anchors {
			best = max(best, a.score*nearness(m.start-a.start-60, 250))
		}
		promise += 2 * best
		if subject := o.subject.element; subject != nil {
			promise += 1.5 * nearness(m.start-subject.Start-100, 500)
		}
		if o.about[m.Element.Index].region.Meets(k.navigation.Or(k.related)) {
			promise -= 0.4
		}
	}
	switch {
	case m.Source == LinkedData || m.Source == Microdata || m.Source == Meta:
		promise += 1.5
	case m.Source == State:
		promise -= 0.04*float32(m.leaf.In.Depth) + 0.1*float32(math.Log1p(float64(m.leaf.In.Index)))
	case m.Element.Hidden || m.fragment:
		promise -= 0.3
	}
	return promise
}

// above returns how far a cosine is over what chance gives.
func above(cosine, chance float32) float32 { return min(max(cosine-chance, 0), 1-chance) }

// bestMeaning is that of the text that most plainly says what a mention is.
func (o *Offer) bestMeaning(m *Mention) float32 {
	best := max(m.label.Meaning(), 0.9*m.column.Meaning(), 0.9*m.row.Meaning(), 0.8*m.name.Meaning(), 0.6*m.below.Meaning())
	if o.Kind == types.Text {
		return max(best, 0.6*m.after.Meaning())
	}
	return max(best, m.after.Meaning())
}

// shapeFit is how much a value looks like an answer to the ask, from 0 to about 2.
func (o *Offer) shapeFit(m *Mention) float32 {
	switch o.Kind {
	case types.Text:
		// A long text holds more words that look like an answer.
		return o.textFit(m) + 3*above(m.own.Instance(), 0.1)*nearness(int(m.own.Words), 12)
	case types.Number:
		return o.numberFit(m)
	case types.URL:
		return flag(o.ask.Concepts.Meets(known().image) == (m.Element.Node.Data != "a" && m.attr != "href"))
	}
	return flag(m.marked)
}

// numberFit knows that counts are whole, ratings small and years recent.
func (o *Offer) numberFit(m *Mention) float32 {
	k, size := known(), magnitude(m.Value)
	switch asked := o.ask.Concepts; {
	case asked.Meets(k.count):
		return 0.5 * flag(m.Value.Amount.IsInteger() && size >= 0)
	case asked.Meets(k.rating):
		return flag(size > 0 && size <= 10) * (0.6 + 0.6*flag(m.Value.Amount.Exponent() < 0))
	case asked.Meets(k.year):
		return flag(size > 1000 && size < 2100)
	}
	return 0.5
}

func (o *Offer) textFit(m *Mention) float32 {
	text, count := m.Text, strings.Count(m.Text, " ")+1
	switch o.ask.Shape {
	case "title":
		if m.Source != Text {
			return 2 * o.likeness(o.vocabulary.Read(text), o.subject.heading)
		}
		return 2*o.likeness(o.wordsIn(m.start, m.end), o.subject.heading) + 0.7*flag(o.about[m.Element.Index].inside&heading != 0)
	case "person":
		return flag(count > 1 && count < 5 && capitalised(text) == 1)*0.7 + flag(m.form == locator.Byline)
	case "name":
		return 0.5 * flag(count < 6 && capitalised(text) > 0.5)
	case "code", "barcode":
		return flag(locator.FormOf(text) == locator.Code)
	case "phone":
		return 2 * flag(locator.FormOf(text) == locator.Phone)
	case "email", "web":
		return 2 * flag(locator.FormOf(text) == locator.Address && strings.Contains(text, "@") == (o.ask.Shape == "email"))
	case "place":
		return placeFit(text, count)
	case "measure":
		return 0.7 * flag(count < 14 && digitShare(text) > 0)
	}
	return flag(count > 10 && o.wantsProse())
}

// placeFit knows an address by its commas, house number or postcode among capitalised words.
func placeFit(text string, count int) float32 {
	if count < 2 || count > 16 || capitalised(text) < 0.7 {
		return 0
	}
	return 0.3 + 0.6*flag(strings.Contains(text, ", ")) + 0.6*flag(text[0]-'0' < 10 && digitShare(text) < 0.4) + 0.3*flag(text[len(text)-1]-'0' < 10)
}

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

func digitShare(text string) float32 {
	digits := 0
	for i := range len(text) {
		if text[i]-'0' < 10 {
			digits++
		}
	}
	return float32(digits) / float32(max(len(text), 1))
}

// capitalised returns the share of the words that begin with a letter and not in lower case.
func capitalised(text string) float32 {
	upper, all := 0, 0
	for i := range len(text) {
		if c := text[i]; (i == 0 || text[i-1] <= ' ') && (c|0x20-'a' < 26 || c >= 0xC3) {
			if all++; c-'a' >= 26 {
				upper++
			}
		}
	}
	return float32(upper) / float32(max(all, 1))
}
