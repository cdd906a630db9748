package heirs

import (
	"context"
	"sync"

	"github.com/dowse/dowse/decide"
)

// Sure is the probability under which nothing is healed.
const Sure = 0.7

// Healer returns the embedded model that answers the question of [Judge.Succession].
var Healer = sync.OnceValues(func() (*decide.Trees, error) { return decide.EmbeddedHealer(FeatureNames()) })

// An Asker puts a request to the healing model, and gives an answer for each question.
type Asker func(context.Context, decide.Request) ([]decide.Answer, error)

// Choose returns the likeliest heir among all, with its probability, or nil if none can succeed.
// Its other arguments are those of [Judge.Succession].
func (j Judge) Choose(ctx context.Context, ask Asker, past Past, all []*Heir, none float64) (*Heir, float64, error) {
	heirs, question := j.Succession(past, all, none)
	if len(heirs) == 0 {
		return nil, 0, nil
	}
	answers, err := ask(ctx, decide.Request{Questions: []decide.Question{question}})
	if err != nil {
		return nil, 0, err
	}
	best, probability := answers[0].Best()
	return heirs[best], probability, nil
}
