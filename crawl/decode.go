package crawl

import (
	"encoding/json"
	"errors"

	"github.com/dowse/dowse/read"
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
			typed[field.Name], err = field.Decode(raw[field.Name])
		}
	}
	return err
}
