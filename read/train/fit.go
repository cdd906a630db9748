package main

import (
	"hash/crc32"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/boost"
	"github.com/dowse/dowse/decide/net"
)

func foldOf(site string, folds int) int { return int(crc32.ChecksumIEEE([]byte(site)) % uint32(folds)) }

func groups(examples []*example, keep func(*example) bool) (all []boost.Group) {
	for _, e := range examples {
		if len(e.group.Rows) > 0 && e.group.Weight > 0 && keep(e) {
			all = append(all, e.group)
		}
	}
	return all
}

func fit(groups []boost.Group, s settings) *decide.Ranker {
	ranker := &decide.Ranker{Forest: boost.Train(groups, s.forest)}
	for i := range s.nets {
		s.net.Seed = s.forest.Seed + uint64(i)
		ranker.Nets = append(ranker.Nets, net.Train(groups, s.net))
	}
	return ranker
}

// crossValidate scores each example with a ranker that never saw its site. After
// those rankers it returns one that saw all, if that is to be written.
func crossValidate(examples []*example, s settings) []*decide.Ranker {
	rankers := make([]*decide.Ranker, s.folds+int(count(s.out != "")))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range slices.Backward(rankers) {
		group.Go(func() error {
			rankers[fold] = fit(groups(examples, func(e *example) bool { return foldOf(e.site, s.folds) != fold }), s)
			for _, e := range examples {
				if !e.made && foldOf(e.site, s.folds) == fold {
					e.scores = rankers[fold].Scores(e.group.Rows)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // none of them fails
	return rankers
}

// calibrate finds the scale and shift under which the held-out answers are likeliest.
func calibrate(examples []*example) decide.Calibration {
	best := decide.Calibration{Scale: 1}
	least := loss(examples, best)
	for step := 0.4; step > 0.01; step /= 2 {
		for improved := true; improved; {
			improved = false
			for _, move := range [][2]float64{{step / 4, 0}, {-step / 4, 0}, {0, step}, {0, -step}} {
				next := decide.Calibration{Scale: best.Scale + move[0], Shift: best.Shift + move[1]}
				if l := loss(examples, next); l < least-1e-4 {
					best, least, improved = next, l, true
				}
			}
		}
	}
	return best
}

// loss is the log loss of the confidence in each best answer, which is what users are told.
func loss(examples []*example, c decide.Calibration) (total float64) {
	for _, e := range examples {
		if !e.made && len(e.scores) > 0 {
			at, p, _ := e.answer(c)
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
func (e *example) answer(c decide.Calibration) (at int, probability float64, each []float64) {
	each, sums := c.Answer(e.scores).Probabilities, map[uint64]float64{}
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
