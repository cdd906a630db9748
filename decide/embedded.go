package decide

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/dowse/dowse/decide/boost"
	"github.com/dowse/dowse/decide/net"
)

//go:embed ranker.bin
var embedded []byte

// A Ranker is a trained [Model] that chooses by [Option.Features]. Half of its
// opinion is a forest's and half that of some small nets.
type Ranker struct {
	Forest *boost.Forest
	Nets   []*net.Net
	Calibration
}

// A Calibration makes scores give true probabilities. It is fitted on sites that training did not see.
type Calibration struct{ Scale, Shift float64 }

// The file is this header, the nets and the forest.
type header struct {
	Calibration
	Nets, NetSize uint32
}

// Embedded returns the ranker that is built into the program.
var Embedded = sync.OnceValues(func() (*Ranker, error) { return DecodeRanker(embedded) })

// DecodeRanker returns the ranker that [Ranker.Encode] wrote. It keeps data.
func DecodeRanker(data []byte) (*Ranker, error) {
	var h header
	at, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || uint64(h.Nets)*uint64(h.NetSize) > uint64(len(data)-at) {
		return nil, errors.New("the ranker's file is damaged; train it again")
	}
	r := &Ranker{Calibration: h.Calibration}
	for range h.Nets {
		n, err := net.Decode(data[at:][:h.NetSize])
		if err != nil {
			return nil, err
		}
		r.Nets, at = append(r.Nets, n), at+int(h.NetSize)
	}
	r.Forest, err = boost.Decode(data[at:])
	return r, err
}

// Encode returns the ranker as bytes.
func (r *Ranker) Encode() []byte {
	var nets []byte
	for _, n := range r.Nets {
		nets = append(nets, n.Encode()...)
	}
	h := header{r.Calibration, uint32(len(r.Nets)), uint32(len(nets) / max(len(r.Nets), 1))}
	data, _ := binary.Append(nil, binary.LittleEndian, h) // it holds plain numbers
	return append(append(data, nets...), r.Forest.Encode()...)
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
		response.Answers = append(response.Answers, r.Answer(r.Scores(rows)))
	}
	return response, nil
}

// Scores returns the log-odds of each row, before calibration.
func (r *Ranker) Scores(rows [][]float32) []float64 {
	scores := r.Forest.Scores(rows)
	for _, n := range r.Nets {
		for i, score := range n.Scores(rows) {
			scores[i] += score / float64(len(r.Nets))
		}
	}
	for i := range scores {
		scores[i] /= 2
	}
	return scores
}

// Answer turns the scores for one question into probabilities.
func (c Calibration) Answer(scores []float64) (answer Answer) {
	scaled := make([]float64, len(scores))
	for i, score := range scores {
		scaled[i] = c.Scale*score + c.Shift
	}
	answer.Probabilities, answer.None = boost.Softmax(scaled)
	return answer
}
