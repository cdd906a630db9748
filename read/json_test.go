package read

import (
	"maps"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

const mixer = `{"id": 103, "name": "Acme Mixer 103", "price": 41.99, "currency": "EUR", "old_price": 49.5,
	"in_stock": true, "weight_kg": 1.249, "brand": {"name": "Acme", "country": "DE"}, "tags": ["kitchen", "sale"],
	"description": "It kneads and whisks.\n\n- Five speeds",
	"specs": {"power": "300 W", "bowl": "4 l"},
	"plans": [{"name": "Basic", "fee_cents": 500}, {"name": "Pro", "fee_cents": 1200}],
	"reviews": [{"user": {"login": "mara"}, "stars": 5, "body": "Quiet and strong."},
		{"user": {"login": "olek"}, "stars": null, "body": "The bowl is small."}]}`

func TestAJSONDocumentIsReadByItsPaths(t *testing.T) {
	want := nestedWant(t, "name:text:the product name", "price:money", "stock:boolean:whether it is in stock",
		"weight:number", "tags:text[]", "pro:money:the fee of the Pro plan", "description:markdown", "specs:pairs",
		"reviews[].user", "reviews[].stars:number", "reviews[].body", "isbn")
	found := mustRead(t, &Reader{}, want, source(t, mixer))
	values := map[string]string{
		"name": `"Acme Mixer 103"`, "price": `{"amount":"41.99","currency":"EUR"}`, "stock": "true",
		"weight": `"1.249"`,
		"tags":   `["kitchen","sale"]`, "pro": `{"amount":"12.00","currency":"EUR"}`, "isbn": "",
		"description": `"It kneads and whisks.\n\n- Five speeds"`, "specs": `{"power":"300 W","bowl":"4 l"}`,
		"reviews": `[{"body":"Quiet and strong.","stars":"5","user":"mara"},` +
			`{"body":"The bowl is small.","user":"olek"}]`,
	}
	checkJSON(t, found.Typed, values)
	paths := map[string]string{
		"name": "$.name", "price": "$.price", "stock": "$.in_stock", "weight": "$.weight_kg", "tags": "$.tags[*]",
		"pro": `$.plans[?@.name=="Pro"].fee_cents`, "description": "$.description",
		"specs": "$.specs", "reviews": "$.reviews[*]",
	}
	if !maps.Equal(found.Selectors, paths) {
		t.Errorf("the selectors are %v", found.Selectors)
	}
	recipe := saved(t, found.Recipe)
	if result := extracted(t, recipe, lampPage(t)); result.Status != page.Error || len(result.Typed) > 0 {
		t.Errorf("a web page has the status %s and the values %v", result.Status, result.Typed)
	}
	for name, c := range map[string]struct {
		changes pairs
		missing string
		heals   bool
	}{
		"a plan is added":   {changes: pairs{`"plans": [`, `"plans": [{"name": "Free", "fee_cents": 1}, `}},
		"an amount is new":  {changes: pairs{`"price": 41.99`, `"tax": 6.7, "price": 41.99`}},
		"a key is renamed":  {changes: pairs{`"price"`, `"current_price"`}, heals: true},
		"the price is null": {changes: pairs{`41.99`, `null`}, missing: "price"},
		"no reviews":        {changes: pairs{`"reviews": [`, `"reviews": [], "drafts": [`}, missing: "reviews"},
	} {
		t.Run(name, func(t *testing.T) {
			result := extracted(t, recipe, source(t, strings.NewReplacer(c.changes...).Replace(mixer)))
			wanted := maps.Clone(values)
			wanted[c.missing] = ""
			checkJSON(t, result.Typed, wanted)
			if c.heals != (result.Usage.Decisions > 0) {
				t.Errorf("it took %d decisions", result.Usage.Decisions)
			}
		})
	}
}

func TestTheItemsOfAJSONArrayAreRows(t *testing.T) {
	const items = `{"title":"Quay lamp","price":129}
{"title":"Buoy light"}
{"title":"Mast lamp","price":80}`
	array := "[" + strings.ReplaceAll(items, "\n", ",") + "]"
	for _, document := range []string{items, array, `{"total":3,"tags":["a","b","c","d"],"results":` + array + "}"} {
		want := wantOf(t, "title", "price:money")
		want.Container = true
		rows := mustRead(t, &Reader{}, want, source(t, document)).Rows
		if len(rows) != 3 {
			t.Fatalf("%s gives %v", document, rows)
		}
		checkJSON(t, rows[1].Typed, map[string]string{"title": `"Buoy light"`, "price": ""})
		checkJSON(t, rows[2].Typed, map[string]string{"title": `"Mast lamp"`, "price": `{"amount":"80"}`})
	}
}

func TestBrokenJSONIsAnErrorAndNoText(t *testing.T) {
	for document, named := range map[string]string{
		mixer[:len(mixer)/2]:           "ends early",
		"{\"a\": 1,\n\"b\": oops}":     "line 2",
		strings.Repeat(`{"a":`, 5_000): "nested",
	} {
		result, err := new(Reader).Read(t.Context(), wantOf(t, "name"), Options{}, source(t, document))
		if err == nil || result.Status != page.Error || !strings.Contains(err.Error(), named) {
			t.Errorf("%.30s gives %v, want %q", document, err, named)
		}
	}
}
