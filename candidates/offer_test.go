package candidates

import (
	"slices"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/types"
)

func offer(t *testing.T, markup string, kind types.Kind, ask string) *Offer {
	t.Helper()
	p := pagetest.Parse(t, `<html lang="en-GB">`+markup, "https://example.com/")
	return New(p, Options{}).Offer(Want{Kind: kind, Ask: ask})
}

func mentionOf(o *Offer, value string) *Mention {
	if at := slices.IndexFunc(o.Mentions, func(m *Mention) bool { return m.Value.String() == value }); at >= 0 {
		return o.Mentions[at]
	}
	return nil
}

// Each value must be offered with a proven rule that reads its successor too.
func TestEveryPlaceOfAValueIsOfferedAndReread(t *testing.T) {
	for name, tt := range map[string]struct {
		kind                             types.Kind
		ask, markup, value, next, reread string
	}{
		"cents in sup":    {types.Money, "the price", `<b class=p>£47<sup>95</sup></b>`, "47.95 GBP", `<b class=p>£8<sup>05</sup></b>`, "8.05 GBP"},
		"sign in a block": {types.Money, "the price", `<div class=p><div>€</div><div>12.50</div></div>`, "12.50 EUR", `<div class=p><div>€</div><div>9.00</div></div>`, "9.00 EUR"},
		"glued prices":    {types.Money, "the price", `<p><del>9,00 €</del><ins>7,00 €</ins>`, "7.00 EUR", `<p><del>9,00 €</del><ins>6,00 €</ins>`, "6.00 EUR"},
		"labelled slice":  {types.Text, "the ISBN", `<p class=f>Pages: 320 | ISBN: 978-0307269997</p>`, "978-0307269997", `<p class=f>ISBN: 978-1111111113 | Pages: 12</p>`, "978-1111111113"},
		"byline":          {types.Text, "the author", `<p class=m>Posted by Ada Lovelace on Monday</p>`, "Ada Lovelace", `<p class=m>Posted by Mary Ann Evans on Friday</p>`, "Mary Ann Evans"},
		"measure":         {types.Text, "the weight", `<p class=d>Its weight is only 3.1 pounds, empty.</p>`, "3.1 pounds", `<p class=d>The weight is 900 g in all.</p>`, "900 g"},
		"label and value": {types.Number, "the width", `<dl><dt>Height<dd>80<dt>Width<dd>45</dl>`, "45", `<dl><dt>Width<dd>60<dt>Depth<dd>9<dt>Height<dd>7</dl>`, "60"},
		"row and column": {types.Money, "the yearly price of Pro", `<table><tr><th>Plan<th>Monthly<th>Yearly<tr><td>Lite<td>£1<td>£10<tr><td>Pro<td>£5<td>£50</table>`, "50 GBP",
			`<table><tr><th>Plan<th>Yearly<th>Monthly<tr><td>Pro<td>£70<td>£7<tr><td>Lite<td>£20<td>£2</table>`, "70 GBP"},
		"attribute": {types.Date, "the date", `<time datetime="2025-03-14">Friday</time>`, "2025-03-14", `<time datetime="2026-01-02">Today</time>`, "2026-01-02"},
		"OpenGraph": {types.Text, "the title", `<meta property="og:title" content="Dune"><p>x`, "Dune", `<meta property="og:title" content="Emma"><p>x`, "Emma"},
		"broken JSON-LD": {types.Text, "the SKU", `<script type="application/ld+json">{"@type":"Product","sku":"A-1",}</script>`, "A-1",
			`<script type="application/ld+json">[{"sku":"B-2","@type":"Product"}]</script>`, "B-2"},
		"script state":    {types.Number, "the rating", `<script>window.s = {item: {rating: 4.5}}</script>`, "4.5", `<script>f()</script><script>window.s = {item: {rating: 3}}</script>`, "3"},
		"disabled button": {types.Boolean, "whether it is in stock", `<button class=buy>Add to cart</button>`, "true", `<button class=buy disabled>Add to cart</button>`, "false"},
	} {
		o := offer(t, tt.markup, tt.kind, tt.ask)
		m := mentionOf(o, tt.value)
		if m == nil {
			t.Errorf("%s: %s is not offered", name, tt.value)
			continue
		}
		rules := o.Rules(m, 1)
		if len(rules) == 0 || len(m.Features) != len(FeatureNames()) {
			t.Errorf("%s: got %d rules and %d features", name, len(rules), len(m.Features))
			continue
		}
		if got, err := offer(t, tt.next, tt.kind, tt.ask).Run(rules[0].Rule); err != nil || got[0].Value.String() != tt.reread {
			t.Errorf("%s: %+v with %+v rereads %v, %v; want %s", name, rules[0].Rule, rules[0].Anchor, got, err, tt.reread)
		}
	}
}

func TestWhatCannotBeTheAnswerIsNotOffered(t *testing.T) {
	for name, tt := range map[string]struct {
		kind               types.Kind
		ask, markup, value string
	}{
		"half a price":       {types.Money, "the price", `<b>£47<sup>95</sup></b>`, "47 GBP"},
		"placeholder":        {types.Money, "the price", `<b class=price>£0.00</b>`, "0.00 GBP"},
		"amount for a count": {types.Number, "how many bids", `<p>Bid £260 (7 bids)`, "260"},
		"part of the time":   {types.Duration, "the total time", `<p>Prep: 10 min<p>Cook: 30 min`, "1800"},
		"a form's own tick":  {types.Boolean, "whether it is in stock", `<form><input type=hidden name=utf8 value="✓"></form>`, "true"},
		"a unit for a sign":  {types.Money, "the price per kilogram", `<p>Weight: 1.15 kg`, "1.15"},
		"code for a barcode": {types.Text, "the EAN", `<p>Item: <b>OW-17</b>`, "OW-17"},
	} {
		if mentionOf(offer(t, tt.markup, tt.kind, tt.ask), tt.value) != nil {
			t.Errorf("%s: %s is offered", name, tt.value)
		}
	}
}
