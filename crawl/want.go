package crawl

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/read"
)

// wantOf returns what a recipe was found for, or nil if the user wrote a bare selector, which is an order.
func wantOf(recipe *read.Recipe) *read.Want {
	if slices.ContainsFunc(recipe.Fields, isBare) {
		return nil
	}
	want := &read.Want{Note: recipe.Note, Container: recipe.Container || recipe.Row != ""}
	for _, f := range recipe.Fields {
		want.Fields = append(want.Fields, described(f))
	}
	return want
}

func isBare(f read.Field) bool {
	isFound := f.Fingerprint != nil || f.Portrait != nil || f.Absent || f.Confidence > 0
	return f.Selector != "" && f.Ask == "" && !isFound || slices.ContainsFunc(f.Fields, isBare)
}

// described returns a field without its rules and examples.
func described(f read.Field) read.Field {
	bare := read.Field{Name: f.Name, Type: f.Type, Ask: f.Ask, Many: f.Many, Choices: f.Choices, As: f.As}
	for _, inner := range f.Fields {
		bare.Fields = append(bare.Fields, described(inner))
	}
	return bare
}

func examplesOf(fields []read.Field) (examples []string) {
	for _, f := range fields {
		if f.Example != "" && f.Selector == "" {
			examples = append(examples, f.Example)
		}
		examples = append(examples, examplesOf(f.Fields)...)
	}
	return examples
}

func withoutExamples(fields []read.Field) []read.Field {
	fields = slices.Clone(fields)
	for i, f := range fields {
		fields[i].Example, fields[i].Fields = "", withoutExamples(f.Fields)
	}
	return fields
}

// isWithin reports whether a field, named as in [read.Record.Missing], is the outer one or stands inside it.
func isWithin(name, outer string) bool { return name == outer || strings.HasPrefix(name, outer+".") }

// lacks reports whether a field is missing, or one that it stands in.
func lacks(missing []string, name string) bool {
	return slices.ContainsFunc(missing, func(outer string) bool { return isWithin(name, outer) })
}

// FieldNames returns the name of each field, followed by those inside it: "variants", "variants.sku".
func (p *Plan) FieldNames() []string { return namesOf(p.Fields().Fields, "") }

func namesOf(fields []read.Field, prefix string) (names []string) {
	for _, f := range fields {
		names = append(append(names, prefix+f.Name), namesOf(f.Fields, prefix+f.Name+".")...)
	}
	return names
}

// absentIn names the fields that have no rule, and all those inside them.
func absentIn(fields []read.Field, prefix string) (names []string) {
	for _, f := range fields {
		if f.Absent {
			names = append(names, namesOf([]read.Field{f}, prefix)...)
		} else {
			names = append(names, absentIn(f.Fields, prefix+f.Name+".")...)
		}
	}
	return names
}
