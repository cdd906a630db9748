package agent

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page/chromium"
)

// tick clicks a second time where the first click has only closed something that stood open.
func (o *operation) tick(ctx context.Context, c *controls.Control, wanted bool) error {
	if c.Transfer != nil && c.Checked != wanted {
		return o.transfer(ctx, c)
	}
	box, first := o.view.node(c.Element), c
	for range 2 {
		if c == nil || c.Checked == wanted || c.Disabled || c.Covered && c != first {
			break
		}
		if err := cmp.Or(o.click(ctx, c), o.rest(ctx)); err != nil {
			return err
		}
		c = o.view.controlAt(box)
	}
	return nil
}

// transfer takes an item to the other of two lists: it ticks its box, and presses the button between them.
func (o *operation) transfer(ctx context.Context, item *controls.Control) error {
	box := o.view.node(item.Element)
	if !item.Transfer.Ticked {
		if err := cmp.Or(o.click(ctx, item), o.rest(ctx)); err != nil {
			return err
		}
	}
	c := o.view.controlAt(box)
	if c == nil || c.Transfer == nil || c.Checked != item.Checked {
		return nil // the click has moved it
	}
	for _, e := range c.Transfer.Movers {
		if mover := o.view.controlAt(o.view.node(e)); mover != nil && !mover.Disabled {
			return o.click(ctx, mover)
		}
	}
	return invalid("no button moves %q to the other list", item.Label)
}

// A tree is one of boxes that stands in the page, and draws a branch only once it is unfolded.
type tree struct {
	*operation
	node     *chromium.Node
	unfolded []string
}

func (t *tree) chooseAll(ctx context.Context, text string) error {
	if err := t.unfold(ctx); err != nil {
		return err
	}
	var named []string
	for _, item := range policy.Items(t.control, text) {
		labels := labelsOf(t.boxes())
		at := policy.Pick(labels, item, t.control.Label)
		if at < 0 {
			return t.noOption(item, labels)
		}
		named = append(named, labels[at])
	}
	// A box that is cleared takes its branch with it, so the named ones are ticked afterwards.
	if t.part == policy.Only {
		if err := t.tickAll(ctx, labelsOf(t.boxes()), false); err != nil {
			return err
		}
	}
	return t.tickAll(ctx, named, t.part != policy.Removed)
}

func (t *tree) tickAll(ctx context.Context, labels []string, wanted bool) error {
	for _, label := range labels {
		boxes := t.boxes()
		at := slices.Index(labelsOf(boxes), label)
		if at < 0 {
			return ErrStale
		}
		if err := t.tick(ctx, boxes[at], wanted); err != nil {
			return err
		}
	}
	return nil
}

// unfold opens the branches, and opens again one that did not say it was open already.
func (t *tree) unfold(ctx context.Context) error {
	const mostBranches = 24
	for range mostBranches {
		boxes := t.boxes()
		at := slices.IndexFunc(boxes, func(c *controls.Control) bool {
			return !slices.Contains(t.unfolded, c.Label) && controls.Folded(t.view.page, c) != nil
		})
		if at < 0 {
			break
		}
		if err := cmp.Or(t.clickOnceFree(ctx, controls.Folded(t.view.page, boxes[at])), t.rest(ctx)); err != nil {
			return err
		}
		if len(t.boxes()) >= len(boxes) {
			t.unfolded = append(t.unfolded, boxes[at].Label)
		}
	}
	return nil
}

func (t *tree) boxes() []*controls.Control {
	return slices.DeleteFunc(slices.Clone(t.view.Controls), func(c *controls.Control) bool {
		for e := c.Element; e != nil && c.Role == controls.Checkbox && !c.Closed; e = e.Parent {
			if node := t.view.node(e); node != nil && node.Same(t.node) {
				return false
			}
		}
		return true
	})
}

func labelsOf(list []*controls.Control) (labels []string) {
	for _, c := range list {
		labels = append(labels, c.Label)
	}
	return labels
}
