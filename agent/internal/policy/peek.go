package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// Many lists draw their options only while they are open. A value that comes without its field's name is placed by
// looking into each.

const (
	mostPeeks = 10 // of one task
	mostSeen  = 40 // options; a list with more may not have shown them all
)

// peekingFirst proposes to open a list whose options are unknown, while some words of the clause have no place.
func (t *Task) peekingFirst(s Scene) []Move {
	at := slices.IndexFunc(s.Controls, func(c *controls.Control) bool { return t.mayPeek(s, c) })
	for _, claim := range t.current.Claims {
		if t.mayPeek(s, claim.Control) && t.currentOf == s.Page {
			at = slices.Index(s.Controls, claim.Control)
		}
	}
	switch {
	case !t.lacksOption():
		return nil
	case at < 0:
		return t.unfoldingList(s)
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: s.Controls[at], Purpose: Nears}))
}

// unfoldingList proposes a look into the branches of a list, for words that no option on show accounts for.
func (t *Task) unfoldingList(s Scene) []Move {
	if len(t.requests) == 0 || !t.requests[0].MayLackOption(t.current) {
		return nil
	}
	for _, c := range s.Controls {
		if t.mayUnfold(s, c) {
			return t.fresh(s, spelledOut(Move{Op: Click, Control: c, Purpose: Nears, Part: Unfolded}))
		}
	}
	return nil
}

func (t *Task) mayUnfold(s Scene, c *controls.Control) bool {
	key := s.URL + c.Identity()
	return slices.ContainsFunc(t.offers[key], func(option controls.Choice) bool { return option.Unfolds }) &&
		!t.tried[Unfolded+key] && isUsable(c) && !c.Covered && !slices.Contains(t.entered, c.Identity())
}

// orPeek looks into a list before a value is sought in it that the goal names no field for.
func (t *Task) orPeek(s Scene, entering []Move) []Move {
	if len(entering) == 0 || entering[0].Op != Select || entering[0].Entry == nil || !entering[0].Entry.lacksField() ||
		!t.mayPeek(s, entering[0].Control) {
		return entering
	}
	return spelledOut(Move{Op: Click, Control: entering[0].Control, Purpose: Nears})
}

func (e *Entry) lacksField() bool { return e.Readings[0].Field == "" || e.Readings[0].Guess }

func (t *Task) mayPeek(s Scene, c *controls.Control) bool {
	_, isKnown := t.offers[s.URL+c.Identity()]
	if !isList(c) || len(c.Options) > 0 || isKnown || !isUsable(c) || c.Covered {
		return false
	}
	isMeant := !c.Aside || len(t.requests) > 0 && t.requests[0].SpeaksOf(c.Label)
	return isMeant && !c.IsSearchBox() && !controls.TakesDate(c) && !ground.TakesTime(c) &&
		!slices.Contains(t.entered, c.Identity()) && len(t.offers) < mostPeeks
}

// isList knows a dropdown, and a field of tags, which may suggest some.
func isList(c *controls.Control) bool {
	return c.Role == controls.Combobox || c.Role == controls.Textbox && c.Multiple
}

func (t *Task) lacksOption() bool {
	if len(t.requests) > 0 {
		return !t.current.IsExact() || t.adopted == nil
	}
	return slices.ContainsFunc(t.Waiting(), func(e *Entry) bool {
		return e.lacksField() && (!e.MayName || t.filledHere && e.Readings.IsValue())
	})
}

// notePeek keeps the options that a look into a list has shown, and reports whether the move was part of one.
func (t *Task) notePeek(o Outcome, after Scene) bool {
	closes := t.peeking && o.Purpose == Clears
	opens := o.Op == Click && o.Purpose == Nears && isList(o.Control) && o.Before.URL == after.URL
	t.peeking = opens && o.Probability == 1 // a list that was tried as a way stays open
	switch key := after.URL; {
	case opens && o.Part == Unfolded:
		key += o.Control.Identity()
		t.offers[key], t.tried[Unfolded+key] = o.Offers, true
	case opens:
		t.offers[key+o.Control.Identity()] = offered(o.Before, after)
	}
	if closes {
		delete(t.tried, attempt(o.Before, o.Move))
	}
	return t.peeking || closes
}

// mayPopUp knows a move on a field that may bring up a list or a calendar. A field in a menu needs that menu open.
func mayPopUp(o Outcome) bool {
	c := o.Control
	return c != nil && (c.Role == controls.Combobox || c.Role == controls.Textbox) && c.Opener == nil &&
		(o.Purpose == Enters || o.Purpose == Nears && o.Probability == 1)
}

