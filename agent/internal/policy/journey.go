package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
)

// journey is the way to a page that has been found by looking ahead.
type journey struct {
	scout    *scout.Scout
	hops     []scout.Hop
	arrival  float64  // the probability that the request is met at its end
	ends     []string // the pages that ways have led to
	lookedAt string   // the state of the page that was last looked ahead from
}

// lookAhead finds a way from a page, once for each set of its links, and reports whether it leads anywhere.
func (t *Task) lookAhead(s Scene) bool {
	var state strings.Builder
	for _, c := range s.Controls {
		state.WriteString(c.Href)
	}
	if t.Fetch == nil || !t.mayLeave() || t.lookedAt == s.URL+state.String() || t.tries >= mostWays {
		return false
	}
	if t.scout == nil {
		t.scout = scout.New(t.Fetch)
	}
	t.lookedAt = s.URL + state.String()
	route := t.scout.Find(t.requests[0].Request, t.place(s), slices.Concat(t.ends, t.visited))
	if len(route.Hops) == 0 {
		return false
	}
	t.hops, t.arrival = route.Hops, route.Arrival
	t.ends = append(t.ends, route.Hops[len(route.Hops)-1].Address)
	return true
}

// travelling proposes the next hop: by its link where the page offers that, and otherwise by its address.
func (t *Task) travelling(s Scene) []Move {
	hop := t.hops[0]
	m := Move{Op: Visit, Text: hop.Address, Purpose: Nears, Probability: Grounded, hop: &hop}
	if t.arrival > 0 && len(t.hops) == 1 {
		m.Purpose, m.Probability, m.Tries = Finishes, t.arrival, true
	}
	links := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Href != hop.Control.Href || c.Label != hop.Control.Label || c.Effect != hop.Control.Effect ||
			c.Covered || c.Toggles || c.Disabled
	})
	if links = Narrow(links, isUsable); len(links) > 0 && hop.Query == "" {
		click := m
		click.Op, click.Text, click.Control = Click, "", links[0]
		if click.Control.Intercepts { // its address may only be for browsers without scripts
			return t.fresh(s, []Move{click})
		}
		return t.fresh(s, []Move{click, m})
	}
	return []Move{m}
}

// noteHop strikes off a hop that has been made. One whose link did not lead on is made again by its address.
func (t *Task) noteHop(o Outcome, after Scene) {
	switch {
	case o.hop == nil:
	case o.Op == Visit:
		t.forks = append(t.forks, fork{url: o.Before.URL, passed: t.passed})
		t.hops, t.passed = t.hops[1:], t.passed+" "+o.hop.Control.Label
	case after.URL != o.Before.URL, o.Changed && o.Control.Intercepts && len(t.hops) == 1:
		t.hops = t.hops[1:]
	}
}

// hasArrived reports whether the page that the last move finished on is all that some clauses ask for, and joins them.
func (t *Task) hasArrived(s Scene) bool {
	if t.last == nil || t.adopted != nil || s.URL == t.last.Before.URL || len(t.hops) > 0 {
		return false
	}
	finished := t.last.Purpose == Finishes
	if finished && t.last.hop != nil {
		t.Intents[t.at] = t.merge(t.requests[0])
		return true
	}
	for _, r := range t.requests {
		g := r.Arrive(t.place(s))
		isMeant := finished && g.IsExact() && (r.MayBeAPage() || t.last.Probability >= Grounded)
		if !r.Makes && !r.Alters && isMeant {
			t.Intents[t.at] = t.merge(r)
			return true
		}
	}
	return false
}
