package items

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// describe writes the selectors and the recipe, and warns of each place where
// they read something other than the items.
func (r *Result) describe(t *listing, columns []column) {
	l, prover := t.list, locator.NewProver(t.page)
	row, exact := prover.RowSelector(l.Rows)
	if !exact {
		r.warn("no selector matches only these rows, so the recipe reads some others too")
	}
	r.Row, r.like = row, template{row, l.Span}
	r.Recipe = &read.Recipe{Version: read.Version, Row: row, Span: l.Span, Render: t.page.Source.Rendered()}
	parts := make([][]*page.Element, len(t.rows))
	for i := range parts {
		parts[i] = l.Parts(i)
	}
	for _, c := range columns {
		attr, targets, misses := c.byCommonAttr()
		css, unread := prover.ColumnSelector(locator.Column{
			Name: c.name, Rows: parts, Targets: targets,
			Priced: c.kind == types.Money, Tabular: slices.Contains(r.Headers, c.name),
			Gives: func(i int, e *page.Element) bool {
				whole := c.partial == nil || !c.partial[i]
				return e == targets[i] && whole || c.read(cell{e, attr}, t.locale) == c.values[i]
			},
		})
		if misses+unread > 0 {
			r.warn(fmt.Sprintf("the recipe lacks the %s of %d of the %d rows", c.name, misses+unread, len(parts)))
		}
		if css == "" && unread > 0 {
			continue
		}
		if attr != "" {
			css += "@" + attr
		}
		r.Selectors[c.name] = css
		rule := read.Rule{Selector: css, Image: c.name == imageColumn}
		r.Recipe.Fields = append(r.Recipe.Fields, read.Field{Name: c.name, Type: c.kind, Rule: rule})
	}
}

func (r *Result) warn(warning string) { r.Warnings = append(r.Warnings, warning) }
