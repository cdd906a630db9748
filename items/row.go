package items

import (
	"strings"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
)

// A row is one record of a list: an element and the siblings that belong to it.
type row struct {
	head     *page.Element
	parts    []*page.Element
	elements []*page.Element // of all parts, in page order
}

func rowsOf(p *page.Page, l lists.List) []row {
	rows := make([]row, len(l.Rows))
	for i, head := range l.Rows {
		first, last := l.Extent(i)
		rows[i] = row{head: head, parts: l.Parts(i), elements: p.Elements[first : last+1]}
	}
	return rows
}

// holds reports whether e, which may be nil, is in the row.
func (r row) holds(e *page.Element) bool {
	return e != nil && r.head.Index <= e.Index && e.Index < r.head.Index+len(r.elements)
}

// hides reports whether e is hidden in a row that is shown, or would be when a
// script shows the row.
func (r row) hides(e *page.Element) bool {
	if !e.Hidden || !r.head.Hidden {
		return e.Hidden
	}
	return e.Start > r.parts[len(r.parts)-1].End
}

// linkAround returns the link in the row that is e or holds it, or nil.
func (r row) linkAround(e *page.Element) *page.Element {
	for ; r.holds(e); e = e.Parent {
		if lists.IsLink(e) {
			return e
		}
	}
	return nil
}

// A cell is where a row keeps a column's value.
type cell struct {
	element *page.Element // nil when the row has none
	attr    string        // "" for the element's text
}

func (c cell) text() string {
	switch {
	case c.element == nil:
		return ""
	case c.attr != "":
		return strings.TrimSpace(c.element.Attr(c.attr))
	}
	return c.element.Text
}
