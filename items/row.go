package items

import (
	"strings"

	"github.com/dowse/dowse/internal/lang"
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

// A namer reads the words in the classes, ids and test ids of elements. Rows
// repeat their names, so each is read once.
type namer struct {
	meaning func(word string) hint
	known   map[string]hint
}

// A hint is a set of things that an element's names say about it.
type hint uint8

func newNamer(meaning func(word string) hint) *namer {
	return &namer{meaning: meaning, known: map[string]hint{}}
}

func (n *namer) hintsOf(e *page.Element) (all hint) {
	for _, class := range e.Classes {
		all |= n.read(class)
	}
	for _, a := range e.Node.Attr {
		switch a.Key {
		case "itemprop", "data-testid", "data-test", "data-test-id", "data-selenium", "data-qa", "data-automation-id", "data-price-type":
			all |= n.read(a.Val)
		}
	}
	return all
}

func (n *namer) read(name string) hint {
	all, known := n.known[name]
	if !known {
		if !strings.ContainsAny(name, ":[") { // utility classes only describe looks
			for _, word := range lang.Split(name) {
				if word == "with" || word == "has" || word == "no" {
					break // what follows is about something else
				}
				all |= n.meaning(word)
			}
		}
		n.known[name] = all
	}
	return all
}
