package ground

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A field is a control with the words by which a request may name it.
type field struct {
	*controls.Control
	key    string        // the same for controls of which only one can be chosen
	name   wording.Terms // its label or, for one of several options, their question
	around wording.Terms // what else stands by it
	row    wording.Terms // what tells it from others with its label
	end    wording.Terms // which one it is, of a range
	other  *field        // its other end
	takes  shape

	isAlone    bool // no other field of its form takes that shape
	isOnlyTime bool // its form has no field for a time of day
	isChief    bool // it is the first text of its form, which names the thing
}

// fieldsOf describes the controls of one form that can hold or be a value.
func fieldsOf(form []*controls.Control) (fields []*field) {
	twins, shapes, saves := map[string]int{}, map[shape]int{}, saves(form)
	all := form
	form = slices.DeleteFunc(slices.Clone(all), func(c *controls.Control) bool { return hasBetterTwin(c, all) })
	for _, c := range form {
		twins[c.Label]++
	}
	for _, c := range form {
		isValue := c.IsField() && c.Role != controls.File || IsChip(c) || controls.ChipOf(c) != ""
		isTemplate := strings.Contains(c.Name, "__prefix__") // of a row that a script adds
		if !isValue || isTemplate || c.Disabled || c.Covered || c.Role == controls.Tab && saves {
			continue
		}
		f := newField(c, twins[c.Label] > 1)
		f.isChief = f.takes == loose && shapes[loose] == 0 && !c.IsLongText()
		shapes[f.takes]++
		if f.takes != clock && len(f.Options) > 1 && shapeOf(f.Options[1].Label) == clock {
			shapes[clock]++
		}
		fields = append(fields, f)
	}
	for i, f := range fields {
		f.isAlone, f.isOnlyTime = shapes[f.takes] == 1, shapes[clock] == 0
		relate(fields, i)
	}
	return fields
}

// hasBetterTwin knows a slider with an input beside it for the same number, and the clickable words beside a box.
func hasBetterTwin(c *controls.Control, form []*controls.Control) bool {
	const near = 3 // controls
	if !c.IsSlider() && (!c.Scripted || c.IsField()) {
		return false
	}
	return slices.ContainsFunc(form, func(other *controls.Control) bool {
		isBetter := c.IsSlider() && other.Editable && !other.IsSlider() && other.Value == c.Value ||
			!c.IsField() && other.Role == controls.Checkbox
		return isBetter && other.Label == c.Label && max(other.Number-c.Number, c.Number-other.Number) <= near
	})
}

func newField(c *controls.Control, hasTwin bool) *field {
	f := &field{Control: c, key: strconv.Itoa(c.Number), name: labelOf(c.Label), takes: shapeTakenBy(c)}
	f.around = termsOf(strings.Join([]string{c.Hints, c.Group, c.Heading, units.Replace(c.Label)}, " "))
	if c.Opener != nil {
		f.around = append(f.around, termsOf(c.Opener.Label)...)
	}
	if hasTwin || c.Label == "" || f.marksRow() {
		f.row = termsOf(c.Row)
	}
	for word, end := range map[string]string{"first": lowerEnd, "last": upperEnd} {
		if f.takes == date && f.name.Has(word) {
			f.end = wording.Read(end)
		}
	}
	if isOption(c) {
		f.name = labelOf(c.Group)
	}
	if c.Role == controls.Radio {
		f.key = c.Name + "|" + c.Group
	}
	return f
}

// relate gives a field what it shares with its neighbours.
func relate(fields []*field, i int) {
	f := fields[i]
	if controls.ChipOf(f.Control) != "" { // the chips of a field stand before its input
		f.name = fields[i+max(slices.IndexFunc(fields[i:], (*field).IsField), 0)].name
	}
	if i > 0 && areEnds(fields[i-1], f) {
		first := fields[i-1]
		first.other, f.other = f, first
		first.end, first.takes = wording.Read(lowerEnd), f.takes
		f.end, f.around = wording.Read(upperEnd), slices.Concat(f.around, first.name, first.around)
	}
}

