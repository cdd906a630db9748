package rest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
)

// mirror serves a page that says which key and cookies it was sent. /away leads to it under another name.
func mirror(t *testing.T) (address string, keyed *atomic.Int64) {
	keyed = new(atomic.Int64)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, cookie := r.Header.Get("X-Key"), r.Header.Get("Cookie")
		if key != "" {
			keyed.Add(1)
			w.Header().Set("Set-Cookie", "granted="+key)
		}
		switch {
		case r.URL.Path == "/robots.txt" && key+cookie != "":
			t.Error("robots.txt, which all share, was asked for as one caller")
		case r.URL.Path == "/away":
			http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1), http.StatusFound)
		default:
			fmt.Fprintf(w, "<h1>(%s) (%s)</h1>", key, cookie)
		}
	}))
	t.Cleanup(site.Close)
	return site.URL, keyed
}

var headingRecipe = object{"fields": []object{{"name": "seen", "selector": "h1"}}}

func signedIn(request object, name string) object {
	if name != "" {
		request["headers"], request["cookies"] = object{"x-key": name}, object{"session": name}
	}
	return request
}

func TestHeadersAndCookiesAreForOneRequestAndOneSite(t *testing.T) {
	t.Parallel()
	for _, render := range []string{"never", "always"} {
		t.Run(render, func(t *testing.T) {
			config := apitest.Config(t)
			guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1", "localhost"}})
			watchtest.Must(t, err)
			config.Guard = guard
			config.Loader.Fetcher = fetch.New(fetch.Options{Guard: guard, Cache: fetch.NewCache(t.TempDir(), 1<<20)})
			if render == "always" {
				config = apitest.WithBrowser(t, config)
				// The tabs of a profile share their cookies.
				browser := chromium.New(chromium.Options{Guard: guard, Profile: t.TempDir()})
				t.Cleanup(browser.Close)
				config.Loader.Renderer, config.Agent = browser, &agent.Agent{Browser: browser}
			}
			c := newClient(t, config, Config{})
			site, keyed := mirror(t)
			for _, tt := range [][3]string{
				{"/", "ada", "(ada) (session=ada)"}, {"/", "", "() ()"},
				{"/", "bob", "(bob) (session=bob)"}, {"/away", "ada", "() ()"},
			} {
				request := object{"url": site + tt[0], "recipe": headingRecipe, "render": render, "max_age": 60}
				c.post("/v1/extract", signedIn(request, tt[1])).has("values.seen", tt[2])
			}
			if render == "never" {
				return
			}
			for path, request := range map[string]object{
				"/v1/picture": {"url": site}, "/v1/run": {"url": site, "goal": "open the orders", "max_steps": 1},
			} {
				keyed.Store(0)
				c.post(path, signedIn(request, "ada"))
				if keyed.Load() == 0 {
					t.Errorf("%s sent no header", path)
				}
			}
		})
	}
}

func TestABatchTakesHeadersAndBadOnesAreRefused(t *testing.T) {
	t.Parallel()
	c := newClient(t, apitest.Config(t), Config{})
	site, _ := mirror(t)
	batch := object{"urls": []string{site}, "recipe": headingRecipe}
	c.post("/v1/batch", signedIn(batch, "ada")).has("values.seen", "(ada) (session=ada)")
	for want, request := range map[string]object{
		"set by dowse":      {"url": site, "headers": object{"host": "other.example"}},
		"control character": {"url": site, "headers": object{"X-Key": "a\r\nHost: b"}},
		"semicolon":         {"url": site, "cookies": object{"a": "1; b=2"}},
		"go with url":       {"html": "<p>Hello", "cookies": object{"a": "1"}},
	} {
		c.call(http.MethodPost, "/v1/markdown", request, http.StatusBadRequest).says(want)
	}
}
