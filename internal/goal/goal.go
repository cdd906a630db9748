// Package goal reads a task in plain words as a list of intents.
//
// It knows English verbs and the commonest of a few other languages; what they
// apply to may be in any. A goal is parsed before its {{slots}} are filled, so
// a value can never add a step.
package goal

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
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
	Verb    string // in lower case
	Target  string
	Scope   string   // what a search is to go through
	Names   []string // the words of Target that name particular things
	Ordinal int      // which row of the list: from 1, or -1 for the last
	Makes   bool     // it brings a new thing about
	Unknown bool     // Verb is none that the parser knows
	LeadsIn bool     // it is a remark or a question that only says what the next clause is about
	Found   bool     // Target is what an earlier intent searched for
	Entries []Entry
	// Possible are the words of Target that may be values too, as "to York" is and "to the project Atlas" may be.
	Possible []Entry
	Forbids  string // what the goal, anywhere in it, says not to do
	// Words are those of Text, and for the first clause also those that the goal has beside its clauses.
	Words []Word
	Gist  *Gist // of the whole goal, on its last clause
}

// Arranges reports whether the clause only changes what a list shows.
func (i Intent) Arranges() bool {
	verb, _, _ := strings.Cut(strings.ToLower(i.Text), " ")
	return wording.Among(" sort order filter show only ", verb) && i.Kind == Set
}

// A Word is one of a goal, or a quotation or a slot.
type Word struct {
	Text   string
	Quoted bool
	Stop   string // the punctuation after it
	Aside  bool   // it belongs to a reason or a courtesy
	Tag    *Tag   // nil unless the tagger has read it
}

// An Entry is a value for a field. Its words may be parted in several ways,
// between which the page's labels decide.
type Entry []Reading

// A Reading names a field, or none, and its value.
type Reading struct {
	Field, Value string
	Guess        bool // nothing in the words marks this way to part them
	Noun         bool // Field is the last word, as in "the dark theme"
	Cue          Cue
}

// IsValue reports whether a possible entry is more likely a value than the name of something on the page.
func (e Entry) IsValue() bool {
	last := e[len(e)-1]
	isFigure := last.Value != "" && last.Value[0] >= '0' && last.Value[0] <= '9'
	return e[0].Cue != "" && e[0].Cue != Placed || last.Cue == Placed && (len(e) == 1 && last.Field != "" || isFigure)
}

// A Cue is how a goal brings in a value without naming its field.
type Cue string

// The cues.
const (
	Named  Cue = "named"  // the name of the thing: "called X"
	Said   Cue = "said"   // its text: "saying X"
	Added  Cue = "added"  // more for its text: "add the line X"
	Placed Cue = "placed" // by a preposition: "for X"
)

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
func Parse(text string) []Intent {
	var r reader
	var clauses []phrase
	for _, clause := range clausesOf(text) {
		clauses = append(clauses, splitPath(clause)...)
	}
	for i, clause := range clauses {
		if isPlace(clause) && i+1 < len(clauses) {
			r.place = clause
		} else {
			r.read(withoutPreamble(clause), clauses[i+1:])
			r.noteLeadIn(clause, clauses[i+1:])
		}
	}
	all := tokenize(text)
	if len(r.intents) == 0 && len(clauses) == 1 && len(all) > 4 { // "don't keep my search history" is a setting
		return []Intent{{Kind: Do, Text: all.String(), Target: all.String(), Unknown: true, Words: all.words()}}
	}
	for i := range r.intents {
		r.intents[i].Forbids = strings.TrimSpace(r.forbidden)
	}
	if len(r.intents) > 0 {
		r.intents[0].Words = append(r.intents[0].Words, leftOut(all, clauses)...)
	}
	return r.intents
}

// leftOut returns the words of a goal that no clause has.
func leftOut(all phrase, clauses []phrase) (words []Word) {
	kept := slices.Concat(clauses...)
	for _, t := range all {
		has := func(other token) bool {
			return strings.EqualFold(other.text, t.text) || other.quoted && strings.Contains(other.text, t.text)
		}
		if !slices.ContainsFunc(kept, has) {
			words = append(words, Word{Text: t.text, Quoted: t.quoted, Stop: t.stop, Aside: true})
		}
	}
	return words
}

// splitPath makes a clause of each step of a path through menus, as in "open File > Export".
func splitPath(clause phrase) []phrase {
	at := clause.index(">", "→", "->", "›")
	_, rest, known := findVerb(clause)
	verb := clause[:len(clause)-len(rest)]
	if at <= len(verb) || at+1 == len(clause) || !known {
		return []phrase{clause}
	}
	opening := append(phrase{{text: "open"}}, clause[len(verb):at]...)
	return append([]phrase{opening}, splitPath(slices.Concat(verb, clause[at+1:]))...)
}

// A reader carries what one clause means for the next.
type reader struct {
	intents          []Intent
	query, forbidden string
	made             string // the name that the last new thing was given
	place            phrase // as in "in the row for Ada, click Delete"
}

