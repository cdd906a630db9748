package locator

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/dowse/dowse/types"
)

// settled returns the rule as a saved recipe holds it, once it has been settled on each markup in turn.
func (f field) settled(t *testing.T, markups ...string) *Rule {
	t.Helper()
	rule := f.decode(t)
	for _, markup := range markups {
		c := f.on(t, markup)
		readings, err := f.decode(t).ReadPage(c)
		if err != nil {
			t.Fatalf("%s on %s: %v", f.rule, markup, err)
		}
		rule.Settle(readings, c)
	}
	saved, err := json.Marshal(rule)
	if err != nil {
		t.Fatal(err)
	}
	return field{rule: string(saved)}.decode(t)
}

var priceField = field{rule: `{"selector": ".price"}`, kind: types.Money}

// buyBox writes the price in place of the "@" of some lines.
func buyBox(lines string) string {
	return `<div class=buy>` + strings.Replace(lines, "@", `<b class=price>£50.00</b>`, 1) + `</div>`
}

func TestNewWordsBesideAnAmountUnsettleIt(t *testing.T) {
	priceField.expectAll(t, priceField.settled(t, buyBox(`<p>@</p>`)), map[string]string{
		buyBox(`<p><b class=price>£61.50</b></p>`): "£61.50",
		buyBox(`<p>Now @ including VAT</p>`):       "£50.00",
		buyBox(`<p>Holm kettle @</p>`):             "£50.00",
		buyBox(`<p>or 4 payments of @</p>`):        "unsettled",
		buyBox(`<p>@/month</p>`):                   "unsettled",
		buyBox(`<p>Care plan @</p>`):               "unsettled",
		buyBox(`<p>Delivery</p><p>@</p>`):          "unsettled",
	})
}

func TestANewAmountIsARivalUnlessItSaysWhatElseItIs(t *testing.T) {
	priceField.expectAll(t, priceField.settled(t, buyBox(`<p>@</p>`)), map[string]string{
		buyBox(`<p>@</p><p>Now £39.00</p>`):          "unsettled",
		buyBox(`<p>£59.00</p><p>@</p>`):              "unsettled",
		buyBox(`<p>@</p><p>Club price £39.00</p>`):   "£50.00",
		buyBox(`<p>@</p><p>Total £50.00</p>`):        "£50.00",
		buyBox(`<p>@ <del>£59.00</del></p>`):         "£50.00",
		buyBox(`<p>@</p><p>Was £59.00</p>`):          "£50.00",
		buyBox(`<p>@</p><p>Delivery £4.95</p>`):      "£50.00",
		buyBox(`<p>@</p><p>£2.50/kg</p>`):            "£50.00",
		buyBox(`<p>@</p><p hidden>Now £39.00</p>`):   "£50.00",
		buyBox(`<p>@</p>`) + `<div>Now £39.00</div>`: "£50.00",
	})
}

func TestSettlingAgainWidensTheSetting(t *testing.T) {
	monthly, joined := buyBox(`<p>@/month</p>`), buyBox(`<p>@</p><p>£59.00</p>`)
	priceField.expectAll(t, priceField.settled(t, monthly, joined), map[string]string{
		monthly:                         "£50.00",
		buyBox(`<p>@</p><p>£64.00</p>`): "£50.00",
		buyBox(`<p>@</p><p>£59.00</p><p>£39.00</p>`): "unsettled",
	})
	// Two rivals that are built alike are a list, which may grow.
	sizes := func(count int) string { return buyBox(`<p>@</p><ul>` + strings.Repeat(`<li>£59.00`, count) + `</ul>`) }
	priceField.expect(t, priceField.settled(t, sizes(2)), sizes(5), "£50.00")
}

func TestAnAmountMayBeZeroOnlyIfItWas(t *testing.T) {
	free := buyBox(`<p><b class=price>£0.00</b></p>`)
	priceField.expect(t, priceField.settled(t, buyBox(`<p>@</p>`)), free, "unsettled")
	priceField.expect(t, priceField.settled(t, free), free, "£0.00")
}

func TestACellMustKeepItsColumnHeader(t *testing.T) {
	const found = `<table><tr><th>Name<th>Height 2024<tr><td>Holm<td class=n>31</table>`
	f := field{rule: `{"selector": ".n"}`, kind: types.Number}
	f.expectAll(t, f.settled(t, found), map[string]string{
		`<table><tr><th>Name<th>Height 2025<tr><td>Holm<td class=n>32</table>`:               "32",
		`<table><tr><th colspan=2>Name<th>Height<tr><td>Holm<td>Tower<td class=n>32</table>`: "32",
		`<table><tr><th>Name<th>Built<th>Height<tr><td>Holm<td class=n>1904<td>31</table>`:   "unsettled",
	})
}

func TestAValueThatOnlyItsPositionNamesMustKeepACue(t *testing.T) {
	list := func(first, second string) string { return `<ul><li>` + first + `<li>` + second + `</ul>` }
	f := field{rule: `{"selector": "li:nth-of-type(2) b"}`, kind: types.Number}
	found, swapped := list("<b>7</b> forks", "<b>31</b> stars"), list("<b>31</b> stars", "<b>7</b> forks")
	f.expectAll(t, f.settled(t, found), map[string]string{
		list("<b>7</b> forks", "<b>1</b> star"): "1",
		swapped:                                 "unsettled",
	})
	// Where the words differ between samples, they are no cue.
	f.expect(t, f.settled(t, found, swapped), list("", "<b>4</b> tags"), "4")
}

func TestAnUnchangedStockYieldsToAContraryStatement(t *testing.T) {
	const inStock, button = `<p class=stock>In stock</p>`, `<button class=stock>Add to basket</button>`
	f := field{rule: `{"selector": ".stock"}`, kind: types.Boolean}
	f.expectAll(t, f.settled(t, buyBox(inStock)), map[string]string{
		buyBox(inStock + `<p>Sold out</p>`):                  "unsettled",
		buyBox(inStock + `<p hidden>Sold out</p>`):           "In stock",
		buyBox(`<p class=stock>Sold out</p><p>In stock</p>`): "Sold out",
	})
	f.expect(t, f.settled(t, buyBox(button)), buyBox(button+`<p>Out of stock</p>`), "unsettled")

	otherSize := buyBox(inStock + `<p class=size>Sold out</p>`)
	f.expect(t, f.settled(t, otherSize), otherSize, "In stock")
}
