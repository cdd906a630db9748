package read

import (
	"bytes"
	"errors"
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A rereading is one run of a recipe on a page, with no model.
type rereading struct {
	recipe   *Recipe
	source   *page.Source
	locale   types.Locale
	title    string
	outcomes []outcome // by field
	rows     []Record
	fast     int
}

func reread(recipe *Recipe, source *page.Source) (*rereading, error) {
	r := &rereading{recipe: recipe, source: source, outcomes: make([]outcome, len(recipe.Fields))}
	if err := r.readLocale(); err != nil {
		return nil, err
	}
	read := r.readFields
	if recipe.Row != "" {
		read = r.readRows
	}
	if err := read(); err != nil || recipe.Locale == nil || !r.doubtsLocale() {
		return r, err
	}
	local := *recipe
	local.Locale = nil
	again, err := reread(&local, source)
	if err == nil {
		again.recipe = recipe
	}
	return again, err
}

// doubtsLocale reports whether an amount came out with three decimals, as
// "€1,249" does when the site has changed its marks since the recipe was found.
func (r *rereading) doubtsLocale() bool {
	return slices.ContainsFunc(r.outcomes, func(o outcome) bool {
		return slices.ContainsFunc(o.readings, func(reading locator.Reading) bool {
			return reading.Value.Kind == types.Money && reading.Value.Amount.Exponent() == -3
		})
	})
}

// readLocale trusts the recipe's locale while nothing on the page contradicts it.
func (r *rereading) readLocale() error {
	head, err := r.source.Head()
	if err != nil {
		return err
	}
	r.title = head.Title
	wants := func(kinds ...types.Kind) bool { return wantsAny(r.recipe.Fields, kinds) }
	stored := r.recipe.Locale
	from := r.source.URL
	holds := stored != nil && stored.Lang == head.Lang && (from == nil || stored.holdsOn(from.Hostname()))
	if holds && (!wants(types.Money) || r.source.Body != nil && statedCurrency(r.source) == stored.Stated) {
		r.locale = stored.Locale
	} else if wants(types.Money, types.Date, types.Number, types.Duration) {
		p, err := r.source.Parse()
		if err != nil {
			return err
		}
		r.locale = survey.Locale(p)
	}
	r.locale.Base, r.locale.Now = r.source.URL, r.source.FetchedAt
	if head.Base != "" {
		r.locale.Base = page.ResolveBase(r.source.URL, head.Base)
	}
	return nil
}

func wantsAny(fields []Field, kinds []types.Kind) bool {
	for i := range fields {
		if slices.Contains(kinds, fields[i].Type) || wantsAny(fields[i].Fields, kinds) {
			return true
		}
	}
	return false
}

// statedCurrency returns the first code after a key for the currency in the
// page's structured data, without parsing it: a bare "$" may change its meaning.
func statedCurrency(source *page.Source) string {
	const key, reach = `urrency"`, 32
	for rest := source.Body; ; {
		at := page.Index(rest, key)
		if at < 0 {
			return ""
		}
		isPrice := bytes.HasSuffix(rest[:at], []byte("priceC")) || bytes.HasSuffix(rest[:at], []byte("price:c"))
		rest = rest[at+len(key):]
		if !isPrice {
			continue
		}
		isNoCapital := func(r rune) bool { return r < 'A' || r > 'Z' }
		for word := range bytes.FieldsFuncSeq(rest[:min(len(rest), reach)], isNoCapital) {
			if len(word) == len("EUR") {
				return string(word)
			}
		}
	}
}

func (r *rereading) context(f *Field, p *page.Page) locator.Context {
	c := locator.Context{
		Kind: f.kind(), Many: f.Many, Locale: r.locale, Title: r.title, Page: p, Markdown: markdown.Whole,
	}
	if c.Kind == types.Boolean || c.Kind == types.Number {
		c.Locale = locator.LocaleFor(r.locale, c.Kind, f.ask())
	}
	c.Locale.KeepsClock = f.As == dateTime
	return c
}

func (r *rereading) readFields() error {
	queries, err := r.queries()
	if err != nil {
		return err
	}
	matches, fast, err := r.source.Select(queries)
	if err != nil {
		return err
	}
	next := 0
	read := func(f *Field, by *Rule) (o outcome, isFast bool) {
		o.readings, o.err = by.Read(matches[next], r.context(f, nil))
		next++
		if errors.Is(o.err, locator.ErrNeedsPage) {
			return r.readWhole(f, by), false
		}
		return o, fast[next-1]
	}
	for i := range r.recipe.Fields {
		f := &r.recipe.Fields[i]
		if f.Fields != nil {
			r.outcomes[i], err = r.readNested(f)
			if err != nil {
				return err
			}
			continue
		}
		if f.Selector == "" {
			r.outcomes[i].err = locator.ErrAbsent
			continue
		}
		o, isFast := read(f, &f.Rule)
		if isFast {
			r.fast++
		}
		if witness := f.witness(); witness != nil {
			if heard, _ := read(f, witness); f.isContradicted(o, witness, heard) {
				o = outcome{err: locator.ErrUnsettled}
			}
		}
		r.outcomes[i] = o
	}
	return nil
}

// queries returns that of each field's rule, followed by that of its witness.
func (r *rereading) queries() ([]page.Query, error) {
	queries := make([]page.Query, 0, len(r.outcomes))
	for i := range r.recipe.Fields {
		f := &r.recipe.Fields[i]
		for _, asked := range [...]*Rule{&f.Rule, f.witness()} {
			if f.Selector == "" || f.Fields != nil || asked == nil {
				continue
			}
			query, err := asked.Query()
			if err != nil {
				return nil, invalid("field %q: %w", f.Name, err)
			}
			queries = append(queries, query)
		}
	}
	return queries, nil
}

// readWhole reads a rule on the parsed page.
func (r *rereading) readWhole(f *Field, by *Rule) (o outcome) {
	p, err := r.source.Parse()
	if err != nil {
		return outcome{err: err}
	}
	o.readings, o.err = by.ReadPage(r.context(f, p))
	return o
}

func (r *rereading) readRows() error {
	row, err := r.recipe.rowSelector()
	if err != nil {
		return invalid("row: %w", err)
	}
	query := page.Query{Selector: row, Around: aroundRows(r.recipe.Fields, r.recipe.Span)}
	matches, _, err := r.source.Select([]page.Query{query})
	if err != nil {
		return err
	}
	for i := range r.outcomes {
		r.outcomes[i].err = locator.ErrAbsent
	}
	r.rows = make([]Record, 0, len(matches[0]))
	for _, parts := range rowsFor(r.recipe.Fields, matches[0], r.recipe.Span) {
		record, outcomes := r.readRow(r.recipe.Fields, parts)
		if len(record.Values) > 0 {
			r.rows = append(r.rows, record)
		}
		for i, o := range outcomes {
			if r.outcomes[i].err != nil {
				r.outcomes[i] = o
			}
		}
	}
	return nil
}

func (r *rereading) readRow(fields []Field, parts []*html.Node) (Record, []outcome) {
	record, outcomes := newRecord(), make([]outcome, len(fields))
	for i := range fields {
		switch f, o := &fields[i], &outcomes[i]; {
		case f.Absent:
			o.err = locator.ErrAbsent
		case f.Fields != nil:
			*o = r.readNestedInRow(f, parts)
		default:
			o.readings, o.err = f.ReadRow(parts, r.context(f, nil))
		}
		record.set(&fields[i], outcomes[i], r.source)
	}
	return record, outcomes
}

// result gives the values. With rows, a field is missing when no row has it.
func (r *rereading) result() *Result {
	result := &Result{Status: page.OK, Record: newRecord(), Rows: r.rows, Healed: []string{}, FastFields: r.fast}
	for i, o := range r.outcomes {
		if r.rows == nil || o.err != nil {
			result.set(&r.recipe.Fields[i], o, r.source)
		}
	}
	return result
}

// selectorOf returns CSS for what a field read on this page. That of an
// anchored rule holds only for the page that it was found on.
func (r *rereading) selectorOf(f *Field) string {
	if f.isObject() && f.Selector == "" {
		return r.selectorAround(f)
	}
	if f.Anchor == nil || f.Many {
		return f.Selector
	}
	o, own := r.readWhole(f, &f.Rule), Rule{Selector: f.Selector}
	query, err := own.Query()
	if o.err != nil || err != nil || query.Selector.Match(o.readings[0].Node) {
		return f.Selector
	}
	p, _ := r.source.Parse()
	css := locator.NewProver(p).Unique(p.Element(o.readings[0].Node))
	return (&page.Selector{CSS: css, Attr: query.Selector.Attr}).String()
}
