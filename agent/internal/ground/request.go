// Package ground reads the words of a request against a page: which of them name what the page is about, which are
// values for its fields, and which it leaves unexplained.
//
// The page's own labels and options say where a value begins and ends, so a request needs no set form. A reading
// that leaves a name or a figure unexplained is never complete. The package does no I/O.
package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A Request is what one or more clauses ask of one page. It is not safe for concurrent use.
type Request struct {
	// Views says that it only asks to be shown something, Makes that it asks for a new thing, and Alters for a
	// change to one that exists. A plain statement is none of them.
	Views, Makes, Alters bool
	Values               map[string]string // of its slots, without the secrets

	opens    bool // it asks for one page, and not for some rows of a list
	isPhrase bool // it has no verb at all, and so may name a page

	words   []word
	values  []value
	clauses []Set
	parted  []Set // the values as the grammar parts them

	telling Set // the words that are no mere chatter
	firm    Set // those that must be explained: names, figures, and what is to be done
	names   Set // those that have no synonyms: names, figures and quotations
	verbs   Set
	days    Set // the words of dates and times
	given   Set // what the grammar marks as values, which no page's subject explains
	fields  Set // and as the names of their fields
	former  Set // the value that is to be replaced, as in "from Draft to Live"
	remarks Set // the statements that stand beside a command
	aside   Set // the reasons and courtesies that the grammar has left out

	gist     *goal.Gist // nil unless the request ends its goal
	phrases  []phrase
	deeds    Set // the words that the tagger gives the meaning of a button
	regained Set // and those that it has taken back from the reasons

	contrast Set // the words after "not" in "the tags, not the releases"

	// What has been worked out for each term, text or list of words, since the pages of a site repeat them.
	fits                   map[string][]float32
	echoes                 map[string]Echo
	spelled, listed, shown map[string]Set
}

// New reads clauses as one request, or returns nil if they are too long.
func New(intents []goal.Intent, values map[string]string) *Request {
	r := &Request{Values: values, gist: intents[len(intents)-1].Gist, fits: map[string][]float32{}}
	hasCommand := slices.ContainsFunc(intents, isCommand)
	for _, intent := range intents {
		if !r.addClause(intent, hasCommand) {
			return nil
		}
	}
	for _, w := range r.addRegained(intents[0].Words) {
		if w.Aside && len(r.words)+1 < mostWords {
			r.aside |= 1 << len(r.words)
			r.add(w)
		}
	}
	r.readPhrases()
	r.readMood(intents)
	r.markPhrases()
	r.hearMood()
	r.hearDeeds()
	regained := r.recallAside()
	r.weighWords()
	r.markNames(intents)
	r.markValues()
	r.firm &^= regained
	r.markGiven(intents)
	r.markPairs()
	r.markFormer()
	r.markContrast()
	r.hearValues()
	r.hearWeights()
	// The words are now as they stay.
	r.echoes, r.spelled, r.listed, r.shown = map[string]Echo{}, map[string]Set{}, map[string]Set{}, map[string]Set{}
	return r
}

// recallAside takes back the words that the grammar has left out, where the command says no more than "add it".
func (r *Request) recallAside() (words Set) {
	points := r.among(" it them that him her ")&^r.aside != 0
	isParticular := func(w word) bool { return w.Quoted || len(w.terms.Strange()) > 0 && !isChatter(w.plain) }
	if r.Views || !points || r.where(isParticular)&^r.aside&^r.verbs != 0 {
		return 0
	}
	words, r.aside = r.aside, 0
	r.remarks |= words
	return words
}

func isCommand(intent goal.Intent) bool { return !intent.Unknown && !intent.LeadsIn }

func (r *Request) addClause(intent goal.Intent, hasCommand bool) (ok bool) {
	from := len(r.words)
	for _, w := range intent.Words {
		if !w.Aside {
			r.add(w)
		}
	}
	if len(r.words) == from || len(r.words) >= mostWords {
		return false
	}
	r.clauses = append(r.clauses, span(from, len(r.words)))
	switch {
	case isCommand(intent):
		r.verbs |= span(from, min(from+len(strings.Fields(intent.Verb)), len(r.words)))
	case hasCommand:
		r.remarks |= span(from, len(r.words))
	}
	return true
}

func (r *Request) readMood(intents []goal.Intent) {
	looks, changes := false, false
	for _, intent := range intents {
		verb := wording.Read(intent.Verb)
		switch {
		case intent.LeadsIn:
		case intent.Verb == "compare":
			looks = true
		case intent.Kind == goal.Open || intent.Kind == goal.Ask || intent.Kind == goal.List || intent.Arranges():
			looks = true
		case intent.Unknown:
		case intent.Makes || verb.Mean("book", "sign up") || verb.Has("invite", "request", "schedule"):
			changes, r.Makes = true, true
		default:
			changes = true
			r.Alters = r.Alters || intent.Kind == goal.Set || verb.Mean("delete", "close", "assign", "move", "mark")
		}
	}
	// As in "new project: Atlas".
	if !looks && !changes && r.is(0, " new ") && (r.where(isStopped)|r.where(isQuoted)).Len() > 1 {
		changes, r.Makes = true, true
	}
	last := intents[len(intents)-1]
	verb, _, _ := strings.Cut(last.Verb, " ")
	r.opens = last.Kind == goal.Open && !wording.Among(" show see view display ", verb) &&
		!slices.ContainsFunc(intents, goal.Intent.Arranges)
	r.isPhrase = !looks && !changes && r.onlyNames()
	looks = looks || r.isPhrase && r.is(0, " only just ")
	r.Views, r.Alters = looks && !changes, r.Alters && !r.Makes
}

