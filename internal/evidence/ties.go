package evidence

import (
	"slices"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// RivalsIn counts the likely values of the wanted type in All[start:end].
func (c *Comparison) RivalsIn(start, end int) int {
	from, _ := slices.BinarySearch(c.Rivals, start)
	to, _ := slices.BinarySearch(c.Rivals, end)
	return max(to-from, 0)
}

// A Tie is how a mention stands to an anchor.
type Tie struct {
	Anchor          *Anchor
	Strength        float32
	Shared          *page.Element // the innermost element with both
	Within, Between int           // rivals in it, and between the two
}

// BestTie returns the anchor that most likely speaks of the mention: a good
// one that shares a block with it and with few other values.
func (c *Comparison) BestTie(m *Mention) (best Tie) {
	for i := range c.Anchors {
		a := &c.Anchors[i]
		startsInValue := c.Kind == types.Text && m.Start <= a.Start && a.Start < m.End && m.Start < a.End
		if !m.Placed() || a.Score < best.Strength || startsInValue {
			continue
		}
		t := Tie{Anchor: a, Shared: a.Element.CommonAncestor(m.Element)}
		t.Within = c.RivalsIn(t.Shared.Start, t.Shared.End)
		t.Between = c.RivalsIn(min(a.Start, m.Start+1), max(a.Start, m.Start))
		crowd := 0.12*measure.LogOf(t.Within) + 0.2*measure.LogOf(t.Between)
		apart := crowd + 0.04*measure.LogOf(m.Start-a.Start) + 0.15*measure.Flag(a.Start > m.Start)
		t.Strength = a.Score / (1 + apart*apart + apart)
		if t.Strength > best.Strength {
			best = t
		}
	}
	return best
}

// RecordOf returns the widest element around e that holds few values of the type: its row or card.
func (c *Comparison) RecordOf(e *page.Element, mostRivals int) *page.Element {
	const longest = 1500
	for e.Parent != nil && len(e.Parent.Text) < longest && c.RivalsIn(e.Parent.Start, e.Parent.End) <= mostRivals {
		e = e.Parent
	}
	return e
}
