package read

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

const (
	name      = "name:text:the product name"
	buyButton = "<button>In den Warenkorb</button>"
	inStock   = `<p class="stock">Sofort lieferbar</p>`
)

func TestAMatchThatMeansSomethingElseIsDecidedAgain(t *testing.T) {
	recipe := recipeFor(t, kettle(t), price)
	moved := `<p><b class="jetzt">59,90 €</b></p>`
	for change, tt := range map[string]struct{ markup, want string }{
		"instalment":   {moved + `<p>oder 6 Raten zu <span class="price">9,98 €</span></p>`, "59.90 EUR"},
		"monthly rate": {moved + `<p><span class="price">4,99 €</span>/Monat</p>`, "59.90 EUR"},
		"saving":       {moved + `<p>Sie sparen <span class="price">20,00 €</span></p>`, "59.90 EUR"},
		"members":      {moved + `<p>Mit Kundenkarte <span class="price">49,00 €</span></p>`, "59.90 EUR"},
		"warranty":     {`<p>Garantie auf 5 Jahre verlängern: <span class="price">7,99 €</span></p>`, "drifted"},
		"zero":         {`<p><span class="price">0,00 €</span></p>`, "drifted"},
		"sale beside":  {`<p><span class="price">59,90 €</span></p><p class="aktion">Jetzt 44,00 €</p>`, "44.00 EUR"},
	} {
		t.Run(change, func(t *testing.T) {
			expect(t, rerun(t, recipe, kettle(t, buyPrice, tt.markup)).Record, "price", "drifted")
			expect(t, extract(t, recipe, Options{}, kettle(t, buyPrice, tt.markup)).Record, "price", tt.want)
		})
	}
}

func TestAStoredRecipeIsCheckedToo(t *testing.T) {
	r := &Reader{Store: &memory{}}
	mustRead(t, r, wantOf(t, price), kettle(t))
	changed := kettle(t, buyPrice, `<p><b>59,90 €</b></p><p>oder 6 Raten zu <span class="price">9,98 €</span></p>`)
	expect(t, mustRead(t, r, wantOf(t, price), changed).Record, "price", "59.90 EUR")
}

func TestOrdinaryChangesCostNoDecisionAndNoFullParse(t *testing.T) {
	const was = `<del class="was">79,90 €</del>`
	footer := strings.Repeat(`<p><a href="/hilfe">Hilfe und Kontakt</a></p>`, 400) + "</footer>"
	long := func(change ...string) *page.Source {
		return kettle(
			t,
			append(change, "</footer>", footer)...)
	}
	recipe := recipeFor(t, long(), price, stock, name)
	for change, tt := range map[string]struct{ change, want pairs }{
		"price drop":      {pairs{"59,90", "9,90"}, pairs{"price", "9.90 EUR"}},
		"sale ends":       {pairs{was, "", "59,90", "79,90"}, pairs{"price", "79.90 EUR"}},
		"sold out":        {pairs{"Sofort lieferbar", "Ausverkauft"}, pairs{"stock", "false"}},
		"delivery fee":    {pairs{buyButton, buyButton + "<p>Versand 4,95 €</p>"}, pairs{"price", "59.90 EUR"}},
		"another product": {pairs{"Orvane Wasserkocher 1,7 l", "Belmir Kanne"}, pairs{"name", "Belmir Kanne"}},
	} {
		result := extract(t, recipe, Options{}, long(tt.change...))
		expect(t, result.Record, tt.want...)
		if result.Usage.Decisions != 0 || result.FastFields != 3 {
			t.Errorf("%s: took %d decisions, with %d fast fields", change, result.Usage.Decisions, result.FastFields)
		}
	}
}

func TestTheLogoIsNoName(t *testing.T) {
	recipe := recipeFor(t, kettle(t), name)
	changed := kettle(t,
		"<h1>Orvane Wasserkocher 1,7 l</h1>", "<h2>Orvane Wasserkocher 1,7 l</h2>",
		`<a href="/">Küchenwerk</a>`, "<h1>Küchenwerk</h1>")
	expect(t, extract(t, recipe, Options{}, changed).Record, "name", "Orvane Wasserkocher 1,7 l")
}

