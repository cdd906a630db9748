package controls

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A Chip is one of the values that a field shows in small boxes.
type Chip struct {
	Label          string
	Element, Cross *page.Element // Cross takes the value out, and may be nil
}

// ChipOf returns the value that a cross stands beside in a small box, and takes out of a field; or else "".
func ChipOf(cross *Control) string {
	const levels, widest, widestCross = 6, 300, 60
	if cross.chip != "" && !cross.Closed {
		return cross.chip
	}
	label := wording.Read(cross.Label)
	isCross := cross.Label == "×" || len(label) <= 3 && label.Has("close", "remove", "clear", "x", "cancel") ||
		label.Has("delete") && isNamed(cross.Element.Parent, chipNames...)
	if !isCross || cross.IsField() || cross.Href != "" || cross.Submits || cross.Closed ||
		cross.Element.Box != nil && cross.Element.Box.Width > widestCross {
		return ""
	}
	for e := cross.Element; e != nil && cross.Element.Depth-e.Depth <= levels; e = e.Parent {
		if e.Text != cross.Element.Text && e.Box != nil && e.Box.Width < widest {
			return strings.TrimSpace(strings.Replace(e.Text, cross.Element.Text, "", 1))
		}
	}
	return ""
}

var chipNames = []string{"chip", "tag", "token", "pill"}

// readChips finds the chips in the box of a dropdown or a text input, and whether it takes several values.
func (f *finder) readChips(c *Control) {
	const levels, mostParts = 6, 400
	isLine := c.Role == Textbox && (c.Type == "text" || c.Type == "email")
	if !isLine && c.Role != Combobox || c.Type == "date" {
		return
	}
	for box := c.Element; box != nil && c.Element.Depth-box.Depth <= levels && len(c.Chips) == 0; box = box.Parent {
		if box.Last-box.Index > mostParts || box.Node.DataAtom == atom.Form || f.holdsOtherField(box, c) {
			return
		}
		isDeclared := declaresSeveral(box, c.Role)
		if isDeclared || !isLine || f.live(box.Node).Clickable && c.Element.Depth-box.Depth <= 2 {
			c.Chips = f.chipsIn(box, c)
		}
		c.Multiple = c.Multiple || isDeclared || len(c.Chips) > 0
		if c.Multiple && !c.Editable {
			c.Role = Combobox // its values can only be chosen
		}
		if label := cmp.Or(f.labels[c.Element], firstLabel(box)); label != nil && box.Contains(label) {
			return // the field ends here
		}
	}
}

func firstLabel(box *page.Element) *page.Element {
	if len(box.Children) > 0 && isLabelLike(box.Children[0]) {
		return box.Children[0]
	}
	return nil
}

// holdsOtherField leaves out the boxes in a list of options, and what a widget only keeps for its form.
func (f *finder) holdsOtherField(box *page.Element, c *Control) bool {
	return f.firstIn(box, func(e *page.Element) bool {
		isOwn := c.Element.Contains(e) || e.Contains(c.Element) || f.replacing[e] || isMirror(e)
		return roleOf(e).holdsValue() && !isOwn && e.Hidden == c.Element.Hidden
	}) != nil
}

// declaresSeveral knows the box of a field that is named for holding several values.
func declaresSeveral(box *page.Element, role Role) bool {
	names := wording.Squeeze(box.Attr("class") + box.Node.Data)
	says := func(word string) bool { return strings.Contains(names, word) }
	ofTags := []string{"taginput", "tagsinput", "inputtag", "chipsinput", "inputchips", "chipinput", "pillsinput",
		"tokenfield", "tokeninput"}
	return slices.ContainsFunc(ofTags, says) ||
		role == Combobox && (says("multiselect") || isNamed(box, "multiple") || has(box, "multiple"))
}

func (f *finder) chipsIn(box *page.Element, c *Control) (chips []Chip) {
	for _, e := range box.Children {
		isList := e.Attr("role") == "listbox" && e.Index > c.Element.Index || isNamed(e, "menu", "options", "popup")
		isAfter := isNativeField(c.Element) && c.Role == Textbox && e.Index > c.Element.Index
		if e.Text == "" || e.Hidden && (!c.Element.Hidden || has(e, "hidden")) || isList || isAfter ||
			e.Node.DataAtom == atom.Label || isNativeField(e) || !isBeside(e, c) {
			continue
		}
		if chip, ok := f.asChip(e); ok && !e.Contains(c.Element) {
			chips = append(chips, chip)
		} else {
			chips = append(chips, f.chipsIn(e, c)...)
		}
	}
	return chips
}

