package fetch

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dowse/dowse/page/egress"
)

func TestPacerSpacesEachHostAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pacer LocalPacer
		start := time.Now()
		expect := func(ctx context.Context, host string, want time.Duration) {
			if err := pacer.Wait(ctx, host, time.Second); time.Since(start) != want {
				t.Errorf("%s went at %s (%v), want %s", host, time.Since(start), err, want)
			}
		}
		expect(t.Context(), "a", 0)
		for i := range 200 {
			expect(t.Context(), fmt.Sprint(i), 0)
		}
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		expect(impatient, "a", time.Millisecond)
		expect(t.Context(), "a", time.Second)
		pacer.Hold(t.Context(), "a", DefaultPatience)
		expect(t.Context(), "a", time.Second+DefaultPatience)
	})
}

// A notingPacer lets everything through at once.
type notingPacer struct {
	LocalPacer
	gaps sync.Map
}

func (p *notingPacer) Wait(_ context.Context, host string, gap time.Duration) error {
	p.gaps.Store(host, gap)
	return nil
}

func TestRobots(t *testing.T) {
	var fetches atomic.Int32
	pacer := &notingPacer{}
	c, _ := serve(t, Options{
		Robots: true, Delay: time.Second, Pacer: pacer, Attempts: 1,
	}, func(w http.ResponseWriter, r *http.Request) {
		switch r.Host + r.URL.Path {
		case "shop.example/robots.txt":
			fetches.Add(1)
			fmt.Fprint(w, "\uFEFFDisallow: /stray\r\nUser-agent: *\r\nDisallow: /\r\n\r\nUser-agent: Dowse # us\r\n"+
				"Crawl-delay: soon\r\nCrawl-delay: 5\r\nDisallow: /cart\r\nAllow: /cart/help\r\nDisallow: /*?sort=\r\n")
		case "bare.example/robots.txt":
			w.WriteHeader(http.StatusNotFound)
		case "down.example/robots.txt":
			w.WriteHeader(http.StatusInternalServerError)
		default:
			hello(w, r)
		}
	})
	var group sync.WaitGroup
	for address, allowed := range map[string]bool{
		"http://shop.example/kettle": true, "http://shop.example/cart/help": true, "http://bare.example/cart": true,
		"http://html.example/cart": true,
		"http://shop.example/cart": false, "http://shop.example/list?sort=price": false, "http://down.example/": false,
		via("http://bare.example/", "http://shop.example/cart"): false,
	} {
		group.Go(func() {
			got := outcome(t.Context(), c, address)
			if allowed != (got == "200 hello") || !allowed && !strings.Contains(got, "--ignore-robots") {
				t.Errorf("%s: %s", address, got)
			}
		})
	}
	group.Wait()
	shop, _ := pacer.gaps.Load("shop.example")
	bare, _ := pacer.gaps.Load("bare.example")
	if fetches.Load() != 1 || shop != 5*time.Second || bare != time.Second {
		t.Errorf("%d fetches of robots.txt, gaps %v and %v", fetches.Load(), shop, bare)
	}
	if c.Admit(t.Context(), "http://shop.example/cart") == nil || c.Admit(t.Context(), "http://shop.example/") != nil {
		t.Error("Admit does not follow robots.txt")
	}
}

func TestCacheRevalidatesAndHonoursMaxAge(t *testing.T) {
	var version, requests, bodies atomic.Int32
	cache := NewCache(t.TempDir(), 1<<20)
	c, network := serve(t, Options{Cache: cache}, func(w http.ResponseWriter, r *http.Request) {
		var modified time.Time
		requests.Add(1)
		switch r.URL.Path {
		case "/tag":
			w.Header().Set("Etag", fmt.Sprintf(`"%d"`, version.Load()))
		case "/date":
			modified = time.Unix(1e9+int64(version.Load()), 0)
		case "/secret":
			w.Header().Set("Cache-Control", "private, no-store")
		}
		http.ServeContent(w, r, "", modified, strings.NewReader(fmt.Sprint("v", version.Load())))
		if w.Header().Get("Content-Length") != "" {
			bodies.Add(1)
		}
	}, "http://wiki.internal/")
	fresh, aged := t.Context(), WithMaxAge(t.Context(), time.Hour)
	expect := func(ctx context.Context, c *Client, path string, want ...int32) {
		t.Helper()
		body := outcome(ctx, c, "http://wiki.internal"+path)
		got := []int32{requests.Swap(0), bodies.Swap(0)}
		if body != fmt.Sprint("200 v", version.Load()) || !slices.Equal(got, want) {
			t.Errorf("%s: %q with %v requests and bodies, want %v", path, body, got, want)
		}
	}
	for _, path := range []string{"/tag", "/date", "/?to=/tag"} {
		expect(fresh, c, path, 1, 1)
		expect(fresh, c, path, 1, 0)
		version.Add(1)
		expect(fresh, c, path, 1, 1)
		expect(aged, c, path, 0, 0)
	}
	expect(aged, c, "/plain", 1, 1)
	expect(aged, c, "/plain", 0, 0)
	expect(WithMaxAge(fresh, time.Nanosecond), c, "/plain", 1, 1)
	expect(aged, c, "/secret", 1, 1)
	expect(aged, c, "/secret", 1, 1)
	expect(aged, New(Options{Guard: c.options.Guard, Cache: cache, Header: http.Header{"Authorization": {"other"}}}),
		"/plain", 1, 1)
	if got := outcome(aged, New(Options{Guard: network.Guard(egress.Policy{}), Cache: cache}),
		"http://wiki.internal/plain"); !strings.Contains(got, "refused") {
		t.Errorf("a stricter guard got %q from the cache", got)
	}
}

func TestCacheStaysUnderItsLimit(t *testing.T) {
	const limit = 200 << 10
	dir := t.TempDir()
	c, _ := serve(t, Options{Cache: NewCache(dir, limit)}, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.Repeat("x", 10<<10))
	})
	for i := range 60 {
		outcome(WithMaxAge(t.Context(), time.Hour), c, fmt.Sprint("http://shop.example/", i))
		if files, _ := os.ReadDir(dir); len(files) == 0 || len(files)*10<<10 > limit {
			t.Fatalf("%d files after %d pages", len(files), i+1)
		}
	}
}

func TestCacheKeepsNoTokenInClear(t *testing.T) {
	dir := t.TempDir()
	earlier := filepath.Join(dir, strings.Repeat("0a", 16))
	err := os.WriteFile(earlier, []byte(`{"version":1,"url":"http://shop.example/?token=s3cret"}`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int32
	c, _ := serve(t, Options{Cache: NewCache(dir, 1<<20)}, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Location", r.URL.String())
		fmt.Fprint(w, r.URL)
	})
	for range 2 {
		got := outcome(WithMaxAge(t.Context(), time.Hour), c, "http://shop.example/?token=s3cret")
		files, _ := os.ReadDir(dir)
		if got != "200 /?token=s3cret" || requests.Load() != 1 || len(files) != 1 {
			t.Fatalf("got %q after %d requests, with the files %v", got, requests.Load(), files)
		}
		if kept, _ := os.ReadFile(filepath.Join(dir, files[0].Name())); bytes.Contains(kept, []byte("s3cret")) {
			t.Errorf("the file holds %s", kept)
		}
	}
}
