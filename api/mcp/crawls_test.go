package mcp_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/api/mcp"
	"github.com/dowse/dowse/internal/watchtest"
)

func TestAnAssistantCrawlsAShop(t *testing.T) {
	service, shop := api.New(apitest.Config(t)), watchtest.NewShop(t, 20)
	watchtest.Background(t, func(ctx context.Context) error {
		return service.Crawls.Run(ctx, func(err error) { t.Error(err) })
	})
	server := mcp.New(service, mcp.Config{})
	t.Cleanup(server.Close)
	c := connect(t, server, setup{})
	shop.StallAt("/p/15")
	started := c.ok("crawl", `{"url": %q, "want": {"fields": [{"name": "price", "type": "money"}]}}`, shop.List)
	id := regexp.MustCompile(`"(\w+)"`).FindStringSubmatch(started)[1]
	for _, tt := range []struct{ tool, arguments, want string }{
		{"crawl_results", `{"id": %q}`, "More follow with after: 10"},
		{"crawl_results", `{"id": %q, "after": 10, "limit": 4}`, `"amount":"14.50"`},
		{"crawl_cancel", `{"id": %q}`, `"status":"cancelled"`},
		{"crawl_results", `{"id": %q, "after": 12}`, "Results: 2. The crawl has ended"},
	} {
		if got := c.ok(tt.tool, tt.arguments, id); !strings.Contains(got, tt.want) {
			t.Errorf("%s gave %s, want %s", tt.tool, got, tt.want)
		}
	}
	if list := c.ok("crawl_list", `{}`); !strings.Contains(list, id) {
		t.Error(list)
	}
	c.fails("not_found", "crawl_results", `{"id": "other"}`)
	c.fails("invalid", "crawl", `{"url": %q}`, shop.List)
}
