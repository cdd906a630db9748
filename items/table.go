package items

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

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
	var g grid
	for i, r := range rows {
		from := 0
		if i > 0 && rows[i-1].head.Parent == r.head.Parent {
			from = rows[i-1].head.Position + 1
		} else {
			g = grid{}
		}
		for _, skipped := range r.head.Parent.Children[from:r.head.Position] {
			g.place(skipped, func(*page.Element, int, int) {})
		}
		g.place(r.head, func(e *page.Element, at, _ int) {
			if at < len(columns) && e.Text != "" {
				columns[at].cells[i], columns[at].values[i] = cell{element: e}, page.Line(e.Text)
			}
		})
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
	var g grid
	for _, tr := range last.Parent.Children[first : last.Position+1] {
		g.place(tr, func(e *page.Element, at, width int) {
			for ; width > 0 && at < maxColumns; at, width = at+1, width-1 {
				names = append(names, make([]string, max(at+1-len(names), 0))...)
				names[at] = strings.TrimSpace(names[at] + " " + page.Line(e.Text))
			}
		})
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

// A grid lays out the rows of a table section one after another.
type grid struct {
	covered [maxColumns]int // for how many more rows a cell above fills each column
}

func (g *grid) place(tr *page.Element, visit func(e *page.Element, at, width int)) {
	at := 0
	for _, e := range tr.Children {
		if e.Node.DataAtom != atom.Td && e.Node.DataAtom != atom.Th {
			continue
		}
		for at < maxColumns && g.covered[at] > 0 {
			at++
		}
		width, height := spanOf(e, "colspan"), spanOf(e, "rowspan")
		visit(e, at, width)
		for ; width > 0 && at < maxColumns; at, width = at+1, width-1 {
			g.covered[at] = height
		}
	}
	for at := range g.covered {
		g.covered[at] = max(g.covered[at]-1, 0)
	}
}

func spanOf(e *page.Element, attr string) int {
	span, _ := strconv.Atoi(e.Attr(attr))
	return max(span, 1)
}
