package locator

import (
	"fmt"
	"math/rand/v2"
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
		fmt.Fprintf(b, "<%s %s>", tag, pick("", "", `class="price"`, `class="price old"`, `class="md:w-1/2 2xl"`, `id="123"`, `id="main"`, `class="a@b -"`,
			`class="css-1x9zq3"`, `itemprop='a"b\'`, `data-price="1"`, `id="item-99812"`, `class="Price_value__x8Kq2"`, `class="é --x"`, `name="a b"`))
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
		"ancestor":           {`<div id="buybox"><p><b class="price" t>1</b></p></div><b class="price">2</b>`, `#buybox .price`},
		"position last":      {`<ul><li>1</li><li t>2</li></ul>`, `li:nth-of-type(2)`},
	} {
		p := parse(t, tt.markup)
		if got := NewProver(p).Unique(all(t, p, "[t]")[0]); strings.ReplaceAll(got, " > ", " ") != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestWithinSkipsRowsThatLackTheValue(t *testing.T) {
	p := parse(t, `<li><b class="price old">9</b><b class="price" t>1</b><li><b class="price old">8</b><li><b class="price" t>3</b>`)
	targets := all(t, p, "[t]")
	got, exact := NewProver(p).Within(all(t, p, "li"), []*page.Element{targets[0], nil, targets[1]})
	if want := ".price:not(.old)"; got != want || !exact {
		t.Errorf("got %q, %t; want %q", got, exact, want)
	}
}

func TestStable(t *testing.T) {
	for name, want := range map[string]bool{
		"price_color": true, "productTitle": true, "ctl00_lblPrice": true, "card__title": true, "h2": true, "isbn13": true,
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
