// Package forest runs gradient-boosted decision trees straight from their file.
package forest

import (
	"math"
	"math/bits"

	"github.com/dowse/dowse/internal/weights"
)

// A Forest scores rows of features. Its trees are complete binary trees, stored
// level by level, so that they run without branches.
type Forest struct {
	trees      int
	features   []uint16
	thresholds []float32
	leaves     []float32
}

// Load returns the forest that a file holds under a name.
func Load(f *weights.File, name string) *Forest {
	return &Forest{
		trees:      f.Rows(name + ".leaves"),
		features:   weights.Read[uint16](f, name+".features"),
		thresholds: weights.Read[float32](f, name+".thresholds"),
		leaves:     weights.Read[float32](f, name+".leaves"),
	}
}

// batch is so few rows that they stay in the processor's cache while every tree reads them.
const batch = 32

// Scores returns the log-odds of each row.
func (f *Forest) Scores(rows [][]float32) []float32 {
	scores := make([]float32, len(rows))
	for from := 0; from < len(rows); from += batch {
		for tree := range f.trees {
			f.addTree(scores[from:], rows[from:min(from+batch, len(rows))], tree)
		}
	}
	return scores
}

// addTree takes all rows down a level together, so that their loads overlap.
func (f *Forest) addTree(scores []float32, rows [][]float32, tree int) {
	width := len(f.leaves) / f.trees
	splits := width - 1
	features, thresholds := f.features[tree*splits:][:splits], f.thresholds[tree*splits:][:splits]
	var reached [batch]int
	nodes := reached[:len(rows)]
	for range bits.Len(uint(splits)) {
		for i, node := range nodes {
			right := 0
			if rows[i][features[node]] > thresholds[node] {
				right = 1
			}
			nodes[i] = 2*node + 1 + right
		}
	}
	for i, node := range nodes {
		scores[i] += f.leaves[tree*width+node-splits]
	}
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(score float64) float64 { return 1 / (1 + math.Exp(-score)) }
