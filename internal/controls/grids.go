package controls

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// cellLevels is how deep a grid wraps what a cell holds.
const cellLevels = 8

// HeadsColumn reports whether a control stands at the head of a table's column, which it sorts.
func HeadsColumn(c *Control) bool {
	opensMenu := c.Element.Text == "" && has(c.Element, "aria-haspopup")
	return !c.IsField() && !opensMenu && isInHead(c.Element)
}

// IsInHead reports whether a control stands in the head of a table.
func IsInHead(c *Control) bool { return isInHead(c.Element) }

// IsCell reports whether an element is a cell of data in a table or a grid.
func IsCell(e *page.Element) bool {
	role := e.Attr("role")
	return e.Node.DataAtom == atom.Td && role != "columnheader" || role == "gridcell" || role == "cell"
}

func isHead(e *page.Element) bool {
	return e.Attr("role") == "columnheader" || has(e, "aria-sort") ||
		e.Node.DataAtom == atom.Th && e.Parent.Parent.Node.DataAtom == atom.Thead
}

func isInHead(e *page.Element) bool { return headOf(e) != nil }

func headOf(e *page.Element) *page.Element {
	return nearest(e, cellLevels, func(outer *page.Element) bool {
		return isHead(outer) || outer.Node.DataAtom == atom.Thead || outer.Node.DataAtom == atom.Tfoot
	})
}

func cellOf(e *page.Element) *page.Element { return nearest(e, cellLevels, IsCell) }

// nearest returns e or the first element round it that fits, within some levels; or else nil.
func nearest(e *page.Element, levels int, fits func(*page.Element) bool) *page.Element {
	for outer := e; outer != nil && e.Depth-outer.Depth <= levels; outer = outer.Parent {
		if fits(outer) {
			return outer
		}
	}
	return nil
}

// isPlainCell knows the words of a cell to which a grid listens, as it does to all.
func (f *finder) isPlainCell(c *Control) bool {
	cell := cellOf(c.Element)
	isWhole := cell != nil && (cell == c.Element || cell.Text == c.Element.Text && cell.Text != "")
	return c.Scripted && isWhole && !f.invites(c.Element) && c.Element.Node.DataAtom != atom.A
}

// isSortingHead knows the head of a column that takes clicks itself, beside the arrows or the menu in it.
func (f *finder) isSortingHead(e *page.Element, inner []*Control) bool {
	hasWords := func(c *Control) bool {
		isNamedSo := HeadsColumn(c) && strings.HasPrefix(c.Label, e.Text)
		return !c.Closed && (c.Element.Text != "" || isNamedSo) || c.IsField()
	}
	return isHead(e) && e.Text != "" && !slices.ContainsFunc(inner, hasWords) &&
		(f.live(e.Node).Clickable || f.invites(wordsOf(e)))
}

// wordsOf returns the innermost element that has all the words of e.
func wordsOf(e *page.Element) *page.Element {
	for _, child := range e.Children {
		if child.Text == e.Text && !child.Hidden && child.Box != nil && !isTiny(child) {
			return wordsOf(child)
		}
	}
	return e
}

// findColumnFilters makes a list of the funnel in the head of a column, since it offers the column's values.
func (f *finder) findColumnFilters() {
	for _, c := range f.controls {
		head := nearest(c.Element, cellLevels, isHead)
		if head != nil && head.Text != "" && c.Role == Button && c.Element.Text == "" && !c.Closed &&
			c.Element != head && wording.Read(c.Label+" "+c.Element.Attr("class")).Has("filter") {
			c.Role, c.Label, c.Row, c.Means = Combobox, clip.Line(head.Text, buttonBytes), "", 0
		}
	}
}
