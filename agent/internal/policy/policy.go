// Package policy pursues a goal with the embedded navigator: it says which question a page raises next, turns
// the navigator's answer into a move, and judges from the page whether a clause has been met.
//
// The navigator chooses. The rules here only keep a choice from being made: one that the goal forbids, that would
// loop, or that would act on another thing than the named one. The package does no I/O.
package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A Scene is a page with its controls.
type Scene = moves.Scene

// An Entry is a value that waits for its field.
type Entry struct {
	ID       string // the same in each run of a goal
	Readings goal.Entry
	Optional bool // the goal uses it in another way too
	MayName  bool // it may name a thing on the page, and need no field
	Placed   bool

	taken int           // how many moves it has had, where it needs several
	claim *ground.Claim // its control, where a page has explained it
}

// A Task is what is known of a goal under way.
type Task struct {
	Intents []goal.Intent
	Values  map[string]string // without the secrets
	// Fetch, if it is set, lets the task read pages ahead. ByGrammar keeps it to the parser's reading of the goal.
	Fetch     scout.Fetch
	ByGrammar bool

	at       int
	numbers  []int      // of the clauses, as the goal has them
	own      [][]*Entry // of each clause
	loose    []*Entry   // the values that no clause places
	entered  []string   // the identities of the fields filled since the last submission
	form     string     // the identity of their form
	password *Move      // that filled one of them
	unsaved  bool       // an earlier clause has left its change for this one to save

	query      wording.Terms                // of the last search
	unsearched map[string]bool              // the links that the page had before it
	offers     map[string][]controls.Choice // of the lists that have been looked into, by page and identity
	progress
	memo
}

// progress is what has happened within one intent.
type progress struct {
	reading
	journey
	passed  string // the labels followed so far, and the values entered
	visited []string
	forks   []fork
	given   []*Outcome // of the moves that have filled the form under way
	last    *Outcome   // of the latest move but for clearing
	began   *Scene
	tries   int      // ways followed
	opened  *Outcome // the latest look into a list, or value given to one
	sorts   int      // clicks on the head of a column
	browsed int      // pages and scrolls gone through in search of the target

	tried, followed, pressed map[string]bool // any move; the ways; the controls that may have written

	searched, advanced, wrote, filledHere, counted, dismissed bool
	peeking                                                   bool // a list is open for a look
	wasSet                                                    bool // along with the clause before
}

// memo keeps what has been worked out for one page until the next move.
type memo struct {
	seen      *moves.Sight
	entries   []Move
	entriesOf *page.Page
}

// opensWay reports whether the clause under way only leads to the fields of the next.
func (t *Task) opensWay() bool {
	usingFields := []goal.Kind{goal.Set, goal.Fill, goal.Press}
	hasValues := slices.ContainsFunc(t.own[t.at], func(e *Entry) bool { return !e.MayName || e.Readings.IsValue() })
	onlyOpens := wording.Read(t.Intent().Verb).Mean("create", "edit", "reply", "next", "view") ||
		t.at+1 < len(t.Intents) && t.Intents[t.at+1].Kind == goal.Press
	return t.at+1 < len(t.Intents) && slices.Contains(usingFields, t.Intents[t.at+1].Kind) && !hasValues && onlyOpens
}

// creates reports whether the clause makes a new thing.
func (t *Task) creates() bool { return t.Intent().Makes }

func takesValues(intent goal.Intent) bool {
	return slices.Contains([]goal.Kind{goal.Fill, goal.Do, goal.SignIn, goal.Press}, intent.Kind)
}

// Advance moves on to the next intent and returns its index, or -1 after the last.
func (t *Task) Advance(s Scene) int {
	t.at++
	if t.at >= len(t.Intents) {
		return -1
	}
	wasSent := t.hasSent(t.Intent())
	t.memo, t.progress = memo{}, progress{
		began: &s, visited: []string{s.URL},
		tried: map[string]bool{}, followed: map[string]bool{}, pressed: map[string]bool{},
	}
	t.foldLeadIns()
	own := t.own[t.at]
	t.wasSet = len(unplaced(own)) < len(own) && t.owed() == nil || wasSent
	t.requests = t.requestsAhead()
	if len(t.requests) > 0 && t.requests[0].Views && t.Intent().Unknown {
		t.Intents[t.at].Kind = goal.Open // so that nothing is saved for it
	}
	return t.numbers[t.at]
}

