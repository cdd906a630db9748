package meaning

import "github.com/dowse/dowse/internal/weights"

// A table holds a vector for each piece, in four bits a number.
type table struct {
	codes  []byte
	scales []float32
	pairs  *[256][2]float32 // the two numbers that each byte stands for
}

func loadTable(f *weights.File, name string) table {
	t := table{
		codes:  weights.Read[uint8](f, name+".codes"),
		scales: weights.Read[float32](f, name+".scales"),
		pairs:  new([256][2]float32),
	}
	levels := weights.Read[float32](f, name+".levels")
	for code := range len(levels) * len(levels) {
		t.pairs[code] = [2]float32{levels[code%len(levels)], levels[code/len(levels)]}
	}
	return t
}

// add adds the vector of a piece to sum.
func (t *table) add(sum []float32, piece Piece) {
	size, scale := len(sum)/2, t.scales[piece]
	for i, code := range t.codes[int(piece)*size:][:size] {
		pair, out := &t.pairs[code], sum[2*i:][:2]
		out[0] += scale * pair[0]
		out[1] += scale * pair[1]
	}
}
