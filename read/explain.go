package read

import (
	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/locator"
)

// MaxCandidates is how many candidates Options.Explain lists for a field.
const MaxCandidates = 25

func (f *finder) explain() map[string][]Candidate {
	explained := map[string][]Candidate{}
	for _, s := range f.searches {
		listed := []Candidate{}
		for _, c := range s.rankings[0].choices {
			if len(listed) == MaxCandidates {
				break
			}
			if candidate, ok := explainChoice(s.offers[0], c); ok {
				listed = append(listed, candidate)
			}
		}
		explained[s.field.path()] = listed
	}
	for _, s := range f.partSearches {
		explained[s.field.path()] = s.explain()
	}
	return explained
}

func explainChoice(offer *candidates.Offer, c choice) (Candidate, bool) {
	for _, m := range c.mentions {
		candidate := Candidate{Probability: round(c.probability), Evidence: offer.Explain(m.Mention)}
		if offer.Rows != nil {
			candidate.Rule = offer.ColumnRule(m.Mention)
		} else if rules := offer.Rules(m.Mention, 1); len(rules) > 0 {
			candidate.Rule = rules[0].Rule
		}
		if m.Ambiguous {
			candidate.Selector, candidate.Value = offer.Prover().Unique(m.Element), m.Text
			return candidate, true
		}
		if candidate.Rule != nil {
			candidate.Selector = candidate.Rule.Selector
			candidate.Value, candidate.Typed = shape(m.Members != nil, readingsOf(m.Mention))
			return candidate, true
		}
	}
	return Candidate{}, false
}

func readingsOf(m *candidates.Mention) (readings []locator.Reading) {
	if m.Members == nil {
		return []locator.Reading{{Text: m.Text, Value: m.Value}}
	}
	for _, member := range m.Members {
		readings = append(readings, readingsOf(member)...)
	}
	return readings
}

// shown returns the likeliest mention that a reader sees, or else the likeliest.
func (c choice) shown() *candidates.Mention {
	for _, m := range c.mentions {
		if m.Shown() {
			return m.Mention
		}
	}
	return c.mentions[0].Mention
}