// onlyNames reports whether words with no known verb are the name of something, as in "my profile" and "I need the
// notes on X", and neither a statement nor a command.
func (r *Request) onlyNames() bool {
	if r.is(0, " i i'd we ") {
		return r.is(1, " need want like ") && r.is(2, " the ")
	}
	relative := min(r.among(" that who which whose ").first(), len(r.words))
	verbs := r.among(finite+"are aren't me it want don't instead ") & span(1, max(relative, 1))
	isOnThis := r.among(" on to for ")<<1&r.among(" this ") != 0
	return verbs == 0 && !isOnThis && (!r.is(1, " the this my our a an us it ") || r.is(0, " only just all "))
}

// markNames adds the names that the grammar has found, such as that of whom a thing is given to.
func (r *Request) markNames(intents []goal.Intent) {
	for _, intent := range intents {
		unusual := wording.Read(goal.Expand(strings.Join(intent.Names, " "), r.Values)).Strange()
		named := r.find(unusual, r.telling, same).words
		r.names, r.firm = r.names|named, r.firm|named
	}
	clear(r.fits) // they have had synonyms until now
}

// markGiven tells the values that the grammar has parted from their fields what those are called.
func (r *Request) markGiven(intents []goal.Intent) {
	for _, intent := range intents {
		for _, entry := range intent.Entries {
			first := entry[0]
			if first.Guess || first.Field == "" || wording.IsAnswer(first.Value) {
				continue
			}
			words := r.stretchOf(first.Value)
			if first.Cue == "" {
				r.fields |= r.stretchOf(first.Field) &^ words
			}
			r.given, r.parted = r.given|words&r.telling, append(r.parted, words)
			for i, v := range r.values {
				if v.words == words {
					r.values[i].isTitle = v.isTitle || first.Cue == goal.Named
					r.values[i].isProse = v.isProse || first.Cue == goal.Said || first.Cue == goal.Added
					if first.Cue == "" && !v.hasSlot() {
						r.values[i].field = labelOf(first.Field)
					}
					r.values[i].adds = first.Cue == goal.Added && intent.Kind == goal.Set
					r.values[i].renames = first.Cue == goal.Named && intent.Kind == goal.Set
				}
			}
		}
	}
}

// markFormer finds what stands between "from" and the "to" that brings in a new text.
func (r *Request) markFormer() {
	from, to := r.among(" from ").first(), r.among(" to ").last()
	if r.Alters && from < to && r.given.from(to) != 0 && r.given&span(from, to) == 0 && r.names.has(from+1) {
		r.former = span(from+1, to) & r.named()
	}
}

// markContrast finds what is only named in order to rule it out.
func (r *Request) markContrast() {
	for i, w := range r.words {
		isApart := i > 0 && (r.words[i-1].Stop != "" || r.is(i-1, " but ") || strings.HasPrefix(w.Text, "("))
		if i > 0 && (isApart && w.plain == "not" || r.is(i, " rather instead ") && r.is(i+1, " than of ")) {
			r.contrast |= r.stretch(i).from(i+1) &^ r.given &^ r.prose()
		}
		if r.isForbidden(i) && (w.terms.Mean("delete") || w.plain == "deleting") {
			r.contrast |= 1 << i &^ r.prose()
		}
	}
	r.firm, r.remarks = r.firm&^r.contrast, r.remarks|r.contrast
}

// isForbidden knows the verb in "don't delete it".
func (r *Request) isForbidden(at int) bool { return r.is(at-1, " don't dont not never without ") }

// contrasted returns the words that are ruled out, and that the request does not also ask for.
func (r *Request) contrasted() Set {
	return r.contrast & r.telling &^ r.Spelling(r.Text(r.everything()&^r.contrast))
}

// stretchOf returns the words that are a text, at the last place where they stand together.
func (r *Request) stretchOf(text string) Set {
	for to := len(r.words); to > 0; to-- {
		for from := to - 1; from >= 0 && len(r.text(from, to)) <= len(text); from-- {
			if r.text(from, to) == text {
				return span(from, to)
			}
		}
	}
	return 0
}

// everything holds all the words.
func (r *Request) everything() Set { return span(0, len(r.words)) }

// Covers reports whether each command after the first has given a word to some claim, or has none that tells anything.
func (r *Request) Covers(g Reading) bool {
	commands := slices.DeleteFunc(slices.Clone(r.clauses), func(clause Set) bool { return clause&r.verbs == 0 })
	return !slices.ContainsFunc(commands[min(1, len(commands)):], func(clause Set) bool {
		return len(g.Claims) > 0 && clause&g.claimed() == 0 && clause&r.telling&^r.verbs != 0
	})
}
