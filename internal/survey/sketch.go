package survey

import (
	"slices"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

const sketchSize = 64

// A Sketch stands for a page's template, whatever it says: the smallest hashes
// of its tags and lasting classes, in order.
type Sketch []uint32

// SketchOf returns the sketch of a page.
func SketchOf(p *page.Page) Sketch {
	seen := map[uint32]bool{}
	var sketch Sketch
	for _, e := range p.Subtree(p.Body) {
		for i := -1; i < len(e.Classes); i++ {
			name := e.Node.Data
			if i >= 0 {
				name = e.Classes[i]
			}
			if h := measure.Hash(measure.Seed, name) * 2654435761; !seen[h] {
				seen[h] = true
				if locator.Lasting(name) {
					sketch = append(sketch, h)
				}
			}
		}
	}
	slices.Sort(sketch)
	return sketch[:min(len(sketch), sketchSize)]
}

// Likeness estimates the share of their names that two pages have in common.
func (s Sketch) Likeness(other Sketch) float64 {
	shared, all := 0, 0
	full := len(s) == sketchSize || len(other) == sketchSize
	for ; len(s)+len(other) > 0 && (!full || all < sketchSize); all++ {
		switch {
		case len(other) == 0 || len(s) > 0 && s[0] < other[0]:
			s = s[1:]
		case len(s) == 0 || other[0] < s[0]:
			other = other[1:]
		default:
			s, other, shared = s[1:], other[1:], shared+1
		}
	}
	return float64(shared) / float64(max(all, 1))
}
