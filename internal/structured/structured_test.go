package structured

import (
	"strings"
	"testing"
)

func TestLeavesOfValidAndBrokenScripts(t *testing.T) {
	for script, want := range map[string]string{
		`{"@graph":[{"name":"A \u0026 B &amp; C","@type":"Product","offers":[{"price":9.5}]}]}`: "" +
			"Product.name=A & B & C; Product.offers.price=9.5",
		`/*<![CDATA[*/ {"@type":["Recipe"], "recipeIngredient":["a","b",],} /*]]>*/`: "" +
			"Recipe.recipeIngredient=a; Recipe.recipeIngredient=b",
		"var state = {item: {'sku': 'it\\'s', ok: true, f: other}}; // it's done\nx.price = -3": "" +
			"state.item.sku=it's; state.item.ok=true; price=-3",
		`{"a":{"b":{},"c":[[]]},"d":{"e":[{}],"f":1},"g":{"h":{},"i":{"j":2}}}`: "d.f=1; g.i.j=2",

		`{"byId":{"8841":{"price":"1"}}}`: "byId.*.price=1",
		`}]{"a":"unfinished`:              "",
	} {
		var got []string
		for _, leaf := range Append(nil, script) {
			got = append(got, leaf.Path()+"="+leaf.Value())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add(`{"@type":["A"],"b":[1,{'c':"\"d"}]} /* e */ // f`)
	f.Fuzz(func(t *testing.T, script string) {
		for _, leaf := range Append(nil, script) {
			if leaf.Value(); !strings.Contains(script, leaf.Key) || strings.Count(leaf.Path(), ".") > len(script) {
				t.Errorf("%q: leaf %q is not from the script", script, leaf.Path())
			}
		}
	})
}
