package features

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Narrator puts mentions and their evidence into words.
type Narrator struct{ *evidence.Comparison }

// A passage quotes this many bytes on either side of its value, and no longer line as a scope.
const passageReach = 120

// Question returns the choice among the offer's mentions, as a trained model takes it.
func (n Narrator) Question() decide.Question {
	q := decide.Question{Ask: n.Ask, Class: n.Class(), Many: n.Listed()}
	q.Options = make([]decide.Option, len(n.Mentions))
	for i, m := range n.Mentions {
		passage := func() decide.Passage { return n.Passage(m) }
		q.Options[i] = decide.Option{Text: m.Text, Features: m.Features, Key: m.Key, Passage: passage}
	}
	return q
}

// Passage returns a mention with the words that say what it is, for a model that reads.
func (n Narrator) Passage(m *evidence.Mention) decide.Passage {
	p := decide.Passage{Value: m.Text, Names: n.namesOf(m)}
	last := m
	if m.Members != nil {
		last, p.Value = m.Members[len(m.Members)-1], listed(m.Members)
	}
	if n.Kind == types.URL {
		p.Value = linkWords(m)
	}
	switch {
	case m.Leaf != nil:
		p.Before = spelled(m.Leaf.In.Type+" "+m.Leaf.In.Key+" "+m.Leaf.Key) + ":"
	case !m.Placed():
		p.Before, p.Names = cmp.Or(p.Names, m.Attr)+":", ""
	default:
		p.Before, p.After = n.textBefore(m), n.textAfter(last)
		p.Scope = n.scopesOf(m, p.Before)
	}
	return p
}

func listed(members []*evidence.Mention) string {
	const most = 4
	var texts []string
	for _, m := range members[:min(len(members), most)] {
		texts = append(texts, clip.Text(m.Text, 24))
	}
	return strings.Join(texts, ", ")
}

func linkWords(m *evidence.Mention) string {
	_, address, _ := strings.Cut(m.Value.Text, "//")
	parts := strings.Split(strings.Trim(strings.TrimPrefix(address, "www."), "/"), "/")
	e := m.Element
	words := cmp.Or(e.Text, e.Attr("aria-label"), e.Attr("title"), e.Attr("alt"))
	return clip.Text(words, 40) + " " + parts[0] + " " + spelled(parts[len(parts)-1])
}

// spelled writes a markup name as words.
func spelled(name string) string { return strings.Join(lang.Split(name), " ") }

// namesOf returns how a value is drawn and what the markup calls it, the most telling words first.
func (n Narrator) namesOf(m *evidence.Mention) string {
	const most, shortest = 3, 3
	var names []string
	switch {
	case m.Leaf != nil:
		return ""
	case m.Element.Struck:
		names = append(names, "old")
	case m.Placed() && n.Subject.Element != nil && n.Subject.Element.Contains(m.Element):
		names = append(names, "title")
	}
	var ws []lang.Word
	if strings.HasPrefix(m.Attr, "data-") {
		ws = n.Vocabulary.Read(m.Attr)[1:]
	}
	for e := m.Element; e == m.Element || m.Fills(e); e = e.Parent {
		ws = append(ws, n.About[e.Index].Names...)
	}
	nearness := func(w lang.Word) float32 { return n.Asked.Compare([]lang.Word{w}).Meaning() }
	slices.SortStableFunc(ws, func(a, b lang.Word) int { return cmp.Compare(nearness(b), nearness(a)) })
	for _, w := range ws {
		text := n.Vocabulary.Text(w)
		isWord := len(text) >= shortest && measure.DigitShare(text) == 0
		if len(names) < most && isWord && !slices.Contains(names, text) {
			names = append(names, text)
		}
	}
	return strings.Join(names, " ")
}

func (n Narrator) textOf(l *survey.Line) string { return n.Page.All[l.Start:l.End] }

// textBefore returns the start of a mention's line, and the line above if that may be its label.
func (n Narrator) textBefore(m *evidence.Mention) string {
	const enough = 8
	from := min(n.Lines[m.Line].Start, m.Start)
	before := n.Page.All[max(from, m.Start-passageReach):m.Start]
	// The cell to the left says nothing of one that has a column and a row.
	cell := n.HeadersOf(m)
	inGrid := evidence.HasColumn(cell) && len(cell.Rows) > 0 && cell.Cell.Start >= from
	isTitle := n.Subject.Element != nil && n.Subject.Element.Contains(m.Element)
	needsLabel := len(before) < enough && !endsInColon(before) && !inGrid && !isTitle
	if above := n.LineBeside(m, -1); above != nil && needsLabel {
		text := n.textOf(above)
		if !endsInColon(text) {
			text += " |"
		}
		before = text[max(len(text)-passageReach/3, 0):] + " " + before
	}
	return strings.ToValidUTF8(before, "")
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, " ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// textAfter returns the rest of a mention's line, or the line below if the markup binds that to it.
func (n Narrator) textAfter(m *evidence.Mention) string {
	if !m.Placed() {
		return ""
	}
	l := &n.Lines[min(n.LineAt(max(m.End-1, m.Start)), len(n.Lines)-1)]
	after := n.Page.All[m.End:max(min(l.End, m.End+passageReach), m.End)]
	below, above := n.LineBeside(m, 1), n.LineBeside(m, -1)
	if len(after) > 4 || below == nil || below.End-below.Start > passageReach {
		return after
	}
	if above == nil || below.Element.CommonAncestor(m.Element).Depth > above.Element.CommonAncestor(m.Element).Depth {
		after += " | " + n.textOf(below)
	}
	return after
}

// scopesOf returns what a mention stands under, widest first.
func (n Narrator) scopesOf(m *evidence.Mention, before string) (scopes []string) {
	const sectionReach, cardReach = 1500, 400
	add := func(text string) {
		text = page.Line(text)
		isNew := !strings.Contains(before, text) && !slices.Contains(scopes, text) && text != m.Text
		if text != "" && len(text) <= passageReach && isNew {
			scopes = append(scopes, text)
		}
	}
	if heading := cmp.Or(m.Section, n.HeadingBefore(m.Element)); heading != nil {
		if n.Holds[heading.Index].Found() != 0 || heading != n.Subject.Element && m.Start-heading.End < sectionReach {
			add(heading.Text)
		}
	}
	// The line that names which one is meant counts where it is the title of the mention's card or row.
	t := n.BestTie(m)
	isTitle := t.Strength > 0.25 && t.Anchor.Match.Found() != 0 && t.Anchor.End <= m.Start
	if isTitle && len(t.Shared.Text) < sectionReach && t.Between < 8 {
		add(t.Anchor.Text)
	}
	cell := n.HeadersOf(m)
	if !evidence.HasColumn(cell) {
		for _, at := range n.Leads(m, 1) {
			lead := n.textOf(&n.Lines[at])
			if evidence.LooksLikeLabel(lead) && !strings.Contains(lead, ":") && m.Start-n.Lines[at].End < cardReach {
				add(lead)
			}
		}
		return scopes
	}
	if m.Members == nil {
		add(joined(cell.Rows))
	}
	add(joined(cell.Columns))
	return scopes
}

func joined(cells []*page.Element) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.Text
	}
	return strings.Join(texts, " ")
}
