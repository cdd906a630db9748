package jsontree

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/theory/jsonpath"
)

const document = `{"a":[{"n":"x","v":1},{"n":"y \"z\"","v":2e1,"w":[true,null]}],"odd key":{"1":"/p","":"é"}}`

func TestPathsSelectWhatTheLibrarySelects(t *testing.T) {
	root, err := Parse([]byte(document), 100)
	var plain any
	if err != nil || json.Unmarshal([]byte(document), &plain) != nil {
		t.Fatal(err)
	}
	for _, path := range []string{
		"$.a[*].n", "$.a[-1].w[0]", "$.a[0:1].v", "$..v", `$.a[?@.v>5].n`, `$.a[?@.v==$.a[0].v].n`, `$["odd key"]["1"]`,
		`$["odd key"][0]`, "$.a.n", "$.gone",
	} {
		compiled, _ := Compile(path)
		got, want := []any{}, []any(jsonpath.MustParse(path).Select(plain))
		for _, n := range compiled.All(root) {
			var value any
			raw, _ := json.Marshal(decoded(n))
			_ = json.Unmarshal(raw, &value)
			got = append(got, value)
		}
		if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, want %v", path, got, want)
		}
	}
}

func TestTheWrittenPathOfEachValueLeadsToItAlone(t *testing.T) {
	root, _ := Parse([]byte(document), 100)
	values := 0
	for n := range root.Descendants() {
		if kindOf(n) == "" {
			continue
		}
		values++
		path := Write(nil, n, ByPlace)
		if compiled, err := Compile(path); err != nil || len(compiled.All(root)) != 1 || !compiled.Match(n) {
			t.Errorf("%s does not lead to its value: %v", path, err)
		}
	}
	if values != 14 {
		t.Errorf("there are %d values", values)
	}
}

func TestOnlyJSONIsTakenForIt(t *testing.T) {
	for body, want := range map[string]bool{
		` {"a":1}`: true, `[1,2]`: true, `[{"a":`: true, `{}`: true,
		`{{ title }} <p>x</p>`: false, `[1] A footnote`: false, `<p>{"a":1}</p>`: false, `"a"`: false,
	} {
		if Is([]byte(body), "") != want {
			t.Errorf("%s: want %t", body, want)
		}
	}
}
