package watchtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// A Shop is a site to crawl. It lists its kettles ten to a page, and the one at /p/N costs €N.50.
type Shop struct {
	// List is the address of the list's first page.
	List    string
	kettles int
	stalls  sync.Map
	headers sync.Map
}

// NewShop returns a shop with a multiple of ten kettles.
func NewShop(t testing.TB, kettles int) *Shop {
	s := &Shop{kettles: kettles}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	s.List = server.URL + "/list/1"
	return s
}

// StallAt holds the next request for a path until its client has gone. The channel closes when it comes.
func (s *Shop) StallAt(path string) <-chan struct{} {
	stalled := make(chan struct{})
	s.stalls.Store(path, stalled)
	return stalled
}

// Header returns a header of the last request for a path.
func (s *Shop) Header(path, name string) string {
	stored, _ := s.headers.Load(path)
	header, _ := stored.(http.Header)
	return header.Get(name)
}

func (s *Shop) serve(w http.ResponseWriter, r *http.Request) {
	s.headers.Store(r.URL.Path, r.Header)
	if stalled, ok := s.stalls.LoadAndDelete(r.URL.Path); ok {
		close(stalled.(chan struct{}))
		<-r.Context().Done()
	}
	var n int
	if _, err := fmt.Sscanf(r.URL.Path, "/p/%d", &n); err == nil {
		fmt.Fprint(w, strings.ReplaceAll(Product(fmt.Sprintf("€%d.50", n)), "ettle", fmt.Sprint("ettle ", n)))
	} else if _, err := fmt.Sscanf(r.URL.Path, "/list/%d", &n); err == nil && 10*n <= s.kettles {
		s.list(w, n)
	} else {
		http.NotFound(w, r)
	}
}

func (s *Shop) list(w http.ResponseWriter, number int) {
	fmt.Fprint(w, `<!doctype html><h1>Kettles</h1><ul>`)
	for n := 10*number - 9; n <= 10*number; n++ {
		fmt.Fprintf(w, `<li class="card"><h3><a href="/p/%d">Steel kettle %[1]d</a></h3><p class="price">€%[1]d.50</p>`,
			n)
	}
	fmt.Fprint(w, `</ul>`)
	if 10*number < s.kettles {
		fmt.Fprintf(w, `<a rel="next" href="%d">Next</a>`, number+1)
	}
}

// CheckRecords fails the test unless the JSON lines are those of every kettle, once each and in order, with its price.
func (s *Shop) CheckRecords(t testing.TB, lines string) {
	t.Helper()
	n := 0
	for line := range strings.Lines(lines) {
		n++
		source, price := gjson.Get(line, "source").Str, gjson.Get(line, "typed.price.amount").Str
		if !strings.HasSuffix(source, fmt.Sprint("/p/", n)) || price != fmt.Sprint(n, ".50") {
			t.Fatalf("result %d is %s", n, line)
		}
	}
	if n != s.kettles {
		t.Errorf("got %d results, want %d", n, s.kettles)
	}
}
