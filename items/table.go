package items

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// maxColumns is the widest data table that is read by its headers.
const maxColumns = 200

// tableColumns returns a column for each heading, if there are any. Cells that
// span several columns or rows keep the others in their places; the value of
// one stands under its first heading, in its first row.
func tableColumns(header *page.Element, rows []row) []column {
	if header == nil {
		return nil
	}
	names := headings(header)
	columns := make([]column, len(names))
	for at, name := range names {
		cells, values := make([]cell, len(rows)), make([]string, len(rows))
		columns[at] = column{name: name, kind: types.Text, cells: cells, values: values}
	}
	g := grid.Grid{MostColumns: maxColumns}
	for i, r := range rows {
		from := 0
		if i > 0 && rows[i-1].head.Parent == r.head.Parent {
			from = rows[i-1].head.Position + 1
		} else {
			g = grid.Grid{MostColumns: maxColumns}
		}
		for _, skipped := range r.head.Parent.Children[from:r.head.Position] {
			g.Place(cellsOf(skipped))
		}
		g.Place(cellsOf(r.head))
		for at, e := range g.Cells {
			if at < len(columns) && g.Starts(at) && e.Parent == r.head && e.Text != "" {
				columns[at].cells[i], columns[at].values[i] = cell{element: e}, page.Line(e.Text)
			}
		}
	}
	return slices.DeleteFunc(columns, column.isEmpty)
}

// keepToColumn moves the titles that cells spanning rows have pushed into a
// neighbouring column back to the one that holds the most.
func keepToColumn(titles []cell, table []column) []cell {
	holds := func(c column, i int) bool {
		return c.cells[i].element != nil && titles[i].element != nil && c.cells[i].element.Contains(titles[i].element)
	}
	var home column
	most := 0
	for _, c := range table {
		count := 0
		for i := range titles {
			if holds(c, i) {
				count++
			}
		}
		if count > most {
			home, most = c, count
		}
	}
	for i := range home.cells {
		if !holds(home, i) {
			titles[i] = home.cells[i]
		}
	}
	return titles
}

// headings names each column by the header rows down to last, joining the
// levels of a head that has several. The names are distinct.
func headings(last *page.Element) []string {
	first := last.Position
	for first > 0 && len(last.Parent.Children[first-1].Children) > 1 {
		first--
	}
	var names []string
	g := grid.Grid{MostColumns: maxColumns}
	for _, tr := range last.Parent.Children[first : last.Position+1] {
		g.Place(cellsOf(tr))
		names = append(names, make([]string, len(g.Cells)-len(names))...)
		for at, e := range g.Cells {
			if e != nil && e.Parent == tr {
				names[at] = strings.TrimSpace(names[at] + " " + page.Line(e.Text))
			}
		}
	}
	taken := Columns(nil)
	for at, name := range names {
		if name == "" {
			name = "column " + strconv.Itoa(at+1)
		}
		names[at] = name
		for n := 2; slices.Contains(taken, names[at]); n++ {
			names[at] = name + " " + strconv.Itoa(n)
		}
		taken = append(taken, names[at])
	}
	return names
}

func cellsOf(tr *page.Element) []*page.Element {
	return slices.DeleteFunc(slices.Clone(tr.Children), func(e *page.Element) bool {
		return e.Node.DataAtom != atom.Td && e.Node.DataAtom != atom.Th
	})
}
