package decide

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/dowse/dowse/internal/forest"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed healer.safetensors
var healerFile []byte

// A Healer is the trained [Model] that says which value, if any, takes the place of one that a reread has lost.
// Its probabilities are calibrated.
type Healer struct {
	forest   *forest.Forest
	scale    []float32 // the shift and the slope of the forest's log-odds
	features int
}

// EmbeddedHealer returns the built-in healer, which must have been trained on the named features.
func EmbeddedHealer(features []string) (*Healer, error) {
	f := weights.Open("healer", healerFile, features)
	h := &Healer{forest: forest.Load(f, "forest"), scale: weights.Read[float32](f, "scale"), features: len(features)}
	return h, f.Err()
}

// Decide implements [Model]. The question's cost is counted where its options were ranked.
func (h *Healer) Decide(_ context.Context, request Request) (response Response, err error) {
	for _, q := range request.Questions {
		rows := make([][]float32, len(q.Options))
		for i, option := range q.Options {
			rows[i] = option.Features
			if len(rows[i]) != h.features {
				return Response{}, fmt.Errorf("the healer takes %d features and is given %d", h.features, len(rows[i]))
			}
		}
		opinions := Opinions{First: h.forest.Scores(rows)}
		response.Answers = append(response.Answers, opinions.answer(h.scale))
	}
	return response, nil
}
