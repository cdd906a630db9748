package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// The rules here hold where the goal and the page use the very same words.

func saysJust(label, words string) bool {
	a, b := wording.Read(label).Essence(), wording.Read(words).Essence()
	return a.Share(b) == 1 && b.Share(a) == 1
}

func offers(c *controls.Control, value string) bool {
	return slices.ContainsFunc(c.Labels(), func(label string) bool { return saysJust(label, value) }) ||
		c.Role == controls.Radio && saysJust(c.Label, value)
}

// spelledField returns the one field on show that is labelled just as a reading names it, or that offers just its
// value; or nil. On a page that was only reached by a guess, the navigator must also think that some field fits.
func (t *Task) spelledField(options []moves.Option, readings goal.Entry, ranked []Move) *moves.Option {
	if len(t.forks) > 0 && !t.creates() && (len(ranked) == 0 || ranked[0].Probability < rival) {
		return nil
	}
	exact := slices.DeleteFunc(slices.Clone(options), func(o moves.Option) bool {
		c, r := o.Control, readings[o.Index]
		isNamed := r.Field != "" && saysJust(c.Label, r.Field)
		switch {
		case !c.IsField() || c.Closed || c.Covered || c.Aside || c.IsSearchBox() || c.Row != "" && r.Field == "" &&
			!t.creates():
			return true
		case r.Field == "":
			return wording.IsNumeral(r.Value) || !offers(c, r.Value)
		case c.Role == controls.Select || len(c.Options) > 0:
			return !isNamed || !offers(c, r.Value)
		}
		return !isNamed || r.Guess || r.Cue != "" || c.Role == controls.Radio || c.Role == controls.Checkbox &&
			!o.Answers
	})
	isAnother := func(o moves.Option) bool { return o.Control != exact[0].Control }
	if len(exact) == 0 || slices.ContainsFunc(exact, isAnother) {
		return nil
	}
	return &exact[0]
}

// unspelled returns the words of each name such as "1.0" that stands nowhere whole, although its parts may.
func (t *Task) unspelled(s Scene, c *controls.Control) (missing wording.Terms) {
	if c == nil || c.Means&controls.Destroy == 0 {
		return nil
	}
	near := []string{t.passed, s.Page.Title, s.Heading(), c.Label, c.Row, c.Heading}
	if c.Dialog != nil {
		near = append(near, c.Dialog.Text)
	}
	for _, name := range t.Intent().Names {
		parts := wording.Read(t.expand(name))
		isFigure := strings.Contains(name, ".") && strings.Trim(name, "0123456789.") == ""
		if isFigure && !strings.Contains(strings.Join(near, " "), name) {
			missing = append(missing, parts...)
		}
	}
	return missing
}

// markingRow proposes the box of the named row, where one button does the clause's verb to all the rows that are
// marked.
func (t *Task) markingRow(s Scene) []Move {
	names, verb := t.names(), wording.Read(t.Intent().Verb)
	boxes := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Role != controls.Checkbox || !isUsable(c) || names.Share(wording.Read(c.Row)) < 1 ||
			slices.ContainsFunc(t.Intent().Names, func(name string) bool {
				return !strings.Contains(strings.ToLower(c.Row), strings.ToLower(t.expand(name)))
			})
	})
	if len(boxes) != 1 || t.wrote || t.Intent().Kind != goal.Do || t.creates() {
		return nil
	}
	actsOnMarked := func(c *controls.Control) bool {
		label := wording.Read(c.Label)
		return c.Role == controls.Button && c.Form == boxes[0].Form && label.Has("selected", "checked", "marked") &&
			verb.Cover(label) == 1
	}
	button := slices.IndexFunc(s.Controls, actsOnMarked)
	isMarked := func(c *controls.Control) bool { return c.Checked && c != boxes[0] && c.Name == boxes[0].Name }
	switch {
	case button < 0 || slices.ContainsFunc(s.Controls, isMarked):
		return nil
	case boxes[0].Checked:
		return t.fresh(s, spelledOut(Move{Op: Click, Control: s.Controls[button], Purpose: Finishes}))
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: boxes[0], Purpose: Nears}))
}

