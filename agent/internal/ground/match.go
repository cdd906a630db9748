package ground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/meaning"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
)

// How near a word is to a term: the same word, a synonym, its gloss, or one that the vectors find related.
const (
	same    = 1
	synonym = 0.7
	glossed = 0.6
	related = 0.45
)

// A figure such as 1.0 or -2:00 is one term.
var figure = pattern.Lazy(`\b\d+(?:\.\d+)+\b|[+-]\d+:\d\d`)

// isPersonal knows a label such as "My page" or "Assigned to me".
func isPersonal(text string) bool {
	text = " " + strings.ToLower(text) + " "
	has := func(words string) bool { return strings.Contains(text, words) }
	return slices.ContainsFunc([]string{" my ", " your ", " to me ", " by me ", " to you ", " by you "}, has) &&
		text != " my "
}

// termsOf reads a text with its counts in figures, and with a term for saying that something is the user's own.
var termsOf = wording.Memoized(func(text string) wording.Terms {
	const mostFigures = 4
	var figures []string
	rest := text
	if strings.ContainsAny(text, "0123456789") { // the patterns are slow, and most labels have no use for them
		figures, rest = figure().FindAllString(text, mostFigures), figure().ReplaceAllString(text, " ")
	}
	terms := slices.Clone(wording.Read(rest))
	for i, term := range terms {
		if isCount(term.Word) || term.Word == "one" {
			terms[i].Stem = strconv.FormatFloat(wording.Numbers(term.Word)[0], 'f', -1, 64)
		}
	}
	if isPersonal(text) {
		terms = append(terms, wording.Term{Word: "mine", Stem: "mine"})
	}
	for _, whole := range figures {
		terms = append(terms, wording.Term{Word: whole, Stem: whole})
	}
	return terms
})

// labelOf returns the words of a label that tell it from others.
var labelOf = wording.Memoized(func(label string) wording.Terms {
	terms := termsOf(wording.Head(label))
	rest := terms.Without(func(t wording.Term) bool { return isChatter(t.Word) && t.Senses == wording.Senses{} })
	if len(rest) == 0 {
		return terms
	}
	return rest
})

func vectorOf(word string) []float32 {
	vector := make([]float32, meaning.Width)
	meaning.EmbeddedVectors().AddWord(vector, word)
	return meaning.Unit(vector)
}

// fit returns how near each word of the request is to a term.
func (r *Request) fit(term wording.Term) []float32 {
	if fits, known := r.fits[term.Word]; known {
		return fits
	}
	fits, vector := make([]float32, len(r.words)), vectorOf(term.Word)
	for i := range r.words {
		fits[i] = r.fitOne(i, term, vector)
	}
	r.fits[term.Word] = fits
	return fits
}

func (r *Request) fitOne(i int, term wording.Term, vector []float32) float32 {
	w, one := r.words[i], wording.Terms{term}
	var cosine float32
	if w.vector != nil && !wording.IsNumeral(term.Stem) {
		cosine = meaning.Dot(vector, w.vector)
	}
	isShortened := len(term.Word) == len("mon") && strings.HasPrefix(w.plain, term.Word) &&
		wording.Among(dayWords, strings.TrimSuffix(w.plain, "s"))
	switch {
	case term.Word == "mine":
		if r.is(i, " my me mine ") && r.telling.has(i) {
			return same
		}
	case isShortened, r.isPartOf(i, term), one.Share(w.terms) == 1 && (!lang.IsParticle(term.Word) || r.names.has(i)):
		return same
	case len(w.said) == len("RAM") && w.said == strings.ToUpper(w.said) && one.Cover(w.terms) == 1: // initials
		return synonym
	case r.names.has(i) && w.terms.Senses().Homes() != wording.Sense("language"), areOpposite(term, w):
	case one.Cover(w.terms) == 1 && !lang.IsParticle(w.plain):
		return synonym + 0.2*max(cosine, 0)
	case len(w.glosses) > 0 && one.Share(w.glosses) == 1 && r.telling.has(i):
		return min(max(cosine, glossed), synonym-0.01)
	case cosine >= related && r.telling.has(i):
		return min(cosine, synonym-0.01)
	}
	return 0
}

