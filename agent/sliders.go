package agent

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// mostPresses bounds the keys that move one handle.
const mostPresses = 3000

// slide sets a slider to a number, or the two handles of a range to two.
func (o *operation) slide(ctx context.Context, text string) error {
	targets, handles := sliderNumbers(o.control, text), o.handles()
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

// sliderNumbers returns the numbers of a text. On a slider of the hours of a day, "5pm" is 17.
func sliderNumbers(c *controls.Control, text string) (hours []float64) {
	const lastHour = 24
	most, known := c.Bound("max")
	for rest := text; known && most <= lastHour; {
		clockTime, others := wording.CutTime(rest)
		at, err := time.Parse("15:04", clockTime)
		if err != nil {
			break
		}
		hours, rest = append(hours, float64(at.Hour())+float64(at.Minute())/60), others
	}
	if len(hours) > 0 {
		return hours
	}
	return wording.Numbers(text)
}

// handles returns those that share a track with the control.
func (o *operation) handles() (nodes []*chromium.Node) {
	e := o.control.Element
	for _, c := range o.view.Controls {
		if c.IsSlider() && c.Element.Box != nil && e.Box != nil && c.Element.Depth == e.Depth &&
			e.Depth-e.CommonAncestor(c.Element).Depth <= 4 &&
			(c.Label == o.control.Label || e.Parent == c.Element.Parent ||
				math.Abs(float64(c.Element.Box.Y-e.Box.Y)) < 2 && e.CommonAncestor(c.Element).Depth >= e.Depth-2) {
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
	if err == nil && step == 0 && len(h.control.Steps) == 0 {
		return h.dragTo(ctx, target)
	}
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

// dragTo moves a handle that has no keys. Each drag shows how many pixels a unit is, for the next.
func (h *handle) dragTo(ctx context.Context, target float64) error {
	const tries = 6
	pixels, upright := h.firstDrag(target)
	for range tries {
		before := h.numbers()
		if h.shown >= 0 && h.shown < len(before) && before[h.shown] == target {
			return nil
		}
		if err := h.drag(ctx, pixels, upright); err != nil {
			return err
		}
		after := h.numbers()
		at := firstChange(before, after)
		if at < 0 {
			pixels *= -1.5 // it stands at an end, or has not reached the next stop
			continue
		}
		h.shown, pixels = at, pixels*(target-after[at])/(after[at]-before[at])
	}
	return invalid("slider %q does not go to %v", h.control.Label, target)
}

// firstDrag returns how far a handle has to go by the bounds that it declares, or else a part of its track.
func (h *handle) firstDrag(target float64) (pixels float64, upright bool) {
	const handlesLong, parts = 4, 5
	c := cmp.Or(h.view.controlAt(h.node), h.control)
	track, own := c.Element, cmp.Or(c.Element.Box, &page.Box{})
	for track.Parent != nil && (track.Box == nil ||
		max(track.Box.Width, track.Box.Height) < handlesLong*min(own.Width, own.Height)) {
		track = track.Parent
	}
	box := cmp.Or(track.Box, own)
	length, upright := float64(max(box.Width, box.Height)), box.Height > box.Width
	least, _ := c.Bound("min")
	most, known := c.Bound("max")
	if numbers := wording.Numbers(c.Value); known && most > least && len(numbers) == 1 {
		h.shown = 0
		return length * (target - numbers[0]) / (most - least), upright
	}
	return length / parts, upright
}

func (h *handle) drag(ctx context.Context, pixels float64, upright bool) error {
	from, err := h.view.snapshot.Aim(ctx, h.node)
	if err != nil {
		return err
	}
	to := chromium.Point{X: from.X + pixels, Y: from.Y}
	if upright {
		to = chromium.Point{X: from.X, Y: from.Y - pixels}
	}
	return cmp.Or(h.current.hand.Move(ctx, from), h.current.hand.Drag(ctx, to), h.rest(ctx))
}

// firstChange returns the first place at which two lists differ, or -1.
func firstChange(before, after []float64) int {
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] {
			return i
		}
	}
	return -1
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
			if i := firstChange(before, after); i >= 0 {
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
