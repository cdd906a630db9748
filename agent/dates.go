package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// nativeValue returns a value as an input of a type with its own picker takes it, or false for any other type.
func nativeValue(c *controls.Control, text string) (value string, isNative bool) {
	kind := c.Type
	day, isDate := wording.Date(text, time.Now())
	clockTime, _ := wording.CutTime(text)
	numbers := sliderNumbers(c, text)
	switch {
	case !slices.Contains([]string{"date", "time", "datetime-local", "month", "week", "color", "range"}, kind):
		return text, false
	case kind == "date" && isDate:
		return day.Format(time.DateOnly), true
	case kind == "datetime-local" && isDate:
		return day.Format(time.DateOnly) + "T" + cmp.Or(clockTime, "00:00"), true
	case kind == "time" && clockTime != "":
		return clockTime, true
	case kind == "range" && len(numbers) > 0:
		return strconv.FormatFloat(numbers[0], 'f', -1, 64), true
	}
	if first, isMonth := wording.Date("1 "+text, time.Now()); kind == "month" && isMonth {
		return first.Format("2006-01"), true
	}
	return text, true
}

var datePattern = pattern.Lazy(`(?i)\b(dd?|mm?|yyyy|tt|jj(?:jj)?|aaaa)([./ -])(dd?|mm?)[./ ` +
	`-](dd?|yyyy|yy|jjjj|aaaa)\b`)

// layoutOf returns the form of a date that a field spells out, as in "dd/mm/yyyy", or "".
func layoutOf(c *controls.Control) string {
	form := datePattern().FindString(c.Hints + " " + c.Label + " " + c.Element.Attr("data-date-format"))
	return strings.NewReplacer(
		"yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "yy", "06", "mm", "01", "m", "1", "dd", "02", "tt", "02", "jj",
		"02", "d", "2",
	).Replace(strings.ToLower(form))
}

// typedAs returns a date, a time or a number in the form that a field is likeliest to understand.
func typedAs(c *controls.Control, text string) string {
	day, isDate := wording.Date(text, time.Now())
	clockTime, rest := wording.CutTime(text)
	numbers := wording.Numbers(text)
	switch {
	case len(numbers) == 1 && (c.Type == "number" || c.Element.Attr("role") == "spinbutton" && clockTime == ""):
		return strconv.FormatFloat(numbers[0], 'f', -1, 64)
	case isDate && layoutOf(c) != "":
		return strings.TrimSpace(day.Format(layoutOf(c)) + " " + clockTime)
	case isDate && controls.TakesDate(c) && strings.Trim(rest, "0123456789./-") != "":
		return strings.TrimSpace(day.Format(time.DateOnly) + " " + clockTime)
	case clockTime == "" || rest != "" || !takesTime(c):
		return text
	case wording.Read(c.Value+" "+c.Hints).Has("am", "pm"):
		at, _ := time.Parse("15:04", clockTime) // as [wording.CutTime] gives it
		return at.Format("3:04 PM")
	}
	return clockTime
}

// takesTime knows a field for a time of day by its label, its placeholder or what it holds.
func takesTime(c *controls.Control) bool {
	held, rest := wording.CutTime(c.Value)
	return held != "" && rest == "" || wording.Read(c.Label).Mean("time") ||
		wording.Read(c.Element.Attr("placeholder")).Has("time", "hh")
}

// pickMoment gives a field a range, a day or a time through its picker, and reports whether that is the way to.
func (o *operation) pickMoment(ctx context.Context, text string) (picked bool, err error) {
	c := o.control
	if first, last, isRange := wording.Days(text, time.Now()); isRange {
		return true, o.pickRange(ctx, first, last)
	}
	clockTime, rest := wording.CutTime(text)
	day, isDate := wording.Date(text, time.Now())
	switch {
	case isDate && (!c.Editable || clockTime == "" && layoutOf(c) == ""):
		return o.pickDates(ctx, day)
	case clockTime != "" && rest == "" && !c.Editable:
		return o.pickTime(ctx, clockTime)
	}
	return false, nil
}

