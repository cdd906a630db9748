package rules

import (
	"encoding/json"
	"fmt"
	"strings"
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
		"emphasis":              {Field{Kind: types.Markdown}, `"1\\. warm"`, `"**1.** ***warm***"`, false},
		"a heading's level":     {Field{Kind: types.Markdown}, `"## Care\n\nWipe"`, `"### Care\n\n- Wipe"`, false},
		"a footnote's star":     {Field{Kind: types.Markdown}, `"free"`, `"free\\*"`, true},
		"a star in code":        {Field{Kind: types.Markdown}, "\"`a*b`\"", "\"`ab`\"", true},
		"struck out":            {Field{Kind: types.Markdown}, `"is free"`, `"is ~~free~~"`, true},
		"a word":                {Field{Kind: types.Markdown}, `"in 30 days"`, `"in 14 days"`, true},
	} {
		before, after := Values{"": json.RawMessage(c.before)}, Values{"": json.RawMessage(c.after)}
		changes := Shape{Fields: []Field{c.field}}.Compare(Reading{Typed: before}, Reading{Typed: after})
		if len(changes) > 0 != c.changed || c.field.Text(after) == "" {
			t.Errorf("%s: the changes are %v, and the text is %q", name, changes, c.field.Text(after))
		}
	}
}

func TestRulesLookIntoNestedRows(t *testing.T) {
	variants := Field{Name: "variants", Many: true, Inner: &Shape{fields[2:5], true}}
	shape := Shape{Fields: []Field{variants, {Name: "open", Kind: types.Boolean}}}
	// Readings are split by "|" and their rows by ";". One that starts with "!" is not open.
	for _, tt := range [][3]string{
		{"variants.price drops 10%", "S=50;M=60|M=60;S=49|S=49;M=50|S=49;M=50;L=9", "[2]"},
		{"variants.price < 50", "S=40;M=60|S=41;M=60|S=;M=60|S=41;M=60|S=41;M=45", "[4]"},
		{"variants.title = M and variants.price < 50", "S=60;M=60|S=40;M=60|S=40;M=40", "[2]"},
		{"variants.price < 50 and open", "!S=60|!S=40|S=40|S=39", "[2]"},
		{"variants.price changes", "S=1|S=1;M=2|S=1;M=3", "[2]"},
		{"new rows", "S=1|S=2|S=2;M=3|S=2;=3|S=2;M=3|M=3", "[2]"},
		{"removed variants", "S=1;M=2|S=1;M=2;L=3|S=1;L=3", "[2]"},
	} {
		rule, err := Parse(tt[0], shape)
		if err != nil {
			t.Fatal(err)
		}
		judge, memory, last, at := Judge{Shape: shape, Rules: []Rule{rule}}, Memory{}, Reading{}, []int(nil)
		for i, short := range strings.Split(tt[1], "|") {
			now := withVariants(short)
			if i > 0 && len(judge.Weigh(&memory, last, now).Changes) > 0 {
				at = append(at, i)
			}
			last = shape.Fill(last, now)
		}
		if fmt.Sprint(at) != tt[2] {
			t.Errorf("%q on %s: alerts at %v, want %s", tt[0], tt[1], at, tt[2])
		}
	}
	variants.Name = "offers"
	shape.Fields = append(shape.Fields, variants)
	for rule, want := range map[string]string{
		"new rows": `"new variants"`, "cost < 5": "variants.price", "variants.cost < 5": "price, stock, title",
		"new offers and variants.stock": "a rule for each",
	} {
		if _, err := Parse(rule, shape); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want a word of %s", rule, err, want)
		}
	}
}

func withVariants(short string) Reading {
	short, closed := strings.CutPrefix(short, "!")
	var rows []Values
	for row := range strings.SplitSeq(short, ";") {
		title, price, _ := strings.Cut(row, "=")
		object := values("title=" + title + ",price=" + price + " EUR")
		if title == "" {
			delete(object, "title")
		} else if price == "" {
			delete(object, "price")
		}
		rows = append(rows, object)
	}
	encoded, _ := json.Marshal(rows)
	return Reading{Typed: Values{"variants": encoded, "open": fmt.Append(nil, !closed)}}
}
