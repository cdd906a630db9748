package wording

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/dowse/dowse/internal/lang"
)

//go:embed thesaurus.txt
var thesaurusText string

// Senses is a set of the thesaurus's lines.
type Senses [3]uint64

// Or returns the union.
func (s Senses) Or(other Senses) Senses { return Senses(lang.Concepts(s).Or(lang.Concepts(other))) }

// Meets reports whether the sets share a sense.
func (s Senses) Meets(other Senses) bool { return lang.Concepts(s).Meets(lang.Concepts(other)) }

type thesaurus struct {
	byName, byKind map[string]Senses
	byStem         map[string]Senses // a phrase's stems are joined by spaces
	opens          map[string]bool   // the first stems of phrases
	homes          map[Senses]Senses // of each single sense
}

const longestPhrase = 4 // in words

var book = sync.OnceValue(func() *thesaurus {
	b := &thesaurus{map[string]Senses{}, map[string]Senses{}, map[string]Senses{}, map[string]bool{},
		map[Senses]Senses{}}
	homes := map[Senses]string{}
	for line := range strings.Lines(thesaurusText) {
		if line[0] == '#' {
			continue
		}
		columns := strings.Split(line, "|")
		var sense Senses
		sense[len(b.byName)/64] = 1 << (len(b.byName) % 64)
		kind := strings.TrimSpace(columns[1])
		b.byName[strings.TrimSpace(columns[0])], b.byKind[kind], homes[sense] = sense, b.byKind[kind].Or(sense),
			columns[2]
		for phrase := range strings.SplitSeq(columns[3], ",") {
			b.add(stemsOf(lang.Split(phrase)), sense)
		}
	}
	for sense, names := range homes {
		for name := range strings.FieldsSeq(names) {
			b.homes[sense] = b.homes[sense].Or(b.byName[name])
		}
	}
	return b
})

func (b *thesaurus) add(stems []string, sense Senses) {
	key := strings.Join(stems, " ")
	b.byStem[key] = b.byStem[key].Or(sense)
	b.opens[stems[0]] = b.opens[stems[0]] || len(stems) > 1
}

func stemsOf(words []string) []string {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = lang.Stem(word)
	}
	return stems
}

// phraseAt returns the length of the longest known phrase that the stems start with, which is at least 1.
func (b *thesaurus) phraseAt(stems []string) (length int, senses Senses) {
	for n := min(len(stems), longestPhrase); n > 1 && b.opens[stems[0]]; n-- {
		if senses, known := b.byStem[strings.Join(stems[:n], " ")]; known {
			return n, senses
		}
	}
	return 1, b.byStem[stems[0]]
}

// Sense returns the senses with the given names, which the thesaurus must hold.
func Sense(names ...string) (set Senses) {
	for _, name := range names {
		sense, known := book().byName[name]
		if !known {
			panic("wording: no sense named " + name)
		}
		set = set.Or(sense)
	}
	return set
}

// Verbs returns the senses that are something to do.
func Verbs() Senses { return book().byKind["verb"] }

// Places returns the senses that are a part of an application, such as its settings.
func Places() Senses { return book().byKind["place"] }

// Homes returns the senses under which applications keep these, as they keep the language under the settings.
func (s Senses) Homes() (homes Senses) {
	for at, set := range s {
		for ; set != 0; set &= set - 1 {
			var sense Senses
			sense[at] = set & -set
			homes = homes.Or(book().homes[sense])
		}
	}
	return homes
}
