package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// working proposes the next move towards an outcome: reach its form, fill it, submit it, confirm.
func (t *Task) working(s Scene) []Move {
	if answer := t.confirming(s); answer != nil {
		return answer
	}
	if t.last != nil && t.last.Purpose == Queries {
		return t.exploring(s)
	}
	// If a value fits several fields, the user must choose before the form is sent.
	if entering := t.entering(s); IsSure(entering) || isTorn(entering) && !entering[0].Entry.Optional {
		return t.orPeek(s, entering)
	}
	if more := t.peekingFirst(s); len(more) > 0 && len(t.requests) == 0 {
		return more
	}
	switch {
	case t.filledHere || t.advanced:
		return firstSure(s, t.early, t.submitting, t.entering, t.exploring)
	case t.onlySends() && t.owed() == nil:
		return firstSure(s, t.submitting, t.approaching)
	}
	named := t.approaching(s)
	if marking := t.markingRow(s); len(marking) > 0 && (!IsSure(named) || named[0].Control.Row == "" ||
		named[0].Purpose == Nears) {
		return marking
	}
	if IsSure(named) || isTorn(named) && named[0].Purpose == Finishes &&
		len(t.unmet(t.sight(s), named[0].Control)) == 0 {
		return named
	}
	if len(t.entered) > 0 {
		return firstSure(s, t.submitting, t.exploring)
	}
	return firstSure(s, t.goingOn, t.exploring, t.approaching)
}

// onlySends reports whether the clause says no more than to send the form.
func (t *Task) onlySends() bool {
	said := wording.Read(t.target())
	rest := said.Without(func(term wording.Term) bool { return wording.IsFiller(term.Word) }).Strange()
	return wording.Read(t.Intent().Verb).Mean("save", "send", "next") && len(said) <= 3 && len(rest) == 0 &&
		len(t.own[t.at]) == 0 && len(t.entered) > 0
}

// approaching proposes the control that the clause names: the action itself, or the way to its form.
func (t *Task) approaching(s Scene) []Move {
	return slices.DeleteFunc(t.markWays(t.acts(s)), func(m Move) bool {
		c := m.Control
		writes := c.Effect == controls.Commits || c.Effect == controls.Consents || c.Submits
		if m.Purpose == Enters {
			return false
		}
		if t.deletesAgain(s, c) {
			return true
		}
		if m.Purpose == Nears {
			return c.Href != "" && slices.Contains(t.visited, c.Href) || t.followed[wayKey(s, c)] || c.Expanded
		}
		return writes && (t.Intent().Kind != goal.Do || t.wrote)
	})
}

// markWays tells the moves that only lead to a form from those that may be the outcome.
func (t *Task) markWays(ranked []Move) []Move {
	const movesOn = controls.SignOut | controls.Close | controls.More | controls.Next
	for i, m := range ranked {
		c := m.Control
		acts := c.Effect == controls.Commits || c.Effect == controls.Consents || c.Submits || c.Means&movesOn != 0 ||
			c.IsField() || c.Href == "" && !c.Toggles
		if (c.Role == controls.Checkbox || c.Role == controls.Radio) && t.Intent().Kind == goal.Do &&
			wording.Read(c.Label).Cover(wording.Read(t.target())) > 0.5 &&
			!wording.Read(t.Intent().Verb).Mean("delete") {
			ranked[i].Op, ranked[i].Purpose = Check, Enters // its form is still to be saved
			continue
		}
		onlyOpens := t.Intent().Kind == goal.Do && t.opensWay()
		if !onlyOpens && (!acts || !c.Submits && t.owed() != nil) {
			ranked[i].Purpose = Nears
		}
	}
	return ranked
}

// goingOn proposes the link that starts a form of several pages.
func (t *Task) goingOn(s Scene) []Move {
	const mostPages = 2
	for _, c := range s.Controls {
		isNext := c.Means&controls.Next != 0 && !c.Aside && !c.Closed && c.Effect != controls.Commits
		if isNext && t.owed() != nil && len(t.own[t.at]) == 0 && !slices.Contains(t.visited, c.Href) &&
			t.browsed < mostPages {
			return t.fresh(s, []Move{{Op: Click, Control: c, Purpose: Nears, Tries: true}})
		}
	}
	return nil
}

