package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A passage quotes this many bytes on either side of its value, and no longer line as a scope.
const passageReach = 120

// Question returns the choice among the offer's mentions, as a trained model takes it.
func (o *Offer) Question() decide.Question {
	q := decide.Question{Ask: o.Ask, Options: make([]decide.Option, len(o.Mentions)), Class: o.class()}
	for i, m := range o.Mentions {
		q.Options[i] = decide.Option{Text: m.Text, Features: m.Features, Key: m.Key, Passage: func() decide.Passage { return o.Passage(m) }}
	}
	return q
}

// class calls an ask common if it is for a field that most pages of a kind have, and for nothing more.
func (o *Offer) class() decide.Class {
	k, asked := known(), o.ask.Concepts
	switch {
	case o.isPlain() && asked.Meets(k.common) && asked.And(k.attributes).Without(k.common).Len() == 0:
		return decide.CommonAsk
	case o.Kind == types.Text:
		return decide.TextAsk
	}
	return decide.TypedAsk
}

// Passage returns a mention with the words that say what it is, for a model that reads.
func (o *Offer) Passage(m *Mention) decide.Passage {
	p := decide.Passage{Value: m.Text, Names: o.namesOf(m)}
	last := m
	if m.Members != nil {
		last, p.Value = m.Members[len(m.Members)-1], listed(m.Members)
	}
	if o.Kind == types.URL {
		p.Value = linkWords(m)
	}
	switch {
	case m.leaf != nil:
		p.Before = spelled(m.leaf.In.Type+" "+m.leaf.In.Key+" "+m.leaf.Key) + ":"
	case !m.placed():
		p.Before, p.Names = cmp.Or(p.Names, m.attr)+":", ""
	default:
		p.Before, p.After = o.textBefore(m), o.textAfter(last)
		p.Scope = o.scopesOf(m, p.Before)
	}
	return p
}

func listed(members []*Mention) string {
	const most = 4
	var texts []string
	for _, m := range members[:min(len(members), most)] {
		texts = append(texts, clip(m.Text, 24))
	}
	return strings.Join(texts, ", ")
}

func linkWords(m *Mention) string {
	_, address, _ := strings.Cut(m.Value.Text, "//")
	parts := strings.Split(strings.Trim(strings.TrimPrefix(address, "www."), "/"), "/")
	e := m.Element
	return clip(cmp.Or(e.Text, e.Attr("aria-label"), e.Attr("title"), e.Attr("alt")), 40) + " " + parts[0] + " " + spelled(parts[len(parts)-1])
}

// spelled writes a markup name as words.
func spelled(name string) string { return strings.Join(lang.Split(name), " ") }

// namesOf returns how a value is drawn and what the markup calls it, the most telling words first.
func (o *Offer) namesOf(m *Mention) string {
	const most, shortest = 3, 3
	var names []string
	switch {
	case m.leaf != nil:
		return ""
	case m.Element.Struck:
		names = append(names, "old")
	case m.placed() && o.subject.element != nil && o.subject.element.Contains(m.Element):
		names = append(names, "title")
	}
	var ws []lang.Word
	if strings.HasPrefix(m.attr, "data-") {
		ws = o.vocabulary.Read(m.attr)[1:]
	}
	for e := m.Element; e != nil && (e == m.Element || m.Element.Text != "" && len(e.Text) <= len(m.Element.Text)+2); e = e.Parent {
		ws = append(ws, o.about[e.Index].names...)
	}
	nearness := func(w lang.Word) float32 { return o.ask.Compare([]lang.Word{w}).Meaning() }
	slices.SortStableFunc(ws, func(a, b lang.Word) int { return cmp.Compare(nearness(b), nearness(a)) })
	for _, w := range ws {
		if text := o.vocabulary.Text(w); len(names) < most && len(text) >= shortest && digitShare(text) == 0 && !slices.Contains(names, text) {
			names = append(names, text)
		}
	}
	return strings.Join(names, " ")
}

func (o *Offer) textOf(l *line) string { return o.Page.All[l.start:l.end] }

// textBefore returns the start of a mention's line, and the line above if that may be its label.
func (o *Offer) textBefore(m *Mention) string {
	const enough = 8
	from := min(o.lines[m.line].start, m.start)
	before := o.Page.All[max(from, m.start-passageReach):m.start]
	// The cell to the left says nothing of one that has a column and a row.
	cell := o.headersOf(m)
	inGrid := hasColumn(cell) && len(cell.Rows) > 0 && cell.Cell.Start >= from
	isTitle := o.subject.element != nil && o.subject.element.Contains(m.Element)
	if above := o.lineBeside(m, -1); above != nil && len(before) < enough && !endsInColon(before) && !inGrid && !isTitle {
		text := o.textOf(above)
		if !endsInColon(text) {
			text += " |"
		}
		before = text[max(len(text)-passageReach/3, 0):] + " " + before
	}
	return strings.ToValidUTF8(before, "")
}

// hasColumn reports whether a cell stands under a header, and not just under the first of some labelled values.
func hasColumn(cell locator.Headers) bool {
	header := cell.ColumnHeader()
	return header != nil && (header.Node.Data == "th" || looksLikeLabel(header.Text) && len(header.Parent.Children) > 2)
}

// looksLikeLabel reports whether a text could be a label by its look.
func looksLikeLabel(text string) bool {
	const longest = 48
	return text != "" && len(text) <= longest && digitShare(text) < 0.5
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, " ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// textAfter returns the rest of a mention's line, or the line below if the markup binds that to it.
func (o *Offer) textAfter(m *Mention) string {
	if !m.placed() {
		return ""
	}
	l := &o.lines[min(o.lineAt(max(m.end-1, m.start)), len(o.lines)-1)]
	after := o.Page.All[m.end:max(min(l.end, m.end+passageReach), m.end)]
	below, above := o.lineBeside(m, 1), o.lineBeside(m, -1)
	if len(after) > 4 || below == nil || below.end-below.start > passageReach {
		return after
	}
	if above == nil || below.element.CommonAncestor(m.Element).Depth > above.element.CommonAncestor(m.Element).Depth {
		after += " | " + o.textOf(below)
	}
	return after
}

// scopesOf returns what a mention stands under, widest first.
func (o *Offer) scopesOf(m *Mention, before string) (scopes []string) {
	const sectionReach, cardReach = 1500, 400
	add := func(text string) {
		text = page.Line(text)
		if text != "" && len(text) <= passageReach && !strings.Contains(before, text) && !slices.Contains(scopes, text) && text != m.Text {
			scopes = append(scopes, text)
		}
	}
	if heading := cmp.Or(m.section, o.headingBefore(m.Element)); heading != nil {
		if o.holds[heading.Index].Found() != 0 || heading != o.subject.element && m.start-heading.End < sectionReach {
			add(heading.Text)
		}
	}
	// The line that names which one is meant counts where it is the title of the mention's card or row.
	t := o.bestTie(m)
	if t.strength > 0.25 && t.anchor.match.Found() != 0 && t.anchor.end <= m.start && len(t.shared.Text) < sectionReach && t.between < 8 {
		add(o.Page.All[t.anchor.start:t.anchor.end])
	}
	cell := o.headersOf(m)
	if !hasColumn(cell) {
		for _, at := range o.leads(m, 1) {
			if lead := o.textOf(&o.lines[at]); looksLikeLabel(lead) && !strings.Contains(lead, ":") && m.start-o.lines[at].end < cardReach {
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
