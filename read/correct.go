package read

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/page"
)

// Declined reports whether the user has said that the page does not hold the field, which is then not looked for.
func (f *Field) Declined() bool { return f.Absent && f.Picked }

// A Pick is the user's choice for one field: one of a rule, an example and none.
type Pick struct {
	Rule    *Rule
	Example string
	None    bool
}

// Field returns the field with a name, or with a path such as "variants.price", or nil.
func (r *Recipe) Field(path string) *Field { return fieldAt(r.Fields, path) }

func fieldAt(fields []Field, path string) *Field {
	for i := range fields {
		if fields[i].Name == path {
			return &fields[i]
		}
		if rest, isInner := strings.CutPrefix(path, fields[i].Name+"."); isInner && fields[i].Fields != nil {
			return fieldAt(fields[i].Fields, rest)
		}
	}
	return nil
}

// Correct reads a page with a recipe in which one field is the user's pick. The result holds that recipe,
// and the given one stays as it was. A pick that reads no value is an error. If want is not nil, the
// recipe also replaces the one that is stored for it.
func (r *Reader) Correct(
	ctx context.Context, want *Want, recipe *Recipe, path string, pick Pick, source *page.Source,
) (*Result, error) {
	alone, p, err := recipe.alone(path, source)
	if err != nil {
		return nil, err
	}
	field, err := r.picked(ctx, alone, path, pick, p)
	if err != nil {
		return nil, err
	}
	corrected := *recipe
	corrected.Fields = cloneFields(recipe.Fields)
	field.Picked = true
	*corrected.Field(path) = *field
	corrected.sumUpOwners(path)
	if err := corrected.compile(); err != nil {
		return nil, err
	}
	result, err := present(&corrected, source)
	if err == nil && want != nil {
		r.amendStored(ctx, want, source, func(t *Template) { t.correct(result, p) })
	}
	return result, err
}

// Candidates returns the values that a field of a recipe could have on a page, best first. It stores nothing.
func (r *Reader) Candidates(
	ctx context.Context, recipe *Recipe, path string, source *page.Source,
) ([]Candidate, error) {
	alone, p, err := recipe.alone(path, source)
	if err != nil {
		return nil, err
	}
	_, result, err := r.find(ctx, alone, Options{Explain: true}, []*page.Page{p})
	if err != nil {
		return nil, err
	}
	return result.Candidates[path], nil
}

// Present rereads a page with no healing, and gives the selectors and the confidence too, as [Reader.Read] does.
func Present(recipe *Recipe, source *page.Source) (*Result, error) { return present(recipe, source) }

// Described returns the want that would find a recipe's fields, and its rows, anew.
func (r *Recipe) Described() *Want {
	return &Want{Fields: (&Field{Fields: r.Fields}).withoutExamples().Fields, Note: r.Note, Container: r.Row != ""}
}

// alone returns a want for one field, within the rows and the fields that it stands in, and the parsed page.
func (r *Recipe) alone(path string, source *page.Source) (*Want, *page.Page, error) {
	if r.Field(path) == nil {
		return nil, nil, invalid("there is no field %q; name one of the recipe's", path)
	}
	want := &Want{Row: r.Row, Span: r.Span, Fields: cloneFields(r.Fields)}
	field := want.Field(path)
	*field = *field.withoutExamples()
	for fields := &want.Fields; ; fields = &(*fields)[0].Fields {
		at := slices.IndexFunc(*fields, func(f Field) bool { return f.Name == path || holds(f, path) })
		*fields = (*fields)[at : at+1]
		owner := &(*fields)[0]
		if owner.Name == path {
			break
		} else if owner.isRows() && owner.Absent {
			return nil, nil, invalid("%s has no rows; pick those first", owner.Name)
		}
		path = strings.TrimPrefix(path, owner.Name+".")
	}
	p, err := source.Parse()
	return want, p, err
}

func holds(f Field, path string) bool { return f.Fields != nil && strings.HasPrefix(path, f.Name+".") }

func cloneFields(fields []Field) []Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Fields, fields[i].Fallbacks = cloneFields(fields[i].Fields), slices.Clone(fields[i].Fallbacks)
		fields[i].Layouts = cloneFields(fields[i].Layouts)
	}
	return fields
}

// sumUpOwners brings up to date the objects around the field at a path.
func (r *Recipe) sumUpOwners(path string) {
	if at := slices.IndexFunc(r.Fields, func(f Field) bool { return holds(f, path) }); at >= 0 {
		sumUpObjects(r.Fields[at : at+1])
	}
}

// picked returns the one field of a want as the user has picked it.
func (r *Reader) picked(ctx context.Context, alone *Want, path string, pick Pick, p *page.Page) (*Field, error) {
	field := alone.Field(path)
	field.Example = pick.Example
	if pick.None {
		field.decline()
		return field, nil
	} else if pick.Rule != nil {
		field.Rule, field.Ask = *pick.Rule, cmp.Or(field.Ask, field.Name) // only a described field gets its evidence
	}
	if err := alone.compile(); err != nil {
		return nil, err
	}
	_, result, err := r.find(ctx, alone, Options{}, []*page.Page{p})
	isLacking := func(name string) bool { return name == path || strings.HasPrefix(path, name+".") }
	switch {
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(result.Missing, isLacking):
		return result.Recipe.Field(path), nil
	case pick.Rule == nil:
		return nil, invalid("the page shows no %s value %q; copy it from the page", field.kind(), pick.Example)
	}
	return nil, invalid("%s reads no %s value; choose another", field.Selector, field.kind())
}

func (f *Field) decline() {
	f.Absent, f.Picked = true, true
	for i := range f.Fields {
		f.Fields[i].decline()
	}
}

// correct takes the recipe of a result that the user has corrected, and so has seen with all that it lacks.
func (t *Template) correct(result *Result, p *page.Page) {
	t.Earlier, t.Recipe, t.Reasons = t.Recipe, result.Recipe, result.Reasons
	if t.RuledOut == nil {
		t.RuledOut = map[string][]uint32{}
	}
	survey := candidates.New(p, candidates.Options{})
	for _, name := range result.Missing {
		t.RuledOut[name] = []uint32{0}
		if f := t.Recipe.Field(name); f != nil && !t.Recipe.IsInner(name) {
			t.RuledOut[name] = append(t.RuledOut[name], survey.Offer(f.wanted()).Prospects()...)
		}
	}
}

func hasPicks(fields []Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Picked || hasPicks(f.Fields) })
}

// withPicksOf returns the want with each field that the user has corrected in its stored recipe.
func (r *Want) withPicksOf(stored *Recipe) *Want {
	want := *r
	want.Fields, want.Row, want.Span = slices.Clone(r.Fields), stored.Row, stored.Span
	for i, f := range stored.Fields[:min(len(stored.Fields), len(want.Fields))] {
		if hasPicks([]Field{f}) {
			want.Fields[i] = cloneFields([]Field{f})[0]
		}
	}
	return &want
}
