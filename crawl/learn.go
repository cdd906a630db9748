package crawl

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// Learning is [Local] for a caller who keeps the recipe. The first page that gives every field
// is read once more, with [read.Options.Learn]. If the recipe gains checks by that, learned gets
// it. Where the checks change what that page gives, its result is the checked one.
func Learning(
	loader load.Loader, newReader func(page.Loader) *read.Reader,
	recipe *read.Recipe, options read.Options, learned func(*read.Recipe),
) Work {
	var studied atomic.Bool
	plainly, learning := Local(loader, newReader, recipe, options), options
	learning.Learn = true
	return func(ctx context.Context, address string) *read.Result {
		if studied.Load() {
			return plainly(ctx, address)
		}
		keeper := keeping(loader)
		reader := newReader(keeper)
		result, _ := reader.ExtractAt(ctx, recipe, options, address) // the result holds the error
		if !readAsItIs(recipe, result) || studied.Swap(true) {
			return result
		}
		again, _ := reader.ExtractAt(ctx, recipe, learning, address)
		if again.Recipe == nil {
			return result
		}
		learned(again.Recipe)
		if again.Rendered == result.Rendered && len(again.Healed) == 0 {
			return result
		}
		again.Recipe = nil
		return again
	}
}

// readAsItIs reports whether a recipe gave all that it has rules for, with no healing.
func readAsItIs(recipe *read.Recipe, result *read.Result) bool {
	lost := func(f read.Field) bool { return !f.Absent && slices.Contains(result.Missing, f.Name) }
	return result.Status == page.OK && result.Recipe == nil && !slices.ContainsFunc(recipe.Fields, lost)
}