func TestATableThatGainsAColumnShiftsNoValue(t *testing.T) {
	table := func(extraHeader, extraCell string) *page.Source {
		markup := `<html lang="en-GB"><h1>Ferry fares</h1><table>` +
			`<tr><th>Route</th>` + extraHeader + `<th>Fare</th></tr>`
		for i, route := range []string{"Arran", "Bute", "Coll", "Islay"} {
			markup += fmt.Sprintf(`<tr><td>%s</td>%s<td>£%d.50</td></tr>`, route, extraCell, 11+i)
		}
		return source(t, markup+"</table>")
	}
	wider := func() *page.Source { return table("<th>Booking fee</th>", "<td>£2.00</td>") }
	recipe := recipeFor(t, table("", ""), "fare:money:the fare to Bute")
	expect(t, extract(t, recipe, Options{}, wider()).Record, "fare", "12.50 GBP")

	rows := wantOf(t, "route:text:the route", "fare:money:the fare")
	rows.Row = "tr:has(td)"
	recipe = mustRead(t, &Reader{}, rows, table("", "")).Recipe
	expect(t, rerun(t, recipe, wider()).Rows[0], "route", "Arran", "fare", "drifted")
	expect(t, extract(t, recipe, Options{}, wider()).Rows[0], "route", "Arran", "fare", "11.50 GBP")
}

func TestAnEmptyListTakesNoPlaceholder(t *testing.T) {
	issue := func(labels string) *page.Source {
		return source(t, `<title>Crash on save</title><h1>Crash on save</h1><p>It crashes.</p>`+
			`<aside><div><b>Labels</b><div class="list">`+labels+`</div></div>`+
			`<div><b>Projects</b><div class="list"><span class="item none">No project</span></div></div></aside>`)
	}
	labelled := issue(`<a class="item label" href="/1">bug</a> <a class="item label" href="/2">ui</a>`)
	found := mustRead(t, &Reader{}, wantOf(t, "labels:text[]:each label"), labelled)
	expect(t, found.Record, "labels", "[bug ui]")
	bare := issue(`<span class="item none">No labels</span>`)
	expect(t, extract(t, found.Recipe, Options{}, bare).Record, "labels", "absent")
}

func TestHealingKeepsToACorrection(t *testing.T) {
	club := []string{buyButton, buyButton + `<p>Clubpreis <span class="club">52,00 €</span></p>`}
	want := wantOf(t, price)
	want.Fields[0].Example = "52,00 €"
	byExample := mustRead(t, &Reader{}, want, kettle(t, club...)).Recipe
	byEdit := recipeFor(t, kettle(t, club...), price)
	byEdit.Fields[0].Selector = ".club"
	for how, recipe := range map[string]*Recipe{"example": byExample, "edit": byEdit} {
		expect(t, extract(t, recipe, Options{}, kettle(t, club...)).Record, "price", "52.00 EUR")
		if result := extract(t, recipe, Options{}, kettle(t)); len(result.Typed) > 0 {
			t.Errorf("by %s: healed to %v where the chosen price is gone", how, result.Typed)
		}
	}
	renamed := kettle(t, buyButton, buyButton+`<p>Clubpreis <span class="c7">51,00 €</span></p>`)
	expect(t, extract(t, byExample, Options{}, renamed).Record, "price", "51.00 EUR")
}

