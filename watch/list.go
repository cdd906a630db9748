package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/rules"
)

// findList finds a page's main list and reads it with its recipe, as every later check will.
func findList(ctx context.Context, reader *read.Reader, w *Watch) (*read.Result, error) {
	list, err := items.NewWalker(reader.Loader).At(ctx, w.URL, items.Options{})
	if err != nil {
		return nil, err
	} else if list.Recipe == nil {
		return nil, errors.New("the page has no main list; describe the fields instead")
	}
	result, err := reader.ExtractAt(ctx, list.Recipe, optionsFor(w), w.URL)
	result.Recipe, result.Healed = cmp.Or(result.Recipe, list.Recipe), nil
	return result, err
}

// findListAgain heals a list, if the page's main list has a row of the one that was lost.
// Without that proof it may be the suggestions under "no results".
func (seen *sighting) findListAgain(ctx context.Context, reader *read.Reader, w *Watch) {
	found, err := findList(ctx, reader, w)
	if err != nil || w.Last == nil {
		return
	}
	reading, err := w.readingOf(found)
	identity, _ := w.Shape().Identity()
	known := map[string]bool{}
	for _, row := range w.Last.Rows {
		known[types.Untracked(identity.Text(row))] = true
	}
	if err == nil && slices.ContainsFunc(reading.Rows, func(row rules.Values) bool {
		return identity.Text(row) != "" && known[types.Untracked(identity.Text(row))]
	}) {
		for _, f := range found.Recipe.Fields {
			found.Healed = append(found.Healed, f.Name)
		}
		seen.result = found
	}
}

// takeFurtherPages follows a list whose first page has been read, as far as the watch's pages and
// the size of a reading allow. Where it stops before the list does, the reading says so.
func (seen *sighting) takeFurtherPages(ctx context.Context, reader *read.Reader, loader *checkLoader, w *Watch) error {
	spec := Spec{Recipe: cmp.Or(seen.recipe, w.Recipe)}
	visited := map[string]bool{}
	for number := 2; ; number++ {
		next := nextPage(loader.last, visited)
		// Only the browse task itself could reach the next page of its list.
		seen.reading.More = next != nil
		if next == nil || number > w.Pages || w.Browse != nil {
			return nil
		}
		rows, err := w.readRows(ctx, reader, spec.Recipe, next)
		if err != nil {
			return fmt.Errorf("page %d of the list: %w", number, err)
		}
		rows = spec.Shape().Unseen(seen.reading.Rows, rows)
		if len(rows) == 0 || sizeOf(seen.reading.Rows...)+sizeOf(rows...) > MaxReadingBytes {
			return nil
		}
		seen.reading.Rows = append(seen.reading.Rows, rows...)
	}
}

// nextPage returns nil where a list ends, leaves its site or comes round again.
func nextPage(source *page.Source, visited map[string]bool) *url.URL {
	p, err := source.Parse()
	if err != nil || source.URL == nil {
		return nil
	}
	visited[pager.Key(source.URL)] = true
	next := pager.Next(p)
	if next == nil || !fetch.SameSite(source.URL, next) || visited[pager.Key(next)] {
		return nil
	}
	return next
}

// readRows reads a further page. One that is gone or too large has no rows.
func (w *Watch) readRows(ctx context.Context, reader *read.Reader, recipe *read.Recipe, at *url.URL) (
	[]rules.Values, error,
) {
	result, err := reader.ExtractAt(ctx, recipe, read.Options{NoHeal: true}, at.String())
	switch {
	case err != nil || result.Status == page.Gone:
		return nil, err
	case result.Status != page.OK:
		return nil, errors.New(cmp.Or(result.Error, result.Status.Advice()))
	}
	reading, _ := w.readingOf(result)
	return reading.Rows, nil
}
