package evidence_test

import (
	"slices"
	"testing"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/types"
)

// mention returns the shown amount with a text, among those of a page.
func mention(t *testing.T, markup, ask, text string) (*evidence.Comparison, *evidence.Mention) {
	t.Helper()
	s := candidates.New(pagetest.Parse(t, `<html lang=en-GB>`+markup, ""), candidates.Options{})
	c := s.Offer(candidates.Want{Kind: types.Money, Ask: ask}).Comparison
	at := slices.IndexFunc(c.Mentions, func(m *evidence.Mention) bool { return m.Shown() && m.Text == text })
	if at < 0 {
		t.Fatalf("%s does not offer %s", markup, text)
	}
	return c, c.Mentions[at]
}

func TestWordsThatNameTheAskRaiseTheRoughScore(t *testing.T) {
	for name, markup := range map[string]string{
		"before": `<p>Rent £7<p>Deposit £5`,
		"above":  `<dl><dt>Rent<dd>£7<dt>Deposit<dd>£5</dl>`,
		"after":  `<p>£7 rent<p>£5 deposit`,
		"name":   `<p class=rent>£7<p class=deposit>£5`,
		"column": `<table><tr><th>Flat<th>Rent<th>Deposit<tr><td>Attic<td>£7<td>£5</table>`,
	} {
		_, right := mention(t, markup, "the deposit", "£5")
		_, wrong := mention(t, markup, "the deposit", "£7")
		if right.RoughScore <= wrong.RoughScore || right.Near().Found() == 0 || wrong.Near().Found() != 0 {
			t.Errorf("%s: the deposit scores %v and the rent %v", name, right.RoughScore, wrong.RoughScore)
		}
	}
}

func TestADiscountReplacesTheHigherAmount(t *testing.T) {
	for markup, want := range map[string]bool{
		`<p><del>£20</del> <b>£15</b>`:             true,
		`<p><i class=old-price>£20</i> <b>£15</b>`: true,
		`<p><i>£20</i> <b>£15</b> -25%`:            true,
		`<p><i>£20</i> <b>£15</b>`:                 false,
		`<p><del>£20</del> Shipping <b>£15</b>`:    false,
	} {
		_, high := mention(t, markup, "the price", "£20")
		_, low := mention(t, markup, "the price", "£15")
		if high.Replaced != want || low.Replaces != want {
			t.Errorf("%s: got replaced %t and replaces %t; want %t", markup, high.Replaced, low.Replaces, want)
		}
	}
}

func TestAgreementCountsEveryMentionOfAValue(t *testing.T) {
	const data = `<script type=application/ld+json>{"price":"5","priceCurrency":"GBP"}</script>`
	c, m := mention(t, data+`<p>£5<p><del>£5</del><p>£7`, "the price", "£5")
	if a := c.AgreementOn(m); a.Count != 3 || a.Shown != 2 || a.Struck != 1 || a.Linked == 0 {
		t.Errorf("got %+v; want 3 mentions: 2 shown, 1 struck, 1 in JSON-LD", a)
	}
}

func TestAValueIsTiedToTheTitleOfItsOwnCard(t *testing.T) {
	const markup = `<div><h2>Lite</h2><p>£5</div><div><h2>Pro</h2><p>£9</div>`
	c, pro := mention(t, markup, "the price of Pro", "£9")
	_, lite := mention(t, markup, "the price of Pro", "£5")
	if own, other := c.BestTie(pro), c.BestTie(lite); own.Strength <= other.Strength || own.Anchor.Text != "Pro" {
		t.Errorf("got %+v for Pro's price and %+v for Lite's", own, other)
	}
}

func TestATextKeyIgnoresCaseAndMarks(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Blue Mug", "blue-mug!"}: true, {"Mug 1", "Mug 2"}: false, {"$$", "$$$"}: false,
	} {
		if got := evidence.TextKey(pair[0]) == evidence.TextKey(pair[1]); got != want {
			t.Errorf("%q are equal: got %t; want %t", pair, got, want)
		}
	}
}
