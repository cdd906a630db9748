package evidence

import (
	"cmp"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
)

// A Scene is a surveyed page, on which to find what stands around a mention whatever is asked.
type Scene struct{ *survey.Survey }

// Leads yields the first line of each block around a mention that begins before
// it, innermost first: the label of its row, then the title of its card.
func (s Scene) Leads(m *Mention, most int) (leads []int) {
	previous := m.Line
	for e := m.Element; m.Placed() && e.Depth > 1 && len(leads) < most; e = e.Parent {
		if at := s.LineAt(e.Start); at < previous && e.Text != "" && e.End >= m.Start {
			leads, previous = append(leads, at), at
		}
	}
	return leads
}

// LabelText returns what a mention is labelled or named as, in a few words.
func (s Scene) LabelText(m *Mention) string {
	switch {
	case m.Leaf != nil:
		return m.Leaf.Path()
	case m.Source != Text:
		e := m.Element
		return cmp.Or(e.Attr("itemprop"), e.Attr("property"), e.Attr("name"), clip.Text(page.Line(e.Text), 40), m.Attr)
	}
	label := locator.Fold(s.Page.All[m.LabelStart:m.Start])
	if above := s.LineBeside(m, -1); label == "" && above != nil {
		label = locator.Fold(s.Page.All[above.Start:above.End])
	}
	if runes := []rune(label); len(runes) > 40 {
		return "…" + string(runes[len(runes)-40:])
	}
	return label
}

// CellOf returns the widest element that holds nothing but e.
func CellOf(e *page.Element) *page.Element {
	for e.Depth > 2 && len(e.Parent.Children) == 1 {
		e = e.Parent
	}
	return e
}

// HasColumn reports whether a cell stands under a header, and not just under the first of some labelled values.
func HasColumn(cell locator.Headers) bool {
	header := cell.ColumnHeader()
	return header != nil && (header.Node.Data == "th" || LooksLikeLabel(header.Text) && len(header.Parent.Children) > 2)
}

// LooksLikeLabel reports whether a text could be a label by its look.
func LooksLikeLabel(text string) bool {
	const longest = 48
	return text != "" && len(text) <= longest && measure.DigitShare(text) < 0.5
}

// NearSubject reports whether a mention stands within a screen or so of the main heading.
func (s Scene) NearSubject(m *Mention) bool {
	return m.Placed() && s.Subject.Element != nil && measure.Nearness(m.Start-s.Subject.Element.Start, 500) > 0.5
}

// HeadersOf returns those of the table cell that a mention stands in.
func (s Scene) HeadersOf(m *Mention) locator.Headers {
	if !m.Placed() {
		return locator.Headers{}
	}
	return s.Tables.HeadersOf(m.Element)
}

// LineBeside returns the nearest line with words above (-1) or below (1) a mention.
func (s Scene) LineBeside(m *Mention, direction int) *survey.Line {
	at := m.Line
	for direction > 0 && at+1 < len(s.Lines) && s.Lines[at].End < m.End {
		at++
	}
	for range 2 {
		at += direction
		if at < 0 || at >= len(s.Lines) {
			break
		}
		if l := &s.Lines[at]; l.First < l.Last {
			return l
		}
	}
	return nil
}
