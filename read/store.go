package read

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
)

// A Store keeps recipes between reads. It must be safe for concurrent use.
type Store interface {
	// Get returns nil and no error when key is absent.
	Get(ctx context.Context, key string) ([]byte, error)
	Put(ctx context.Context, key string, value []byte) error
}

// KeyPrefix begins every key that a Reader stores. The site and an id for the want follow it.
const KeyPrefix = "recipe/"

// mostTemplates is how many recipes are kept for one site and want.
const mostTemplates = 16

// Stored is what a Store holds for one site and want. It never holds a value.
type Stored struct {
	Version   int        `json:"version"`
	Templates []Template `json:"templates"` // newest first
}

// A Template is a recipe with the kind of page that it is for.
type Template struct {
	ID     string    `json:"id"`
	Recipe *Recipe   `json:"recipe"`
	Found  time.Time `json:"found"`
	// Earlier is the recipe that this one replaced, for rolling back.
	Earlier *Recipe           `json:"earlier,omitempty"`
	Sketch  candidates.Sketch `json:"sketch"`
	// RuledOut lists, for each absent field, the places that were judged not to hold it.
	RuledOut map[string][]uint32 `json:"ruled_out,omitempty"`
	Reasons  map[string]Reason   `json:"reasons,omitempty"`
}

// DecodeStored reads what a Reader stored. Empty data holds no templates.
func DecodeStored(data []byte) (*Stored, error) {
	stored := &Stored{Version: Version}
	if len(data) == 0 {
		return stored, nil
	}
	if err := json.Unmarshal(data, stored); err != nil {
		return nil, fmt.Errorf(`a stored recipe is damaged: %w; read with --no-cache, or restore a backup`, err)
	}
	if stored.Version > Version {
		return nil, fmt.Errorf("a stored recipe has version %d and this dowse reads up to %d; upgrade dowse",
			stored.Version, Version)
	}
	return stored, nil
}

func keyOf(want *Want, source *page.Source) (string, error) {
	site := "file"
	if source.URL != nil {
		site = source.URL.Host
	}
	data, err := json.Marshal(want)
	sum := sha256.Sum256(data)
	return KeyPrefix + site + "/" + hex.EncodeToString(sum[:6]), err
}

func (r *Reader) stored(ctx context.Context, want *Want, source *page.Source) (string, *Stored, error) {
	key, err := keyOf(want, source)
	if err != nil {
		return "", nil, err
	}
	data, err := r.Store.Get(ctx, key)
	if err != nil {
		return "", nil, err
	}
	stored, err := DecodeStored(data)
	return key, stored, err
}

// recallOrFind uses a stored recipe where one still holds, and otherwise finds
// and stores one. A store that fails costs a warning, not the read.
func (r *Reader) recallOrFind(ctx context.Context, want *Want, options Options, pages []*page.Page) (*Result, error) {
	if r.Store == nil {
		_, result, err := r.find(ctx, want, options, pages)
		return result, err
	}
	key, stored, storeErr := r.stored(ctx, want, pages[0].Source)
	sketch, at := survey.SketchOf(pages[0]), -1
	if storeErr == nil {
		at = stored.nearest(sketch, pages[0].Source.Rendered())
	}
	if at >= 0 && !options.Fresh && !options.Explain {
		if result := stored.Templates[at].recall(pages); result != nil {
			if holds, err := r.studyStored(ctx, want, result, pages[0]); holds || err != nil {
				return result, err
			}
		}
	}
	// The user's corrections outlast every read but a fresh one. An explanation shows what the model would choose.
	sought, isCorrected := want, at >= 0 && !options.Fresh && hasPicks(stored.Templates[at].Recipe.Fields)
	if isCorrected && !options.Explain {
		sought = want.withPicksOf(stored.Templates[at].Recipe)
	}
	f, result, err := r.find(ctx, sought, options, pages)
	if err != nil {
		return nil, err
	}
	if storeErr == nil && len(f.warnings) == 0 && (!isCorrected || !options.Explain) {
		stored.add(at, f.template(result, sketch))
		data, _ := json.Marshal(stored) // it holds only plain data
		storeErr = r.Store.Put(ctx, key, data)
	}
	if storeErr != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the recipe was not kept: %v", storeErr))
	}
	return result, nil
}

// studyStored gives a recalled recipe the evidence that it lacks, and stores it so. It reports
// false if the page already fools the recipe.
func (r *Reader) studyStored(ctx context.Context, want *Want, result *Result, p *page.Page) (bool, error) {
	recipe := result.Recipe
	isDue := func(f Field) bool { return f.lacksEvidence() && !slices.Contains(result.Missing, f.Name) }
	if recipe.Row != "" || !slices.ContainsFunc(recipe.Fields, isDue) {
		return true, nil
	}
	f := r.newFinder([]*page.Page{p})
	for i := range recipe.Fields {
		if !isDue(recipe.Fields[i]) {
			continue
		}
		if doubted, err := f.doubt(ctx, &recipe.Fields[i]); doubted != nil || err != nil {
			return false, err
		}
		if err := f.study(ctx, &recipe.Fields[i]); err != nil {
			return false, err
		}
	}
	recipe.Page, result.Usage = originOf(f.surveys[0]), f.usage
	r.amendStored(ctx, want, p.Source, func(t *Template) { t.Recipe = recipe })
	return true, nil
}

