package items

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

const base = "https://example.com/"

// repeat writes a template for each number in a range, in place of every #.
func repeat(from, to int, template string) string {
	var b strings.Builder
	for n := from; n <= to; n++ {
		b.WriteString(strings.ReplaceAll(template, "#", strconv.Itoa(n)))
	}
	return b.String()
}

func cardWith(price string) string {
	return `<li class="card"><a href="/p/#"><img src="/#.jpg" alt="Photo"></a><h3>` +
		`<a href="/p/#">Steel kettle #</a></h3>` + price + `<button>Add to cart</button></li>`
}

var card = cardWith(`<p class="price">€#.50</p>`)

func sourceOf(t testing.TB, markup string) *page.Source {
	t.Helper()
	source, err := page.FromHTML(markup, base)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// itemsOf reads a page, and checks that the recipe gives the same items.
func itemsOf(t *testing.T, markup string, options Options) *Result {
	t.Helper()
	result, err := In(sourceOf(t, markup), options)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Warnings) > 0 {
		t.Errorf("warnings: %q", result.Warnings)
	}
	if difference := reread(t, sourceOf(t, markup), result); difference != "" {
		t.Errorf("the recipe with row %q and selectors %q gives %s", result.Row, result.Selectors, difference)
	}
	return result
}

func brief(item Item) string {
	var values []string
	for _, value := range item.All {
		values = append(values, strings.TrimPrefix(value.String(), base))
	}
	return strings.Join(values, "|")
}

func TestColumns(t *testing.T) {
	for name, tt := range map[string]struct{ row, want string }{
		"a card": {card, "Steel kettle 2|p/2|2.50 EUR|2.jpg"},
		"the row is a link": {`<a class="tile" href="/p/#"><img src="/#.jpg"><div>New</div>` +
			`<div>Steel kettle #</div><div>£#</div></a>`, "Steel kettle 2|p/2|2 GBP|2.jpg"},
		"brand before name": {`<div><h4 class="brand-name"><a href="/b/#">Maker # Limited</a></h4>` +
			`<a class="name" href="/steel-kettle-#">Steel kettle #</a></div>`, "Steel kettle 2|steel-kettle-2"},
		"a list of brands": {`<div><h3 class="brand-name"><a href="/b/#">Maker # Limited</a></h3>` +
			`<p>Has made kettles for # years.</p></div>`, "Maker 2 Limited|b/2"},
		"a link of its own": {`<article><h2>Story number #</h2><p>By <a href="/author/#">Ada #</a></p>` +
			`<a href="/story-number-#">Read more</a></article>`, "Story number 2|story-number-2"},
		"named by its image": {`<div class="t"><a href="/p/#"><img src="/#.jpg" alt="Steel kettle #"></a>` +
			`<span>£#</span></div>`, "Steel kettle 2|p/2|2 GBP|2.jpg"},
		"an icon comes first": {`<div class="t"><img src="/new.png" width="16">` +
			`<img class="photo" src="/blank.gif" data-srcset="/s#.jpg 1x, /l#.jpg 2x">` +
			`<a href="/p/#">Steel kettle #</a></div>`,
			"Steel kettle 2|p/2|l2.jpg"},
		"a logo comes first": {`<div class="t"><img src="/maker#.png" width="120" height="30"><img src="/grade#.svg">` +
			`<img src="/new.png"><img src="/#.jpg"><a href="/p/#">Steel kettle #</a></div>`,
			"Steel kettle 2|p/2|2.jpg"},
		"a caption and a button": {`<div class="t"><a href="/p/#"><img src="/#.jpg" alt="Steel kettle #"></a>` +
			`<p>EUR #</p><a href="/cart">Buy now</a></div>`,
			"Steel kettle 2|p/2|2 EUR|2.jpg"},
		"one link for all": {`<article><h2>Story number #</h2><p>It opens in May.</p>` +
			`<a href="/login">Log in to read</a></article>`, "Story number 2"},
		"a sum in a headline": {`<article><h2><a href="/n/#">Town spends $# on a new bridge</a></h2>` +
			`<p>It opens in May.</p></article>`, "Town spends $2 on a new bridge|n/2"},
		"term and definition": {`<dt><a href="/p/#">Steel kettle #</a></dt><dd>£#.00</dd>`,
			"Steel kettle 2|p/2|2.00 GBP"},
		"sibling rows": {`<tr class="head"><td><a href="/p/#">Steel kettle #</a></td></tr><tr><td>` +
			`<span class="price">£#.00</span> <i>in stock</i></td></tr>`,
			"Steel kettle 2|p/2|2.00 GBP"},
	} {
		t.Run(name, func(t *testing.T) {
			markup := "<dl>" + repeat(1, 6, tt.row)
			if strings.HasPrefix(tt.row, "<tr") {
				markup = "<table>" + repeat(1, 6, tt.row)
			}
			if got := itemsOf(t, markup, Options{}).Items; len(got) != 6 || brief(got[1]) != tt.want {
				t.Errorf("got %+v; want 6 items, the second %q", got, tt.want)
			}
		})
	}
}

