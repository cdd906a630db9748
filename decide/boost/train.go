package boost

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// A Group is one question: rival rows, of which any number are right. The
// forest learns to give the right ones together all of the [Softmax], or to
// give it to none. A group of one row is therefore a yes-or-no example, whose
// score goes through [Sigmoid].
type Group struct {
	Rows   [][]float32
	Right  []bool
	Weight float64
}

// Gradients returns the [Softmax] of the rows' scores, and how the group's loss changes with each score.
func (g Group) Gradients(scores []float64) (probabilities, gradients []float64) {
	probabilities, _ = Softmax(scores)
	gradients, right := slices.Clone(probabilities), math.SmallestNonzeroFloat64
	for i, p := range probabilities {
		if g.Right[i] {
			right += p
		}
	}
	for i, p := range probabilities {
		if g.Right[i] {
			gradients[i] -= p / right
		}
	}
	return probabilities, gradients
}

// Options tune training. Trees, Depth and Rate are required.
type Options struct {
	Trees, Depth int
	Rate         float64
	L2           float64 // shrinks leaves that rest on little evidence
	MinHessian   float64 // the least evidence in a leaf
	FeatureShare float64 // of the features that each tree may use; 0 means all
	GroupShare   float64 // of the groups that each tree learns from; 0 means all
	Noise        float64 // how much chance has a say in the choice of each split
	Seed         uint64
}

const (
	bins = 32
	// Rows whose gradient is under this are sampled, and weighted to make up for it.
	smallGradient = 0.02
)

// Train fits a forest to at least one group.
func Train(groups []Group, options Options) *Forest {
	t := newTrainer(groups, options)
	for range options.Trees {
		t.grow(t.gradients())
	}
	return t.forest
}

type sample struct {
	row               int32
	gradient, hessian float32
}

type trainer struct {
	Options
	groups []Group
	cuts   [][]float32 // a value is in bin b when it is over b of its feature's cuts
	binned []uint8     // row by row
	scores []float64
	random *rand.Rand
	forest *Forest
}

func newTrainer(groups []Group, options Options) *trainer {
	var rows [][]float32
	for _, g := range groups {
		rows = append(rows, g.Rows...)
	}
	width := len(rows[0])
	t := &trainer{
		Options: options, groups: groups, cuts: make([][]float32, width),
		binned: make([]uint8, len(rows)*width), scores: make([]float64, len(rows)),
		random: rand.New(rand.NewPCG(options.Seed, 1)), forest: &Forest{depth: options.Depth, features: width},
	}
	for feature := range width {
		t.cuts[feature] = cutsOf(rows, feature)
	}
	for i, row := range rows {
		for feature, value := range row {
			bin, _ := slices.BinarySearch(t.cuts[feature], value)
			t.binned[i*width+feature] = uint8(bin)
		}
	}
	return t
}

// cutsOf takes quantiles of the values other than 0, which most features mostly are.
func cutsOf(rows [][]float32, feature int) []float32 {
	var values []float32
	for i := 0; i < len(rows); i += 1 + len(rows)/100_000 {
		if value := rows[i][feature]; value != 0 {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	cuts := append(slices.Compact(slices.Clone(values)), 0)
	if len(cuts) >= bins {
		cuts = []float32{0}
		for i := range bins - 2 {
			cuts = append(cuts, values[i*len(values)/(bins-2)])
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

func (t *trainer) gradients() (samples []sample) {
	first := 0
	for _, g := range t.groups {
		if t.GroupShare > 0 && t.random.Float64() >= t.GroupShare {
			first += len(g.Rows)
			continue
		}
		probabilities, gradients := g.Gradients(t.scores[first : first+len(g.Rows)])
		for i, p := range probabilities {
			gradient, weight := gradients[i], g.Weight
			if chance := max(math.Abs(gradient), p*(1-p)) / smallGradient; chance < 1 {
				if t.random.Float64() >= chance {
					continue
				}
				weight /= chance
			}
			hessian := max(p*(1-p), math.Abs(gradient)/4)
			samples = append(samples, sample{int32(first + i), float32(weight * gradient), float32(weight * hessian)})
		}
		first += len(g.Rows)
	}
	return samples
}

// A tree is complete: a split that gains nothing sends every row left.
type tree struct {
	features []int // that it may use
	feature  []int
	bin      []uint8
	leaves   []float64
}

func (t *trainer) grow(samples []sample) {
	splits, width := t.forest.splits(), t.forest.features
	tr := &tree{feature: make([]int, splits), bin: slices.Repeat([]uint8{bins}, splits), leaves: make([]float64, splits+1)}
	for feature := range width {
		if feature == 0 || t.FeatureShare == 0 || t.random.Float64() < t.FeatureShare {
			tr.features = append(tr.features, feature)
		}
	}
	t.split(tr, 0, samples, t.histogram(tr, samples))
	for i := range t.scores {
		row, node := t.binned[i*width:][:width], 0
		for node < splits {
			right := 0
			if row[tr.feature[node]] > tr.bin[node] {
				right = 1
			}
			node = 2*node + 1 + right
		}
		t.scores[i] += tr.leaves[node-splits]
	}
	t.encode(tr)
}

func (t *trainer) encode(tr *tree) {
	data := t.forest.trees
	for node, feature := range tr.feature {
		threshold := float32(math.Inf(1))
		if cuts := t.cuts[feature]; int(tr.bin[node]) < len(cuts) {
			threshold = cuts[tr.bin[node]]
		}
		data = binary.LittleEndian.AppendUint16(data, uint16(feature))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(threshold))
	}
	for _, leaf := range tr.leaves {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(leaf)))
	}
	t.forest.trees = data
}
