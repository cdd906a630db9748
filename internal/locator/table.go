package locator

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/page"
)

// mostColumns is where wider tables are cut.
const mostColumns = 128

// Headers are the cells that say what a cell of a table holds, outermost first.
type Headers struct {
	Cell          *page.Element
	Columns, Rows []*page.Element
	// Column is the cell's place in the grid, from 0.
	Column int
}

// ColumnHeader returns the header right above the cell, or nil.
func (h Headers) ColumnHeader() *page.Element {
	if len(h.Columns) == 0 {
		return nil
	}
	return h.Columns[len(h.Columns)-1]
}

// Has reports whether a folded text is that of one of the headers.
func (h Headers) Has(text string) bool {
	hasText := func(header *page.Element) bool { return HeaderText(header) == text }
	return slices.ContainsFunc(h.Columns, hasText) || slices.ContainsFunc(h.Rows, hasText)
}

// HeaderText returns a header as rules keep it.
func HeaderText(header *page.Element) string { return Fold(page.Line(header.Text)) }

// Tables lays out each table of a page when it is first asked about.
type Tables map[*page.Element]Headers

// HeadersOf returns those of the cell that holds e. Outside a table there are none.
func (t Tables) HeadersOf(e *page.Element) Headers {
	const mostLevels = 6
	for level := 0; e != nil && e.Depth > 3 && level <= mostLevels; e, level = e.Parent, level+1 {
		headers, known := t[e]
		switch {
		case known:
			return headers
		case isCell(e):
			t[e] = Headers{}
			t.layOut(rowsOf(e.Parent.Parent.Parent))
			return t[e]
		case isDrawnRow(e.Parent):
			t[e] = Headers{}
			t.layOut(drawnRows(e.Parent))
			return t[e]
		}
	}
	return Headers{}
}

func isCell(e *page.Element) bool {
	return (e.Node.DataAtom == atom.Td || e.Node.DataAtom == atom.Th) && e.Parent.Node.DataAtom == atom.Tr
}

func rowsOf(table *page.Element) (rows []*page.Element) {
	for _, group := range table.Children {
		for _, row := range group.Children {
			if row.Node.DataAtom == atom.Tr && len(row.Children) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// isDrawnRow reports whether e is a row of a table that is made of other tags:
// its first sibling is as wide, is marked up differently, and holds only labels.
func isDrawnRow(e *page.Element) bool {
	const narrowest, longestLabel = 3, 40
	head := e.Parent.Children[0]
	width := len(e.Children)
	if head == e || width < narrowest || len(head.Children) != width || len(head.Text) > longestLabel*width {
		return false
	}
	isMarkedAlike := slices.Equal(head.Classes, e.Classes) && head.Children[0].Attr("role") != "columnheader"
	if isMarkedAlike || strings.ContainsAny(head.Text, "0123456789") {
		return false
	}
	return !slices.ContainsFunc(head.Children[1:], func(c *page.Element) bool {
		return c.Text == "" || len(c.Text) > longestLabel || strings.Contains(c.Text, "\n")
	})
}

func drawnRows(row *page.Element) []*page.Element {
	hasOtherWidth := func(e *page.Element) bool { return len(e.Children) != len(row.Children) }
	return slices.DeleteFunc(slices.Clone(row.Parent.Children), hasOtherWidth)
}

// isHeaderRow knows a row of th cells, which may have an empty corner.
func isHeaderRow(row *page.Element) bool {
	if row.Parent.Node.DataAtom == atom.Thead {
		return true
	}
	holdsData := func(cell *page.Element) bool { return cell.Node.DataAtom != atom.Th && cell.Text != "" }
	last := len(row.Children) - 1
	return last > 0 && row.Children[last].Node.DataAtom == atom.Th && !slices.ContainsFunc(row.Children, holdsData)
}

// A layout is a table being read from the top.
type layout struct {
	grid.Grid
	columns [][]*page.Element // by column: the headers so far
	group   *page.Element     // the last row that was one cell across the table
}

func (t Tables) layOut(rows []*page.Element) {
	g := layout{Grid: grid.Grid{MostColumns: mostColumns}}
	inHeader, headed := false, slices.ContainsFunc(rows[:min(len(rows), 3)], isHeaderRow)
	for _, row := range rows {
		g.Place(row.Children)
		first, isWide := row.Children[0], len(row.Children) > 1
		// A table that marks no header has its first row for one, unless that is a label and its value.
		isHeader := isHeaderRow(row) || !headed && isWide && first.Node.DataAtom != atom.Th
		if isHeader && !inHeader {
			g.columns = nil
		}
		g.columns = append(g.columns, make([][]*page.Element, len(g.Cells)-len(g.columns))...)
		if !isHeader && !isWide && grid.Span(first.Node, "colspan") > 1 {
			g.group = first
		}
		inHeader, headed = isHeader, headed || isWide
		for _, cell := range row.Children {
			t[cell] = Headers{Cell: cell}
		}
		if isHeader {
			g.addHeaders()
		} else {
			g.describe(row, t)
		}
	}
}

func (g *layout) addHeaders() {
	const mostLevels = 3
	for column, cell := range g.Cells {
		if above := g.columns[column]; cell != nil && cell.Text != "" && !slices.Contains(above, cell) {
			g.columns[column] = append(slices.Clip(above[max(len(above)-mostLevels+1, 0):]), cell)
		}
	}
}

// describe gives each cell of a row its headers. Those of the row are the th and
// spanning cells to its left, and the first other cell with a word.
func (g *layout) describe(row *page.Element, t Tables) {
	const mostHeaders, longest = 3, 120
	var headers []*page.Element
	if g.group != nil && g.group.Parent != row && len(g.group.Text) < longest {
		headers = append(headers, g.group)
	}
	named := false
	for column, cell := range g.Cells {
		if !g.Starts(column) {
			continue
		}
		if cell.Parent == row {
			t[cell] = Headers{Cell: cell, Columns: g.columns[column], Rows: headers, Column: column}
		}
		spans := grid.Span(cell.Node, "rowspan") > 1
		hasWord := strings.ContainsFunc(cell.Text, unicode.IsLetter)
		if cell.Text != "" && len(cell.Text) < longest && len(headers) < mostHeaders &&
			(cell.Node.DataAtom == atom.Th || !named && (hasWord || column == 0)) {
			headers, named = append(slices.Clip(headers), cell), named || hasWord && !spans
		}
	}
}