// hasSent reports whether the button that the last clause ended with has done all that the next one asks.
func (t *Task) hasSent(next goal.Intent) bool {
	verb, last := wording.Read(next.Verb), t.last
	return last != nil && last.Wrote && last.Control != nil && t.filledHere && next.Kind == goal.Do &&
		verb.Mean("save", "publish") && len(strings.Fields(next.Text)) <= 3 && len(next.Entries) == 0 &&
		verb.Cover(wording.Read(last.Control.Label)) == 1
}

// Intent returns the one under way.
func (t *Task) Intent() goal.Intent { return t.Intents[t.at] }

func (t *Task) target() string { return t.expand(t.Intent().Target) }

func unplaced(entries []*Entry) []*Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.Placed })
}

// Waiting returns the entries that the intent under way may still place.
func (t *Task) Waiting() []*Entry {
	if takesValues(t.Intent()) {
		return unplaced(slices.Concat(t.own[t.at], t.loose))
	}
	return unplaced(t.own[t.at])
}

// NameOf returns what a skill calls an entry, which may be one of the next clause.
func (t *Task) NameOf(entry *Entry) string {
	if t.at+1 < len(t.own) && slices.Contains(t.own[t.at+1], entry) {
		return "next " + entry.ID
	}
	return entry.ID
}

// Entry returns the waiting one that [Task.NameOf] gives a name, or nil.
func (t *Task) Entry(name string) *Entry {
	entries := t.Waiting()
	if t.at+1 < len(t.own) {
		entries = append(entries, unplaced(t.own[t.at+1])...)
	}
	if i := slices.IndexFunc(entries, func(e *Entry) bool { return t.NameOf(e) == name }); i >= 0 {
		return entries[i]
	}
	return nil
}

// owed returns an entry that no later intent could place, or nil.
func (t *Task) owed() *Entry {
	later := slices.ContainsFunc(t.Intents[t.at+1:], func(next goal.Intent) bool {
		return takesValues(next) && (t.Intent().Kind != goal.Fill || !onlySubmits(next))
	})
	for _, e := range t.Waiting() {
		if !e.Optional && (!later || slices.Contains(t.own[t.at], e)) {
			return e
		}
	}
	return nil
}

// Moves returns what could be done next, likeliest first.
func (t *Task) Moves(s Scene) []Move {
	if t.peeking {
		return spelledOut(Move{Op: Key, Text: "Escape", Purpose: Clears})
	}
	if shutting := t.shutting(s); len(shutting) > 0 {
		return shutting
	}
	t.recallOffers(s)
	t.ground(s)
	moves := t.fresh(s, t.propose(s))
	if !IsSure(moves) || moves[0].Control == nil || !moves[0].Control.Covered {
		return moves
	}
	if clearing := firstSure(s, t.Clearing, t.dismissing); len(clearing) > 0 {
		return clearing
	}
	return moves
}

func (t *Task) propose(s Scene) []Move {
	switch turn := t.turning(s); {
	case len(turn) > 0:
		return turn
	case t.adopted != nil:
		if moves, isBusy := t.carryingOut(s); isBusy {
			return moves
		}
	case len(t.requests) > 0:
		return t.seekingPage(s)
	}
	return t.asParsed(s)
}

// asParsed proposes a move for the clause as its grammar reads.
func (t *Task) asParsed(s Scene) []Move {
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
		return spelledOut(Move{Op: Back, Purpose: Finishes})
	case goal.Key:
		return spelledOut(Move{Op: Key, Text: intent.Target, Purpose: Finishes})
	case goal.Scroll:
		return spelledOut(scrolling(intent.Target))
	case goal.List:
		return nil
	}
	return t.opening(s)
}

