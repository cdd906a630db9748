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

// Contest adds a feature that is also given against the best of the offer.
func (r *Row) Contest(name string, value float32) {
	if r.Naming {
		r.contested = append(r.contested, len(r.Values))
	}
	r.Add(name, value)
}

// NameContests completes a row of names with those that [Row.SettleContests] adds.
func (r *Row) NameContests() {
	for _, at := range r.contested {
		r.Names = append(r.Names, r.Names[at]+" less best", "best "+r.Names[at])
	}
}

// SettleContests extends the values of each option by how they stand to the best. r is the row of their names.
func (r *Row) SettleContests(options [][]float32) {
	best := make([]float32, len(r.contested))
	for _, values := range options {
		for j, at := range r.contested {
			best[j] = max(best[j], values[at])
		}
	}
	for i, values := range options {
		for j, at := range r.contested {
			options[i] = append(options[i], values[at]-best[j], best[j])
		}
	}
}
