package pairs

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// holdsTable tells a table that lays a page out from one of data.
func holdsTable(elements []*page.Element) bool {
	return slices.ContainsFunc(elements, func(e *page.Element) bool { return e.Node.DataAtom == atom.Table })
}

func (f *finder) readTable(groups []*page.Element) {
	var rows [][]*page.Element
	for _, group := range groups {
		for _, row := range f.childrenOf(group) {
			if row.Node.DataAtom == atom.Tr {
				rows = append(rows, row.Children)
			}
		}
	}
	if len(rows) == 2 && len(rows[0]) > 2 && len(rows[0]) == len(rows[1]) && isHeader(rows[0]) {
		f.readAcross(rows[0], rows[1])
		return
	}
	if len(rows) > 0 && len(rows[0]) > 2 && isHeader(rows[0]) && !isPaired(rows[0]) {
		return // its rows are records
	}
	if len(rows) > 0 && len(rows[0]) != 1 && isHeader(rows[0]) {
		rows = rows[1:]
	}
	isTitle := func(cells []*page.Element) bool { return len(cells) < 2 }
	folded := isFolded(slices.DeleteFunc(slices.Clone(rows), isTitle))
	for _, cells := range rows {
		f.readRow(cells, folded && !isTitle(cells))
	}
}

func isHeader(cells []*page.Element) bool {
	holdsData := func(cell *page.Element) bool { return cell.Node.DataAtom != atom.Th && cell.Text != "" }
	return len(cells) > 0 &&
		(cells[0].Parent.Parent.Node.DataAtom == atom.Thead || !slices.ContainsFunc(cells, holdsData))
}

// readAcross takes a row of labels over a row of values.
func (f *finder) readAcross(labels, values []*page.Element) {
	for i, label := range labels {
		if value := values[i]; label.Text != "" && value.Text != "" {
			pair := types.Pair{Label: strings.TrimSuffix(page.Line(label.Text), ":"), Text: value.Text}
			f.found = append(f.found, Pair{pair, label.Start, label.End, true})
		}
	}
	if len(f.found) > 0 {
		f.found[len(f.found)-1].End = values[0].Parent.End
	}
}

func (f *finder) readRow(cells []*page.Element, folded bool) {
	const widest = 4
	if !folded && len(cells) > 2 && grid.Span(cells[0].Node, "rowspan") > 1 {
		cells = cells[1:] // the name of a group of rows
	}
	if folded || isPaired(cells) {
		for i := 0; i < len(cells); i += 2 {
			f.add(cells[i].Start, cells[i].End, cells[i+1].Start, cells[i+1].End, true)
		}
		return
	}
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell *page.Element) bool {
		return strings.Trim(cell.Text, ":： ") == "" || page.IsHidden(cell.Node)
	})
	switch {
	case len(cells) == widest && isAlike(cells[0], cells[1]) && looksLikeLabel(cells[2].Text):
		// This is two pairs or one record, and nothing says which.
	case len(cells) > 1 && len(cells) <= widest && len(cells[0].Text) <= 2*longestLabel:
		f.add(cells[0].Start, cells[0].End, cells[1].Start, cells[len(cells)-1].End, true)
	case len(cells) <= widest:
		for _, cell := range cells {
			f.visit(cell)
		}
	}
}

// isPaired reports whether a row holds several labels, each before its value.
func isPaired(cells []*page.Element) bool {
	if len(cells) < 4 || len(cells)%2 != 0 {
		return false
	}
	for i := 0; i < len(cells); i += 2 {
		isMarked := isAlike(cells[i], cells[0]) && !isAlike(cells[i+1], cells[0]) ||
			isBold(cells[i]) && !isBold(cells[i+1])
		if cells[i].Text != "" && !isMarked && !strings.HasSuffix(cells[i].Text, ":") {
			return false
		}
	}
	return true
}

func isBold(cell *page.Element) bool {
	return slices.ContainsFunc(cell.Children, func(e *page.Element) bool {
		return e.Text == cell.Text && (e.Node.DataAtom == atom.B || e.Node.DataAtom == atom.Strong)
	})
}
