package lang

import (
	_ "embed"
	"math/bits"
	"strings"
	"sync"
)

//go:embed lexicon.txt
var lexiconText string

// A Role is the part that a word plays in an ask.
type Role uint8

// The roles. A qualifier is any word that the lexicon lacks, such as "Pro".
const (
	Qualifier Role = iota
	Attribute
	Modifier
	Subject
	Place
)

// Concepts is a set of the lexicon's concepts.
type Concepts [3]uint64

// Or returns the union.
func (c Concepts) Or(other Concepts) Concepts {
	return Concepts{c[0] | other[0], c[1] | other[1], c[2] | other[2]}
}

// And returns the intersection.
func (c Concepts) And(other Concepts) Concepts {
	return Concepts{c[0] & other[0], c[1] & other[1], c[2] & other[2]}
}

// Without returns the difference.
func (c Concepts) Without(other Concepts) Concepts {
	return Concepts{c[0] &^ other[0], c[1] &^ other[1], c[2] &^ other[2]}
}

// Meets reports whether the sets share a concept.
func (c Concepts) Meets(other Concepts) bool { return c[0]&other[0]|c[1]&other[1]|c[2]&other[2] != 0 }

// Len returns the number of concepts.
func (c Concepts) Len() int {
	return bits.OnesCount64(c[0]) + bits.OnesCount64(c[1]) + bits.OnesCount64(c[2])
}

// Named returns the concepts with the given names, which the lexicon must hold.
func Named(names string) (set Concepts) {
	for name := range strings.FieldsSeq(names) {
		c, ok := lexicon().byName[name]
		if !ok {
			panic("lang: no concept named " + name)
		}
		set = set.Or(c.set)
	}
	return set
}

// Wordings returns the words and phrases that the lexicon lists for a concept, such as "next".
func Wordings(name string) []string { return strings.Split(lexicon().byName[name].listed, ", ") }

// ConceptOf returns the name of the concept that a whole text stands for, such as "phone" for "Telefon", or "".
func ConceptOf(text string) string {
	ask := NewVocabulary(0).LiteralAsk(text)
	if len(ask.Terms) != 1 || ask.Terms[0].concept == nil {
		return ""
	}
	return ask.Terms[0].concept.name
}

// WithRole returns all concepts of a role.
func WithRole(role Role) Concepts { return lexicon().byRole[role] }

type concept struct {
	name         string
	set, related Concepts
	role         Role
	shape        string
	listed       string // its words, parted by commas
}

type phrase struct {
	stems   []string
	concept *concept
}

type dictionary struct {
	byName   map[string]*concept
	byRole   [Place + 1]Concepts
	byWord   map[string]*concept // by the word as listed, and then by its stem
	phrases  map[string][]phrase // by the first stem
	unspaced []phrase            // found inside longer runs of their script
}

var lexicon = sync.OnceValue(func() *dictionary {
	d := &dictionary{
		byName: map[string]*concept{}, byWord: make(map[string]*concept, 3000), phrases: map[string][]phrase{},
	}
	roles := map[string]Role{"attribute": Attribute, "modifier": Modifier, "subject": Subject, "place": Place}
	related, stems := map[*concept]string{}, map[string]*concept{}
	for line := range strings.Lines(lexiconText) {
		columns := strings.Split(line, "|")
		if line[0] == '#' || len(columns) < 5 {
			continue
		}
		c := &concept{role: roles[strings.TrimSpace(columns[1])], shape: strings.TrimSpace(columns[2])}
		c.name, c.listed = strings.TrimSpace(columns[0]), strings.TrimSpace(columns[4])
		c.set[len(d.byName)/64] = 1 << (len(d.byName) % 64)
		d.byName[c.name], related[c] = c, columns[3]
		d.byRole[c.role] = d.byRole[c.role].Or(c.set)
		for entry := range strings.SplitSeq(columns[4], ",") {
			d.add(strings.Fields(entry), c, stems)
		}
	}
	for stem, c := range stems {
		if d.byWord[stem] == nil {
			d.byWord[stem] = c
		}
	}
	for c, names := range related {
		for name := range strings.FieldsSeq(names) {
			c.related = c.related.Or(d.byName[name].set)
		}
	}
	return d
})

func (d *dictionary) add(entry []string, c *concept, stems map[string]*concept) {
	switch word := entry[0]; {
	case isUnspaced(word):
		d.unspaced = append(d.unspaced, phrase{entry, c})
	case len(entry) == 1:
		d.byWord[word] = c
		if stems[Stem(word)] == nil {
			stems[Stem(word)] = c
		}
	default:
		for i := range entry {
			entry[i] = Stem(entry[i])
		}
		d.phrases[entry[0]] = append(d.phrases[entry[0]], phrase{entry, c})
	}
}

// lookUp returns the concept of a word, or nil, and every concept inside it.
func (d *dictionary) lookUp(word, stem string) (found *concept, all Concepts) {
	if isUnspaced(word) {
		for _, p := range d.unspaced {
			if strings.Contains(word, p.stems[0]) {
				found, all = p.concept, all.Or(p.concept.set)
			}
		}
		return found, all
	}
	found = d.byWord[word]
	if found == nil {
		found = d.byWord[stem]
	}
	if found != nil {
		return found, found.set
	}
	return nil, d.inCompound(stem)
}

// inCompound reads names such as "saleprice" and words such as "Verkaufspreis".
func (d *dictionary) inCompound(word string) (all Concepts) {
	const least = 3
	for at := least; at <= len(word)-least && len(word) < 24; at++ {
		tail := d.byWord[word[at:]]
		if tail == nil {
			continue
		}
		if head := d.byWord[word[:at]]; head != nil {
			return head.set.Or(tail.set)
		}
		if len(word)-at > least+1 && tail.role != Subject {
			all = tail.set
		}
	}
	return all
}
