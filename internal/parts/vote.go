package parts

import (
	"math"
	"slices"

	"github.com/dowse/dowse/internal/measure"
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

// floor keeps one page that the model misjudges from outvoting the others.
const floor = 0.02

// Vote returns the rule that finds the likeliest parts over all pages, and among equals the one that ages best.
// It returns nil if no page has a likely part.
func Vote(rankings []Ranking) (best *Winner) {
	const leastTried, mostTried = 0.15, 2
	bestScore := math.Inf(-1)
	for _, r := range rankings {
		for _, c := range measure.First(r.Choices, mostTried) {
			if c.Probability < leastTried {
				break
			}
			for _, proposal := range r.Rules(c.Part) {
				if w, score := try(proposal, rankings); score > bestScore {
					best, bestScore = w, score
				}
			}
		}
	}
	if best != nil && best.Fingerprint != nil {
		best.learn()
	}
	return best
}

// try runs a rule on every page.
func try(proposal Proposal, rankings []Ranking) (w *Winner, score float64) {
	const costWeight, surest = 0.04, 0.95
	w, score = &Winner{Proposal: proposal}, -costWeight*proposal.Cost
	var odds, against, pages float64
	for _, r := range rankings {
		found := r.Run(&proposal)
		w.Offers, w.Found = append(w.Offers, r.Offer), append(w.Found, found)
		score += math.Log(r.oddsOf(found) + floor)
		if found != nil {
			odds, against, pages = odds+r.oddsOf(found), against+r.None+r.strongestBeside(found)+floor, pages+1
		}
	}
	w.Confidence = odds / pages
	if pages > 1 {
		// What the pages spread over many other parts is no rival of one that they all have.
		w.Confidence = max(w.Confidence, min(odds/(odds+against), surest))
	}
	return w, score
}

// strongestBeside returns the probability of the likeliest other answer than a part.
func (r Ranking) strongestBeside(found *Part) float64 {
	if at := slices.IndexFunc(r.Choices, func(c Choice) bool { return !Agree(c.Part, found) }); at >= 0 {
		return r.Choices[at].Probability
	}
	return 0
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
