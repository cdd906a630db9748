package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// opensWith reports whether the clause under way starts with one of the verbs.
func (t *Task) opensWith(verbs string) bool {
	verb, _, _ := strings.Cut(strings.ToLower(t.Intent().Text), " ")
	return wording.Among(verbs, verb)
}

// mustLast reports whether the clause sets something that no later clause saves.
func (t *Task) mustLast() bool {
	goesOn := slices.ContainsFunc(t.Intents[t.at+1:], func(next goal.Intent) bool {
		isApart := len(next.Entries) > 0 || wording.Read(next.Verb).Mean("delete", "sign out")
		return next.Kind == goal.Do && !isApart ||
			slices.Contains([]goal.Kind{goal.Press, goal.Key, goal.Search, goal.SignIn}, next.Kind)
	})
	// A field that had to be found on another page is a setting, whatever the verb.
	isSetting := t.unsaved || len(t.forks) > 0 && t.Intent().Kind == goal.Set || t.Intent().Arranges() ||
		t.opensWith(changing) ||
		(t.chooses() || t.opensWith(" tick untick check uncheck ")) && strings.Contains(t.Intent().Text, " my ")
	kind := t.Intent().Kind
	return (kind == goal.Set || kind == goal.Fill) && !goesOn && !forbidsSubmitting(t.Intent()) && isSetting
}

// changing holds the verbs that ask for a lasting change.
const changing = " add append set change enable disable turn switch update edit modify correct adjust replace " +
	"rename name " +
	"call title " +
	"use extend increase decrease raise lower reduce move drag slide "

// filled reports whether the clause has put all of its values in fields.
func (t *Task) filled(s Scene) bool {
	return t.owed() == nil && t.filledHere && !IsSure(t.entering(s))
}

// judgeFields says whether a clause that sets fields is met.
func (t *Task) judgeFields(s Scene) Progress {
	if !t.filled(s) {
		return Progress{}
	}
	last := t.last
	saved := last.Purpose == Finishes
	switch {
	case !t.mustLast():
		return met("the fields hold the values")
	case last.Refusal != "":
		return Progress{Obstacle: last.Refusal}
	case t.confirmation(s) != nil:
		return Progress{}
	case !saved && t.Intents[min(t.at+1, len(t.Intents)-1)].Kind == goal.Set && IsSure(t.early(s)):
		t.unsaved = true // one save does for both
		return met("the fields hold the values")
	case t.setsView(s) && (t.Intent().Arranges() || !saved && t.saveButton(s) == nil):
		return met("the setting led to %s", describeChange(last.Before, s))
	case !saved && t.saveButton(s) != nil && (!last.Wrote || last.Op == Type || last.Control.Form != nil):
		return Progress{}
	case isTaken(last, s) || t.setsView(s):
		t.unsaved = false
		return met("the site took the change, and shows %s", describeChange(last.Before, s))
	case !saved && last.Op == Type && last.Control.Editable:
		return Progress{}
	case t.needsNoSaving(s):
		return met("the page holds the value, and has nothing to save it with")
	}
	return Progress{Obstacle: "the field holds the value, but nothing shows that the site took it; " +
		"name the button that saves it, or say type, choose or tick to only fill it in"}
}

// needsNoSaving knows a widget that is set for its own sake, such as a slider: its page has no button that could save
// it.
func (t *Task) needsNoSaving(s Scene) bool {
	field := t.lastField(s)
	if len(t.forks) > 0 || t.last.Op == Click && t.last.Purpose == Finishes {
		return false
	}
	if field == nil { // an item of a menu
		return t.last.Op == Click && t.last.Changed && !opensForm(t.last, s) && !offersSaving(s)
	}
	isProse := field.Editable && (field.Type == "text" || field.IsLongText()) && field.Role == controls.Textbox &&
		!controls.TakesDate(field) && !t.opensWith(" set replace increase decrease ")
	return !isProse && !offersSaving(s)
}

func offersSaving(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Role == controls.Button && !c.Aside && !c.Closed &&
			wording.Read(c.Label).Has("save", "apply", "update", "submit")
	})
}

// setsView reports whether the last move has changed what the page shows, as a filter does, and left nothing to save.
func (t *Task) setsView(s Scene) bool {
	o := t.last
	c, isOther := o.Control, s.URL != o.Before.URL || s.Page.Text != o.Before.Page.Text
	switch {
	case c == nil:
		return false
	case t.Intent().Arranges():
		return s.URL != o.Before.URL || isOther && (o.Purpose == Finishes || t.saveButton(s) == nil)
	case c.Form != nil && c.Form.Default != nil && c.Form.Default.Effect == controls.Commits:
		return false
	case c.Effect == controls.Searches || c.Role == controls.Select:
		return isOther
	}
	return s.URL != o.Before.URL && o.Op != Type && o.Purpose == Enters && !opensForm(o, s)
}

// saveButton returns the moves that would save the fields that were set, or nil if no button is likely to.
func (t *Task) saveButton(s Scene) []Move {
	if t.lastField(s) == nil {
		return nil
	}
	ranked := slices.DeleteFunc(t.buttons(s), func(m Move) bool {
		// It turns a page or a calendar, or belongs to a column.
		return !m.Control.Submits && (m.Control.Means&controls.Next != 0 || controls.HeadsColumn(m.Control))
	})
	if IsSure(ranked) || isTorn(ranked) {
		return ranked
	}
	return nil
}