// besideChoice gives a value to the field that goes with the option just chosen, as in "reassign to: ___".
func (t *Task) besideChoice(s Scene, entry *Entry) []Move {
	choice := t.lastField(s)
	if choice == nil || choice.Role != controls.Radio || !choice.Checked || choice.Number == len(s.Controls) {
		return nil
	}
	field, reading := s.Controls[choice.Number], entry.Readings[len(entry.Readings)-1]
	if !choice.Leads(field) || field.Disabled || !t.mayTake(reading, field) ||
		wording.Read(reading.Field).Cover(wording.Read(choice.Label)) < 1 {
		return nil
	}
	return spelledOut(t.entryMove(s, entry, reading, moves.Option{Control: field}))
}

// editing proposes the page's own Edit, where the page is the thing to be changed and has no field for the value.
func (t *Task) editing(s Scene) []Move {
	names := t.names()
	isHere := t.meansThisPage() || names.Share(wording.Read(s.Page.Title+" "+s.Heading())) == 1 &&
		controls.Mentions(s.Page.Title)&controls.Search == 0
	if !isHere || t.creates() || t.owed() == nil || t.Intent().Kind != goal.Set || !t.mayLeave() ||
		wording.Read(t.passed).Has("edit") || t.nameEntry() != nil && t.opensWith(" rename ") {
		return nil
	}
	edits := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		label := wording.Read(c.Label)
		return c.IsField() || c.Disabled || !label.Has("edit") || t.followed[wayKey(s, c)] || sendsFields(c) ||
			len(label.Essence().Uncovered(wording.Read("edit this text "+t.target()))) > 0
	})
	edits = Narrow(edits, func(c *controls.Control) bool { return !c.Closed })
	if len(edits) == 0 || len(edits) > 1 && edits[0].Label == edits[1].Label && edits[0].Href != edits[1].Href {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: edits[0], Purpose: Nears}))
}

func sendsFields(c *controls.Control) bool {
	return c.Submits && slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField)
}

// labelledSo proposes the navigator's first choice, if it alone is labelled with just the target's words.
func (t *Task) labelledSo(s Scene) []Move {
	named := t.acts(s)
	isSo := func(m Move) bool { return wording.Same(wording.Head(m.Control.Label), t.target()) }
	if len(named) == 0 || !isSo(named[0]) || slices.ContainsFunc(named[1:], isSo) {
		return nil
	}
	return spelledOut(named[0])
}

// namedLink proposes the one link that has all of a thing's name among its words, where the target
// says no more than what kind of thing it is.
func (t *Task) namedLink(s Scene) []Move {
	asked := wording.Read(t.target()).Essence()
	kinds := wording.Read("issue article page task product milestone project user event record")
	name := asked.Uncovered(kinds)
	links := OncePerPlace(slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Effect != controls.Navigates || c.Aside || c.Closed || slices.Contains(t.visited, c.Href) ||
			name.Share(wording.Read(c.Label)) < 1 || scout.LeadsToEditor(c)
	}))
	links = Narrow(links, func(c *controls.Control) bool { return asked.Share(wording.Read(c.Label)) == 1 })
	links = Narrow(links, func(c *controls.Control) bool { return wording.Read(c.Label).Share(asked) == 1 })
	isMeant := t.Intent().Found || len(name) < len(asked) && len(name.Strange()) > 0
	if len(links) != 1 || !isMeant || t.Intent().Kind != goal.Open {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: links[0], Purpose: Finishes}))
}

// kindWords returns those that say what sort of thing is to be made.
func (t *Task) kindWords() wording.Terms {
	object := t.target()
	for _, cue := range []string{" for ", " to ", " in ", " on ", " under ", " from "} {
		object, _, _ = strings.Cut(object, cue)
	}
	return wording.Read(object).Minus(wording.Read(t.Intent().Verb + " new"))
}
