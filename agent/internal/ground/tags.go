package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
)

// The tagger knows far more ways to ask than the grammar does, and errs more often on those that both know. So what it
// says only widens what a request may mean, and the models weigh the two against each other.

// sure is the probability from which the tagger's word is taken.
const sure = 0.85

// A phrase is one of the tagger's, with its words in the request.
type phrase struct {
	*goal.Phrase
	words Set
}

// chance returns the probability that a word has one of some roles.
func (w word) chance(roles ...goal.Role) float32 { return chanceOf(w.Word, roles...) }

func chanceOf(w goal.Word, roles ...goal.Role) (sum float32) {
	for _, role := range roles {
		if w.Tag != nil {
			sum += w.Tag.Roles[role]
		}
	}
	return sum
}

// asks returns the probability that the request asks for one of some acts, or 0 if it is not the end of its goal.
func (r *Request) asks(acts ...goal.Act) float32 {
	if r.gist == nil {
		return 0
	}
	return r.gist.Chance(acts...)
}

// addRegained adds, as a remark, the things and values among the words that the grammar has left out.
func (r *Request) addRegained(words []goal.Word) (rest []goal.Word) {
	for i, w := range words {
		plain := strings.ToLower(w.Text) // a count is in its clause already, in figures
		if !w.Aside || chanceOf(w, goal.Thing, goal.Value, goal.Removed) < 0.7 || len(r.words)+1 >= mostWords ||
			lang.IsGrammar(plain) && len(w.Tag.Phrase.Words) == 1 || isCount(plain) || plain == "one" {
			rest = append(rest, w)
			continue
		}
		if w.Aside = false; i+1 == len(words) || words[i+1].Tag == nil || words[i+1].Tag.Phrase != w.Tag.Phrase {
			w.Stop = ";"
		}
		r.regained |= 1 << len(r.words)
		r.add(w)
	}
	return rest
}

func (r *Request) markPhrases() {
	for i, w := range r.words {
		if w.Tag == nil {
			continue
		}
		at := slices.IndexFunc(r.phrases, func(p phrase) bool { return p.Phrase == w.Tag.Phrase })
		if at < 0 {
			at, r.phrases = len(r.phrases), append(r.phrases, phrase{Phrase: w.Tag.Phrase})
		}
		r.phrases[at].words |= 1 << i
	}
}

// tagged returns the words of the phrases that have one of some roles.
func (r *Request) tagged(roles ...goal.Role) (words Set) {
	for _, p := range r.phrases {
		if slices.Contains(roles, p.Role) {
			words |= p.words
		}
	}
	return words
}

// wordsOf returns those of a phrase, which may be nil.
func (r *Request) wordsOf(of *goal.Phrase) Set {
	return r.where(func(w word) bool { return w.Tag != nil && w.Tag.Phrase == of })
}

// searched returns the words that the tagger takes for a text to search for.
func (r *Request) searched() (words Set) {
	for _, p := range r.phrases {
		if p.Role == goal.Value && slices.Contains(p.Glosses, "search") && r.asks(goal.Narrows) > 0.5 {
			words |= p.words
		}
	}
	return words
}

// glossedAs returns the words of a deed whose likeliest gloss is in a list.
func (r *Request) glossedAs(list string) (words Set) {
	for _, p := range r.phrases {
		if p.Role == goal.Deed && len(p.Glosses) > 0 && wording.Among(list, p.Glosses[0]) && r.asks(goal.Does) > 0.5 {
			words |= p.words
		}
	}
	return words
}

func glossesOf(p *goal.Phrase) (terms wording.Terms) {
	for _, gloss := range p.Glosses {
		terms = append(terms, wording.Read(gloss)...)
	}
	return terms
}

// hearMood takes the tagger's act where the grammar has none. Where they differ, both stay possible.
func (r *Request) hearMood() {
	looks, isOpen := r.asks(goal.Views, goal.Narrows), !r.Views && !r.Makes && !r.Alters
	changes := r.asks(goal.Creates, goal.Comments, goal.Edits, goal.Does, goal.Deletes)
	switch {
	case looks >= sure && !r.Views:
		r.isPhrase = true
	case changes >= sure && r.opens && r.among(" link ") != 0: // to follow a link is not to subscribe
		r.gist = nil
	case changes >= sure && r.Views:
		r.Views, r.opens, r.isPhrase = false, false, true
	case r.asks(goal.Creates) >= sure && r.verbs == 0:
		r.Makes = true
	case r.asks(goal.Edits, goal.Deletes) >= sure && isOpen && r.verbs == 0:
		r.Alters = true
	case r.asks(goal.Edits) >= sure && r.Makes, r.asks(goal.Creates) >= sure && r.Alters:
		r.Makes, r.Alters = false, false
	}
}

// hearDeeds gives the words that say what is to be done the meaning of their gloss, as "delete" is of "gone".
func (r *Request) hearDeeds() {
	for _, p := range r.phrases {
		if p.Role != goal.Deed || len(p.Glosses) == 0 || r.asks(goal.Does, goal.Deletes) < 0.5 ||
			r.isForbidden(p.words.first()) {
			continue
		}
		gloss := wording.Read(p.Glosses[0])
		if gloss.Mean("delete") && r.asks(goal.Deletes) < sure || !isDeed(gloss) {
			continue
		}
		at := p.words.first()
		r.words[at].terms, r.deeds = append(r.words[at].terms, gloss...), r.deeds|1<<at
	}
}

// hearWeights lets a page leave over what is surely chatter, and not what is surely asked.
func (r *Request) hearWeights() {
	idle := r.where(func(w word) bool {
		return w.chance(goal.Chatter) >= sure && !w.Quoted && !strings.ContainsAny(w.said, "0123456789@")
	}) &^ r.verbs &^ r.given
	r.firm, r.remarks = r.firm&^idle, r.remarks|idle&r.telling
	asked := r.where(func(w word) bool {
		return w.chance(goal.Thing, goal.Sort, goal.Field, goal.Place) >= sure && !isChatter(w.plain) && len(w.own) > 0
	}) &^ r.verbs &^ r.contrast
	r.telling, r.remarks = r.telling|asked|r.deeds, r.remarks&^asked|r.regained&^asked
}

// hearValues adds those that only the tagger has marked off, and tells each of its values what its field may be called.
func (r *Request) hearValues() {
	for _, p := range r.phrases {
		from, to := p.words.first(), p.words.last()+1
		if p.Role != goal.Value || p.words != span(from, to) || p.words&r.aside != 0 {
			continue
		}
		at := slices.IndexFunc(r.values, func(v value) bool { return v.words == p.words })
		if at < 0 {
			at, r.values = len(r.values), append(r.values, r.introduce(r.valueOf(from, to, loose)))
		}
		r.values[at].phrase = p.Phrase
	}
}

// isTaggedFor reports whether the tagger would put a text into a field.
func (r *Request) isTaggedFor(t typed) bool {
	p := t.value.phrase
	if p == nil || t.takes != loose || t.Private != "" || t.IsSearchBox() && t.Aside || len(t.name) == 0 {
		return false
	}
	if p.Field != nil && (r.find(t.name, r.wordsOf(p.Field), related).cover > 0.3) {
		return true
	}
	glosses := glossesOf(p)
	isFree := p.Field == nil && (t.isChief && glosses.Has("name", "title", "subject") ||
		t.IsLongText() && glosses.Has("comment", "text", "message", "description", "content", "body"))
	return isFree || t.name.Cover(glosses) >= 0.5
}
