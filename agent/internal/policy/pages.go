package policy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A list that a script draws is turned by its pager, since its pages have no addresses.

// turning proposes a page that the clause names, or the next one in search of a row.
func (t *Task) turning(s Scene) []Move {
	if t.adopted != nil || t.filledHere || t.wrote {
		return nil
	}
	if number := t.pageAsked(s); number != 0 {
		return t.turningTo(s, number)
	}
	if len(t.requests) == 0 || t.current.IsComplete() || !t.requests[0].SeeksRow(t.place(s)) {
		return nil
	}
	return t.turningOn(s)
}

// pageAsked returns the number in a clause such as "go to the third page", -1 for the last, or else 0.
func (t *Task) pageAsked(s Scene) int {
	if kind := t.Intent().Kind; kind != goal.Open && kind != goal.Press && kind != goal.Do && kind != goal.List {
		return 0
	}
	words := strings.Fields(strings.ToLower(t.expand(t.Intent().Text)))
	at := slices.Index(words, "page")
	switch number, err := strconv.Atoi(t.target()); {
	case err == nil && t.Intent().Kind == goal.Press && len(Labelled(s.Controls, Click, t.target())) == 0:
		return number // as the parser restates "go to page 3"
	case at < 0 || at > 4:
		return 0
	case at+1 < len(words) && len(wording.Numbers(words[at+1])) == 1 && (at+2 == len(words) || words[at+2] == "of"):
		return int(wording.Numbers(words[at+1])[0])
	case at > 0 && t.Intent().Kind != goal.Do:
		return wording.Ordinal(words[at-1])
	}
	return 0
}

// turningTo proposes a page's own button, or else the step that leads towards it.
func (t *Task) turningTo(s Scene, number int) []Move {
	m := Move{Op: Click, Purpose: Finishes, Counts: true}
	shown := 0
	for _, c := range s.Controls {
		if c.Page > 0 && (c.Page == number || number < 0) {
			m.Control = c
		}
		if c.Page > 0 && c.Checked {
			shown = c.Page
		}
	}
	if back := pagerButton(s, controls.Back); shown == 0 && (t.browsed > 0 || back != nil && back.Disabled) {
		shown = t.browsed + 1
	}
	if next := pagerButton(s, controls.Next); m.Control == nil && next != nil && shown > 0 && shown < number {
		m.Control = next
		if shown+1 < number {
			m.Purpose = Nears
		}
	}
	if m.Control == nil || !isUsable(m.Control) || t.browsed >= mostBrowsed {
		return nil
	}
	return t.again(s, m)
}

// turningOn proposes the list's next page.
func (t *Task) turningOn(s Scene) []Move {
	next := pagerButton(s, controls.Next)
	if next == nil || next.Disabled || t.browsed >= mostBrowsed {
		return nil
	}
	return t.again(s, Move{Op: Click, Control: next, Purpose: Nears})
}

// again proposes a turn unless the last has changed nothing, since a list's pages may be too alike to be told apart.
func (t *Task) again(s Scene, m Move) []Move {
	if t.last != nil && t.last.Changed && t.last.Before.Page.Text != s.Page.Text {
		delete(t.tried, attempt(s, m))
	}
	return t.fresh(s, spelledOut(m))
}

func pagerButton(s Scene, way controls.Meaning) *controls.Control {
	at := slices.IndexFunc(s.Controls, func(c *controls.Control) bool { return c.Turns && c.Means == way })
	if at < 0 {
		return nil
	}
	return s.Controls[at]
}
