package read

import (
	"context"
	"errors"
	"slices"

	"github.com/dowse/dowse/page"
)

var errNoLoader = errors.New("the Reader has no Loader; set one, or pass a page that you have loaded")

// ReadAt loads pages and reads them as [Reader.Read] does. The first time that it finds on a page
// with scripts, it also asks the loader for the rendered one, and keeps that if its values differ.
func (r *Reader) ReadAt(ctx context.Context, want *Want, options Options, addresses ...string) (*Result, error) {
	if len(addresses) == 0 {
		return r.Read(ctx, want, options)
	}
	v := &visit{Reader: r, recipe: want, options: options, addresses: addresses}
	v.read = func(sources []*page.Source) (*Result, error) { return r.Read(ctx, want, options, sources...) }
	served, err := v.load(ctx, page.Request{Render: want.Render})
	if err != nil || served.Status != page.OK {
		return served, err
	}
	if served.Rendered && (want.Render || !v.canRender()) {
		served.Recipe.Settle = true // what was served has not been seen
	}
	if served.Recipe.Static || !v.mayRender(served) {
		return served, nil
	}
	return v.compareWithRendered(ctx, served)
}

// ExtractAt loads a page and rereads it as [Reader.Extract] does. It asks for a
// rendered page only if the recipe needs one, or to heal it.
func (r *Reader) ExtractAt(ctx context.Context, recipe *Recipe, options Options, address string) (*Result, error) {
	v := &visit{Reader: r, recipe: recipe, options: options, addresses: []string{address}}
	v.read = func(sources []*page.Source) (*Result, error) { return r.Extract(ctx, recipe, options, sources[0]) }
	ready := func(source *page.Source) bool {
		rereading, err := reread(recipe, source)
		return err == nil && recipe.Row == "" && !lacks(recipe, rereading.result())
	}
	request := page.Request{Render: recipe.Render}
	if !recipe.Settle {
		request.Ready = ready
	}
	served, err := v.load(ctx, request)
	switch {
	case err != nil || options.NoHeal || options.AsServed:
	case lacks(recipe, served) && v.mayRender(served):
		return v.healByRendering(ctx, served, ready)
	case options.Learn && recipe.Page == nil && served.Recipe != nil && v.mayRender(served):
		return v.learnRendering(ctx, served)
	}
	return served, err
}

// lacks reports whether a field is missing that the recipe does not know to be absent.
func lacks(recipe *Recipe, result *Result) bool {
	isLost := func(f Field) bool { return !f.Absent && slices.Contains(result.Missing, f.Name) }
	return slices.ContainsFunc(recipe.Fields, isLost)
}

// A visit reads some addresses, as they are served and perhaps again as they are rendered.
type visit struct {
	*Reader
	recipe    *Recipe
	options   Options
	addresses []string
	read      func([]*page.Source) (*Result, error)

	sources []*page.Source // of the last load
}

func (v *visit) load(ctx context.Context, request page.Request) (result *Result, err error) {
	v.sources = make([]*page.Source, len(v.addresses))
	if v.Loader == nil {
		err = errNoLoader
	}
	for i := 0; i < len(v.addresses) && err == nil; i++ {
		request.Address = v.addresses[i]
		v.sources[i], err = v.Loader.Load(ctx, request)
	}
	if err == nil {
		result, err = v.readArrived()
	} else {
		result, err = unread(v.recipe, page.Error, err)
	}
	result.Source = page.Shown(v.addresses[0])
	return result, err
}

// readArrived reads the sources, unless a redirect has led to another page.
func (v *visit) readArrived() (result *Result, err error) {
	source := v.sources[0]
	final := page.FinalURL(v.addresses[0], source)
	var standIn *standIn
	if final != "" && !v.options.AnyAddress {
		standIn = redirectedAway(v.addresses[0], source, v.recipe.Page)
	}
	if standIn == nil {
		result, err = v.read(v.sources)
	} else {
		result = standIn.result(v.recipe)
	}
	result.FinalURL = final
	return result, err
}
