package features

import "github.com/dowse/dowse/internal/measure"

// A Row collects the features of one mention.
type Row struct {
	Values    []float32
	Names     []string // only when naming
	Naming    bool
	contested []int
}

// Add adds a feature.
func (r *Row) Add(name string, value float32) {
	r.Values = append(r.Values, value)
	if r.Naming {
		r.Names = append(r.Names, name)
	}
}

// Flag adds a feature that is 1 or 0.
func (r *Row) Flag(name string, holds bool) { r.Add(name, measure.Flag(holds)) }

// contest adds a feature that is also given against the best of the offer.
func (r *Row) contest(name string, value float32) {
	if r.Naming {
		r.contested = append(r.contested, len(r.Values))
	}
	r.Add(name, value)
}
