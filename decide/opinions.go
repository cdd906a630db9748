package decide

import (
	"cmp"
	"math"
	"slices"

	"github.com/dowse/dowse/internal/meaning"
)

// What the encoder reads of one question, which bounds its time.
const (
	mostTokens    = 640
	readsPerValue = 2
	// The encoder does not read an option that the first stage gives less than this probability.
	leastRead = 0.003
	// The bar is higher for the one value of a common ask, where it seldom lifts an option from so far behind.
	leastReadOfCommon = 0.01
)

// Opinions are what the stages of a [Ranker] make of a question's options. They are
// weighed together by a constant and a factor for each.
type Opinions struct {
	// First is the first stage's log-odds of each option.
	First []float32
	// Second holds, once the encoder has read, the [secondTerms] of each option.
	Second [][]float32
}

// secondTerms says how the encoder's score of an option stands to its best one.
func secondTerms(score, best, bestFirst float32, isRead bool) []float32 {
	const farBehind = 4
	if !isRead {
		return []float32{0, 0, 0, 1, best, bestFirst}
	}
	return []float32{score, min(score, 0), max(score-best, -farBehind), 0, best, bestFirst}
}

// Read adds the encoder's opinion of the likeliest options. There must be some.
func (o *Opinions) Read(q Question) error {
	encoder, err := meaning.EmbeddedEncoder()
	if err != nil {
		return err
	}
	chosen, inputs := o.likeliest(q)
	scores := encoder.Scores(inputs)
	// An option that was not read gets the lowest score among those with the same value that were.
	lowest := map[uint64]float32{}
	for i, at := range chosen {
		if score, known := lowest[q.Options[at].Key]; !known || scores[i] < score {
			lowest[q.Options[at].Key] = scores[i]
		}
	}
	best, bestFirst := slices.Max(scores), o.First[chosen[0]]
	o.Second = make([][]float32, len(q.Options))
	for at, option := range q.Options {
		score, isRead := lowest[option.Key]
		if i := slices.Index(chosen, at); i >= 0 {
			score = scores[i]
		}
		o.Second[at] = secondTerms(score, best, bestFirst, isRead)
	}
	return nil
}

// likeliest returns the options that are worth reading, with the encoder's input for each.
func (o *Opinions) likeliest(q Question) (chosen []int, inputs [][]meaning.Token) {
	order := make([]int, len(q.Options))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(o.First[b], o.First[a]) })
	reads, tokens, shares := map[uint64]int{}, 0, o.answer([]float32{0, 1}).Probabilities
	least := leastRead
	if q.Class == CommonAsk && !q.Many {
		least = leastReadOfCommon
	}
	for _, at := range order {
		option := q.Options[at]
		if reads[option.Key] == readsPerValue {
			continue
		}
		input := meaning.EmbeddedVectors().Tokens(q.Ask, option.Passage())
		tokens += len(input)
		if tokens > mostTokens || len(chosen) > 0 && shares[at] < least {
			break
		}
		reads[option.Key]++
		chosen, inputs = append(chosen, at), append(inputs, input)
	}
	return chosen, inputs
}

// answer gives the softmax of the weighed opinions. "None" is one more rival, whose score is 0.
func (o *Opinions) answer(weights []float32) Answer {
	scores, top := make([]float64, len(o.First)), 0.0
	for i := range scores {
		score := weights[0] + weights[1]*o.First[i]
		for term, weight := range weights[2:] {
			score += weight * o.Second[i][term]
		}
		scores[i], top = float64(score), max(top, float64(score))
	}
	none := math.Exp(-top)
	total := none
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
	return Answer{Probabilities: scores, None: none / total}
}
