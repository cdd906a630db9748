package jsontree

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"golang.org/x/net/html"
)

// FuzzParse holds the tree against encoding/json, and each value against the path that is written for it.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{document, `{"a":1}` + "\n" + `{"a":2}`, `[[],{},"",null,-0.5]`, `{"$..":{"'":1}}`} {
		f.Add([]byte(seed), "$..v")
	}
	f.Fuzz(func(t *testing.T, body []byte, path string) {
		if !Is(body, "") {
			return
		}
		root, err := Parse(body, len(body))
		if err != nil {
			if json.Valid(body) && bytes.Count(body, []byte("["))+bytes.Count(body, []byte("{")) < MaxDepth {
				t.Fatalf("%q is valid, and gives %v", body, err)
			}
			return
		}
		checkValues(t, root, body)
		checkPaths(t, root)
		if compiled, err := Compile(path); err == nil {
			for _, match := range compiled.All(root) {
				if ValueOf(match) != match {
					t.Fatalf("%s matches what is no value in %q", path, body)
				}
			}
		}
	})
}

func checkValues(t *testing.T, root *html.Node, body []byte) {
	// Exponents are spelled out, and several documents make an array.
	if !json.Valid(body) || bytes.ContainsAny(body, "eE") {
		return
	}
	var want any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	err := decoder.Decode(&want)
	if got := decoded(root.FirstChild.FirstChild.FirstChild); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q gives %v; want %v, %v", body, got, want, err)
	}
}

func checkPaths(t *testing.T, root *html.Node) {
	for n := range root.Descendants() {
		if kindOf(n) == "" {
			continue
		}
		path := Write(nil, n, ByPlace)
		if compiled, err := Compile(path); err != nil || !compiled.Match(n) {
			t.Fatalf("%q does not lead to its value: %v", path, err)
		}
	}
}
