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

// Trees are a small trained [Model] that chooses by features alone. Its probabilities are calibrated.
type Trees struct {
	forest   *forest.Forest
	scale    []float32 // the shift and the slope of the forest's log-odds
	features int
}

// EmbeddedHealer returns the built-in model that says which value, if any, takes the place of one that a
// reread has lost. It must have been trained on the named features.
func EmbeddedHealer(features []string) (*Trees, error) {
	return loadTrees("healer", healerFile, features)
}

func loadTrees(name string, file []byte, features []string) (*Trees, error) {
	f := weights.Open(name, file, features)
	t := &Trees{forest: forest.Load(f, "forest"), scale: weights.Read[float32](f, "scale"), features: len(features)}
	return t, f.Err()
}

// Decide implements [Model]. It reports no cost, since a healing is counted where its options were ranked.
func (t *Trees) Decide(_ context.Context, request Request) (response Response, err error) {
	for _, q := range request.Questions {
		rows := make([][]float32, len(q.Options))
		for i, option := range q.Options {
			rows[i] = option.Features
			if len(rows[i]) != t.features {
				return Response{}, fmt.Errorf("the model takes %d features and is given %d", t.features, len(rows[i]))
			}
		}
		opinions := Opinions{First: t.forest.Scores(rows)}
		response.Answers = append(response.Answers, opinions.answer(t.scale))
	}
	return response, nil
}
