package read

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
)

// LeastConfidence is the probability under which a field is missing. It is over
// a half because a wrong value is worse than none.
const LeastConfidence = 0.55

const (
	mostFallbacks = 2
	leastTried    = 0.3
	// Mentions and rules tried for each value: enough to find dissimilar fallbacks.
	mentionsTried = 4
	rulesTried    = 4
	// costWeight trades a rule's cost against the log-probability of what it reads.
	costWeight = 0.04
	// A mention that may hold its value by chance costs more, and is at last not tried.
	doubtCost = 3
	mostDoubt = 2
	// floor keeps one page that the model misjudges from outvoting the others.
	floor = 0.02
)

// A trial is a rule with what it reads on every page.
type trial struct {
	candidates.Proposal
	mention *candidates.Mention
	page    int          // that the mention is on
	keys    []uint64     // by page; 0 where it reads nothing
	odds    []float64    // by page: the probability that this is right
	nodes   []*html.Node // that it reads on the other pages
	score   float64
	// inPlainSight says that readers see the mention, as the page's own.
	inPlainSight bool
}

// choose takes the rule that reads the likeliest values over all pages, and among
// equals the one that ages best. It returns the mention that the rule reads, or nil.
func (s *search) choose() *candidates.Mention {
	s.field.Absent, s.reason = true, s.rankings[0].reason()
	trials := s.trials()
	if len(trials) == 0 {
		return nil
	}
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(b.score, a.score) })
	best := visibleOf(trials)
	confidence := s.confidence(best, trials)
	if s.calibrate != nil && !s.settled {
		confidence = s.calibrate(confidence)
	}
	if confidence < LeastConfidence && !s.isOneAnswer(best) {
		return nil
	}
	for _, n := range best.nodes {
		if best.Fingerprint != nil {
			best.Fingerprint.Learn(n)
		}
	}
	s.field.Rule, s.field.Absent, s.field.Confidence = *best.Rule, false, round(confidence)
	s.field.Fallbacks = fallbacksOf(best, trials)
	s.settle(s.field)
	if best.page == 0 {
		return best.mention
	}
	return s.rankings[0].choiceOf(best.keys[0]).likeliest()
}

// fallbacksOf returns other rules for the best one's value. The first is shown if the best is not, and the reverse.
func fallbacksOf(best *trial, trials []*trial) (fallbacks []Rule) {
	isUnlike := func(t *trial) bool { return t.mention.Shown() != best.mention.Shown() && t.backsUp(best) }
	if unlike := slices.IndexFunc(trials, isUnlike); unlike > 0 {
		trials = slices.Concat(trials[unlike:unlike+1], trials)
	}
	used := []*trial{best}
	for _, t := range trials {
		if t != best && len(used) <= mostFallbacks && t.backsUp(best) && !slices.ContainsFunc(used, t.repeats) {
			fallbacks, used = append(fallbacks, *t.Rule), append(used, t)
		}
	}
	return fallbacks
}

// visibleOf returns the first of the sorted trials, unless readers do not see what
// it reads and another reads the very same where they do.
func visibleOf(trials []*trial) *trial {
	best := trials[0]
	if best.mention.Shown() {
		return best
	}
	for _, t := range trials {
		if t.inPlainSight && slices.Equal(t.keys, best.keys) && t.mention.SaysAllOf(best.mention) {
			return t
		}
	}
	return best
}

// isOneAnswer reports whether the doubt is only where a text ends, as between
// "Dune" and "Dune (Hardcover)": one of the cuts is very likely right.
func (s *search) isOneAnswer(best *trial) bool {
	const likely = 0.7
	var sum float64
	for _, c := range s.rankings[0].choices {
		if c.mentions[0].ValueKey() == best.keys[0] || c.probability > floor && c.mentions[0].IsCutOf(best.mention) {
			sum += c.probability
		}
	}
	return best.odds[0] >= leastTried && sum >= likely
}

// repeats reports whether t would fail whenever the other rule does.
func (t *trial) repeats(other *trial) bool {
	if t.page == other.page {
		return t.mention.SamePlace(other.mention)
	}
	return slices.Equal(t.keys, other.keys)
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
	least, rules := max(s.rankings[0].best(), leastTried), 1
	if len(s.offers) > 1 {
		rules = rulesTried
		if !s.settled {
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

// trialsOf tries the least doubtful mentions of a value, one from each place.
func (s *search) trialsOf(at int, c choice, rules int) (trials []*trial) {
	mentions := slices.Clone(c.mentions)
	doubts := make(map[*candidates.Mention]float64, len(mentions))
	for _, m := range mentions {
		// The model need only pick the value, so its view of each mention counts for little.
		share := max(m.probability/(c.mentions[0].probability+1e-12), 1e-3)
		doubts[m.Mention] = s.offers[at].Doubt(m.Mention) - 0.2*math.Log(share)
	}
	slices.SortStableFunc(mentions, func(a, b likely) int { return cmp.Compare(doubts[a.Mention], doubts[b.Mention]) })
	var tried []*candidates.Mention
	for _, m := range mentions {
		inPlainSight := s.offers[at].InPlainSight(m.Mention)
		isSpare := len(tried) >= mentionsTried || len(tried) > 0 && doubts[m.Mention] > doubts[tried[0]]+mostDoubt
		isWitness := inPlainSight || s.offers[at].Locale.Stock != 0 && m.Shown() && s.offers[at].NearSubject(m.Mention)
		if isSpare && (!isWitness || slices.ContainsFunc(tried, (*candidates.Mention).Shown)) {
			continue
		}
		if m.Members == nil && slices.ContainsFunc(tried, m.SamePlace) {
			continue
		}
		proposals := s.offers[at].Rules(m.Mention, rules)
		for _, proposal := range proposals {
			t := &trial{Proposal: proposal, mention: m.Mention, page: at, inPlainSight: inPlainSight}
			t.score = -costWeight * (proposal.Cost + doubtCost*doubts[m.Mention])
			s.run(t, at, c)
			trials = append(trials, t)
		}
		if len(proposals) > 0 {
			tried = append(tried, m.Mention)
		}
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
				key, t.nodes = evidence.KeyOfReadings(readings), append(t.nodes, readings[0].Node)
				odds = s.rankings[at].probabilityOf(key)
				if s.settled {
					odds++
				}
			}
		}
		t.keys, t.odds, t.score = append(t.keys, key), append(t.odds, odds), t.score+math.Log(odds+floor)
	}
	// The values are the first page's, so it counts twice.
	t.score += math.Log(t.odds[0] + floor)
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
		if t.page == best.page && t.mention.IsCutOf(best.mention) {
			continue // the same answer, with a little more or less at its end
		}
		var against float64
		for at, key := range t.keys {
			if key != 0 && key != best.keys[at] {
				against += t.odds[at] / float64(len(t.keys))
			}
		}
		strongest = max(strongest, against)
	}
	return max(mean, (mean+best.odds[0])/2, min(mean/(mean+rivals+strongest+floor), 0.95))
}
