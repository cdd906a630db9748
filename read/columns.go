package read

import (
	"context"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// listsTried is how many of a page's lists may turn out to hold the columns.
const listsTried = 4

// A table is one way to cut a page into rows.
type table struct {
	row  string
	span int
	rows [][]*page.Element
}

// findColumns chooses each field's selector on the evidence of all rows, and
// the rows too unless the recipe names them.
func (f *finder) findColumns(ctx context.Context, recipe *Recipe, open []*Field) error {
	tables, err := f.tables(recipe)
	if err != nil {
		return err
	}
	for _, field := range open {
		field.Absent = true
	}
	best := 0.0
	for i, t := range tables {
		var searches []*search
		for _, field := range open {
			searches = append(searches, f.search(field, t.rows))
		}
		if err := f.rank(ctx, searches); err != nil {
			return err
		}
		// The page's main list wins unless another fits clearly better.
		fit := 0.3 / float64(1+i)
		for _, s := range searches {
			fit += s.rankings[0].best() / float64(len(searches))
		}
		if fit > best {
			best, f.searches, recipe.Row, recipe.Span = fit, searches, t.row, t.span
		}
	}
	if err := f.consult(ctx, recipe.Note, f.searches); err != nil {
		return err
	}
	for _, s := range f.searches {
		s.chooseColumn()
	}
	return nil
}

func (f *finder) tables(recipe *Recipe) (tables []table, err error) {
	survey := f.surveys[0]
	if recipe.Row != "" {
		tables = []table{{row: recipe.Row, span: recipe.Span}}
	} else {
		found := lists.Find(survey.Page)
		for _, list := range found[:min(len(found), listsTried)] {
			if row, _ := survey.Prover().RowSelector(list.Rows); row != "" && (list.Main || len(tables) == 0) {
				tables = append(tables, table{row: row, span: list.Span})
			}
		}
	}
	kept := tables[:0]
	for _, t := range tables {
		row, err := page.Compile(t.row)
		if err != nil {
			return nil, invalid("row: %w", err)
		}
		for _, parts := range locator.Rows(row.All(survey.Page.Root), t.span) {
			elements := make([]*page.Element, len(parts))
			for i, n := range parts {
				elements[i] = survey.Page.Element(n)
			}
			t.rows = append(t.rows, elements)
		}
		if len(t.rows) > 0 {
			kept = append(kept, t)
		}
	}
	return kept, nil
}

func (s *search) chooseColumn() {
	r := s.rankings[0]
	s.reason = r.reason()
	if r.best() < LeastConfidence {
		return
	}
	if column := s.offers[0].ColumnRule(r.choices[0].mentions[0].Mention); column != nil {
		s.field.Rule, s.field.Absent, s.field.Confidence = *column, false, round(r.best())
		s.offers[0].SettleColumn(&s.field.Rule)
	}
}
