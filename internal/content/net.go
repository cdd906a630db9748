package content

import (
	"math"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

// A net has one hidden layer. It adds evidence up smoothly where trees cut it
// into steps, so the two go wrong on different pages.
type net struct {
	hidden    matrix.Matrix
	bias, out []float32 // out ends with its own bias
}

func loadNet(f *weights.File, name string) *net {
	return &net{
		f.Matrix(name + ".hidden"), weights.Read[float32](f, name+".bias"), weights.Read[float32](f, name+".out"),
	}
}

// Scores returns the log-odds of each row.
func (n *net) Scores(rows [][]float32) []float32 {
	return matrix.NetScores(rows, n.hidden, n.bias, n.out)
}

// squash brings counts and shares to one scale, as a logarithm would but faster.
// It caps them, since a net would carry a trend on to pages larger than any that it has seen.
func squash(row []float32) []float32 {
	const largest = 5000
	for i, value := range row {
		size := min(math.Abs(float64(value)), largest)
		row[i] = float32(math.Copysign(4*math.Sqrt(math.Sqrt(1+size))-4, float64(value)))
	}
	return row
}
