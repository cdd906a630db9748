package policy

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A table is sorted by clicking the head of a column, until its cells stand in the order asked for.

// sorting proposes the head of a column, at most as often as a head has states.
func (t *Task) sorting(s Scene, head *controls.Control, entry *Entry) []Move {
	const states = 3
	if t.sorts >= states || len(cellsUnder(s, head)) < 2 {
		return nil
	}
	return []Move{{Op: Click, Control: head, Purpose: Enters, Entry: entry, Probability: Grounded}}
}

// noteSort leaves an order waiting until the cells of its column stand in it.
func (t *Task) noteSort(o Outcome, after Scene) {
	t.sorts++
	at := slices.IndexFunc(after.Controls, func(c *controls.Control) bool {
		return controls.HeadsColumn(c) && saysJust(wording.Head(c.Label), wording.Head(o.Control.Label))
	})
	var cells []string
	if at >= 0 {
		cells = cellsUnder(after, after.Controls[at])
	}
	if o.Entry.Readings[0].Value == ground.Descending {
		slices.Reverse(cells)
	}
	o.Entry.Placed = len(cells) > 1 && slices.IsSortedFunc(cells, compareCells)
	delete(t.tried, attempt(o.Before, o.Move)) // another click turns the order round
}

// isSorted reports whether the last move has put a column in the order asked for.
func (t *Task) isSorted() bool {
	return t.last != nil && t.last.Entry != nil && t.last.Entry.Placed && controls.HeadsColumn(t.last.Control)
}

// cellsUnder returns the texts of a column. They are found by where they are drawn, since a head that stays in view
// often has a table of its own.
func cellsUnder(s Scene, head *controls.Control) (cells []string) {
	top := head.Element.Box
	for _, e := range s.Page.Elements[head.Element.Last:] {
		if e.Node.Data == "thead" || top == nil {
			break
		}
		isCell := controls.IsCell(e) && !e.Hidden && e.Box != nil && e.Text != ""
		if middle := top.X + top.Width/2; isCell && e.Box.X <= middle && middle < e.Box.X+e.Box.Width {
			cells = append(cells, e.Text)
		}
	}
	return cells
}

func compareCells(a, b string) int {
	firstDay, isDate := wording.Date(a, time.Now())
	if secondDay, isAlso := wording.Date(b, time.Now()); isDate && isAlso {
		return firstDay.Compare(secondDay)
	}
	isFigure := func(text string) bool { return strings.ContainsAny(text[:min(len(text), len("€1"))], "0123456789") }
	if isFigure(a) && isFigure(b) {
		return slices.Compare(wording.Numbers(a), wording.Numbers(b))
	}
	return cmp.Compare(strings.ToLower(a), strings.ToLower(b))
}
