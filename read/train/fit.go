package main

import (
	"hash/crc32"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/boost"
)

func foldOf(site string, folds int) int { return int(crc32.ChecksumIEEE([]byte(site)) % uint32(folds)) }

func groups(examples []*example, keep func(*example) bool) (all []boost.Group) {
	for _, e := range examples {
		if len(e.Group.Rows) > 0 && e.Weight > 0 && keep(e) {
			all = append(all, e.Group)
		}
	}
	return all
}

// crossValidate scores each example with a forest that never saw its site.
func crossValidate(examples []*example, s settings) []*boost.Forest {
	forests := make([]*boost.Forest, s.folds)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range forests {
		group.Go(func() error {
			forests[fold] = boost.Train(groups(examples, func(e *example) bool { return foldOf(e.site, s.folds) != fold }), s.Options)
			for _, e := range examples {
				if !e.made && foldOf(e.site, s.folds) == fold {
					e.scores = forests[fold].Scores(e.Group.Rows)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // none of them fails
	return forests
}

// calibrate finds the scale and shift under which the held-out answers are likeliest.
func calibrate(examples []*example) decide.Ranker {
	best := decide.Ranker{Scale: 1}
	least := loss(examples, &best)
	for step := 0.4; step > 0.01; step /= 2 {
		for improved := true; improved; {
			improved = false
			for _, move := range [][2]float64{{step / 4, 0}, {-step / 4, 0}, {0, step}, {0, -step}} {
				next := decide.Ranker{Scale: best.Scale + move[0], Shift: best.Shift + move[1]}
				if l := loss(examples, &next); l < least-1e-4 {
					best, least, improved = next, l, true
				}
			}
		}
	}
	return best
}

// loss is the log loss of the confidence in each best answer, which is what users are told.
func loss(examples []*example, ranker *decide.Ranker) (total float64) {
	for _, e := range examples {
		if !e.made && len(e.scores) > 0 {
			at, p, _ := e.answer(ranker)
			if !e.right[at] {
				p = 1 - p
			}
			total -= e.weight * math.Log(max(p, 1e-4))
		}
	}
	return total
}

// answer returns the likeliest mention of the likeliest value, that value's
// probability, and the probability of each mention.
func (e *example) answer(ranker *decide.Ranker) (at int, probability float64, each []float64) {
	each, sums := ranker.Calibrate(e.scores).Probabilities, map[uint64]float64{}
	for i, p := range each {
		sums[e.keys[i]] += p
	}
	for i, p := range each {
		if sum := sums[e.keys[i]]; sum > probability || sum == probability && p > each[at] {
			at, probability = i, sum
		}
	}
	return at, probability, each
}
