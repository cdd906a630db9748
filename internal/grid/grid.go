// Package grid puts the cells of a table in their columns, whatever they span.
package grid

import (
	"strconv"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// A Grid lays out rows one after another, from the top.
type Grid struct {
	// MostColumns is where wider tables are cut, so that spans cannot make a grid of any size.
	MostColumns int
	// Cells holds the cell that fills each column of the present row, or nil. It may be one of a row above.
	Cells []*page.Element

	rowsLeft []int // by column: how many rows its cell still fills
}

// Place moves on to a row, whose cells take the columns that no cell above spans.
func (g *Grid) Place(cells []*page.Element) {
	for column := range g.Cells {
		g.rowsLeft[column]--
		if g.rowsLeft[column] <= 0 {
			g.Cells[column] = nil
		}
	}
	column := 0
	for _, cell := range cells {
		for column < len(g.Cells) && g.Cells[column] != nil {
			column++
		}
		end := column + min(Span(cell.Node, "colspan"), g.MostColumns-column)
		for ; column < end; column++ {
			if column == len(g.Cells) {
				g.Cells, g.rowsLeft = append(g.Cells, nil), append(g.rowsLeft, 0)
			}
			g.Cells[column], g.rowsLeft[column] = cell, Span(cell.Node, "rowspan")
		}
	}
}

// Starts reports whether a column is the first that its cell fills.
func (g *Grid) Starts(column int) bool {
	return g.Cells[column] != nil && (column == 0 || g.Cells[column] != g.Cells[column-1])
}

// Span returns a cell's "colspan" or "rowspan", which is at least 1.
func Span(cell *html.Node, attr string) int {
	span, _ := strconv.Atoi(page.Attr(cell, attr))
	return max(span, 1)
}