func TestAHealedFieldGoesBackToItsFirstLayout(t *testing.T) {
	first := recipeFor(t, kettle(t), price)
	onSale := []string{buyPrice, `<p><span class="price">59,90 €</span></p><p class="aktion">Jetzt 44,00 €</p>`}
	healed := extract(t, first, Options{}, kettle(t, onSale...))
	confidence := healed.Confidence["price"]
	if confidence < HealConfidence || confidence == first.Fields[0].Confidence {
		t.Fatalf("healing reports the confidence %v, after %v", confidence, first.Fields[0].Confidence)
	}
	back := extract(t, healed.Recipe, Options{}, kettle(t, buyButton, buyButton+`<p class="aktion">Versand 3,00 €</p>`))
	again := extract(t, back.Recipe, Options{}, kettle(t, onSale...))
	expect(t, back.Record, "price", "59.90 EUR")
	expect(t, again.Record, "price", "44.00 EUR")
	if back.Usage.Decisions+again.Usage.Decisions != 0 {
		t.Errorf("the known layouts took %+v and %+v", back.Usage, again.Usage)
	}
}

func TestStockRestsOnMoreThanOneElement(t *testing.T) {
	linked := `<script type="application/ld+json">` +
		`{"@type":"Product","offers":{"availability":"https://schema.org/InStock"}}</script></head>`
	for where, found := range map[string][]string{"button": {inStock, ""}, "stale data": {"</head>", linked}} {
		recipe := recipeFor(t, kettle(t, found...), stock)
		soldOut := append([]string{buyButton, buyButton + `<p class="hinweis">Leider ausverkauft</p>`}, found...)
		if where == "stale data" {
			soldOut = append([]string{"Sofort lieferbar", "Ausverkauft"}, found...)
		}
		if got := extract(t, recipe, Options{}, kettle(t, soldOut...)).shown("stock"); got != "false" {
			t.Errorf("found by the %s: got %s", where, got)
		}
	}
}

func TestStockIsThatOfTheProductAndAsAsked(t *testing.T) {
	const head = `<html lang="en"><title>Desk lamp</title><h1>Desk lamp</h1><p>£24.00</p>`
	want := wantOf(t, stock, "order:boolean:whether it can be ordered")
	for markup, answers := range map[string][2]string{
		`<p>Pre-order</p><button>Add to cart</button>`:                       {"false", "true"},
		`<p>Available on back-order</p>`:                                     {"false", "true"},
		`<p>Available online: <b>0</b></p>`:                                  {"false", "false"},
		`<dl><dt>Available online</dt><dd>0</dd></dl>`:                       {"false", "false"},
		`<table><tr><td>In stock:</td><td>12</td></tr></table>`:              {"true", "true"},
		`<div><h3>Replaced by</h3><a href="/2">Lamp II</a><p>In stock</div>`: {"absent", "absent"},
	} {
		t.Run(markup, func(t *testing.T) {
			result := mustRead(t, &Reader{}, want, source(t, head+markup))
			expect(t, result.Record, "stock", answers[0], "order", answers[1])
		})
	}
}

func TestSchemaOrgOffers(t *testing.T) {
	product := func(offers, more string) *page.Source {
		return source(t, `<html lang="en"><title>Desk lamp</title><h1>Desk lamp</h1><div id="app"></div>`+
			`<script type="application/ld+json">`+
			`{"@graph":[{"@type":"Product","name":"Desk lamp","offers":`+offers+`}`+more+`]}</script>`)
	}
	const plain = `{"@type":"UnitPriceSpecification","price":24,"priceCurrency":"GBP"}`
	const struck = `{"price":30,"priceCurrency":"GBP","priceType":"https://schema.org/StrikethroughPrice"}`
	const reserved = `{"priceSpecification":[` + struck + `,` + plain + `],` +
		`"availability":"https://schema.org/Reserved"}`
	const aggregate = `{"@type":"AggregateOffer","lowPrice":24,"highPrice":24,"priceCurrency":"GBP",` +
		`"availability":"InStock"}`
	const graph = `,{"@type":"Product","name":"Bulb","offers":{"@id":"#bulb"}},` +
		`{"@type":"Offer","@id":"#bulb","price":3,"priceCurrency":"GBP","availability":"InStock"},` +
		`{"@type":"Offer","@id":"#own","price":24,"priceCurrency":"GBP",` +
		`"availability":{"@id":"https://schema.org/OutOfStock"}}`
	for form, tt := range map[string]struct{ offers, more, stock string }{
		"strikethrough": {reserved, "", "false"},
		"aggregate":     {aggregate, "", "true"},
		"linked":        {`{"@id":"#own"}`, graph, "false"},
	} {
		t.Run(form, func(t *testing.T) {
			result := mustRead(t, &Reader{}, wantOf(t, price, stock), product(tt.offers, tt.more))
			expect(t, result.Record, "price", "24 GBP", "stock", tt.stock)
		})
	}
	recipe := recipeFor(t, product(`{"priceSpecification":[`+plain+`]}`, ""), price)
	onSale := product(`{"priceSpecification":[`+struck+`,`+plain+`]}`, "")
	expect(t, rerun(t, recipe, onSale).Record, "price", "24 GBP")
	expect(t, rerun(t, recipe, product(aggregate, "")).Record, "price", "24 GBP")
}