// shutting proposes each way in turn to close a popup that a field has left over the others.
func (t *Task) shutting(s Scene) []Move {
	if t.opened == nil || len(t.requests) == 0 || s.URL != t.opened.Before.URL || len(t.suggested(s)) > 0 ||
		t.opened.Control.Dialog != nil || isOfRange(t.opened.Before, t.opened.Control) {
		return nil
	}
	isCovered := func(c *controls.Control) bool { return c.Covered && c.IsField() && !c.Closed }
	asks := func(c *controls.Control) bool { return c.Dialog != nil && isUsable(c) && c.Means&controls.Danger != 0 }
	covers := slices.ContainsFunc(s.Controls, isCovered) && !slices.ContainsFunc(t.opened.Before.Controls, isCovered)
	if !covers && !t.stillOffers(s) || slices.ContainsFunc(s.Controls, asks) {
		return nil
	}
	ways := spelledOut(Move{Op: Key, Text: "Escape", Purpose: Clears})
	for _, c := range s.Controls {
		if c.Identity() == t.opened.Control.Identity() && !c.Covered && isList(c) {
			ways = append(ways, spelledOut(Move{Op: Click, Control: c, Purpose: Clears})...)
		}
	}
	return t.fresh(s, ways)
}

// stillOffers reports whether the list that has been looked into still shows its options.
func (t *Task) stillOffers(s Scene) bool {
	o := t.opened
	seen := t.offers[s.URL+o.Control.Identity()]
	isFirst := func(c controls.Choice) bool { return c.Label == seen[0].Label }
	return o.Purpose == Nears && len(seen) > 0 && slices.ContainsFunc(offered(o.Before, s), isFirst)
}

// isOfRange knows either of two days side by side. Closing their calendar early takes both back.
func isOfRange(s Scene, c *controls.Control) bool {
	return controls.TakesDate(c) && slices.ContainsFunc(s.Controls, func(other *controls.Control) bool {
		return (other.Number == c.Number+1 || other.Number == c.Number-1) && other.Editable && controls.TakesDate(other)
	})
}

// offered returns what a list has brought up: its options or, if it marks none, whatever can be clicked in it.
func offered(before, after Scene) (choices []controls.Choice) {
	news := slices.DeleteFunc(slices.Clone(after.Controls), func(c *controls.Control) bool {
		isButton := c.Means != 0 && c.Role != controls.Option
		return c.Closed || c.Editable || c.Role == controls.Combobox || c.Label == "" || isButton ||
			wasOnShow(c, before)
	})
	for _, c := range Narrow(news, func(c *controls.Control) bool { return c.Role == controls.Option || c.IsField() }) {
		unfolds := controls.Unfolder(after.Page, c.Element) != nil
		choices = append(choices, controls.Choice{Label: c.Label, Element: c.Element, Unfolds: unfolds})
	}
	return choices
}

// recallOffers gives the scene's lists the options that they were seen to have.
func (t *Task) recallOffers(s Scene) {
	for _, c := range s.Controls {
		seen := t.offers[s.URL+c.Identity()]
		if isList(c) && len(seen) > 0 && len(c.Options) <= len(seen) {
			c.Options, c.IsSeen = seen, t.tried[Unfolded+s.URL+c.Identity()] && len(seen) < mostSeen
		}
	}
}

// withoutKind leaves out a last word that only says what is listed, as "dishes" does in "vegan dishes".
func withoutKind(words wording.Terms) wording.Terms {
	if last := len(words) - 1; last > 0 && strings.HasSuffix(words[last].Word, "s") {
		return words[:last]
	}
	return words
}

// repeatsTyped knows a suggestion by its having just the typed words, and hanging from their field.
func (t *Task) repeatsTyped(s Scene, c *controls.Control) bool {
	const levels = 4
	field := t.lastField(s)
	isSame := wording.Same(c.Label, t.expand(t.last.Text)) && !wording.IsNumeral(c.Label)
	if field == nil || field.IsSearchBox() || c.Href != "" || c.Submits || !isSame {
		return false
	}
	for e := c.Element; e != nil && c.Element.Depth-e.Depth <= levels; e = e.Parent {
		if controls.HangsFrom(e, field.Target) {
			return true
		}
	}
	return false
}

// awaitsSuggestion reports whether a list offers just the words that have been typed, which are then to be chosen.
func (t *Task) awaitsSuggestion(s Scene) bool {
	offers := t.suggested(s)
	return len(offers) > 0 && t.repeatsTyped(s, offers[0].Control)
}
