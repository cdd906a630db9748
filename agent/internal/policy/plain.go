package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// The fields here need no choosing: the goal counts them out, or the page has only one.

// loneField gives a value whose field is named by its kind at most to the page's only field that could take it.
func (t *Task) loneField(s Scene, entry *Entry) []Move {
	reading := entry.Readings[0]
	if last := entry.Readings[len(entry.Readings)-1]; reading.Guess {
		reading = last
	}
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !c.Editable && c.Role != controls.Combobox || !isUsable(c) || c.Aside || c.Private != ""
	})
	ofKind := moves.OfKind(s.Controls, reading.Field)
	isKindAlone := len(ofKind) == 1 && ofKind[0].IsField() && ofKind[0].Private == "" &&
		!wording.IsAnswer(reading.Value)
	if isKindAlone && t.Intent().Kind == goal.Set && len(t.forks) == 0 && ofKind[0].Role != controls.Checkbox {
		return spelledOut(t.entryMove(s, entry, reading, moves.Option{Control: ofKind[0]}))
	}
	if t.Intent().Kind != goal.Set || len(fields) != 1 || reading.Guess || len(t.forks) > 0 {
		return nil
	}
	name := wording.Read(reading.Field).Without(func(term wording.Term) bool {
		return wording.IsFiller(term.Word) || wording.Among(" text suggestions autocomplete ", term.Word)
	})
	if len(name) > 0 || !t.opensWith(" type enter write put paste input ") && !Suggests(fields[0]) {
		return nil
	}
	return spelledOut(t.entryMove(s, entry, reading, moves.Option{Control: fields[0]}))
}

// byType finds the one field on show that the browser itself knows to be for a password or an email address.
func (t *Task) byType(s Scene, entry *Entry) []Move {
	reading := entry.Readings[0]
	kind := wording.Squeeze(wording.Read(reading.Field).Essence().String())
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Type != kind || !c.Editable || !isUsable(c)
	})
	isPlain := kind == "password" || kind == "email" && t.Intent().Kind != goal.Set && len(t.forks) == 0
	if !isPlain || len(fields) != 1 || fields[0].Filled || t.Intent().Kind == goal.Set && len(t.forks) > 0 {
		return nil
	}
	return spelledOut(Move{Op: Type, Control: fields[0], Text: reading.Value, Purpose: Enters, Entry: entry,
		Field: reading.Field})
}

// inEditor gives the text of a new thing that has its name to the page's one long field, however that is labelled.
func (t *Task) inEditor(s Scene, entry *Entry) []Move {
	reading := entry.Readings[0]
	name := wording.Read(reading.Field)
	editors := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !c.IsLongText() || !isUsable(c) || c.Filled
	})
	isNamed := slices.ContainsFunc(t.own[t.at], func(e *Entry) bool {
		return e.Placed && e.Readings[0].Cue == goal.Named
	})
	isComment := reading.Cue == goal.Said && len(editors) == 1 && wording.Read(t.target()).Mean("comment") &&
		wording.Read(editors[0].Label+" "+editors[0].Hints).Mean("comment") &&
		len(t.sight(s).Unaccounted(t.names(), editors[0])) == 0
	if !isComment && (!isNamed || entry.MayName || len(editors) != 1 || !name.Has("text", "content", "body")) {
		return nil
	}
	m := Move{Op: Type, Control: editors[0], Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	return spelledOut(m)
}

// byPosition finds a field that is named by its kind and place, as "the third checkbox" and "all the boxes" are.
func (t *Task) byPosition(s Scene, entry *Entry) []Move {
	for _, reading := range entry.Readings {
		if reading.Field == "" {
			reading.Field, reading.Value = reading.Value, "yes"
		}
		place, rest := wording.CutOrdinal(t.expand(reading.Field))
		fields := slices.DeleteFunc(moves.OfKind(s.Controls, rest), func(c *controls.Control) bool {
			isBox := c.Role == controls.Checkbox || c.Role == controls.Radio
			return !c.IsField() || isBox != wording.IsAnswer(reading.Value)
		})
		isAll := place == 0 && wording.Read(rest).Has("all", "every") && wording.IsAnswer(reading.Value)
		if isAll {
			place = entry.taken + 1
		}
		if at := nthIndex(len(fields), place); at >= 0 && !spellsPlace(s, reading.Field) {
			option := moves.Option{Control: fields[at], Answers: wording.IsAnswer(reading.Value)}
			m := t.entryMove(s, entry, reading, option)
			m.Partial = isAll && place < len(fields)
			return spelledOut(m)
		}
	}
	return nil
}

