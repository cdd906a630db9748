package read

import (
	"context"
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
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
	chosen, err := f.findColumnsIn(ctx, recipe.Note, tables, open)
	if chosen != nil {
		recipe.Row, recipe.Span = chosen.row, chosen.span
	}
	return err
}

// findColumnsIn finds fields in the table that fits them best, and returns it, or nil if there is none.
func (f *finder) findColumnsIn(ctx context.Context, note string, tables []table, open []*Field) (*table, error) {
	for _, field := range open {
		field.Absent = field.Selector == ""
	}
	tables = slices.DeleteFunc(tables, func(t table) bool { return len(t.rows) == 0 })
	chosen, searches, err := f.rankTables(ctx, tables, open)
	if err != nil || chosen == nil {
		return nil, err
	}
	if err := f.consult(ctx, note, searches); err != nil {
		return nil, err
	}
	shareOutColumns(searches)
	for _, s := range searches {
		s.chooseColumn()
		f.widenToBody(s, chosen.rows)
	}
	f.searches = append(f.searches, searches...)
	for _, field := range open {
		if field.isPart() && field.Selector == "" && err == nil {
			err = f.findPartColumn(ctx, note, field, chosen.rows)
		}
	}
	return chosen, err
}

func (f *finder) rankTables(
	ctx context.Context, tables []table, open []*Field,
) (chosen *table, kept []*search, _ error) {
	best := 0.0
	for i, t := range tables {
		var searches []*search
		for _, field := range open {
			if field.isValue() {
				searches = append(searches, f.search(field, t.rows))
			}
		}
		if err := f.rank(ctx, searches); err != nil {
			return nil, nil, err
		}
		// The page's main list wins unless another fits clearly better.
		fit := 0.3 / float64(1+i)
		for _, s := range searches {
			fit += s.rankings[0].best() / float64(len(searches))
		}
		if fit > best {
			best, kept, chosen = fit, searches, &tables[i]
		}
	}
	return chosen, kept, nil
}

// shareOutColumns takes a column that two fields want from the one that wants it less, unless they ask the same.
func shareOutColumns(searches []*search) {
	for _, s := range searches {
		own := &s.rankings[0]
		isTaken := func(other *search) bool {
			theirs := other.rankings[0]
			isRival := other.field.kind() == s.field.kind() && other.field.ask() != s.field.ask() && !s.settled
			return isRival && theirs.best() > own.best() && own.best() < sureConfidence &&
				theirs.choices[0].likeliest().Key == own.choices[0].likeliest().Key
		}
		if len(own.choices) > 0 && slices.ContainsFunc(searches, isTaken) {
			own.choices = own.choices[1:]
		}
	}
}

// widenToBody gives a field for the text of a record all of that text, which may be too long to be ranked,
// and may have more paragraphs on another page.
func (f *finder) widenToBody(s *search, rows [][]*page.Element) {
	field := s.field
	if field.kind() != types.Text || field.Many || field.Choices != nil || !parts.AsksBody(field.ask()) {
		return
	}
	want := field.wantedPart()
	want.Within = rows
	body := parts.BodyOf(f.surveys[0].Scene, want)
	if body == nil || body.Selector == "" && len(rows[0][0].Children) > 0 {
		return
	}
	if !field.Absent {
		pick := s.rankings[0].choices[0].likeliest()
		target := body.Targets[s.offers[0].RowOf(pick)]
		isElsewhere := target == nil || !target.Contains(pick.Element)
		isCalledSo := pick.Column.Or(pick.Label).Same != 0 && field.Confidence >= HealConfidence
		if isElsewhere && (s.settled || isCalledSo) {
			return
		}
	}
	field.takeBody(body)
}

// rowsOf returns the rows that a field's own selector gives on the first page.
func (f *finder) rowsOf(field *Field) [][]*page.Element {
	p := f.surveys[0].Page
	query, err := field.Query()
	if err != nil {
		return nil
	}
	matches, _ := field.Pick(query.Selector.All(p.Root), locator.Context{Many: true, Page: p})
	return elementRows(p, matches, field.Span)
}

func elementRows(p *page.Page, matches []*html.Node, span int) (rows [][]*page.Element) {
	for _, nodes := range locator.Rows(matches, span) {
		elements := make([]*page.Element, len(nodes))
		for i, n := range nodes {
			elements[i] = p.Element(n)
		}
		rows = append(rows, elements)
	}
	return rows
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
	for i, t := range tables {
		row, err := page.Compile(t.row)
		if err != nil {
			return nil, invalid("row: %w", err)
		}
		tables[i].rows = elementRows(survey.Page, row.All(survey.Page.Root), t.span)
	}
	return tables, nil
}

func (s *search) chooseColumn() {
	r := s.rankings[0]
	s.reason = r.reason()
	if r.best() < LeastConfidence {
		return
	}
	// The fullest of the columns that agree may mix places that no one selector reads.
	offer, best := s.offers[0], r.choices[0].likeliest()
	for _, c := range r.choices {
		if c.likeliest() != best && !offer.Agree(best, c.likeliest()) {
			continue
		}
		if column := offer.ColumnRule(c.likeliest()); column != nil {
			s.field.Rule, s.field.Absent, s.field.Confidence = *column, false, round(r.best())
			offer.SettleColumn(&s.field.Rule)
			return
		}
	}
}