// isBeside reports whether e is not drawn wholly under a field, as its list is.
func isBeside(e *page.Element, c *Control) bool {
	field := c.Target.Box
	return e.Box == nil || field == nil || c.Element.Contains(e) || e.Box.Y < field.Y+max(field.Height, e.Box.Height)
}

// asChip knows a short text with one cross, or in a box that is named as a chip.
func (f *finder) asChip(e *page.Element) (chip Chip, ok bool) {
	const mostParts = 24
	if len(e.Text) > buttonBytes/2 || e.Last-e.Index > mostParts {
		return chip, false
	}
	chip = Chip{Label: page.Line(e.Text), Element: e}
	isNamedSo, texts := isNamed(e, chipNames...), 0
	for _, inner := range f.page.Subtree(e)[1:] {
		switch {
		case chip.Cross != nil && chip.Cross.Contains(inner):
		case isCross(inner, isNamedSo) && inner.Text != e.Text:
			if chip.Cross != nil {
				return chip, false
			}
			chip.Cross, chip.Label = inner, page.Line(strings.Replace(e.Text, inner.Text, "", 1))
		case inner.Text != "" && len(inner.Children) == 0:
			texts++
		}
	}
	return chip, chip.Cross != nil && texts <= 2 || isNamedSo && texts <= 1
}

// isCross takes "clear" only in what is surely a chip, since a dropdown of one value has such a button too.
func isCross(e *page.Element, inChip bool) bool {
	names := lang.Split(e.Attr("class") + " " + e.Attr("part") + " " + e.Attr("aria-label") + " " + e.Attr("title"))
	says := func(words ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(words, name) })
	}
	const widest = 48
	if e.Box != nil && e.Box.Width > widest || says("switcher", "toggle", "expand") {
		return false // a branch of a tree may be named for being closed
	}
	if says("clear") {
		return inChip
	}
	return says("remove", "delete", "close", "dismiss") || wording.Among(" × ✕ ✖ ", e.Text) ||
		inChip && e.Text == "" && roleOf(e) == Button
}

// claimChips leaves of each chip only its cross as a control, which changes no more than its field.
func (f *finder) claimChips() {
	owners := map[*page.Element]Chip{}
	for _, c := range f.controls {
		for _, chip := range c.Chips {
			for _, e := range f.page.Subtree(chip.Element) {
				owners[e] = chip
			}
			if c.Target.Contains(chip.Element) && isNativeField(c.Element) && !isTiny(c.Element) && !c.Closed {
				c.Target = c.Element // a click in the middle of the box may hit a cross
			}
		}
	}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		chip, isPart := owners[c.Element]
		if !isPart || c.Href != "" {
			return false
		}
		if !isCount(chip.Label) {
			c.chip, c.Means = chip.Label, Close
		}
		return c.chip == "" || chip.Cross == nil || !chip.Cross.Contains(c.Element) && c.Element.Text != ""
	})
}

// isCount knows what a field shows in place of values that it has no room for, such as "+2" or "3 items selected".
func isCount(text string) bool {
	words := lang.Split(text)
	isCounted := func(word string) bool { return wording.Among(" more selected others items ", word) }
	return slices.ContainsFunc(words, wording.IsNumeral) &&
		(strings.HasPrefix(strings.TrimLeft(text, "( "), "+") || slices.ContainsFunc(words, isCounted))
}

// readChosen notes what each list holds: by its options, its chips or its face.
func (f *finder) readChosen() {
	for _, c := range f.controls {
		if c.Role != Select && c.Role != Combobox && !c.Multiple {
			continue
		}
		c.Multiple = c.Multiple || slices.ContainsFunc(controlledIDs(c.Element), func(id string) bool {
			list := f.withID(id, c.Element)
			return list != nil && isTrue(list, "aria-multiselectable")
		})
		c.Chosen = chosenOf(c)
		c.Filled = c.Filled || c.Multiple && len(c.Chosen) > 0
	}
}

func chosenOf(c *Control) (chosen []string) {
	for _, option := range c.Options {
		if option.Selected && (c.Multiple || c.Filled) {
			chosen = append(chosen, option.Label)
		}
	}
	if len(chosen) > 0 || c.Role == Select {
		return chosen
	}
	for _, chip := range c.Chips {
		chosen = append(chosen, chip.Label)
	}
	first, _, _ := strings.Cut(strings.ToLower(c.face), " ")
	switch {
	case len(chosen) > 0 || c.face == "" || wording.Among(prompts, strings.Trim(first, ".…")):
	case c.Multiple || strings.HasSuffix(c.face, " selected"):
		chosen = strings.Split(c.face, ", ")
	default:
		return []string{c.face}
	}
	return slices.DeleteFunc(chosen, isCount)
}
