package read

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
)

// A ranking holds the values that a page offers for a field, likeliest first.
type ranking struct {
	choices []choice
	none    float64
}

// A choice is one value with the mentions of it, likeliest first.
type choice struct {
	probability float64
	mentions    []likely
}

type likely struct {
	*candidates.Mention
	probability float64
}

// rankingOf adds up the probabilities of the mentions of each value.
func rankingOf(offer *candidates.Offer, answer decide.Answer) ranking {
	r, places := ranking{none: answer.None}, map[uint64]int{}
	for i, m := range offer.Mentions {
		at, seen := places[m.Key]
		if !seen {
			at, places[m.Key], r.choices = len(r.choices), len(r.choices), append(r.choices, choice{})
		}
		c := &r.choices[at]
		c.probability += answer.Probabilities[i]
		c.mentions = append(c.mentions, likely{m, answer.Probabilities[i]})
	}
	for _, c := range r.choices {
		slices.SortStableFunc(c.mentions, func(a, b likely) int { return cmp.Compare(b.probability, a.probability) })
	}
	r.sort()
	if offer.Many || offer.Rows != nil {
		r.pool(offer)
	}
	if offer.Example != "" && len(r.choices) > 0 {
		r.choices, r.none = r.choices[:1], 0
		r.choices[0].probability = 1
	}
	return r
}

func (r ranking) sort() {
	slices.SortStableFunc(r.choices, func(a, b choice) int { return cmp.Compare(b.probability, a.probability) })
}

// pool gives the likeliest list the probability of those that are nearly the
// same. Of columns that agree it takes the one that fills most rows.
func (r ranking) pool(offer *candidates.Offer) {
	for i := 1; i < len(r.choices); i++ {
		best, other := &r.choices[0], &r.choices[i]
		if !offer.Agree(best.mentions[0].Mention, other.mentions[0].Mention) {
			continue
		}
		isFuller := len(other.mentions[0].Members) > len(best.mentions[0].Members)
		if offer.Rows != nil && other.probability > floor && isFuller {
			best.mentions, other.mentions = other.mentions, best.mentions
		}
		best.probability, other.probability = best.probability+other.probability, 0
	}
}

func (r ranking) best() float64 {
	if len(r.choices) == 0 {
		return 0
	}
	return r.choices[0].probability
}

// reason says why no value is sure enough. It is ambiguous only where the page likely holds
// the value and there are rivals for it, or where the one likely text can be read in two ways.
func (r ranking) reason() Reason {
	const leastRival, mostNone = 0.1, 0.3
	hasRivals := len(r.choices) > 1 && r.choices[1].probability >= leastRival && r.none < mostNone
	if hasRivals || r.best() >= LeastConfidence {
		return Ambiguous
	}
	return Absent
}

// choiceOf returns the value with the given key, or else an empty choice.
func (r ranking) choiceOf(key uint64) choice {
	for _, c := range r.choices {
		if c.mentions[0].ValueKey() == key {
			return c
		}
	}
	return choice{}
}

func (r ranking) probabilityOf(key uint64) float64 { return r.choiceOf(key).probability }

// mentions returns those of every value, the likeliest first.
func (r ranking) mentions() (all []*candidates.Mention) {
	for _, c := range r.choices {
		all = append(all, c.startingWith(nil)...)
	}
	return all
}

func (c choice) likeliest() *candidates.Mention {
	if len(c.mentions) == 0 {
		return nil
	}
	return c.mentions[0].Mention
}

// startingWith returns the mentions of the value, with one of them, which may be nil, first.
func (c choice) startingWith(first *candidates.Mention) (mentions []*candidates.Mention) {
	if first != nil {
		mentions = append(mentions, first)
	}
	for _, m := range c.mentions {
		if m.Mention != first {
			mentions = append(mentions, m.Mention)
		}
	}
	return mentions
}
