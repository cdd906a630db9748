package page_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parsed(t *testing.T, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "https://example.com/a/b")
}

func TestTextIsWhatAReaderSees(t *testing.T) {
	for markup, want := range map[string]string{
		"<p>B</p><p>C<br>D":                                          "B\nC\nD",
		"a <b> b</b>&nbsp;c<i>d</i>":                                 "a b cd",
		"47<sup>95</sup> 1<!-- -->2":                                 "47 95 12",
		"a<script>x</script><style>y</style><template>z</template>b": "ab",
		`a <b hidden>x</b><b style="DISPLAY: none">y</b>b`:           "a b",
		"<body hidden>a<noscript><b>x</b></noscript>":                "a",
	} {
		p := parsed(t, markup)
		if p.Text != want {
			t.Errorf("%s: got %q, want %q", markup, p.Text, want)
		}
		for _, e := range p.Subtree(p.Body) {
			if page.Shows(e.Node) && e.Text != page.Text(e.Node) {
				t.Errorf("%s: <%s> has text %q in the page and %q alone", markup, e.Node.Data, e.Text,
					page.Text(e.Node))
			}
		}
	}
}

func TestStylesheetsHideAndStrike(t *testing.T) {
	const sheet = `<style>.a{display:none} .on .a{display:inline} .b{text-decoration:line-through} @media ` +
		`(max-width:9px){.c{display:none}}</style>`
	for markup, want := range map[string]string{
		`<p class=a><i>x</i>`:                    "true false",
		`<p class=on><i class=a>x</i>`:           "false false",
		`<i class=a style="display:block">x</i>`: "false false",
		`<p class=b><i>x</i>`:                    "false true",
		`<i class=c>x</i>`:                       "false false",
		`<i class="hidden md:block">x</i>`:       "false false",
		`<del><i class="d-none">x</i></del>`:     "true true",
	} {
		p := parsed(t, sheet+markup)
		if e := p.Elements[len(p.Elements)-1]; fmt.Sprint(e.Hidden, e.Struck) != want {
			t.Errorf("%s: hidden and struck are %t %t, want %s", markup, e.Hidden, e.Struck, want)
		}
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	for name, tt := range map[string]struct {
		encoding   encoding.Encoding
		head, text string
	}{
		"undeclared UTF-8": {unicode.UTF8, strings.Repeat(" ", 2000), "é€"},
		"UTF-8 with a BOM": {unicode.UTF8BOM, "", "é€"},
		"UTF-16":           {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "é€"},
		"Shift_JIS":        {japanese.ShiftJIS, `<meta charset="Shift_JIS">`, "価格"},
		"windows-1251":     {charmap.Windows1251, `<meta charset="windows-1251">`, "Цена"},
	} {
		markup, err := tt.encoding.NewEncoder().String("<!doctype html>" + tt.head + "<title>t</title><p>" + tt.text)
		if err != nil {
			t.Fatal(err)
		}
		if p := parsed(t, markup); p.Text != tt.text || p.Title != "t" {
			t.Errorf("%s: got text %q and title %q", name, p.Text, p.Title)
		}
	}
}

func TestWhatIsNoPageIsNamed(t *testing.T) {
	for body, want := range map[string]string{"%PDF-1.7\n": "a PDF", "\x89PNG\r\n\x1a\n": "an image", " \n": "empty",
		strings.Repeat("x", page.MaxBytes+1): "32 MB"} {
		if _, err := page.FromHTML(body, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.10q: got %v, want an error that says %q", body, err, want)
		}
	}
}

func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestDeepPagesAreRead(t *testing.T) {
	for _, tag := range []string{"<div>", "<font>", "<div/>"} {
		if p := parsed(t, strings.Repeat(tag, 2000)+"<b id=x>deep</b>"); p.Text != "deep" {
			t.Errorf("%s: got %q", tag, p.Text)
		}
	}
}

func TestParserBlowUpsAreRefused(t *testing.T) {
	for name, markup := range map[string]string{
		"body tags":  numbered("<body a%d=1>", 20000),
		"tags":       strings.Repeat("<p>1", page.MaxTags+1),
		"formatting": "<p>" + numbered("<b id=%d>", 400) + strings.Repeat("<p>x", 4000),
	} {
		source, err := page.FromHTML(markup, "")
		if err == nil {
			_, err = source.Parse()
		}
		if !errors.Is(err, page.ErrTooComplex) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestStatusKnowsWallsFromPagesAboutThem(t *testing.T) {
	article := strings.Repeat("<p>Some words of an ordinary article, which goes on.", 300)
	for name, tt := range map[string]struct {
		markup string
		code   int
		want   page.Status
	}{
		"challenge": {"<title>Just a moment...</title><p>Enable JavaScript and cookies to continue", 200,
			page.Blocked},
		"untitled check": {"<p>Please verify you are human to go on.", 200, page.Blocked},
		"refusal":        {"<p>No.", 403, page.Blocked},
		"hard 404":       {"<h1>Kettle</h1>", 404, page.Gone},
		"soft 404":       {"<title>Shop</title><h1>Seite nicht gefunden</h1>" + article, 200, page.Gone},
		"login":          {"<title>Sign in | Shop</title><form><input type=password></form>", 200, page.Login},
		"server error":   {"<p>Oops", 500, page.Error},
		"maintenance":    {"<title>Shop</title><h1>We'll be back soon!</h1><p>Basket: €0.00", 200, page.Error},
		"error in a shell": {"<title>Kettle | Shop</title><h1>Oops! Something went wrong.</h1>" + article[:3000], 200,
			page.Error},
		"untitled outage": {"<h1>Shop</h1><p>We are down for maintenance until noon.", 200, page.Error},
		"queue": {"<title>Shop</title><h1>Thanks for waiting</h1><p>There are 312 people ahead of you.", 200,
			page.Blocked},
		"other country": {"<h1>This site is not available in your country</h1>", 200, page.Blocked},
		"withdrawn": {"<title>Kettle</title><h1>Sorry, this item is no longer available</h1>" + article, 200,
			page.Gone},
		"sold out": {"<title>Kettle</title><h1>Kettle</h1><p>No longer available", 200, page.OK},
		"film":     {"<title>Be Right Back</title><h1>Be Right Back</h1><p>£9.99", 200, page.OK},
		"manual": {"<title>Scheduled maintenance</title><h1>Scheduled maintenance</h1>" + article, 200,
			page.OK},
		"article on 404s": {"<title>How to fix a page not found error on your own site</title>" + article, 200,
			page.OK},
		"model 404": {"<title>Peugeot 404 Coupé</title><h1>Peugeot 404 Coupé</h1><p>€9,000", 200, page.OK},
		"login in a panel": {"<title>Kettle | Shop</title><h1>Kettle</h1><p>€9<form><input type=password></form>", 200,
			page.OK},
	} {
		source, err := page.FromHTML(tt.markup, "")
		if err != nil {
			t.Fatal(err)
		}
		source.HTTPStatus = tt.code
		if got, err := source.Status(); got != tt.want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, tt.want)
		}
	}
}
