package lang

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/matrix"
)

// maxTerms is how many terms of an ask count; a [Match] has a bit for each.
const maxTerms = 16

// How much a word counts for a term that it does not repeat.
const (
	synonymStrength = 0.85
	relatedStrength = 0.45
)

// Terms is a set of an ask's terms.
type Terms uint16

// A Term is a word or a phrase of an ask.
type Term struct {
	Role Role
	// Weight is the term's share in [Ask.Cover]. Callers may raise it for terms that are rare on a page.
	Weight float32

	text    string
	phrase  string  // all its words
	share   float32 // its cosine to the whole ask
	stems   []string
	concept *concept
	link    string // the filler that follows it
	// isName says that it is capitalised or a number.
	isName, isPlural bool
}

// An Ask is a description of a value, read as terms.
type Ask struct {
	Terms    []Term
	Concepts Concepts // that it names
	Related  Concepts // to those
	// Shape is what a text answer looks like: "title", "person", "name", "code",
	// "barcode", "place", "phone", "email", "web", "measure", "sentence" or "".
	Shape string
	// Head is the attribute asked for, and Which the terms that say whose or which one.
	Head, Which, All Terms

	vocabulary *Vocabulary
	matches    []Match // by word
	vector     []float32
	probes     matrix.Matrix
	asksClause bool // it is a clause, such as "what it runs on", so its last word names no attribute
}

// NewAsk reads an ask. It is not safe for concurrent use.
func NewAsk(text string) *Ask { return NewVocabulary(0).Ask(text) }

// Ask reads an ask that will be compared with words of v.
func (v *Vocabulary) Ask(text string) *Ask {
	a := v.LiteralAsk(text)
	a.setProbes(text)
	return a
}

// LiteralAsk reads an ask that matches only by stem and through the lexicon, for where a guess must not count.
func (v *Vocabulary) LiteralAsk(text string) *Ask {
	a := &Ask{vocabulary: v}
	words, offsets := v.ReadAt(text)
	var previous *concept
	for i, w := range words {
		e := v.entries[w]
		isName := i > 0 && isCapitalised(text[offsets[i]:])
		switch {
		case e.concept != nil && e.concept == previous:
			last := &a.Terms[len(a.Terms)-1]
			last.phrase += " " + e.text
			if !e.filler {
				last.stems = append(last.stems, e.stem)
			}
			continue
		case len(a.Terms) == maxTerms, e.filler && e.concept == nil, isAuxiliary(e.stem) && v.byText[e.stem] == w:
			previous = nil
			if len(a.Terms) > 0 {
				a.Terms[len(a.Terms)-1].link = cmp.Or(a.Terms[len(a.Terms)-1].link, e.text)
			} else if e.text == "what" || e.text == "whether" || e.text == "how" {
				a.asksClause = true
			}
			continue
		}
		a.add(e, isName)
		previous = e.concept
	}
	a.findHead()
	return a
}

// isAuxiliary knows words that label a value on a page but are only grammar in an ask.
func isAuxiliary(stem string) bool { return stem == "was" || stem == "by" }

func (a *Ask) add(e entry, isName bool) {
	t := Term{
		text: e.text, phrase: e.text, Weight: 1, concept: e.concept,
		isName: isName || classOf(rune(e.text[0])) == digit, isPlural: strings.HasSuffix(e.text, "s"),
	}
	if !e.filler {
		t.stems = []string{e.stem}
	}
	if e.concept != nil {
		a.Concepts, a.Related = a.Concepts.Or(e.concept.set), a.Related.Or(e.concept.related)
		if !isName && e.concept.role != Place {
			t.Role = e.concept.role
		}
	}
	if t.Role == Subject {
		t.Weight = 0.25
	}
	a.All |= 1 << len(a.Terms)
	a.Terms = append(a.Terms, t)
}

// findHead finds the term that names the attribute, and sorts the others.
func (a *Ask) findHead() {
	vague := Named("title count user date link")
	head := a.headAt(vague)
	if head >= 0 {
		t := &a.Terms[head]
		a.Head, t.Weight = 1<<head, 1
		if t.Role == Qualifier || t.Role == Subject {
			t.Role, t.concept = Attribute, nil
		}
		if t.concept != nil {
			a.Shape = t.concept.shape
		}
	}
	for i := range a.Terms {
		switch t := &a.Terms[i]; {
		case i == head:
		case t.Role == Attribute && t.concept.set.Meets(vague):
			t.Weight = 0.3
		case t.Role != Subject:
			a.Which |= 1 << i
		}
	}
}

// headAt prefers what is counted, then the first attribute that says more than
// "name" does, and then the word that ends the ask's first phrase.
func (a *Ask) headAt(vague Concepts) int {
	head, counts := -1, Named("count")
	for i, t := range a.Terms {
		switch {
		case t.Role != Attribute:
		case head < 0 && t.concept.set.Meets(counts) && i+1 < len(a.Terms) && (t.link == "" || t.link == "of"):
			return a.counted(i + 1)
		case head >= 0 && a.Terms[head].link == "s" && !t.concept.set.Meets(vague):
			head = i
		case head < 0, a.Terms[head].concept.set.Meets(vague) && !t.concept.set.Meets(vague) && a.phraseEnd(head) >= i:
			head = i
		}
	}
	if len(a.Terms) == 0 || a.asksClause {
		return head
	}
	if end := a.phraseEnd(0); (head < 0 || head > end) && a.Terms[end].Role == Qualifier && !a.Terms[end].isName {
		return end
	}
	return head
}

// counted returns the noun of a phrase such as "open issues" or "stars Tokio has".
func (a *Ask) counted(from int) int {
	for i := from; i <= a.phraseEnd(from) && !a.Terms[i].isName; i++ {
		if a.Terms[i].isPlural {
			return i
		}
	}
	return from
}

