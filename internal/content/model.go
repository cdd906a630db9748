package content

import (
	_ "embed"
	"sync"

	"github.com/dowse/dowse/internal/forest"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed model.safetensors
var embeddedBytes []byte

var embedded = sync.OnceValues(func() (*model, error) { return load("first", "second") })

type model struct {
	lexicon lexicon
	rounds  []*forest.Forest
}

// load reads the lexicon and the named rounds, of which a model in training has only some.
func load(rounds ...string) (*model, error) {
	f, m := weights.Open("content classifier", embeddedBytes, Inputs()), &model{}
	tokens, tokenWeights := weights.Read[uint32](f, "lexicon.tokens"), weights.Read[float32](f, "lexicon.weights")
	for _, name := range rounds {
		m.rounds = append(m.rounds, forest.Load(f, name))
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	m.lexicon = newLexicon(tokens, tokenWeights)
	return m, nil
}

// chances returns, for each block, the probability that it is main content.
func (m *model) chances(s *survey) []float32 {
	c := m.firstRound(s)
	open, rows := c.unsettled()
	for k, chance := range chancesOf(m.rounds[1], rows) {
		c.chances[open[k]] = chance
	}
	return c.chances
}

func (m *model) firstRound(s *survey) *context {
	t := s.table(m.lexicon)
	return t.context(chancesOf(m.rounds[0], t.rows))
}

// unsettled returns the blocks that go on to the second round, and their rows.
func (c *context) unsettled() (blocks []int, rows [][]float32) {
	const settled = 0.02 // the chance below which the first round's word is final
	for i, chance := range c.chances {
		if chance >= settled {
			blocks, rows = append(blocks, i), append(rows, c.row(i))
		}
	}
	return blocks, rows
}

func chancesOf(trees *forest.Forest, rows [][]float32) []float32 {
	scores := trees.Scores(rows)
	for i, score := range scores {
		scores[i] = float32(forest.Sigmoid(float64(score)))
	}
	return scores
}
