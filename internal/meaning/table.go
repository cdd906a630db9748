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

// add adds the vector of a piece to sum, whose length is a multiple of four.
func (t *table) add(sum []float32, piece Piece) {
	size, scale, pairs := len(sum)/2, t.scales[piece], t.pairs
	for codes := t.codes[int(piece)*size:][:size]; len(codes) >= 2 && len(sum) >= 4; codes, sum = codes[2:], sum[4:] {
		first, second := &pairs[codes[0]], &pairs[codes[1]]
		sum[0] += scale * first[0]
		sum[1] += scale * first[1]
		sum[2] += scale * second[0]
		sum[3] += scale * second[1]
	}
}
