package read

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// An owner is the field that another stands in.
type owner struct {
	path string
	// ask says whose value a field of an object is. It is "" in rows, which say that by themselves.
	ask string
}

// isObject reports whether the field is one object of fields.
func (f *Field) isObject() bool { return f.Fields != nil && !f.Many }

// isRows reports whether the field is an array of objects.
func (f *Field) isRows() bool { return f.Fields != nil && f.Many }

// isPart reports whether the field is a whole part of the page: rows, a long text or pairs.
func (f *Field) isPart() bool { return f.isRows() || locator.IsPart(f.Type) }

// isValue reports whether the field is read out of a short text, or out of many.
func (f *Field) isValue() bool { return f.Fields == nil && !f.isPart() }

// path names the field from the top: "variants.price".
func (f *Field) path() string {
	if f.owner.path == "" {
		return f.Name
	}
	return f.owner.path + "." + f.Name
}

// IsInner reports whether a name in a result's Missing is that of a field inside another, as "variants.sku" is.
func (r *Recipe) IsInner(name string) bool {
	return slices.ContainsFunc(r.Fields, func(f Field) bool {
		return f.Fields != nil && strings.HasPrefix(name, f.Name+".")
	})
}

// adopt gives the field its own copy of those inside it, and tells them where they stand.
func (f *Field) adopt() {
	f.Fields = slices.Clone(f.Fields)
	for i := range f.Fields {
		f.Fields[i].owner = owner{path: f.path()}
		if f.isObject() && f.saysWhose() {
			f.Fields[i].owner.ask = f.ask()
		}
	}
}

// saysWhose reports whether an object is of something, as "seller" is, and does not only group, as "details" does.
func (f *Field) saysWhose() bool {
	general := lang.Named("product post recipe thing main meta price sale current")
	return slices.ContainsFunc(lang.Split(f.ask()), func(word string) bool {
		concepts := lang.NewAsk(word).Concepts
		return !lang.IsFiller(word) && word != "data" && (concepts.Len() == 0 || concepts.Without(general).Len() > 0)
	})
}

// askWithin adds whose value is meant, unless the ask says so.
func (o owner) askWithin(ask string) string {
	const said = 0.5
	if o.ask == "" || lang.NewAsk(o.ask).Match(ask) >= said {
		return ask
	}
	return ask + " of " + o.ask
}

// readNested reads a field that has fields.
func (r *rereading) readNested(f *Field) (outcome, error) {
	if f.Selector == "" && f.isObject() {
		inner, err := reread(r.recipe.inside(f), r.source)
		if err != nil {
			return outcome{}, err
		}
		o := recordsOutcome([]Record{inner.result().Record})
		o.inner = inner
		return o, nil
	}
	if f.Selector == "" {
		return outcome{err: locator.ErrAbsent}, nil
	}
	query, err := f.Query()
	if err != nil {
		return outcome{}, invalid("field %q: %w", f.Name, err)
	}
	query.Around = max(query.Around, aroundRows(f.Fields, f.Span))
	matches, _, err := r.source.Select([]page.Query{query})
	if err != nil {
		return outcome{}, err
	}
	o := r.readRecords(f, matches[0], nil)
	if !errors.Is(o.err, locator.ErrNeedsPage) {
		return o, nil
	}
	p, err := r.source.Parse()
	if err != nil {
		return outcome{}, err
	}
	return r.readRecords(f, query.Selector.All(p.Root), p), nil
}

// inside returns the recipe of an object whose fields are read anywhere on the page.
func (r *Recipe) inside(f *Field) *Recipe {
	return &Recipe{Fields: f.Fields, Note: r.Note, Locale: r.Locale}
}

// aroundRows is how many levels above each row a reread needs: its siblings, or its table for the headers.
func aroundRows(fields []Field, span int) int {
	if slices.ContainsFunc(fields, Field.hasHeader) {
		return 2
	}
	return min(span, 1)
}

func (f Field) hasHeader() bool { return f.Setting != nil && f.Setting.TableUp > 0 }

// rowsFor cuts matches into rows. Those of a table with headers get the cells that reach into them.
func rowsFor(fields []Field, matches []*html.Node, span int) [][]*html.Node {
	rows := locator.Rows(matches, span)
	if slices.ContainsFunc(fields, Field.hasHeader) {
		locator.FillSpans(rows)
	}
	return rows
}

// readRecords reads a field's own fields in each of its matches. p is nil where they were selected without the page.
func (r *rereading) readRecords(f *Field, matches []*html.Node, p *page.Page) outcome {
	matches, err := f.Pick(matches, r.context(f, p))
	if err != nil {
		return outcome{err: err}
	}
	var records []Record
	for _, parts := range rowsFor(f.Fields, matches, f.Span) {
		if record, _ := r.readRow(f.Fields, parts); len(record.Values) > 0 {
			records = append(records, record)
		}
	}
	if len(records) > 1 && !f.Many {
		return outcome{err: errSeveralObjects}
	}
	o := recordsOutcome(records)
	o.rows = matches
	return o
}

// readNestedInRow is the same within the parts of one row.
func (r *rereading) readNestedInRow(f *Field, parts []*html.Node) outcome {
	if f.Selector == "" && f.isObject() {
		record, _ := r.readRow(f.Fields, parts)
		return recordsOutcome([]Record{record})
	}
	matches, err := f.MatchesIn(parts)
	if err != nil {
		return outcome{err: err}
	}
	return r.readRecords(f, matches, nil)
}

func recordsOutcome(records []Record) outcome {
	if len(records) == 0 || len(records[0].Values) == 0 {
		return outcome{err: locator.ErrAbsent}
	}
	return outcome{records: records}
}

// setRecords gives a field its objects. A field inside it is missing, as "variants.sku", when none of them has it.
func (r *Record) setRecords(f *Field, records []Record) {
	values, typed := make([]map[string]any, len(records)), make([]map[string]any, len(records))
	for i, record := range records {
		values[i], typed[i] = record.Values, record.Typed
	}
	r.Values[f.Name], r.Typed[f.Name] = values, typed
	if !f.Many {
		r.Values[f.Name], r.Typed[f.Name] = values[0], typed[0]
	}
	for _, name := range records[0].Missing {
		outer, _, _ := strings.Cut(name, ".")
		has := func(other Record) bool {
			return !slices.Contains(other.Missing, name) && !slices.Contains(other.Missing, outer)
		}
		if !slices.ContainsFunc(records, has) {
			path := f.Name + "." + name
			r.Missing, r.Reasons[path] = append(r.Missing, path), records[0].Reasons[name]
		}
	}
}

// selectorAround returns that of the innermost element which holds all that an object's fields read on this page.
func (r *rereading) selectorAround(f *Field) string {
	p, err := r.source.Parse()
	if err != nil || r.recipe.Row != "" {
		return ""
	}
	var box *page.Element
	for i := range f.Fields {
		if inner := &f.Fields[i]; inner.Selector != "" && inner.Fields == nil {
			for _, reading := range r.readWhole(inner, &inner.Rule).readings {
				e := p.Element(reading.Node)
				box = e.CommonAncestor(cmp.Or(box, e))
			}
		}
	}
	return locator.NewProver(p).Unique(cmp.Or(box, p.Body))
}
