package candidates

import (
	"cmp"
	"math"
	"slices"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

const mostAnchors = 24

// An anchor is a line or a text node that names which one is meant, as the
// heading "Pro" does for "the price of the Pro plan".
type anchor struct {
	start, end int
	element    *page.Element
	match      lang.Match
	score      float32
}

// anchorTerms are the terms that say which one, or all where none do.
func (o *Offer) anchorTerms() lang.Terms {
	if o.ask.WithRole(lang.Qualifier) == 0 {
		return o.ask.Which | o.ask.Head
	}
	return o.ask.Which
}

func (o *Offer) findAnchors() {
	terms := o.anchorTerms()
	consider := func(e *page.Element, start, end int, m lang.Match) {
		if cover := o.ask.Cover(m, terms); cover > 0 {
			score := cover * float32(math.Sqrt(float64(m.Precision()))) * (1 - 0.2*flag(e.Hidden))
			o.anchors = append(o.anchors, anchor{start, end, e, m, score})
		}
	}
	for i, l := range o.lines {
		if o.lineMatches[i].Hits == 0 {
			continue
		}
		first := len(o.anchors)
		if consider(l.element, l.start, l.end, o.lineMatches[i]); l.firstRun < l.lastRun {
			for _, run := range o.Page.Runs[l.firstRun : l.lastRun+1] {
				consider(run.Parent, run.Start, run.End, o.ask.Compare(o.wordsIn(run.Start, run.End)))
			}
		}
		if len(o.anchors) > first {
			o.anchors = append(o.anchors[:first], slices.MinFunc(o.anchors[first:], byScore))
		}
	}
	slices.SortStableFunc(o.anchors, byScore)
	o.anchors = o.anchors[:min(len(o.anchors), mostAnchors)]
}

func byScore(a, b anchor) int { return cmp.Compare(b.score, a.score) }

// rivalsIn counts the likely values of the wanted type in All[start:end].
func (o *Offer) rivalsIn(start, end int) int {
	from, _ := slices.BinarySearch(o.rivals, start)
	to, _ := slices.BinarySearch(o.rivals, end)
	return max(to-from, 0)
}

// A tie is how a mention stands to an anchor.
type tie struct {
	anchor          *anchor
	strength        float32
	shared          *page.Element // the innermost element with both
	within, between int           // rivals in it, and between the two
}

// bestTie returns the anchor that most likely speaks of the mention: a good
// one that shares a block with it and with few other values.
func (o *Offer) bestTie(m *Mention) (best tie) {
	for i := range o.anchors {
		a := &o.anchors[i]
		if !m.placed() || a.score < best.strength || o.Kind == types.Text && a.start < m.end && m.start < a.end && a.start >= m.start {
			continue
		}
		t := tie{anchor: a, shared: a.element.CommonAncestor(m.Element)}
		t.within, t.between = o.rivalsIn(t.shared.Start, t.shared.End), o.rivalsIn(min(a.start, m.start+1), max(a.start, m.start))
		apart := 0.12*logOf(t.within) + 0.2*logOf(t.between) + 0.04*logOf(m.start-a.start) + 0.15*flag(a.start > m.start)
		if t.strength = a.score / (1 + apart*apart + apart); t.strength > best.strength {
			best = t
		}
	}
	return best
}

func logOf(count int) float32 { return float32(math.Log1p(math.Abs(float64(count)))) }

// scopeOf returns the innermost element around e that holds as much of the
// terms as the whole page does, or nil where the page holds none.
func (o *Offer) scopeOf(e *page.Element, terms lang.Terms) *page.Element {
	wanted := o.holds[0].Found() & terms
	for ; wanted != 0 && e != nil; e = e.Parent {
		if o.holds[e.Index].Found()&wanted == wanted {
			return e
		}
	}
	return nil
}

// recordOf returns the widest element around e that holds few values of the type: its row or card.
func (o *Offer) recordOf(e *page.Element, mostRivals int) *page.Element {
	const longest = 1500
	for e.Parent != nil && len(e.Parent.Text) < longest && o.rivalsIn(e.Parent.Start, e.Parent.End) <= mostRivals {
		e = e.Parent
	}
	return e
}

// leads yields the first line of each block around a mention that begins before
// it, innermost first: the label of its row, then the title of its card.
func (o *Offer) leads(m *Mention, most int) (leads []int) {
	previous := m.line
	for e := m.Element; m.placed() && e.Depth > 1 && len(leads) < most; e = e.Parent {
		if at := o.lineAt(e.Start); at < previous && e.Text != "" && e.End >= m.start {
			leads, previous = append(leads, at), at
		}
	}
	return leads
}
