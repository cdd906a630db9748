package watch

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// isSoldOut reports whether all that a page lacks are prices, and it says that its product cannot be had.
func (seen *sighting) isSoldOut(ctx context.Context, reader *read.Reader, source *page.Source, w *Watch) bool {
	recipe := cmp.Or(seen.recipe, w.Recipe)
	_, lost := seen.problem(recipe)
	isOtherLoss := func(f read.Field) bool { return f.Type != types.Money && slices.Contains(lost, f.Name) }
	if len(lost) == 0 || recipe.Row != "" || slices.ContainsFunc(recipe.Fields, isOtherLoss) {
		return false
	}
	for _, f := range recipe.Fields {
		stock, found := seen.result.Typed[f.Name].(types.Value)
		if found && f.Type == types.Boolean && types.StockQuestionOf(cmp.Or(f.Ask, f.Name)) != 0 {
			return !stock.Bool
		}
	}
	return mentionsSoldOut(source) && seen.readsSoldOut(ctx, *reader, source)
}

// mentionsSoldOut spares the model the pages that do not.
func mentionsSoldOut(source *page.Source) bool {
	p, err := source.Parse()
	return err == nil && slices.ContainsFunc(p.Runs, func(run page.Run) bool {
		state, said := types.Stock(p.All[run.Start:run.End])
		return said && !run.Parent.Hidden && !state.Orderable()
	})
}

// readsSoldOut asks whether it is the page's own product that is sold out, and not one beside it.
func (seen *sighting) readsSoldOut(ctx context.Context, reader read.Reader, source *page.Source) bool {
	reader.Store, reader.Hosted = nil, nil
	want := &read.Want{Fields: []read.Field{{Name: "stock", Type: types.Boolean, Ask: "whether it can be ordered now"}}}
	result, _ := reader.Read(ctx, want, read.Options{}, source) // it has no value after an error
	seen.result.Usage.Add(result.Usage)
	stock, found := result.Typed["stock"].(types.Value)
	return found && !stock.Bool
}
