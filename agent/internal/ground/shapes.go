package ground

import (
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A shape is what a value looks like, or what a field takes.
type shape string

const (
	date   shape = "date"
	clock  shape = "time"
	moment shape = "moment" // a date with a time
	period shape = "period" // two dates
	number shape = "number"
	email  shape = "email"
	phone  shape = "phone"
	link   shape = "website"
	name   shape = "name"  // a quotation, a slot or some words with capitals
	loose  shape = "loose" // words that nothing marks off
)

const dayWords = " am pm a.m p.m noon midday midnight today tomorrow yesterday next this january february march " +
	"april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov " +
	"dec monday tuesday wednesday thursday friday saturday sunday "

func shapeOf(text string) shape {
	const shortestPhone = 7
	clockTime, rest := wording.CutTime(text)
	digits := len(text) - len(strings.Join(strings.FieldsFunc(text, unicode.IsDigit), ""))
	switch isOne := !strings.Contains(text, " "); {
	case clockTime != "" && rest == "":
		return clock
	case wording.IsDate(text) && isOnlyDay(text) && clockTime == "":
		return date
	case isOne && strings.Contains(text, "@"):
		return email
	case isOne && (strings.HasPrefix(text, "http") || strings.HasPrefix(text, "www.")):
		return link
	case digits >= shortestPhone && strings.Trim(text, "0123456789+-() ") == "" &&
		(digits < len(text) || text[0] == '0'):
		return phone
	case isOne && len(wording.Numbers(text)) == 1 && (digits == 0 || strings.Trim(text, "0123456789.,-%$€£°") == ""):
		return number
	}
	return ""
}

// isOnlyDay reports whether a text has no words but those of a date.
func isOnlyDay(text string) bool {
	figures := 0
	for _, word := range strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))) {
		if unicode.IsDigit(rune(word[0])) {
			figures++
		} else if !wording.Among(dayWords+"of the ", word) {
			return false
		}
	}
	return figures <= 2
}

func shapeTakenBy(c *controls.Control) shape {
	label := wording.Read(wording.Head(c.Label))
	byType := map[string]shape{
		"time": clock, "number": number, "range": number, "tel": phone, "email": email, "url": link,
	}[c.Type]
	switch {
	case byType != "":
		return byType
	case c.Role == controls.Slider || c.Element.Attr("role") == "spinbutton":
		return number
	case c.IsLongText():
		return loose
	case len(label) == 1 && label.Has("day", "month", "year") && c.Editable && c.Group != "":
		return "" // a part of a date
	case c.Editable && len(c.Options) > 1 && shapeOf(c.Options[1].Label) == clock: // it suggests some of them
		return clock
	case len(c.Options) > 0 || isOption(c) || c.Role == controls.Checkbox:
		return ""
	case label.Mean("time") && !label.Mean("format", "date") && len(label) <= 2 && !label.Has("hours"),
		shapeOf(c.Value) == clock,
		wording.Read(c.Element.Attr("placeholder")).Has("time", "hh") && !controls.TakesDate(c):
		return clock
	case controls.TakesDate(c):
		return date
	case !c.Editable || c.Role == controls.Combobox:
		return ""
	case len(label) > 0 && label[len(label)-1:].Mean("email"):
		return email
	case len(label) > 0 && label[len(label)-1:].Mean("phone"):
		return phone
	case label.Mean("price", "people") || label.Has("quantity", "hours", "much") || shapeOf(c.Value) == number ||
		wording.Among(" numeric decimal ", c.Element.Attr("inputmode")):
		return number
	}
	return loose
}

// unitOf returns the word after a figure, if it is the unit that a field shows in its label or beside its number.
func (r *Request) unitOf(f *field, v value) Set {
	const longestUnit = 12
	if v.shape != number || f.takes != number {
		return 0
	}
	shown := units.Replace(strings.TrimPrefix(f.Label, wording.Head(f.Label)))
	if beside, found := strings.CutPrefix(f.Row, f.Label); found && len(beside) <= longestUnit {
		shown += " " + units.Replace(beside)
	}
	return r.find(termsOf(shown), 1<<(v.words.last()+1)&r.telling, same).words
}

// TakesTime knows a field that holds a time of day, and so has no options to be looked into.
func TakesTime(c *controls.Control) bool { return shapeOf(c.Value) == clock }
