package agent

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
)

// A list may be a tree, or a row of columns, that draws the options of a branch only once that is opened.

// unfold opens each branch in turn, until the rows on show are enough.
func (d *dropdown) unfold(ctx context.Context, isEnough func() bool) error {
	const mostBranches = 16
	var opened, again []string
	for !isEnough() && len(opened) < mostBranches {
		var handle *page.Element
		for i, row := range slices.Backward(d.rows) { // the newest column first
			own := controls.Unfolder(d.view.page, row)
			if handle == nil && own != nil && !slices.Contains(opened, d.labels[i]) {
				handle, opened = own, append(opened, d.labels[i])
			}
		}
		if handle == nil {
			break
		}
		shown := d.labels
		if err := cmp.Or(d.clickOnceFree(ctx, handle), d.look(ctx)); err != nil {
			return err
		}
		isNew := func(label string) bool { return !slices.Contains(shown, label) }
		if last := len(opened) - 1; !slices.ContainsFunc(d.labels, isNew) && !slices.Contains(again, opened[last]) {
			again, opened = append(again, opened[last]), opened[:last] // it did not say that it was open
		}
	}
	return nil
}

// survey opens the list, and notes the options of all its branches.
func (d *dropdown) survey(ctx context.Context) error {
	if err := d.open(ctx); err != nil {
		return err
	}
	return d.unfold(ctx, func() bool {
		for i, row := range d.rows {
			if !slices.ContainsFunc(d.offers, func(seen controls.Choice) bool { return seen.Label == d.labels[i] }) {
				isBranch := controls.Unfolder(d.view.page, row) != nil
				d.offers = append(d.offers, controls.Choice{Label: d.labels[i], Element: row, Unfolds: isBranch})
			}
		}
		return false
	})
}
