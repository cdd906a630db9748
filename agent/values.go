package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Values are what a task may type, by name. In JSON a value may also be a
// number, true or false, or a list of the boxes to tick.
type Values map[string]string

// UnmarshalJSON keeps a number as it is written. Its errors quote no value, since any may be secret.
func (v *Values) UnmarshalJSON(data []byte) error {
	var given map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if !json.Valid(data) || decoder.Decode(&given) != nil {
		return errors.New(`the values are not a JSON object; write them like {"name": "Ada", "newsletter": true}`)
	}
	*v = Values{}
	for name, value := range given {
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		texts := make([]string, len(list))
		for i, part := range list {
			switch part.(type) {
			case string, json.Number, bool:
				texts[i] = fmt.Sprint(part)
			default:
				return fmt.Errorf(
					"value %q is not a text, a number, true or false; give each field a value of its own", name,
				)
			}
		}
		(*v)[name] = strings.Join(texts, ", ")
	}
	return nil
}
