package chromium

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// A log is a list that handlers add to.
type log struct {
	mu      sync.Mutex
	entries []string
}

func (l *log) add(entry string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, entry)
}

// distinct returns the entries sorted, each once.
func (l *log) distinct() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(l.entries)))
}

// A fakeInternet has one public site, shop.test, which is really a test's server.
type fakeInternet struct {
	server string
	asked  log
}

var publicAddress = netip.MustParseAddr("203.0.113.7")

func (f *fakeInternet) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	f.asked.add(host)
	if host == "shop.test" {
		return []netip.Addr{publicAddress}, nil
	}
	return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
}

func (f *fakeInternet) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasPrefix(address, publicAddress.String()) {
		address = f.server
	} else if !strings.HasPrefix(address, "127.0.0.1:") {
		return nil, errors.New("the test has no route to " + address)
	}
	return (&net.Dialer{}).DialContext(ctx, network, address)
}

func (f *fakeInternet) guard(t *testing.T, typed ...string) *egress.Guard {
	guard, err := egress.New(egress.Policy{Typed: typed, Resolver: f, Dial: f.dial})
	if err != nil {
		t.Fatal(err)
	}
	return guard
}

// reachOut tries every way for a page to contact TARGET, and says "tried" when each has ended.
const reachOut = `<body><script>
const ended = (object, ...events) => new Promise((done) => events.forEach((name) => object.addEventListener(name,
	done)));
const add = (tag, src) => ended(document.body.appendChild(Object.assign(document.createElement(tag), {src})), "load",
	"error");
const popup = window.open("http://TARGET/popup");
const left = () => { try { return popup.location.href !== "about:blank" } catch { return true } };
Promise.all([
  fetch("http://TARGET/fetch", {mode: "no-cors"}).catch(() => {}),
  add("img", "http://TARGET/image"),
  add("iframe", "http://TARGET/frame"),
  ended(new WebSocket("ws://TARGET/socket"), "close"),
  ended(new Worker(URL.createObjectURL(new Blob([
    'fetch("http://TARGET/worker", {mode: "no-cors"}).finally(() => postMessage(0))']))), "message"),
  new Promise((done) => setInterval(() => left() && done(), 20)),
]).then(() => document.body.append("tried"));
</script>`

func recorder(t *testing.T) (host string, paths *log) {
	paths = &log{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/favicon.ico" {
			paths.add(r.URL.Path)
		}
		if r.URL.Path == "/socket" {
			websocket.Handler(func(*websocket.Conn) {}).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String(), paths
}

func TestEveryRequestPassesTheGuard(t *testing.T) {
	t.Parallel()
	private, reached := recorder(t)
	markup := strings.ReplaceAll(reachOut, "TARGET", private)
	site := serveSite(t, map[string]string{
		"/": markup, "/moves": `<script>location = "http://` + private + `/moved"</script>`,
	})
	site.Handle("/redirect", http.RedirectHandler("http://"+private+"/redirected", http.StatusFound))
	site.Handle("/secure", http.RedirectHandler("https://"+private+"/redirected", http.StatusFound))
	internet := &fakeInternet{server: strings.TrimPrefix(site.URL, "http://")}
	b := ownBrowser(t, Options{Guard: internet.guard(t, site.URL, "http://shop.test/")})

	if p := loadPage(t, b, page.Request{Address: "http://shop.test/", Ready: says("tried")}); p.Text != "tried" {
		t.Errorf("the public page says %q, want only that it tried", p.Text)
	}
	for _, address := range []string{
		"http://shop.test/redirect", "http://shop.test/secure", "http://shop.test/moves", "file:///page.html",
		"chrome://version",
	} {
		if _, err := b.Load(t.Context(), page.Request{Address: address}); !errors.Is(err, egress.ErrRefused) {
			t.Errorf("%s: got %v, want it refused", address, err)
		}
	}
	saved, _ := page.FromHTML(markup, site.URL)
	if source, err := b.RenderSource(t.Context(), saved, says("tried")); err != nil ||
		parsed(t, source).Text != "tried" || source.URL != saved.URL {
		t.Errorf("given markup: got %v, want its script run under its own address", err)
	}
	if got := reached.distinct(); len(got) > 0 {
		t.Errorf("the private server was asked for %v", got)
	}
	if got := internet.asked.distinct(); !slices.Equal(got, []string{"shop.test"}) {
		t.Errorf("the browser asked for %v, want only the page's site", got)
	}

	// The same page gets through on the private host that the user typed, so only the guard stopped it.
	loadPage(t, b, page.Request{Address: site.URL, Ready: says("tried")})
	if got, want := reached.distinct(), []string{
		"/fetch", "/frame", "/image", "/popup", "/socket", "/worker",
	}; !slices.Equal(got, want) {
		t.Errorf("a typed host reached %v, want %v", got, want)
	}
}

func TestTheProxyTakesOnlyTheBrowserWhateverASiteAnswers(t *testing.T) {
	t.Parallel()
	host, reached := recorder(t)
	site := serveSite(t, map[string]string{
		"/upset": `<script>
fetch("/clear").then(() => fetch("/challenge")).finally(async () => {
  await navigator.serviceWorker.register("/service.js");
  await navigator.serviceWorker.ready;
  location = "/";
})</script>`,
		"/": strings.ReplaceAll(reachOut, "TARGET", host),
	})
	site.HandleFunc("/clear", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Clear-Site-Data", `"*"`) })
	site.HandleFunc("/challenge", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusProxyAuthRequired)
	})
	site.HandleFunc("/service.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, `oninstall = (e) => e.waitUntil(fetch("http://%s/service", {mode: "no-cors"}))`, host)
	})
	tab := settledTab(t, site.URL+"/upset")
	if err := tab.Settle(t.Context(), says("tried")); err != nil {
		t.Fatal(err)
	}
	proxy, _ := url.Parse(tab.proxy.URL)
	stranger := &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
	response, err := stranger.Get("http://" + host + "/stranger")
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	want := []string{"/fetch", "/frame", "/image", "/popup", "/service", "/socket", "/worker"}
	if got := reached.distinct(); !slices.Equal(got, want) || response.StatusCode != http.StatusProxyAuthRequired {
		t.Errorf("reached %v, want %v; the stranger got %s", got, want, response.Status)
	}
}

