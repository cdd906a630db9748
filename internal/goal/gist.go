package goal

import (
	"cmp"
	"slices"
	"strings"
)

// Read is [Parse] with the tagger's opinion of each word and, on the last intent, of the whole goal.
func Read(text string) []Intent {
	intents := Parse(text)
	gist := GistOf(text)
	if gist == nil || len(intents) == 0 {
		return intents
	}
	var said []Word
	for _, p := range gist.Phrases {
		said = append(said, p.Words...)
	}
	next := 0
	for _, intent := range intents {
		for i, w := range intent.Words {
			// The grammar may have moved words, and has put some of its own between them.
			at := slices.IndexFunc(slices.Concat(said[next:], said[:next]), w.startsAs)
			if at >= 0 {
				at = (next + at) % len(said)
				intent.Words[i].Tag, next = said[at].Tag, at+1
			}
		}
	}
	intents[len(intents)-1].Gist = gist
	return intents
}

// startsAs reports whether a word is one that was said, or a quotation that the grammar has made from that one on.
func (w Word) startsAs(said Word) bool {
	bare := func(text string) string {
		return strings.ToLower(strings.ReplaceAll(strings.Trim(text, ":"), "’", "'"))
	}
	return bare(w.Text) == bare(said.Text) ||
		w.Quoted && said.Tag.Phrase.Role == Value && strings.HasPrefix(w.Text, said.Text+said.Stop+" ")
}

// Chance returns the probability that the goal asks for one of some acts.
func (g *Gist) Chance(acts ...Act) (sum float32) {
	for _, act := range acts {
		sum += g.Acts[act]
	}
	return sum
}

// pairFields gives the name of each field to the nearest value that has none, the nearest pairs first.
func (g *Gist) pairFields() {
	type pair struct {
		field, value *Phrase
		gap          float32
	}
	var pairs []pair
	for i, field := range g.Phrases {
		for j, value := range g.Phrases {
			if field.Role == Field && (value.Role == Value || value.Role == Removed) {
				pairs = append(pairs, pair{field, value, g.gap(i, j)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.gap, b.gap) })
	taken := map[*Phrase]bool{}
	for _, p := range pairs {
		if p.value.Field == nil && !taken[p.field] {
			p.value.Field, taken[p.field] = p.field, true
		}
	}
}

// gap says how far a value stands from a field's name, by the places of their phrases. It more often comes after.
func (g *Gist) gap(from, to int) (gap float32) {
	if from > to {
		from, to, gap = to, from, 0.6
	}
	for i, p := range g.Phrases[from:to] {
		for _, w := range p.Words {
			switch {
			case w.Stop != "" || p.Role == Chatter && strings.EqualFold(w.Text, "and"):
				gap += 2
			case i > 0 && (p.Role == Value || p.Role == Field):
				gap += 3
			case i > 0:
				gap += 0.1
			}
		}
	}
	return gap
}
