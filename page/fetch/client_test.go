package fetch

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/dowse/dowse/internal/egresstest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// serve returns a client on a network where ?to= redirects and handler does the rest.
func serve(t *testing.T, options Options, handler http.HandlerFunc, typed ...string) (*Client, *egresstest.Network) {
	network := egresstest.New(t, func(w http.ResponseWriter, r *http.Request) {
		if cookie := r.URL.Query().Get("set"); cookie != "" {
			w.Header().Set("Set-Cookie", cookie)
		}
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			handler(w, r)
		}
	})
	options.Guard = network.Guard(egress.Policy{Typed: typed})
	return New(options), network
}

// via returns an address that redirects through each of the others.
func via(first string, rest ...string) string {
	if len(rest) == 0 {
		return first
	}
	return first + "?to=" + url.QueryEscape(via(rest[0], rest[1:]...))
}

// outcome is the status and body of a load, or its error.
func outcome(ctx context.Context, c *Client, address string) string {
	source, err := c.Load(ctx, page.Request{Address: address})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%d %s", source.HTTPStatus, source.Body)
}

func hello(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }

func TestLoadFollowsRedirectsOnOneConnection(t *testing.T) {
	c, network := serve(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		user, _, _ := r.BasicAuth()
		fmt.Fprint(w, "\xf6\xe5\xed\xe0 ", user, " ", r.UserAgent())
	})
	for range 3 {
		source, err := c.Load(t.Context(), page.Request{Address: via("http://me:pw@shop.example/a", "/b")})
		if err != nil || string(source.Body) != "цена me "+UserAgent ||
			source.URL.String() != "http://shop.example/b" || source.FetchedAt.IsZero() {
			t.Fatalf("got %+v, %v", source, err)
		}
	}
	if len(network.Dialled()) != 1 {
		t.Errorf("dialled %v", network.Dialled())
	}
}

func TestEveryCompressionIsReadWithinTheLimit(t *testing.T) {
	for encoding, compress := range map[string]func(io.Writer) io.WriteCloser{
		"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
		"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) },
		"zstd":    func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z },
	} {
		body := bytes.Repeat([]byte("<p>hello"), 1000)
		c, network := serve(t, Options{}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", encoding)
			zipped := compress(w)
			defer zipped.Close()
			_, _ = zipped.Write(body)
		})
		if got, err := c.Get(t.Context(), "http://shop.example/", len(body)); err != nil ||
			!bytes.Equal(got.Body, body) {
			t.Errorf("%s: %v", encoding, err)
		}
		if _, err := c.Get(t.Context(), "http://shop.example/", len(body)-1); err == nil ||
			!strings.Contains(err.Error(), "over the limit") || len(network.Dialled()) != 1 {
			t.Errorf("%s, one byte over: %v after dialling %v", encoding, err, network.Dialled())
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	c, _ := serve(t, Options{Attempts: 1}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/pdf":
			fmt.Fprint(w, "%PDF-1.7")
		case "/gone":
			w.WriteHeader(http.StatusNotFound)
		case "/cut", "/huge":
			w.Header().Set("Content-Length", map[string]string{"/cut": "100", "/huge": "99999999"}[r.URL.Path])
			hello(w, r)
		}
	}, "http://shop.example/", "http://wiki.internal/")
	for address, want := range map[string]string{
		"http://shop.example/loop":  "more than 10 times",
		"http://shop.example/pdf":   "a PDF",
		"http://shop.example/empty": "empty",
		"http://shop.example/gone":  "404 ",
		"http://shop.example/cut":   "broke off",
		"http://shop.example/huge":  "limit of 32 MB",
		"https://shop.example/":     "try http://",
		"http://far.invalid/":       "cannot find the host far.invalid",
		"shop.example/page":         "write it like https://",

		via("http://shop.example/", "file:///page.html"):                                 "not an http or https URL",
		via("http://wiki.internal/", "http://wiki.internal/pdf"):                         "a PDF",
		via("http://shop.example/", "http://wiki.internal/pdf"):                          "private address",
		via("http://wiki.internal/", "http://shop.example/", "http://wiki.internal/pdf"): "private address",
	} {
		if got := outcome(t.Context(), c, address); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func TestTimeoutCoversTheBody(t *testing.T) {
	c, _ := serve(t, Options{Timeout: 50 * time.Millisecond}, func(w http.ResponseWriter, r *http.Request) {
		hello(w, r)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	_, err := c.Get(t.Context(), "http://shop.example/", 100)
	if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "--timeout") {
		t.Errorf("got %v", err)
	}
}

func TestRetries(t *testing.T) {
	for name, tt := range map[string]struct {
		status, failures int
		retryAfter, want string
		requests         int32
		wait             time.Duration
	}{
		"waits as asked":       {429, 1, "1", "200 hello", 2, time.Second},
		"a date in the past":   {503, 2, "Mon, 02 Jan 2006 15:04:05 GMT", "200 hello", 3, 0},
		"gives up":             {503, 9, "0", "503 ", 3, 0},
		"asked to wait a year": {429, 1, "31536000", "429 ", 1, 0},
		"a refusal is final":   {403, 1, "", "403 ", 1, 0},
		"a lost connection":    {0, 1, "", "200 hello", 2, firstBackoff * 3 / 4},
	} {
		var requests atomic.Int32
		c, _ := serve(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
			if int(requests.Add(1)) > tt.failures {
				hello(w, r)
				return
			} else if tt.status == 0 {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Retry-After", tt.retryAfter)
			w.WriteHeader(tt.status)
		})
		start := time.Now()
		got := outcome(t.Context(), c, "http://shop.example/")
		if got != tt.want || requests.Load() != tt.requests || time.Since(start) < tt.wait {
			t.Errorf("%s: %q after %d requests and %s", name, got, requests.Load(), time.Since(start))
		}
	}
}

func TestHeadersAndCookiesStayOnTheirSite(t *testing.T) {
	cookies, err := ParseCookies([]byte(".shop.example\tTRUE\t/\tFALSE\t0\tall\t{\"a\":1}\n" +
		"#HttpOnly_www.shop.example\tFALSE\t/\tFALSE\t0\twww\t2\n" +
		".shop.example\tTRUE\t/\tTRUE\t0\tsecure\t3\n.shop.example\tTRUE\t/\tFALSE\t1\texpired\t4\n" +
		"other.example\tFALSE\t/\tFALSE\t0\tother\t5\n"))
	if err != nil {
		t.Fatal(err)
	}
	const shop, other = "http://shop.example/", "http://other.example/"
	c, _ := serve(t, Options{
		Header: http.Header{"X-Key": {"key"}}, HeaderSites: []string{shop}, Cookies: cookies,
	}, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "[%s] [%s]", r.Header.Get("X-Key"), r.Header.Get("Cookie"))
	})
	for _, tt := range [][2]string{
		{shop + "?set=seen%3D1&to=/", `[key] [all={"a":1}; seen=1]`},
		{shop, `[key] [all={"a":1}]`},
		{via(shop, "http://www.shop.example/"), `[key] [all={"a":1}; www=2]`},
		{via(shop, "http://shop.example:8080/"), "[] []"},
		{via(shop, other), "[] []"},
		{via(shop, other, shop), `[] [all={"a":1}]`},
		{other, "[] [other=5]"},
	} {
		if got := outcome(t.Context(), c, tt[0]); got != "200 "+tt[1] {
			t.Errorf("%s: got %s, want %s", tt[0], got, tt[1])
		}
	}
}

