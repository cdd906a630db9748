package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// Clauses that ask for an outcome are also read against each page, whose labels part their words better than grammar
// can. Once a page explains them, that reading takes the place of the parser's.

// A request is some clauses, from the one under way on.
type request struct {
	*ground.Request
	clauses int
}

// reading is what the pages have made of the clause under way.
type reading struct {
	rowWork
	requests []request     // the longest first
	leadIns  []goal.Intent // the remarks and questions that led up to the clause
	adopted  *request
	leads    []ground.Lead
	spent    ground.Set
	promised ground.Set // the values that the adopted reading had a field for
	typed    string     // the values that the parser's reading has entered, with the labels of their fields
	unplaced string     // the values for want of which a form was not sent

	current     ground.Reading
	currentOf   *page.Page
	planned     float64 // the probability of the adopted reading, if it is a plan
	leftToForm  string  // the values that its button must bring up a form for
	settled     bool    // no other page is known to fit better
	wasComplete bool    // the reading left nothing in doubt when it was adopted
}

// foldLeadIns takes the clauses that only lead up to a command out of the task. They are read as part of it.
func (t *Task) foldLeadIns() {
	end := t.at
	for t.Intents[end].LeadsIn && end+1 < len(t.Intents) && t.isOutcome(end+1) && !t.ByGrammar {
		end++
	}
	t.leadIns = slices.Clone(t.Intents[t.at:end])
	t.Intents, t.own = slices.Delete(t.Intents, t.at, end), slices.Delete(t.own, t.at, end)
	t.numbers = slices.Delete(t.numbers, t.at+1, end+1)
}

// requestsAhead returns the ways to join the clause under way with those after it.
func (t *Task) requestsAhead() (requests []request) {
	if t.ByGrammar || slices.ContainsFunc(t.loose, func(e *Entry) bool { return !e.Optional }) {
		return nil
	}
	for end := t.at + 1; end <= len(t.Intents) && t.isOutcome(end-1); end++ {
		clauses := t.Intents[t.at:end]
		if last := len(clauses) - 1; last > 0 && onlyPresses(clauses[last]) && !isStatement(clauses[:last]) {
			break
		}
		leadsUp := isStatement(clauses) && end < len(t.Intents) && t.isOutcome(end) // to the command after it
		if r := ground.New(slices.Concat(t.leadIns, clauses), t.Values); r != nil && areOne(clauses) && !leadsUp {
			requests = slices.Insert(requests, 0, request{r, len(clauses)})
		}
	}
	return requests
}

// isOutcome reports whether a clause says what is to come about, and not which control to use.
func (t *Task) isOutcome(at int) bool {
	intent := t.Intents[at]
	kinds := []goal.Kind{goal.Do, goal.Set, goal.Open, goal.Ask, goal.List, goal.Fill}
	isStep := wording.Among(" type paste input upload attach fill expand ", strings.Fields(intent.Verb + " -")[0])
	return slices.Contains(kinds, intent.Kind) && !isStep && !intent.Found && intent.Ordinal == 0 &&
		!forbidsSubmitting(intent) && !strings.Contains(intent.Target, "://")
}

// IsAtLast reports whether no clause is left after the one under way.
func (t *Task) IsAtLast() bool { return t.at+1 >= len(t.Intents) }

// IsSpelledOut reports whether the clause under way says which control to use, or only leads to the next one's page.
func (t *Task) IsSpelledOut() bool {
	intent := t.Intent()
	return len(t.requests) == 0 || intent.Kind == goal.Fill || onlyPresses(intent) ||
		intent.Kind == goal.Open && !t.IsAtLast()
}

func isStatement(clauses []goal.Intent) bool {
	return !slices.ContainsFunc(clauses, func(c goal.Intent) bool { return !c.Unknown })
}

// onlyPresses knows a clause such as "save it" or "continue", which names a button for what has been filled in.
func onlyPresses(intent goal.Intent) bool {
	return onlySubmits(intent) || intent.Kind == goal.Do && len(intent.Entries)+len(intent.Possible) == 0 &&
		wording.Read(intent.Verb).Mean("next", "preview", "publish", "buy", "save", "send")
}

// areOne reports whether clauses may all be about one page. A page that is to be opened comes first by itself.
func areOne(clauses []goal.Intent) bool {
	opens := slices.IndexFunc(clauses, func(c goal.Intent) bool { return c.Kind == goal.Open })
	last := clauses[len(clauses)-1]
	return len(clauses) == 1 || opens < 0 && (last.Kind != goal.Ask || clauses[0].Unknown) ||
		opens == len(clauses)-1 && (clauses[0].Kind == goal.Ask || clauses[0].Unknown || clauses[0].Arranges()) ||
		opens == 0 && last.Arranges()
}

func (t *Task) place(s Scene) ground.Place {
	// The few pages of an application that a script draws are much like the tabs of one.
	isNear := t.scout != nil && t.scout.IsBlind(s.URL) && t.requests[0].Views
	isFar := len(t.forks) > 0 && !isNear
	return ground.Place{
		Scene: s, Way: t.passed, Leads: t.leads, Sought: isFar, Spent: t.spent, Admits: t.admitsClaim,
		Links: len(t.forks),
	}
}

