package draft_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/locator/draft"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

func offer(t *testing.T, markup string, want candidates.Want) *candidates.Offer {
	t.Helper()
	p := pagetest.Parse(t, `<html lang="en-GB">`+markup, "https://example.com/")
	return candidates.New(p, candidates.Options{}).Offer(want)
}

// Each value is on one page, and its successor on the next.
var places = map[string]struct {
	kind                             types.Kind
	ask, markup, value, next, reread string
}{
	"cents in sup": {
		types.Money, "the price",
		`<b class=p>£47<sup>95</sup></b>`, "47.95 GBP",
		`<b class=p>£8<sup>05</sup></b>`, "8.05 GBP",
	},
	"sign in a block": {
		types.Money, "the price",
		`<div class=p><div>€</div><div>12.50</div></div>`, "12.50 EUR",
		`<div class=p><div>€</div><div>9.00</div></div>`, "9.00 EUR",
	},
	"glued prices": {
		types.Money, "the price",
		`<p><del>9,00 €</del><ins>7,00 €</ins>`, "7.00 EUR",
		`<p><del>9,00 €</del><ins>6,00 €</ins>`, "6.00 EUR",
	},
	"labelled slice": {
		types.Text, "the ISBN",
		`<p class=f>Pages: 320 | ISBN: 978-0307269997</p>`, "978-0307269997",
		`<p class=f>ISBN: 978-1111111113 | Pages: 12</p>`, "978-1111111113",
	},
	"byline": {
		types.Text, "the author",
		`<p class=m>Posted by Ada Lovelace on Monday</p>`, "Ada Lovelace",
		`<p class=m>Posted by Mary Ann Evans on Friday</p>`, "Mary Ann Evans",
	},
	"measure": {
		types.Text, "the weight",
		`<p class=d>Its weight is only 3.1 pounds, empty.</p>`, "3.1 pounds",
		`<p class=d>The weight is 900 g in all.</p>`, "900 g",
	},
	"label and value": {
		types.Number, "the width",
		`<dl><dt>Height<dd>80<dt>Width<dd>45</dl>`, "45",
		`<dl><dt>Width<dd>60<dt>Depth<dd>9<dt>Height<dd>7</dl>`, "60",
	},
	"row and column": {
		types.Money, "the yearly price of Pro",
		`<table><tr><th>Plan<th>Monthly<th>Yearly<tr><td>Lite<td>£1<td>£10<tr><td>Pro<td>£5<td>£50</table>`, "50 GBP",
		`<table><tr><th>Plan<th>Yearly<th>Monthly<tr><td>Pro<td>£70<td>£7<tr><td>Lite<td>£20<td>£2</table>`, "70 GBP",
	},
	"attribute": {
		types.Date, "the date",
		`<time datetime="2025-03-14">Friday</time>`, "2025-03-14",
		`<time datetime="2026-01-02">Today</time>`, "2026-01-02",
	},
	"OpenGraph": {
		types.Text, "the title",
		`<meta property="og:title" content="Dune"><p>x`, "Dune",
		`<meta property="og:title" content="Emma"><p>x`, "Emma",
	},
	"broken JSON-LD": {
		types.Text, "the SKU",
		`<script type="application/ld+json">{"@type":"Product","sku":"A-1",}</script>`, "A-1",
		`<script type="application/ld+json">[{"sku":"B-2","@type":"Product"}]</script>`, "B-2",
	},
	"script state": {
		types.Number, "the rating",
		`<script>window.s = {item: {rating: 4.5}}</script>`, "4.5",
		`<script>f()</script><script>window.s = {item: {rating: 3}}</script>`, "3",
	},
	"disabled button": {
		types.Boolean, "whether it is in stock",
		`<button class=buy>Add to cart</button>`, "true",
		`<button class=buy disabled>Add to cart</button>`, "false",
	},
}

func TestTheBestRuleReadsAValuesSuccessor(t *testing.T) {
	for name, tt := range places {
		want := candidates.Want{Kind: tt.kind, Ask: tt.ask}
		o := offer(t, tt.markup, want)
		at := slices.IndexFunc(o.Mentions, func(m *evidence.Mention) bool { return m.Value.String() == tt.value })
		if at < 0 {
			t.Fatalf("%s: %s is not offered", name, tt.value)
		}
		rules := o.Rules(o.Mentions[at], 1)
		if len(rules) != 1 {
			t.Fatalf("%s: got %d rules; want 1", name, len(rules))
		}
		got, err := offer(t, tt.next, want).Run(rules[0].Rule)
		if err != nil || got[0].Value.String() != tt.reread {
			t.Errorf("%s: %+v rereads %v, %v; want %s", name, rules[0].Rule, got, err, tt.reread)
		}
	}
}

func TestEveryRuleIsProvenAndTheCheapestComesFirst(t *testing.T) {
	for name, tt := range places {
		for _, many := range []bool{false, true} {
			o := offer(t, tt.markup, candidates.Want{Kind: tt.kind, Ask: tt.ask, Many: many})
			for _, m := range o.Mentions {
				rules := o.Rules(m, 5)
				for i, r := range rules {
					if got, err := o.Run(r.Rule); err != nil || evidence.KeyOfReadings(got) != m.ValueKey() {
						t.Errorf("%s: %+v reads %v, %v; want %q", name, r.Rule, got, err, m.Text)
					}
					if i > 0 && r.Cost < rules[i-1].Cost {
						t.Errorf("%s: rule %d for %q is cheaper than the one before", name, i, m.Text)
					}
				}
			}
		}
	}
}

func TestNoSelectorHoldsTheValue(t *testing.T) {
	markup := `<h1>Mug</h1><p><b class=crimson>Crimson</b><p><b>Large</b>`
	o := offer(t, markup, candidates.Want{Kind: types.Text, Ask: "the finish", Example: "Crimson"})
	rules := o.Rules(o.Mentions[0], 5)
	holdsValue := func(r draft.Proposal) bool { return strings.Contains(r.Selector, "crimson") }
	if len(rules) == 0 || slices.ContainsFunc(rules, holdsValue) {
		t.Errorf("got %+v; want rules, and none that names the class crimson", rules)
	}
}

func TestAColumnRuleReadsEachRow(t *testing.T) {
	p := pagetest.Parse(t, `<ul><li><i>£1</i><b class=price>£10</b><li><i>£2</i><b class=price>£20</b></ul>`, "")
	rows := p.Body.Children[0].Children
	want := candidates.Want{Kind: types.Money, Ask: "the price", Rows: [][]*page.Element{rows[:1], rows[1:]}}
	o := candidates.New(p, candidates.Options{}).Offer(want)
	rule := o.ColumnRule(o.Mentions[0])
	if rule == nil {
		t.Fatal("got no rule")
	}
	for i, text := range []string{"£10", "£20"} {
		if got, err := rule.ReadRow(locator.Nodes(want.Rows[i]), o.Context()); err != nil || got[0].Text != text {
			t.Errorf("row %d: %+v reads %v, %v; want %s", i, rule, got, err, text)
		}
	}
}
