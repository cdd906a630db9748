package controls

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// findSteppers makes a field of each number that stands between a button that lowers it and one that raises it.
func (f *finder) findSteppers() {
	const levels = 4
	for i := 1; i < len(f.controls); i++ {
		down, up := f.controls[i-1], f.controls[i]
		if down.Closed || !says(down, "-", "−", "–", "decrease", "decrement", "minus", "fewer", "less") ||
			!says(up, "+", "increase", "increment", "plus", "add", "more") {
			continue
		}
		between := f.page.Elements[down.Element.Last+1 : max(up.Element.Index, down.Element.Last+1)]
		at := slices.IndexFunc(between, func(e *page.Element) bool { return !e.Hidden && wording.IsNumeral(e.Text) })
		if at < 0 || len(between) > 4*levels {
			continue
		}
		count := &Control{
			Role: Slider, Element: between[at], Target: between[at], Value: between[at].Text, Filled: true,
			Form: down.Form, Dialog: down.Dialog, Group: down.Group, Heading: down.Heading,
			Steps: []*page.Element{down.Element, up.Element},
		}
		count.Label = f.textBefore(&Control{Role: Slider, Element: down.Element, Target: down.Element})
		f.controls = slices.Insert(f.controls, i, count)
	}
}

// findRatings names each of a row of stars by how many it gives.
func (f *finder) findRatings() {
	const fewest, levels = 5, 3
	isRowOfStars := func(e *page.Element) bool {
		return len(e.Children) >= fewest && (isRating(e) || e.Parent != nil && isRating(e.Parent))
	}
	rows := map[*page.Element][]*Control{}
	for _, c := range f.controls {
		if !isStar(c) {
			continue
		}
		if row := nearest(c.Element.Parent, levels, isRowOfStars); row != nil {
			rows[row] = append(rows[row], c)
		}
	}
	for row, stars := range rows {
		if len(stars) >= fewest {
			nameStars(stars, cmp.Or(f.textBefore(&Control{Role: Slider, Element: row, Target: row}), f.itemLabel(row)))
		}
	}
	f.controls = slices.CompactFunc(f.controls, func(a, b *Control) bool {
		return a.Role == Option && a.Scripted && strings.HasSuffix(a.Label, " stars") && a.Label == b.Label
	})
}

func nameStars(stars []*Control, question string) {
	count := 0
	for i, c := range stars {
		// A star may be drawn twice, for showing a half.
		if box := c.Element.Box; i == 0 || box == nil || stars[i-1].Element.Box == nil ||
			box.X != stars[i-1].Element.Box.X {
			count++
		}
		c.Label, c.Group = strconv.Itoa(count)+" stars", cmp.Or(question, c.Group)
		if c.Role == Button {
			c.Role = Option
		}
		if i > 0 && c.Checked {
			stars[i-1].Checked = false // all are lit up to the one that is chosen
		}
	}
}

func isStar(c *Control) bool {
	isUnnamed := c.Role == Radio && !strings.ContainsAny(c.Label, "0123456789") && !isNativeField(c.Element)
	return c.Element.Text == "" && (isUnnamed || c.Role == Button && (c.Label == "star" || c.Label == ""))
}

func isRating(e *page.Element) bool { return isNamed(e, "rating", "rate", "stars") }

func says(c *Control, words ...string) bool {
	return c.Role == Button && (slices.Contains(words, c.Label) || wording.Read(c.Label).Has(words...))
}

// tipOf returns the number that a slider's handle keeps for its tooltip, or "".
func (f *finder) tipOf(handle *page.Element) string {
	const levels = 3
	isTip := func(e *page.Element) bool { return len(e.Children) == 0 && wording.IsNumeral(e.Text) }
	box := nearest(handle, levels, func(e *page.Element) bool {
		return isNamed(e, "tooltip") && f.firstIn(e, isTip) != nil
	})
	if box == nil {
		return ""
	}
	return f.firstIn(box, isTip).Text
}
