package read

import (
	"context"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/page"
)

// Declined reports whether the user has said that the page does not hold the field, which is then not looked for.
func (f *Field) Declined() bool { return f.Absent && f.Confidence == 1 }

// A Pick is the user's choice for one field: one of a rule, an example and none.
type Pick struct {
	Rule    *Rule
	Example string
	None    bool
}

// Correct reads a page with a recipe in which one field is the user's pick. The result holds that recipe,
// and the given one stays as it was. A pick that reads no value is an error. If want is not nil, the
// recipe also replaces the one that is stored for it.
func (r *Reader) Correct(
	ctx context.Context, want *Want, recipe *Recipe, name string, pick Pick, source *page.Source,
) (*Result, error) {
	at, p, err := recipe.locate(name, source)
	if err != nil {
		return nil, err
	}
	corrected := *recipe
	corrected.Fields = slices.Clone(recipe.Fields)
	corrected.Fields[at], err = r.picked(ctx, recipe, &recipe.Fields[at], pick, p)
	if err != nil {
		return nil, err
	}
	result, err := present(&corrected, source)
	if err == nil && want != nil {
		r.amendStored(ctx, want, source, func(t *Template) { t.correct(&corrected, at, p) })
	}
	return result, err
}

func (r *Reader) picked(ctx context.Context, recipe *Recipe, was *Field, pick Pick, p *page.Page) (Field, error) {
	field := was.described()
	field.Example = pick.Example
	if pick.None {
		field.Absent, field.Confidence = true, 1
		return field, nil
	} else if pick.Rule != nil {
		field.Rule, field.Ask = *pick.Rule, was.ask() // only a described field is given its evidence
	}
	alone := &Want{Row: recipe.Row, Span: recipe.Span, Fields: []Field{field}}
	if err := alone.compile(); err != nil {
		return field, err
	}
	_, result, err := r.find(ctx, alone, Options{}, []*page.Page{p})
	switch {
	case err != nil:
		return field, err
	case len(result.Missing) == 0:
		return result.Recipe.Fields[0], nil
	case pick.Rule == nil:
		return field, invalid("the page shows no %s value %q; copy it from the page", field.kind(), pick.Example)
	}
	return field, invalid("%s reads no %s value (%s); choose another",
		field.Selector, field.kind(), result.Reasons[field.Name])
}

// correct takes a recipe in which the user has picked the field at an index on a page.
func (t *Template) correct(recipe *Recipe, at int, p *page.Page) {
	t.Earlier, t.Recipe = t.Recipe, recipe
	if f := &recipe.Fields[at]; f.Absent {
		if t.RuledOut == nil {
			t.RuledOut = map[string][]uint32{}
		}
		offer := candidates.New(p, candidates.Options{}).Offer(f.wanted())
		t.RuledOut[f.Name] = append([]uint32{0}, offer.Prospects()...)
	}
}

// Candidates returns the values that a field of a recipe could have on a page, best first. It stores nothing.
func (r *Reader) Candidates(
	ctx context.Context, recipe *Recipe, name string, source *page.Source,
) ([]Candidate, error) {
	at, p, err := recipe.locate(name, source)
	if err != nil {
		return nil, err
	}
	alone := &Want{Row: recipe.Row, Span: recipe.Span, Fields: []Field{recipe.Fields[at].described()}}
	alone.Fields[0].Example = ""
	_, result, err := r.find(ctx, alone, Options{Explain: true}, []*page.Page{p})
	if err != nil {
		return nil, err
	}
	return result.Candidates[name], nil
}

// locate returns the index of a field, and the parsed page.
func (r *Recipe) locate(name string, source *page.Source) (int, *page.Page, error) {
	at := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Name == name })
	if at < 0 {
		return 0, nil, invalid("there is no field %q; name one of the recipe's", name)
	}
	p, err := source.Parse()
	return at, p, err
}

// Present rereads a page with no healing, and gives the selectors and the confidence too, as [Reader.Read] does.
func Present(recipe *Recipe, source *page.Source) (*Result, error) { return present(recipe, source) }
