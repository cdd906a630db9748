package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A deed on rows has three stages: the rows are picked out, the deed is found among buttons and menus, and the dialog
// that it brings up is answered.

type stage int

const (
	picking stage = iota + 1
	acting
	answering
)

// rowWork is how far such a deed has come.
type rowWork struct {
	stage     stage
	readsRows bool   // the rows were found by themselves, and not as the boxes of a form
	row       string // the text of the one row that is worked by its own buttons
	shown     *Scene // before the deed's first button
}

// takeRows adopts a request as a deed on the rows that it names, unless a form or one click is all that it needs.
func (t *Task) takeRows(s Scene, r request, form ground.Reading) bool {
	if t.filledHere || t.wrote || t.Intent().Arranges() || form.IsComplete() && !form.HasMarks() && form.IsCued() {
		return false
	}
	g := r.Rows(t.place(s))
	if len(g.Claims) == 0 || g.Torn || form.IsExact() && !form.HasMarks() && form.Values()&g.Explained != 0 {
		return false
	}
	t.adopt(s, r, g)
	t.Intents[t.at].Kind, t.stage, t.readsRows = goal.Do, picking, true
	t.readRows(s)
	return true
}

// readRows reads the adopted request for the stage that it is at.
func (t *Task) readRows(s Scene) {
	place := t.place(s)
	switch t.stage {
	case picking:
		t.pickRows(place)
	case acting:
		t.current = ground.Reading{}
	case answering:
		place.Controls, place.Sought = dialogOf(s), false
		t.current = t.adopted.Fill(place)
	}
	t.enlist()
}

func (t *Task) pickRows(place ground.Place) {
	if t.readsRows {
		t.current = t.adopted.Rows(place)
	} else {
		t.current = t.adopted.Fill(place)
		t.current.Missing = 0
	}
	g := t.current
	if len(g.Claims) == 1 && !g.Claims[0].Control.IsField() {
		t.row, t.spent, t.current.Claims = g.Claims[0].Control.Row, t.spent|g.Explained, nil
	}
	if len(t.current.Claims) == 0 && g.Missing == 0 {
		t.stage = acting
	}
}

// workingRows proposes the next move of the deed, once no value waits for its field.
func (t *Task) workingRows(s Scene) []Move {
	switch t.stage {
	case picking:
		return t.turningOn(s)
	case answering:
		return t.answeringDialog(s)
	}
	return t.actingOnRows(s)
}

// actingOnRows proposes the button that does the deed, or else a menu that may hold it.
func (t *Task) actingOnRows(s Scene) []Move {
	place := t.place(s)
	place.Controls = slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Role != controls.Button && c.Role != controls.Option && c.Role != controls.Radio || c.Disabled ||
			c.Covered || t.followed[wayKey(s, c)] || controls.IsInHead(c) || t.isForOtherRow(s, c) ||
			!isInMenu(c) || c.Role == controls.Radio && c.Dialog == nil
	})
	m := Move{Op: Click, Control: t.fittestItem(place.Controls), Purpose: Finishes, Probability: Grounded}
	if press := t.adopted.Press(place); m.Control == nil && !press.Torn {
		m.Control = press.Press
	}
	if m.Control != nil {
		return t.fresh(s, []Move{m})
	}
	menus := slices.DeleteFunc(place.Controls, func(c *controls.Control) bool {
		return c.Closed || c.Aside || c.Expanded || !controls.OpensMenu(c) && !isSubmenu(c)
	})
	menus = Narrow(menus, func(c *controls.Control) bool { return t.shown != nil && !wasOnShow(c, *t.shown) })
	menus = Narrow(menus, func(c *controls.Control) bool { return c.Row == t.row })
	menus = Narrow(menus, func(c *controls.Control) bool { return wording.Read(c.Label).Has("actions", "bulk") })
	if len(menus) == 0 {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: menus[0], Purpose: Nears}))
}

// isInMenu reports whether a control is on show, or comes up by a menu that is.
func isInMenu(c *controls.Control) bool {
	return c.Opener == nil || c.OnHover || (controls.OpensMenu(c.Opener) || c.Opener.Toggles && !c.Opener.IsField() ||
		c.Opener.Dialog != nil || isSubmenu(c.Opener)) && isInMenu(c.Opener)
}

// isSubmenu knows an item such as "Move to", which leaves open where.
func isSubmenu(c *controls.Control) bool {
	label := strings.ToLower(strings.TrimRight(c.Label, ".…:›> "))
	return strings.HasSuffix(label, " to") || strings.HasSuffix(label, " as")
}

