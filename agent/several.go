package agent

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// In a list of several values a click on an option turns it round, so what is chosen must be known first.

// now returns the field as the page last showed it.
func (d *dropdown) now() *controls.Control { return cmp.Or(d.view.controlAt(d.field), d.control) }

func (d *dropdown) holds(label string) bool {
	return slices.ContainsFunc(d.now().Chosen, func(chosen string) bool { return wording.Same(chosen, label) })
}

// isChosen reports whether the option of a row is chosen already. In a list of one value aria-selected may only say
// where the keyboard is, and the text in its input may only have been typed.
func (d *dropdown) isChosen(at int) bool {
	c, isSelected := d.now(), slices.ContainsFunc(d.partsOf(at), func(e *page.Element) bool {
		return e.Attr("aria-selected") == "true" || e.Attr("aria-checked") == "true" || d.view.live(e.Node).Checked
	})
	wasHeld := slices.Contains(d.control.Chosen, d.labels[at])
	return isSelected && d.several || d.holds(d.labels[at]) && (c.Multiple || wasHeld && (!c.Editable || isSelected))
}

// partsOf returns the elements of a row, with the boxes round it that have no other words.
func (d *dropdown) partsOf(at int) []*page.Element {
	const levels = 4
	row := d.rows[at]
	for range levels {
		if row.Parent != nil && row.Parent.Text == row.Text {
			row = row.Parent
		}
	}
	return d.view.page.Subtree(row)
}

// offersSeveral knows an open list of several values: it says so, or its options have boxes.
func (d *dropdown) offersSeveral() bool {
	if len(d.rows) == 0 {
		return false
	}
	for e := d.rows[0]; e != nil; e = e.Parent {
		if e.Attr("aria-multiselectable") == "true" {
			return true
		}
	}
	return slices.ContainsFunc(d.partsOf(len(d.rows)-1), func(e *page.Element) bool {
		return e.Attr("type") == "checkbox" || e.Attr("role") == "checkbox"
	})
}

// removeAll takes values out of the field.
func (d *dropdown) removeAll(ctx context.Context, values []string) error {
	for _, value := range values {
		if err := d.remove(ctx, value); err != nil {
			return err
		}
	}
	return d.shut(ctx)
}

// remove clicks the cross of a value's chip, or else its option if that is chosen.
func (d *dropdown) remove(ctx context.Context, value string) error {
	c := d.now()
	if i := policy.Pick(c.Chosen, value, c.Label); i >= 0 {
		value = c.Chosen[i]
	}
	chip := slices.IndexFunc(c.Chips, func(chip controls.Chip) bool {
		return wording.Same(chip.Label, value) && chip.Cross != nil && !chip.Cross.Hidden
	})
	if chip >= 0 {
		d.expectChange()
		if d.clickOnceFree(ctx, c.Chips[chip].Cross) == nil {
			return cmp.Or(d.lookAfterChange(ctx), d.checkGone(value))
		}
	}
	at, err := d.find(ctx, value, false)
	switch {
	case err != nil:
		return err
	case at < 0:
		return d.noOption(value, slices.Concat(c.Chosen, d.offered))
	case !d.isChosen(at):
		return d.checkGone(value)
	}
	value = d.labels[at]
	return cmp.Or(d.clickRow(ctx, at), d.checkGone(value))
}

func (d *dropdown) checkGone(value string) error {
	if d.view.controlAt(d.field) != nil && d.holds(value) {
		return invalid("%q does not let go of %q", d.control.Label, value)
	}
	return nil
}

// removeOthers takes out all but what this step has asked for: what the field shows, and what only its list does.
func (d *dropdown) removeOthers(ctx context.Context) error {
	isKept := func(label string) bool {
		return slices.ContainsFunc(d.kept, func(kept string) bool { return wording.Same(label, kept) })
	}
	if err := d.removeAll(ctx, slices.DeleteFunc(slices.Clone(d.now().Chosen), isKept)); err != nil {
		return err
	}
	if c := d.now(); len(c.Options) > 0 || len(c.Chips) > 0 && len(c.Chips) == len(c.Chosen) {
		return nil // it has shown all that it holds
	}
	if err := d.open(ctx); err != nil {
		return err
	}
	var others []string
	for at, label := range d.labels {
		if d.isChosen(at) && !isKept(label) {
			others = append(others, label)
		}
	}
	return d.removeAll(ctx, others)
}

// addTag gives a field of tags a value that it does not suggest.
func (d *dropdown) addTag(ctx context.Context, text string) error {
	if err := d.filter(ctx, text); err != nil {
		return err
	}
	d.expectChange()
	if err := cmp.Or(d.current.hand.Press(ctx, "Enter"), d.lookAfterChange(ctx)); err != nil {
		return err
	}
	if d.view.controlAt(d.field) != nil && !d.holds(text) {
		return d.noOption(text, d.offered)
	}
	d.kept = append(d.kept, text)
	return nil
}
