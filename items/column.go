package items

import (
	"slices"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A column is one value of every row.
type column struct {
	name    string
	kind    types.Kind
	cells   []cell
	values  []string // as [types.Value.String] writes them
	partial []bool   // the value is only a part of the cell's text; may be nil
}

func (t *listing) column(name string, kind types.Kind, cells []cell) column {
	c := column{name: name, kind: kind, cells: cells, values: make([]string, len(cells))}
	for i, own := range cells {
		if own.element != nil {
			c.values[i] = c.read(own, t.locale)
		}
	}
	return c
}

func priceColumnOf(amounts []offer) column {
	c := column{name: priceColumn, kind: types.Money}
	for _, o := range amounts {
		c.cells = append(c.cells, o.cell)
		c.values = append(c.values, o.value)
		c.partial = append(c.partial, o.partial)
	}
	return c
}

func (c column) isEmpty() bool {
	return !slices.ContainsFunc(c.values, func(value string) bool { return value != "" })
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

// byCommonAttr returns the attribute that most cells are read from, the
// elements of those cells, and how many others there are.
func (c column) byCommonAttr() (attr string, targets []*page.Element, others int) {
	counts := map[string]int{}
	for _, own := range c.cells {
		if own.element == nil {
			continue
		}
		counts[own.attr]++
		if counts[own.attr] > counts[attr] {
			attr = own.attr
		}
	}
	targets = make([]*page.Element, len(c.cells))
	for i, own := range c.cells {
		if own.attr == attr {
			targets[i] = own.element
		} else if own.element != nil {
			others++
		}
	}
	return attr, targets, others
}
