package rules

import (
	"encoding/json"
	"testing"

	"github.com/dowse/dowse/types"
)

func TestRecordsTextsAndPairsChangeOnlyByMeaning(t *testing.T) {
	inner := []Field{{Name: "name", Kind: types.Text}, {Name: "n", Kind: types.Number}}
	rows, object := Field{Many: true, Inner: &Shape{Fields: inner, List: true}}, Field{Inner: &Shape{Fields: inner}}
	const two = `[{"name":"S","n":"1"},{"name":"M","n":"2"}]`
	for name, c := range map[string]struct {
		field         Field
		before, after string
		changed       bool
	}{
		"rows in another order": {rows, two, `[{"name":"M","n":"2.0"},{"name":"S","n":"1"}]`, false},
		"a row lacks a value":   {rows, two, `[{"name":"S"},{"name":"M","n":"2"}]`, false},
		"a row's value":         {rows, two, `[{"name":"S","n":"3"},{"name":"M","n":"2"}]`, true},
		"a row is gone":         {rows, two, `[{"name":"S","n":"1"}]`, true},
		"an object lacks one":   {object, `{"name":"S","n":"1"}`, `{"name":"S"}`, false},
		"an object's value":     {object, `{"name":"S","n":"1"}`, `{"name":"M","n":"1"}`, true},
		"pairs reordered":       {Field{Kind: types.Pairs}, `{"a":"1","b":"2"}`, `{"b":"2","a":"1"}`, false},
		"a pair's text":         {Field{Kind: types.Pairs}, `{"a":"1","b":"2"}`, `{"a":"2","b":"1"}`, true},
		"a link's query":        {Field{Kind: types.Markdown}, `"[a](/x?s=1)  b"`, `"[a](/x?s=2)\nb"`, false},
		"a word":                {Field{Kind: types.Markdown}, `"in 30 days"`, `"in 14 days"`, true},
	} {
		before, after := Values{"": json.RawMessage(c.before)}, Values{"": json.RawMessage(c.after)}
		changes := Shape{Fields: []Field{c.field}}.Compare(Reading{Typed: before}, Reading{Typed: after})
		if len(changes) > 0 != c.changed || c.field.Text(after) == "" {
			t.Errorf("%s: the changes are %v, and the text is %q", name, changes, c.field.Text(after))
		}
	}
}
