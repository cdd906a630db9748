package rest

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
)

// runCrawls does the crawls of a store until stop is called, as a server's process does.
func runCrawls(t *testing.T, config api.Config) (stop func()) {
	return watchtest.Background(t, func(ctx context.Context) error {
		return api.New(config).Crawls.Run(ctx, func(err error) { t.Error(err) })
	})
}

func (c *client) startCrawl(request object) (path string) {
	c.Helper()
	return c.call(http.MethodPost, "/v1/crawls", request, http.StatusAccepted).header.Get("Location")
}

func (c *client) awaitCrawl(path, key, value string) {
	c.Helper()
	watchtest.Eventually(c, "the crawl has "+value+" as its "+key, func() bool { return c.get(path).at(key) == value })
}

func TestACrawlSurvivesARestart(t *testing.T) {
	t.Parallel()
	config, dir, shop := apitest.Config(t), t.TempDir(), watchtest.NewShop(t, 30)
	config.Crawls = crawls.Jobs{Store: crawls.NewFolder(dir), Keys: secret.In(t.TempDir())}
	c, stop := newClient(t, config, Config{}), runCrawls(t, config)
	stalled := shop.StallAt("/p/17")
	path := c.startCrawl(object{"url": shop.List, "want": priceWant, "headers": object{"X-Key": "s3cret"}})
	<-stalled
	c.awaitCrawl(path, "pages", "16")
	stop()
	c.get(path+"/results?after=15").has("results.#", "1", "next", "16", "done", "false")

	runCrawls(t, config)
	shop.CheckRecords(t, c.get(path+"/results?format=jsonl").body)
	c.get(path).has("status", "done", "pages", "30", "queued", "0", "filled.price", "30")
	var paged strings.Builder
	for after := 0; after < 30; after += 7 {
		stretch := c.get(fmt.Sprint(path, "/results?limit=7&after=", after)).has("done", fmt.Sprint(after == 28))
		for _, result := range gjson.Get(stretch.body, "results").Array() {
			fmt.Fprintln(&paged, result.Raw)
		}
	}
	shop.CheckRecords(t, paged.String())
	c.get(path + "/results?format=csv&after=29").says("missing,healed,error\nhttp").says("/p/30,ok,30.50,EUR")
	if shop.Header("/p/30", "X-Key") != "s3cret" || len(watchtest.InClear(dir)) > 0 {
		t.Errorf("the header was lost, or is in clear in %v", watchtest.InClear(dir))
	}
}

func TestACrawlIsCancelledAndRemoved(t *testing.T) {
	t.Parallel()
	config, shop := apitest.Config(t), watchtest.NewShop(t, 30)
	c := newClient(t, config, Config{})
	runCrawls(t, config)
	shop.StallAt("/p/3")
	path := c.startCrawl(object{"url": shop.List, "markdown": true})
	c.awaitCrawl(path, "pages", "3")
	c.post(path+"/cancel", nil).has("status", "cancelled", "mode", "markdown")
	c.get(path+"/results").has("results.#", "3", "done", "true").says("# Kettles")
	c.get("/v1/crawls").has("crawls.#", "1", "crawls.0.start", shop.List)
	c.call(http.MethodDelete, path, nil, http.StatusNoContent)
	for _, gone := range []string{path, path + "/results", path + "/results?format=jsonl", "/v1/crawls/..%2Fstore"} {
		c.call(http.MethodGet, gone, nil, http.StatusNotFound)
	}
}

func TestCrawlsAreBounded(t *testing.T) {
	t.Parallel()
	config, shop := apitest.Config(t), watchtest.NewShop(t, 30)
	config.Crawls.MostBytes = 1000
	c, request := newClient(t, config, Config{}), object{"url": shop.List, "markdown": true}
	var path string
	for range crawls.MostRunning {
		path = c.startCrawl(request)
	}
	c.call(http.MethodPost, "/v1/crawls", request, http.StatusServiceUnavailable).says("cancel one")
	stop := runCrawls(t, config)
	c.awaitCrawl(path, "status", "failed")
	c.get(path).says("over the limit")
	stop()
	for range 101 {
		c.post(c.startCrawl(request)+"/cancel", nil)
	}
	if kept := gjson.Get(c.get("/v1/crawls").body, `crawls.#(status!="running")#|#`).Int(); kept > 100 || kept < 90 {
		t.Errorf("%d ended crawls are kept", kept)
	}
}

func TestABadCrawlIsRefused(t *testing.T) {
	t.Parallel()
	c, start := newClient(t, apitest.Config(t), Config{}), watchtest.NewShop(t, 10).List
	for says, request := range map[string]object{
		"say what to read":    {"url": start},
		"one of a want":       {"url": start, "markdown": true, "want": priceWant},
		"a page to start":     {"markdown": true},
		"http or https":       {"url": t.TempDir(), "markdown": true},
		"urls takes":          {"urls": []string{start, "page.html"}, "markdown": true},
		"cannot be negative":  {"url": start, "markdown": true, "depth": -1},
		"go with markdown":    {"url": start, "want": priceWant, "text": true},
		"there are no fields": {"url": start, "want": object{}},
	} {
		c.call(http.MethodPost, "/v1/crawls", request, http.StatusBadRequest).says(says)
	}
	c.get("/v1/crawls").has("crawls", "[]")
}