// fresh leaves out the moves that are barred.
func (t *Task) fresh(s Scene, moves []Move) []Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return t.Barred(s, m) })
}

// Barred reports whether the goal forbids a move, or it was made before on
// the page as it now stands, so that it would loop.
func (t *Task) Barred(s Scene, m Move) bool { return t.forbids(m) || t.tried[attempt(s, m)] }

func attempt(s Scene, m Move) string { return fmt.Sprint(s.URL, len(s.Page.Text), m, m.Part) }

// Amend gives the latest move the receipt of writes that came after it.
func (t *Task) Amend(late Receipt) {
	if t.last != nil {
		t.last.Receipt, t.wrote = late, t.wrote || late.Wrote
	}
}

// Record notes a move that was made.
func (t *Task) Record(o Outcome, after Scene) {
	t.notePressing(o)
	t.noteDeed(&o, after)
	if o.Control != nil && t.Intent().Kind == goal.Do {
		o.unmet = t.unmet(t.sight(o.Before), o.Control)
	}
	t.Skip(o.Before, o.Move)
	t.visited, t.counted = append(t.visited, after.URL), t.counted || o.Counts
	t.wrote = t.wrote || o.Wrote && (o.Purpose != Nears && o.Purpose != Queries || commits(&o)) &&
		!t.onlyPreviews(o.Control)
	if o.Entry != nil {
		o.Entry.taken++
		o.Entry.Placed = !o.Partial
		if o.Entry.claim != nil && controls.HeadsColumn(o.Control) {
			t.noteSort(o, after)
		}
	}
	t.noteWords(o, after)
	t.noteHop(o, after)
	if o.Purpose != Clears {
		t.opened = nil
	}
	if mayPopUp(o) {
		t.opened = &o
	}
	if t.notePeek(o, after) {
		return
	}
	switch o.Purpose {
	case Clears:
		t.dismissed = t.dismissed || o.Op == Key
		return
	case Enters:
		t.noteEntry(o)
		t.given = append(t.given, &o)
	case Queries:
		t.searched = true
	case Nears, Returns:
		t.noteWay(o, after)
	case Finishes:
		t.notePress(o)
	}
	if o.Op == Type && (o.Purpose == Queries || o.Control.IsSearchBox()) {
		t.noteQuery(o)
	}
	leftForm := o.Before.URL != after.URL || o.Control != nil && o.Control.Submits || o.Purpose == Advances || o.Wrote
	if o.Purpose != Enters && o.Changed && leftForm && !t.onlyPreviews(o.Control) {
		t.entered, t.form, t.password, t.given = nil, "", nil, nil
	}
	t.advanced, t.last = t.advanced || o.Purpose == Advances, &o
}

func (t *Task) noteEntry(o Outcome) {
	c := o.Control
	t.passed, t.filledHere = t.passed+" "+t.expand(o.Text), true
	if o.Op == Click || o.Op == Check || o.Entry != nil && o.Entry.MayName {
		t.passed += " " + c.Label
	}
	if c.IsField() || len(t.entered) == 0 {
		t.entered, t.form = append(t.entered, c.Identity()), c.FormIdentity()
	}
	if c.Private == controls.Password && t.Intent().Kind != goal.SignIn {
		t.password = &o.Move
	}
}

func (t *Task) notePress(o Outcome) {
	if c := o.Control; c != nil && o.Op == Click && t.Intent().Kind == goal.Do {
		t.pressed[c.Identity()+c.Row] = true
		t.pass(c)
		t.passed += " " + t.names().Minus(o.unmet).String() // a question about it need not name it again
	}
}

func (t *Task) noteQuery(o Outcome) {
	t.query, t.unsearched = wording.Read(t.expand(o.Text)), map[string]bool{}
	for _, c := range o.Before.Controls {
		t.unsearched[c.Href] = true
	}
}

// Skip keeps a move from being proposed again.
func (t *Task) Skip(s Scene, m Move) { t.tried[attempt(s, m)], t.memo = true, memo{} }

// Filling reports whether a form is under way.
func (t *Task) Filling() bool { return len(t.entered) > 0 || t.advanced }
