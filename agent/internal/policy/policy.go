// Package policy is the embedded model for browsing: it lists the moves that
// would further an intent on a page, gives each a probability, and judges from
// the page whether the intent has been met.
//
// Scores add up general evidence, such as shared words, roles and position.
// Where no move stands out, most of the probability goes to none of them. The
// package does no I/O.
package policy

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
)

// Sure is the least probability at which a move is taken unasked.
const Sure = 0.6

// An Op is an operation on a page.
type Op string

// The operations.
const (
	Click   Op = "click"
	Type    Op = "type"
	Select  Op = "select"
	Check   Op = "check"
	Uncheck Op = "uncheck"
	Key     Op = "key"
	Hover   Op = "hover"
	Scroll  Op = "scroll"
	Jump    Op = "jump"
	Back    Op = "back"
	Upload  Op = "upload"
	Visit   Op = "navigate"
	// See takes words of the page, chosen by a hosted model, as evidence that the intent is met.
	See Op = "see"
)

// A Purpose says how a move serves its intent.
type Purpose string

// The purposes.
const (
	Clears   Purpose = "clears"   // takes a banner or a dialog out of the way
	Enters   Purpose = "enters"   // puts a value in a field
	Queries  Purpose = "queries"  // types in a search box
	Nears    Purpose = "nears"    // leads towards the target
	Advances Purpose = "advances" // submits one page of a form
	Finishes Purpose = "finishes"
)

// A Move is an operation with its target.
type Move struct {
	Op      Op
	Control *controls.Control
	Text    string // with its slots unfilled
	Purpose Purpose

	Entry   *Entry // what it enters
	Field   string // the name under which it does
	Part    string // of a date
	Partial bool   // the entry needs further moves

	Probability float64
	score       float64 // log odds against doing nothing
}

// String describes the move to a person or a language model.
func (m Move) String() string {
	line := string(m.Op)
	if m.Text != "" {
		line += fmt.Sprintf(" %q", clip.Line(m.Text, 50))
	}
	if c := m.Control; c != nil {
		line += fmt.Sprintf(" [%d] %s %q", c.Number, c.Role, clip.Line(c.Label, 60))
		if near := cmp.Or(c.Group, c.Row); near != "" {
			line += " in " + clip.Line(near, 50)
		}
	}
	return line
}

// A Scene is a page with its controls.
type Scene struct {
	Page     *page.Page
	Controls []*controls.Control
	URL      string
	Status   page.Status
}

// An Entry is a value that waits for its field.
type Entry struct {
	ID       string // the same in each run of a goal
	Readings goal.Entry
	Optional bool // the goal uses it in another way too
	Placed   bool
}

// A Task is what is known of a goal under way.
type Task struct {
	Intents []goal.Intent
	Values  map[string]string // without the secrets

	at      int
	loose   []*Entry // the values that no clause places
	entered []string // the fields filled since the last submission, by [Identity]
	form    string   // the identity of their form
	unsaved bool     // an earlier clause has left its change for this one to save

	query      terms           // of the last search
	unsearched map[string]bool // the links that the page had before it
	progress
}

// progress is what has happened within one intent.
type progress struct {
	own      []*Entry
	passed   terms // the labels followed so far
	visited  []string
	tried    map[string]bool
	last     *Outcome // of the latest move but for clearing
	began    *Scene
	searched bool
	advanced bool
	wrote    bool
	browsed  int // pages and scrolls gone through in search of the target
}

// opensWay reports whether the clause under way only leads to the fields of the next.
func (t *Task) opensWay() bool {
	usingFields := []goal.Kind{goal.Set, goal.Fill, goal.Press}
	return t.at+1 < len(t.Intents) && slices.Contains(usingFields, t.Intents[t.at+1].Kind)
}

func takesValues(intent goal.Intent) bool {
	return slices.Contains([]goal.Kind{goal.Fill, goal.Do, goal.SignIn, goal.Press}, intent.Kind)
}

// Advance moves on to the next intent and returns its index, or -1 after the last.
func (t *Task) Advance(s Scene) int {
	t.at++
	if t.at >= len(t.Intents) {
		return -1
	}
	t.progress = progress{tried: map[string]bool{}, began: &s, visited: []string{s.URL}}
	for i, readings := range t.Intent().Entries {
		t.own = append(t.own, &Entry{ID: fmt.Sprintf("#%d", i+1), Readings: readings})
	}
	return t.at
}

// Intent returns the one under way.
func (t *Task) Intent() goal.Intent { return t.Intents[t.at] }

func (t *Task) target() string { return goal.Expand(t.Intent().Target, t.Values) }

// Waiting returns the entries that the intent under way may still place.
func (t *Task) Waiting() []*Entry {
	entries := t.own
	if takesValues(t.Intent()) {
		entries = slices.Concat(t.own, t.loose)
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.Placed })
}

// owed returns an entry that no later intent could place, or nil.
func (t *Task) owed() *Entry {
	later := slices.ContainsFunc(t.Intents[t.at+1:], func(next goal.Intent) bool {
		return takesValues(next) && (t.Intent().Kind != goal.Fill || !onlySubmits(next))
	})
	for _, e := range t.Waiting() {
		if !e.Optional && (!later || slices.Contains(t.own, e)) {
			return e
		}
	}
	return nil
}

// Moves returns what could be done next, likeliest first.
func (t *Task) Moves(s Scene) []Move {
	moves := t.fresh(s, t.propose(s))
	if len(moves) == 0 || moves[0].Control == nil || !moves[0].Control.Covered {
		return moves
	}
	return firstSure(t.Clearing(s), moves)
}

