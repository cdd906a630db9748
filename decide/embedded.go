package decide

import (
	"context"
	_ "embed"
	"fmt"
	"math"

	"github.com/dowse/dowse/internal/forest"
	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed ranker.safetensors
var rankerFile []byte

// A Ranker is the trained [Model] that is built into the program. It scores every
// option by [Option.Features], half by a forest and half by a net. Where that
// leaves doubt, an encoder reads the likeliest options' passages.
type Ranker struct {
	forest    *forest.Forest
	hidden    matrix.Matrix
	bias, out []float32
	// The weights of the opinions, a row for each [Class].
	alone, together matrix.Matrix
	confidence      []float32 // the slope and the shift of its log-odds
}

// Embedded returns the built-in ranker, which must have been trained on the named features.
func Embedded(features []string) (*Ranker, error) {
	f := weights.Open("ranker", rankerFile, features)
	r := &Ranker{
		forest: forest.Load(f, "forest"), hidden: f.Matrix("net.hidden"),
		bias: weights.Read[float32](f, "net.bias"), out: weights.Read[float32](f, "net.out"),
		alone: f.Matrix("alone"), together: f.Matrix("together"), confidence: weights.Read[float32](f, "confidence"),
	}
	return r, f.Err()
}

// The encoder is not run once an answer, or none, has this probability. The bar is low for the common asks,
// which the features were made for, and high for the others, where the encoder often overturns the first stage.
const (
	sureOfCommon = 0.6
	sureOfOthers = 0.97
	// Nor is it run for a common ask whose best value stands under this and under none. It cannot lift one so far.
	hopeOfCommon = 0.15
)

// Decide implements [Model].
func (r *Ranker) Decide(ctx context.Context, request Request) (Response, error) {
	response := Response{Usage: Usage{Decisions: len(request.Questions)}}
	for _, q := range request.Questions {
		if err := ctx.Err(); err != nil {
			return Response{}, err
		}
		opinions, err := r.Score(q)
		if err != nil {
			return Response{}, err
		}
		class := int(q.Class)
		answer := opinions.answer(r.alone.Row(class))
		if answer.leavesDoubt(q) && q.Options[0].Passage != nil {
			if err := opinions.Read(q); err != nil {
				return Response{}, err
			}
			answer = opinions.answer(r.together.Row(class))
		}
		response.Answers = append(response.Answers, answer)
	}
	return response, nil
}

// Score returns the first stage's opinion of a question's options.
func (r *Ranker) Score(q Question) (*Opinions, error) {
	rows := make([][]float32, len(q.Options))
	for i, option := range q.Options {
		if len(option.Features) != r.hidden.Rows {
			return nil, fmt.Errorf("the ranker takes %d features and is given %d", r.hidden.Rows, len(option.Features))
		}
		rows[i] = option.Features
	}
	scores := r.forest.Scores(rows)
	for i, net := range matrix.NetScores(rows, r.hidden, r.bias, r.out) {
		scores[i] = (scores[i] + net) / 2
	}
	return &Opinions{First: scores}, nil
}

// Calibrate turns the confidence that a caller has made of the ranker's answers into the share
// of such values that were right on sites which training did not see.
func (r *Ranker) Calibrate(confidence float64) float64 {
	const margin = 1e-4
	odds := (confidence + margin) / (1 - min(confidence, 1) + margin)
	return forest.Sigmoid(float64(r.confidence[0])*math.Log(odds) + float64(r.confidence[1]))
}

// leavesDoubt reports whether the encoder could change what is made of the first stage's answer.
func (a Answer) leavesDoubt(q Question) bool {
	best, sums := 0.0, map[uint64]float64{}
	for i, option := range q.Options {
		sums[option.Key] += a.Probabilities[i]
		best = max(best, sums[option.Key])
	}
	if q.Class == CommonAsk {
		return max(best, a.None) < sureOfCommon && best >= min(hopeOfCommon, a.None)
	}
	return max(best, a.None) < sureOfOthers
}
