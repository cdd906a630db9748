package lists

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parse(t testing.TB, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "")
}

// repeat writes a template for each number in a range, in place of every #.
func repeat(from, to int, template string) string {
	var b strings.Builder
	for n := from; n <= to; n++ {
		b.WriteString(strings.ReplaceAll(template, "#", strconv.Itoa(n)))
	}
	return b.String()
}

// The rows that are wanted have the attribute "row".
const (
	other = `<div class="card"><a href="/p/#"><img src="/#.jpg"></a><h3><a href="/p/#">Kettle number #</a></h3>` +
		`<p class="price">$#.00</p></div>`
	soldOut = `<div row class="gone"><span>Sold out</span><h3><a href="/p/#">Kettle number #</a></h3></div>`
	prose   = `<p>Water boils sooner on a mountain, because the air above it presses less, and so tea ` +
		`that is brewed up there tastes thin to most who try it.</p>`
)

var (
	card = strings.Replace(other, "<div", "<div row", 1)
	menu = `<nav><ul>` + repeat(1, 40, `<li><a href="/c/#">Department #</a>`) + `</ul></nav>`
)

func TestTheMainListIsFound(t *testing.T) {
	for name, tt := range map[string]struct {
		markup string
		span   int
	}{
		"beside a longer menu": {markup: menu + `<div>` + repeat(1, 4, card) + `</div>`},
		"beside longer filters": {markup: `<form>` +
			repeat(1, 30, `<div><label><input type="checkbox"> Brand #</label><a href="?b=#">(#)</a></div>`) +
			`</form><div>` + repeat(1, 4, card) + `</div>`},
		"after a carousel": {markup: `<div class="swiper"><div>` + repeat(20, 29, other) +
			`</div></div><div>` + repeat(1, 6, card) + `</div>` + strings.Repeat(prose, 3)},
		"before related items": {markup: `<div>` + repeat(1, 5, card) +
			`</div><section class="related"><h2>You may also like</h2><div>` + repeat(20, 23, other) +
			`</div></section>`},
		"split into lines": {markup: `<div><div class="line">` + repeat(1, 3, card) +
			`</div><div class="line">` + repeat(4, 6, card) + `</div><div class="line">` + repeat(7, 7, card) +
			`</div></div>`},
		"split into sections": {markup: `<section><h2>Steel</h2><div>` + repeat(1, 3, card) +
			`</div></section><section><h2>Glass</h2><div>` + repeat(4, 5, card) + `</div></section>`},
		"with an advert": {markup: `<div>` + repeat(1, 3, card) +
			strings.Replace(repeat(9, 9, other), "<h3>", "<span>Sponsored</span><h3>", 1) + repeat(4, 6, card) +
			`</div>`},
		"with a banner": {markup: `<div>` + repeat(1, 3, card) +
			`<div class="card"><img src="/b.jpg"><h3>Free delivery</h3><p class="price">All week</p></div>` +
			repeat(4, 6, card) + `</div>`},
		"with sold-out cards": {markup: `<div>` + repeat(1, 1, soldOut) + repeat(2, 5, card) + repeat(6, 6, soldOut) +
			`<div class="promo"><h3><a href="/help/delivery">Free delivery</a></h3></div>` + repeat(7, 9, card) +
			repeat(10, 10, soldOut) + `</div>`},
		"not the swatches": {markup: `<div>` +
			repeat(1, 4, strings.Replace(card, "<h3>",
				`<ul>`+strings.Repeat(`<li><a href="/p/#?red"><img src="/red.png">Red</a>`, 6)+`</ul><h3>`, 1)) +
			`</div>`},
		"shown later by script": {markup: menu + `<div style="display:none"><div>` + repeat(1, 8, card) +
			`</div></div>`},
		"terms and definitions": {markup: `<dl>` +
			repeat(1, 5, `<dt row><a href="/t/#">Term number #</a></dt>`+
				`<dd>What the term # means, at some length.</dd>`) + `</dl>`, span: 1},
		"rows of sibling tr": {markup: `<table>` +
			repeat(1, 6, `<tr row class="story"><td>#.<td><a href="/s/#">The story numbered #</a><tr><td><td>`+
				`<span># points</span> <a href="/u/#">user#</a><tr class="gap">`) + `</table>`, span: 2},
		"a table without links": {markup: `<h1>Towns</h1>` + prose + `<table><tr><th>Town<th>People` +
			repeat(1, 9, `<tr row><td>Town #<td>#,000`) + `</table>`},
		"records without links": {markup: menu + `<div>` +
			repeat(1, 10, `<div row class="quote"><p>Saying number # has been passed down for long.</p>`+
				`<p>by <b>Author #</b></p></div>`) + `</div>`},
		"a page of a few links": {markup: `<ul>` + repeat(1, 3, `<li row><a href="/#">Report #</a>`) + `</ul>`},
		"after many paragraphs": {markup: repeat(1, 90, `<x-# class="a">a</x-#>`) + repeat(1, 6, card)},
	} {
		p := parse(t, tt.markup)
		want := slices.DeleteFunc(slices.Clone(p.Elements), func(e *page.Element) bool {
			_, is := page.LookupAttr(e.Node, "row")
			return !is
		})
		found := Find(p)
		if len(found) == 0 {
			t.Errorf("%s: no list, want %d rows", name, len(want))
		} else if l := found[0]; !l.Main || !slices.Equal(l.Rows, want) || l.Span != tt.span {
			t.Errorf("%s: got %d rows from %q, span %d, main %t; want %d, span %d", name, len(l.Rows),
				l.Rows[0].Text, l.Span, l.Main, len(want), tt.span)
		}
	}
}

