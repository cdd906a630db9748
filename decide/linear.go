package decide

import (
	_ "embed"

	"github.com/dowse/dowse/internal/weights"
)

//go:embed lander.safetensors
var landerFile []byte

//go:embed planner.safetensors
var plannerFile []byte

//go:embed reviewer.safetensors
var reviewerFile []byte

// A Linear model weighs each feature of an option by one number, which suits a question that has few examples.
// It is safe for concurrent use.
type Linear struct {
	weights, scale []float32
}

// EmbeddedLander returns the built-in model that says which page, if any, a goal asks to be on. It must have been
// trained on the named features.
func EmbeddedLander(features []string) (*Linear, error) {
	return loadLinear("lander", landerFile, features)
}

// EmbeddedPlanner returns the built-in model that says which form or button, if any, does what a goal asks, and with
// which values. It must have been trained on the named features.
func EmbeddedPlanner(features []string) (*Linear, error) {
	return loadLinear("planner", plannerFile, features)
}

// EmbeddedReviewer returns the built-in model that says whether a browse task has done what its goal asks. It must have
// been trained on the named features.
func EmbeddedReviewer(features []string) (*Linear, error) {
	return loadLinear("reviewer", reviewerFile, features)
}

func loadLinear(name string, file []byte, features []string) (*Linear, error) {
	f := weights.Open(name, file, features)
	return &Linear{weights.Read[float32](f, "weights"), weights.Read[float32](f, "scale")}, f.Err()
}

// Choose returns the calibrated probability of each option, which is a row of features.
func (l *Linear) Choose(options [][]float32) Answer {
	opinions := Opinions{First: make([]float32, len(options))}
	for i, features := range options {
		for at, weight := range l.weights {
			opinions.First[i] += weight * features[at]
		}
	}
	return opinions.answer(l.scale)
}