func TestThePriceIsWhatABuyerPaysNow(t *testing.T) {
	for name, tt := range map[string]struct{ price, want string }{
		"struck":          {`<p class="price"><del>€30.00</del> <ins>€20.00</ins></p>`, "20.00"},
		"struck inside":   {`<p class="price"><s>€30.00</s> €20.00</p>`, "20.00"},
		"named":           {`<p class="old-price">€30.00</p><p class="price">€20.00</p>`, "20.00"},
		"labelled":        {`<p>Was €30.00</p><p>Now €20.00</p>`, "20.00"},
		"unmarked pair":   {`<p><span>€30.00</span> <span>€20.00</span></p>`, "20.00"},
		"a saving":        {`<p>Save €10.00</p><p class="price">€20.00</p><p>€10.00 off</p>`, "20.00"},
		"per unit":        {`<p class="price">€20.00</p><p>€8.00/kg</p>`, "20.00"},
		"for members":     {`<p class="price">€20.00</p><p>Member price: €18.00</p>`, "20.00"},
		"delivery":        {`<p class="price">€20.00</p><p>+€4.90 shipping</p>`, "20.00"},
		"a range":         {`<p class="price">€20.00 – €45.00</p>`, "20.00"},
		"raised cents":    {`<p class="price"><span>€</span><span>20</span><sup>95</sup></p>`, "20.95"},
		"free":            {`<p class="price">Free</p>`, "0"},
		"only the former": {`<p class="price"><del>€30.00</del> Sold out</p>`, ""},
		"only a saving":   {`<p>Save €10.00</p>`, ""},
		"only delivery":   {`<p>Spedizione 4,90 €</p>`, ""},
		"free delivery":   {`<p>€20.00 with free shipping</p>`, "20.00"},
		"a month":         {`<p class="price">€20.00/month</p>`, "20.00"},
		"by weight":       {`<p class="price">€20.00 / kg</p>`, "20.00"},
		"regular":         {`<p class="regular-price">Regular price €20.00</p>`, "20.00"},
		"none":            {``, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := itemsOf(t, repeat(1, 2, card)+repeat(3, 3, cardWith(tt.price))+repeat(4, 5, card), Options{}).Items
			if len(got) != 5 {
				t.Fatalf("got %d items, want 5", len(got))
			}
			if amount := got[2].Row(nil)[2]; amount != tt.want || got[3].Price.String() != "4.50 EUR" {
				t.Errorf("got %q and then %v, want %q and then 4.50 EUR", amount, got[3].Price, tt.want)
			}
		})
	}
}

