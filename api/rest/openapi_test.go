package rest

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/read"
)

// TestMain fails a whole run in which some documented operation never succeeded.
func TestMain(m *testing.M) {
	status := m.Run()
	_, noBrowser := chromium.Find()
	whole := flag.Lookup("test.run").Value.String()+flag.Lookup("test.skip").Value.String()+
		flag.Lookup("test.list").Value.String() == ""
	for name, id := range operations() {
		if _, ok := exercised.Load(id); !ok && whole && noBrowser == nil {
			fmt.Println("no test holds the server to", name)
			status = 1
		}
	}
	os.Exit(status)
}

// operations returns the id of each operation by its method and path.
func operations() map[string]any {
	ids := map[string]any{}
	for path, item := range dig(closedDocument(), "paths") {
		for method, operation := range dig(item) {
			if method != "parameters" {
				ids[strings.ToUpper(method)+" "+path] = dig(operation)["operationId"]
			}
		}
	}
	return ids
}

func TestTheDocumentListsExactlyTheRoutes(t *testing.T) {
	t.Parallel()
	newClient(t, apitest.Config(t), Config{}).get("/openapi.json").has("openapi", "3.1.0")
	var routes []string
	for _, route := range New(api.New(api.Config{}), Config{}).echo.Routes() {
		if route.Path != "/" && route.Path != "/web/*" {
			routes = append(routes, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}"))
		}
	}
	slices.Sort(routes)
	if documented := slices.Sorted(maps.Keys(operations())); !slices.Equal(routes, documented) {
		t.Errorf("the routes are\n%q, and the document has\n%q", routes, documented)
	}
	for name := range dig(closedDocument(), "components", "schemas") {
		if _, err := compileAt("components", "schemas", name); err != nil {
			t.Error(err)
		}
	}
}

func TestTheDocumentListsExactlyTheKeysOfRequestsAndResults(t *testing.T) {
	t.Parallel()
	for name, request := range map[string]any{
		"ReadRequest": api.ReadRequest{}, "ExtractRequest": api.ExtractRequest{}, "BatchRequest": api.BatchRequest{},
		"ItemsRequest": api.ItemsRequest{}, "CrawlRequest": api.CrawlRequest{}, "Crawl": crawls.Crawl{},
		"CrawlResults": crawls.Results{}, "CrawledPage": crawl.Content{},
		"MarkdownRequest": api.MarkdownRequest{}, "AskRequest": api.AskRequest{},
		"PictureRequest": api.PictureRequest{},
		"RunRequest":     api.RunRequest{}, "WatchRequest": api.WatchRequest{}, "WatchEdit": api.WatchEdit{},
		"Reading": api.ReadResult{}, "List": api.ItemsResult{}, "Markdown": api.MarkdownResult{},
		"DraftRequest": api.DraftRequest{}, "PickRequest": api.PickRequest{}, "Draft": api.Draft{},
		"Answer": api.AskResult{},
		"Origin": read.Origin{}, "Setting": locator.Setting{}, "Portrait": candidates.Portrait{},
	} {
		var keys []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(request)) {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if key != "-" && field.IsExported() && !field.Anonymous {
				keys = append(keys, cmp.Or(key, field.Name))
			}
		}
		slices.Sort(keys)
		keys = slices.Compact(keys)
		documented := slices.Sorted(maps.Keys(dig(closedDocument(), "components", "schemas", name, "properties")))
		if !slices.Equal(keys, documented) {
			t.Errorf("%s has %q, and openapi.json has %q", name, keys, documented)
		}
	}
}
