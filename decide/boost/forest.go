// Package boost trains and runs gradient-boosted decision trees.
//
// Training is seeded: the same rows give the same forest. A [Forest] runs
// straight from its encoded bytes, so an embedded one costs nothing to load.
package boost

import (
	"encoding/binary"
	"errors"
	"math"
)

// The encoding is a header, then each tree as a complete binary tree: its
// splits level by level, then its leaves. Complete trees run without branches.
const (
	magic      = "dowsegb1"
	headerSize = len(magic) + 8 // depth and feature count
	splitSize  = 6              // feature index, threshold
	leafSize   = 4
	maxDepth   = 12
)

// A Forest scores rows of features.
type Forest struct {
	depth, features int
	trees           []byte
}

// Decode returns the forest that [Forest.Encode] wrote. It keeps data.
func Decode(data []byte) (*Forest, error) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return nil, errors.New("not a model of this version; train it again")
	}
	f := &Forest{
		depth:    int(binary.LittleEndian.Uint32(data[len(magic):])),
		features: int(binary.LittleEndian.Uint32(data[len(magic)+4:])),
		trees:    data[headerSize:],
	}
	if f.depth > maxDepth || len(f.trees)%f.treeSize() != 0 {
		return nil, errors.New("the model file is damaged; train it again")
	}
	return f, nil
}

// Encode returns the forest as bytes.
func (f *Forest) Encode() []byte {
	data := binary.LittleEndian.AppendUint32([]byte(magic), uint32(f.depth))
	return append(binary.LittleEndian.AppendUint32(data, uint32(f.features)), f.trees...)
}

// Features returns the length of the rows that the forest was trained on.
func (f *Forest) Features() int { return f.features }

func (f *Forest) splits() int   { return 1<<f.depth - 1 }
func (f *Forest) treeSize() int { return f.splits()*splitSize + (f.splits()+1)*leafSize }

// Scores returns the log-odds of each row.
func (f *Forest) Scores(rows [][]float32) []float64 {
	const lanes = 4 // rows walked together, so that their loads overlap
	scores := make([]float64, len(rows)+lanes)
	size, splits := f.treeSize(), f.splits()
	for at := 0; at < len(rows); at += lanes {
		last := len(rows) - 1
		r0, r1, r2, r3 := rows[at], rows[min(at+1, last)], rows[min(at+2, last)], rows[min(at+3, last)]
		var s0, s1, s2, s3 float32
		for trees := f.trees; len(trees) > 0; trees = trees[size:] {
			n0, n1, n2, n3 := 0, 0, 0, 0
			for range f.depth {
				n0, n1, n2, n3 = descend(trees, n0, r0), descend(trees, n1, r1), descend(trees, n2, r2), descend(trees, n3, r3)
			}
			base := splits*splitSize - splits*leafSize
			s0, s1 = s0+floatAt(trees, base+n0*leafSize), s1+floatAt(trees, base+n1*leafSize)
			s2, s3 = s2+floatAt(trees, base+n2*leafSize), s3+floatAt(trees, base+n3*leafSize)
		}
		scores[at], scores[at+1], scores[at+2], scores[at+3] = float64(s0), float64(s1), float64(s2), float64(s3)
	}
	return scores[:len(rows)]
}

func descend(tree []byte, node int, row []float32) int {
	split := (*[splitSize]byte)(tree[node*splitSize:])
	right := 0
	if row[binary.LittleEndian.Uint16(split[:])] > math.Float32frombits(binary.LittleEndian.Uint32(split[2:])) {
		right = 1
	}
	return 2*node + 1 + right
}

func floatAt(data []byte, at int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(score float64) float64 { return 1 / (1 + math.Exp(-score)) }

// Softmax turns the scores of rival options into probabilities. "None of
// these" is one more rival, whose score is 0.
func Softmax(scores []float64) (probabilities []float64, none float64) {
	top := 0.0
	for _, score := range scores {
		top = max(top, score)
	}
	probabilities, none = make([]float64, len(scores)), math.Exp(-top)
	total := none
	for i, score := range scores {
		probabilities[i] = math.Exp(score - top)
		total += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= total
	}
	return probabilities, none / total
}
