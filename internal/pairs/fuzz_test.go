package pairs

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

// FuzzFind checks that pairs are words of the page, in its order, and make a JSON object.
func FuzzFind(f *testing.F) {
	for _, seed := range []string{
		`<table><tr><th rowspan=2>Body<td>Weight<td>2 kg<tr><td colspan=2>Size<td>:<td>3 m</table>`,
		`<table><tr><th>A<th>B<th>C<tr><td>1<td hidden>2<td>3</table>`,
		`<dl><dt>Type：<dd>LCD<dt hidden>Type<dd><dl><dt>Cell<dd>Li-ion</dl></dl>`,
		`<p><b>Weight:</b><br>2 kg<br>- Size: 3 m <span style="display:none">Open: 9:00</span></p>`,
		`<div><i class=k>Weight</i><i>2 kg</i><i class=k>Size</i><i>3 m</i></div><li><b>A</b> b<li><b>C</b> d`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		source, err := page.FromHTML(markup, "")
		if err != nil {
			return
		}
		p, err := source.Parse()
		if err != nil {
			return
		}
		found := Find(p)
		if !slices.IsSortedFunc(found, func(a, b Pair) int { return a.Start - b.Start }) {
			t.Errorf("the pairs of %q are out of order: %v", markup, found)
		}
		for _, pair := range found {
			isOnPage := pair.Start < pair.End && pair.End <= len(p.All) && strings.Contains(p.All, pair.Text)
			if pair.Label == "" || pair.Text == "" || !isOnPage {
				t.Errorf("%q gives the pair %+v", markup, pair)
			}
		}
		if value, _ := Of(p); !json.Valid([]byte(value.Text)) {
			t.Errorf("%q gives %q, which is no JSON", markup, value.Text)
		}
	})
}