// amendStored changes the stored template of a page. The read stands whether or not that works.
func (r *Reader) amendStored(ctx context.Context, want *Want, source *page.Source, change func(*Template)) {
	p, err := source.Parse()
	if r.Store == nil || err != nil {
		return
	}
	key, stored, err := r.stored(ctx, want, source)
	if err != nil {
		return
	}
	if at := stored.nearest(survey.SketchOf(p), source.Rendered()); at >= 0 {
		change(&stored.Templates[at])
		data, _ := json.Marshal(stored) // it holds only plain data
		_ = r.Store.Put(ctx, key, data)
	}
}

// nearest returns the index of the template most like a page, or -1.
func (s *Stored) nearest(sketch candidates.Sketch, rendered bool) int {
	at, best := -1, 0.5
	for i, t := range s.Templates {
		if likeness := sketch.Likeness(t.Sketch); likeness > best && t.Recipe != nil && t.Recipe.Render == rendered {
			at, best = i, likeness
		}
	}
	return at
}

// add puts a template first, in place of the one at the given index, if any. A
// field that this page lacks keeps the rule that it had.
func (s *Stored) add(at int, t Template) {
	if at >= 0 {
		earlier := s.Templates[at]
		t.ID, t.Earlier, t.Recipe = earlier.ID, earlier.Recipe, new(*t.Recipe)
		t.Recipe.Fields = slices.Clone(t.Recipe.Fields)
		for i, was := range earlier.Recipe.Fields[:min(len(earlier.Recipe.Fields), len(t.Recipe.Fields))] {
			if f := &t.Recipe.Fields[i]; f.Absent {
				const mostKept = 500
				kept := earlier.RuledOut[f.Name]
				t.RuledOut[f.Name] = append(t.RuledOut[f.Name], kept[:min(len(kept), mostKept)]...)
				if t.Recipe.Row == earlier.Recipe.Row {
					*f = was
				}
			}
		}
		s.Templates = slices.Delete(s.Templates, at, at+1)
	}
	s.Templates = slices.Insert(s.Templates[:min(len(s.Templates), mostTemplates-1)], 0, t)
}

func (f *finder) template(result *Result, sketch candidates.Sketch) Template {
	t := Template{
		ID: fmt.Sprintf("%012x", rand.Uint64()>>16), Found: time.Now().UTC().Truncate(time.Second),
		Recipe: result.Recipe, Sketch: sketch, RuledOut: map[string][]uint32{}, Reasons: result.Reasons,
	}
	for _, s := range f.searches {
		if s.field.owner.path == "" && slices.Contains(result.Missing, s.field.Name) {
			t.RuledOut[s.field.Name] = append([]uint32{0}, s.offers[0].Prospects()...)
		}
	}
	return t
}

// recall rereads the pages with the template's recipe. It returns nil if any
// of them lacks a field that it has not been ruled out for.
func (t *Template) recall(pages []*page.Page) (first *Result) {
	if t.Recipe.compile() != nil {
		return nil
	}
	for _, p := range pages {
		result, err := present(t.Recipe, p.Source)
		if err != nil || !t.rulesOut(p, result) {
			return nil
		}
		first = cmp.Or(first, result)
	}
	return first
}

func (t *Template) rulesOut(p *page.Page, result *Result) bool {
	if len(result.Missing) == 0 {
		return true
	}
	if t.Recipe.Row != "" {
		isOpen := func(name string) bool { return t.RuledOut[name] == nil }
		return len(result.Rows) > 0 && !slices.ContainsFunc(result.Missing, isOpen)
	}
	// Nothing is ruled out for a field inside another, so it is looked for again.
	if slices.ContainsFunc(result.Missing, func(name string) bool { return t.RuledOut[name] == nil }) {
		return false
	}
	survey := candidates.New(p, candidates.Options{})
	for _, f := range t.Recipe.Fields {
		if !slices.Contains(result.Missing, f.Name) {
			continue
		}
		ruledOut := t.RuledOut[f.Name]
		isNew := func(place uint32) bool { return !slices.Contains(ruledOut, place) }
		if slices.ContainsFunc(survey.Offer(f.wanted()).Prospects(), isNew) {
			return false
		}
		result.Reasons[f.Name] = cmp.Or(t.Reasons[f.Name], Absent)
	}
	return true
}