// names returns the words that name particular things: those that the goal marks as names, or else any that
// are no usual words of applications. One after "a" or "this" names a kind.
func (t *Task) names() wording.Terms {
	intent := t.Intent()
	if t.adopted != nil {
		return nil // the reading has accounted for them
	}
	if len(intent.Names) > 0 {
		return wording.Read(t.expand(strings.Join(intent.Names, " ")))
	}
	words := strings.Fields(strings.ToLower(intent.Target))
	if intent.Kind == goal.Do && len(words) > 0 {
		words = words[1:]
	}
	var named []string
	for i, word := range words {
		isKind := i > 0 && (wording.Among(" a an this my new ", words[i-1]) || words[i-1] == "the" && i == len(words)-1)
		if (!isKind || intent.Kind == goal.Open) && wording.Ordinal(word) == 0 {
			named = append(named, word)
		}
	}
	return wording.Read(strings.Join(named, " ")).Strange()
}

// unmet returns the names and the possible values of the clause that have been neither entered nor met on the way.
func (t *Task) unmet(sight *moves.Sight, c *controls.Control) wording.Terms {
	missing := slices.Concat(sight.Unaccounted(t.names(), c), t.unspelled(sight.Scene, c))
	if t.Intent().Unknown && c != nil {
		missing = append(missing, sight.Unaccounted(wording.Read(t.Intent().Verb).Strange(), c)...)
	}
	for _, entry := range t.Waiting() {
		var least wording.Terms
		for i, reading := range t.expandEntry(entry.Readings) {
			said := wording.Read(reading.Value)
			if wording.IsAnswer(reading.Value) {
				said = wording.Read(reading.Field)
			}
			if rest := sight.Unaccounted(said.Strange(), c); i == 0 || len(rest) < len(least) {
				least = rest
			}
		}
		if entry.MayName {
			missing = append(missing, least.Minus(missing)...)
		}
	}
	return missing
}

// premature reports whether a control would act on a thing that is not the named one, or send a form without a value.
func (t *Task) premature(sight *moves.Sight, c *controls.Control) bool {
	if c.Effect != controls.Commits {
		return false
	}
	mayAskMore := !sendsFields(c) && len(t.Waiting()) > 0 && c.Means&controls.Destroy == 0 && (t.creates() ||
		c.Row == "")
	switch {
	case t.Intent().Kind == goal.Do && !mayAskMore && len(t.unmet(sight, c)) > 0:
		return true
	case t.owed() == nil:
		return false
	}
	return sendsFields(c) || !c.Submits && c.Means&(controls.Danger|controls.Confirm) != 0 &&
		!wording.Read(c.Label).Mean("create")
}

// buttons ranks the buttons as the one that sends what has been filled in.
func (t *Task) buttons(s Scene) []Move {
	w := t.wish(s, t.Intent(), nil)
	var steps []*page.Element
	for _, c := range s.Controls {
		steps = append(steps, c.Steps...)
	}
	options := moves.Look(s, w).Buttons(func(c *controls.Control) bool {
		previewsAgain := t.last != nil && t.onlyPreviews(t.last.Control) && t.onlyPreviews(c)
		return c.Means&controls.Destroy == 0 && !previewsAgain && !slices.Contains(steps, c.Element)
	})
	ranked := rank(decide.Submit, options, func(o moves.Option) Move {
		if t.onlyPreviews(o.Control) {
			return Move{Op: Click, Control: o.Control, Purpose: Advances}
		}
		return Move{Op: Click, Control: o.Control, Purpose: Finishes}
	})
	return t.orDefault(t.fresh(s, merged(ranked, func(m Move) string {
		if wording.Among(" save saveclose saveandclose ", wording.Squeeze(m.Control.Label)) {
			return m.Control.FormIdentity() + m.Control.Row + " saves"
		}
		return sameness(m)
	})))
}

