package boost

type sum struct{ gradient, hessian float64 }

func (s sum) plus(other sum) sum  { return sum{s.gradient + other.gradient, s.hessian + other.hessian} }
func (s sum) minus(other sum) sum { return sum{s.gradient - other.gradient, s.hessian - other.hessian} }

// bounds keep the leaves below a monotone split on their own side of it.
type bounds struct{ low, high float64 }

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
func (t *trainer) fit(s sum, b bounds) (value, gain float64) {
	hessian := s.hessian + t.L2 + 1e-9
	value = min(max(-s.gradient/hessian, b.low), b.high)
	return value, -(2*s.gradient + hessian*value) * value
}

func (t *trainer) direction(feature int) float64 {
	if feature < len(t.Monotone) {
		return float64(t.Monotone[feature])
	}
	return 0
}

// split grows the subtree at node. It reorders samples and uses up h.
func (t *trainer) split(tr *tree, node int, samples []sample, h histogram, b bounds) {
	var total sum
	for _, cell := range h[0] {
		total = total.plus(cell)
	}
	value, unsplit := t.fit(total, b)
	middle, found := 0.0, false
	if node < len(tr.feature) {
		middle, found = t.choose(tr, node, h, total, unsplit, b)
	}
	if !found {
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
	sides, limits := [2][]sample{samples[:left], samples[left:]}, [2]bounds{b, b}
	if direction := t.direction(tr.feature[node]); direction > 0 {
		limits[0].high, limits[1].low = middle, middle
	} else if direction < 0 {
		limits[0].low, limits[1].high = middle, middle
	}
	smaller := 0
	if len(sides[1]) < left {
		smaller = 1
	}
	part := t.histogram(tr, sides[smaller])
	for i := range h {
		for bin := range bins {
			h[i][bin] = h[i][bin].minus(part[i][bin])
		}
	}
	t.split(tr, 2*node+1+smaller, sides[smaller], part, limits[smaller])
	t.split(tr, 2*node+2-smaller, sides[1-smaller], h, limits[1-smaller])
}

// choose sets the split of node that gains most, and returns the value midway between its sides.
func (t *trainer) choose(tr *tree, node int, h histogram, total sum, unsplit float64, b bounds) (middle float64, found bool) {
	best, least := unsplit+1e-6, max(t.MinHessian, 1e-6)
	for i, feature := range tr.features {
		var left sum
		for bin := range t.cuts[feature] {
			left = left.plus(h[i][bin])
			right := total.minus(left)
			if left.hessian < least || right.hessian < least {
				continue
			}
			low, leftGain := t.fit(left, b)
			high, rightGain := t.fit(right, b)
			if gain := leftGain + rightGain; gain > best && t.direction(feature)*(high-low) >= 0 {
				best, middle, found = gain, (low+high)/2, true
				tr.feature[node], tr.bin[node] = feature, uint8(bin)
			}
		}
	}
	return middle, found
}
