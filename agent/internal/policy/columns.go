package policy

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A table is sorted by clicking the head of a column, until its cells stand in the order asked for.

// sortHead returns the head of the column that the clause sorts by, or nil.
func (t *Task) sortHead(s Scene) *controls.Control {
	_, by, _ := strings.Cut(strings.ToLower(t.expand(t.Intent().Text)), " by ")
	by, _, _ = strings.Cut(by, ",")
	heads := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !isUsable(c) || c.IsField() || !headsColumn(c) ||
			wording.Read(strings.Trim(c.Label, "▲▼↑↓ ")).Share(wording.Read(by)) < 1
	})
	if len(heads) == 0 || !t.opensWith(" sort order ") {
		return nil
	}
	return heads[0]
}

// sorting proposes the head of the column, at most as often as a head has states.
func (t *Task) sorting(s Scene) []Move {
	const states = 3
	head := t.sortHead(s)
	if head == nil || t.tries >= states || len(cellsUnder(s, head)) < 2 {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Click, Control: head, Purpose: Nears}))
}

// isSorted reports whether a click on the head has put its column in the order that the clause asks for.
func (t *Task) isSorted(s Scene) bool {
	head := t.sortHead(s)
	if head == nil || t.last == nil || t.last.Control == nil || !headsColumn(t.last.Control) {
		return false
	}
	cells, said := cellsUnder(s, head), wording.Read(t.Intent().Text)
	if said.Mean("descending", "newest") || said.Has("highest", "largest", "biggest", "most", "longest", "best") {
		slices.Reverse(cells)
	}
	return len(cells) > 1 && slices.IsSortedFunc(cells, compareCells)
}

// cellsUnder returns the texts of a column. They are found by where they are drawn, since a head that stays in view
// often has a table of its own.
func cellsUnder(s Scene, head *controls.Control) (cells []string) {
	top := head.Element.Box
	for _, e := range s.Page.Elements[head.Element.Last:] {
		if e.Node.Data == "thead" || top == nil {
			break
		}
		isCell := e.Node.Data == "td" && !e.Hidden && e.Box != nil && e.Text != ""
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