func TestPagesWithoutAListHaveNoMainOne(t *testing.T) {
	for name, markup := range map[string]string{
		"only a menu": menu + `<h1>Contact</h1><p>Write to us.</p>`,
		"an article's sections": menu + `<article>` +
			repeat(1, 8, `<section><h2>Part #</h2>`+prose+prose+`</section>`) + `</article>`,
		"an article's headings": `<article>` + repeat(1, 8, `<h2>Part #</h2>`+prose+prose) + `</article>`,
		"cards under an article": `<article>` + strings.Repeat(prose, 40) + `</article><div>` +
			repeat(1, 3, other) + `</div>`,
		"a product's companions": `<h1>Kettle</h1><p>$20</p>` + prose + `<h2>Customers also bought</h2><div>` +
			repeat(1, 8, other) + `</div>`,
		"nothing": `<p>`,
	} {
		if found := Find(parse(t, markup)); len(found) > 0 && found[0].Main {
			t.Errorf("%s: got a main list of %d rows from %q", name, len(found[0].Rows), found[0].Rows[0].Text)
		}
	}
}

func TestASpanStopsAtTheNextRow(t *testing.T) {
	p := parse(t, `<dl><dt>a<dd>1<dt>b<dt>c<dd>3</dl>`)
	terms := p.Body.Children[0].Children
	l := List{Rows: []*page.Element{terms[0], terms[2], terms[3]}, Span: 1}
	for i, want := range []int{2, 1, 2} {
		if got := len(l.Parts(i)); got != want {
			t.Errorf("row %d has %d parts, want %d", i, got, want)
		}
	}
}

func TestRowsOfAnyPageAreInOrderAndApart(t *testing.T) {
	pieces := []string{"<div>", "</div>", `<div class="a b c">`, "<li>", "<ul>", "</ul>", "<tr>", "<td>", "<th>",
		"<table>", "</table>", "<thead>", "<dt>", "<dd>",
		"<p hidden>", "<svg><g>x</g><g>y</g></svg>", "some words ", "<h2>Related</h2>", card, card}
	lists := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		markup := "<p>"
		for n := range 120 {
			markup += repeat(n, n, pieces[random.IntN(len(pieces))])
		}
		for _, l := range Find(parse(t, markup)) {
			lists++
			for i := 1; i < len(l.Rows); i++ {
				if _, last := l.Extent(i - 1); last >= l.Rows[i].Index {
					t.Fatalf("seed %d: row %d overlaps the one before in %s", seed, i, markup)
				}
			}
		}
	}
	if lists == 0 {
		t.Fatal("no generated page had a list")
	}
}

func BenchmarkFind(b *testing.B) {
	for _, rows := range []int{5000, 50000} {
		p := parse(b, repeat(1, rows, other))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				Find(p)
			}
		})
	}
}