// phraseEnd returns the last term before a word such as "of" or "for".
func (a *Ask) phraseEnd(from int) int {
	for from+1 < len(a.Terms) && (a.Terms[from].link == "" || a.Terms[from].link == "s") {
		from++
	}
	return from
}

// WithRole returns the terms that play a role.
func (a *Ask) WithRole(role Role) (terms Terms) {
	for i, t := range a.Terms {
		if t.Role == role {
			terms |= 1 << i
		}
	}
	return terms
}

// A Match says which terms of an ask a text holds, and how. Its fields are grouped because
// only a struct of up to four stays in registers, which makes [Match.Or] several times quicker.
type Match struct {
	heldTerms
	wordCounts
	cosines uint64 // a byte for each term: that of the nearest word
	vectorSums
}

type (
	heldTerms struct{ Same, Synonym, Related Terms }
	// wordCounts are the text's words, fillers aside, and those that match.
	wordCounts struct{ Words, Hits uint8 }
	vectorSums struct{ dot, instance, square float32 }
)

// Or returns the match of two texts together.
func (m Match) Or(other Match) Match {
	sum := func(a, b uint8) uint8 { return uint8(min(int(a)+int(b), 255)) }
	return Match{
		heldTerms{m.Same | other.Same, m.Synonym | other.Synonym, m.Related | other.Related},
		wordCounts{sum(m.Words, other.Words), sum(m.Hits, other.Hits)},
		higherBytes(m.cosines, other.cosines),
		vectorSums{m.dot + other.dot, m.instance + other.instance, m.square + other.square},
	}
}

// Found returns the terms that the text holds, as they are or as synonyms.
func (m Match) Found() Terms { return m.Same | m.Synonym }

// Precision returns the share of the text's words that match.
func (m Match) Precision() float32 { return float32(m.Hits) / float32(max(m.Words, 1)) }

// Compare matches words of the ask's vocabulary against it.
func (a *Ask) Compare(words []Word) (m Match) {
	if len(a.matches) < len(a.vocabulary.entries) {
		a.compareNewEntries()
	}
	for _, w := range words {
		m = m.Or(a.matches[w])
	}
	return m
}

func (a *Ask) compareNewEntries() {
	entries := a.vocabulary.entries
	a.matches = slices.Grow(a.matches, cap(entries)-len(a.matches))
	for batch := range slices.Chunk(entries[len(a.matches):], probedAtOnce) {
		products := a.probe(batch)
		for i := range batch {
			m := a.compareLetters(&batch[i])
			if products.Rows > 0 {
				a.addMeaning(&m, &batch[i], products.Row(i))
			}
			if m.Same|m.Synonym|m.Related != 0 {
				m.Hits = 1
			}
			a.matches = append(a.matches, m)
		}
	}
}

// compareLetters matches a word by its stem and through the lexicon.
func (a *Ask) compareLetters(e *entry) (m Match) {
	if e.filler && e.concept == nil {
		return m
	}
	for i := range a.Terms {
		t, bit := &a.Terms[i], Terms(1)<<i
		synonym := t.concept != nil && t.concept.set.Meets(e.concepts)
		switch same := slices.Contains(t.stems, e.stem); {
		case same && (synonym || t.isSpelledAs(e)):
			m.Same |= bit
		case synonym && t.Role != Qualifier && t.Role != Subject:
			m.Synonym |= bit
		case same, synonym && t.Role == Qualifier, t.concept != nil && t.concept.related.Meets(e.concepts),
			len(t.stems) == 1 && shareRoot(t.stems[0], e.stem):
			m.Related |= bit
		}
	}
	m.Words = 1
	return m
}

// shareRoot joins "electric" with "electrician" and finds words inside compounds.
func shareRoot(asked, stem string) bool {
	const root = 5
	return len(asked) >= root && len(stem) >= root && (asked[:root] == stem[:root] || strings.Contains(stem, asked))
}

// Cover returns the weighted share of the given terms that a match holds, from 0 to 1.
func (a *Ask) Cover(m Match, terms Terms) float32 {
	if (m.Same|m.Synonym|m.Related)&terms == 0 {
		return 0
	}
	var held, all float32
	for ; terms != 0; terms &= terms - 1 {
		weight := a.Terms[bits.TrailingZeros16(uint16(terms))].Weight
		switch bit := terms & -terms; {
		case m.Same&bit != 0:
			held += weight
		case m.Synonym&bit != 0:
			held += weight * synonymStrength
		case m.Related&bit != 0:
			held += weight * relatedStrength
		}
		all += weight
	}
	return held / all
}

// Match returns the weighted share of the ask that a text holds, from 0 to 1.
func (a *Ask) Match(text string) float64 {
	return float64(a.Cover(a.Compare(a.vocabulary.Read(text)), a.All))
}

// Naming returns the terms that stand for any of the concepts.
func (a *Ask) Naming(concepts Concepts) (terms Terms) {
	for i, t := range a.Terms {
		if t.concept != nil && t.concept.set.Meets(concepts) {
			terms |= 1 << i
		}
	}
	return terms
}

func isCapitalised(text string) bool {
	return len(text) > 1 && classOf(rune(text[0])) == upper && classOf(rune(text[1])) == lower
}

// isSpelledAs reports whether a word with the term's stem is the term, though the lexicon does not join them.
func (t *Term) isSpelledAs(e *entry) bool {
	sameWord := len(e.phrases) == 0 && e.text == t.text
	return len(t.stems) == 1 && (t.concept == nil || e.concept == nil || t.isName || sameWord)
}
