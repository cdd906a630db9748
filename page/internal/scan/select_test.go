package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/scan"
)

func compile(tb testing.TB, text string) *page.Selector {
	selector, err := page.Compile(text)
	if err != nil {
		tb.Fatal(err)
	}
	return selector
}

func TestFastKnowsTheFormsOfSelectors(t *testing.T) {
	for text, want := range map[string]bool{
		"#id": true, "h1": true, ".buybox .price > span": true, `meta[property="og:price:amount"]@content`: true,
		".a > div:nth-child(2n + 1)": true, "h2 + p, h2 ~ ul": true, ".x:not(.y, :first-child)": true,
		`th:contains("Size") + td`: true, `.md\:w-1\/2`: true, `#\31 23`: true, "[type=TEXT i]": true,
		"li:has(img)": true, "*": false, "p > :contains(x)": false, ":nth-child(2)": false, "h1, :empty": false,
		"a:not(nav a)": false, "p:matches(^x)": false, "a[rel!=next]": false,
	} {
		if got := compile(t, text).Fast(); got != want {
			t.Errorf("Fast() of %s = %t; want %t", text, got, want)
		}
	}
}

func TestFaultsOfRealPagesStayOnTheFastPath(t *testing.T) {
	filler := strings.Repeat(`<div class="filler"><p>Some text, <a href="/">a link</a>.</p></div>`, 200)
	for name, tt := range map[string]struct {
		markup, selector string
		matches          int
	}{
		"stray end tags": {`</span></div><div><span class=x>1</span></b></p></div>`, ".x", 1},
		"unclosed items": {`<ul class=x><li>a<li>b<p>c<li><a href=/>d<li>e</a></ul>`, "ul.x > li", 4},
		"implied tbody": {`<table class=specs><tr><th>Size<td>L<tr><th>Fit<td>slim</table>`,
			".specs > tbody td", 2},
		"content before a row": {`<table><div>ad</div><tr><td><i class=x>1</i></table>`, ".x", 1},
		"link around a link":   {`<a href=/><div><a href=/b>b</a></div></a><p><i class=x>1</i>`, ".x", 1},
		"form across blocks":   {`<div><form></div><div><span class=x>1</span></form></div>`, ".x", 1},
		"inline SVG":           {`<p><svg><title>Cart</title><path d="M0"/><style/></svg><i class=x>1</i>`, ".x", 1},
		"template":             {`<div><template><tr><td class=x>0</template><i class=x>1</i></div>`, "div > .x", 1},
		"comment and script":   {`<!-- <i class=x> --><script>"<i class=x>"</script><p><i class=x>1</i>`, ".x", 1},
		"script within script": {`<script><!-- <script></script><i class=x> --></script><p><i class=x>1</i>`, ".x", 1},
		"reference in the name": {`<p><i class="pr&#105;ce">1</i><i class="a&#x20;price">2</i>` +
			`<i class="pr&#x69ce">3</i>`, ".price", 2},
		"named reference": {`<p><i class="unit&lowbar;&fjlig;ord">1</i>`, ".unit_fjord", 1},
		"second body tag": {`<p><i>1</i><div><body class=sale></div>`, "body.sale i", 1},
		"position":        {`<div class=a><p>0</p><div>1</div><div>2</div></div>`, ".a > div:nth-child(2)", 1},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJudge(t, []byte("<!doctype html>"+filler+tt.markup+filler))
			selector := compile(t, tt.selector)
			if got := len(selector.All(j.page.Root)); got != tt.matches {
				t.Errorf("the full parse has %d matches; want %d", got, tt.matches)
			}
			query := page.Query{Selector: selector, Around: 1}
			if !j.check(query) {
				t.Error("it took the full parse")
			}
			if size, _ := excerptSize(scan.New(j.whole.Body), query); size > 300 {
				t.Errorf("the excerpt has %d bytes; want none of the filler", size)
			}
		})
	}
}

func TestPositionKeepsOnlyTheSiblingsAroundACandidate(t *testing.T) {
	j := newJudge(t, []byte(strings.Repeat("<section><div>a</div><div>b</div></section>",
		100)+"<main><div>a</div><div><i id=a>1</i></div></main>"))
	for _, css := range []string{"div:nth-of-type(2) > #a", "div + div #a"} {
		query := page.Query{Selector: compile(t, css)}
		if size, _ := excerptSize(scan.New(j.whole.Body), query); !j.check(query) || size > 100 {
			t.Errorf("%s: the excerpt has %d bytes; want the fast path, with no section", css, size)
		}
	}
}

func TestSelectAndHeadRefuseWhatParseRefuses(t *testing.T) {
	var unclosed strings.Builder
	for i := range 400 {
		fmt.Fprintf(&unclosed, "<b id=%d>", i)
	}
	for name, markup := range map[string]string{
		"body tags": strings.Repeat("<body>", 2000),
		"copies":    "<div>" + unclosed.String()[:1500] + "></div>" + strings.Repeat("<p>x", 8000),
	} {
		j := newJudge(t, []byte("<h1>Lamp</h1>"+markup))
		if !errors.Is(j.err, page.ErrTooComplex) {
			t.Errorf("%s: Parse gives %v; want a refusal", name, j.err)
		}
		j.checkHead()
		j.check(page.Query{Selector: compile(t, "h1")})
	}
}

func TestNestingAroundTheParsersLimit(t *testing.T) {
	for depth := 490; depth < 520; depth++ {
		j := newJudge(t, []byte(strings.Repeat("<div>", depth)+"<table><td><b class=x>1</b><img>"))
		j.check(page.Query{Selector: compile(t, ".x")})
	}
}

func TestSourceServesManyGoroutines(t *testing.T) {
	source, err := page.FromHTML("<title>Lamp</title>"+strings.Repeat("<p>x</p>", 2000)+"<i id=a>1</i>", "")
	if err != nil {
		t.Fatal(err)
	}
	queries := []page.Query{{Selector: compile(t, "#a")}}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				head, _ := source.Head()
				matches, _, err := source.Select(queries)
				if err != nil || head.Title != "Lamp" || len(matches[0]) != 1 {
					t.Errorf("got %+v, %v, %v; want the title and one match", head, matches, err)
				}
			}
		})
	}
	group.Wait()
}

func TestIndexAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	text := func(length int) (out []byte) {
		for range length {
			out = append(out, pick(random, []byte("aaaeeeEqQ\"\x02")))
		}
		return out
	}
	for range 20_000 {
		markup, wanted := text(random.IntN(300)), text(random.IntN(6))
		if got, want := page.Index(markup, string(wanted)), bytes.Index(markup, wanted); got != want {
			t.Fatalf("Index(%q, %q) = %d; want %d", markup, wanted, got, want)
		}
	}
}
