package watch

import (
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/rules"
)

func shapeOf(fields []read.Field, isList bool) rules.Shape {
	shape := rules.Shape{List: isList}
	for _, f := range fields {
		field := rules.Field{Name: f.Name, Kind: f.Kind(), Many: f.Many}
		if f.Fields != nil {
			field.Kind, field.Inner = "", new(shapeOf(f.Fields, f.Many))
		}
		shape.Fields = append(shape.Fields, field)
	}
	return shape
}

// fieldsOf reverses [shapeOf], as far as writing values needs it.
func fieldsOf(shape rules.Shape) (fields []read.Field) {
	for _, f := range shape.Fields {
		field := read.Field{Name: f.Name, Type: f.Kind, Many: f.Many}
		if f.Inner != nil {
			field.Fields = fieldsOf(*f.Inner)
		}
		fields = append(fields, field)
	}
	return fields
}
