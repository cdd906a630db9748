package meaning

import (
	"math"
	"sync"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

type linear struct {
	weights matrix.Coded
	bias    []float32
	extra   *addition // nil in the encoder itself
}

func loadLinear(f *weights.File, name string) linear {
	return linear{weights: loadCoded(f, name), bias: weights.Read[float32](f, name+".bias")}
}

func loadCoded(f *weights.File, name string) matrix.Coded {
	return matrix.Coded{Codes: weights.Read[int8](f, name+".codes"), Scales: weights.Read[float32](f, name+".scales")}
}

// apply sets out to the layer's output.
func (l *linear) apply(out, in matrix.Matrix, room []float32) {
	out.Fill(l.bias)
	l.addProduct(out, in, room)
}

// add adds the layer's output to out.
func (l *linear) add(out, in matrix.Matrix, room []float32) {
	for i := range out.Rows {
		row := out.Row(i)
		for j, bias := range l.bias {
			row[j] += bias
		}
	}
	l.addProduct(out, in, room)
}

func (l *linear) addProduct(out, in matrix.Matrix, room []float32) {
	out.AddCodedProduct(in, l.weights, room)
	if l.extra != nil {
		l.extra.add(out, in, room)
	}
}

type layerNorm struct{ weight, bias []float32 }

func loadNorm(f *weights.File, name string) layerNorm {
	return layerNorm{weights.Read[float32](f, name+".weight"), weights.Read[float32](f, name+".bias")}
}

func (n *layerNorm) apply(m matrix.Matrix) {
	const epsilon = 1e-5
	for i := range m.Rows {
		row := m.Row(i)
		var mean float32
		for j := 0; j < len(row); j += 4 {
			mean += (row[j] + row[j+1]) + (row[j+2] + row[j+3])
		}
		mean /= float32(len(row))
		variance := Dot(row, row)/float32(len(row)) - mean*mean
		factor, weight, bias := float32(1/math.Sqrt(float64(variance)+epsilon)), n.weight[:len(row)], n.bias[:len(row)]
		for j, number := range row {
			row[j] = (number-mean)*factor*weight[j] + bias[j]
		}
	}
}

// A curve is a function from -curveReach to curveReach, in steps too fine to matter.
// Looking it up is many times quicker than package math.
type curve [curveSteps + 1]float32

const (
	curveReach = 16
	curveSteps = 1 << 13
)

func newCurve(function func(float64) float64) func() *curve {
	return sync.OnceValue(func() *curve {
		c := new(curve)
		for i := range c {
			c[i] = float32(function(float64(i)*2*curveReach/curveSteps - curveReach))
		}
		return c
	})
}

func (c *curve) at(x float32) float32 {
	return c[min(max(int(x*(curveSteps/(2*curveReach))+(curveSteps/2+0.5)), 0), curveSteps)]
}

var (
	normalShare = newCurve(func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 })
	exponential = newCurve(math.Exp)
)

func gelu(numbers []float32) {
	share := normalShare()
	for i, number := range numbers {
		numbers[i] = number * share.at(number)
	}
}

// Softmax turns log-odds into probabilities, in place.
func Softmax(numbers []float32) {
	exp, top, total := exponential(), numbers[0], float32(0)
	for _, number := range numbers {
		if number > top {
			top = number
		}
	}
	for i, number := range numbers {
		numbers[i] = exp.at(number - top)
		total += numbers[i]
	}
	factor := 1 / total
	for i := range numbers {
		numbers[i] *= factor
	}
}

func tanh(numbers []float32) {
	for i, number := range numbers {
		numbers[i] = float32(math.Tanh(float64(number)))
	}
}
