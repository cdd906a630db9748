package policy

import (
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// Others returns the moves for which the words give no evidence, for a model
// that understands more: each waiting value in each field that may take it,
// and then clicks, with the page's own content before its menus.
func (t *Task) Others(s Scene) (moves []Move) {
	const mostEntries = 12
	usable := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Disabled || c.Covered
	})
	for _, entry := range t.Waiting() {
		for _, c := range usable {
			if m, ok := t.anyEntry(entry, c); ok && !entry.MayName && len(moves) < mostEntries {
				moves = append(moves, m)
			}
		}
	}
	for _, c := range usable {
		if t.Intent().Kind == goal.Search && !t.searched && c.Editable && c.Private == "" {
			moves = append(moves, Move{Op: Type, Control: c, Text: t.Intent().Target, Purpose: Queries})
		}
	}
	moves = append(moves, Move{Op: Scroll, Text: "end", Purpose: Nears})
	if s.URL != t.began.URL {
		moves = append(moves, Move{Op: Back, Purpose: Nears})
	}
	slices.SortStableFunc(usable, func(a, b *controls.Control) int { return remoteness(a) - remoteness(b) })
	for _, c := range usable {
		if !c.Editable && c.Role != controls.Select && c.Role != controls.File && c.Label != "" {
			moves = append(moves, Move{Op: Click, Control: c, Purpose: Nears})
		}
	}
	return moves
}

func remoteness(c *controls.Control) int {
	isCentral := !c.Aside && !c.Closed
	inDialog := c.Dialog != nil && !c.Closed
	return slices.Index([]bool{inDialog, isCentral && c.Href == "", isCentral, !c.Closed, true}, true)
}

func (t *Task) anyEntry(entry *Entry, c *controls.Control) (Move, bool) {
	reading := entry.Readings[0]
	m := Move{Op: Type, Control: c, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	switch value := t.expand(reading.Value); {
	case slices.Contains(t.entered, c.Identity()) || !Admits(reading.Field, c):
		return m, false
	case c.Role == controls.Select:
		m.Op = Select
		return m, PickChoice(c, value) >= 0
	case c.Role == controls.Checkbox && wording.IsAnswer(value):
		m.Op = Check
		return m, true
	case c.Role == controls.Checkbox || c.Role == controls.Radio:
		m.Op, m.Text = Check, ""
		return m, true
	}
	return m, c.Editable
}
