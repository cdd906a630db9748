package boost

type sum struct{ gradient, hessian float64 }

func (s sum) plus(other sum) sum  { return sum{s.gradient + other.gradient, s.hessian + other.hessian} }
func (s sum) minus(other sum) sum { return sum{s.gradient - other.gradient, s.hessian - other.hessian} }

type histogram [][bins]sum

func (t *trainer) histogram(tr *tree, samples []sample) histogram {
	h, width := make(histogram, len(tr.features)), t.forest.features
	for _, s := range samples {
		row, add := t.binned[int(s.row)*width:][:width], sum{float64(s.gradient), float64(s.hessian)}
		for i, feature := range tr.features {
			cell := &h[i][row[feature]%bins]
			*cell = cell.plus(add)
		}
	}
	return h
}

// fit returns the best leaf value for s and the loss that it saves.
func (t *trainer) fit(s sum) (value, gain float64) {
	hessian := s.hessian + t.L2 + 1e-9
	return -s.gradient / hessian, s.gradient * s.gradient / hessian
}

// split grows the subtree at node. It reorders samples and uses up h.
func (t *trainer) split(tr *tree, node int, samples []sample, h histogram) {
	var total sum
	for _, cell := range h[0] {
		total = total.plus(cell)
	}
	value, unsplit := t.fit(total)
	if node >= len(tr.feature) || !t.choose(tr, node, h, total, unsplit) {
		for node < len(tr.feature) {
			node = 2*node + 1
		}
		tr.leaves[node-len(tr.feature)] = t.Rate * value
		return
	}
	left := 0
	for i, s := range samples {
		if t.binned[int(s.row)*t.forest.features+tr.feature[node]] <= tr.bin[node] {
			samples[i], samples[left] = samples[left], s
			left++
		}
	}
	sides, smaller := [2][]sample{samples[:left], samples[left:]}, 0
	if len(sides[1]) < left {
		smaller = 1
	}
	part := t.histogram(tr, sides[smaller])
	for i := range h {
		for bin := range bins {
			h[i][bin] = h[i][bin].minus(part[i][bin])
		}
	}
	t.split(tr, 2*node+1+smaller, sides[smaller], part)
	t.split(tr, 2*node+2-smaller, sides[1-smaller], h)
}

// choose sets the split of node that gains most, if any does.
func (t *trainer) choose(tr *tree, node int, h histogram, total sum, unsplit float64) (found bool) {
	best, least := 1e-6, max(t.MinHessian, 1e-6)
	for i, feature := range tr.features {
		var left sum
		luck := 1 - t.Noise*t.random.Float64()
		for bin := range t.cuts[feature] {
			left = left.plus(h[i][bin])
			right := total.minus(left)
			if left.hessian < least || right.hessian < least {
				continue
			}
			_, leftGain := t.fit(left)
			_, rightGain := t.fit(right)
			if gain := (leftGain + rightGain - unsplit) * luck; gain > best {
				best, found = gain, true
				tr.feature[node], tr.bin[node] = feature, uint8(bin)
			}
		}
	}
	return found
}