func TestHeadersAndCookiesStayOnTheirSite(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{
		"/": `<img src="/seen"><img src="OTHER/seen"><img src="/away"><iframe src="OTHER/seen"></iframe>`,
	})
	seen := &log{}
	site.Handle("/away", http.RedirectHandler(site.Other+"/seen", http.StatusFound))
	site.HandleFunc("/seen", func(w http.ResponseWriter, r *http.Request) {
		host, _, _ := net.SplitHostPort(r.Host)
		cookies := slices.Sorted(strings.SplitSeq(r.Header.Get("Cookie"), "; "))
		seen.add(fmt.Sprint(host, " ", r.Header.Get("X-Token"), cookies))
		fmt.Fprint(w, "seen")
	})
	b := ownBrowser(t, Options{
		Header: http.Header{"X-Token": {"secret"}, "Cookie": {"a=1"}}, HeaderSites: []string{site.URL},
		Cookies: []*http.Cookie{{Name: "b", Value: "2", Domain: "127.0.0.1", Path: "/"}},
	})
	for _, address := range []string{site.URL, site.URL + "/away", site.Other + "/seen"} {
		loadPage(t, b, page.Request{Address: address})
	}
	if got, want := seen.distinct(), []string{"127.0.0.1 secret[a=1 b=2]", "localhost []"}; !slices.Equal(got, want) {
		t.Errorf("the servers saw %q, want %q", got, want)
	}
}

func TestStatusAndAddressAreTheSitesOwn(t *testing.T) {
	t.Parallel()
	site := serveSite(t, nil)
	site.Handle("/old", http.RedirectHandler("/gone", http.StatusFound))
	site.HandleFunc("/gone", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) })
	site.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
	})
	site.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	b := testBrowser(t)
	source, err := b.Load(t.Context(), page.Request{Address: site.URL + "/old"})
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := url.Parse(site.URL + "/gone"); source.HTTPStatus != http.StatusNotFound || *source.URL != *want {
		t.Errorf("got %d from %s, want 404 from %s", source.HTTPStatus, source.URL, want)
	}
	if _, err := b.Load(t.Context(), page.Request{Address: site.URL + "/file"}); !errors.Is(err, page.ErrNotHTML) {
		t.Errorf("a download gives %v, want %v", err, page.ErrNotHTML)
	}
	if _, err := b.Load(t.Context(), page.Request{Address: site.URL + "/broken"}); err == nil ||
		!strings.Contains(err.Error(), "EOF") {
		t.Errorf("a dropped connection gives %v, want its cause", err)
	}
}
