package content

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/dowse/dowse/decide/boost"
)

//go:embed model.bin
var embeddedBytes []byte

var embedded = sync.OnceValues(func() (*Model, error) { return DecodeModel(embeddedBytes) })

// A Model is a trained block classifier.
type Model struct {
	lexicon       lexicon
	first, second *boost.Forest
}

// The encoding is the magic, the lexicon, the length of the first forest and both forests.
const magic = "dowsemc1"

// Encode returns the model as bytes.
func (m *Model) Encode() []byte {
	first := m.first.Encode()
	return slices.Concat([]byte(magic), m.lexicon, binary.LittleEndian.AppendUint32(nil, uint32(len(first))), first, m.second.Encode())
}

// DecodeModel returns the model that [Model.Encode] wrote. It keeps data.
func DecodeModel(data []byte) (*Model, error) {
	const header = len(magic) + lexiconSize + 4
	if len(data) < header || string(data[:len(magic)]) != magic || int(binary.LittleEndian.Uint32(data[header-4:])) > len(data)-header {
		return nil, errors.New("not a content model of this version; train it again")
	}
	middle := header + int(binary.LittleEndian.Uint32(data[header-4:]))
	first, firstErr := boost.Decode(data[header:middle])
	second, secondErr := boost.Decode(data[middle:])
	return &Model{data[len(magic) : header-4], first, second}, errors.Join(firstErr, secondErr)
}

// settled is the chance below which the first round's word is final.
const settled = 0.02

// Chances returns, for each block, the probability that it is main content.
func (m *Model) Chances(s *Survey) []float32 {
	t := s.table(m.lexicon)
	c := t.context(chancesOf(m.first, t.rows))
	var open []int
	var rows [][]float32
	for i, chance := range c.chances {
		if chance >= settled {
			open, rows = append(open, i), append(rows, c.row(i))
		}
	}
	for k, chance := range chancesOf(m.second, rows) {
		c.chances[open[k]] = chance
	}
	return c.chances
}

func chancesOf(forest *boost.Forest, rows [][]float32) []float32 {
	chances := make([]float32, len(rows))
	for i, score := range forest.Scores(rows) {
		chances[i] = float32(boost.Sigmoid(score))
	}
	return chances
}