// spellsPlace reports whether a control is itself labelled with words such as "first steps".
func spellsPlace(s Scene, text string) bool {
	words := strings.Fields(text)
	at := slices.IndexFunc(words, func(word string) bool { return wording.Ordinal(word) != 0 })
	if at < 0 || at+1 == len(words) {
		return false
	}
	said := wording.Read(words[at] + " " + words[at+1])
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return strings.Contains(strings.ToLower(c.Label), strings.ToLower(words[at])) &&
			said.Share(wording.Read(c.Label)) == 1
	})
}

// datePart proposes the next of the fields over which a date is spread.
func (t *Task) datePart(s Scene, entry *Entry) []Move {
	isDate := func(r goal.Reading) bool { return wording.IsDate(t.expand(r.Value)) }
	at := slices.IndexFunc(entry.Readings, isDate)
	if at < 0 {
		return nil
	}
	reading := entry.Readings[at]
	m := Move{Op: Type, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	if t.last != nil && t.last.Part == datePart && t.last.Entry == entry {
		m.Control, m.Part = timeAfter(s, t.lastField(s)), timePart
	} else if parts := t.partFields(s, reading); len(parts) > 0 {
		m.Control, m.Part, m.Partial = parts[0], partName(parts[0]), len(parts) > 1
	}
	if m.Control == nil {
		return nil
	}
	if !m.Control.Editable {
		m.Op = Select
	}
	return spelledOut(m)
}

func partName(c *controls.Control) string {
	label := wording.Read(c.Label)
	for _, part := range []string{"day", "month", "year"} {
		if len(label) <= 2 && label.Has(part) && c.IsField() && c.Role != controls.Checkbox && isUsable(c) {
			return part
		}
	}
	return ""
}

// partFields returns the empty fields for a day, a month and a year: the page's only ones, or those of the named group.
func (t *Task) partFields(s Scene, reading goal.Reading) []*controls.Control {
	const parts = 3
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool { return partName(c) == "" })
	if name := wording.Read(reading.Field).Essence(); len(fields) > parts {
		fields = slices.DeleteFunc(fields, func(c *controls.Control) bool {
			return name.Cover(wording.Read(c.Group)) < 1
		})
	}
	if len(fields) != parts {
		return nil
	}
	return slices.DeleteFunc(fields, func(c *controls.Control) bool { return slices.Contains(t.entered, c.Identity()) })
}

// timeAfter returns the field for a time of day that follows one for a date, or nil.
func timeAfter(s Scene, date *controls.Control) *controls.Control {
	if date == nil {
		return nil
	}
	later := s.Controls[date.Number:]
	i := slices.IndexFunc(later, func(c *controls.Control) bool { return c.IsField() && !c.Closed })
	if i >= 0 && (later[i].Type == "time" || wording.Read(later[i].Label).Mean("time")) {
		return later[i]
	}
	return nil
}

// repeating proposes to give a new password again, in the field that asks for that.
func (t *Task) repeating(s Scene) []Move {
	if t.password == nil {
		return nil
	}
	for _, c := range s.Controls {
		isRepeat := c.Private == controls.Password && wording.Read(c.Label+" "+c.Hints).Mean("confirmation")
		if isRepeat && isUsable(c) && !c.Filled && c.FormIdentity() == t.form {
			return t.fresh(s, spelledOut(Move{Op: Type, Control: c, Text: t.password.Text, Field: t.password.Field,
				Purpose: Enters}))
		}
	}
	return nil
}
