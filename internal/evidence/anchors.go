package evidence

import (
	"cmp"
	"math"
	"slices"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

const mostAnchors = 24

// An Anchor is a line or a text node that names which one is meant, as the
// heading "Pro" does for "the price of the Pro plan".
type Anchor struct {
	Text       string
	Start, End int
	Element    *page.Element
	Match      lang.Match
	Score      float32
}

// AnchorTerms are the terms that say which one, or all where none do.
func (q *Inquiry) AnchorTerms() lang.Terms {
	if q.Asked.WithRole(lang.Qualifier) == 0 {
		return q.Asked.Which | q.Asked.Head
	}
	return q.Asked.Which
}

func (q *Inquiry) findAnchors() {
	terms := q.AnchorTerms()
	consider := func(e *page.Element, start, end int, m lang.Match) {
		if cover := q.Asked.Cover(m, terms); cover > 0 {
			score := cover * float32(math.Sqrt(float64(m.Precision()))) * (1 - 0.2*measure.Flag(e.Hidden))
			q.Anchors = append(q.Anchors, Anchor{q.Page.All[start:end], start, end, e, m, score})
		}
	}
	for i, l := range q.Lines {
		if q.LineMatches[i].Hits == 0 {
			continue
		}
		first := len(q.Anchors)
		consider(l.Element, l.Start, l.End, q.LineMatches[i])
		if l.FirstRun < l.LastRun {
			for _, run := range q.Page.Runs[l.FirstRun : l.LastRun+1] {
				consider(run.Parent, run.Start, run.End, q.Asked.Compare(q.WordsIn(run.Start, run.End)))
			}
		}
		if len(q.Anchors) > first {
			q.Anchors = append(q.Anchors[:first], slices.MinFunc(q.Anchors[first:], byScore))
		}
	}
	slices.SortStableFunc(q.Anchors, byScore)
	q.Anchors = q.Anchors[:min(len(q.Anchors), mostAnchors)]
}

func byScore(a, b Anchor) int { return cmp.Compare(b.Score, a.Score) }
