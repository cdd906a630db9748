package features_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/types"
)

const shop = `<html lang=en-GB><title>Blue mug</title><meta property=og:image content=/mug.jpg>
<script type=application/ld+json>{"@type":"Product","name":"Blue mug","offers":{"price":"15"}}</script>
<h1>Blue mug</h1><p><del>£20</del> Price: <b class=price>£15</b> each<p>In stock<button>Add to cart</button>
<p>Ships in 2 hours from <time datetime=2025-03-14>14 March 2025</time><ul><li>Clay<li>Glaze</ul>
<h2>Delivery</h2><table><tr><th>Zone<th>Fast<th>Slow<tr><td>Home<td>£4<td>£2<tr><td>Abroad<td>£9<td>£6</table>
<footer><a href=/gifts>Gifts under £30</a></footer>`

func offer(t *testing.T, want candidates.Want) *candidates.Offer {
	t.Helper()
	return candidates.New(pagetest.Parse(t, shop, "https://example.com/mug"), candidates.Options{}).Offer(want)
}

func amount(t *testing.T, text string) (features.Narrator, *evidence.Mention) {
	t.Helper()
	o := offer(t, candidates.Want{Kind: types.Money, Ask: "the price"})
	at := slices.IndexFunc(o.Mentions, func(m *evidence.Mention) bool { return m.Text == text })
	if at < 0 {
		t.Fatalf("%s is not offered", text)
	}
	return o.Narrator, o.Mentions[at]
}

func TestFeaturesAreFiniteAndAsManyAsTheirNames(t *testing.T) {
	isUnfit := func(f float32) bool { return math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) }
	for _, kind := range types.ShortKinds() {
		described := 0
		for _, ask := range []string{"", "the price", "whether it is in stock", "the first fast delivery abroad"} {
			for _, many := range []bool{false, true} {
				for _, option := range offer(t, candidates.Want{Kind: kind, Ask: ask, Many: many}).Question().Options {
					described++
					if len(option.Features) != len(features.Names()) || slices.ContainsFunc(option.Features, isUnfit) {
						t.Fatalf("%s, %q: %q has the features %v", kind, ask, option.Text, option.Features)
					}
				}
			}
		}
		if described == 0 {
			t.Errorf("no %s was described", kind)
		}
	}
}

func TestAFeatureHoldsOnlyWhereItsNameSays(t *testing.T) {
	for _, tt := range []struct{ feature, holds, lacks string }{
		{"struck against ask", "£20", "£15"},
		{"name cover", "£15", "£20"},
		{"in JSON-LD", "£15", "£20"},
		{"JSON-LD", "15", "£15"},
		{"has column", "£4", "£15"},
		{"cell", "£4", "£15"},
		{"in footer", "£30", "£15"},
		{"link", "£30", "£15"},
	} {
		at := slices.Index(features.Names(), tt.feature)
		_, with := amount(t, tt.holds)
		_, without := amount(t, tt.lacks)
		if a, b := with.Features[at], without.Features[at]; a <= 0 || b != 0 {
			t.Errorf("%s: got %v for %s and %v for %s", tt.feature, a, tt.holds, b, tt.lacks)
		}
	}
}

func TestAPassageQuotesWhatSaysWhatAValueIs(t *testing.T) {
	n, m := amount(t, "£15")
	if p := n.Passage(m); !strings.HasSuffix(p.Before, "Price: ") || p.After != " each" || p.Names != "price" {
		t.Errorf("got %+v; want the price between its label and its unit", p)
	}
	n, m = amount(t, "£6")
	scopes := strings.Join(n.Passage(m).Scope, " > ")
	if !strings.HasPrefix(scopes, "Delivery > ") || !strings.HasSuffix(scopes, "Abroad > Slow") {
		t.Errorf("got the scopes %q; want the heading first, and the row and the column last", scopes)
	}
}

func TestEvidenceIsPutIntoWords(t *testing.T) {
	for _, tt := range []struct{ text, reason, brief string }{
		{"£15", "structured data agrees", "[£15] each"},
		{"£20", "it is struck out", "(struck)"},
		{"£30", "it is outside the main content", "(footer)"},
	} {
		n, m := amount(t, tt.text)
		e, brief := n.Explain(m), n.Brief(m)
		if !slices.Contains(slices.Concat(e.For, e.Against), tt.reason) || !strings.HasSuffix(brief, tt.brief) {
			t.Errorf("%s: got %+v and %q; want %q and %q", tt.text, e, brief, tt.reason, tt.brief)
		}
	}
}