func TestSameSite(t *testing.T) {
	for pair, want := range map[string]bool{
		"http://a.example https://www.a.example":  true,
		"https://a.example http://a.example":      false,
		"https://a.co.uk https://b.co.uk":         false,
		"https://a.github.io https://b.github.io": false,
		"http://10.1.0.1 http://10.2.0.1":         false,
	} {
		first, second, _ := strings.Cut(pair, " ")
		from, fromErr := url.Parse(first)
		to, toErr := url.Parse(second)
		if cmp.Or(fromErr, toErr) != nil || SameSite(from, to) != want {
			t.Errorf("SameSite(%s) is not %t", pair, want)
		}
	}
}

func TestParseCookiesAsPeopleSaveThem(t *testing.T) {
	const line = ".shop.example\tTRUE\t/\tFALSE\t0\tid\tsecret"
	for _, file := range []string{
		line, "\uFEFF# Netscape HTTP Cookie File\r\n\r\n" + line + "\r\n", strings.ReplaceAll(line, "\t", "   "),
	} {
		got, err := ParseCookies([]byte(file))
		if err != nil || len(got) != 1 || got[0].Domain+got[0].Name+got[0].Value != ".shop.exampleidsecret" {
			t.Errorf("%q: %v, %v", file, got, err)
		}
	}
	for _, file := range []string{
		"", `[{"name": "id", "value": "secret"}]`, "id=secret", line + "\tmore",
		strings.Replace(line, "TRUE", "secret", 1),
	} {
		_, err := ParseCookies([]byte(file))
		if err == nil || !strings.Contains(err.Error(), "Netscape") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestParseHeaderRefusesAllButOneLine(t *testing.T) {
	got, _, err := ParseSiteHeaders([]string{"accept-language:  de "})
	if err != nil || got.Get("Accept-Language") != "de" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, line := range []string{"no colon", "two words: x", "A: b\r\nC: d"} {
		if _, _, err := ParseSiteHeaders([]string{line}); err == nil {
			t.Errorf("%q passed", line)
		}
	}
}
