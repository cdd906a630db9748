package lang

import (
	"math"
	"slices"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/meaning"
)

// The cosines from which a word counts as a term's synonym, or as related to it.
const (
	synonymCosine = 0.8
	relatedCosine = 0.55
)

// mostVectors bounds the memory for a page of junk words. Later words match by their letters alone.
const mostVectors = 30_000

// gradedTerms is how many of an ask's terms a [Match] keeps a cosine for.
const gradedTerms = 8

// The columns of an ask's probes that follow those of its terms.
const (
	wholeProbe = maxTerms + iota
	instanceProbe
)

// Sense returns the word that stands for another's meaning. Numbers mean the same if they are as long.
func Sense(word string) string {
	if classOf(rune(word[0])) != digit {
		return word
	}
	numbers := [...]string{"7", "42", "365", "2019", "90210", "1000000"}
	return numbers[min(len(word), len(numbers))-1]
}

// vectorOf returns the unit vector of a text.
func vectorOf(text string) []float32 {
	vector := make([]float32, meaning.Width)
	for _, word := range Split(text) {
		meaning.EmbeddedVectors().AddWord(vector, Sense(word))
	}
	return meaning.Unit(vector)
}

// A Notion is a meaning that asks are compared with.
type Notion struct{ vector []float32 }

// NewNotion returns the meaning of some words.
func NewNotion(text string) Notion { return Notion{vectorOf(text)} }

// Likeness returns the cosine between the ask and a notion.
func (a *Ask) Likeness(n Notion) float32 { return meaning.Dot(a.vector, n.vector) }

// A sense is the vector of a word, and its length.
type sense struct {
	vector *[meaning.Width]float32
	length float32
}

// noSense is that of the words past mostVectors.
var noSense = sense{vector: new([meaning.Width]float32)}

// probedAtOnce is how many words are compared together: few enough to stay in the processor's cache.
const probedAtOnce = 48

// senses makes the vectors of a vocabulary's entries.
type senses struct {
	count    int
	free     [][meaning.Width]float32
	byNumber map[string]sense
	// batch holds the vectors that are being probed, and products the result.
	batch, products []float32
}

func (s *senses) of(text string) sense {
	word := Sense(text)
	isNumber := classOf(rune(word[0])) == digit
	if isNumber && s.byNumber[word].vector != nil {
		return s.byNumber[word]
	}
	if s.count == mostVectors {
		return noSense
	}
	if len(s.free) == 0 {
		s.free = make([][meaning.Width]float32, min(s.count+4, probedAtOnce))
	}
	vector := &s.free[0]
	s.count, s.free = s.count+1, s.free[1:]
	meaning.EmbeddedVectors().AddWord(vector[:], word)
	made := sense{vector, float32(math.Sqrt(float64(meaning.Dot(vector[:], vector[:]))))}
	if isNumber {
		s.byNumber[word] = made
	}
	return made
}

// setProbes makes a matrix that turns a word's vector into its likeness to each term and to the whole ask.
func (a *Ask) setProbes(text string) {
	a.vector, a.probes = vectorOf(text), matrix.New(meaning.Width, matrix.Block)
	set := func(column int, vector []float32) {
		for i, number := range vector {
			a.probes.Row(i)[column] = number
		}
	}
	for i := range a.Terms {
		if t := &a.Terms[i]; classOf(rune(t.text[0])) != digit {
			vector := vectorOf(t.phrase)
			t.share = meaning.Dot(vector, a.vector)
			set(i, vector)
		}
	}
	set(wholeProbe, a.vector)
	set(instanceProbe, meaning.EmbeddedVectors().Instance(a.vector))
}

