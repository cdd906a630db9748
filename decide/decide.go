// Package decide puts multiple-choice questions to a decision model.
//
// A model only chooses among options that the page offered, or none of them;
// it never writes a value. [Embedded] needs no key and no network.
package decide

import (
	"context"
	"slices"

	"github.com/dowse/dowse/internal/meaning"
)

// A Model answers questions. It must be safe for concurrent use.
type Model interface {
	// Decide returns one answer for each question, in order.
	Decide(ctx context.Context, request Request) (Response, error)
}

// A Request holds questions about one page.
type Request struct {
	Context    string // a few lines on the page and the user's note; untrusted
	Screenshot []byte // PNG, for models that see; may be nil
	Questions  []Question
}

// A Question asks which option fits, if any.
type Question struct {
	Ask     string
	Options []Option
	Class   Class
	Many    bool // each option is a list or a column of values
}

// A Class is a sort of question that the embedded ranker weighs its stages for.
type Class uint8

// The classes.
const (
	TypedAsk  Class = iota // for a number, an amount, a date or the like
	TextAsk                // for a text, which anything on the page could be
	CommonAsk              // for a usual field, such as the price or the author, in its usual words
)

// An Option is one possible answer, for both kinds of model.
type Option struct {
	Text     string    // the value with its label, for a language model; untrusted
	Features []float32 // the evidence as numbers, for a trained ranker
	// Key is equal for the options of a question that give the same value.
	Key uint64
	// Passage, if set, gives the value with the words around it. It is called only for options in doubt.
	Passage func() Passage
}

// A Passage is a value with the words that say what it is. All of it is untrusted.
type Passage = meaning.Passage

// A Response holds the answers and what they cost.
type Response struct {
	Answers []Answer
	Usage   Usage
}

// An Answer gives each option its probability. With None they sum to 1.
type Answer struct {
	Probabilities []float64
	None          float64
}

// Best returns the likeliest option, the first of equals, and its probability.
// Without options it returns -1.
func (a Answer) Best() (index int, probability float64) {
	if len(a.Probabilities) == 0 {
		return -1, 0
	}
	probability = slices.Max(a.Probabilities)
	return slices.Index(a.Probabilities, probability), probability
}

// Usage counts what was asked of models.
type Usage struct {
	Decisions    int     `json:"decisions"` // questions put to any model
	Requests     int     `json:"requests"`  // calls to a hosted one
	InputTokens  int     `json:"input_tokens"`
	EstimatedUSD float64 `json:"estimated_usd"`
}

// Add adds other to u.
func (u *Usage) Add(other Usage) {
	u.Decisions += other.Decisions
	u.Requests += other.Requests
	u.InputTokens += other.InputTokens
	u.EstimatedUSD += other.EstimatedUSD
}