// typeSegments types each part of a date or a time in its own segment, and reads the whole back.
func (o *operation) typeSegments(ctx context.Context, text string) error {
	c, earlier := o.control, o.view
	value, _ := nativeValue(c, text)
	layout := map[string]string{"date": time.DateOnly, "time": "15:04", "datetime-local": "2006-01-02T15:04"}[c.Type]
	moment, err := time.Parse(layout, value)
	if err != nil {
		return invalid("%q takes a %s, and %q is none", c.Label, strings.TrimSuffix(c.Type, "time-local"), text)
	}
	for _, segment := range c.Segments {
		keys := moment.Format(c.Layout(segment))
		if segment.Unit == controls.HalfDay {
			keys = strings.ToLower(keys[:1])
		}
		if err := o.strikeIn(ctx, segment.Element, keys); err != nil {
			return err
		}
	}
	if err := o.rest(ctx); err != nil {
		return err
	}
	if now := o.view.controlAt(earlier.node(c.Element)); now != nil && now.Value != value {
		return invalid("%q does not take %s", c.Label, text)
	}
	return nil
}

// strikeIn presses keys one by one, since a segment takes no pasted text.
func (o *operation) strikeIn(ctx context.Context, e *page.Element, keys string) error {
	node := o.view.node(e)
	// An empty field may hide its segments under its label until it has the keyboard.
	if err := o.clickOn(ctx, e); err != nil && !errors.Is(err, chromium.ErrCovered) {
		return err
	}
	err := node.Focus(ctx, false)
	for _, key := range keys {
		if err == nil {
			o.acted = true
			err = o.current.hand.Type(ctx, string(key))
		}
	}
	return err
}

// pickRange chooses two days in one calendar or, where it closes after the first, in this field and the next.
func (o *operation) pickRange(ctx context.Context, first, last time.Time) error {
	start := o.view.node(o.control.Element)
	picked, err := o.pickDates(ctx, first, last)
	if picked || err != nil {
		return err
	}
	o.text = first.Format("2 January 2006")
	if err := cmp.Or(o.write(ctx), o.current.hand.Press(ctx, "Tab"), o.rest(ctx)); err != nil {
		return err
	}
	return o.writeEnd(ctx, start, last)
}

// writeEnd gives a day to the field after the one that has a range's first.
func (o *operation) writeEnd(ctx context.Context, start *chromium.Node, day time.Time) error {
	if c := o.view.controlAt(start); c != nil {
		later := o.view.Controls[c.Number:]
		i := slices.IndexFunc(later, func(next *controls.Control) bool { return next.Role == c.Role && !next.Closed })
		if i >= 0 && controls.TakesDate(later[i]) {
			o.control, o.text = later[i], day.Format("2 January 2006")
			return o.write(ctx)
		}
	}
	return invalid("%q takes one day, and no range", o.control.Label)
}

// pickDates chooses a day, or the two of a range, in the calendar that a field is or that a click on it brings up.
// It reports whether there is one.
func (o *operation) pickDates(ctx context.Context, days ...time.Time) (picked bool, err error) {
	field, before, day := o.view.node(o.control.Element), o.view, days[0]
	turnToEach := func(isOwn calendarTest) error {
		err := o.turnTo(ctx, day, isOwn)
		switch {
		case err != nil || len(days) == 1:
			return err
		case o.view.calendarFor(days[1], isOwn) == nil:
			return o.writeEnd(ctx, field, days[1])
		}
		return o.turnTo(ctx, days[1], isOwn)
	}
	isOwn := func(v *View, calendar *controls.Calendar) bool {
		c := v.controlAt(field)
		return v.newSince(before)(calendar.Days[0]) ||
			c != nil && (c.Expanded || controls.HangsFrom(calendar.Element, c.Target))
	}
	standsOpen := o.control.Expanded && o.view.calendarFor(day, isOwn) != nil
	if standsOpen || o.control.Element.Node.DataAtom != atom.Input && o.control.Type == "date" {
		return true, turnToEach(func(*View, *controls.Calendar) bool { return true })
	}
	for _, opener := range o.calendarOpeners() {
		c := o.view.controlAt(before.node(opener.Element))
		if c == nil {
			return false, ErrStale
		}
		if err := cmp.Or(o.click(ctx, c), o.rest(ctx)); err != nil {
			return false, err
		}
		// An earlier try may have left it open, anywhere on the page.
		if !o.control.Editable && o.view.calendarFor(day, isOwn) == nil && o.view.floatsCalendar() {
			isOwn = func(*View, *controls.Calendar) bool { return true }
		}
		if o.view.calendarFor(day, isOwn) != nil {
			if c.Editable && len(days) == 1 && !canTurn(o.view.calendarFor(day, isOwn), day) {
				return true, o.typeLikeSample(ctx, field, day, isOwn)
			}
			if err := turnToEach(isOwn); err != nil {
				return true, err
			}
			return true, o.closeCalendar(ctx, day, before, isOwn)
		}
	}
	o.control = cmp.Or(o.view.controlAt(field), o.control)
	return false, nil
}

