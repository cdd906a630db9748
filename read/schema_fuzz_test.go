package read

import (
	"encoding/json"
	"os"
	"testing"
)

// FuzzParseSchema checks that a schema is refused, or gives a want that can be saved and read again.
func FuzzParseSchema(f *testing.F) {
	for _, name := range []string{"testdata/pydantic.json", "testdata/zod.json"} {
		schema, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(schema)
	}
	f.Add([]byte(`{"type":"array","items":{"$ref":"#/$defs/a"},"$defs":{"a":{"properties":{"b":{"enum":["c"]}}}}}`))
	f.Add([]byte(`{"properties":{"a":{"anyOf":[{"type":"null"},{"$ref":"#"}]},"b":{"allOf":[{"const":"c"}]}}}`))
	f.Add([]byte(`{"properties":{"a":{"type":["object","null"],"additionalProperties":{"type":"string"}}}}`))
	f.Fuzz(func(t *testing.T, schema []byte) {
		want, err := ParseSchema(schema)
		if err != nil {
			return
		}
		saved, err := json.Marshal(want)
		if err == nil {
			_, err = ParseWant(saved)
		}
		if err != nil || len(want.Fields) == 0 {
			t.Errorf("%q gives the want %s, and then %v", schema, saved, err)
		}
	})
}
