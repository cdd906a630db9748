// Package read finds the selectors for described values, and rereads them with
// no model.
//
// [Reader.Read] turns a [Want] into a [Recipe] and values. [Reader.Extract] runs
// a recipe: it checks that each match is still the same thing, and heals the
// recipe where the site has changed. Both say "missing" and why sooner than
// give a value that they are unsure of.
//
// The zero Reader works on pages that you have already loaded, with the
// embedded model, no store and no network.
package read

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
)

// A Reader reads pages. It is safe for concurrent use.
type Reader struct {
	// Model ranks every mention by its features. nil means the embedded [decide.Ranker].
	Model decide.Model
	// Hosted, if set, is shown a shortlist in words for the fields that Model is
	// unsure of, or with AlwaysHosted for all. Put a model of your own here.
	Hosted       decide.Model
	AlwaysHosted bool
	// Healer says which value takes the place of a lost one. nil means [decide.EmbeddedHealer].
	Healer decide.Model
	// Store, if set, keeps recipes by site, template and want.
	Store Store
	// Loader gets the pages for ReadAt and ExtractAt.
	Loader page.Loader
}

// Options change one read.
type Options struct {
	Explain bool // list each field's candidates
	Fresh   bool // find anew although a recipe is stored
	NoHeal  bool // on a reread, try the recipe's own fallbacks and nothing else
	// Learn has a reread record its evidence in a recipe that has none. Set it if you keep Result.Recipe.
	Learn bool
	// AsServed spares the browser where a reread lacks a field, and AnyAddress
	// accepts the page that the loader gives, wherever it is.
	AsServed, AnyAddress bool
}

// Read finds the wanted values on the first page. Any further pages are samples
// of the same template, on which the recipe must hold too.
//
// A page that is blocked, gone or behind a login gives that status and no error.
// A Result comes with every error too.
func (r *Reader) Read(ctx context.Context, want *Want, options Options, sources ...*page.Source) (*Result, error) {
	result, err := r.read(ctx, want, options, sources)
	result.Healed = nil
	if result.Selectors == nil {
		result.Selectors, result.Confidence = map[string]string{}, map[string]float64{}
	}
	return result, err
}

func (r *Reader) read(ctx context.Context, want *Want, options Options, sources []*page.Source) (*Result, error) {
	if err := want.Check(); err != nil {
		return unread(want, page.Error, err)
	}
	if len(sources) == 0 {
		return unread(want, page.Error, invalid("there is no page to read; give at least one"))
	}
	pages, warnings := make([]*page.Page, 0, len(sources)), []string(nil)
	for i, source := range sources {
		p, err := source.Parse()
		status := page.Error
		if err == nil {
			status, err = source.Status()
		}
		switch {
		case status == page.OK:
			pages = append(pages, p)
		case i == 0:
			return refused(want, source, status, err)
		default:
			warnings = append(warnings, fmt.Sprintf("sample page %d was left out: its status is %s", i+1, status))
		}
	}
	result, err := r.recallOrFind(ctx, want, options, pages)
	if err != nil {
		return unread(want, page.Error, err)
	}
	result.Warnings, result.Rendered = append(warnings, result.Warnings...), sources[0].Rendered()
	return result, nil
}

// find asks the models, and then reads the first page with the recipe as any reread would.
func (r *Reader) find(ctx context.Context, want *Want, options Options, pages []*page.Page) (*finder, *Result, error) {
	f := r.newFinder(pages)
	recipe, err := f.recipe(ctx, want)
	if err != nil {
		return nil, nil, err
	}
	result, err := present(recipe, pages[0].Source)
	if err != nil {
		return nil, nil, err
	}
	for _, s := range f.searches {
		result.explainAbsence(s.field, s.reason)
	}
	for _, s := range f.partSearches {
		result.explainAbsence(s.field, s.reason)
	}
	if options.Explain {
		result.Candidates = f.explain()
	}
	result.Usage, result.Warnings = f.usage, f.warnings
	return f, result, nil
}

func (r *Result) explainAbsence(f *Field, reason Reason) {
	if f.Absent && slices.Contains(r.Missing, f.path()) {
		r.Reasons[f.path()] = reason
	}
}

// present rereads a page and adds what a result of Read holds beyond the values.
func present(recipe *Recipe, source *page.Source) (*Result, error) {
	rereading, err := reread(recipe, source)
	if err != nil {
		return nil, err
	}
	result := rereading.result()
	result.Recipe, result.Selectors, result.Confidence = recipe, map[string]string{}, map[string]float64{}
	for _, f := range recipe.Fields {
		if !slices.Contains(result.Missing, f.Name) {
			result.Selectors[f.Name], result.Confidence[f.Name] = rereading.selectorOf(&f), f.Confidence
		}
	}
	return result, nil
}

func (r *Reader) newFinder(pages []*page.Page) *finder {
	f := &finder{Reader: r}
	for _, p := range pages {
		f.surveys = append(f.surveys, candidates.New(p, candidates.Options{}))
	}
	return f
}

func round(probability float64) float64 { return math.Round(probability*1000) / 1000 }
