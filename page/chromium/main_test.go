package chromium

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// sharedBrowser serves every test that needs no options of its own.
var sharedBrowser = sync.OnceValue(func() *Browser { return New(Options{Guard: loopbackGuard()}) })

func TestMain(m *testing.M) {
	status := m.Run()
	sharedBrowser().Close()
	os.Exit(status)
}

// loopbackGuard allows the tests' own servers, under two site names, and nothing else.
func loopbackGuard() *egress.Guard {
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1", "localhost"}})
	if err != nil {
		panic(err)
	}
	return guard
}

// skipUnlessCI skips a test whose part is not installed, except in CI.
func skipUnlessCI(t testing.TB, missing error) {
	t.Helper()
	if missing != nil && os.Getenv("CI") == "true" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}

func needChromium(t testing.TB) {
	t.Helper()
	_, err := Find()
	skipUnlessCI(t, err)
}

func testBrowser(t testing.TB) *Browser {
	t.Helper()
	needChromium(t)
	return sharedBrowser()
}

// ownBrowser is for a test that needs its own options or process.
func ownBrowser(t testing.TB, options Options) *Browser {
	t.Helper()
	needChromium(t)
	if options.Guard == nil {
		options.Guard = loopbackGuard()
	}
	b := New(options)
	t.Cleanup(b.Close)
	return b
}

// A testSite serves pages by path. In them, OTHER stands for the same server
// under the name of another site.
type testSite struct {
	*http.ServeMux
	URL, Other string
}

func serveSite(t testing.TB, pages map[string]string) *testSite {
	t.Helper()
	site := &testSite{ServeMux: http.NewServeMux()}
	server := httptest.NewServer(site)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	site.URL, site.Other = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	for path, markup := range pages {
		site.HandleFunc(exactPath(path), func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, "<!doctype html>", strings.ReplaceAll(markup, "OTHER", site.Other))
		})
	}
	return site
}

func exactPath(path string) string {
	if strings.HasSuffix(path, "/") {
		return path + "{$}"
	}
	return path
}

// settledTab opens an address in the shared browser and waits for it.
func settledTab(t testing.TB, address string) *Tab {
	t.Helper()
	tab, err := testBrowser(t).Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	if err := tab.Settle(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return tab
}

func loadPage(t testing.TB, b *Browser, request page.Request) *page.Page {
	t.Helper()
	source, err := b.Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return parsed(t, source)
}

func parsed(t testing.TB, source *page.Source) *page.Page {
	t.Helper()
	p, err := source.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// onlyMatch returns the one element that a selector matches.
func onlyMatch(t testing.TB, p *page.Page, css string) *page.Element {
	t.Helper()
	selector, err := page.Compile(css)
	if err != nil {
		t.Fatal(err)
	}
	matches := selector.All(p.Root)
	if len(matches) != 1 {
		t.Fatalf("%s matches %d elements, want 1, in a page that says %q", css, len(matches), p.All)
	}
	return p.Element(matches[0])
}
