package items

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
)

// serve answers with the pages by path, and returns a walker for them with the
// paths that were asked for. A page that starts with "/" redirects there.
func serve(t *testing.T, pages map[string]string) (w Walker, root string, asked func() []string) {
	t.Helper()
	var mu sync.Mutex
	var paths []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/robots.txt" {
			mu.Lock()
			paths = append(paths, r.URL.Path)
			mu.Unlock()
		}
		switch body, ok := pages[r.URL.Path]; {
		case !ok:
			http.NotFound(w, r)
		case strings.HasPrefix(body, "/"):
			http.Redirect(w, r, body, http.StatusFound)
		default:
			_, _ = fmt.Fprint(w, body)
		}
	}))
	t.Cleanup(server.Close)
	guard, err := egress.New(egress.Policy{Typed: []string{server.URL}})
	if err != nil {
		t.Fatal(err)
	}
	return NewWalker(fetch.New(fetch.Options{Guard: guard, Robots: true, Attempts: 1})), server.URL, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(paths)
	}
}

// listed is page n of a list with four rows to the page.
func listed(n int, next string) string {
	markup := "<ul>" + repeat(4*n-3, 4*n, card) + "</ul>"
	if next != "" {
		markup += `<a href="` + next + `" rel="next">Next page</a>`
	}
	return markup
}

func TestWalksEnd(t *testing.T) {
	_, elsewhere, askedElsewhere := serve(t, map[string]string{"/2": listed(2, "")})
	for name, tt := range map[string]struct {
		pages           map[string]string
		limit           int
		stop            Stop
		items, requests int
		status          page.Status
	}{
		"at the last page": {map[string]string{"/1": listed(1, "/2"), "/2": listed(2, "/3"),
			"/3": listed(3, "")}, 9, Ended, 12, 3, page.OK},
		"at the limit": {map[string]string{"/1": listed(1, "/2"), "/2": listed(2, "/3")}, 2, Limited, 8,
			2, page.OK},
		"at a link back": {map[string]string{"/1": listed(1, "/2"), "/2": listed(2, "/1#top")}, 9, Looped,
			8, 2, page.OK},
		"at a redirect back": {map[string]string{"/1": listed(1, "/2"), "/2": "/1"}, 9, Looped, 4, 3, page.OK},
		"at the same rows again": {map[string]string{"/1": listed(1, "/2"), "/2": listed(1, "/3")}, 9, Looped, 4, 2,
			page.OK},
		"at an empty page": {map[string]string{"/1": listed(1, "/2"),
			"/2": `<p>No more. <a href="/3">Next page</a>`}, 9, Ended, 4, 2, page.OK},
		"at another site": {map[string]string{"/1": listed(1, elsewhere+"/2?page=2")}, 9, Offsite, 4, 1,
			page.OK},
		"at a missing page": {map[string]string{"/1": listed(1, "/2")}, 9, Failed, 4, 2, page.Gone},
		"at robots.txt": {map[string]string{"/1": listed(1, "/2"), "/2": listed(2, ""),
			"/robots.txt": "User-agent: *\nDisallow: /2"}, 9, Failed, 4, 1, page.Error},
		"after a lone last row": {map[string]string{"/1": listed(1, "/2"), "/2": "<ul>" + repeat(5, 5, card)}, 9,
			Ended, 5, 2, page.OK},
	} {
		w, root, asked := serve(t, tt.pages)
		got, err := w.Collect(t.Context(), root+"/1", Options{}, tt.limit)
		if got.Stopped != tt.stop || len(got.Items) != tt.items || len(asked()) != tt.requests ||
			got.Status != tt.status || (err != nil) != (tt.stop == Failed) {
			t.Errorf("%s: got %s, %s, %d items, %q, %v; want %s, %s, %d items, %d requests", name, got.Stopped,
				got.Status, len(got.Items), asked(), err, tt.stop, tt.status, tt.items, tt.requests)
		}
	}
	if asked := askedElsewhere(); len(asked) > 0 {
		t.Errorf("the other site was asked for %q", asked)
	}
}

func TestAWalkKeepsToItsListWhenAnotherOutgrowsIt(t *testing.T) {
	news := `<div>` + repeat(1, 12, `<article><h2><a href="/n/#">A long story about kettles, number #</a></h2>`+
		`<p>It tells how they are made.</p></article>`) + `</div>`
	w, root, _ := serve(t, map[string]string{"/1": listed(1, "/2"), "/2": "<ul>" + repeat(5, 6, card) + "</ul>" + news})
	got, err := w.Collect(t.Context(), root+"/1", Options{}, 2)
	if err != nil || len(got.Items) != 6 || got.Items[5].Title != "Steel kettle 6" {
		t.Errorf("got %+v, %v; want six kettles", got.Items, err)
	}
}

func TestAPageIsHandedOnBeforeTheNextIsAskedFor(t *testing.T) {
	w, root, asked := serve(t, map[string]string{"/1": listed(1, "/2"), "/2": listed(2, "")})
	enough := errors.New("enough")
	_, err := w.Walk(t.Context(), root+"/1", Options{}, 9, func(*Result) error { return enough })
	if !errors.Is(err, enough) || len(asked()) != 1 {
		t.Errorf("got %v after %q, want the visitor's error after one request", err, asked())
	}
}

type loaderFunc func(page.Request) (*page.Source, error)

func (f loaderFunc) Load(_ context.Context, request page.Request) (*page.Source, error) {
	return f(request)
}

func TestNothingIsFollowedFromAFile(t *testing.T) {
	loads := 0
	w := Walker{Render: true, Loader: loaderFunc(func(page.Request) (*page.Source, error) {
		loads++
		return page.FromHTML(listed(1, "/2"), base)
	})}
	if got, err := w.Collect(t.Context(), "saved.html", Options{}, 9); err != nil || loads != 1 || len(got.Items) != 4 {
		t.Errorf("got %d items after %d loads, %v; want 4 after 1", len(got.Items), loads, err)
	}
}

func TestAChosenListDoesNotRunOnIntoAnother(t *testing.T) {
	help := `<footer><ul>` + repeat(1, 3, `<li class="help"><a href="/help/#">Help topic #</a>`) + `</ul></footer>`
	w, root, _ := serve(t, map[string]string{"/1": listed(1, "/2") + help, "/2": listed(2, "")})
	if got, err := w.Collect(t.Context(), root+"/1", Options{List: 2}, 2); err != nil || len(got.Items) != 3 {
		t.Errorf("got %+v, %v; want the three help topics", got.Items, err)
	}
}

type closedBrowser struct{}

func (closedBrowser) Expand(context.Context, string, func(*page.Source) (*page.Element, bool)) error {
	return errors.New("the browser has closed")
}

func TestAFailureToLoadMoreShowsNoToken(t *testing.T) {
	w, root, _ := serve(t, map[string]string{"/1": listed(1, "") + "<button>Load more</button>"})
	w.Expander = closedBrowser{}
	_, err := w.Collect(t.Context(), root+"/1?token=hunter2", Options{}, 2)
	if err == nil || !strings.Contains(err.Error(), "load more of") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want an error with the token masked", err)
	}
}
