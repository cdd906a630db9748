package read

import (
	"cmp"
	"math"
	"slices"

	"github.com/dowse/dowse/candidates"
)

// LeastConfidence is the probability under which a field is missing.
const LeastConfidence = 0.5

const (
	mostFallbacks = 2
	// Mentions and rules tried for each value: enough to find dissimilar fallbacks.
	mentionsTried = 4
	rulesTried    = 4
	// costWeight trades a rule's cost against the log-probability of what it reads.
	costWeight = 0.03
	// floor keeps one page that the model misjudges from outvoting the others.
	floor = 0.02
)

// A trial is a rule with what it reads on every page.
type trial struct {
	candidates.Proposal
	mention *candidates.Mention
	keys    []uint64  // by page; 0 where it reads nothing
	odds    []float64 // by page: the probability that this is right
	score   float64
}

// choose takes the rule that reads the likeliest values over all pages, and among
// equals the one that ages best.
func (s *search) choose() {
	s.field.Absent, s.reason = true, s.rankings[0].reason()
	trials := s.trials()
	if len(trials) == 0 {
		return
	}
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(b.score, a.score) })
	best := trials[0]
	confidence := s.confidence(best, trials)
	if confidence < LeastConfidence {
		return
	}
	s.field.Rule, s.field.Absent, s.field.Confidence = *best.Rule, false, round(confidence)
	used := []*candidates.Mention{best.mention}
	for _, t := range trials[1:] {
		if len(used) <= mostFallbacks && t.backsUp(best) && !slices.ContainsFunc(used, t.mention.SamePlace) {
			s.field.Fallbacks, used = append(s.field.Fallbacks, *t.Rule), append(used, t.mention)
		}
	}
}

// backsUp reports whether t never contradicts the best rule and is fit to stand in for it.
func (t *trial) backsUp(best *trial) bool {
	const mostCost = 18
	agrees := false
	for i, key := range t.keys {
		if key != 0 && best.keys[i] != 0 && key != best.keys[i] {
			return false
		}
		agrees = agrees || key != 0 && key == best.keys[i]
	}
	return agrees && t.Cost < mostCost
}

func (s *search) trials() (trials []*trial) {
	least, rules := LeastConfidence, 1
	if len(s.offers) > 1 {
		if rules = rulesTried; !s.settled {
			least = 0.1
		}
	}
	for at, r := range s.rankings {
		for _, c := range r.choices {
			if c.probability < least || at > 0 && s.settled {
				break
			}
			trials = append(trials, s.trialsOf(at, c, rules)...)
		}
	}
	return trials
}

func (s *search) trialsOf(at int, c choice, rules int) (trials []*trial) {
	tried := 0
	for _, m := range c.mentions {
		share := m.probability / c.mentions[0].probability
		if tried == mentionsTried || tried > 0 && share < 0.02 {
			break
		}
		proposals := s.offers[at].Rules(m.Mention, rules)
		for _, proposal := range proposals {
			t := &trial{Proposal: proposal, mention: m.Mention}
			// A mention that the model doubts may hold the same value by chance.
			t.score = -costWeight * (proposal.Cost - 1.5*math.Log(max(share, 1e-3)))
			s.run(t, at, c)
			trials = append(trials, t)
		}
		tried += min(len(proposals), 1)
	}
	return trials
}

// run reads a trial on every page but the one that it was proven on.
func (s *search) run(t *trial, provenOn int, c choice) {
	for at, offer := range s.offers {
		key, odds := t.mention.ValueKey(), c.probability
		if at != provenOn {
			key, odds = 0, s.rankings[at].none/2
			if readings, err := offer.Run(t.Rule); err == nil {
				key = candidates.KeyOfReadings(readings)
				odds = s.rankings[at].probabilityOf(key)
				if s.settled {
					odds++
				}
			}
		}
		t.keys, t.odds, t.score = append(t.keys, key), append(t.odds, odds), t.score+math.Log(odds+floor)
	}
}

// confidence is the mean probability of what a rule reads. Several pages that
// agree make it surer than any one of them.
func (s *search) confidence(best *trial, trials []*trial) float64 {
	if s.settled || len(s.offers) == 1 {
		return best.odds[0]
	}
	var sum, pages, none float64
	for at, key := range best.keys {
		if key != 0 {
			sum, pages, none = sum+best.odds[at], pages+1, none+s.rankings[at].none
		}
	}
	mean, rivals := sum/pages, none/pages
	if pages == 1 {
		return mean
	}
	// What the pages spread over values that no one rule reads is not a rival.
	var strongest float64
	for _, t := range trials {
		var against float64
		for at, key := range t.keys {
			if key != 0 && key != best.keys[at] {
				against += t.odds[at] / float64(len(t.keys))
			}
		}
		strongest = max(strongest, against)
	}
	return max(mean, min(mean/(mean+rivals+strongest+floor), 0.95))
}
