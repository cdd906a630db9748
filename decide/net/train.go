package net

import (
	"math"
	"math/rand/v2"

	"github.com/dowse/dowse/decide/boost"
)

// Options tune training.
type Options struct {
	Epochs  int
	Rate    float64
	Decay   float64 // pulls the weights towards 0
	Dropout float64 // the share of the features that each example is shown without
	Seed    uint64
}

const (
	batchSize = 16
	// Rows with less gradient than this teach nothing worth their time.
	leastGradient = 0.002
)

type trainer struct {
	Options
	net                      *Net
	gradient, mean, variance []layer
	scale                    []float32 // brings each feature to about 1
	random                   *rand.Rand

	values []float32
	sums   []layer
}

// Train fits a net to at least one group, with the Adam method.
func Train(groups []boost.Group, options Options) *Net {
	size := len(groups[0].Rows[0]) + extraLayers
	t := &trainer{
		Options: options, net: &Net{make([]layer, size)}, scale: scaleOf(groups), random: rand.New(rand.NewPCG(options.Seed, 2)),
		gradient: make([]layer, size), mean: make([]layer, size), variance: make([]layer, size),
	}
	for i := range size - 1 {
		for j := range hidden {
			t.net.weights[i][j] = float32(t.random.NormFloat64()) * 0.07
		}
	}
	seen, total := 0, options.Epochs*len(groups)
	for range options.Epochs {
		for _, at := range t.random.Perm(len(groups)) {
			if t.learn(groups[at]); (seen+1)%batchSize == 0 {
				t.step(1+seen/batchSize, 1-float64(seen)/float64(total))
			}
			seen++
		}
	}
	for feature, scale := range t.scale {
		var scaled layer
		scaled.add(scale, &t.net.weights[feature])
		t.net.weights[feature] = scaled
	}
	return t.net
}

func scaleOf(groups []boost.Group) []float32 {
	width := len(groups[0].Rows[0])
	squares, counts, scale := make([]float64, width), make([]float64, width), make([]float32, width)
	for _, g := range groups {
		for _, row := range g.Rows[:min(len(g.Rows), 10)] {
			for feature, value := range row {
				if value != 0 {
					squares[feature], counts[feature] = squares[feature]+float64(value*value), counts[feature]+1
				}
			}
		}
	}
	for feature := range scale {
		scale[feature] = float32(math.Sqrt((counts[feature] + 1) / (squares[feature] + 1)))
	}
	return scale
}

// shown returns a group's rows, scaled and with some features dropped.
func (t *trainer) shown(g boost.Group) [][]float32 {
	width := len(t.scale)
	factors := make([]float32, width)
	for feature, scale := range t.scale {
		if t.random.Float64() >= t.Dropout {
			factors[feature] = scale / float32(1-t.Dropout)
		}
	}
	if len(t.sums) < len(g.Rows) {
		t.values, t.sums = make([]float32, width*len(g.Rows)), make([]layer, len(g.Rows))
	}
	rows := make([][]float32, len(g.Rows))
	for i, row := range g.Rows {
		rows[i] = t.values[i*width:][:width]
		for feature, value := range row {
			rows[i][feature] = value * factors[feature]
		}
	}
	return rows
}

// learn adds a group's share to the gradient.
func (t *trainer) learn(g boost.Group) {
	rows, scores, width := t.shown(g), make([]float64, len(g.Rows)), len(t.scale)
	t.net.forward(rows, scores, t.sums)
	_, gradients := g.Gradients(scores)
	for i, gradient := range gradients {
		if math.Abs(gradient) < leastGradient {
			continue
		}
		slope := float32(g.Weight * gradient)
		var back layer
		for j, sum := range &t.sums[i] {
			if sum > 0 {
				back[j] = slope * t.net.weights[width+1][j]
				t.gradient[width+1][j] += slope * sum
			}
		}
		t.gradient[width+2][0] += slope
		t.gradient[width].add(1, &back)
		for feature, value := range rows[i] {
			if value != 0 {
				t.gradient[feature].add(value, &back)
			}
		}
	}
}

// step moves the weights. Its size falls with the share of training that is left.
func (t *trainer) step(count int, left float64) {
	const momentum, memory = 0.9, 0.999
	rate := float32(t.Rate * left * math.Sqrt(1-math.Pow(memory, float64(count))) / (1 - math.Pow(momentum, float64(count))))
	keep := float32(1 - t.Rate*left*t.Decay)
	for i := range t.gradient {
		for j, gradient := range &t.gradient[i] {
			mean := momentum*t.mean[i][j] + (1-momentum)*gradient
			variance := memory*t.variance[i][j] + (1-memory)*gradient*gradient
			// The small numbers keep unused weights clear of slow subnormal floats.
			t.mean[i][j], t.variance[i][j] = mean+1e-20, variance+1e-20
			t.net.weights[i][j] = keep*t.net.weights[i][j] - rate*mean/(float32(math.Sqrt(float64(variance)))+1e-3)
		}
	}
	clear(t.gradient)
}