// probe returns a row for each entry, with the products of its vector and the probes.
// They hold until the next call. A literal ask gets none.
func (a *Ask) probe(entries []entry) matrix.Matrix {
	if a.vector == nil {
		return matrix.Matrix{}
	}
	s := &a.vocabulary.senses
	s.batch = slices.Grow(s.batch[:0], len(entries)*meaning.Width)
	for i := range entries {
		e := &entries[i]
		if e.vector == nil {
			e.sense = s.of(e.text)
		}
		s.batch = append(s.batch, e.vector[:]...)
	}
	s.products = append(s.products[:0], make([]float32, len(entries)*matrix.Block)...)
	products := matrix.Of(s.products, len(entries), matrix.Block)
	products.AddProduct(matrix.Of(s.batch, len(entries), meaning.Width), a.probes)
	return products
}

// addMeaning adds to the match of one word how near its meaning is.
func (a *Ask) addMeaning(m *Match, e *entry, products []float32) {
	length := e.length
	m.dot, m.instance, m.square = products[wholeProbe], products[instanceProbe], length*length
	if m.Words == 0 || length == 0 || classOf(rune(e.text[0])) == digit {
		return
	}
	for i := range a.Terms {
		t, bit, cosine := &a.Terms[i], Terms(1)<<i, products[i]/length
		// The lexicon tells apart what vectors hold close, such as the first and the last.
		differs := t.concept != nil && e.concept != nil && t.concept != e.concept
		switch {
		case m.Found()&bit != 0:
			cosine = max(cosine, synonymStrength)
		case cosine >= synonymCosine && !differs:
			m.Synonym, m.Related = m.Synonym|bit, m.Related&^bit
		case cosine >= relatedCosine && !differs:
			m.Related |= bit
		}
		if i < gradedTerms && cosine > 0 {
			m.cosines |= uint64(min(cosine, 1)*topCosine) << (8 * i)
		}
	}
	if m.dot >= relatedCosine*length && m.Found() == 0 && e.concept == nil {
		m.Related |= a.Head
	}
}

// topCosine stands for a cosine of 1, and leaves the top bit of its byte free.
const topCosine = 127

// higherBytes returns the higher of each pair of bytes, none of which has its top bit set.
func higherBytes(a, b uint64) uint64 {
	const tops = 0x8080808080808080
	aWins := (((a | tops) - b) & tops >> 7) * 0xFF
	return a&aWins | b&^aWins
}

// Meaning is about the cosine between a text and the whole ask. It is over 1 for a text that repeats itself.
func (m Match) Meaning() float32 { return m.dot / float32(math.Sqrt(float64(m.square)+1e-6)) }

// Instance is the same for a text as the answer to the ask, as "Thai" is to "the cuisine".
func (m Match) Instance() float32 { return m.instance / float32(math.Sqrt(float64(m.square)+1e-6)) }

// Nearness returns the weighted mean, over some terms, of the cosine to the nearest word of a text.
func (a *Ask) Nearness(m Match, terms Terms) float32 {
	var held, all float32
	for i := range min(len(a.Terms), gradedTerms) {
		if weight := a.Terms[i].Weight; terms>>i&1 != 0 {
			held, all = held+weight*m.Cosine(i), all+weight
		}
	}
	return held / max(all, 1e-6)
}

// Share returns how much of the ask's meaning lies in the weightiest of some terms:
// little in the "asking" of "the asking price", and much in "delivery".
func (a *Ask) Share(terms Terms) (share float32) {
	for i, t := range a.Terms {
		if terms>>i&1 != 0 {
			share = max(share, t.share)
		}
	}
	return share
}

// Farthest returns the cosine of the one of some terms that a text comes least near to.
func (a *Ask) Farthest(m Match, terms Terms) float32 {
	least := float32(1)
	for i := range min(len(a.Terms), gradedTerms) {
		if terms>>i&1 != 0 {
			least = min(least, m.Cosine(i))
		}
	}
	return least
}

// Cosine returns that between one of the first few terms and the nearest word of the text, or 0.
func (m Match) Cosine(term int) float32 { return float32(uint8(m.cosines>>(8*term))) / topCosine }
