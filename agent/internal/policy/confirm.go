package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// confirming proposes to answer the question with which a page asks whether the last click was meant.
func (t *Task) confirming(s Scene) []Move {
	button := t.confirmation(s)
	if button == nil {
		return nil
	}
	for _, c := range s.Controls {
		isSure := c.Role == controls.Checkbox && wording.Read(c.Label).Has("sure", "confirm") && len(c.Label) < 40
		if isSure && isUsable(c) && !c.Checked && c.Form == button.Form && button.Form != nil {
			return spelledOut(Move{Op: Check, Control: c, Text: "yes", Purpose: Clears})
		}
	}
	return spelledOut(Move{Op: Click, Control: button, Purpose: Finishes})
}

// isOnItsPage reports whether a link has only opened its own page. One that acts sends the browser on.
func isOnItsPage(o *Outcome, s Scene) bool {
	if o.Control == nil || o.Control.Href == "" {
		return false
	}
	document := func(address string) string { return strings.SplitN(address, "#", 2)[0] }
	return document(o.Control.Href) == document(s.URL) && document(s.URL) != document(o.Before.URL)
}

// lastStep returns the button of the one form on the page that an order's link has opened, or nil.
func (t *Task) lastStep(s Scene) *controls.Control {
	if !isOnItsPage(t.last, s) || t.current.Press == nil && t.last.Control.Means&controls.Destroy == 0 {
		return nil
	}
	buttons := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		if !c.Submits || c.Aside || !isUsable(c) || c.Effect != controls.Commits || wasThere(c, t.last.Before) {
			return true
		}
		label := wording.Read(c.Label)
		backsOut := label.Negate() || c.Means&(controls.Back|controls.Close) != 0 || label.Has("preview")
		return backsOut || !strings.EqualFold(c.Form.Element.Attr("method"), "post") || Unfilled(c) != nil
	})
	order := wording.Read(t.last.Control.Label)
	verb := order[:min(len(order), 1)]
	buttons = Narrow(buttons, func(c *controls.Control) bool { return verb.Cover(wording.Read(c.Label)) > 0 })
	// A list on the page for a deletion gives its reason. On another, it says what is to be done.
	needsValue := func(c *controls.Control) bool {
		isChoice := c.Role == controls.Select || c.Role == controls.Radio || c.Editable && c.Filled
		return c.IsLongText() && c.Filled || isChoice && t.last.Control.Means&controls.Destroy == 0
	}
	if len(buttons) != 1 || t.creates() || slices.ContainsFunc(buttons[0].Form.Controls, needsValue) {
		return nil
	}
	return buttons[0]
}

// confirmation returns the button with which the page asks whether the last click was meant, or nil.
func (t *Task) confirmation(s Scene) *controls.Control {
	last := t.last
	pressed := last != nil && last.Op == Click && last.Changed && (last.Purpose == Finishes || commits(last) &&
		t.filled(s))
	if !pressed || t.opensWay() || t.Intent().Kind != goal.Do && !t.mustLast() ||
		last.Wrote && last.Control.Dialog != nil || t.leftToForm != "" {
		return nil
	}
	verb := wording.Read(last.Control.Label + " " + t.Intent().Verb)
	for _, c := range s.Controls {
		isFree := isUsable(c) && !c.Covered && !c.Toggles && !c.IsField() && (!c.Aside || c.Dialog != nil)
		mayAct := c.Effect == controls.Commits || c.Dialog != nil && c.Href == "" && !last.Wrote
		if !isFree || !mayAct || wasThere(c, last.Before) || t.asksForMore(s, c) {
			continue
		}
		label := wording.Read(c.Label)
		agrees := controls.Mentions(c.Label)&controls.Confirm != 0 || c.Dialog != nil &&
			label.Has("continue", "proceed")
		first := label[:min(len(label), 1)]
		repeats := first.Senses().Meets(wording.Verbs()) && first.Cover(verb) > 0 ||
			first.Share(verb[:min(len(verb), 1)]) > 0
		backsOut := label.Has("cancel") && (len(label) == 1 || !t.opensWith(" cancel "))
		if !label.Negate() && !backsOut && (agrees || repeats && (!last.Wrote || c.Dialog != nil)) {
			return c
		}
	}
	return t.lastStep(s)
}

func wasThere(c *controls.Control, before Scene) bool {
	return slices.ContainsFunc(before.Controls, func(old *controls.Control) bool {
		return !old.Closed && old.Identity() == c.Identity() && (old.Dialog == nil) == (c.Dialog == nil) &&
			old.FormIdentity() == c.FormIdentity()
	})
}

// asksForMore reports whether a button belongs to a new request with fields of its own, not to a question about the
// last.
func (t *Task) asksForMore(s Scene, button *controls.Control) bool {
	if !t.filledHere && (t.creates() || len(t.Waiting()) > 0 && IsSure(t.entering(s))) {
		return true
	}
	return button.Form != nil && slices.ContainsFunc(button.Form.Controls, func(c *controls.Control) bool {
		return c.Editable && !c.Closed && (button.Dialog == nil || c.Required && !c.Filled)
	})
}