func TestADeliveryChargeBeforeThePriceIsNotThePrice(t *testing.T) {
	for _, charge := range []string{"Spedizione 4,90 €", "<span>Spedizione</span> <b>4,90 €</b>"} {
		row := `<li><a href="/p/#">Bollitore in acciaio #</a><div>` + charge + `</div><div>12#,00 €</div>`
		got := itemsOf(t, `<html lang="it"><ul>`+repeat(0, 5, row), Options{}).Items
		if len(got) != 6 {
			t.Fatalf("%s: got %d items, want 6", charge, len(got))
		}
		for i, item := range got {
			if want := fmt.Sprintf("12%d.00 EUR", i); item.Price == nil || item.Price.String() != want {
				t.Errorf("%s: item %d has the price %v, want %s", charge, i, item.Price, want)
			}
		}
	}
}

func TestATopicIsNotNamedAfterItsAuthor(t *testing.T) {
	markup := "<table>"
	for i, topic := range []string{"Descaling", "lid will not close", "Help", "which filter?", "Noise", "rust spots"} {
		markup += fmt.Sprintf(`<tr><td><a href="/t/%d">%s</a><td><a href="/u/%d">%s</a><td>%d`,
			i, topic, i%2, []string{"Ada Lovelace", "Charles Babbage"}[i%2], i)
	}
	if got := itemsOf(t, markup, Options{}).Items; len(got) != 6 || brief(got[2]) != "Help|t/2" {
		t.Errorf("got %+v; want 6 topics, the third Help", got)
	}
}

func TestEagerAndLazyImagesShareAColumn(t *testing.T) {
	lazy := strings.Replace(card, `src="/#.jpg"`, `src="data:," data-src="/#.jpg"`, 1)
	for i, item := range itemsOf(t, repeat(1, 2, card)+repeat(3, 5, lazy), Options{}).Items {
		if want := fmt.Sprintf("%s%d.jpg", base, i+1); item.Image != want {
			t.Errorf("item %d has the image %q, want %q", i, item.Image, want)
		}
	}
}

func TestTheRowSelectorLeavesOutAdvertsOnTheNextPageToo(t *testing.T) {
	advert := repeat(99, 99, cardWith(`<span class="paid">Sponsored</span>`))
	first := itemsOf(t, advert+repeat(1, 5, card), Options{})
	second := repeat(6, 7, card) + advert + repeat(8, 9, card)
	next := itemsOf(t, second, Options{})
	next.Recipe = first.Recipe
	difference := reread(t, sourceOf(t, second), next)
	if len(first.Items) != 5 || len(next.Items) != 4 || difference != "" {
		t.Errorf("got %d and %d items, want 5 and 4; row %q gives %s", len(first.Items), len(next.Items), first.Row,
			difference)
	}
}

func TestEqualRowsAreKept(t *testing.T) {
	if got := itemsOf(t, repeat(1, 4, card)+repeat(4, 4, card), Options{}).Items; len(got) != 5 {
		t.Errorf("got %d items, want 5", len(got))
	}
}

func TestADataTableIsKeyedByItsHeaders(t *testing.T) {
	result := itemsOf(t, `<table><thead>
		<tr><th rowspan="2">Zone<th rowspan="2">title<th colspan="2">People<th rowspan="2">
		<tr><th>2000<th>2020<tbody>
		<tr><td rowspan="2">N<td>Alder &amp; Ash<td>10<td>12<td>a
		<tr><td>Birchwood<td>20<td><td>b
		<tr><td>S<td>Cedar Falls<td colspan="3">?
		<tr><td>W<td>Dunmore<td>40<td>41<td>d`, Options{})
	want := []string{
		`{"title":"Alder & Ash","Zone":"N","title 2":"Alder & Ash",` +
			`"People 2000":"10","People 2020":"12","column 5":"a"}`,
		`{"title":"Birchwood","title 2":"Birchwood","People 2000":"20","column 5":"b"}`,
		`{"title":"Cedar Falls","Zone":"S","title 2":"Cedar Falls","People 2000":"?"}`,
		`{"title":"Dunmore","Zone":"W","title 2":"Dunmore","People 2000":"40","People 2020":"41","column 5":"d"}`,
	}
	if len(result.Items) != len(want) {
		t.Fatalf("got %+v, want %d items", result.Items, len(want))
	}
	for i, item := range result.Items {
		raw, err := item.MarshalJSON()
		var got bytes.Buffer
		if err := errors.Join(err, json.Compact(&got, raw)); err != nil || got.String() != want[i] {
			t.Errorf("row %d: got %s, %v; want %s", i, &got, err, want[i])
		}
	}
}

