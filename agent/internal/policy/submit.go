package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/controls"
)

// working proposes the next move through a form: reach it, fill it, submit it, confirm.
func (t *Task) working(s Scene) []Move {
	if c := t.confirmation(s); c != nil {
		return []Move{{Op: Click, Control: c, Purpose: Finishes, score: 3}}
	}
	entering := t.entering(s)
	// If a value fits several fields, the user must choose before the form is sent.
	if len(entering) > 0 && (IsSure(entering) || entering[0].score > 1 && !entering[0].Entry.Optional) {
		return entering
	}
	if len(t.entered) > 0 || t.advanced {
		return firstSure(t.fresh(s, t.submitting(s)), entering)
	}
	return firstSure(t.fresh(s, t.approaching(s)), t.fresh(s, t.submitting(s)), entering, t.fresh(s, t.browsing(s)))
}

// approaching proposes the control that the clause names: a way to the form, or the action itself.
func (t *Task) approaching(s Scene) []Move {
	target := t.target()
	if t.Intent().Kind == goal.SignIn {
		target = "sign in"
	}
	moves := t.naming(s, target)
	for i := range moves {
		m := &moves[i]
		c := m.Control
		const movesOn = controls.SignOut | controls.Close | controls.More | controls.Next
		writes := c.Effect == controls.Commits || c.Effect == controls.Consents || c.Submits
		acts := writes || c.Means&movesOn != 0 || c.IsField()
		switch {
		case t.Intent().Kind != goal.Do && acts:
			m.score = -5
		case t.Intent().Kind == goal.Do && t.opensWay():
		case m.Purpose == Finishes && (!acts || c.Href != "" && t.owed() != nil):
			m.Purpose, m.score = Nears, m.score/2
			if slices.Contains(t.visited, c.Href) || c.Expanded {
				m.score = -5
			}
		case m.Purpose == Finishes && t.premature(s, c):
			m.score = -5
		}
	}
	moves = breakTies(moves, false)
	for _, c := range s.Controls {
		isNext := c.Means&controls.Next != 0 && !c.Aside && !c.Closed && c.Effect != controls.Commits
		if isNext && t.owed() != nil && !slices.Contains(t.visited, c.Href) && t.browsed < 2 {
			moves = append(moves, Move{Op: Click, Control: c, Purpose: Nears, score: 1})
		}
	}
	return moves
}

// premature reports whether a control would send a form without a value that was given for it.
func (t *Task) premature(s Scene, c *controls.Control) bool {
	if c.Effect != controls.Commits || t.owed() == nil {
		return false
	}
	if c.Submits {
		return slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField)
	}
	return hasFields(s)
}

// submitting proposes the buttons of the form that was filled or, further on in it, of the page.
func (t *Task) submitting(s Scene) (moves []Move) {
	intent, w := t.Intent(), t.wish(s, t.target())
	const sending = controls.Submit | controls.Next | controls.Confirm
	generic := controls.Mentions(t.target())&sending != 0 && len(w.required) <= 2
	if len(t.entered) == 0 && !t.advanced && (!generic || t.owed() != nil) {
		return nil
	}
	for _, c := range s.Controls {
		own := len(t.entered) > 0 && formIdentity(c) == t.form
		if c.Role != controls.Button || c.Closed || c.Disabled || c.Banner || c.Toggles || len(t.entered) > 0 && !own ||
			!own && (c.Aside || c.Effect == controls.Searches) {
			continue
		}
		m := Move{Op: Click, Control: c, Purpose: Finishes, score: rateSubmit(w, c, own)}
		if c.Means&controls.Next != 0 && w.means&controls.Next == 0 {
			m.Purpose = Advances
		}
		isEarly := m.Purpose == Finishes && t.owed() != nil && c.Effect == controls.Commits
		if intent.Kind == goal.Fill && (m.Purpose != Advances || len(t.Waiting()) == 0) || isEarly {
			continue
		}
		moves = append(moves, m)
	}
	// A button that the clause names beats the form's default. A clause that asks only to look presses no other.
	unnamed := func(m Move) bool { return termsOf(head(m.Control.Label)).share(w.all) < 1 }
	looks := intent.Kind == goal.Do && w.means&controls.View != 0 && !strings.HasPrefix(strings.ToLower(w.text), "edit")
	if named := slices.DeleteFunc(slices.Clone(moves), unnamed); len(named) > 0 || looks {
		return breakTies(named, false)
	}
	if len(moves) == 0 && len(t.entered) > 0 && intent.Kind != goal.Fill && t.owed() == nil {
		isLast := func(c *controls.Control) bool { return c.Editable && Identity(c) == t.entered[len(t.entered)-1] }
		if i := slices.IndexFunc(s.Controls, isLast); i >= 0 {
			return []Move{{Op: Key, Control: s.Controls[i], Text: "Enter", Purpose: Finishes, score: 1}}
		}
	}
	return breakTies(moves, false)
}

func rateSubmit(w wish, c *controls.Control, own bool) float64 {
	score := -3 + 6*termsOf(c.Label).share(w.all)
	if c.Submits && c == c.Form.Default {
		score += 2
		if own {
			score += 3
		}
	}
	if c.Means&(controls.Next|controls.Confirm|controls.SignIn|controls.Danger) != 0 {
		score += 4
	}
	const harms = controls.Destroy | controls.Back | controls.Close | controls.View
	if c.Means&harms != 0 && c.Means&harms&controls.Mentions(w.text) == 0 {
		score -= 9
	}
	return score
}

// confirmation returns the button with which the page asks whether the last click was meant, or nil.
func (t *Task) confirmation(s Scene) *controls.Control {
	last := t.last
	pressed := last != nil && last.Purpose == Finishes && last.Control != nil && last.Changed
	if !pressed || t.opensWay() || t.Intent().Kind != goal.Do || last.Wrote && last.Control.Dialog != nil {
		return nil
	}
	verb := termsOf(last.Control.Label)
	for _, c := range s.Controls {
		if c.Role != controls.Button || c.Effect != controls.Commits || c.Closed || c.Covered || c.Disabled || c.Aside {
			continue
		}
		known := slices.ContainsFunc(last.Before.Controls, func(old *controls.Control) bool {
			return !old.Closed && Identity(old) == Identity(c) &&
				(old.Dialog == nil) == (c.Dialog == nil) && formIdentity(old) == formIdentity(c)
		})
		agrees := controls.Mentions(c.Label)&controls.Confirm != 0
		repeats := len(verb) > 0 && slices.Contains(termsOf(c.Label), verb[0]) && (!last.Wrote || c.Dialog != nil)
		// A form with fields of its own is a new request, not a question about the last.
		asksNothing := c.Form == nil || !slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField)
		if !known && (agrees || repeats) && asksNothing {
			return c
		}
	}
	return nil
}

// Unfilled returns a required field of a button's form that has no value, or nil.
func Unfilled(button *controls.Control) *controls.Control {
	if button == nil || button.Form == nil || !button.Submits || button.Means&controls.Back != 0 {
		return nil
	}
	for _, c := range button.Form.Controls {
		isTicked := func(box *controls.Control) bool { return box.Checked && box.Name == c.Name }
		answered := c.Filled || slices.ContainsFunc(button.Form.Controls, isTicked)
		if c.Required && !answered && !c.Closed && !c.Disabled {
			return c
		}
	}
	return nil
}
