package lang

import "strings"

// A Word is an index into a [Vocabulary].
type Word int32

type entry struct {
	text     string
	stem     string
	concept  *concept // nil for a qualifier
	concepts Concepts
	filler   bool
	phrases  []phrase // that begin with this word
	sense             // once an ask has needed it
}

// A Vocabulary looks each word of a page up once. It is not safe for concurrent use.
type Vocabulary struct {
	entries  []entry
	byText   map[string]Word
	inPhrase map[phraseWord]Word
	senses   senses
}

// A phraseWord is a word whose meaning is that of the phrase it stands in.
type phraseWord struct {
	word    Word
	concept *concept
}

// NewVocabulary returns an empty vocabulary with room for about size words.
func NewVocabulary(size int) *Vocabulary {
	return &Vocabulary{
		entries: make([]entry, 0, size), byText: make(map[string]Word, size), inPhrase: map[phraseWord]Word{},
		senses: senses{byNumber: map[string]sense{}},
	}
}

// Read returns the words of a text.
func (v *Vocabulary) Read(text string) []Word {
	words, _ := v.read(text, make([]Word, 0, 1+len(text)/5), nil)
	return words
}

// ReadAt returns the words of a text with the offset of each.
func (v *Vocabulary) ReadAt(text string) ([]Word, []int32) {
	return v.read(text, make([]Word, 0, len(text)/5), make([]int32, 0, len(text)/5))
}

func (v *Vocabulary) read(text string, words []Word, offsets []int32) ([]Word, []int32) {
	for start, end := range Spans(text) {
		words = append(words, v.word(text[start:end]))
		if offsets != nil {
			offsets = append(offsets, int32(start))
		}
	}
	for i := 0; i < len(words); i++ {
		if p := v.longestPhrase(words[i:]); p != nil {
			for j := range p.stems {
				words[i+j] = v.within(words[i+j], p.concept)
			}
			i += len(p.stems) - 1
		}
	}
	return words, offsets
}

func (v *Vocabulary) word(text string) Word {
	w, known := v.byText[text]
	if known {
		return w
	}
	if folded := strings.ToLower(text); folded != text {
		w = v.word(folded)
	} else {
		d, e := lexicon(), entry{text: text, stem: Stem(text), filler: IsFiller(text)}
		if classOf(rune(text[0])) != digit {
			e.concept, e.concepts = d.lookUp(text, e.stem)
			e.phrases = d.phrases[e.stem]
		}
		w, v.entries = Word(len(v.entries)), append(v.entries, e)
	}
	v.byText[text] = w
	return w
}

func (v *Vocabulary) longestPhrase(words []Word) (longest *phrase) {
	phrases := v.entries[words[0]].phrases
	for i := range phrases {
		p := &phrases[i]
		matches := len(p.stems) <= len(words) && (longest == nil || len(p.stems) > len(longest.stems))
		for j := 1; matches && j < len(p.stems); j++ {
			matches = v.entries[words[j]].stem == p.stems[j]
		}
		if matches {
			longest = p
		}
	}
	return longest
}

func (v *Vocabulary) within(w Word, c *concept) Word {
	key := phraseWord{w, c}
	inside, known := v.inPhrase[key]
	if !known {
		inside = Word(len(v.entries))
		e := v.entries[w]
		v.entries = append(v.entries, entry{text: e.text, stem: e.stem, concept: c, concepts: c.set, filler: e.filler})
		v.inPhrase[key] = inside
	}
	return inside
}

// Concepts returns all that the words mean.
func (v *Vocabulary) Concepts(words []Word) (all Concepts) {
	for _, w := range words {
		all = all.Or(v.entries[w].concepts)
	}
	return all
}

// Known returns the share of the words that the lexicon holds, fillers aside.
func (v *Vocabulary) Known(words []Word) float32 {
	known, all := 0, 0
	for _, w := range words {
		if e := &v.entries[w]; !e.filler {
			all++
			if e.concept != nil {
				known++
			}
		}
	}
	return float32(known) / float32(max(all, 1))
}

// Text returns a word in lower case.
func (v *Vocabulary) Text(w Word) string { return v.entries[w].text }

// Stem returns the stem of a word.
func (v *Vocabulary) Stem(w Word) string { return v.entries[w].stem }
