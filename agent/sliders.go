package agent

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page/chromium"
)

// mostPresses bounds the keys that move one handle.
const mostPresses = 3000

// slide sets a slider to a number, or the two handles of a range to two.
func (o *operation) slide(ctx context.Context, text string) error {
	targets, handles := wording.Numbers(text), o.handles()
	switch {
	case len(targets) == 1:
		return (&handle{o, o.view.node(o.control.Element), -1}).moveTo(ctx, targets[0])
	case len(targets) != 2 || len(handles) != 2:
		return invalid("slider %q takes one number, and %q is none", o.control.Label, text)
	}
	// A handle cannot pass the other, so the lower one may have to wait for the upper.
	lower, upper := &handle{o, handles[0], -1}, &handle{o, handles[1], -1}
	blocked := lower.moveTo(ctx, targets[0])
	if err := upper.moveTo(ctx, targets[1]); err != nil || blocked == nil {
		return err
	}
	return lower.moveTo(ctx, targets[0])
}

// handles returns those that share a track with the control.
func (o *operation) handles() (nodes []*chromium.Node) {
	e := o.control.Element
	for _, c := range o.view.Controls {
		if c.Role == controls.Slider && c.Element.Box != nil && e.Box != nil && c.Element.Depth == e.Depth &&
			e.Depth-e.CommonAncestor(c.Element).Depth <= 2 &&
			(c.Label == o.control.Label || e.Parent == c.Element.Parent ||
				math.Abs(float64(c.Element.Box.Y-e.Box.Y)) < 2) {
			nodes = append(nodes, o.view.node(c.Element))
		}
	}
	return nodes
}

// A handle is moved by the arrow keys. Its value is the one that it declares or else the number on the page that
// moves with it.
type handle struct {
	*operation
	node  *chromium.Node
	shown int // which of [handle.numbers] is its value, or -1 until that is known
}

func (h *handle) numbers() []float64 {
	if c := h.view.controlAt(h.node); c != nil && c.Value != "" {
		return wording.Numbers(c.Value)
	}
	text := h.view.page.Text
	for _, c := range h.view.Controls {
		text += "\n" + c.Value
	}
	return wording.Numbers(text)
}

func (h *handle) moveTo(ctx context.Context, target float64) error {
	if len(h.control.Steps) == 0 {
		if err := h.node.Focus(ctx, false); err != nil {
			return err
		}
	}
	h.acted = true
	keys, step, err := h.findStep(ctx)
	for tries := 0; err == nil && step > 0 && tries < 6; tries++ {
		numbers := h.numbers()
		if h.shown >= len(numbers) {
			break
		}
		steps := int(math.Round((target - numbers[h.shown]) / step))
		switch {
		case math.Abs(target-numbers[h.shown]) < step/100:
			return nil
		case steps > 0:
			err = h.pressTimes(ctx, keys[1], steps)
		default:
			err = h.pressTimes(ctx, keys[0], -steps)
		}
	}
	return cmp.Or(err, invalid("slider %q does not go to %v", h.control.Label, target))
}

// findStep tries the arrow keys, and returns those that lower and raise the value, and by how much.
func (h *handle) findStep(ctx context.Context) (keys [2]string, step float64, err error) {
	for _, keys := range [][2]string{{"ArrowLeft", "ArrowRight"}, {"ArrowDown", "ArrowUp"}} {
		for _, way := range []int{1, 0} {
			before := h.numbers()
			if err := h.pressTimes(ctx, keys[way], 1); err != nil {
				return keys, 0, err
			}
			after := h.numbers()
			for i := range min(len(before), len(after)) {
				if before[i] == after[i] {
					continue
				}
				if after[i] > before[i] != (way == 1) {
					slices.Reverse(keys[:])
				}
				h.shown = i
				return keys, math.Abs(after[i] - before[i]), nil
			}
		}
	}
	return keys, 0, nil
}

func (h *handle) pressTimes(ctx context.Context, key string, times int) error {
	for range min(times, mostPresses) {
		if err := h.step(ctx, key); err != nil {
			return err
		}
	}
	return h.rest(ctx)
}

// step presses an arrow key or, for a number between two buttons, the button on that side.
func (h *handle) step(ctx context.Context, key string) error {
	c := h.view.controlAt(h.node)
	if c == nil || len(c.Steps) == 0 {
		return h.current.hand.Press(ctx, key)
	}
	if key == "ArrowRight" || key == "ArrowUp" {
		return h.clickOn(ctx, c.Steps[1])
	}
	return h.clickOn(ctx, c.Steps[0])
}
