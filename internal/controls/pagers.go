package controls

import (
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// findPagers gives the buttons that turn the pages of a list their meaning, however they are drawn or worded.
func (f *finder) findPagers() {
	const levels = 6
	for _, c := range f.controls {
		if c.IsField() || c.Role == Option || c.Href != "" || c.Submits || c.Closed {
			continue
		}
		label := wording.Read(c.Label)
		inPager := nearest(c.Element, levels, isPager) != nil
		if !inPager && !label.Has("page") || len(label) > 4 {
			continue
		}
		is := func(words ...string) bool {
			return label.Has(words...) || inPager && c.Element.Text == "" &&
				nearest(c.Element, 1, func(e *page.Element) bool { return isNamed(e, words...) }) != nil
		}
		switch number, err := strconv.Atoi(c.Element.Text); {
		case err == nil:
			current := c.Element.Attr("aria-current")
			c.Page = number
			c.Checked = c.Checked || current != "" && current != "false" ||
				nearest(c.Element, 1, func(e *page.Element) bool { return isNamed(e, "active", "current") }) != nil
		case is("more", "ellipsis", "jump", "double") || len(wording.Numbers(c.Label)) > 0:
		case is("next"):
			nameTurn(c, "Next page", Next)
		case is("previous", "prev"):
			nameTurn(c, "Previous page", Back)
		}
	}
	f.findPlainTurns()
}

// findPlainTurns takes the nameless buttons on either side of the numbers for those that turn by one.
func (f *finder) findPlainTurns() {
	const levels = 3
	isPlain := func(c, number *Control) bool {
		return number.Page > 0 && c.Role == Button && c.Label == "" &&
			number.Element.Depth-number.Element.CommonAncestor(c.Element).Depth <= levels
	}
	for i := 1; i < len(f.controls); i++ {
		before, after := f.controls[i-1], f.controls[i]
		goesOn := i+1 < len(f.controls) && f.controls[i+1].Page > 0 // it stands for the pages that are left out
		switch {
		case after.Page == 1 && isPlain(before, after):
			nameTurn(before, "Previous page", Back)
		case isPlain(after, before) && !goesOn:
			nameTurn(after, "Next page", Next)
		}
	}
}

func isPager(e *page.Element) bool {
	return len(e.Text) < buttonBytes && (isNamed(e, "pagination", "paginator", "pager") ||
		strings.Contains(strings.ToLower(e.Attr("aria-label")), "pagination"))
}

func nameTurn(c *Control, label string, way Meaning) {
	isOff := func(e *page.Element) bool { return isNamed(e, "disabled") }
	c.Means, c.Row, c.Turns = way, "", true
	c.Disabled = c.Disabled || nearest(c.Element, 1, isOff) != nil
	if c.Element.Text == "" {
		c.Label = label
	}
}
