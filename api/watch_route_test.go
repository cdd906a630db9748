package api_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/watch"
)

const secretKey = "s3cret-0123456789abcdef"

// A proxy forwards plain HTTP for whoever has its password, and notes what it saw.
type proxy struct {
	url  string
	mu   sync.Mutex
	seen strings.Builder
}

func newProxy(t *testing.T) *proxy {
	p := &proxy{}
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.Header.Set("Via", "the proxy") }}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		signed := http.Request{Header: http.Header{"Authorization": r.Header["Proxy-Authorization"]}}
		if _, password, _ := signed.BasicAuth(); password != secretKey || r.URL.Hostname() != "127.0.0.1" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		p.mu.Lock()
		fmt.Fprintln(&p.seen, r.URL, r.Header)
		p.mu.Unlock()
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.url = strings.Replace(server.URL, "//", "//ada:"+secretKey+"@", 1)
	return p
}

func (p *proxy) saw(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Contains(p.seen.String(), text)
}

// echoingSite shows its product only to a request that has the key and came by the proxy, and repeats the key.
func echoingSite(t *testing.T) *watchtest.Site {
	site := watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != secretKey || r.Header.Get("Via") == "" {
			w.WriteHeader(http.StatusForbidden)
		}
		fmt.Fprint(w, watchtest.Product("€100.00"), "<p>Your key is ", r.Header.Get("X-Key"))
	})
	return site
}

func TestAWatchGoesThroughItsProxyAndShowsNoSecret(t *testing.T) {
	t.Parallel()
	config, via, site := apitest.WithBrowser(t, apitest.Config(t)), newProxy(t), echoingSite(t)
	options := config.Crawler.Fetcher.(*fetch.Client).Options()
	_, options.SiteHeaders, _ = fetch.ParseSiteHeaders([]string{site.URL + " X-Own: the-servers-own"})
	config.Crawler.Fetcher, config.Crawler.Renderer = fetch.New(options), config.Loader.Renderer
	s := api.New(config)
	access := watch.Access{Headers: map[string]string{"X-Key": secretKey}, Proxy: via.url}
	var shown []any
	for name, render := range map[string]bool{"fetched": false, "rendered": true} {
		spec := watch.Spec{Name: name, URL: site.URL, Text: true, Selector: "body", Render: render, Access: access}
		added, err := s.AddWatch(t.Context(), spec)
		watchtest.Must(t, err)
		edited, err := s.EditWatch(t.Context(), name, api.WatchEdit{Changes: watch.Changes{
			Headers: &map[string]string{"X-Key": page.Mask, "Accept-Language": "de"}, Proxy: &added.Watch.Proxy,
			Selector: new("body"),
		}})
		if err != nil || edited.Health != watch.OK || edited.Checks != 2 {
			t.Fatalf("%s: with its secrets given as they are shown: %v, %+v", name, err, edited)
		}
		shown = append(shown, added, edited, watchtest.History(t, s.Watches, name))
	}
	watchtest.Must(t, config.Store.(*cache.Store).Scan(t.Context(), "", func(_ string, stored []byte) error {
		shown = append(shown, string(stored))
		return nil
	}))
	text, _ := json.Marshal(shown)
	if strings.Contains(string(text), "s3cret") || !strings.Contains(string(text), "key is") {
		t.Errorf("it shows or stores %s", text)
	}
	if via.saw("the-servers-own") || !via.saw("/robots.txt") || !via.saw("Accept-Language:[de]") {
		t.Errorf("the proxy saw:\n%s", &via.seen)
	}
}

func TestAWatchsHeadersAndCookiesStayWithItsSite(t *testing.T) {
	t.Parallel()
	s, site, other := api.New(apitest.Config(t)), watchtest.NewSite(t), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") == secretKey && r.Header.Get("Cookie") == "id="+secretKey {
			http.Redirect(w, r, other.URL, http.StatusFound)
		}
	})
	other.Handle(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(fmt.Sprint(r.Header), secretKey) {
			t.Errorf("another site got %v", r.Header)
		}
		fmt.Fprint(w, watchtest.Product("€100.00"))
	})
	spec := watch.Spec{Name: "w", URL: site.URL, Recipe: watchtest.Recipe()}
	spec.Headers, spec.Cookies = map[string]string{"X-Key": secretKey}, map[string]string{"id": secretKey}
	_, err := s.AddWatch(t.Context(), spec)
	watchtest.Must(t, err)
}

