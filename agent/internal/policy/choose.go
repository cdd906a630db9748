package policy

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// Sure is the least probability at which a move is taken unasked.
const Sure = 0.6

// rival is the probability from which a move is more than noise.
const rival = 0.25

var navigator = sync.OnceValue(func() *decide.Navigator {
	n, err := decide.EmbeddedNavigator(moves.Names())
	if err != nil {
		panic(err) // the program was built wrongly, which any test shows
	}
	return n
})

func probabilities(step decide.Step, options []moves.Option) []float64 {
	rows := make([][]float32, len(options))
	for i, o := range options {
		rows[i] = o.Features
	}
	return navigator().Choose(step, rows).Probabilities
}

// rank has the navigator choose, and returns the options' moves, likeliest first. Those that do the same add up.
func rank(step decide.Step, options []moves.Option, moveOf func(moves.Option) Move) []Move {
	var ranked []Move
	for i, probability := range probabilities(step, options) {
		m := moveOf(options[i])
		m.Probability = probability
		ranked = append(ranked, m)
	}
	return merged(ranked, sameness)
}

// merged adds the probability of each move to the likeliest one with the same key.
func merged(all []Move, key func(Move) string) (distinct []Move) {
	likelier := func(a, b Move) int { return cmp.Compare(b.Probability, a.Probability) }
	slices.SortStableFunc(all, likelier)
	places := map[string]int{}
	for _, m := range all {
		if at, seen := places[key(m)]; seen {
			distinct[at].Probability += m.Probability
		} else {
			places[key(m)], distinct = len(distinct), append(distinct, m)
		}
	}
	slices.SortStableFunc(distinct, likelier)
	return distinct
}

// sameness is equal for links to one place, and for the buttons that a form repeats above and below itself.
func sameness(m Move) string {
	switch c := m.Control; {
	case c.Href != "":
		return c.Href
	case c.Role == controls.Slider && len(wording.Numbers(m.Text)) > 1:
		return c.Label // either handle of a range
	case !c.IsField() && (c.Form != nil || c.Row == "" && c.Heading == ""):
		return c.FormIdentity() + c.Label + c.Row
	}
	return m.Control.String() + strings.ToLower(m.Text)
}

// IsSure reports whether the first of ranked moves can be taken unasked.
func IsSure(moves []Move) bool {
	return len(moves) > 0 && (moves[0].Probability >= Sure || moves[0].Tries || moves[0].Planned)
}

// IsLikely reports whether the first of ranked moves is more than a long shot.
func IsLikely(moves []Move) bool { return IsSure(moves) && moves[0].Probability >= likelyWay }

// isTorn reports whether the likeliest moves are rivals, between which only the user can choose.
func isTorn(moves []Move) bool {
	total := 0.0
	for _, m := range moves {
		if m.Probability > moves[0].Probability/2 {
			total += m.Probability
		}
	}
	return len(moves) > 1 && !IsSure(moves) && total >= Sure
}

// firstSure returns the first ranking that is sure, or else the likeliest. It makes no more of them than it needs.
func firstSure(s Scene, rankings ...func(Scene) []Move) (best []Move) {
	for _, ranking := range rankings {
		moves := ranking(s)
		if IsSure(moves) {
			return moves
		}
		if len(moves) > 0 && (best == nil || moves[0].Probability > best[0].Probability) {
			best = moves
		}
	}
	return best
}

// spelledOut is a move that the goal or the page leaves no doubt about.
func spelledOut(m Move) []Move {
	m.Probability = 1
	return []Move{m}
}

// wish returns a clause with its slots filled, and with what has been done for it.
func (t *Task) wish(s Scene, intent goal.Intent, waiting []*Entry) moves.Wish {
	intent.Text, intent.Target = t.expand(intent.Text), t.expand(intent.Target)
	intent.Names, intent.Possible = []string{t.expand(strings.Join(intent.Names, " "))}, nil
	if intent.Kind == goal.SignIn {
		intent.Verb, intent.Target = "sign in", "sign in"
	}
	intent.Kind = cmp.Or(seenAs[intent.Kind], intent.Kind)
	w := moves.Wish{Intent: intent, Passed: t.passed, Entered: t.lastField(s)}
	for _, entry := range waiting {
		w.Waiting = append(w.Waiting, t.expandEntry(entry.Readings))
		if entry.MayName {
			w.Possible = append(w.Possible, t.expandEntry(entry.Readings))
		}
	}
	if last := t.last; last != nil && last.Op == Click && last.Before.URL == s.URL {
		w.Before = &last.Before
	}
	return w
}

// seenAs gives the kind of clause that the navigator knows for those that it does not.
var seenAs = map[goal.Kind]goal.Kind{goal.Ask: goal.Open, goal.Hover: goal.Open, goal.SignIn: goal.Do,
	goal.Fill: goal.Do}

// sight reads the scene for the clause under way, once for each state of the task.
func (t *Task) sight(s Scene) *moves.Sight {
	if t.seen == nil || t.seen.Page != s.Page {
		t.seen = moves.Look(s, t.wish(s, t.Intent(), t.Waiting()))
	}
	return t.seen
}

func (t *Task) expand(text string) string { return goal.Expand(text, t.Values) }

func (t *Task) expandEntry(entry goal.Entry) goal.Entry {
	entry = slices.Clone(entry)
	for i, reading := range entry {
		entry[i].Field, entry[i].Value = t.expand(reading.Field), t.expand(reading.Value)
	}
	return entry
}
