package bulk

import (
	"encoding/json"
	"errors"

	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// DecodeResult reverses the JSON encoding of a result of the recipe, such as
// one from another machine, so that its typed values are typed again.
func DecodeResult(data []byte, recipe *read.Recipe) (*read.Result, error) {
	type record struct{ Typed map[string]json.RawMessage }
	var (
		result read.Result
		raw    struct {
			record
			Rows []record
		}
	)
	if err := errors.Join(json.Unmarshal(data, &result), json.Unmarshal(data, &raw)); err != nil {
		return nil, err
	}
	err := retype(result.Typed, raw.Typed, recipe)
	for i, row := range result.Rows {
		err = errors.Join(err, retype(row.Typed, raw.Rows[i].Typed, recipe))
	}
	return &result, err
}

func retype(typed map[string]any, raw map[string]json.RawMessage, recipe *read.Recipe) (err error) {
	for _, field := range recipe.Fields {
		if raw[field.Name] != nil && err == nil {
			typed[field.Name], err = decodeField(field, raw[field.Name])
		}
	}
	return err
}

func decodeField(field read.Field, raw json.RawMessage) (any, error) {
	if field.Type == "" {
		field.Type = types.Text
	}
	if !field.Many {
		return types.Decode(field.Type, raw)
	}
	var elements []json.RawMessage
	err := json.Unmarshal(raw, &elements)
	values := make([]types.Value, len(elements))
	for i := 0; i < len(values) && err == nil; i++ {
		values[i], err = types.Decode(field.Type, elements[i])
	}
	return values, err
}