func (t *Task) propose(s Scene) []Move {
	if t.mustLast() && t.filled(s) {
		return t.saving(s)
	}
	switch intent := t.Intent(); intent.Kind {
	case goal.Search:
		return t.searching(s, intent.Target, Finishes)
	case goal.Set:
		return t.setting(s)
	case goal.Fill, goal.Do, goal.SignIn:
		return t.working(s)
	case goal.Decline, goal.Accept:
		return consenting(s, intent.Kind == goal.Accept)
	case goal.Back:
		return []Move{{Op: Back, Purpose: Finishes, score: certain}}
	case goal.Key:
		return []Move{{Op: Key, Text: intent.Target, Purpose: Finishes, score: certain}}
	case goal.Scroll:
		return []Move{scrolling(intent.Target)}
	case goal.List:
		return nil
	}
	return t.opening(s)
}

// certain is the score of a move that the goal spells out.
const certain = 6

// fresh leaves out the moves that are barred, and ranks the rest.
func (t *Task) fresh(s Scene, moves []Move) []Move {
	moves = slices.DeleteFunc(moves, func(m Move) bool { return t.Barred(s, m) })
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.score, a.score) })
	total, seen := 1.0, map[string]bool{}
	moves = slices.DeleteFunc(moves, func(m Move) bool {
		// Links to one place are one move.
		if m.Control != nil && m.Control.Href != "" {
			if seen[m.Control.Href] {
				return true
			}
			seen[m.Control.Href] = true
		}
		total += math.Exp(m.score)
		return false
	})
	for i := range moves {
		moves[i].Probability = math.Exp(moves[i].score) / total
	}
	return moves
}

// Barred reports whether the goal forbids a move, or it was made before on
// the page as it now stands, so that it would loop.
func (t *Task) Barred(s Scene, m Move) bool { return t.forbids(m) || t.tried[attempt(s, m)] }

func attempt(s Scene, m Move) string { return fmt.Sprint(s.URL, len(s.Page.Text), m) }

// IsSure reports whether the first of ranked moves can be taken unasked.
func IsSure(moves []Move) bool { return len(moves) > 0 && moves[0].Probability >= Sure }

// firstSure returns the first ranking that is sure, or else the first that is not empty.
func firstSure(rankings ...[]Move) []Move {
	if i := slices.IndexFunc(rankings, IsSure); i >= 0 {
		return rankings[i]
	}
	if i := slices.IndexFunc(rankings, func(moves []Move) bool { return len(moves) > 0 }); i >= 0 {
		return rankings[i]
	}
	return nil
}

// Identity tells a control from the others of its page, across views.
func Identity(c *controls.Control) string {
	return fmt.Sprint(c.Role, "|", c.Name, "|", c.Element.Attr("id"), "|", c.Group, "|", c.Label)
}

func formIdentity(c *controls.Control) string {
	if c.Form == nil {
		return ""
	}
	first := c.Form.Controls[0]
	return fmt.Sprint(c.Form.Element.Attr("id"), "|", c.Form.Element.Attr("action"), "|", first.Name)
}

// An Outcome is what came of a move.
type Outcome struct {
	Move
	Before  Scene
	Changed bool
	Dialogs []string // what the page said in alerts
	Receipt
}

// A Receipt is how the site answered the requests of a move.
type Receipt struct {
	Wrote    bool   // it accepted a write
	Answered bool   // it answered a request that is not known to be one
	Refusal  string // it refused a write
}

// Amend gives the latest move the receipt of writes that came after it.
func (t *Task) Amend(late Receipt) {
	if t.last != nil {
		t.last.Receipt, t.wrote = late, t.wrote || late.Wrote
	}
}

// Record notes a move that was made.
func (t *Task) Record(o Outcome, after Scene) {
	t.tried[attempt(o.Before, o.Move)] = true
	t.visited, t.wrote = append(t.visited, after.URL), t.wrote || o.Wrote
	if o.Op == Type && (o.Purpose == Queries || o.Control.IsSearchBox()) {
		t.query, t.unsearched = termsOf(goal.Expand(o.Text, t.Values)), map[string]bool{}
		for _, c := range o.Before.Controls {
			t.unsearched[c.Href] = true
		}
	}
	switch o.Purpose {
	case Clears:
		return
	case Enters:
		t.entered, t.form = append(t.entered, Identity(o.Control)), formIdentity(o.Control)
		if o.Entry != nil && !o.Partial {
			o.Entry.Placed = true
		}
	case Queries:
		t.searched = true
	case Nears:
		if o.Control == nil || o.Control.Means&(controls.Next|controls.More) != 0 {
			t.browsed++
		} else if o.Op == Click {
			t.passed = append(t.passed, termsOf(o.Control.Label)...)
		}
	}
	leftForm := o.Before.URL != after.URL || o.Control != nil && o.Control.Submits || o.Purpose == Advances
	if o.Purpose != Enters && o.Changed && leftForm {
		t.entered, t.form = nil, ""
	}
	t.advanced, t.last = t.advanced || o.Purpose == Advances, &o
}

// Skip keeps a move that could not be made from being proposed again.
func (t *Task) Skip(s Scene, m Move) { t.tried[attempt(s, m)] = true }

// Filling reports whether a form is under way.
func (t *Task) Filling() bool { return len(t.entered) > 0 || t.advanced }

// Clearing returns the move that takes a banner or a dialog away, if there is one.
func (t *Task) Clearing(s Scene) []Move { return t.fresh(s, clearing(s)) }
