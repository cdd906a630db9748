package controls

import (
	"cmp"
	"slices"
	"strconv"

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
	const fewest = 5
	rows := map[*page.Element][]*Control{}
	for _, c := range f.controls {
		if row := c.Element.Parent; isStar(c) && (isRating(row) || row.Parent != nil && isRating(row.Parent)) {
			rows[row] = append(rows[row], c)
		}
	}
	for row, stars := range rows {
		for i, c := range stars {
			if len(stars) >= fewest {
				c.Role, c.Label = Option, strconv.Itoa(i+1)+" stars"
				c.Group = cmp.Or(f.textBefore(&Control{Role: Slider, Element: row, Target: row}), c.Group)
			}
		}
	}
}

func isStar(c *Control) bool {
	return c.Role == Button && c.Element.Text == "" && (c.Label == "star" || c.Label == "")
}

func isRating(e *page.Element) bool { return isNamed(e, "rating", "rate", "stars") }

func says(c *Control, words ...string) bool {
	return c.Role == Button && (slices.Contains(words, c.Label) || wording.Read(c.Label).Has(words...))
}