// floatsCalendar reports whether the page shows one calendar, which is kept at its end as a popup is.
func (v *View) floatsCalendar() bool {
	calendars := controls.Calendars(v.page, v.live)
	return len(calendars) == 1 && calendars[0].Element.Parent == v.page.Body
}

func canTurn(calendar *controls.Calendar, day time.Time) bool {
	months := calendar.MonthsTo(day)
	return months == 0 || calendar.Arrow(months > 0, false) != nil
}

// dateLayouts are the forms in which fields show a day.
var dateLayouts = []string{
	time.DateOnly, "1/2/2006", "01/02/2006", "2/1/2006", "02/01/2006", "2.1.2006", "02.01.2006", "02-01-2006",
	"01-02-2006", "2006/01/02", "2006/1/2", "2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006",
}

// typeLikeSample is for a calendar that scrolls and does not turn. It clicks a day that cannot be taken for a month,
// learns from that how the field writes one, and types the wanted day so.
func (o *operation) typeLikeSample(ctx context.Context, field *chromium.Node, day time.Time, isOwn calendarTest) error {
	const sampleDay = 25
	calendars := slices.DeleteFunc(controls.Calendars(o.view.page, o.view.live), func(c *controls.Calendar) bool {
		return !isOwn(o.view, c) || !c.Offers(sampleDay)
	})
	if len(calendars) > 0 { // the middle one is in view
		if err := cmp.Or(o.clickOnceFree(ctx, calendars[len(calendars)/2].Days[sampleDay-1]), o.rest(ctx)); err != nil {
			return err
		}
	}
	shown := o.view.valueAt(field)
	at := slices.IndexFunc(dateLayouts, func(layout string) bool {
		sample, err := time.Parse(layout, shown)
		return err == nil && sample.Day() == sampleDay && sample.Format(layout) == shown
	})
	if at < 0 {
		return invalid("the calendar of %q does not turn to %s", o.control.Label, day.Format("January 2006"))
	}
	o.control = o.view.controlAt(field)
	return o.typeDay(ctx, field, day.Format(dateLayouts[at]))
}

// typeDay types a day in the field's own form, and reads it back. Only an open picker keeps the Enter key to itself.
func (o *operation) typeDay(ctx context.Context, field *chromium.Node, text string) error {
	if err := cmp.Or(o.typeText(ctx, text), o.rest(ctx)); err != nil {
		return err
	}
	key := "Tab"
	if c := o.view.controlAt(field); c != nil && c.Expanded {
		key = "Enter"
	}
	if err := cmp.Or(o.current.hand.Press(ctx, key), o.rest(ctx)); err != nil {
		return err
	}
	if !slices.Equal(wording.Numbers(o.view.valueAt(field)), wording.Numbers(text)) {
		return invalid("%q does not take %s", o.control.Label, text)
	}
	return nil
}

// calendarOpeners returns the field and, if it cannot be typed in, the button beside it.
func (o *operation) calendarOpeners() []*controls.Control {
	c, openers := o.control, []*controls.Control{o.control}
	if !c.Editable && c.Number < len(o.view.Controls) {
		next := o.view.Controls[c.Number]
		isBeside := c.Element.Depth-c.Element.CommonAncestor(next.Element).Depth <= 2
		if isBeside && next.Role == controls.Button && !next.Submits && next.Means&controls.Danger == 0 {
			openers = append(openers, next)
		}
	}
	return openers
}

