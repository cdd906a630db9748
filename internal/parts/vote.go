package parts

import (
	"math"
	"slices"
)

// A Ranking is a model's view of one page.
type Ranking struct {
	*Offer
	Choices []Choice
	None    float64
}

// Best returns the probability of the likeliest part.
func (r Ranking) Best() float64 {
	if len(r.Choices) == 0 {
		return 0
	}
	return r.Choices[0].Probability
}

// oddsOf returns the probability that a rule is right to find a part, which is nil where it finds none.
func (r Ranking) oddsOf(found *Part) float64 {
	if found == nil {
		return r.None
	}
	if at := slices.IndexFunc(r.Choices, func(c Choice) bool { return Agree(c.Part, found) }); at >= 0 {
		return r.Choices[at].Probability
	}
	return 0
}

// A Winner is the rule that fits some pages best.
type Winner struct {
	Proposal
	// Found holds what it finds in each offer's page, or nil.
	Offers     []*Offer
	Found      []*Part
	Confidence float64
}

// Vote returns the rule that finds the likeliest parts over all pages, and among equals the one that ages best.
// It returns nil if no page has a likely part.
func Vote(rankings []Ranking) (best *Winner) {
	const leastTried, floor, costWeight, mostTried = 0.15, 0.02, 0.04, 2
	bestScore := math.Inf(-1)
	for _, r := range rankings {
		for _, c := range r.Choices[:min(len(r.Choices), mostTried)] {
			if c.Probability < leastTried {
				break
			}
			for _, proposal := range r.Rules(c.Part) {
				w, score, pages := &Winner{Proposal: proposal}, -costWeight*proposal.Cost, 0.0
				for _, other := range rankings {
					found := other.Run(&proposal)
					w.Found, score = append(w.Found, found), score+math.Log(other.oddsOf(found)+floor)
					w.Offers = append(w.Offers, other.Offer)
					if found != nil {
						w.Confidence, pages = w.Confidence+other.oddsOf(found), pages+1
					}
				}
				if score > bestScore {
					w.Confidence, best, bestScore = w.Confidence/pages, w, score
				}
			}
		}
	}
	if best != nil && best.Fingerprint != nil {
		best.learn()
	}
	return best
}

// learn notes in the fingerprint how the part stands on each page.
func (w *Winner) learn() {
	for _, found := range w.Found {
		if found != nil {
			w.Fingerprint.Learn(found.Holder.Node)
		}
		if found != nil && found.Rows != nil {
			w.Fingerprint.NoteBeside(found.Rows)
		}
	}
}
