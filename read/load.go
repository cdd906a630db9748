package read

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dowse/dowse/page"
)

var errNoLoader = errors.New("the Reader has no Loader; set one, or pass a page that you have loaded")

// ReadAt loads pages and reads them as [Reader.Read] does. If something is
// missing it asks the loader for the rendered pages, and keeps the better result.
func (r *Reader) ReadAt(ctx context.Context, want *Want, options Options, addresses ...string) (*Result, error) {
	if len(addresses) == 0 {
		return r.Read(ctx, want, options)
	}
	return r.attempt(ctx, want, want.Render, nil, addresses, func(sources []*page.Source) (*Result, error) {
		return r.Read(ctx, want, options, sources...)
	})
}

// ExtractAt loads a page and rereads it as [Reader.Extract] does. It asks for a
// rendered page only if the recipe needs one, or to heal it.
func (r *Reader) ExtractAt(ctx context.Context, recipe *Recipe, options Options, address string) (*Result, error) {
	ready := func(source *page.Source) bool {
		rereading, err := reread(recipe, source)
		return err == nil && recipe.Row == "" && !lacks(recipe, rereading.result())
	}
	extract := func(sources []*page.Source) (*Result, error) { return r.Extract(ctx, recipe, options, sources[0]) }
	if options.NoHeal {
		result, _, err := r.once(ctx, recipe, page.Request{Render: recipe.Render, Ready: ready}, []string{address}, extract)
		return result, err
	}
	return r.attempt(ctx, recipe, recipe.Render, ready, []string{address}, extract)
}

// lacks reports whether a field is missing that the recipe does not know to be absent.
func lacks(recipe *Recipe, result *Result) bool {
	return slices.ContainsFunc(recipe.Fields, func(f Field) bool { return !f.Absent && slices.Contains(result.Missing, f.Name) })
}

type reading func([]*page.Source) (*Result, error)

func (r *Reader) attempt(ctx context.Context, recipe *Recipe, render bool, ready func(*page.Source) bool, addresses []string, read reading) (*Result, error) {
	result, first, err := r.once(ctx, recipe, page.Request{Render: render, Ready: ready}, addresses, read)
	if err != nil || result.Status != page.OK || !lacks(recipe, result) || render || !r.canRender(addresses) || !mayGainByRendering(first) {
		return result, err
	}
	rendered, _, err := r.once(ctx, recipe, page.Request{Render: true, Ready: ready}, addresses, func(sources []*page.Source) (*Result, error) {
		if !sources[0].Rendered() {
			return result, nil
		}
		return read(sources)
	})
	switch {
	case err != nil:
		result.Warnings = append(result.Warnings, fmt.Sprintf("the page could not be rendered to look for the missing fields: %v", err))
	case rendered == result:
	case rendered.Status == page.OK && len(rendered.Missing) < len(result.Missing):
		rendered.Usage.Add(result.Usage)
		return withRender(recipe, rendered, result), nil
	default:
		result.Usage.Add(rendered.Usage)
	}
	return result, ctx.Err()
}

// withRender makes a result's recipe remember that it needed a browser.
func withRender(recipe *Recipe, rendered, fetched *Result) *Result {
	if rendered.Recipe == nil {
		rendered.Recipe = new(*recipe)
		rendered.Healed = slices.DeleteFunc(slices.Clone(fetched.Missing), func(name string) bool { return slices.Contains(rendered.Missing, name) })
	}
	rendered.Recipe.Render = true
	return rendered
}

// canRender spares a loader that knows it cannot render a second load.
func (r *Reader) canRender(addresses []string) bool {
	loader, knows := r.Loader.(interface{ CanRender(address string) bool })
	return !knows || !slices.ContainsFunc(addresses, func(address string) bool { return !loader.CanRender(address) })
}

// mayGainByRendering reports whether a page was fetched and has a script to run.
func mayGainByRendering(source *page.Source) bool {
	if source.Rendered() || source.HTTPStatus == 0 {
		return false
	}
	p, err := source.Parse()
	return err == nil && slices.ContainsFunc(p.Elements, func(e *page.Element) bool {
		return e.Node.Data == "script" && e.Attr("type") != "application/ld+json" || e.Node.Data == "iframe"
	})
}

func (r *Reader) once(ctx context.Context, recipe *Recipe, request page.Request, addresses []string, read reading) (result *Result, first *page.Source, err error) {
	sources := make([]*page.Source, len(addresses))
	for i := 0; i < len(addresses) && err == nil; i++ {
		if request.Address, err = addresses[i], errNoLoader; r.Loader != nil {
			sources[i], err = r.Loader.Load(ctx, request)
		}
	}
	if err == nil {
		result, err = read(sources)
	} else {
		result, err = unread(recipe, page.Error, err)
	}
	result.Source = page.Shown(addresses[0])
	return result, sources[0], err
}
