package images

import (
	"strings"
	"testing"
)

// The answer is one address of the set, and a wider image put in front wins.
func FuzzLargest(f *testing.F) {
	f.Add("a.png 1x, b.png 2x")
	f.Add("/w_1,h_2/a.png 640w,/w_3,h_4/a.png 1280w")
	f.Add("a.png,, b.png")
	f.Add(" ,")
	f.Fuzz(func(t *testing.T, srcset string) {
		got := largest(srcset)
		if !strings.Contains(srcset, got) || strings.ContainsAny(got, " \t\r\n\f") || strings.HasSuffix(got, ",") {
			t.Errorf("got %q", got)
		}
		wider := largest("wide.png 1.7976931348623157e308w, " + srcset)
		if wider != "wide.png" && !strings.Contains(strings.ToLower(srcset), "inf") {
			t.Errorf("%q beats the widest image", wider)
		}
	})
}
