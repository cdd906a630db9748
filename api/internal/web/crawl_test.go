package web_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
)

func TestACrawlIsStartedFromAListFollowedAndCancelled(t *testing.T) {
	u := newUser(t, phone)
	watchtest.Background(t, func(ctx context.Context) error {
		return u.service.Crawls.Run(ctx, func(err error) { t.Error(err) })
	})
	list := lamps(20, 21, 22, 23, 24, 25)
	u.site.Handle(list)
	u.open("#token=" + token)
	u.clicks("label", "List")
	u.reads(u.site.URL + "/lamps")
	u.clicks("summary", "Crawl the page of each row")
	u.clicks("button", "Start the crawl")
	u.sees(".crawl .pill", "done")
	u.sees(".crawl", "6 pages read")
	u.downloads("Download CSV", "crawl.csv", "\uFEFF", "/lamp/5", "25.00,EUR")
	u.downloads("Download JSON lines", "crawl.jsonl", `"amount":"25.00"`)

	u.site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/5") {
			<-r.Context().Done()
		}
		list(w, r)
	})
	u.clicks("nav a", "Read")
	u.clicks("button", "Start the crawl")
	u.sees(".crawl:first-child progress", "")
	u.looks("crawls")
	u.clicks("button", "Cancel")
	u.sees(".crawl:first-child .pill", "cancelled")
	u.eval("window.confirm = () => true")
	u.clicks("button", "Remove")
	u.seesNo(".crawl:nth-child(2)")
}
