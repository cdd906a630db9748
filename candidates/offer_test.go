package candidates

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/types"
)

func offer(t *testing.T, markup string, want Want) *Offer {
	t.Helper()
	return New(pagetest.Parse(t, `<html lang="en-GB">`+markup, "https://example.com/"), Options{}).Offer(want)
}

// values returns what is offered, with the members of a list between commas.
func values(o *Offer) (all []string) {
	for _, m := range o.Mentions {
		texts := []string{m.Value.String()}
		for i := 1; i < len(m.Members); i++ {
			texts = append(texts, m.Members[i].Value.String())
		}
		all = append(all, strings.Join(texts, ","))
	}
	return all
}

func TestEachTypeIsGatheredFromEachSource(t *testing.T) {
	for _, tt := range []struct {
		kind               types.Kind
		ask, markup, value string
		source             Source
	}{
		{types.Money, "the price", `<p>Only £12.50 today`, "12.50 GBP", Text},
		{types.Money, "the price", `<p data-price="12.50">Buy`, "12.50", Attribute},
		{types.Number, "the rating", `<p><meta itemprop=ratingValue content=4.5>Good`, "4.5", Microdata},
		{types.Number, "the rating", `<script>window.s = {rating: 4.5}</script>`, "4.5", State},
		{types.Date, "the date", `<meta name=date content=2025-03-14><p>x`, "2025-03-14", Meta},
		{types.Duration, "the time", `<p>Takes 1 hour 30 minutes`, "5400", Text},
		{types.Boolean, "whether it is in stock", `<p><b>Not</b> in stock`, "false", Text},
		{types.Boolean, "whether it is in stock", `<dl><dt>In stock:<dd>0</dl>`, "false", Text},
		{types.URL, "the image", `<img src=/a.jpg>`, "https://example.com/a.jpg", Attribute},
		{types.Text, "the SKU", `<script type=application/ld+json>{"sku":"A-1"}</script>`, "A-1", LinkedData},
	} {
		o := offer(t, tt.markup, Want{Kind: tt.kind, Ask: tt.ask})
		isWanted := func(m *Mention) bool {
			return strings.HasPrefix(m.Value.String(), tt.value) && m.Source == tt.source
		}
		if !slices.ContainsFunc(o.Mentions, isWanted) {
			t.Errorf("%s offers %q; want %s from %s", tt.markup, values(o), tt.value, tt.source)
		}
	}
}

func TestWhatCannotBeTheAnswerIsNotOffered(t *testing.T) {
	for name, tt := range map[string]struct {
		kind               types.Kind
		ask, markup, value string
	}{
		"half a price":   {types.Money, "the price", `<b>£47<sup>95</sup></b>`, "47 GBP"},
		"placeholder":    {types.Money, "the price", `<b class=price>£0.00</b>`, "0.00 GBP"},
		"a bid":          {types.Number, "how many bids", `<p>Bid £260 (7 bids)`, "260"},
		"one step":       {types.Duration, "the total time", `<p>Prep: 10 min<p>Cook: 30 min`, "1800"},
		"a form's tick":  {types.Boolean, "whether it is in stock", `<input type=hidden name=utf8 value="✓">`, "true"},
		"a weight":       {types.Money, "the price per kilogram", `<p>Weight: 1.15 kg`, "1.15"},
		"no barcode":     {types.Text, "the EAN", `<p>Item: <b>OW-17</b>`, "OW-17"},
		"no mailbox":     {types.Text, "the email address", `<p>Email: <b>ask us</b>`, "ask us"},
		"not applicable": {types.Text, "the colour", `<p>Colour: <b>N/A</b>`, "N/A"},
	} {
		if slices.Contains(values(offer(t, tt.markup, Want{Kind: tt.kind, Ask: tt.ask})), tt.value) {
			t.Errorf("%s: %s is offered", name, tt.value)
		}
	}
}

func TestListsAreGatheredHoweverTheyAreWritten(t *testing.T) {
	for _, markup := range []string{
		`<ul><li>Red<li>Green<li>Blue</ul>`,
		`<p>Red, Green, Blue</p>`,
		`<p>Red<br>Green<br>Blue</p>`,
		`<table><tr><th>Colour<th>Code<tr><td>Red<td>1<tr><td>Green<td>2<tr><td>Blue<td>3</table>`,
		`<h2>Sizes</h2><p>Small<p>Large<h2>Colours</h2><p>Red<p>Green<p>Blue`,
	} {
		got := values(offer(t, markup, Want{Kind: types.Text, Ask: "each colour", Many: true}))
		if !slices.Contains(got, "Red,Green,Blue") {
			t.Errorf("%s offers %q; want the three colours as one list", markup, got)
		}
	}
}

func TestAWantNarrowsTheOffer(t *testing.T) {
	const markup = `<p class=price>£5.00<p class=price>£0.00<p class=price>£7.00`
	isFive := func(m *Mention) bool { return m.Text == "£5.00" }
	for name, tt := range map[string]struct {
		want  Want
		value string
	}{
		"example":                   {Want{Example: "£5"}, "5.00 GBP"},
		"example that is ruled out": {Want{Example: "£0.00"}, "0.00 GBP"},
		"omission":                  {Want{Omit: isFive}, "7.00 GBP"},
	} {
		tt.want.Kind, tt.want.Ask = types.Money, "the price"
		if got := values(offer(t, markup, tt.want)); !slices.Equal(got, []string{tt.value}) {
			t.Errorf("%s: got %q; want only %s", name, got, tt.value)
		}
	}
}

func TestTheShortlistKeepsTheLabelledValueAmongMany(t *testing.T) {
	var markup strings.Builder
	for i := range 2 * mostMentions {
		fmt.Fprintf(&markup, "<p>£%d</p>", 100+i)
	}
	markup.WriteString("<p>Deposit: £9</p>")
	want := Want{Kind: types.Money, Ask: "the deposit"}
	got := values(offer(t, markup.String(), want))
	if len(got) != mostMentions || got[0] != "9 GBP" {
		t.Errorf("got %d mentions, the first %s; want %d, the first 9 GBP", len(got), got[0], mostMentions)
	}
	if again := values(offer(t, markup.String(), want)); !slices.Equal(again, got) {
		t.Errorf("the same page gave %q and then %q", got, again)
	}
}
