package content

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/dowse/dowse/internal/forest"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed model.safetensors
var embeddedBytes []byte

var embedded = sync.OnceValues(func() (*model, error) { return load(2) })

type model struct {
	lexicon lexicon
	first   *forest.Forest
	second  *forest.Forest
	net     *net // beside the second forest
}

// load reads the lexicon and so many rounds, of which a model in training has only some.
func load(rounds int) (*model, error) {
	f, m := weights.Open("content classifier", embeddedBytes, Inputs()), &model{}
	tokens, tokenWeights := weights.Read[uint32](f, "lexicon.tokens"), weights.Read[float32](f, "lexicon.weights")
	if rounds > 0 {
		m.first = forest.Load(f, "first")
	}
	if rounds > 1 {
		m.second, m.net = forest.Load(f, "second"), loadNet(f, "second")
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
	byTrees, byNet := chancesOf(scoresOf(m.second, rows)), chancesOf(m.net.Scores(rows))
	for k, block := range open {
		c.chances[block] = (byTrees[k] + byNet[k]) / 2
	}
	return c.chances
}

func (m *model) firstRound(s *survey) *context {
	t := s.table(m.lexicon)
	return t.context(chancesOf(scoresOf(m.first, t.rows)))
}

// unsettled returns the blocks that go on to the second round, and their rows.
func (c *context) unsettled() (blocks []int, rows [][]float32) {
	const settled = 0.02 // the chance below which the first round's word is final
	for i, chance := range c.chances {
		if chance >= settled {
			blocks, rows = append(blocks, i), append(rows, squash(c.row(i)))
		}
	}
	return blocks, rows
}

// scoresOf runs all the trees over a few rows at a time, which then stay in the processor's cache.
func scoresOf(trees *forest.Forest, rows [][]float32) []float32 {
	const batch = 128
	scores := make([]float32, 0, len(rows))
	for some := range slices.Chunk(rows, batch) {
		scores = append(scores, trees.Scores(some)...)
	}
	return scores
}

func chancesOf(scores []float32) []float32 {
	for i, score := range scores {
		scores[i] = float32(forest.Sigmoid(float64(score)))
	}
	return scores
}