type calendarTest = func(*View, *controls.Calendar) bool

// calendarFor returns the month on show that is nearest to a day, or nil.
func (v *View) calendarFor(day time.Time, isOwn calendarTest) *controls.Calendar {
	calendars := slices.DeleteFunc(controls.Calendars(v.page, v.live), func(c *controls.Calendar) bool {
		return c.IsBeside || !isOwn(v, c)
	})
	if len(calendars) == 0 {
		return nil
	}
	return slices.MinFunc(calendars, func(a, b *controls.Calendar) int {
		return abs(a.MonthsTo(day)) - abs(b.MonthsTo(day))
	})
}

func abs(n int) int { return max(n, -n) }

// turnTo turns a calendar to the month of a day, and clicks the day.
func (o *operation) turnTo(ctx context.Context, day time.Time, isOwn calendarTest) error {
	for distance := -1; ; {
		calendar := o.view.calendarFor(day, isOwn)
		switch {
		case calendar == nil || abs(calendar.MonthsTo(day)) == distance:
			return invalid("the calendar of %q does not turn to %s", o.control.Label, day.Format("January 2006"))
		case calendar.MonthsTo(day) == 0:
			return o.clickDay(ctx, calendar, day)
		}
		distance = abs(calendar.MonthsTo(day))
		if err := cmp.Or(o.turn(ctx, calendar, day), o.rest(ctx)); err != nil {
			return err
		}
	}
}

func (o *operation) clickDay(ctx context.Context, calendar *controls.Calendar, day time.Time) error {
	if !calendar.Offers(day.Day()) {
		return invalid("the calendar of %q does not offer %s", o.control.Label, day.Format("2 January 2006"))
	}
	return cmp.Or(o.clickOnceFree(ctx, calendar.Days[day.Day()-1]), o.rest(ctx))
}

// turn brings a calendar nearer to a day: by its field for the year, or by its arrows.
func (o *operation) turn(ctx context.Context, calendar *controls.Calendar, day time.Time) error {
	const year = 12
	months := calendar.MonthsTo(day)
	if abs(months) > 2*year && calendar.YearField != nil {
		if set, err := o.setYear(ctx, calendar, day.Year()); set || err != nil {
			return err
		}
	}
	arrow, clicks := calendar.Arrow(months > 0, true), abs(months)/year
	if arrow == nil || clicks == 0 {
		arrow, clicks = calendar.Arrow(months > 0, false), abs(months)
	}
	if arrow == nil {
		return nil
	}
	err := o.clickOnceFree(ctx, arrow)
	// An arrow may move with the height of the month, so the clicks that need no look are only those of a long way.
	for ; err == nil && clicks > year/2 && o.view.snapshot.IsUnder(ctx, o.current.hand.At(),
		o.view.node(arrow)); clicks-- {
		err = o.current.hand.Click(ctx)
	}
	return err
}

func (o *operation) setYear(ctx context.Context, calendar *controls.Calendar, year int) (set bool, err error) {
	field := calendar.YearField
	if field.Node.DataAtom == atom.Input {
		if err := o.view.node(field).Focus(ctx, true); err != nil {
			return false, err
		}
		hand := &o.current.hand
		return true, cmp.Or(hand.Type(ctx, strconv.Itoa(year)), hand.Press(ctx, "Enter"))
	}
	distance := func(option *page.Element) int {
		offered, _ := strconv.Atoi(option.Text) // what is no year is far from all
		return abs(offered - year)
	}
	nearest := slices.MinFunc(field.Children, func(a, b *page.Element) int { return distance(a) - distance(b) })
	if distance(nearest) >= abs(calendar.Year-year) {
		return false, nil
	}
	return true, o.view.node(nearest).Choose(ctx)
}

// closeCalendar confirms or dismisses one that stays open after a day has been clicked.
func (o *operation) closeCalendar(ctx context.Context, day time.Time, before *View, isOwn calendarTest) error {
	if o.view.calendarFor(day, isOwn) == nil {
		return nil
	}
	if button := o.view.confirmer(before); button != nil {
		return o.click(ctx, button)
	}
	return o.current.hand.Press(ctx, "Tab")
}
