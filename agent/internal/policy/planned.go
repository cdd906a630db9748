package policy

import (
	"slices"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
)

// A plan is a reading that the planner has chosen. It is kept to as it stands, and not read anew after each move.

// takeUpPlan adopts the plan of a route that has come to its end, and reports whether the page has its controls.
func (t *Task) takeUpPlan(s Scene) bool {
	plan, r := t.Plan, t.requests[0]
	if t.Plan = nil; plan == nil {
		return false
	}
	t.plannedAt = s.URL
	g, ok := plan.On(s.Controls)
	mayPeek := func(c *controls.Control) bool { return t.mayPeek(s, c) }
	switch hasMore := nextStep(s) != nil || slices.ContainsFunc(s.Controls, mayPeek); {
	case !ok, g.Press == nil && !g.IsExact() && hasMore && len(t.forks) == 0:
		return false
	case g.OnlyMarks():
		t.adopt(s, r, g)
	default:
		t.adopt(s, r, g.Accepted())
		t.planned, t.leftToForm = t.Probability, r.Text(r.Owed(g))
	}
	t.currentOf = s.Page
	return true
}

// isRefused reports whether the planner has read a page, and has not led there for a plan of its own.
func (t *Task) isRefused(s Scene) bool { return t.scout.HasSeen(s.URL) && t.plannedAt != s.URL }

// Resume takes up the reading by which a skill has used a control: a plan, if that was one.
func (t *Task) Resume(s Scene, c *controls.Control) {
	const least = 0.2 // the skill speaks for it too
	if t.adopted == nil && len(t.requests) > 0 {
		plans := scout.Here(t.requests[0].Request, t.placeFor(t.requests[0], s)).Plans()
		at := slices.IndexFunc(plans, func(option scout.Option) bool {
			return option.Plan.Press == c && len(option.Plan.Claims) == 0 ||
				slices.ContainsFunc(option.Plan.Claims, func(claim ground.Claim) bool { return claim.Control == c })
		})
		if at >= 0 && plans[at].Probability >= least && t.Take(s, plans[at].Route) {
			return
		}
	}
	t.settle(s)
}

// planForm plans for the form that the button of a plan has brought up, as "Move" does with a list of places.
func (t *Task) planForm(s Scene) {
	last := t.last
	if t.planned == 0 || t.current.Press == nil || last == nil || last.Purpose != Finishes ||
		last.Wrote && !isOnItsPage(last, s) || t.plannedOn == s.Page {
		return
	}
	t.plannedOn = s.Page
	place := t.place(s)
	place.Spent |= t.adopted.Parts().Verbs
	place.Controls = slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return wasOnShow(c, last.Before)
	})
	if route := scout.Here(t.adopted.Request, place).Form(); route.Plan != nil {
		last.Purpose, t.current, t.leftToForm = Nears, route.Plan.Accepted(), ""
		t.currentOf = s.Page
		t.enlist()
	}
}

// keepToPlan finds the controls that the plan has left in a new view, and reports whether it has them all.
func (t *Task) keepToPlan(s Scene) bool {
	g, ok := t.current.On(s.Controls)
	// Once a row has gone, the last that is left must not pass for it.
	if ok = ok && (g.Press == nil || g.Press.Row == t.current.Press.Row); ok {
		t.current = g
	}
	return ok
}

// deletesAgain knows the like of a button with which a plan has just deleted its one thing.
func (t *Task) deletesAgain(s Scene, c *controls.Control) bool {
	last := t.last
	return t.planned > 0 && last != nil && last.Purpose == Finishes && last.Control != nil &&
		last.Before.URL == s.URL && c.Means&controls.Destroy != 0 && c.Label == last.Control.Label && c.Dialog == nil
}

// strikeOff takes a claim that has been met out of the plan.
func (t *Task) strikeOff(met *ground.Claim) {
	t.current.Claims = slices.DeleteFunc(slices.Clone(t.current.Claims), func(c ground.Claim) bool {
		return c.Control == met.Control && c.Removes == met.Removes
	})
}

// taking gives a move of the adopted reading its probability.
func (t *Task) taking(m Move) []Move {
	m.Probability, m.Planned = Grounded, t.planned > 0
	if m.Planned {
		m.Probability = t.planned
	}
	return []Move{m}
}

// IsUnplanned reports whether the planner has read the site for the clause under way, and no plan is being followed.
func (t *Task) IsUnplanned() bool { return t.planned == 0 && t.scout.HasSeenAny() }