func TestAPageOfAnotherKindGivesNoValues(t *testing.T) {
	recipe := recipeFor(t, kettle(t), price, name)
	const item = `<li><h2><a href="/p/%d">Orvane Toaster Nummer %d</a></h2><span class="price">%d4,90 €</span></li>`
	category := `<html lang="de-DE"><title>Küchengeräte | Küchenwerk</title><main><h1>Küchengeräte</h1><ul>`
	for i := range 6 {
		category += fmt.Sprintf(item, i, i, i+1)
	}
	other := `<html lang="de-DE"><title>Filter</title><h1>Papierfilter</h1><p class="kosten">3,20 €</p>` + buyButton
	outage := `<html lang="de-DE"><title>Küchenwerk</title><main><h1>Kurze Pause</h1></main>`
	for markup, want := range map[string]page.Status{category: page.Gone, other: page.Gone, outage: page.Error} {
		result := extract(t, recipe, Options{}, source(t, markup))
		if result.Status != want || len(result.Typed) > 0 || result.Error == "" {
			t.Errorf("got %s, %q and %v, want %s", result.Status, result.Error, result.Typed, want)
		}
	}
}

func TestAStatusPageThatSpeaksOfAnOutageIsRead(t *testing.T) {
	status := func(state string) *page.Source {
		return source(t, `<title>Service status</title><h1>Service status</h1><dl><dt>Mail</dt><dd>`+state+`</dd></dl>`)
	}
	want := wantOf(t, "mail:text:the state of mail")
	want.Fields[0].Example = "Operational"
	recipe := mustRead(t, &Reader{}, want, status("Operational")).Recipe
	expect(t, extract(t, recipe, Options{}, status("Down for maintenance")).Record, "mail", "Down for maintenance")
}

func TestARecipeWithoutEvidenceGainsIt(t *testing.T) {
	var recipe Recipe
	if err := json.Unmarshal([]byte(file(t, "recipe-version-1.json")), &recipe); err != nil {
		t.Fatal(err)
	}
	learned := extract(t, &recipe, Options{Learn: true}, kettle(t))
	expect(t, learned.Record, "price", "59.90 EUR")
	if learned.Recipe == nil || len(learned.Healed) > 0 {
		t.Fatalf("got %+v", learned)
	}
	fooled := kettle(t, buyPrice, `<p><b>59,90 €</b></p><p>oder 6 Raten zu <span class="price">9,98 €</span></p>`)
	expect(t, extract(t, &recipe, Options{Learn: true}, fooled).Record, "price", "59.90 EUR")
	changed := kettle(t, buyPrice, `<p>oder 6 Raten zu <span class="price">9,98 €</span></p>`)
	result := extract(t, learned.Recipe, Options{Learn: true}, changed)
	if !slices.Contains(result.Missing, "price") || result.Recipe != nil {
		t.Errorf("got %v, and the recipe %v", result.Typed, result.Recipe)
	}
}
