package policy

import (
	"cmp"
	"slices"
	"strings"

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
		case !c.IsField() || c.Closed || c.Covered || c.Aside || c.IsSearchBox() || c.Row != "" && r.Field == "" && !t.creates():
			return true
		case r.Field == "":
			return wording.IsNumeral(r.Value) || !offers(c, r.Value)
		case c.Role == controls.Select || len(c.Options) > 0:
			return !isNamed || !offers(c, r.Value)
		}
		return !isNamed || r.Guess || r.Cue != "" || c.Role == controls.Radio || c.Role == controls.Checkbox && !o.Answers
	})
	if len(exact) == 0 || slices.ContainsFunc(exact, func(o moves.Option) bool { return o.Control != exact[0].Control }) {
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

// markingRow proposes the box of the named row, where one button does the clause's verb to all the rows that are marked.
func (t *Task) markingRow(s Scene) []Move {
	names, verb := t.names(), wording.Read(t.Intent().Verb)
	boxes := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Role != controls.Checkbox || !isUsable(c) || names.Share(wording.Read(c.Row)) < 1 ||
			slices.ContainsFunc(t.Intent().Names, func(name string) bool {
				return !strings.Contains(strings.ToLower(c.Row), strings.ToLower(t.expand(name)))
			})
	})
	if len(boxes) != 1 || boxes[0].Checked || t.Intent().Kind != goal.Do || t.creates() {
		return nil
	}
	actsOnMarked := func(c *controls.Control) bool {
		label := wording.Read(c.Label)
		return c.Role == controls.Button && c.Form == boxes[0].Form && label.Has("selected", "checked", "marked") &&
			verb.Cover(label) == 1
	}
	if !slices.ContainsFunc(s.Controls, actsOnMarked) {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: boxes[0], Purpose: Nears}))
}

// removingChip proposes the cross beside a value that a field shows, as in "remove jazz from my interests".
func (t *Task) removingChip(s Scene) []Move {
	object, _, _ := strings.Cut(t.target(), " from ")
	name := wording.Read(object).Minus(wording.Read(t.Intent().Verb + " tag label keyword"))
	crosses := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		isCross := len(strings.Fields(c.Label)) <= 3 && wording.Read(c.Label).Has("close", "remove", "clear", "x")
		return !isUsable(c) || c.IsField() || c.Href != "" || c.Submits || !isCross && c.Label != "×" ||
			!saysJust(chipText(c), name.String())
	})
	if len(crosses) != 1 || !t.opensWith(" remove drop deselect ") || !offersSaving(s) {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: crosses[0], Purpose: Enters}))
}

// chipText returns the words of the small box that a cross stands in, or "".
func chipText(cross *controls.Control) string {
	const levels, widest = 5, 300
	for e := cross.Element; e != nil && cross.Element.Depth-e.Depth <= levels; e = e.Parent {
		if e.Text != cross.Element.Text && (e.Box == nil || e.Box.Width < widest) {
			return strings.TrimSuffix(e.Text, cross.Element.Text)
		}
	}
	return ""
}

// choosingKind proposes the option of the form under way that words of the new thing's kind spell,
// as "vegan" and "dessert" do in "add a vegan dessert".
func (t *Task) choosingKind(s Scene) []Move {
	if !t.creates() || !t.filledHere {
		return nil
	}
	for _, offer := range offersIn(s, t.kindWords()) {
		c := offer.Control
		if c.FormIdentity() == t.form && !slices.Contains(t.entered, c.Identity()) && !wording.Same(c.Value, offer.Text) {
			return t.fresh(s, spelledOut(offer))
		}
	}
	return nil
}

// kindWords returns those that say what sort of thing is to be made, and are no usual words or names.
func (t *Task) kindWords() wording.Terms {
	object := t.target()
	for _, cue := range []string{" for ", " to ", " in ", " on ", " under ", " from "} {
		object, _, _ = strings.Cut(object, cue)
	}
	return wording.Read(object).Strange()
}

// offersIn returns a move for each list that has an option made only of some words, and no other list has.
func offersIn(s Scene, words wording.Terms) (found []Move) {
	lists := map[string]int{}
	for _, c := range s.Controls {
		labels := slices.DeleteFunc(c.Labels(), func(label string) bool {
			return wording.IsNumeral(label) || wording.IsAnswer(label) || wording.Read(label).Share(words) < 1
		})
		if c.Role == controls.Radio && wording.Read(c.Label).Share(words) == 1 {
			labels = []string{c.Label}
		}
		if len(labels) == 0 || !isUsable(c) || c.Aside {
			continue
		}
		slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		m := Move{Op: Select, Control: c, Text: labels[0], Purpose: Enters}
		if len(labels) > 1 && wording.Read(labels[1]).Share(wording.Read(labels[0])) < 1 {
			m.Text = strings.Join(labels, ", ")
		}
		if c.Role == controls.Radio {
			m.Op = Check
		}
		found = append(found, m)
		lists[m.Text]++
	}
	return slices.DeleteFunc(found, func(m Move) bool { return lists[m.Text] > 1 })
}