// isForOtherRow knows a button that each row has, in a row that is not the one to be worked.
func (t *Task) isForOtherRow(s Scene, c *controls.Control) bool {
	return c.Row != "" && c.Dialog == nil && c.Row != t.row && slices.ContainsFunc(s.Controls, c.IsInAnotherRow)
}

// fittestItem returns the control that stands for the most words, with the menus that hold it; or nil if two do.
func (t *Task) fittestItem(items []*controls.Control) (best *controls.Control) {
	most, isTorn := 0, false
	for _, c := range items {
		words := t.adopted.ItemWords(c, t.spent)
		for opener := c.Opener; words != 0 && opener != nil; opener = opener.Opener {
			words |= t.adopted.ItemWords(opener, t.spent)
		}
		worth := 4*words.Len() + 4*(words&t.adopted.Spelling(c.Label)).Len()
		if worth > 0 && !c.Holds {
			worth++
		}
		if worth > 0 && (c.Dialog != nil || c.Row == t.row) {
			worth += 2
		}
		if worth > most {
			best, most, isTorn = c, worth, false
		} else if worth == most && best != nil && c.Label != best.Label {
			isTorn = true
		}
	}
	if isTorn {
		return nil
	}
	return best
}

// noteDeed says what a click has been for, now that the page shows what it has brought up.
func (t *Task) noteDeed(o *Outcome, after Scene) {
	if t.stage != acting || o.Op != Click || o.Purpose == Clears {
		return
	}
	if t.shown == nil {
		t.shown = &o.Before
	}
	words := t.adopted.ItemWords(o.Control, t.spent)
	isItem := func(c *controls.Control) bool {
		return !c.Closed && !wasOnShow(c, o.Before) && t.adopted.ItemWords(c, t.spent|words) != 0
	}
	switch {
	case o.Wrote:
		o.Purpose = Finishes
	case o.Before.URL != after.URL:
		t.stage = 0
		if t.adopted.Parts().Names&^t.spent&^words != 0 {
			o.Purpose = Advances // to a form for the rest
		}
	case slices.ContainsFunc(dialogOf(after), backsOut):
		o.Purpose, t.stage = Advances, answering
	case slices.ContainsFunc(after.Controls, isItem):
		o.Purpose = Nears
	}
	t.spent |= words
}

// dialogOf returns the controls of the dialog that the deed has brought up.
func dialogOf(s Scene) []*controls.Control {
	return slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Dialog == nil || c.Banner || c.Covered
	})
}

func backsOut(c *controls.Control) bool {
	label := wording.Read(c.Label)
	return c.Role == controls.Button && !c.Closed && (c.Means&(controls.Close|controls.Back) != 0 || label.Negate() ||
		len(label) == 1 && label.Has("cancel") || label[:min(len(label), 1)].Has("keep"))
}

// answeringDialog looks into the dialog's lists, and then presses its one button that goes on.
func (t *Task) answeringDialog(s Scene) []Move {
	var buttons []*controls.Control
	for _, c := range dialogOf(s) {
		if t.mayPeek(s, c) {
			return t.fresh(s, spelledOut(Move{Op: Click, Control: c, Purpose: Nears}))
		}
		if c.Role == controls.Button && !c.Closed && len(c.Element.Text) > 1 && !backsOut(c) && !c.Toggles {
			buttons = append(buttons, c)
		}
	}
	buttons = Narrow(buttons, func(c *controls.Control) bool { return !c.Scripted })
	buttons = Narrow(buttons, func(c *controls.Control) bool {
		return controls.Mentions(c.Label)&(controls.Confirm|controls.Submit) != 0 || t.adopted.ItemWords(c, 0) != 0
	})
	if len(buttons) != 1 || buttons[0].Disabled || t.current.Torn || t.adopted.Unplaced(t.place(s)) != "" {
		return nil
	}
	return t.fresh(s, []Move{{Op: Click, Control: buttons[0], Purpose: Finishes, Probability: Grounded}})
}

// stuckOnRows says at which stage a deed has stopped.
func (t *Task) stuckOnRows(s Scene) Progress {
	switch unplaced := t.adopted.Unplaced(t.place(s)); {
	case t.stage == picking:
		return Progress{Obstacle: fmt.Sprintf("no row was found for %q", t.adopted.Text(t.current.Missing))}
	case t.stage == answering && unplaced != "":
		return lacksField(unplaced)
	case t.stage == answering:
		return Progress{Lacks: "the page asks for more than the goal says; give its values, or say what to press"}
	}
	const format = "the rows were found, but no button that surely does %q; use the page's own words"
	return Progress{Obstacle: fmt.Sprintf(format, t.expand(t.Intent().Text))}
}
