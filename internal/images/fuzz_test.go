package images

import (
	"strings"
	"testing"
)

// The answer is one address of the set, and a wider image put in front wins.
func FuzzLargest(f *testing.F) {
	for _, seed := range []string{"a.png 1x, b.png 2x", "/w_1,h_2/a.png 640w,/w_3,h_4/a.png 1280w", "a.png,, b.png", " ,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, srcset string) {
		got := Largest(srcset)
		if !strings.Contains(srcset, got) || strings.ContainsAny(got, " \t\r\n\f") || strings.HasSuffix(got, ",") {
			t.Errorf("got %q", got)
		}
		if wider := Largest("wide.png 1.7976931348623157e308w, " + srcset); wider != "wide.png" && !strings.Contains(strings.ToLower(srcset), "inf") {
			t.Errorf("%q beats the widest image", wider)
		}
	})
}
