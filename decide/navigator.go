package decide

import (
	_ "embed"
	"fmt"

	"github.com/dowse/dowse/internal/forest"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed navigator.safetensors
var navigatorFile []byte

// A Step is a question that comes up in a browse task.
type Step string

// The steps.
const (
	Act    Step = "act"    // which control is, or does, what a clause names
	Way    Step = "way"    // which one leads towards that
	Field  Step = "field"  // which one takes a value
	Choice Step = "choice" // which option of a list a value means
	Submit Step = "submit" // which button sends what has been filled in
)

// Steps lists them all.
var Steps = []Step{Act, Way, Field, Choice, Submit}

// A Navigator is the trained model that chooses among the controls of a page, or none of them.
// Its probabilities are calibrated. It is safe for concurrent use.
type Navigator struct {
	steps map[Step]*Trees
}

// NavigatorInputs joins the names of each step's features into the list that the model's file has a hash of.
func NavigatorInputs(features map[Step][]string) (inputs []string) {
	for _, step := range Steps {
		for _, name := range features[step] {
			inputs = append(inputs, fmt.Sprintf("%s\t%s", step, name))
		}
	}
	return inputs
}

// EmbeddedNavigator returns the built-in navigator, which must have been trained on the named features.
func EmbeddedNavigator(features map[Step][]string) (*Navigator, error) {
	f := weights.Open("navigator", navigatorFile, NavigatorInputs(features))
	n := &Navigator{map[Step]*Trees{}}
	for _, step := range Steps {
		scale := weights.Read[float32](f, string(step)+".scale")
		n.steps[step] = &Trees{forest: forest.Load(f, string(step)), scale: scale, features: len(features[step])}
	}
	return n, f.Err()
}

// Choose answers a step's question. Each option is a row of that step's features.
func (n *Navigator) Choose(step Step, options [][]float32) Answer {
	opinions := Opinions{First: n.steps[step].forest.Scores(options)}
	return opinions.answer(n.steps[step].scale)
}
