package locator

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/page"
)

// A cell stands in a row, in a group of rows, in its table.
const cellToTable = 3

// levelsToTable returns how far above e its table is, if that opens with a row of headers.
func levelsToTable(e *page.Element) int {
	const mostLevels = 4
	for up := 0; up < mostLevels && e.Depth > cellToTable; e, up = e.Parent, up+1 {
		if !isCell(e) {
			continue
		}
		rows := rowsOf(e.Parent.Parent.Parent)
		if len(rows) > 0 && rows[0] != e.Parent && len(rows[0].Children) > 1 && isHeaderRow(rows[0]) {
			return up + cellToTable
		}
		break
	}
	return 0
}

// columnOf returns the words of the header above the cell that holds n. Numbers are left out, since they change.
func columnOf(n *html.Node, tableUp int) string {
	cell, place := ancestor(n, tableUp-cellToTable), 0
	if widthOf(cell) > 1 {
		return "(several)"
	}
	for before := cell.PrevSibling; before != nil; before = before.PrevSibling {
		place += widthOf(before)
	}
	for row := range ancestor(cell, cellToTable).Descendants() {
		if row.DataAtom != atom.Tr {
			continue
		}
		for header := range row.ChildNodes() {
			place -= widthOf(header)
			if place < 0 {
				return strings.Join(plainWords(page.Text(header)), " ")
			}
		}
		break
	}
	return ""
}

func widthOf(cell *html.Node) int {
	if cell.DataAtom != atom.Td && cell.DataAtom != atom.Th {
		return 0
	}
	return grid.Span(cell, "colspan")
}