func TestACallerGetsRoundNoPolicyByAProxyOrAProfile(t *testing.T) {
	t.Parallel()
	config, via, site := apitest.Config(t), newProxy(t), watchtest.NewSite(t)
	config.Watches.Profiles = []string{"lent"}
	s := api.New(config)
	spec := watch.Spec{Name: "w", URL: site.URL, Recipe: watchtest.Recipe()}
	spec.Headers = map[string]string{"X-Key": secretKey}
	_, err := s.AddWatch(t.Context(), spec)
	watchtest.Must(t, err)
	unlisted := strings.Replace(via.url, "127.0.0.1", "localhost", 1) // the same proxy, by a name that is not allowed
	for want, changes := range map[string]watch.Changes{
		"not among the allowed hosts": {Proxy: &unlisted},
		"give them again":             {Proxy: &via.url, Headers: &map[string]string{"X-Key": page.Mask}},
		"the proxy has a path":        {Proxy: new("http://ada:1/s3cret@127.0.0.1:1")},
		"no profile of that name":     {Profile: new("private")},
		"not a plain name":            {Profile: new("../lent")},
		"would see the logins":        {Profile: new("lent"), Proxy: &via.url},
		"is set by dowse":             {Headers: &map[string]string{"Host": "other"}},
	} {
		_, err := s.EditWatch(t.Context(), "w", api.WatchEdit{Changes: changes})
		if !errors.Is(err, watch.ErrInvalid) || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, strings.Replace(site.URL, "127.0.0.1", "localhost", 1), http.StatusFound)
	})
	spec.Name, spec.Proxy = "led away", via.url
	if _, err := s.AddWatch(t.Context(), spec); err == nil || !strings.Contains(err.Error(), "allowed hosts") {
		t.Errorf("a redirect behind the proxy gave %v", err)
	}

	// A stored proxy is judged again by whoever dials it.
	strict, _ := egress.New(egress.Policy{})
	config.Guard, config.Crawler.Fetcher = strict, fetch.New(fetch.Options{Guard: strict})
	spec.Name, spec.URL = "stored", site.URL+"/stored"
	_, err = s.Watches.Add(t.Context(), spec, watch.AddOptions{Unread: true})
	watchtest.Must(t, err)
	outcome, err := api.New(config).CheckWatch(t.Context(), spec.Name)
	if err != nil || !strings.Contains(outcome.Watch.Problem, "the proxy: address refused") || via.saw("/stored") {
		t.Errorf("under a guard that allows no private address: %v, %+v", err, outcome.Watch)
	}
}

func TestAWatchKeepsItsLoginInItsProfile(t *testing.T) {
	t.Parallel()
	config, site := apitest.WithBrowser(t, apitest.Config(t)), watchtest.NewSite(t)
	config.Crawler.Renderer, config.Profiles.Dir = config.Loader.Renderer, t.TempDir()
	config.Watches.Profiles = []string{"shop"}
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		price := "€100.00"
		if _, err := r.Cookie("member"); err == nil && r.Header.Get("X-Key") == secretKey {
			price = "€80.00"
		}
		http.SetCookie(w, &http.Cookie{Name: "member", Value: "1", MaxAge: 3600})
		fmt.Fprint(w, watchtest.Product(price))
	})
	s, spec := api.New(config), watch.Spec{Name: "w", URL: site.URL, Recipe: watchtest.Recipe()}
	spec.Access = watch.Access{Profile: "shop", Headers: map[string]string{"X-Key": secretKey}}
	if _, err := s.AddWatch(t.Context(), spec); err == nil || !strings.Contains(err.Error(), "dowse login") {
		t.Errorf("with no such profile: %v", err)
	}
	watchtest.Must(t, os.Mkdir(filepath.Join(config.Profiles.Dir, "shop"), 0o700))
	_, err := s.AddWatch(t.Context(), spec)
	watchtest.Must(t, err)
	outcome, err := s.CheckWatch(t.Context(), "w")
	watchtest.Must(t, err)
	if w := outcome.Watch; w.LastChange != "price: 100.00 EUR → 80.00 EUR" || w.Profile != page.Mask {
		t.Errorf("got %q with the profile %q: %s", w.LastChange, w.Profile, w.Problem)
	}
}
