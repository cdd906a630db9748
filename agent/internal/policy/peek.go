package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// Many lists draw their options only while they are open. A value that comes without its field's name is placed by
// looking into each.

const mostPeeks = 6 // of one task

// peekingFirst proposes to open a list whose options are unknown, while some words of the clause have no place.
func (t *Task) peekingFirst(s Scene) []Move {
	at := slices.IndexFunc(s.Controls, func(c *controls.Control) bool { return t.mayPeek(s, c) })
	if at < 0 || !t.lacksOption(s) {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: s.Controls[at], Purpose: Nears}))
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
	return c.Role == controls.Combobox && len(c.Options) == 0 && !isKnown && isUsable(c) && !c.Covered &&
		!c.Aside && c.Dialog == nil && !c.IsSearchBox() && !controls.TakesDate(c) &&
		!slices.Contains(t.entered, c.Identity()) && len(t.offers) < mostPeeks
}

func (t *Task) lacksOption(s Scene) bool {
	switch {
	case t.mayFilter():
		return len(t.unexplained(s)) > 0 && !t.hasPlainWay(s)
	case t.creates() && t.filledHere && len(t.unoffered(s, t.kindWords().Strange())) > 0:
		return true
	}
	return slices.ContainsFunc(t.Waiting(), func(e *Entry) bool {
		return e.lacksField() && (!e.MayName || t.filledHere && e.Readings.IsValue())
	})
}

// hasPlainWay reports whether a link or a button has all that the page itself lacks of the target.
func (t *Task) hasPlainWay(s Scene) bool {
	rest := t.unexplained(s)
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return !c.IsField() && c.Role != controls.Option && rest.Cover(wording.Read(c.Label+" "+c.Row)) == 1
	})
}

// notePeek keeps the options that a look into a list has shown, and reports whether the move was part of one.
func (t *Task) notePeek(o Outcome, after Scene) bool {
	closes := t.peeking && o.Purpose == Clears
	opens := o.Op == Click && o.Purpose == Nears && o.Control.Role == controls.Combobox && o.Before.URL == after.URL
	t.peeking = opens && o.Probability == 1 // a list that was tried as a way stays open
	if opens {
		var choices []controls.Choice
		options, _ := Options(after.Controls)
		for _, c := range options {
			if !wasOnShow(c, o.Before) {
				choices = append(choices, controls.Choice{Label: c.Label, Element: c.Element})
			}
		}
		t.offers[after.URL+o.Control.Identity()] = choices
	}
	if closes {
		delete(t.tried, attempt(o.Before, o.Move))
	}
	return t.peeking || closes
}

// recallOffers gives the scene's lists the options that they were seen to have.
func (t *Task) recallOffers(s Scene) {
	for _, c := range s.Controls {
		if c.Role == controls.Combobox && len(c.Options) == 0 {
			c.Options = t.offers[s.URL+c.Identity()]
		}
	}
}

// mayFilter reports whether the clause has only begun, and may ask for some of what the page lists.
func (t *Task) mayFilter() bool {
	kind := t.Intent().Kind
	isList := strings.Contains(t.Intent().Text, " and ") || strings.Contains(t.Intent().Text, "=")
	asks := kind == goal.Open && t.opensWith(" show see display view ") ||
		kind == goal.Ask && t.opensWith(" find ") || kind == goal.Set && t.opensWith(" filter ") && !isList
	return asks && t.last == nil && !t.isFilter && t.Intent().Ordinal == 0
}

func (t *Task) sought() wording.Terms {
	_, words, _ := strings.Cut(t.expand(t.Intent().Text), " ")
	return wording.Read(words).Essence().Minus(wording.Read("me all ones that are those ="))
}

// unexplained returns the words of the clause that neither the page's subject nor an option accounts for.
func (t *Task) unexplained(s Scene) wording.Terms {
	sought := t.sought()
	rest := t.unoffered(s, sought)
	if t.opensWith(" filter ") && len(offersIn(s, sought)) > 0 {
		return rest.Minus(sought.Minus(withoutKind(sought)))
	}
	return rest
}

// withoutKind leaves out a last word that only says what is listed, as "dishes" does in "vegan dishes".
func withoutKind(words wording.Terms) wording.Terms {
	if last := len(words) - 1; last > 0 && strings.HasSuffix(words[last].Word, "s") {
		return words[:last]
	}
	return words
}

func (t *Task) unoffered(s Scene, words wording.Terms) wording.Terms {
	known := s.Page.Title + " " + s.Heading()
	for _, m := range offersIn(s, words) {
		known += " " + m.Text + " " + m.Control.Label + " " + m.Control.Group
	}
	return words.Uncovered(wording.Read(known))
}

// readAsFilter makes a clause such as "show me large rooms in Hull" set the lists whose options spell all of it.
func (t *Task) readAsFilter(s Scene) {
	if !t.mayFilter() || len(t.unexplained(s)) > 0 {
		return
	}
	var entries []*Entry
	for i, m := range offersIn(s, t.sought().Minus(wording.Read(s.Heading()))) {
		if m.Control.Form != nil && m.Control.Form.Default != nil &&
			m.Control.Form.Default.Effect == controls.Commits &&
			m.Control.Form.Element.Attr("method") != "get" {
			return // it edits a thing
		}
		readings := goal.Entry{{Field: m.Control.Label, Value: m.Text}}
		if m.Op == Check {
			readings[0].Field = m.Control.Group
		}
		entries = append(entries, &Entry{ID: fmt.Sprintf("filter %d", i+1), Readings: readings})
	}
	if len(entries) > 0 {
		t.Intents[t.at] = goal.Intent{Kind: goal.Set, Verb: "filter", Text: "filter by " + t.sought().String(),
			Forbids: t.Intent().Forbids}
		t.own[t.at], t.isFilter, t.memo = entries, true, memo{}
	}
}