func (r *reader) read(clause phrase, later []phrase) {
	intent, last := parseClause(clause), Intent{}
	if len(r.intents) > 0 {
		last = r.intents[len(r.intents)-1]
	}
	isLabel := clause[0].is("the") || clause[0].quoted || !startsWithVerb(clause) && clause[0].isCapitalised()
	if isLabel && (last.Kind.clicks() || wording.Among(" choose select pick ", last.Verb)) { // "open A, then B"
		intent = parseClause(append(tokenize(last.Verb), clause...))
	}
	r.forbidden += " " + intent.Forbids
	if intent.Kind == Ask && findsPlace(clause, later) {
		intent.Kind = Open
	}
	switch finds := last.Verb == "find" || last.Verb == "locate"; {
	case intent.Kind == "" || len(clause) == 1 && clause[0].is("find", "locate"):
	case finds && refersBack(intent): // "find X and click it"
		r.intents[len(r.intents)-1].Kind = intent.Kind
	default:
		r.resolve(&intent, clause, last)
		r.intents = append(r.intents, eachOf(intent, clause)...)
	}
}

// noteLeadIn marks the clause that was just read, if a command follows that it only leads up to.
func (r *reader) noteLeadIn(clause phrase, later []phrase) {
	at := slices.IndexFunc(later, startsWithVerb)
	if at < 0 || len(r.intents) == 0 {
		return
	}
	intent, next := &r.intents[len(r.intents)-1], parseClause(later[at])
	looks := next.Kind == Open || next.Arranges() || next.Kind == Ask && later[at][0].is("find")
	intent.LeadsIn = clause[0].asks && looks && !later[at][0].follows ||
		intent.Unknown && (clause[0].tells || isRemark(clause)) && next.Kind != ""
}

// resolve adds what earlier words say of the thing that a clause is about.
func (r *reader) resolve(intent *Intent, clause phrase, last Intent) {
	works := intent.Kind == Do || intent.Kind == Set
	if r.place != nil && (works || intent.Kind.clicks()) && intent.Ordinal == 0 {
		var where Intent
		where.aim(r.place[1:])
		intent.Target = strings.TrimSpace(intent.Target + " " + r.place.String())
		intent.Names, intent.Words = append(intent.Names, where.Names...), append(intent.Words, r.place.words()...)
	}
	r.place = nil
	subject := r.made
	if last.Kind == Search {
		subject = r.query
	}
	switch {
	case intent.Kind == Search:
		r.query = intent.Target
	case refersBack(*intent) && r.query != "":
		intent.Target, intent.Found = r.query, true
	case (works || refersBack(*intent)) && subject != "" && clause.index("it", "its", "him", "her", "his") >= 0:
		intent.Target, intent.Names = strings.TrimSpace(intent.Target+" "+subject), append(intent.Names, subject)
	}
	for _, entry := range slices.Concat(intent.Entries, intent.Possible) {
		if entry[0].Cue == Named && !entry[0].Guess {
			r.made = entry[0].Value
		}
	}
}

// eachOf makes an intent for each thing of a list, as in: delete "A" and "B".
func eachOf(intent Intent, clause phrase) (intents []Intent) {
	first := slices.IndexFunc(clause, isQuoted)
	end := first
	for end >= 0 && end < len(clause) && (clause[end].quoted || clause[end].is("and")) {
		end++
	}
	items := clause[max(first, 0):max(end, 0)].without("and")
	isList := len(items) > 1 && clause[end-2].is("and")
	if !isList || len(intent.Entries) > 0 || intent.Kind != Do && !intent.Kind.clicks() {
		return []Intent{intent}
	}
	for _, item := range items {
		item.stop = ""
		intents = append(intents, parseClause(slices.Concat(clause[:first], phrase{item}, clause[end:])))
	}
	return intents
}

// findsPlace reports whether "find" seeks a page, or a thing to go on with, and not an answer.
func findsPlace(clause phrase, later []phrase) bool {
	if len(clause) < 2 || !clause[0].is("find", "locate") || clause[1].is("out") {
		return false
	}
	rest := clause[1:].without("the", "a", "me")
	places := []string{"page", "documentation", "docs", "article", "entry", "section", "link"}
	things := []string{"issue", "ticket", "bug", "post", "record", "profile", "document"}
	isThing := len(rest) > 1 && rest[0].is(things...) &&
		(rest[1].quoted || rest[1].is("about", "called", "titled", "for", "that", "where", "on"))
	named := isThing || len(rest) > 0 && (rest[0].is(places...) ||
		rest[len(rest)-1].is(append(places, things...)...) && rest.index("on", "in", "of") < 0)
	return named || len(later) > 0 && later[0].index("it", "its", "them", "him", "her", "his") >= 0
}

// withoutPreamble drops "use the search box to".
func withoutPreamble(p phrase) phrase {
	if p[0].is("use", "try") {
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
		"link", "article", "documentation", "docs", "product", "details", "definition", "reference", "search", "one",
		"on", "ticket", "issue", "post", "record", "item", "topic", "thread")
	return len(rest) == 0
}

func (k Kind) clicks() bool { return k == Open || k == Press }
