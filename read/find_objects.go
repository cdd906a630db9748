package read

import (
	"math"
	"slices"

	"github.com/dowse/dowse/page"
)

// openFields clears the fields that have no rule yet, and returns them. An object stands for the fields in it.
func openFields(fields []Field) (open []*Field) {
	for i := range fields {
		field := &fields[i]
		if field.Declined() {
			continue
		}
		field.Fallbacks = slices.Clone(field.Fallbacks)
		if field.Fields == nil {
			field.Type = field.kind()
		}
		if field.Selector == "" {
			*field = field.described()
		} else if field.Confidence == 0 {
			field.Confidence = 1
		}
		field.adopt()
		switch {
		case field.Selector == "" && field.isObject():
			open = append(open, openFields(field.Fields)...)
		case field.Selector == "" || field.Fields != nil && slices.ContainsFunc(field.Fields, Field.isOpen):
			open = append(open, field)
		}
	}
	return open
}

func (f Field) isOpen() bool { return f.Selector == "" && !f.Absent }

// sumUpObjects makes each object absent if all its fields are, and otherwise as sure as the least sure of them.
func sumUpObjects(fields []Field) {
	for i := range fields {
		f := &fields[i]
		sumUpObjects(f.Fields)
		if !f.isObject() || f.Selector != "" {
			continue
		}
		f.Absent, f.Confidence = true, 0
		for _, inner := range f.Fields {
			if !inner.Absent && (f.Absent || inner.Confidence < f.Confidence) {
				f.Absent, f.Confidence = false, inner.Confidence
			}
		}
	}
}

// keepObjectsTogether makes the fields of each object come from one element: on a page with two
// addresses, not the street of one and the city of the other.
func keepObjectsTogether(searches []*search) {
	byOwner := map[string][]*search{}
	for _, s := range searches {
		if s.field.owner.ask != "" && !s.settled {
			byOwner[s.field.owner.path] = append(byOwner[s.field.owner.path], s)
		}
	}
	for _, members := range byOwner {
		for at := 0; len(members) > 1 && at < len(members[0].rankings); at++ {
			if box := likeliestBox(members, at); box != nil {
				for _, s := range members {
					s.rankings[at].favour(box)
				}
			}
		}
	}
}

// likeliestBox returns the smallest element around a sure value that holds the others' too, or nil.
func likeliestBox(members []*search, at int) (box *page.Element) {
	const sizeWeight = 0.15
	best := math.Inf(-1)
	for _, s := range members {
		r := s.rankings[at]
		if r.best() < LeastConfidence || !r.choices[0].shown().Shown() {
			continue
		}
		for e := r.choices[0].shown().Element.Parent; e != nil; e = e.Parent {
			score := -sizeWeight * math.Log(float64(1+len(e.Text)))
			for _, other := range members {
				score += math.Sqrt(other.rankings[at].bestInside(e))
			}
			if score > best {
				best, box = score, e
			}
		}
	}
	return box
}

func (c choice) isInside(box *page.Element) bool {
	return slices.ContainsFunc(c.mentions, func(m likely) bool { return box.Contains(m.Element) })
}

func (r ranking) bestInside(box *page.Element) float64 {
	if at := slices.IndexFunc(r.choices, func(c choice) bool { return c.isInside(box) }); at >= 0 {
		return r.choices[at].probability
	}
	return 0
}

// favour makes the values outside an element less likely, and the others, with "none", that much more.
func (r *ranking) favour(box *page.Element) {
	const outside = 0.1
	total := r.none + math.SmallestNonzeroFloat64
	for i, c := range r.choices {
		if !c.isInside(box) {
			r.choices[i].probability *= outside
		}
		total += r.choices[i].probability
	}
	for i := range r.choices {
		r.choices[i].probability /= total
	}
	r.none /= total
	r.sort()
}