// placeFor is the place for a request that has not been adopted, of which the parser may have entered some words.
func (t *Task) placeFor(r request, s Scene) ground.Place {
	place := t.place(s)
	place.Spent = r.Spelling(t.typed)
	return place
}

// admitsClaim leaves a sign-in to the parser's reading, and holds a claim to the rules that any entry is held to.
func (t *Task) admitsClaim(claim ground.Claim) bool {
	c, entries := claim.Control, t.Intent().Entries
	isPublic := c.Private == "" && controls.PrivateKind(claim.Field) != controls.Password
	isFree := !slices.Contains(t.entered, c.Identity()) || claim.IsOneOfSeveral() || c.Multiple ||
		c.IsSlider() && t.hasFreeHandle(c) ||
		controls.HeadsColumn(c) || claim.IsMark()
	return isFree && c.Effect != controls.SignsIn && (isPublic || Admits(claim.Field, c)) &&
		(len(entries) == 0 || !t.wouldMake(entries[0][0], c))
}

// ground reads the clause against a scene, once, and takes up the reading if it is good enough.
func (t *Task) ground(s Scene) {
	t.planForm(s)
	mayBeAnswered := t.Intent().Kind == goal.Ask && t.last == nil && !t.settled
	if t.currentOf == s.Page || len(t.requests) == 0 || mayBeAnswered || t.peeking || t.hasFinished() ||
		t.adopted == nil && len(t.shutting(s)) > 0 {
		return
	}
	t.currentOf = s.Page
	switch {
	case len(t.Hops) > 0:
	case t.adopted == nil:
		if !t.takeUpPlan(s) {
			t.readAnew(s)
		}
	case t.stage != 0:
		t.readRows(s)
	case t.planned > 0 && t.keepToPlan(s):
		t.enlist()
	case t.current.Press != nil:
		t.current = t.adopted.Press(t.place(s))
	default:
		t.current = t.adopted.Fill(t.place(s))
		t.enlist()
	}
}

// readAnew adopts the longest request that the page explains.
func (t *Task) readAnew(s Scene) {
	for i, r := range t.requests {
		place := t.placeFor(r, s)
		g := r.Fill(place)
		if i == 0 {
			t.current = g
		}
		if t.takeRows(s, r, g) {
			return
		}
		// The planner comes first, and has had its say on a page that it has read.
		mayTake := i > 0 || t.settled && (g.IsExact() || !g.IsComplete() || !t.isRefused(s)) ||
			!place.Sought && !hasLinks(s)
		if t.settled {
			g = r.Overlook(place, g)
		}
		isGood := mayTake && (g.IsExact() && !t.guessesOption(s, g) || t.settled && t.mayBegin(s, r, g))
		if len(g.Claims) > 0 && r.Covers(g) && isGood {
			t.spent = place.Spent
			t.adopt(s, r, g)
			return
		}
	}
}

func hasLinks(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool { return c.Href != "" && !c.Aside })
}

// settle takes up a reading that leaves some words over, since no other page is to be sought.
func (t *Task) settle(s Scene) {
	t.settled, t.currentOf = true, nil
	t.ground(s)
}

// guessesOption reports whether a reading gives several words to a list that could be looked into first.
func (t *Task) guessesOption(s Scene, g ground.Reading) bool {
	return slices.ContainsFunc(g.Claims, func(c ground.Claim) bool {
		return t.mayPeek(s, c.Control) && (strings.Contains(c.Value, " ") || c.Field == "") ||
			slices.ContainsFunc(s.Controls, func(list *controls.Control) bool {
				return c.IsGuess() && t.mayUnfold(s, list) || c.RunsOn() && t.mayPeek(s, list)
			})
	})
}

func (t *Task) hasFinished() bool {
	return t.wrote && t.adopted == nil || t.adopted != nil && t.last != nil && t.last.Purpose == Finishes
}

// mayBegin reports whether a reading explains enough to start on, since a further page may take the rest.
func (t *Task) mayBegin(s Scene, r request, g ground.Reading) bool {
	return g.IsComplete() || g.OnlyMarks() && !g.Torn && r.Spares(g) ||
		!g.Torn && !r.Views && !r.Alters && nextStep(s) != nil && g.Explained.Len() > 1 &&
			(len(t.forks) == 0 || r.Standing(t.place(s)) > 0.5)
}

// noteWords keeps what a move has done for the request.
func (t *Task) noteWords(o Outcome, after Scene) {
	leaves := o.Before.URL != after.URL
	t.currentOf, t.settled = nil, t.settled && !leaves
	switch c := o.Control; {
	case o.Entry != nil && o.Entry.claim != nil && o.Entry.Placed:
		t.spent |= o.Entry.claim.Words
		t.strikeOff(o.Entry.claim)
	case o.Purpose == Enters:
		t.typed += " | " + t.expand(o.Text) + " | " + c.Label
	case o.Purpose == Advances:
		t.spent |= t.current.Explained
	case o.Op == Click && c.Role != controls.Combobox:
		t.leads = t.place(after).Using(c, leaves).Leads
	case o.hop != nil && o.hop.Query == "":
		t.leads = t.place(after).Using(o.hop.Control, leaves).Leads
	case leaves:
		t.leads = nil
	}
}
