package items

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/candidates/images"
	"github.com/dowse/dowse/candidates/lists"
	"github.com/dowse/dowse/candidates/selector"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Recipe rereads a list.
type Recipe struct {
	Version int     `json:"version"`
	Row     string  `json:"row"`
	Span    int     `json:"span,omitempty"`
	Fields  []field `json:"fields"`
}

type field struct {
	Name     string     `json:"name"`
	Type     types.Kind `json:"type"`
	Selector string     `json:"selector"`
}

func localeOf(p *page.Page) types.Locale {
	host := ""
	if p.Base != nil {
		host = p.Base.Hostname()
	}
	locale := types.InferLocale(p.Lang, host, p.Text)
	locale.Base = p.Base
	return locale
}

// describe writes the selectors and the recipe, and warns of each place where
// they read something other than the items.
func (r *Result) describe(p *page.Page, l lists.List, rows []row, columns []column, locale types.Locale) {
	prover := selector.New(p)
	css, exact := rowSelector(p, prover, l.Rows)
	if r.Row = css; !exact {
		r.warn("no selector matches only these rows, so the recipe reads some others too")
	}
	r.like = template{css, l.Span}
	r.Recipe = &Recipe{Version: 1, Row: css, Span: l.Span}
	for _, c := range columns {
		attr, cells, misses := c.byCommonAttr()
		css, unread := columnWriter{prover: prover, rows: rows, cells: cells, tabular: slices.Contains(r.Headers, c.name), gives: func(i int, e *page.Element) bool {
			return e == cells[i].element && (c.partial == nil || !c.partial[i]) || c.read(cell{e, attr}, locale) == c.values[i]
		}}.write()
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
		r.Recipe.Fields = append(r.Recipe.Fields, field{c.name, c.kind, css})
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
	text := page.Line(from.text())
	if c.name == imageColumn && from.element != nil {
		text = images.Of(from.element.Node)
	}
	if c.kind == types.Text {
		return text
	}
	value, _ := types.Parse(c.kind, text, locale)
	return value.String()
}
