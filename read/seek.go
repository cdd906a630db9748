package read

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/page"
)

// seekConfidence is high because nobody is looking when such a field is found.
const seekConfidence = 0.8

// SeekAbsent looks at an address for the fields that a recipe has never found, such as the price
// of a product that was sold out. It adds those that it is sure of to result, which is a reread
// with that recipe, and to result.Recipe. If the page cannot be read, the result stands.
func (r *Reader) SeekAbsent(ctx context.Context, recipe *Recipe, options Options, address string, result *Result) {
	fuller := *cmp.Or(result.Recipe, recipe)
	fuller.Fields = slices.Clone(fuller.Fields)
	want := &Want{Note: fuller.Note, Render: fuller.Render}
	var places []int
	for i, f := range fuller.Fields {
		if f.Absent && !f.Declined() {
			want.Fields = append(want.Fields, *f.withoutExamples())
			places = append(places, i)
		}
	}
	found, err := r.ReadAt(ctx, want, options, address)
	if err != nil || found.Status != page.OK {
		return
	}
	result.Usage.Add(found.Usage)
	for i, f := range found.Recipe.Fields {
		typed, given := found.Typed[f.Name]
		if !given || f.Confidence < seekConfidence {
			continue
		}
		fuller.Fields[places[i]] = f
		fuller.Render = fuller.Render || found.Recipe.Render
		fuller.Settle = fuller.Settle || found.Recipe.Settle
		result.Recipe, result.Typed[f.Name], result.Values[f.Name] = &fuller, typed, found.Values[f.Name]
		result.Missing = slices.DeleteFunc(result.Missing, func(name string) bool { return name == f.Name })
		delete(result.Reasons, f.Name)
	}
}
