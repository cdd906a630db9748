package items

import (
	"testing"

	"github.com/dowse/dowse/page"
)

// Whatever a row holds, the recipe reads the same items, or the result warns that it does not.
func FuzzRecipeGivesItems(f *testing.F) {
	f.Add("<ul>", `<li class="card"><a href="/p/#"><img data-src="/#.png"><h3>Kettle number #</h3></a>`+
		`<del>$9#</del> <b class="price">$#.50</b>`, `<li class="card"><a href="/x">Sold out</a>`)
	f.Add("<table><tr><th>Name<th>Size<th>Price", `<tr><td><a href="/#">Kettle #</a><td># l<td>#,50 €`,
		`</table><a rel="next" href="?page=2">Next</a>`)
	f.Add("<dl>", `<dt><a href="/#">The story of kettle #</a><dd>By Ada, # days ago`, "")
	f.Add("", "<dt><a\x1ahref=\"/#\">The", "")
	f.Fuzz(func(t *testing.T, before, row, after string) {
		source, err := page.FromHTML(before+repeat(1, 6, row)+after, "https://shop.example.com/kettles")
		if err != nil {
			return
		}
		result, err := In(source, Options{})
		if err != nil || len(result.Items) == 0 || len(result.Warnings) > 0 {
			return
		}
		if difference := reread(t, source, result); difference != "" {
			t.Errorf("the recipe with row %q and selectors %q gives %s", result.Row, result.Selectors, difference)
		}
	})
}
