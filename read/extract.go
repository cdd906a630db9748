package read

import (
	"context"
	"slices"

	"github.com/dowse/dowse/page"
)

// Extract rereads a page with a recipe. It asks no model unless a field has to
// be healed; the result then names the field and holds the mended recipe, while
// the given one stays as it was.
//
// A page that is blocked, gone or behind a login gives that status and no error.
// A Result comes with every error too.
func (r *Reader) Extract(ctx context.Context, recipe *Recipe, options Options, source *page.Source) (*Result, error) {
	status, err := source.Status()
	if status != page.OK {
		return unread(recipe, status, err)
	}
	rereading, err := reread(recipe, source)
	if err != nil {
		return unread(recipe, page.Error, err)
	}
	if !slices.ContainsFunc(rereading.outcomes, func(o outcome) bool { return o.err != nil }) {
		return rereading.result(), nil
	}
	h := &healer{reader: r, rereading: rereading, options: options}
	result, err := h.heal(ctx)
	if err != nil {
		return unread(recipe, page.Error, err)
	}
	return result, nil
}