var units = strings.NewReplacer("°", " degrees ", "%", " percent ", "€", " euros price ", "£", " pounds price ",
	"$", " dollars price ")

// isOption reports whether a click on a control chooses the value that it is labelled with.
func isOption(c *controls.Control) bool { return !c.IsField() || c.Role == controls.Radio }

// IsChip knows a button or an item that stands for a value, as those of a filter do.
func IsChip(c *controls.Control) bool {
	isButton := (c.Role == controls.Button || c.Role == controls.Link) && !c.Submits && !c.Toggles &&
		c.Element.Text != ""
	isCell := c.Scripted && (c.Element.Node.Data == "td" || c.Element.Parent.Node.Data == "td")
	isInList := c.Opener != nil && c.Opener.Role == controls.Combobox
	switch {
	case c.Href != "" || c.Means != 0 || c.Holds || isCell || isInList || controls.HeadsColumn(c):
		return false
	case c.Role != controls.Option && (c.Aside || !isButton && c.Role != controls.Tab):
		return false
	}
	label := wording.Read(c.Label)
	isCommand := controls.IsCommand(label) && c.Element.Attr("aria-pressed") == ""
	return len(label) > 0 && len(label) <= 4 && !isCommand && !wording.IsNumeral(c.Label)
}

// isSurelyOption reports whether a control is marked up as a choice, and so is not just any button.
func (f *field) isSurelyOption() bool {
	return f.IsField() || f.Role == controls.Option || f.Role == controls.Tab || f.Checked || f.Opener != nil ||
		f.Element.Attr("aria-pressed") != ""
}

func (f *field) isTree() bool {
	return slices.ContainsFunc(f.Options, func(option controls.Choice) bool { return option.Unfolds })
}

// mayHaveMore knows a list that a script draws, and that may have more options than it has shown.
func (f *field) mayHaveMore() bool {
	const screenful = 7
	isPart := len(f.Options) == 0 || len(f.Options) >= screenful
	return f.Role == controls.Combobox && !f.IsSeen && (isPart || f.Editable || f.isTree())
}

// marksRow knows the box by which a row of a table is picked out, whose label is no more than the row's own name.
func (f *field) marksRow() bool {
	const levels = 6
	if f.Role != controls.Checkbox || f.Row == "" || f.Element.Attr("role") == "switch" {
		return false
	}
	if f.name.Has("select", "row") || f.Label == "" {
		return true
	}
	for e := f.Element; e != nil && f.Element.Depth-e.Depth <= levels; e = e.Parent {
		if controls.IsCell(e) {
			return e.Text == "" && e.Sibling(-1) == nil
		}
	}
	return false
}

// hasChosen reports whether a list of several values holds one.
func (f *field) hasChosen(label string) bool {
	return f.Multiple && slices.ContainsFunc(f.Chosen, func(chosen string) bool { return wording.Same(chosen, label) })
}

// excludes knows a list of what is to be left out.
func (f *field) excludes() bool {
	return termsOf(f.Label).Has("without", "exclude", "out", "hide", "avoid")
}

// holds reports whether a number lies within the bounds that a field declares.
func (f *field) holds(n float64) bool {
	least, most := f.bounds()
	return least <= n && n <= most
}

// bounds returns those of the whole track, since each handle of a range may declare the other as its bound.
func (f *field) bounds() (least, most float64) {
	lower, upper := f, f
	if f.other != nil && f.other.Number < f.Number {
		lower = f.other
	} else if f.other != nil {
		upper = f.other
	}
	least, most = math.Inf(-1), math.Inf(1)
	if bound, known := lower.Bound("min"); known {
		least = bound
	}
	if bound, known := upper.Bound("max"); known {
		most = bound
	}
	return least, most
}

// takesHours knows a slider on which "5pm" is 17.
func (f *field) takesHours() bool {
	_, most := f.bounds()
	return f.IsSlider() && (most == 23 || most == 24)
}
