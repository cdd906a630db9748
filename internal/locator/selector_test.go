package locator

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parse(t testing.TB, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "")
}

func all(t testing.TB, p *page.Page, css string) (elements []*page.Element) {
	t.Helper()
	compiled, err := page.Compile(css)
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range compiled.All(p.Root) {
		elements = append(elements, p.Element(n))
	}
	return elements
}

func generate(random *rand.Rand, b *strings.Builder, depth int) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range random.IntN(2+depth) + depth/4 {
		tag := pick("div", "div", "span", "p", "li", "table", "td", "svg", "clipPath", "a", "o:p", "x-y", "html")
		fmt.Fprintf(b, "<%s %s>", tag, pick("", "", `class="price"`, `class="price old"`, `class="md:w-1/2 2xl"`,
			`id="123"`, `id="main"`, `class="a@b -"`,
			`class="css-1x9zq3"`, `itemprop='a"b\'`, `data-price="1"`, `id="item-99812"`,
			`class="Price_value__x8Kq2"`, `class="é --x"`, `name="a b"`))
		if depth > 0 {
			generate(random, b, depth-1)
		}
		b.WriteString(pick("", "x</"+tag+">", "</"+tag+">", "</"+tag+">"))
	}
}

func TestEveryElementOfGeneratedPagesGetsAProvenSelector(t *testing.T) {
	for seed := range uint64(60) {
		var b strings.Builder
		generate(rand.New(rand.NewPCG(seed, 0)), &b, 4)
		p := parse(t, "<body>"+b.String())
		prover := NewProver(p)
		for _, e := range p.Elements {
			css := prover.Unique(e)
			if css == "" {
				t.Fatalf("seed %d: no selector for element %d of %s", seed, e.Index, b.String())
			}
			if got := all(t, p, css); len(got) != 1 || got[0] != e {
				t.Fatalf("seed %d: %q matches %d elements, want only element %d", seed, css, len(got), e.Index)
			}
		}
	}
}

func TestSelectorsRestOnWhatLasts(t *testing.T) {
	for name, tt := range map[string]struct{ markup, want string }{
		"test id over class": {`<b class="price" data-testid="cost" t>1</b>`, `[data-testid="cost"]`},
		"no generated class": {`<div class="buy"><b class="css-1x9zq3" t>1</b></div><b>2</b>`, `.buy b`},
		"no per-page id":     {`<b id="product-price-48213" t>1</b><b>2</b>`, `[id^="product-price-"]`},
		"CSS module":         {`<b class="Price_value__x8Kq2" t>1</b><b>2</b>`, `[class*="Price_value_"]`},
		"no state class":     {`<b class="in-stock stock" t>1</b><b>2</b>`, `.stock`},
		"ancestor": {`<div id="buybox"><p><b class="price" t>1</b></p></div><b class="price">2</b>`,
			`#buybox .price`},
		"position last": {`<ul><li>1</li><li t>2</li></ul>`, `li:nth-of-type(2)`},
	} {
		p := parse(t, tt.markup)
		if got := NewProver(p).Unique(all(t, p, "[t]")[0]); strings.ReplaceAll(got, " > ", " ") != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestAColumnSelectorReadsEachTargetAndNothingElse(t *testing.T) {
	for name, tt := range map[string]struct {
		markup, want string
		misses       int
	}{
		"a row lacks it": {`<li><b class="price old">9</b><b class="price" t>1</b><li><b class="price old">8</b>
			<li><b class="price" t>3</b>`, ".price:not(.old)", 0},
		"two templates": {`<li><b class="now" t>1</b><li><i class="sale" t>2</i><li><b>3</b><i>4</i>`,
			".now, .sale", 0},
		"the row itself": {`<li t>1<li t>2`, "", 0},
		"no difference":  {`<li><b t>1</b><li><b>2</b>`, "", 1},
	} {
		p := parse(t, tt.markup)
		var c Column
		for _, row := range all(t, p, "li") {
			c.Rows, c.Targets = append(c.Rows, []*page.Element{row}), append(c.Targets, nil)
		}
		for _, target := range all(t, p, "[t]") {
			row := slices.IndexFunc(c.Rows, func(row []*page.Element) bool { return row[0].Contains(target) })
			c.Targets[row] = target
		}
		c.Gives = func(row int, e *page.Element) bool { return e == c.Targets[row] }
		if got, misses := NewProver(p).ColumnSelector(c); got != tt.want || misses != tt.misses {
			t.Errorf("%s: got %q with %d misses, want %q with %d", name, got, misses, tt.want, tt.misses)
		}
	}
}

func TestARowSelectorCountsPositionsOnlyAsALastResort(t *testing.T) {
	for name, tt := range map[string]struct{ markup, want string }{
		"by what an advert holds": {`<li t><i>a</i><li><i class="paid">b</i><li t>c`, "li:not(:has(.paid))"},
		"by a generated class":    {`<p class="css-1x9zq3" t>a<p>b<p class="css-1x9zq3" t>c`, "p.css-1x9zq3"},
		"by position":             {`<ul><li t>a<li>b<li t>c</ul>`, "ul > li:not(:nth-of-type(2))"},
	} {
		p := parse(t, tt.markup)
		if got, exact := NewProver(p).RowSelector(all(t, p, "[t]")); got != tt.want || !exact {
			t.Errorf("%s: got %q, %t; want %q", name, got, exact, tt.want)
		}
	}
}

func TestStable(t *testing.T) {
	for name, want := range map[string]bool{
		"price_color": true, "productTitle": true, "ctl00_lblPrice": true, "card__title": true, "h2": true,
		"isbn13": true,
		"xk30zt": false, "css-1x9zq3": false, "post-18234": false, "bXzKfa": false, "Price_value__x8Kq2": false,
	} {
		if got := Stable(name); got != want {
			t.Errorf("Stable(%q) = %t, want %t", name, got, want)
		}
	}
}

func BenchmarkUniqueAmongSiblings(b *testing.B) {
	for _, rows := range []int{5000, 50000} {
		p := parse(b, "<ul>"+strings.Repeat("<li><b>1</b></li>", rows))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				NewProver(p).Unique(p.Elements[len(p.Elements)-3])
			}
		})
	}
}
