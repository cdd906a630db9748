package policy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A widget may drop, round or replace what it is given, at once or when the next one is used.

// judgeEntry checks that a field kept what it was given, and that those before it still have theirs.
func (t *Task) judgeEntry(s Scene) Progress {
	last := t.last
	if last.Op == Click && !last.Changed && !last.Wrote && !standsOpen(last, s) {
		return Progress{Obstacle: fmt.Sprintf("%q changed nothing on the page", last.Control.Label)}
	}
	for _, o := range t.given {
		isEarlier := o.Control != last.Control
		if (!isEarlier || t.shouldStay(o)) && !t.isKept(o, s) {
			return Progress{Lacks: fmt.Sprintf("%q did not keep the value that it was given", o.Control.Label)}
		}
	}
	if last.Op != Type && last.Refusal != "" {
		return Progress{Obstacle: last.Refusal}
	}
	return Progress{Lacks: t.unchosen(s)}
}

// shouldStay knows the moves whose value later ones have no cause to change.
func (t *Task) shouldStay(o *Outcome) bool {
	isAgain := func(later *Outcome) bool { return later != o && later.Control.Identity() == o.Control.Identity() }
	return o.Op == Type && o.Part == "" && !Suggests(o.Control) && o.Control.Private == "" && !o.Wrote &&
		!slices.ContainsFunc(t.given, isAgain)
}

// isKept reports whether the field of a move holds its value. One that has left the page cannot be checked.
func (t *Task) isKept(o *Outcome, s Scene) bool {
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Identity() != o.Control.Identity() || s.URL != o.Before.URL ||
			o.Op == Check && c.Row != o.Control.Row
	})
	return len(fields) == 0 || slices.ContainsFunc(fields, func(c *controls.Control) bool { return t.holds(c, o, s) })
}

func (t *Task) holds(c *controls.Control, o *Outcome, s Scene) bool {
	switch value := t.expand(o.Text); {
	case o.Op == Check:
		return c.Checked != wording.IsNo(value)
	case o.Part == Appended && c.Value != "" && o.Control.Value != "" &&
		!strings.Contains(wording.Squeeze(c.Value), wording.Squeeze(o.Control.Value)):
		return false
	case o.Op == Type && (c.Editable || c.Role == controls.Textbox && c.Type == "text" && o.Part == ""):
		return holdsText(c, value) || o.Part != "" && c.Filled || len(newLines(o.Before, s)) > 0 && Suggests(c)
	case o.Part == Removed:
		return !slices.ContainsFunc(c.Chosen, func(chosen string) bool { return wording.Same(chosen, value) })
	case c.Role == controls.Select && o.Part == "":
		i := PickChoice(c, Items(c, value)[0])
		return i >= 0 && c.Options[i].Selected || i < 0 && c.Multiple // it has moved to a second list
	case o.Op == Select && c.Role == controls.Combobox && o.Part == "":
		return c.Shows != o.Control.Shows || s.Page.Text != o.Before.Page.Text || o.Wrote ||
			wording.Read(value).Cover(wording.Read(c.Shows)) > 0
	}
	return true
}

// holdsText reports whether a field has a text, in whatever form it has given a date, a time or a number.
func holdsText(c *controls.Control, text string) bool {
	clockTime, rest := wording.CutTime(text)
	heldTime, _ := wording.CutTime(c.Value)
	day, isDate := wording.Date(text, time.Now())
	if first, _, isRange := wording.Days(text, time.Now()); isRange {
		day, isDate = first, true
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	numbers := wording.Numbers(text)
	switch {
	case c.Value == "" || strings.Contains(c.Value+text, "{{") || c.Type == "month":
		return c.Filled == (text != "")
	case isDate:
		figures := strings.NewReplacer("-", " ", ".", " ").Replace(c.Value)
		return slices.Contains(wording.Numbers(figures), float64(day.Day()))
	case clockTime != "" && rest == "":
		return heldTime == clockTime || heldTime == ""
	case len(numbers) == 1 && slices.Equal(wording.Numbers(c.Value), numbers) && (c.Type != "text" || len(text) < 12):
		return true
	}
	return strings.Contains(wording.Squeeze(c.Value), wording.Squeeze(firstLine))
}

// hasFreeHandle reports whether a slider has been set less often than a range has ends.
func (t *Task) hasFreeHandle(c *controls.Control) bool {
	first := slices.Index(t.entered, c.Identity())
	return !slices.Contains(t.entered[first+1:], c.Identity())
}

// hasLostValue reports whether a value from a remark had a field, and has none now that others have been given theirs.
// A reading need not explain such words, and so would not miss it.
func (t *Task) hasLostValue() bool {
	parts := t.adopted.Parts()
	return t.promised&parts.Aside&parts.Strange&^t.spent&^t.current.Explained != 0
}
