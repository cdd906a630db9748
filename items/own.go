package items

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// A Value is what a row holds for one of the fields of [Walker.Want], as in [read.Record.Typed].
type Value struct {
	Name  string
	Typed any
}

// ownColumns read the fields of a want in each row. They are found on the first page, and reread on the others.
type ownColumns struct {
	reader read.Reader
	want   *read.Want
	recipe *read.Recipe
}

func (w Walker) ownColumns() *ownColumns { return &ownColumns{reader: w.Reader, want: w.Want} }

// replace puts the want's fields in place of a page's usual columns.
func (c *ownColumns) replace(ctx context.Context, list *Result, source *page.Source) error {
	if c.want == nil {
		return nil
	}
	result, err := c.read(ctx, list, source)
	if err != nil {
		return fmt.Errorf("read the columns: %w", err)
	}
	c.recipe = cmp.Or(result.Recipe, c.recipe)
	list.Row, list.Selectors, list.Recipe = c.recipe.Row, map[string]string{}, c.recipe
	maps.Copy(list.Selectors, result.Selectors)
	list.Headers, list.Warnings, list.Items = nil, result.Warnings, make([]Item, len(result.Rows))
	for i, row := range result.Rows {
		for _, f := range c.want.Fields {
			if typed, found := row.Typed[f.Name]; found {
				list.Items[i].Values = append(list.Items[i].Values, Value{f.Name, typed})
			}
		}
	}
	if len(result.Rows) > 0 && len(result.Missing) > 0 {
		list.warn(fmt.Sprintf("on some page, no row has the columns %q", result.Missing))
	}
	return nil
}

func (c *ownColumns) read(ctx context.Context, list *Result, source *page.Source) (*read.Result, error) {
	if c.recipe != nil {
		// A page past the end has no rows, and healing would look for others.
		return c.reader.Extract(ctx, c.recipe, read.Options{NoHeal: len(list.Items) == 0}, source)
	}
	want := *c.want
	if want.Row == "" {
		want.Row, want.Span, want.Container = list.like.row, list.like.span, true
	}
	return c.reader.Read(ctx, &want, read.Options{}, source)
}
