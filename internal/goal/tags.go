package goal

import (
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/internal/meaning"
)

// An Act is what a whole goal asks for. train/data/goals/README.md describes the acts and the roles.
type Act int

// The acts.
const (
	Views Act = iota
	Narrows
	Creates
	Comments
	Edits
	Does
	Deletes
	Steps
	acts
)

// A Role is what a word of a goal is for.
type Role int

// The roles.
const (
	Chatter Role = iota
	Thing
	Sort // of thing
	Place
	Field
	Value
	Removed
	Former
	On
	Off
	Qualifier
	Deed
	roles
)

// TaggerOutputs names the acts, the roles, and whether a word begins a phrase.
var TaggerOutputs = strings.Fields("view narrow create comment edit do delete step - t k p f v x o on off q d begins")

var tagger = sync.OnceValue(func() *meaning.Tagger {
	t, err := meaning.NewTagger(TaggerOutputs)
	if err != nil {
		panic(err) // a test holds the file to its outputs
	}
	return t
})

// A Gist is what the tagger makes of a goal.
type Gist struct {
	Acts    [acts]float32 // the probability of each
	Phrases []*Phrase
}

// A Phrase is some neighbouring words with one role.
type Phrase struct {
	Role     Role
	Sureness float32  // the probability of that role, for the least sure of its words
	Glosses  []string // what applications usually call it, or the field that it is a value for
	Words    []Word
	Field    *Phrase // that names the field of a value, or nil
}

// A Tag says what one word is for.
type Tag struct {
	Roles  [roles]float32 // the probability of each
	Phrase *Phrase
}

// TaggerWords returns the words of a goal as the tagger takes them.
func TaggerWords(text string) (words []meaning.Word) {
	for _, t := range tokenize(text) {
		words = append(words, meaning.Word{Text: t.text, Quoted: t.quoted, Stop: t.stop})
	}
	return words
}

// GistOf returns that of a goal, or nil if the goal is too long.
func GistOf(text string) *Gist {
	words := TaggerWords(text)
	tokens, places := meaning.EmbeddedVectors().Sentence(words)
	if len(places) == 0 {
		return nil
	}
	gist, scores := &Gist{}, tagger().Scores(tokens)
	copy(gist.Acts[:], shares(scores.Row(0)[:acts]))
	var glosses [][]float32 // summed over each phrase
	for i, w := range words {
		row, tag := scores.Row(places[i])[acts:], &Tag{}
		copy(tag.Roles[:], shares(row[:roles]))
		role, last := Role(likeliest(tag.Roles[:])), len(gist.Phrases)-1
		if last < 0 || gist.Phrases[last].Role != role || role != Chatter && row[roles] > 0 {
			gist.Phrases, last = append(gist.Phrases, &Phrase{Role: role, Sureness: 1}), last+1
			glosses = append(glosses, make([]float32, len(tagger().Glosses)))
		}
		tag.Phrase = gist.Phrases[last]
		tag.Phrase.Sureness = min(tag.Phrase.Sureness, tag.Roles[role])
		tag.Phrase.Words = append(tag.Phrase.Words, Word{Text: w.Text, Quoted: w.Quoted, Stop: w.Stop, Tag: tag})
		for j, share := range shares(row[roles+1:][:len(tagger().Glosses)]) {
			glosses[last][j] += share
		}
	}
	for i, p := range gist.Phrases {
		p.keepGlosses(glosses[i])
	}
	gist.pairFields()
	return gist
}

// keepGlosses keeps the likely ones of the glosses, given the sum of their probabilities over the phrase's words.
func (p *Phrase) keepGlosses(sums []float32) {
	const most, least = 3, 0.15
	for at := likeliest(sums); len(p.Glosses) < most && sums[at] >= least*float32(len(p.Words)); at = likeliest(sums) {
		if sums[at] = 0; at > 0 && p.Role != Chatter {
			p.Glosses = append(p.Glosses, tagger().Glosses[at])
		}
	}
}

func likeliest(numbers []float32) int { return slices.Index(numbers, slices.Max(numbers)) }

func shares(scores []float32) []float32 {
	meaning.Softmax(scores)
	return scores
}
