package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
)

// opensWith reports whether the clause under way starts with one of the verbs.
func (t *Task) opensWith(verbs string) bool {
	verb, _, _ := strings.Cut(strings.ToLower(t.Intent().Text), " ")
	return among(verbs, verb)
}

// mustLast reports whether the clause sets something that no later clause saves.
func (t *Task) mustLast() bool {
	goesOn := slices.ContainsFunc(t.Intents[t.at+1:], func(next goal.Intent) bool {
		return slices.Contains([]goal.Kind{goal.Do, goal.Press, goal.Key, goal.Search, goal.SignIn}, next.Kind)
	})
	kind := t.Intent().Kind
	return (kind == goal.Set || kind == goal.Fill) && !goesOn && !forbidsSubmitting(t.Intent()) &&
		(t.unsaved || t.opensWith(" set change enable disable turn switch "))
}

// defersSaving reports whether the next clause sets another field, so that one save does for both.
func (t *Task) defersSaving() bool {
	return t.at+1 < len(t.Intents) && slices.Contains([]goal.Kind{goal.Set, goal.Fill}, t.Intents[t.at+1].Kind)
}

// filled reports whether the clause has put all of its values in fields.
func (t *Task) filled(s Scene) bool {
	return t.owed() == nil && t.last != nil && t.last.Purpose == Enters && !IsSure(t.entering(s))
}

// judgeFields says whether a clause that sets fields is met.
func (t *Task) judgeFields(s Scene) Progress {
	last := t.last
	saved := last != nil && last.Purpose == Finishes && t.mustLast()
	if !saved && !t.filled(s) {
		return Progress{}
	}
	switch {
	case !t.mustLast():
		return met("the fields hold the values")
	case last.Refusal != "":
		return Progress{Obstacle: last.Refusal}
	case t.defersSaving():
		t.unsaved = true
		return met("the fields hold the values")
	case !saved && t.saveButton(s) != nil && (!last.Wrote || last.Op == Type):
		return Progress{}
	case isTaken(last, s):
		t.unsaved = false
		return met("the site took the change, and shows %s", describeChange(last.Before, s))
	case setsView(last, s):
		return met("the setting led to %s", describeChange(last.Before, s))
	case !saved && last.Op == Type:
		return Progress{}
	}
	return Progress{Obstacle: "the field holds the value, but nothing shows that the site took it; " +
		"name the button that saves it, or say type, choose or tick to only fill it in"}
}

// setsView reports whether a move has changed what the page shows, as a filter does, and left nothing to save.
func setsView(o *Outcome, s Scene) bool {
	c := o.Control
	switch {
	case c == nil || c.Form != nil && c.Form.Default != nil && c.Form.Default.Effect == controls.Commits:
		return false
	case c.Effect == controls.Searches || c.Role == controls.Select:
		return s.URL != o.Before.URL || s.Page.Text != o.Before.Page.Text
	}
	return s.URL != o.Before.URL && o.Op != Type
}

// saveButton returns the one button that saves the fields that were set, or nil.
func (t *Task) saveButton(s Scene) *controls.Control {
	buttons := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		verb, _, _ := strings.Cut(strings.ToLower(c.Label), " ")
		return c.Role != controls.Button || c.Closed || c.Disabled || formIdentity(c) != t.form ||
			!among(" save update apply change speichern enregistrer guardar salva opslaan ", verb)
	})
	isDefault := func(c *controls.Control) bool { return c.Form != nil && c == c.Form.Default }
	if i := slices.IndexFunc(buttons, isDefault); i >= 0 {
		return buttons[i]
	}
	if len(buttons) != 1 {
		return nil
	}
	return buttons[0]
}

// saving proposes the button that saves a field, or else to leave the field, on which many pages save it.
func (t *Task) saving(s Scene) []Move {
	if c := t.saveButton(s); c != nil {
		return []Move{{Op: Click, Control: c, Purpose: Finishes, score: certain}}
	}
	return []Move{{Op: Key, Text: "Tab", Purpose: Finishes, score: certain}}
}

// isTaken reports whether there is evidence that the site took what a move asked of it:
// it accepted a write, it answered an order that came as a GET, or the page says so.
func isTaken(o *Outcome, s Scene) bool {
	c := o.Control
	orders := commits(o) && (c.Submits || o.Op == Key || c.Href != "" || c.Means&controls.Danger != 0)
	news := strings.Join(append(newLines(o.Before, s), o.Dialogs...), " ")
	const longestNotice = 300 // a menu or a new page may hold any word
	saysSo := (orders || o.Purpose == Enters && o.Op != Click || o.Op == Key) && len(news) < longestNotice &&
		controls.Mentions(news)&(controls.Success|controls.Trouble) == controls.Success
	return o.Refusal == "" && (o.Wrote || orders && o.Answered || saysSo)
}

// changesSite reports whether the clause under way is met only once the site has taken something.
func (t *Task) changesSite() bool {
	if t.Intent().Kind != goal.Do {
		return t.mustLast()
	}
	const moves = controls.Close | controls.More | controls.Next | controls.Back | controls.View | controls.SignOut
	c := t.last.Control
	onlyMoves := c != nil && c.Means&moves&controls.Mentions(t.Intent().Text) != 0
	reads := c != nil && slices.Contains([]controls.Effect{controls.Searches, controls.SignsIn, controls.Consents},
		c.Effect)
	return !onlyMoves && !reads && !t.opensWay() && !t.opensWith(" download dismiss continue preview ")
}

// Suggests reports whether a field offers a list as one types.
func Suggests(c *controls.Control) bool {
	e := c.Element
	marks := strings.ToLower(e.Attr("class"))
	return c.Editable && (c.Role == controls.Combobox || among(" list both ", e.Attr("aria-autocomplete")) ||
		strings.Contains(marks, "autocomplete") || strings.Contains(marks, "typeahead"))
}

// unchosen says why the text that was just typed is no choice among the field's suggestions, or returns "".
func (t *Task) unchosen(s Scene) string {
	last := t.last
	isQuery := last.Control.Effect == controls.Searches && !t.chooses()
	if last.Op != Type || isQuery || t.opensWith(" type ") || len(t.suggested(s)) > 0 {
		return ""
	}
	typed := strings.ToLower(goal.Expand(last.Text, t.Values))
	offers := slices.DeleteFunc(newLines(last.Before, s), func(line string) bool {
		line = strings.ToLower(line)
		isLonger := strings.HasPrefix(line, typed) && termsOf(typed).share(termsOf(line)) < 1
		return typed == "" || !isLonger && (!t.chooses() || !strings.HasPrefix(line, typed))
	})
	if len(offers) == 0 && (!t.chooses() || !Suggests(last.Control)) {
		return ""
	}
	return fmt.Sprintf("%q was typed into %q, but no suggestion was chosen; give one in full: %s",
		goal.Expand(last.Text, t.Values), last.Control.Label, clip.Line(strings.Join(offers, ", "), 300))
}

func (t *Task) chooses() bool { return t.opensWith(" choose select pick wähle choisis elige ") }