// isPartOf reports whether a word and its neighbour are written as one in a term, as in "Memberlist".
func (r *Request) isPartOf(i int, term wording.Term) bool {
	const shortest = 3
	for first := max(i-1, 0); first <= i && first+1 < len(r.words); first++ {
		a, b := r.words[first], r.words[first+1]
		rest, starts := strings.CutPrefix(term.Word, a.plain)
		if starts && a.Stop == "" && min(len(a.plain), len(b.plain)) >= shortest &&
			lang.Stem(rest) == lang.Stem(b.plain) {
			return true
		}
	}
	return false
}

// opposites are close in the thesaurus and by their vectors, and must never stand for each other.
var opposites = [][2]string{
	{" public ", " private "}, {" visible show shown showing display ", " hidden hide hiding invisible "},
	{" enable enabled ", " disable disabled "}, {" open ", " closed "}, {" online ", " offline "},
	{" active ", " deactivate suspend "},
}

func areOpposite(term wording.Term, w word) bool {
	a, b := term.Word, w.plain
	isPrefixed := slices.ContainsFunc([]string{"un", "in", "de", "dis", "non"}, func(prefix string) bool {
		return len(a) > 3 && len(b) > 3 && (lang.Stem(prefix+a) == lang.Stem(b) || lang.Stem(prefix+b) == lang.Stem(a))
	})
	return isPrefixed || slices.ContainsFunc(opposites, func(pair [2]string) bool {
		return wording.Among(pair[0], a) && wording.Among(pair[1], b) ||
			wording.Among(pair[1], a) && wording.Among(pair[0], b)
	})
}

// A match is what a request has of a label.
type match struct {
	credit
	words Set
	cover float32 // of the label, from 0 to 1
	best  float32 // of its terms
}

// find matches each term of a label with the nearest of some words. A name of several parts counts only whole.
func (r *Request) find(label wording.Terms, among Set, least float32) (m match) {
	among = r.spelledBy(label, among)
	for _, term := range label {
		fits, best, nearest := r.fit(term), least, Set(0)
		for i := range among.all() {
			if fits[i] > best {
				best, nearest = fits[i], 0
			}
			if fits[i] == best {
				nearest |= 1 << i
			}
		}
		if nearest != 0 {
			m.raise(nearest, best)
			m.words, m.cover, m.best = m.words|nearest, m.cover+best/float32(len(label)), max(m.best, best)
		}
	}
	return m
}

// spelledBy leaves out each word of several parts, such as a quotation, that a text does not have all of.
func (r *Request) spelledBy(text wording.Terms, words Set) Set {
	for i := range words.all() {
		if own := r.words[i].own; len(own) != 1 && own.Share(text) < 1 {
			words &^= 1 << i
		}
	}
	return words
}

// mention credits the words that a text about the page has. A name must be there as it is spelled.
func (r *Request) mention(into *credit, text wording.Terms, among Set, worth float32) {
	among &^= r.days | r.contrast
	into.raise(r.find(text, among&r.names, same).words, worth)
	common := r.spelledBy(text, among&^r.names)
	for _, term := range text {
		fits := r.fit(term)
		for i := range common.all() {
			into[i] = max(into[i], worth*fits[i])
		}
	}
}

// Spelling returns the words that a text has.
func (r *Request) Spelling(text string) Set {
	return recalled(r.spelled, text, func(text string) Set { return r.find(termsOf(text), r.everything(), same).words })
}

// recalled works something out once for each text, if there is a map to keep it in.
func recalled[T any](known map[string]T, text string, workOut func(string) T) T {
	result, isKnown := known[text]
	if !isKnown {
		if result = workOut(text); known != nil {
			known[text] = result
		}
	}
	return result
}

// Showing returns the words that stand somewhere in a long text.
func (r *Request) Showing(text string) Set {
	return recalled(r.shown, text, func(text string) Set {
		text = strings.ToLower(text)
		return r.where(func(w word) bool {
			return !slices.ContainsFunc(w.own, func(t wording.Term) bool { return !strings.Contains(text, t.Stem) })
		})
	})
}

// Lacks reports whether a long text does not have one of the request's names.
func (r *Request) Lacks(text string) bool { return r.named()&^r.Showing(text) != 0 }

// Mentions returns the words that are some terms, or mean the same.
func (r *Request) Mentions(terms wording.Terms) Set {
	return r.find(terms, r.everything(), related).words
}