// orDefault settles a tie between the buttons of a planned form, if its own default is one of them and saves.
func (t *Task) orDefault(ranked []Move) []Move {
	if t.planned == 0 || !isTorn(ranked) {
		return ranked
	}
	for _, m := range ranked[:2] {
		c, label := m.Control, wording.Read(m.Control.Label)
		saves := label[:min(len(label), 1)].Mean("save", "create") && !label.Has("draft")
		if saves && c.Form != nil && c.Form.Default == c && c.FormIdentity() == t.form {
			m.Probability = Sure
			return []Move{m}
		}
	}
	return ranked
}

// onlyPreviews knows the button that some sites want pressed before they offer the one that saves.
func (t *Task) onlyPreviews(c *controls.Control) bool {
	return c != nil && wording.Read(c.Label).Has("preview") && !wording.Read(t.Intent().Text).Has("preview")
}

// submitting proposes the button of the form that was filled or, further on in it, of the page.
func (t *Task) submitting(s Scene) []Move {
	ranked, sight := t.buttons(s), t.sight(s)
	if len(ranked) == 0 || ranked[0].Probability < rival {
		return t.pressingEnter(s)
	}
	m := &ranked[0]
	goesOn := m.Control.Means&controls.Next != 0 && controls.Mentions(t.target())&controls.Next == 0
	if goesOn || t.owed() != nil && t.isFirstPart(s, m.Control) {
		m.Purpose = Advances
	}
	isEarly := m.Purpose == Finishes && (t.owed() != nil || len(t.unmet(sight, m.Control)) > 0 &&
		t.Intent().Kind == goal.Do)
	if isEarly || t.Intent().Kind == goal.Fill && (m.Purpose != Advances || len(t.Waiting()) == 0) {
		return nil
	}
	return ranked
}

// isFirstPart knows the first step of signing in or of making a thing, whose form has no text field left for the
// other values.
func (t *Task) isFirstPart(s Scene, button *controls.Control) bool {
	isOpen := func(c *controls.Control) bool { return c.Editable && !c.Filled && !c.Closed }
	if button.Effect == controls.Commits && (!t.creates() || t.wrote || t.nameEntry() != nil || len(t.loose) > 0) {
		return false
	}
	fields := s.Controls
	if button.Form != nil {
		fields = button.Form.Controls
	}
	return !slices.ContainsFunc(fields, func(c *controls.Control) bool {
		return isOpen(c) && c.Dialog == button.Dialog && !c.Aside
	})
}

// pressingEnter sends a field that has no button: by the Enter key or, for a long text, by leaving it.
func (t *Task) pressingEnter(s Scene) []Move {
	field := t.lastField(s)
	if t.last != nil && t.last.Op == Click && t.last.Purpose == Enters && t.last.Control.Opener != nil {
		// a menu may save as it closes
		return t.fresh(s, []Move{{Op: Key, Text: "Escape", Purpose: Finishes, Tries: true}})
	}
	if field == nil || !field.Editable || t.Intent().Kind == goal.Fill || t.owed() != nil ||
		len(t.unmet(t.sight(s), field)) > 0 {
		return nil
	}
	m := Move{Op: Key, Control: field, Text: "Enter", Purpose: Finishes, Tries: true}
	if field.IsLongText() {
		m.Text = "Tab"
	}
	return t.fresh(s, []Move{m})
}

// lastField returns the field that was filled last, as the scene has it, or nil.
func (t *Task) lastField(s Scene) *controls.Control {
	for _, identity := range slices.Backward(t.entered) {
		if i := slices.IndexFunc(s.Controls,
			func(c *controls.Control) bool { return c.Identity() == identity }); i >= 0 {
			return s.Controls[i]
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
		if c.Required && !answered && isUsable(c) && c.Role != controls.Combobox {
			return c
		}
	}
	return nil
}
