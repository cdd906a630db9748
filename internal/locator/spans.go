package locator

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/grid"
)

// FillSpans gives each row of a table a copy of the cells that reach down into it from a row above, so that
// every column keeps its place. A row that gains a cell is replaced by a copy, which has the same parent.
func FillSpans(rows [][]*html.Node) {
	filled := map[*html.Node]*html.Node{}
	for i, row := range rows {
		if row[0].DataAtom != atom.Tr || row[0].Parent == nil {
			return
		}
		if filled[row[0]] == nil {
			fillGroup(row[0].Parent, filled)
		}
		rows[i] = append([]*html.Node{filled[row[0]]}, row[1:]...)
	}
}

// A reach is a cell that fills its column in so many more rows.
type reach struct {
	cell         *html.Node
	column, rows int
}

func fillGroup(group *html.Node, filled map[*html.Node]*html.Node) {
	const mostReaching = 32
	var above []reach
	for row := range group.ChildNodes() {
		if row.DataAtom != atom.Tr {
			continue
		}
		cells, next := cellsWith(row, above)
		filled[row] = row
		if len(above) > 0 {
			filled[row] = &html.Node{Type: row.Type, DataAtom: atom.Tr, Data: "tr", Attr: row.Attr, Parent: group}
			for _, cell := range cells {
				filled[row].AppendChild(clone(cell))
			}
		}
		above = next[:min(len(next), mostReaching)]
	}
}

// cellsWith returns a row's cells among those from above, and the ones that reach into the next row.
func cellsWith(row *html.Node, above []reach) (cells []*html.Node, next []reach) {
	column := 0
	place := func(cell *html.Node, rows int) {
		if rows > 1 {
			next = append(next, reach{cell, column, rows - 1})
		}
		cells, column = append(cells, cell), column+widthOf(cell)
	}
	for cell := range row.ChildNodes() {
		for ; len(above) > 0 && above[0].column <= column; above = above[1:] {
			place(above[0].cell, above[0].rows)
		}
		if widthOf(cell) > 0 {
			place(cell, grid.Span(cell, "rowspan"))
		}
	}
	for _, r := range above {
		place(r.cell, r.rows)
	}
	return cells, next
}

func clone(n *html.Node) *html.Node {
	copied := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Attr: slices.Clip(n.Attr)}
	for child := range n.ChildNodes() {
		copied.AppendChild(clone(child))
	}
	return copied
}