func TestListPicksAnother(t *testing.T) {
	markup := `<ul>` + repeat(1, 5, card) + `</ul><footer><ul>` +
		repeat(1, 3, `<li><a href="/help/#">Help topic #</a>`) + `</ul></footer>`
	got := itemsOf(t, markup, Options{List: 2})
	if len(got.Items) != 3 || got.Items[0].Title != "Help topic 1" || got.Lists[1].Rows != 3 {
		t.Errorf("got %+v from %+v, want the three help topics", got.Items, got.Lists)
	}
	if _, err := In(sourceOf(t, markup), Options{List: 9}); !errors.Is(err, ErrNoSuchList) {
		t.Errorf("list 9 gives %v, want ErrNoSuchList", err)
	}
}

func TestAWallGivesItsStatusAndNoItems(t *testing.T) {
	result, err := In(sourceOf(t, `<title>Page not found</title><h1>Page not found</h1>`+repeat(1, 5, card)), Options{})
	if err == nil || result.Status != page.Gone || len(result.Items) > 0 {
		t.Errorf("got %+v, %v; want gone, no items and an error", result, err)
	}
}

func TestRelativeLinksWithNoBaseAreReported(t *testing.T) {
	source, err := page.FromHTML(repeat(1, 5, card), "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := In(source, Options{})
	if err != nil || len(result.Items) != 5 || result.Items[0].Link != "" || !result.Unresolved {
		t.Errorf("got %+v, %v; want 5 items with no links and a warning", result, err)
	}
}

// benchmarkPages times a bare parse of the pages, and then all of the work from
// bytes to result.
func benchmarkPages(b *testing.B, pages ...[]byte) {
	from, _ := url.Parse(base)
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			for _, body := range pages {
				_, _ = html.Parse(bytes.NewReader(body))
			}
		}
	})
	b.Run("items", func(b *testing.B) {
		for b.Loop() {
			for _, body := range pages {
				if source, err := page.NewSource(body, "", from); err == nil {
					_, _ = In(source, Options{})
				}
			}
		}
	})
}

func BenchmarkRows(b *testing.B) {
	for _, shape := range []struct{ name, head, row string }{
		{"cards", "<ul>", card},
		{"grid", "<main>", `<div class="line">` + strings.ReplaceAll(card+card, "li", "div") + `</div>`},
		{"table", "<table><tr><th>Town<th>People<th>Area", `<tr><td><a href="/t/#">Town #</a><td>#<td># km²`},
		{"terms", "<dl>", `<dt><a href="/t/#">Term #</a></dt><dd>€#.00</dd>`},
	} {
		for _, rows := range []int{5000, 50000} {
			body := []byte(shape.head + repeat(1, rows/max(strings.Count(shape.row, `"card"`), 1), shape.row))
			b.Run(fmt.Sprint(shape.name, "/", rows), func(b *testing.B) {
				if result, err := In(sourceOf(b, string(body)), Options{}); err != nil || len(result.Items) != rows {
					b.Fatalf("got %d items, %v; want %d", len(result.Items), err, rows)
				}
				benchmarkPages(b, body)
			})
		}
	}
}

func BenchmarkSavedPages(b *testing.B) { benchmarkPages(b, savedPages(b)...) }
