package items

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// describe writes the selectors and the recipe, and warns of each place where
// they read something other than the items.
func (r *Result) describe(p *page.Page, l lists.List, rows []row, columns []column, locale types.Locale) {
	prover := locator.NewProver(p)
	css, exact := rowSelector(p, prover, l.Rows)
	if r.Row = css; !exact {
		r.warn("no selector matches only these rows, so the recipe reads some others too")
	}
	r.like = template{css, l.Span}
	r.Recipe = &read.Recipe{Version: read.Version, Row: css, Span: l.Span, Render: p.Source.Rendered()}
	for _, c := range columns {
		attr, cells, misses := c.byCommonAttr()
		gives := func(i int, e *page.Element) bool {
			return e == cells[i].element && (c.partial == nil || !c.partial[i]) || c.read(cell{e, attr}, locale) == c.values[i]
		}
		css, unread := columnWriter{
			name: c.name, page: p, prover: prover, rows: rows, cells: cells, gives: gives,
			priced: c.kind == types.Money, tabular: slices.Contains(r.Headers, c.name),
		}.write()
		if misses += unread; misses > 0 {
			r.warn(fmt.Sprintf("the recipe lacks the %s of %d of the %d rows", c.name, misses, len(rows)))
		}
		if css == "" && unread > 0 {
			continue
		}
		if attr != "" {
			css += "@" + attr
		}
		r.Selectors[c.name] = css
		r.Recipe.Fields = append(r.Recipe.Fields, read.Field{Name: c.name, Type: c.kind, Rule: read.Rule{Selector: css, Image: c.name == imageColumn}})
	}
}

func (r *Result) warn(warning string) { r.Warnings = append(r.Warnings, warning) }

// byCommonAttr returns the attribute that most cells are read from, the cells
// that are, and how many others there are.
func (c column) byCommonAttr() (attr string, cells []cell, others int) {
	counts := map[string]int{}
	for _, own := range c.cells {
		if own.element != nil {
			if counts[own.attr]++; counts[own.attr] > counts[attr] {
				attr = own.attr
			}
		}
	}
	if len(counts) == 1 {
		return attr, c.cells, 0
	}
	cells = make([]cell, len(c.cells))
	for i, own := range c.cells {
		if own.attr == attr {
			cells[i] = own
		} else if own.element != nil {
			others++
		}
	}
	return attr, cells, others
}

// read returns the value that a recipe reads from a cell, or "".
func (c column) read(from cell, locale types.Locale) string {
	if c.kind == types.Text {
		return page.Line(from.text())
	}
	by := locator.Rule{Image: c.name == imageColumn}
	text := page.Line(by.TextOf(from.element.Node, &page.Selector{Attr: from.attr}, c.kind))
	value, _ := types.Parse(c.kind, text, locale)
	return value.String()
}
