package load

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

const shell = `<title>Shop</title><div id="root"></div><script src="app.js"></script>`

// A canned loader answers with its text, or fails when it has none.
type canned string

func (c canned) Load(context.Context, page.Request) (*page.Source, error) {
	if c == "" {
		return nil, errors.New("it crashed")
	}
	return page.FromHTML(string(c), "")
}

func (c canned) RenderSource(ctx context.Context, _ *page.Source, _ func(*page.Source) bool) (*page.Source, error) {
	return c.Load(ctx, page.Request{})
}

func outcome(t *testing.T, l Loader, request page.Request) string {
	source, err := l.Load(t.Context(), request)
	if err != nil {
		return err.Error()
	}
	return string(source.Body)
}

func TestWhenTheBrowserIsUsed(t *testing.T) {
	const address = "https://shop.example/"
	for name, tt := range map[string]struct {
		mode             Mode
		address          string
		fetched, browser canned
		asked            bool
		want             string
		warns            bool
	}{
		"an ordinary page":     {Auto, address, "fetched", "drawn", false, "fetched", false},
		"a shell":              {Auto, address, shell, "drawn", false, "drawn", false},
		"asked for":            {Auto, address, "", "drawn", true, "drawn", false},
		"shell, no browser":    {Auto, address, shell, "", false, shell, true},
		"asked, no browser":    {Auto, address, "fetched", "", true, "fetched", true},
		"never":                {Never, address, shell, "drawn", true, shell, false},
		"always":               {Always, address, "", "drawn", false, "drawn", false},
		"always, no browser":   {Always, address, "fetched", "", false, "it crashed", false},
		"a saved shell":        {Auto, "-", "fetched", "drawn", true, shell, false},
		"a saved page, always": {Always, "-", "fetched", "drawn", false, "drawn", false},
	} {
		warned := false
		l := Loader{
			Fetcher: tt.fetched, Renderer: tt.browser, Render: tt.mode, Files: true, Stdin: strings.NewReader(shell),
			Warn: func(error) { warned = true },
		}
		got := outcome(t, l, page.Request{Address: tt.address, Render: tt.asked})
		if got != tt.want || warned != tt.warns {
			t.Errorf("%s: got %q, warned %t", name, got, warned)
		}
	}
}

func zip(text string) string {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write([]byte(text))
	w.Close()
	return zipped.String()
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"long.html": "<p>a longer page", "a.html": "<p>a", "a.html.gz": zip("<p>zipped"),
		"cut.gz": zip("<p>zipped")[:20], "empty.html": "",
		"bomb.gz": strings.Repeat(zip(strings.Repeat(" ", 1<<20)), 33),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, l := range []Loader{{Files: true}, Loader{Files: true}.Reusing()} {
		for _, tt := range [][2]string{
			{"long.html", "<p>a longer page"}, {"a.html", "<p>a"}, {"a.html.gz", "<p>zipped"},
			{"cut.gz", "save it again"}, {"bomb.gz", "read a part of it"},
			{"empty.html", "check the address or the file"},
			{".", "name a page in it"}, {"b.html", "for standard input"}, {"pages/b.html", "for standard input"},
			{"example.com/page.html", "write https://example.com/page.html"},
			{"example.com", "write https://example.com"},
		} {
			if got := outcome(t, l, page.Request{Address: tt[0]}); !strings.HasSuffix(got, tt[1]) {
				t.Errorf("%s: got %q, want %q", tt[0], got, tt[1])
			}
		}
	}
	if got := outcome(t, Loader{Fetcher: canned("fetched")}, page.Request{Address: "a.html"}); got != "fetched" {
		t.Errorf("with Files off: %q", got)
	}
}

func TestIsShell(t *testing.T) {
	code := "<script>" + strings.Repeat("run();", 400) + "</script>"
	for markup, want := range map[string]bool{
		shell: true,
		`<nav>Home, offers, your account and the cart</nav><app-root> </app-root>` + code:         true,
		`<div id="app"><p>Loading…</p></div><script src="app.js"></script>`:                       true,
		`<noscript>You need to turn on JavaScript to see this shop.</noscript>` + code:            true,
		`<h1>Kettle</h1><p>$20</p><script src="count.js"></script>`:                               false,
		`<div id="root"><h1>A steel kettle</h1><p>Now only $20.00</p></div>` + code:               false,
		`<div id="app"></div><p>` + strings.Repeat("word ", 100) + code:                           false,
		`<div id="app"></div><p>` + strings.Repeat("word ", 100) + "</p>" + code:                  false,
		`<div id="app"></div><svg><style>` + strings.Repeat("a{}", 200) + "</style></svg>" + code: true,
		`<div id="app"></div><script type="application/ld+json">{}</script>`:                      false,
	} {
		if got := isShell([]byte(markup)); got != want {
			t.Errorf("isShell(%.90q) = %t", markup, got)
		}
	}
}
