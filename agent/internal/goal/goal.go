// Package goal reads a task in plain words as a list of intents.
//
// It knows English verbs and the commonest of a few other languages; what they
// apply to may be in any. A goal is parsed before its {{slots}} are filled, so
// a value can never add a step.
package goal

import (
	"slices"
	"strings"
)

// A Kind is what an intent asks for.
type Kind string

// The kinds.
const (
	Open    Kind = "open"    // a link, tab or section
	Press   Kind = "press"   // a control, once
	Do      Kind = "do"      // any other verb: fill in what it needs, and submit
	Search  Kind = "search"  // Target is the query
	Set     Kind = "set"     // its Entries
	Fill    Kind = "fill"    // its Entries and the task's values
	SignIn  Kind = "sign in" // likewise, and submit
	Decline Kind = "decline" // a notice about cookies
	Accept  Kind = "accept"
	Ask     Kind = "ask"  // Target is a question
	List    Kind = "list" // the page's rows
	Hover   Kind = "hover"
	Scroll  Kind = "scroll" // Target is a direction or some words of the page
	Key     Kind = "key"
	Back    Kind = "back"
)

// An Intent is one clause of a goal.
type Intent struct {
	Kind    Kind
	Text    string // the whole clause
	Target  string
	Ordinal int  // which row of the list: from 1, or -1 for the last
	Found   bool // Target is what an earlier intent searched for
	Entries []Entry
	Forbids string // what the goal, anywhere in it, says not to do
}

// An Entry is a value for a field. Its words may be parted in several ways,
// between which the page's labels decide.
type Entry []Reading

// A Reading names a field, or none, and its value.
type Reading struct {
	Field, Value string
	Guess        bool // nothing in the words marks this way to part them
	Noun         bool // Field is the last word, as in "the dark theme"
}

// Slots returns the names that stand in double braces.
func Slots(text string) (slots []string) {
	ExpandFunc(text, func(slot string) (string, bool) {
		if !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
		return "", false
	})
	return slots
}

// Expand fills the slots that have values, and never those inside a value.
func Expand(text string, values map[string]string) string {
	return ExpandFunc(text, func(slot string) (string, bool) {
		value, ok := values[slot]
		return value, ok
	})
}

// ExpandFunc fills each slot for which value returns true.
func ExpandFunc(text string, value func(slot string) (string, bool)) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "{{")
		slot, after, closed := strings.Cut(rest, "}}")
		if !opened || !closed {
			return out.String() + text
		}
		filled, ok := value(strings.TrimSpace(slot))
		if !ok {
			filled = "{{" + slot + "}}"
		}
		out.WriteString(before + filled)
		text = after
	}
}

// Parse returns the intents of a goal, in order.
func Parse(text string) (intents []Intent) {
	query, forbidden := "", ""
	var place phrase
	clauses := splitClauses(tokenize(text))
	for i, clause := range clauses {
		if clause[0].is("in", "on", "from", "under", "using") && i+1 < len(clauses) {
			place = clause
			continue
		}
		intent := parseClause(withoutPreamble(clause))
		if n := len(intents); n > 0 && clause[0].is("the") && intents[n-1].Kind.clicks() {
			readOpen(intents[n-1].Kind)(&intent, clause) // "open A, then the B"
		}
		forbidden += " " + intent.Forbids
		if intent.Kind == "" {
			continue
		}
		if intent.Kind == Ask && findsPlace(clause, clauses[i+1:]) {
			intent.Kind = Open
		}
		if place != nil && (intent.Kind == Press || intent.Kind == Open) && intent.Ordinal == 0 {
			intent.Target += " " + place.String()
		}
		place = nil
		if intent.Kind == Search {
			query = intent.Target
		}
		if refersBack(intent) && query != "" {
			intent.Target, intent.Found = query, true
		}
		intents = append(intents, intent)
	}
	for i := range intents {
		intents[i].Forbids = strings.TrimSpace(forbidden)
	}
	return intents
}

// findsPlace reports whether "find" seeks a page, or a thing to go on with, and not an answer.
func findsPlace(clause phrase, later []phrase) bool {
	if len(clause) < 2 || !clause[0].is("find") || clause[1].is("out") {
		return false
	}
	rest := clause[1:].without("the", "a")
	places := []string{"page", "documentation", "docs", "article", "entry", "section", "link"}
	named := len(rest) > 0 &&
		(rest[0].is(places...) || rest[len(rest)-1].is(places...) && rest.index("on", "in", "of") < 0)
	return named || len(later) > 0 && later[0].index("it", "its", "them") >= 0
}

// withoutPreamble drops "use the search box to" and "I want to".
func withoutPreamble(p phrase) phrase {
	if rest, ok := p.cutPrefix("can you,could you,you should"); ok && len(rest) > 0 {
		return rest
	}
	if _, ok := p.cutPrefix("use,try,i want,i need,i would like,i'd like"); ok {
		if at := p.index("to"); at > 0 && startsWithVerb(p[at+1:]) {
			return p[at+1:]
		}
	}
	return p
}

func refersBack(intent Intent) bool {
	if intent.Kind != Open && intent.Kind != Press || intent.Ordinal != 0 {
		return false
	}
	rest := tokenize(intent.Target).without("the", "it", "its", "that", "their", "matching", "best", "result",
		"entry", "page", "hit", "match",
		"link", "article", "documentation", "docs", "product", "details", "definition", "reference", "search", "one")
	return len(rest) == 0
}

func (k Kind) clicks() bool { return k == Open || k == Press }
