package read

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/types"
)

// Kind returns the type of the field's values in a result.
func (f *Field) Kind() types.Kind {
	if f.As == types.Number {
		return f.As
	}
	return f.kind()
}

// Columns returns the headers over the field's [Field.Cells].
func (f *Field) Columns() (names []string) {
	switch {
	case f.isObject():
		for _, inner := range f.Fields {
			for _, name := range inner.Columns() {
				names = append(names, f.Name+"."+name)
			}
		}
		return names
	case f.Kind() == types.Money:
		return []string{f.Name, f.Name + "_currency"}
	}
	return []string{f.Name}
}

// Cells writes a typed value, which may be nil, for a table. An amount stands apart from its currency, so
// that it can be summed. Pairs and rows are JSON in one cell, since a page stays one line.
func (f *Field) Cells(typed any) (cells []string) {
	switch {
	case f.isObject():
		object, _ := typed.(map[string]any)
		for _, inner := range f.Fields {
			cells = append(cells, inner.Cells(object[inner.Name])...)
		}
		return cells
	case typed != nil && (f.isRows() || f.Many && f.isPart()):
		var text strings.Builder
		_ = plain.JSON(&text).Encode(typed) // typed values always encode
		return []string{strings.TrimSpace(text.String())}
	}
	values := flatten(typed)
	texts, currencies := make([]string, len(values)), make([]string, len(values))
	for i, value := range values {
		currencies[i], value.Currency = value.Currency, ""
		texts[i] = value.String()
	}
	if f.Kind() == types.Money {
		return []string{strings.Join(texts, " | "), strings.Join(currencies, " | ")}
	}
	return []string{strings.Join(texts, " | ")}
}

func flatten(typed any) []types.Value {
	if value, isOne := typed.(types.Value); isOne {
		return []types.Value{value}
	}
	values, _ := typed.([]types.Value)
	return values
}

// Decode reverses the JSON encoding of the field's typed value.
func (f *Field) Decode(raw json.RawMessage) (any, error) {
	decodeValue := func(raw json.RawMessage) (types.Value, error) { return types.Decode(f.Kind(), raw) }
	switch {
	case f.isObject():
		return f.decodeObject(raw)
	case f.isRows():
		return decodeEach(raw, f.decodeObject)
	case f.Many:
		return decodeEach(raw, decodeValue)
	}
	return decodeValue(raw)
}

func (f *Field) decodeObject(raw json.RawMessage) (map[string]any, error) {
	var members map[string]json.RawMessage
	err, object := json.Unmarshal(raw, &members), map[string]any{}
	for _, inner := range f.Fields {
		if members[inner.Name] != nil && err == nil {
			object[inner.Name], err = inner.Decode(members[inner.Name])
		}
	}
	return object, err
}

func decodeEach[T any](raw json.RawMessage, decode func(json.RawMessage) (T, error)) ([]T, error) {
	var elements []json.RawMessage
	failure := json.Unmarshal(raw, &elements)
	values := make([]T, len(elements))
	for i, element := range elements {
		value, err := decode(element)
		values[i], failure = value, errors.Join(failure, err)
	}
	return values, failure
}