// saving proposes the button that saves a field, or else to leave the field, on which many pages save it.
func (t *Task) saving(s Scene) []Move {
	if answer := t.confirming(s); answer != nil {
		return answer
	}
	if buttons := t.saveButton(s); buttons != nil {
		return buttons
	}
	// A field that is edited in place of a text ends with the Enter key.
	if field := t.lastField(s); field != nil && field.Editable && field.Type == "text" &&
		(!wasOnShow(field, *t.began) || t.Intent().Arranges()) {
		return spelledOut(Move{Op: Key, Control: field, Text: "Enter", Purpose: Finishes})
	}
	return spelledOut(Move{Op: Key, Text: "Tab", Purpose: Finishes})
}

// isTaken reports whether there is evidence that the site took what a move asked of it: it accepted a write,
// it answered an order that came as a GET, the page stored something in the browser, or the page says so.
func isTaken(o *Outcome, s Scene) bool {
	c := o.Control
	if isOnItsPage(o, s) || c != nil && c.Submits && c.Effect == controls.Searches {
		return false // the page may well have sent something, to fill itself
	}
	isSent := commits(o) && (c.Submits || o.Op == Key || c.Href != "" || c.Means&controls.Danger != 0)
	// A link or a button that only fetches a form or a question has ordered nothing.
	orders := isSent && (c.Submits || o.Op == Key || !opensForm(o, s)) || hasActed(o, s)
	news := strings.Join(append(newLines(o.Before, s), o.Dialogs...), " ")
	const longestNotice = 300 // a menu or a new page may hold any word
	saysSo := (orders || o.Purpose == Enters && o.Op != Click || o.Op == Key) && len(news) < longestNotice &&
		controls.Mentions(news)&(controls.Success|controls.Trouble) == controls.Success
	stores := o.Stored && (o.Op != Type || !offersSaving(s)) && !opensForm(o, s)
	return o.Refusal == "" && (o.Wrote || orders && o.Answered || saysSo || stores)
}

// hasActed knows a plain link that has done its deed: it sent the browser on, to a page that no longer offers it.
func hasActed(o *Outcome, s Scene) bool {
	link := o.Control
	return o.Planned && link.Href != "" && isOrder(wording.Read(link.Label)) && s.Status == page.OK &&
		!opensForm(o, s) &&
		!slices.ContainsFunc(s.Controls, func(c *controls.Control) bool { return c.Href == link.Href })
}

// showsOutcome reports whether a page that talks to no server shows what the clause was to bring about:
// the new thing is listed, or the named one has gone.
func (t *Task) showsOutcome(s Scene) bool {
	before, names := t.last.Before, t.names()
	for _, entry := range t.own[t.at] {
		if entry.Placed {
			names = append(names, wording.Read(t.expand(entry.Readings[0].Value))...)
		}
	}
	gone, added := strings.Join(newLines(s, *t.began), " "), strings.Join(newLines(before, s), " ")
	switch verb := wording.Read(t.Intent().Verb); {
	case len(names) == 0 || offersSaving(s) || s.URL != before.URL || t.last.Answered || opensForm(t.last, s):
		return false
	case verb.Mean("delete"):
		return names.Share(wording.Read(gone)) == 1
	case t.last.Op == Click && t.last.Control.Role == controls.Checkbox:
		return verb.Mean("mark", "complete")
	}
	return t.filledHere && names.Share(wording.Read(added)) == 1 && !keepsInput(t.last, s)
}

// changesSite reports whether the clause under way is met only once the site has taken something.
func (t *Task) changesSite() bool {
	if t.Intent().Kind != goal.Do {
		return t.mustLast()
	}
	const moves = controls.Close | controls.More | controls.Next | controls.Back | controls.View | controls.SignOut
	c := t.last.Control
	onlyMoves := c != nil && !c.IsField() && c.Means&moves&controls.Mentions(t.Intent().Text) != 0 &&
		len(t.own[t.at]) == 0 &&
		(c.Effect != controls.Commits || c.Means&controls.Close == 0)
	reads := c != nil && slices.Contains([]controls.Effect{controls.Searches, controls.SignsIn, controls.Consents},
		c.Effect) && !t.creates()
	return !onlyMoves && !reads && !t.opensWay() &&
		!t.opensWith(" download export dismiss continue preview find search look ")
}

// Suggests reports whether a field offers a list as one types.
func Suggests(c *controls.Control) bool {
	e := c.Element
	marks := strings.ToLower(e.Attr("class"))
	return c.Editable && (c.Role == controls.Combobox || wording.Among(" list both ", e.Attr("aria-autocomplete")) ||
		strings.Contains(marks, "autocomplete") || strings.Contains(marks, "typeahead"))
}

// unchosen says why the text that was just typed is no choice among the field's suggestions, or returns "".
func (t *Task) unchosen(s Scene) string {
	last := t.last
	isQuery := last.Control.Effect == controls.Searches && !t.chooses()
	if last.Op != Type || isQuery || t.opensWith(" type ") || !last.Control.Editable || last.Control.IsLongText() ||
		controls.TakesDate(last.Control) || t.creates() && !Suggests(last.Control) || len(t.suggested(s)) > 0 {
		return ""
	}
	typed := strings.ToLower(t.expand(last.Text))
	offers := slices.DeleteFunc(newLines(last.Before, s), func(line string) bool {
		line = strings.ToLower(line)
		isLonger := strings.HasPrefix(line, typed) && wording.Read(typed).Share(wording.Read(line)) < 1
		return typed == "" || !isLonger && (!t.chooses() || !strings.HasPrefix(line, typed))
	})
	if len(offers) == 0 && (!t.chooses() || !Suggests(last.Control)) {
		return ""
	}
	return fmt.Sprintf("%q was typed into %q, but no suggestion was chosen; give one in full: %s",
		t.expand(last.Text), last.Control.Label, clip.Line(strings.Join(offers, ", "), 300))
}

func (t *Task) chooses() bool { return t.opensWith(" choose select pick wähle choisis elige ") }
