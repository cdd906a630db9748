package api

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// The bounds of the cache of compiled recipes.
const (
	compiledRecipes     = 256
	compiledRecipeBytes = 64 << 10
)

// A ReadRequest asks for described values.
type ReadRequest struct {
	Page
	Wanted
	Explain bool `json:"explain,omitempty"` // list each field's candidates
	Fresh   bool `json:"fresh,omitempty"`   // find anew although a recipe is stored
	// Samples are further pages of the template, on which the recipe must hold too. They go with URL.
	Samples []string `json:"-"`
}

// Wanted describes the fields, with one of Want and Schema.
type Wanted struct {
	// Want is the JSON of a [read.Want], and Schema is a JSON Schema.
	Want   json.RawMessage `json:"want,omitempty"`
	Schema json.RawMessage `json:"schema,omitempty"`
}

// Given reports whether any field is described.
func (w Wanted) Given() bool { return given(w.Want) || given(w.Schema) }

// Parse returns the want. Its errors are the caller's fault.
func (w Wanted) Parse() (*read.Want, error) {
	switch {
	case given(w.Want) && given(w.Schema):
		return nil, Invalid("give want or schema, not both")
	case given(w.Schema):
		return parse("schema", w.Schema, read.ParseSchema)
	}
	return parse("want", w.Want, read.ParseWant)
}

// An ExtractRequest asks for a reread, with one of Recipe and RecipeID.
type ExtractRequest struct {
	Page
	Rereading
}

// Rereading names a recipe and says how to run it.
type Rereading struct {
	// Recipe is the JSON of a [read.Recipe], and RecipeID names a stored one.
	Recipe   json.RawMessage `json:"recipe,omitempty"`
	RecipeID string          `json:"recipe_id,omitempty"`
	NoHeal   bool            `json:"no_heal,omitempty"`
}

// A ReadResult is what the read and extract commands print, with its age.
type ReadResult struct {
	read.Result
	Stamp
}

// Read finds the wanted values. Identical requests at the same time share one
// reading, whose usage the first of them reports.
func (s *Service) Read(ctx context.Context, request ReadRequest) (*ReadResult, error) {
	want, err := request.Parse()
	if err != nil {
		return nil, err
	}
	options := read.Options{Explain: request.Explain, Fresh: request.Fresh}
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return nil, err
	}
	defer done()
	v, err := s.visit(ctx, s.config.Loader, request.Page)
	if err != nil {
		return nil, err
	}
	for key := request.key(); ; {
		first := false
		shared, abandoned, _ := s.reads.Do(key, func() (any, error) {
			first = true
			return s.find(ctx, v, want, options, request.Samples), ctx.Err()
		})
		result := *shared.(*ReadResult)
		if first {
			return &result, nil
		} else if abandoned == nil {
			result.Usage = decide.Usage{}
			return &result, nil
		}
	}
}

func (r *ReadRequest) key() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %p %#v %q", r.URL, r.BaseURL, r.Source, r.Loading, r.Wanted)
	fmt.Fprintf(hash, " %t %t %q\n", r.Explain, r.Fresh, r.Samples)
	_, _ = io.WriteString(hash, r.HTML) // writing to a hash never fails
	hash.Write(r.Bytes)
	return string(hash.Sum(nil))
}

// Extract rereads a page with a recipe.
func (s *Service) Extract(ctx context.Context, request ExtractRequest) (*ReadResult, error) {
	recipe, err := s.recipe(ctx, request.Rereading)
	if err != nil {
		return nil, err
	}
	var result *ReadResult
	err = s.withVisit(ctx, s.config.Loader, request.Page, func(ctx context.Context, v *visit) error {
		result = s.reread(ctx, v, recipe, read.Options{NoHeal: request.NoHeal})
		return nil
	})
	return result, err
}

func (s *Service) find(
	ctx context.Context, v *visit, want *read.Want, options read.Options, samples []string,
) *ReadResult {
	defer v.close()
	addresses := append([]string{v.address}, samples...)
	result, _ := s.reader(v).ReadAt(ctx, want, options, addresses...) // the result holds the error
	return s.finish(v, result)
}

func (s *Service) reread(ctx context.Context, v *visit, recipe *read.Recipe, options read.Options) *ReadResult {
	defer v.close()
	result, _ := s.reader(v).ExtractAt(ctx, recipe, options, v.address) // the result holds the error
	return s.finish(v, result)
}

func (s *Service) reader(loader page.Loader) *read.Reader {
	reader := s.config.Reader
	reader.Loader = loader
	return &reader
}

func (s *Service) finish(v *visit, result *read.Result) *ReadResult {
	s.count(result.Usage)
	result.Source = v.shown()
	return &ReadResult{*result, v.stamp()}
}

// recipe returns a compiled recipe, which other requests may share.
func (s *Service) recipe(ctx context.Context, r Rereading) (*read.Recipe, error) {
	if r.RecipeID != "" {
		if given(r.Recipe) {
			return nil, Invalid("give recipe or recipe_id, not both")
		}
		entry, err := s.Recipes.Get(ctx, r.RecipeID)
		if err != nil {
			return nil, err
		}
		return entry.Recipe, entry.Recipe.Prepare()
	}
	key := string(r.Recipe)
	if recipe, ok := s.compiled.Get(key); ok {
		return recipe, nil
	}
	recipe, err := parse("recipe", r.Recipe, read.ParseRecipe)
	if err == nil && len(key) <= compiledRecipeBytes {
		s.compiled.Add(key, recipe)
	}
	return recipe, err
}

func given(value json.RawMessage) bool { return len(value) > 0 && !bytes.Equal(value, []byte("null")) }

func parse(key string, value json.RawMessage, decode func([]byte) (*read.Recipe, error)) (*read.Recipe, error) {
	if !given(value) {
		return nil, Invalid(`%s is missing; send an object with "fields"`, key)
	}
	recipe, err := decode(value)
	if err != nil {
		return nil, Invalid("%s: %w", key, err)
	}
	return recipe, nil
}
