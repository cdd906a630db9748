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

// Scores returns the log-odds of each row.
func (f *Forest) Scores(rows [][]float32) []float32 {
	const batch = 16 * lanes // so few rows stay in the processor's cache while every tree reads them
	scores := make([]float32, len(rows)+lanes)
	for from := 0; from < len(rows); from += batch {
		for tree := range f.trees {
			f.addTree(scores[from:], rows[from:min(from+batch, len(rows))], tree)
		}
	}
	return scores[:len(rows)]
}

// lanes is how many rows are walked together, so that their loads overlap.
const lanes = 4

// addTree needs room in scores for a few more rows than there are.
func (f *Forest) addTree(scores []float32, rows [][]float32, tree int) {
	width, last := len(f.leaves)/f.trees, len(rows)-1
	depth, splits := bits.Len(uint(width-1)), width-1
	features, thresholds := f.features[tree*splits:][:splits], f.thresholds[tree*splits:][:splits]
	leaves := f.leaves[tree*width:][:width]
	descend := func(node int, row []float32) int {
		right := 0
		if row[features[node]] > thresholds[node] {
			right = 1
		}
		return 2*node + 1 + right
	}
	for at := 0; at < len(rows); at += lanes {
		r0, r1, r2, r3 := rows[at], rows[min(at+1, last)], rows[min(at+2, last)], rows[min(at+3, last)]
		n0, n1, n2, n3 := 0, 0, 0, 0
		for range depth {
			n0, n1, n2, n3 = descend(n0, r0), descend(n1, r1), descend(n2, r2), descend(n3, r3)
		}
		sums := scores[at:][:lanes]
		sums[0], sums[1] = sums[0]+leaves[n0-splits], sums[1]+leaves[n1-splits]
		sums[2], sums[3] = sums[2]+leaves[n2-splits], sums[3]+leaves[n3-splits]
	}
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(score float64) float64 { return 1 / (1 + math.Exp(-score)) }
