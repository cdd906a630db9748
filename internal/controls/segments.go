package controls

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// A Unit is a part of a date or a time, written as its layout for [time.Time.Format].
type Unit string

// The units.
const (
	Year    Unit = "2006"
	Month   Unit = "01"
	Day     Unit = "02"
	Hour    Unit = "15"
	Minute  Unit = "04"
	Second  Unit = "05"
	HalfDay Unit = "PM"
)

var units = map[string]Unit{
	"year": Year, "month": Month, "day": Day, "hour": Hour, "minute": Minute, "second": Second,
	"meridiem": HalfDay, "period": HalfDay, "dayperiod": HalfDay, "pm": HalfDay, "ampm": HalfDay,
}

// UnitOf returns the part of a date or a time that an element is named for, or "".
func UnitOf(e *page.Element) (unit Unit) {
	for _, name := range []string{"data-type", "data-segment", "aria-label", "name", "class"} {
		words, _, _ := strings.Cut(e.Attr(name), ",") // the field's label may follow
		for _, word := range lang.Split(words) {
			unit = cmp.Or(units[strings.TrimSuffix(word, "s")], unit)
		}
		if unit != "" {
			break
		}
	}
	return unit
}

// A Segment is a part of a field that takes one unit.
type Segment struct {
	Unit    Unit
	Element *page.Element
	value   string
}

// Layout returns the form in which a segment of the control is written.
func (c *Control) Layout(s Segment) string {
	if s.Unit == Hour && c.hasUnits(HalfDay) {
		return "03"
	}
	return string(s.Unit)
}

func (c *Control) hasUnits(wanted ...Unit) bool {
	return !slices.ContainsFunc(wanted, func(unit Unit) bool {
		return !slices.ContainsFunc(c.Segments, func(s Segment) bool { return s.Unit == unit })
	})
}

// findSegments makes one field of the segments that together hold a date or a time.
func (f *finder) findSegments() {
	var joined []*Control
	for i := 0; i < len(f.controls); i++ {
		field := f.joinSegments(f.controls[i:])
		joined = append(joined, cmp.Or(field, f.controls[i]))
		if field != nil {
			i += len(field.Segments) - 1
		}
	}
	f.controls = joined
}

// joinSegments returns the field that the first of some controls make, or nil.
func (f *finder) joinSegments(list []*Control) *Control {
	const levels = 3
	first := list[0]
	if !isSegment(first) {
		return nil
	}
	c := &Control{
		Role: Textbox, Element: first.Element, Editable: true, Heading: first.Heading, Form: first.Form,
		Dialog: first.Dialog, Closed: first.Closed, Opener: first.Opener, Disabled: first.Disabled,
		Required: first.Required, Invalid: first.Invalid,
	}
	for _, part := range list {
		box := c.Element.CommonAncestor(part.Element)
		if !isSegment(part) || c.hasUnits(UnitOf(part.Element)) || first.Element.Depth-box.Depth > levels {
			break
		}
		c.Element = box
		c.Segments = append(c.Segments, Segment{UnitOf(part.Element), part.Element, part.Value})
	}
	c.Target = c.Element
	if !c.readSegments() {
		return nil
	}
	c.Label = cmp.Or(first.Group, f.labelText(first.Element), f.hostLabel(c), f.textBefore(c), c.Type)
	return c
}

// isSegment leaves out plain inputs, which are fields of their own in a form.
func isSegment(c *Control) bool {
	e := c.Element
	isPart := e.Attr("role") == "spinbutton" || has(e, "contenteditable") && has(e, "inputmode")
	return isPart && (!isNativeField(e) || e.Attr("name") == "" && c.Type == "text") && UnitOf(e) != ""
}

// readSegments gives the field its type and value as a native one has them, and reports whether it is whole.
func (c *Control) readSegments() bool {
	var form string
	switch isDate, isTime := c.hasUnits(Day, Month, Year), c.hasUnits(Hour, Minute); {
	case isDate && isTime:
		c.Type, form = "datetime-local", "2006-01-02T15:04"
	case isDate:
		c.Type, form = "date", time.DateOnly
	case isTime:
		c.Type, form = "time", "15:04"
	default:
		return false
	}
	var layout, text string
	for _, s := range c.Segments {
		value := strings.ToUpper(strings.Trim(cmp.Or(s.Element.Text, s.value), "\u200e\u2066\u2068\u2069"))
		if _, err := strconv.Atoi(value); err != nil && s.Unit == Month {
			value = s.Element.Attr("aria-valuenow")
		}
		layout, text = layout+" "+strings.TrimPrefix(c.Layout(s), "0"), text+" "+value
	}
	if moment, err := time.Parse(layout, text); err == nil {
		c.Value, c.Filled = moment.Format(form), true
	}
	return true
}
