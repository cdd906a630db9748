package markdown

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// Past these sizes a table lays a page out, or would be mostly padding.
const (
	maxCellText = 1000
	maxColumns  = 64
)

func rowsOf(table *page.Element) (rows []*page.Element) {
	for _, section := range table.Children {
		if section.Node.DataAtom == atom.Tr {
			rows = append(rows, section)
		}
		for _, row := range section.Children {
			if row.Node.DataAtom == atom.Tr {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func isCell(e *page.Element) bool { return e.Node.DataAtom == atom.Td || e.Node.DataAtom == atom.Th }

// isDataTable tells a table of values from one that lays a page out.
func isDataTable(p *page.Page, table *page.Element) bool {
	headed, listings, rows, columns := false, false, 0, 0
	for _, e := range p.Subtree(table)[1:] {
		switch tag := e.Node.DataAtom; {
		case tag == atom.Table, e.HeadingLevel() == 1, isCell(e) && len(e.Text) > maxCellText:
			return false
		case tag == atom.Th:
			headed = true
		case tag == atom.Pre:
			listings = true
		case tag == atom.Tr:
			rows, columns = rows+1, max(columns, len(e.Children))
		}
	}
	fits := columns > 1 && columns <= maxColumns
	return table.Attr("role") != "presentation" && fits && (headed || rows > 1 && !listings)
}

// addTable gives each cell its place in a grid, in which a cell that spans
// others is followed by empty ones, so that columns stay in line.
func (t *tree) addTable(table *page.Element, outer place) {
	grid := t.add(outer.node.Parent, atom.Table)
	var coveredUntil [maxColumns]int
	for y, row := range rowsOf(table) {
		tr, x := t.add(grid, atom.Tr), 0
		for _, cell := range row.Children {
			if !isCell(cell) || cell.Hidden && !row.Hidden {
				continue
			}
			for ; x < maxColumns && coveredUntil[x] > y; x++ {
				t.add(tr, atom.Td)
			}
			at := outer
			at.node, at.inCell, at.style = t.add(tr, atom.Td), true, outer.with(cell, t.page.Base)
			t.places[cell.Index] = &at
			for first, last := x, min(x+spanOf(cell, "colspan"), maxColumns); x < last; x++ {
				coveredUntil[x] = y + spanOf(cell, "rowspan")
				if x > first {
					t.add(tr, atom.Td)
				}
			}
		}
	}
	t.grids = append(t.grids, grid)
}

func spanOf(cell *page.Element, name string) int {
	if text := cell.Attr(name); text != "" {
		if count, err := strconv.ParseUint(text, 10, 16); err == nil {
			return max(int(count), 1)
		}
	}
	return 1
}

// trimGrid drops the rows in which nothing was kept, and the empty cells that end a row.
func trimGrid(grid *html.Node) {
	for row := grid.FirstChild; row != nil; {
		for row.LastChild != nil && row.LastChild.FirstChild == nil {
			row.RemoveChild(row.LastChild)
		}
		next := row.NextSibling
		if row.FirstChild == nil {
			grid.RemoveChild(row)
		}
		row = next
	}
	if grid.FirstChild == nil {
		grid.Parent.RemoveChild(grid)
	}
}
