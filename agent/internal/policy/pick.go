package policy

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// Pick returns the label that is surely the one meant by a value, or -1. field is what the list is called.
func Pick(labels []string, value, field string) int {
	for _, same := range []func(label, value string) bool{strings.EqualFold, wording.Same, wording.Agree, isPluralOf} {
		if i := onlyOne(labels, func(label string) bool { return same(label, value) }); i >= 0 {
			return i
		}
	}
	if place, rest := wording.CutOrdinal(value); place != 0 &&
		wording.Read(rest).Has("option", "item", "one", "entry") {
		return nthIndex(len(labels), place)
	}
	options, sums := moves.Choices(labels, value, field), map[string]float64{}
	for i, probability := range probabilities(decide.Choice, options) {
		label := labels[options[i].Index]
		sums[label] += probability
		if sums[label] >= Sure {
			return slices.Index(labels, label)
		}
	}
	return -1
}

func isPluralOf(label, value string) bool { return strings.EqualFold(label+"s", value) }

// onlyOne returns the first label that fits, unless a different one does too.
func onlyOne(labels []string, fits func(string) bool) int {
	first := slices.IndexFunc(labels, fits)
	if first >= 0 && slices.ContainsFunc(labels, func(label string) bool {
		return label != labels[first] &&
			fits(label)
	}) {
		return -1
	}
	return first
}

// nthIndex returns the index of a place from 1, or of the last for -1, or else -1.
func nthIndex(count, place int) int {
	switch {
	case place < 0:
		return count - 1
	case place > count:
		return -1
	}
	return place - 1
}

// PickChoice returns the option of a select element that has a label or a value, or -1.
func PickChoice(c *controls.Control, value string) int {
	labels := c.Labels()
	byValue := slices.IndexFunc(c.Options, func(o controls.Choice) bool {
		return strings.EqualFold(o.Element.Attr("value"), value)
	})
	i := Pick(labels, value, c.Label)
	if i >= 0 && (byValue < 0 || wording.Same(wording.Head(labels[i]), value)) {
		return i
	}
	return byValue
}

// Items returns what a value asks a list for: itself, or each of the things that it lists.
func Items(c *controls.Control, value string) []string {
	isOne := slices.ContainsFunc(c.Labels(), func(label string) bool { return wording.Same(label, value) })
	if isOne || c.Role == controls.Select && !c.Multiple {
		return []string{value}
	}
	return wording.Listed(value)
}

// Options returns the rows of the lists that are open, and their labels.
func Options(list []*controls.Control) (options []*controls.Control, labels []string) {
	for _, c := range list {
		if c.Role == controls.Option && isUsable(c) {
			options, labels = append(options, c), append(labels, c.Label)
		}
	}
	return options, labels
}

// Labelled returns the controls that suit an operation and have a label: exactly, or failing that among other words.
func Labelled(list []*controls.Control, op Op, label string) []*controls.Control {
	list = slices.DeleteFunc(slices.Clone(list), func(c *controls.Control) bool {
		return op != Click && op != Hover && op != Key && op != Scroll && !c.IsField() || op == Type && !TakesText(c)
	})
	asked := wording.Read(label)
	for _, fits := range []func(said string) bool{
		func(said string) bool { return strings.EqualFold(said, label) },
		func(said string) bool { return wording.Same(said, label) || wording.Same(wording.Head(said), label) },
		func(said string) bool { return asked.Share(wording.Read(said)) == 1 },
	} {
		matches := slices.DeleteFunc(slices.Clone(list), func(c *controls.Control) bool { return !fits(c.Label) })
		if len(matches) > 0 {
			return OncePerPlace(Narrow(matches, func(c *controls.Control) bool { return isUsable(c) && !c.Covered }))
		}
	}
	return nil
}

// Narrow keeps the controls that pass a test, if any does.
func Narrow(list []*controls.Control, keep func(*controls.Control) bool) []*controls.Control {
	if !slices.ContainsFunc(list, keep) {
		return list
	}
	return slices.DeleteFunc(list, func(c *controls.Control) bool { return !keep(c) })
}

// OncePerPlace leaves out each link that leads where an earlier one does.
func OncePerPlace(list []*controls.Control) []*controls.Control {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(c *controls.Control) bool {
		repeated := c.Href != "" && seen[c.Href]
		seen[c.Href] = true
		return repeated
	})
}

// TakesText reports whether [Type] works on a control: by typing, or by working its calendar or its handle.
func TakesText(c *controls.Control) bool {
	return c.Editable || c.Role == controls.Slider || c.Role == controls.Textbox || c.Type == "date"
}

// The parts of a value that a move may enter, beside the "day", "month" and "year" of a date.
const (
	datePart = "date"
	timePart = "time"
	// Appended is the whole value, put after what the field holds.
	Appended = "end"
	// InPlaceOf is followed by the words of a field's text that the value replaces.
	InPlaceOf = "in place of "
	// OrTyped is the whole value, which is left as typed in a list that suggests nothing.
	OrTyped = "or typed"
	// Removed is what a list of several values is to lose, and Only is all that it is to keep.
	Removed = "removed"
	Only    = "only"
	// Unfolded is for a click on a list that is also to open each of its branches.
	Unfolded = "unfolded"
)

// PartOf returns a part of a date or a time as a field takes it, or "" if the text has none such.
func PartOf(text, part string, c *controls.Control) string {
	if part == "" {
		return ""
	}
	clockTime, rest := wording.CutTime(text)
	day, isDate := wording.Date(text, time.Now())
	switch {
	case part == timePart:
		return clockTime
	case !isDate:
		return ""
	case part == datePart:
		return rest
	case part == "month" && c.Role != controls.Textbox:
		name := day.Month().String()
		if i := slices.IndexFunc(c.Labels(),
			func(label string) bool { return strings.HasPrefix(label, name[:3]) }); i >= 0 {
			return c.Options[i].Label
		}
	}
	if number := map[string]int{"day": day.Day(), "month": int(day.Month()), "year": day.Year()}[part]; number > 0 {
		return strconv.Itoa(number)
	}
	return ""
}

// Rewritten returns the text that a field is to have, which for a value that replaces some words is more than that.
func Rewritten(held, text, part string) string {
	if old, replaces := strings.CutPrefix(part, InPlaceOf); replaces {
		return ground.Replace(held, old, text)
	}
	return text
}
