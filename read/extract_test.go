package read

import (
	"slices"
	"testing"
)

const buyPrice = `<p><del class="was">79,90 €</del> <span class="price">59,90 €</span></p>`

func TestRereadsCheckThemselves(t *testing.T) {
	recipe := recipeFor(t, kettle(t), price, stock, sku)
	const (
		specs    = `<table class="specs">`
		struck   = `<p><s><span class="price">59,90 €</span></s></p>`
		strike   = "<style>.x{text-decoration:line-through}</style>"
		related  = `<div class="related"><a href="/p/2">Belmir Kanne</a> <span class="price">9,90 €</span></div>`
		two      = `<p><span class="price">59,90 €</span> <span class="price">49,90 €</span></p>`
		leftover = `<p class="stock" hidden>Sofort lieferbar</p><p class="stock">Ausverkauft</p>`
	)
	for name, tt := range map[string]struct{ change, want pairs }{
		"new values": {
			pairs{"59,90", "1.249,00", "Sofort lieferbar", "Ausverkauft"},
			pairs{"price", "1249.00 EUR", "stock", "false"},
		},
		"rows reordered":   {pairs{specs, specs + "<tr><th>Farbe</th><td>Rot</td></tr>"}, pairs{"sku", "OW-1742"}},
		"row gone":         {pairs{"<tr><th>Artikelnummer</th><td>OW-1742</td></tr>", ""}, pairs{"sku", "absent"}},
		"struck out":       {pairs{buyPrice, struck}, pairs{"price", "drifted"}},
		"struck by class":  {pairs{`"price">59`, `"price x">59`, "</head>", strike}, pairs{"price", "drifted"}},
		"another product":  {pairs{buyPrice, related}, pairs{"price", "drifted"}},
		"two prices":       {pairs{buyPrice, two}, pairs{"price", "ambiguous"}},
		"no longer a sum":  {pairs{"59,90 €", "auf Anfrage"}, pairs{"price", "invalid"}},
		"hidden leftovers": {pairs{inStock, leftover}, pairs{"stock", "false"}},
	} {
		t.Run(name, func(t *testing.T) {
			result := rerun(t, recipe, kettle(t, tt.change...))
			expect(t, result.Record, tt.want...)
			if result.Usage.Decisions != 0 {
				t.Errorf("it took %d decisions", result.Usage.Decisions)
			}
		})
	}
}

func TestHealingFollowsARedesign(t *testing.T) {
	recipe := recipeFor(t, kettle(t), price)
	const newPrice = `<div><s>79,90 €</s> <b class="preis">59,90 €</b></div>`
	for name, tt := range map[string]struct {
		change    []string
		decisions int
	}{
		"renamed":    {[]string{`id="buybox"`, `id="offer"`}, 1},
		"redesigned": {[]string{`id="buybox"`, `class="kauf"`, buyPrice, newPrice}, 1},
	} {
		result := extract(t, recipe, Options{}, kettle(t, tt.change...))
		expect(t, result.Record, "price", "59.90 EUR")
		if !slices.Equal(result.Healed, []string{"price"}) || result.Usage.Decisions != tt.decisions {
			t.Fatalf("%s: healed %q with %d decisions", name, result.Healed, result.Usage.Decisions)
		}
		again := extract(t, result.Recipe, Options{}, kettle(t, tt.change...))
		expect(t, again.Record, "price", "59.90 EUR")
		if len(again.Healed) > 0 || recipe.Fields[0].Selector != "#buybox .price" {
			t.Errorf("%s: the mended recipe healed %q again, or the given one changed", name, again.Healed)
		}
	}
}

func TestHealingTakesNoOtherPrice(t *testing.T) {
	const linked = `<script type="application/ld+json">` +
		`{"@type":"Product","offers":{"price":"59.90","priceCurrency":"EUR"}}</script></head>`
	recipe := recipeFor(t, kettle(t, "</head>", linked), price)
	for name, change := range map[string][]string{
		"sold out":   {buyPrice, "", "Sofort lieferbar", "Ausverkauft"},
		"stale data": {"</head>", linked, buyPrice, `<p><s>59,90 €</s></p>`},
		"gone":       {"Orvane Wasserkocher 1,7 l", "Seite nicht gefunden"},
	} {
		result := extract(t, recipe, Options{}, kettle(t, change...))
		if len(result.Typed) > 0 || result.Recipe != nil {
			t.Errorf("%s: got %v", name, result.Typed)
		}
	}
}

func TestHandWrittenRecipes(t *testing.T) {
	recipe, err := ParseRecipe([]byte(`{"fields":[
		{"name":"price","type":"money","selector":"#buybox p:first-child"},
		{"name":"any","type":"money","selector":".price"},
		{"name":"all","type":"money","selector":".price","many":true},
		{"name":"link","type":"url","selector":"footer a@href"},
		{"name":"date","type":"date","selector":"h1"},
		{"name":"none","selector":"aside"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	got := extract(t, recipe, Options{}, kettle(t)).Record
	expect(t, got, "price", "59.90 EUR", "any", "ambiguous", "all", "[59.90 EUR 44.90 EUR 6.49 EUR]")
	expect(t, got, "link", "https://shop.example.com/impressum", "date", "invalid", "none", "absent")
}

func TestRereadNoticesAnotherDollar(t *testing.T) {
	in := func(currency string) string {
		return `<html lang="en"><meta property="product:price:currency" content="` + currency + `">` +
			`<h1>Lamp</h1><p class="price">$20.00</p><button>Add to cart</button>`
	}
	recipe := recipeFor(t, source(t, in("USD")), price)
	expect(t, extract(t, recipe, Options{}, source(t, in("CAD"))).Record, "price", "20.00 CAD")
}

func TestRereadNoticesAnotherDecimalMark(t *testing.T) {
	in := func(price string) string {
		return `<html lang="en"><h1>Sofa</h1><p class="price">` + price + `</p><button>Add to cart</button>`
	}
	recipe := recipeFor(t, source(t, in("1.249,00 €")), price)
	expect(t, extract(t, recipe, Options{}, source(t, in("€1,199"))).Record, "price", "1199 EUR")
}
