package crawl

import (
	"slices"

	"github.com/dowse/dowse/read"
)

// wantOf returns what a recipe was found for, or nil if the user wrote a bare selector, which is an order.
func wantOf(recipe *read.Recipe) *read.Want {
	want := &read.Want{Note: recipe.Note, Container: recipe.Container || recipe.Row != ""}
	for _, f := range recipe.Fields {
		if f.Ask == "" && f.Fingerprint == nil && f.Portrait == nil && !f.Absent {
			return nil
		}
		want.Fields = append(want.Fields, described(f))
	}
	return want
}

// described returns a field without its rule.
func described(f read.Field) read.Field {
	return read.Field{Name: f.Name, Type: f.Type, Ask: f.Ask, Many: f.Many}
}

func examplesOf(fields []read.Field) (examples []string) {
	for _, f := range fields {
		if f.Example != "" && f.Selector == "" {
			examples = append(examples, f.Example)
		}
	}
	return examples
}

func withoutExamples(fields []read.Field) []read.Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Example = ""
	}
	return fields
}
