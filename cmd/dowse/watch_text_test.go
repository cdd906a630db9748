package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
)

func TestWatchATextWithItsOwnHeadersAndCookies(t *testing.T) {
	t.Parallel()
	h, site, inbox := newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	show := func(key string, days int) {
		site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Key") != key || r.Header.Get("Cookie") != "id=s3cret" || r.Header.Get("X-Other") != "" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			fmt.Fprint(w, watchtest.Terms(days))
		})
	}
	cookies := h.file("cookies.txt",
		"127.0.0.1\tFALSE\t/\tFALSE\t0\tid\ts3cret\n.example.com\tTRUE\t/\tFALSE\t0\tx\t1\n")
	show("s3cret", 30)
	h.says(0, "the main content", "watch", "add", "terms", "--url", site.URL, "--text", "--ignore", "carrier",
		"-H", "X-Key: s3cret", "-H", "https://example.com X-Other: 1", "--cookies", cookies, "--delay", "0",
		"--notify", inbox.URL+"/mistyped")
	show("s3cret-2", 14)
	h.says(1, "last known", "watch", "check", "terms")
	h.says(0, "last known", "watch", "list", "--health", "retrying")
	h.says(0, "X-Key", "watch", "edit", "terms", "-H", "X-Key: s3cret-2")
	inbox.Down.Store(true)
	h.says(1, "within [30 → 14] days", "watch", "check", "terms", "--delay", "0")
	h.says(0, "1 stuck", "watch", "list")
	h.says(0, "own box within,30,14,", "watch", "history", "terms", "--format", "csv")

	mended := watchtest.NewInbox(t)
	_, id, _ := strings.Cut(h.show("terms").Notify[0], "#")
	h.exits(0, "watch", "edit", "terms", "--remove-notify", id, "--add-notify", mended.URL)
	h.says(0, "#returns", "watch", "edit", "terms", "--selector", "#returns", "--delay", "0")
	h.exits(0, "watch", "check", "terms")
	if alerts := mended.Alerts(); len(alerts) != 1 || alerts[0].Diff[0].Added != "14" {
		t.Errorf("the mended target got %+v", alerts)
	}
}

func TestWatchImportReadsEachRowsColumns(t *testing.T) {
	t.Parallel()
	h, site := newWatchHome(t), watchtest.NewSite(t)
	list := h.file("list.csv", strings.ReplaceAll("\ufeffName;URL;Target price;Rule;Schedule;Note\r\n"+
		";;EUR;;;\r\n"+
		"Kettle (1.7 l);SITE/a;49,99 €;;15 min;a gift\r\n"+
		"Toaster;SITE/b;;price drops 10%;0 9 * * 1-5;\r\n"+
		"Toaster;SITE/c;;;;\r\n"+
		"Mixer;SITE/d;1.249;;;\r\n", "SITE", site.URL))
	add := []string{
		"watch", "add", "--urls", list, "-f", "price:money:the current price", "--every", "6h", "--delay", "0",
		"--when", "price rises",
	}
	h.says(1, "columns not read: note", add...)
	h.says(1, "can be read in two ways", add...)
	stdout, _ := h.exits(0, "watch", "list", "--format", "csv")
	if lines := strings.Count(stdout, "\n"); lines != 4 || !strings.Contains(stdout, "every 6h") {
		t.Errorf("after two imports the list is\n%s", stdout)
	}
	for name, want := range map[string]string{
		"Kettle 1.7 l": "every 15m [price <= 49,99 €]", "Toaster": "0 9 * * 1-5 UTC [price drops 10%]",
	} {
		if w := h.show(name); fmt.Sprint(w.Timing(), " ", w.When) != want {
			t.Errorf("%s is checked %s for %q, want %s", name, w.Timing(), w.When, want)
		}
	}
}
