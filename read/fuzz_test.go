package read

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"github.com/dowse/dowse/page"
)

// A recipe is refused as invalid, or it can be saved, loaded again and run, and accounts for each field.
func FuzzParseRecipe(f *testing.F) {
	for _, seed := range []string{
		`{"fields":[{"name":"p","type":"money","selector":"#p"}]}`,
		"\ufeff" + `{"version":1,"row":"tr","span":1,"fields":[{"name":"a","selector":""},` +
			`{"name":"b","type":"url","selector":"a@href","many":true}]}`,
		`{"fields":[{"name":"n","selector":"td","anchor":{"selector":"td","label":"Size","up":1},` +
			`"slice":{"form":"number","index":1,"of":2}}]}`,
		`{"fields":[{"name":"p","type":"money","selector":"script","path":"Product.offers.price",` +
			`"fallbacks":[{"selector":"b","own_text":true}]}]}`,
		`{"fields":[{"name":"i","type":"url","selector":"img","image":true},{"name":"x","absent":true}],"render":true}`,
	} {
		f.Add([]byte(seed))
	}
	const markup = `<script type="application/ld+json">{"@type":"Product","offers":{"price":"5"}}</script>` +
		`<h1>Kettle</h1><p id="p"><b>$5</b></p>
<table><tr><th>Size<td>2 x 3<tr><th>Maker<td><a href="/m">Orvane</a><img src="/a.png"></table>`
	f.Fuzz(func(t *testing.T, file []byte) {
		recipe, err := ParseRecipe(file)
		if err != nil {
			if !errors.Is(err, ErrInvalid) {
				t.Fatalf("%v does not wrap ErrInvalid", err)
			}
			return
		}
		checkSaves(t, recipe)
		source, _ := page.FromHTML(markup, "https://shop.example.com/kettle")
		result, err := new(Reader).Extract(t.Context(), recipe, Options{NoHeal: true}, source)
		if err != nil || recipe.Row != "" {
			return
		}
		for _, field := range recipe.Fields {
			value, found := result.Typed[field.Name]
			reason := result.Reasons[field.Name]
			if found == (reason != "") {
				t.Errorf("field %q has the value %v and the reason %q", field.Name, value, reason)
			}
		}
	})
}

func checkSaves(t *testing.T, recipe *Recipe) {
	saved, err := json.Marshal(recipe)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := ParseRecipe(saved)
	if err != nil {
		t.Fatalf("saved as %s, it is refused: %v", saved, err)
	}
	if again, _ := json.Marshal(loaded); !bytes.Equal(saved, again) && !bytes.Contains(saved, []byte(`\ufffd`)) {
		t.Fatalf("saved as %s, and then as %s", saved, again)
	}
}

// A field that is accepted reads the same when it is written out in full.
func FuzzParseField(f *testing.F) {
	for _, seed := range []string{
		"price:money:the price: in euros", "tags:text[]", "title", "by:who wrote it", " a : [] : b ",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, short string) {
		field, err := ParseField(short)
		if err != nil {
			return
		}
		kind := string(field.Type)
		if field.Many {
			kind += "[]"
		}
		again, err := ParseField(field.Name + ":" + kind + ":" + field.Ask)
		if err != nil || again.Name != field.Name || again.Type != field.Type || again.Many != field.Many ||
			again.Ask != field.Ask {
			t.Errorf("%q gave %+v, and written in full %+v, %v", short, field, again, err)
		}
	})
}
