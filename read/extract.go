package read

import (
	"context"
	"net/http"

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
	if status != page.OK && (err != nil || !outlivesNotice(recipe, source, status)) {
		return refused(recipe, source, status, err)
	}
	if !source.IsJSON() && recipe.isForJSON() {
		return (&standIn{page.Error, "the recipe is for JSON, and this is none; check the address"}).result(recipe), nil
	}
	rereading, err := reread(recipe, source)
	if err != nil {
		return unread(recipe, page.Error, err)
	}
	h := &healer{reader: r, rereading: rereading, options: options}
	result, err := h.heal(ctx)
	if err != nil {
		return unread(recipe, page.Error, err)
	}
	result.Rendered = source.Rendered()
	return result, nil
}

// outlivesNotice reports whether a page that speaks of an outage is the recipe's own all the same, as a
// status page is: every field stands where it did, and the heading is the old one or a field.
func outlivesNotice(recipe *Recipe, source *page.Source, status page.Status) bool {
	if status != page.Error || source.HTTPStatus >= http.StatusBadRequest || recipe.Page == nil {
		return false
	}
	rereading, err := reread(recipe, source)
	if err != nil {
		return false
	}
	t := rereading.toll()
	return t.upset == 0 && (recipe.Page.Head == hashHead(source) || t.fields > 1 && t.named)
}

// refused returns the result for a page whose status is not ok.
func refused(recipe *Recipe, source *page.Source, status page.Status, err error) (*Result, error) {
	result, err := unread(recipe, status, err)
	if err == nil && status == page.Error {
		result.Error = source.Trouble(status)
	}
	return result, err
}
