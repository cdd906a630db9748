// Package meaning knows what words mean, in the main languages of the web.
//
// [Vectors] place each word by its meaning, in about a microsecond, so every word
// of a page can be compared with an ask. The [Encoder] reads an ask together with
// the words around one value. It judges far better and takes milliseconds, so it
// is for the few values that are left in doubt.
//
// Both are embedded, and safe for concurrent use. docs/training.md says how they are made.
package meaning

import (
	_ "embed"
	"math"
	"sync"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

// Width is the length of a word's vector.
const Width = 128

//go:embed vectors.safetensors
var vectorsFile []byte

// VectorInputs names what the vectors are trained on.
var VectorInputs = []string{"pieces in lower case"}

// Vectors give words their meaning. A phrase's vector is the sum of its words',
// and a word that says little has a short one.
type Vectors struct {
	Splitter
	table    table
	instance matrix.Matrix
}

// EmbeddedVectors returns the vectors that are built into the program.
var EmbeddedVectors = sync.OnceValue(func() *Vectors {
	f := weights.Open("table of word vectors", vectorsFile, VectorInputs)
	v := &Vectors{Splitter: loadSplitter(f), table: loadTable(f, "vectors"), instance: f.Matrix("instance")}
	if f.Err() != nil {
		panic(f.Err()) // the program was built wrongly, which any test shows
	}
	return v
})

// AddWord adds the vector of a word to sum.
func (v *Vectors) AddWord(sum []float32, word string) {
	var buffer [16]Piece
	for _, piece := range v.AppendWord(buffer[:0], word) {
		v.table.add(sum, piece)
	}
}

// Instance returns where the answers to an ask lie: near "Thai" for "cuisine".
func (v *Vectors) Instance(ask []float32) []float32 {
	instance := matrix.New(1, Width)
	instance.AddProduct(matrix.Of(ask, 1, Width), v.instance)
	return Unit(instance.Data)
}

// Dot returns the inner product of two vectors.
func Dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for i := 0; i < len(a); i += 4 {
		x, y := a[i:][:4], b[i:][:4]
		s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
	}
	return s0 + s1 + s2 + s3
}

// Unit scales a vector to length 1, in place. Zero stays zero.
func Unit(vector []float32) []float32 {
	factor := 1 / float32(math.Sqrt(float64(Dot(vector, vector))+1e-12))
	for i := range vector {
		vector[i] *= factor
	}
	return vector
}
