package decide

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/dowse/dowse/decide/boost"
)

//go:embed ranker.bin
var embedded []byte

// A Ranker is a trained [Model] that chooses by [Option.Features].
type Ranker struct {
	Forest *boost.Forest
	// Scale and Shift calibrate the forest's scores, as fitted on sites that it did not see.
	Scale, Shift float64
}

const calibrationSize = 16

// Embedded returns the ranker that is built into the program.
var Embedded = sync.OnceValues(func() (*Ranker, error) { return DecodeRanker(embedded) })

// DecodeRanker returns the ranker that [Ranker.Encode] wrote. It keeps data.
func DecodeRanker(data []byte) (*Ranker, error) {
	if len(data) < calibrationSize {
		return nil, errors.New("the ranker's file is damaged; train it again")
	}
	forest, err := boost.Decode(data[calibrationSize:])
	number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data[at:])) }
	return &Ranker{Forest: forest, Scale: number(0), Shift: number(8)}, err
}

// Encode returns the ranker as bytes.
func (r *Ranker) Encode() []byte {
	data := binary.LittleEndian.AppendUint64(nil, math.Float64bits(r.Scale))
	return append(binary.LittleEndian.AppendUint64(data, math.Float64bits(r.Shift)), r.Forest.Encode()...)
}

// Decide implements [Model].
func (r *Ranker) Decide(_ context.Context, request Request) (Response, error) {
	response := Response{Usage: Usage{Decisions: len(request.Questions)}}
	for _, q := range request.Questions {
		rows := make([][]float32, len(q.Options))
		for i, option := range q.Options {
			if rows[i] = option.Features; len(rows[i]) != r.Forest.Features() {
				return Response{}, fmt.Errorf("the ranker was trained on %d features and is given %d; train it again", r.Forest.Features(), len(rows[i]))
			}
		}
		response.Answers = append(response.Answers, r.Calibrate(r.Forest.Scores(rows)))
	}
	return response, nil
}

// Calibrate turns the forest's scores for one question into an answer.
func (r *Ranker) Calibrate(scores []float64) (answer Answer) {
	scaled := make([]float64, len(scores))
	for i, score := range scores {
		scaled[i] = r.Scale*score + r.Shift
	}
	answer.Probabilities, answer.None = boost.Softmax(scaled)
	return answer
}
