package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
)

// journey is the way to a page that has been found by looking ahead, and what is to be done there.
type journey struct {
	scout *scout.Scout
	scout.Route
	ends      []string   // the pages that ways have led to
	lookedAt  string     // the links of the page that was last looked ahead from
	plannedOn *page.Page // the view that was last planned on
	plannedAt string     // the page that the last plan was for
}

// Look reads ahead from a page for the clause under way, or returns nil if that names its controls itself.
func (t *Task) Look(s Scene) *scout.Search {
	if len(t.requests) == 0 {
		return nil
	}
	if t.scout == nil {
		t.scout = scout.New(t.Fetch)
	}
	return t.scout.Look(t.requests[0].Request, t.placeFor(t.requests[0], s), slices.Concat(t.ends, t.visited))
}

// lookAhead finds a route from a page, and reports whether it has. It goes further than the page once for each set of
// its links.
func (t *Task) lookAhead(s Scene) bool {
	var links strings.Builder
	for _, c := range s.Controls {
		links.WriteString(c.Href)
	}
	isNew := t.plannedOn != s.Page
	t.plannedOn = s.Page
	if t.Fetch != nil && t.mayLeave() && t.lookedAt != s.URL+links.String() && t.tries < mostWays {
		t.lookedAt = s.URL + links.String()
		return t.Take(s, t.Look(s).Best())
	}
	return isNew && t.Take(s, scout.Here(t.requests[0].Request, t.placeFor(t.requests[0], s)).Form())
}

// listsElsewhere sets out for another page, if the rows to be listed are not surely those of this one.
func (t *Task) listsElsewhere(s Scene) bool {
	return len(t.requests) > 0 && !t.requests[0].Arrive(t.place(s)).IsExact() && t.lookAhead(s)
}

// Take sets out on a route, and reports whether there is anything to do on it.
func (t *Task) Take(s Scene, route scout.Route) bool {
	t.Route = route
	if len(route.Hops) > 0 {
		t.ends = append(t.ends, route.Hops[len(route.Hops)-1].Address)
		return true
	}
	return t.takeUpPlan(s)
}

// travelling proposes the next hop: by its link where the page offers that, and otherwise by its address.
func (t *Task) travelling(s Scene) []Move {
	hop := t.Hops[0]
	m := Move{Op: Visit, Text: hop.Address, Purpose: Nears, Probability: Grounded, hop: &hop}
	if t.Arrives && len(t.Hops) == 1 {
		m.Purpose, m.Probability, m.Tries = Finishes, t.Probability, true
	}
	links := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Href != hop.Control.Href || c.Label != hop.Control.Label || c.Effect != hop.Control.Effect ||
			c.Covered && len(t.Clearing(s)) == 0 || c.Toggles || c.Disabled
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
		t.Hops, t.passed = t.Hops[1:], t.passed+" "+o.hop.Control.Label
	case after.URL != o.Before.URL, o.Changed && o.Control.Intercepts && len(t.Hops) == 1:
		t.Hops = t.Hops[1:]
	}
}

// hasArrived reports whether the page that the last move finished on is all that some clauses ask for, and joins them.
func (t *Task) hasArrived(s Scene) bool {
	if t.last == nil || t.adopted != nil || s.URL == t.last.Before.URL || len(t.Hops) > 0 {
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
