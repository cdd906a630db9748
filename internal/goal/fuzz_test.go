package goal

import (
	"slices"
	"strings"
	"testing"
)

// Each intent has a kind, no slot is made up, and a value is never expanded again.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"search for {{name}} and open its entry", `in the menu, type "a, b" into City then press Enter`,
		"log in as ada with password {{password}}", "register, but do not submit",
		"choose Large as the size; tick Newsletter. what is the total?",
		"open the 2nd result, then the docs\nscroll to Reviews",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, intent := range Parse(text) {
			if intent.Kind == "" || intent.Ordinal < -1 ||
				slices.ContainsFunc(intent.Entries, func(e Entry) bool { return len(e) == 0 }) {
				t.Errorf("got %+v", intent)
			}
			if !strings.Contains(text, "{") && len(Slots(intent.Target)) > 0 {
				t.Errorf("%+v has a slot that the goal lacks", intent)
			}
		}
		if got := Expand(text, nil); got != text {
			t.Errorf("with no values it became %q", got)
		}
		if got := Expand("{{a}}", map[string]string{"a": text, "name": "x"}); got != text {
			t.Errorf("as a value it became %q", got)
		}
	})
}
