package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// Grounded is the probability given to a move that a complete reading makes.
const Grounded = 0.9

// saidPrefix starts the ID of an entry that comes from such a reading.
const saidPrefix = "said "

// IsSaid reports whether a skill's name for an entry is that of one which a page's labels have marked off.
func IsSaid(name string) bool { return strings.HasPrefix(name, saidPrefix) }

// adopt puts one clause in the place of those that a page has explained.
func (t *Task) adopt(s Scene, r request, g ground.Reading) {
	clauses := slices.Clone(t.Intents[t.at : t.at+r.clauses])
	intent := t.merge(r)
	onlyFills := !slices.ContainsFunc(clauses, func(c goal.Intent) bool {
		return !wording.Among(" choose select pick tick untick check uncheck enter answer ", c.Verb)
	})
	switch {
	case g.Press != nil, g.OnlyMarks() && !onlyFills:
		intent.Kind = goal.Do
		if g.Press == nil {
			t.stage = picking
		}
	case r.Views || isStatement(clauses) && !offersToFinish(s):
		intent.Kind, intent.Verb, intent.Text = goal.Set, "filter", "filter "+intent.Text
	case onlyFills, intent.Kind == goal.Fill:
	case r.Makes && offersToFinish(s), intent.Kind == goal.Do && !intent.Unknown && offersToFinish(s):
		intent.Kind, intent.Makes = goal.Do, r.Makes
	case t.opensWith(changing):
		intent.Kind = goal.Set
	default:
		intent.Kind, intent.Text = goal.Set, "set "+intent.Text
	}
	intent.Unknown = false
	t.Intents[t.at], t.own[t.at], t.adopted = intent, nil, &r
	t.current, t.wasComplete, t.promised, t.Hops = g, g.IsComplete(), g.Values(), nil
	for _, entry := range t.loose {
		entry.Placed = entry.Placed || slices.Contains(goal.Slots(intent.Text+r.Text(g.Values())), entry.ID)
	}
	t.enlist()
}

func offersToFinish(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Role == controls.Button && !c.Aside && !c.Closed && c.Effect == controls.Commits &&
			(c.Submits || wording.Read(c.Label).Mean("save", "send", "create", "book", "comment"))
	}) || nextStep(s) != nil
}

func nextStep(s Scene) *controls.Control {
	for _, c := range s.Controls {
		label := wording.Read(c.Label)
		if c.Role == controls.Button && c.Href == "" && isUsable(c) && !c.Aside && !c.Covered && label.Mean("next") &&
			!label.Has("page", "month") && c.Element.Text != "" {
			return c
		}
	}
	return nil
}

// merge takes the later clauses of a request out of the task, and returns one clause that stands for them all.
func (t *Task) merge(r request) goal.Intent {
	from, to := t.at, t.at+r.clauses
	intent := t.Intents[from]
	var texts []string
	for _, clause := range t.Intents[from:to] {
		if intent.Unknown && !clause.Unknown {
			intent = clause
		}
		texts = append(texts, clause.Text)
	}
	intent.Text, intent.Names, intent.Entries, intent.Possible = strings.Join(texts, "; "), nil, nil, nil
	t.Intents, t.own = slices.Delete(t.Intents, from+1, to), slices.Delete(t.own, from+1, to)
	t.numbers = slices.Delete(t.numbers, from+1, to)
	return intent
}

// enlist makes the claims of the current reading the clause's waiting entries.
func (t *Task) enlist() {
	entries := slices.DeleteFunc(t.own[t.at], func(e *Entry) bool { return !e.Placed })
	for i, claim := range t.current.Claims {
		value := cmp.Or(claim.Value, t.adopted.Text(claim.Words))
		if i > 0 && t.current.Claims[i-1].Control == claim.Control &&
			t.current.Claims[i-1].Removes == claim.Removes { // a list takes them all in one move
			last := entries[len(entries)-1]
			last.Readings[0].Value += ", " + value
			last.claim.Words |= claim.Words
			continue
		}
		for _, later := range t.current.Claims[i+1:] {
			claim.Words &^= later.Cues() // it will need them when it is read again
		}
		readings := goal.Entry{{Field: claim.Field, Value: value}}
		entries = append(entries, &Entry{ID: fmt.Sprint(saidPrefix, claim.At()), Readings: readings, claim: &claim})
	}
	t.own[t.at], t.memo = entries, memo{}
}

// carryingOut proposes the next move of an adopted reading, until only its form is left to be sent.
func (t *Task) carryingOut(s Scene) (_ []Move, isBusy bool) {
	g := t.current
	switch waiting := unplaced(t.own[t.at]); {
	case t.hasFinished():
		return nil, false
	case t.awaitsSuggestion(s):
		return t.suggested(s), true
	case g.Press != nil && g.IsComplete():
		return t.taking(Move{Op: Click, Control: g.Press, Purpose: Finishes}), true
	case len(waiting) > 0:
		return t.claiming(s, waiting[0]), true
	case t.stage != 0:
		return t.workingRows(s), true
	case t.hasLostValue():
		return nil, true
	case g.IsExact(), g.Missing == 0 && t.wasComplete && t.promised&g.Loose == 0 && nextStep(s) == nil:
		return nil, false
	}
	if peek := t.peekingFirst(s); len(peek) > 0 {
		return peek, true
	}
	if next := nextStep(s); next != nil {
		return []Move{{Op: Click, Control: next, Purpose: Advances, Probability: Grounded}}, true
	}
	return nil, !g.IsComplete() || t.promised&g.Loose != 0
}

// isUnderWay reports whether an adopted reading has words left that must have a field.
func (t *Task) isUnderWay(s Scene) bool {
	if t.adopted == nil {
		return false
	}
	_, isBusy := t.carryingOut(s)
	return isBusy
}

// claiming returns the move that gives a control what a reading has claimed for it.
func (t *Task) claiming(s Scene, entry *Entry) []Move {
	c, reading := entry.claim.Control, entry.Readings[0]
	m := Move{Op: Check, Control: c, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	switch {
	case controls.HeadsColumn(c):
		return t.sorting(s, c, entry)
	case c.Role == controls.Checkbox:
	case !c.IsField() && c.Checked && controls.ChipOf(c) == "":
		m.Op, m.Text = Hover, "" // a click would take it out
	default:
		m = t.entryMove(s, entry, reading, moves.Option{Control: c})
	}
	switch {
	case entry.claim.Removes:
		m.Op, m.Part = Select, Removed
	case entry.claim.Replaces:
		m.Op, m.Part = Select, Only
	case entry.claim.Old != "":
		m.Op, m.Part = Type, InPlaceOf+entry.claim.Old
	case m.Op == Type && c.Filled && holdsList(c) && t.adopted.Adds():
		m.Part = Appended
	}
	return t.taking(m)
}

// notePressing adopts the reading of a request as one click, for a click that a skill or the navigator has chosen.
func (t *Task) notePressing(o Outcome) {
	if t.adopted != nil || len(t.requests) == 0 || t.requests[0].Views || o.Purpose != Finishes || o.Op != Click ||
		t.filledHere || t.wrote {
		return
	}
	if press := t.requests[0].Press(t.place(o.Before)); press.IsComplete() && press.Press == o.Control {
		t.adopt(o.Before, t.requests[0], press)
	}
}
