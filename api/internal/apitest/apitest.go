// Package apitest makes a service of real parts for tests. It reaches only 127.0.0.1.
package apitest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/embedded"
)

// Config returns the settings of a service with an empty store, no pacing and no browser.
func Config(t testing.TB) api.Config {
	t.Helper()
	dir := t.TempDir()
	store := cache.Open(filepath.Join(dir, "store"))
	t.Cleanup(func() { store.Close() })
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1"}})
	watchtest.Must(t, err)
	options := fetch.Options{Guard: guard, Attempts: 1, Cache: fetch.NewCache(filepath.Join(dir, "responses"), 16<<20)}
	loader := load.Loader{Fetcher: fetch.New(options)}
	options.Robots = true
	crawler := load.Loader{Fetcher: fetch.New(options)}
	backend := embedded.New(store, filepath.Join(dir, "watch.lock"))
	watches := watch.Config{Backend: backend}
	jobs := crawls.Jobs{Store: crawls.NewFolder(filepath.Join(dir, "crawls")), Keys: secret.In(dir)}
	return api.Config{Loader: loader, Crawler: crawler, Guard: guard, Store: store, Watches: watches, Crawls: jobs}
}

// WithBrowser adds Chromium to the settings. Where there is none it skips the test, except in CI.
func WithBrowser(t testing.TB, config api.Config) api.Config {
	t.Helper()
	if _, err := chromium.Find(); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	browser := chromium.New(chromium.Options{Guard: config.Guard})
	t.Cleanup(browser.Close)
	config.Loader.Renderer = browser
	config.Agent = &agent.Agent{Browser: browser, Skills: config.Store, Reader: &read.Reader{}}
	return config
}
