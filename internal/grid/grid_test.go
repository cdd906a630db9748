package grid_test

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/internal/pagetest"
)

func TestSpanningCellsKeepTheOthersInTheirColumns(t *testing.T) {
	// A capital is a cell's first column, and "-" an empty one.
	for rows, want := range map[string]string{
		`<tr><td>a<td>b<tr><td>c`:                                "AB C-",
		`<tr><td colspan=2>a<td>b`:                               "AaB",
		`<tr><td rowspan=2>a<td>b<tr><td>c<tr><td>d<td>e`:        "AB AC DE",
		`<tr><td>a<td rowspan=2 colspan=2>b<tr><td>c<td>d`:       "ABb CBbD",
		`<tr><td colspan=0>a<td colspan=wide>b`:                  "AB",
		`<tr><td>a<td colspan=99999999999999999999999>b<td>lost`: "ABbb",
	} {
		g, got := grid.Grid{MostColumns: 4}, ""
		for _, row := range pagetest.Parse(t, "<table>"+rows, "").Elements {
			if row.Node.Data == "tr" {
				g.Place(row.Children)
				got += " " + drawn(&g)
			}
		}
		if strings.TrimSpace(got) != want {
			t.Errorf("%s: got %q, want %q", rows, got, want)
		}
	}
}

func drawn(g *grid.Grid) (row string) {
	for column, cell := range g.Cells {
		switch {
		case g.Starts(column):
			row += strings.ToUpper(cell.Text)
		case cell != nil:
			row += cell.Text
		default:
			row += "-"
		}
	}
	return row
}
