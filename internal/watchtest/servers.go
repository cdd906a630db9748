// Package watchtest holds the conformance suite of a [watch.Backend], and the
// loopback servers that tests of watches share.
package watchtest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

// patience is long because it is only reached by a test that fails.
const patience = 2 * time.Minute

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits until done reports true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// NextMillisecond waits until a time that is kept in milliseconds is later than any from before the call.
func NextMillisecond(t testing.TB) {
	next := time.Now().Truncate(time.Millisecond).Add(2 * time.Millisecond)
	Eventually(t, "the clock has moved on", func() bool { return time.Now().After(next) })
}

// Size returns the number in an environment variable, or the quick one if there is none.
func Size(variable string, quick int) int {
	if size, err := strconv.Atoi(os.Getenv(variable)); err == nil {
		return size
	}
	return quick
}

// Product returns a shop's page with a price in the element #price.
func Product(price string) string {
	return `<!doctype html><html lang="en"><title>Steel kettle</title><nav><a href="/">Shop</a></nav><main>
		<h1>Steel kettle</h1>
<div class="buy"><span id="price" class="price">` + price + `</span> <button>Add to basket</button></div>
<p>A kettle of brushed steel that holds enough water for six cups, and switches itself off.</p></main>`
}

// Terms returns a page of running text, late in which goods may be returned within so many days.
func Terms(days int) string {
	return fmt.Sprintf(`<!doctype html><html lang="en"><title>Terms of sale | Hearth</title>
<nav><a href="/">Home</a> <a href="/shop">Shop</a> <a href="/help">Help</a></nav><main><h1>Terms of sale</h1>
<p>These terms apply to every order that you place with us. Please read them with care before you buy, and keep a copy.
<h2>Delivery</h2><p>We send your order as soon as it is paid, and tell you by mail when it has left our warehouse.
<p>If nobody is at home, the carrier leaves a card that says where you can collect the parcel.
<h2>Returns</h2><p id="returns">If you change your mind, you may send back anything that is unused and in its own box
within %d days of its arrival, and we will refund what you paid for it.
<p>Goods that were made to your order cannot be sent back unless they are faulty.</p></main>
<footer><p>Hearth Ltd</p><p><a href="/privacy">Privacy</a></p><p><a href="/jobs">Jobs</a></p></footer>`, days)
}

// LargeProduct is [Product] with a footer that makes it 100 KB.
func LargeProduct(price string) string {
	const link = `<li class="entry"><a href="/c/kitchen">Kitchen and dining</a> <span>More from this range</span></li>`
	return Product(price) + "<footer><ul>" + strings.Repeat(link, 1000) + "</ul></footer>"
}

// FoundRecipe returns a recipe of two fields for a site's product as Read finds it, with fallbacks and fingerprints.
func FoundRecipe(t testing.TB, site *Site) *read.Recipe {
	want := &read.Want{Fields: []read.Field{
		{Name: "price", Type: types.Money, Ask: "the current price"}, {Name: "name", Ask: "the product's name"},
	}}
	result, err := Config(nil).Reader.ReadAt(t.Context(), want, read.Options{}, site.URL)
	Must(t, err)
	if !result.Complete() {
		t.Fatalf("%v were not found", result.Missing)
	}
	return result.Recipe
}

// Recipe returns the recipe of [Product].
func Recipe() *read.Recipe {
	return &read.Recipe{Fields: []read.Field{{Name: "price", Type: types.Money, Rule: read.Rule{Selector: "#price"}}}}
}

// A Site is a web site on loopback with no robots.txt.
type Site struct {
	URL  string
	page atomic.Pointer[http.HandlerFunc]
	hits atomic.Int64
}

// NewSite returns a site that shows a product at €100.
func NewSite(t testing.TB) *Site {
	s := &Site{}
	s.Show(Product("€100.00"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			http.NotFound(w, r)
			return
		}
		s.hits.Add(1)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		(*s.page.Load())(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Handle makes every page answer with a handler.
func (s *Site) Handle(page http.HandlerFunc) { s.page.Store(&page) }

// Show makes every page the given one.
func (s *Site) Show(html string) {
	s.Handle(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, html) })
}

// Refuse makes every page answer with an error status.
func (s *Site) Refuse(status int) {
	s.Handle(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, http.StatusText(status), status) })
}

// Count makes each request see a price that no other has seen.
func (s *Site) Count() {
	var price atomic.Int64
	s.Handle(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, Product(fmt.Sprintf("€%d.00", price.Add(1))))
	})
}

// Hits returns how many pages were asked for.
func (s *Site) Hits() int { return int(s.hits.Load()) }

// An Inbox is a webhook on loopback.
type Inbox struct {
	URL string
	// Down makes it answer 503.
	Down atomic.Bool

	mu      sync.Mutex
	alerts  []watch.Alert
	ids     map[string]int
	refused int
}

// NewInbox returns an empty inbox.
func NewInbox(t testing.TB) *Inbox {
	in := &Inbox{ids: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var alert watch.Alert
		err := json.NewDecoder(r.Body).Decode(&alert)
		in.mu.Lock()
		defer in.mu.Unlock()
		if err != nil || in.Down.Load() {
			in.refused++
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		in.ids[alert.ID]++
		if in.ids[alert.ID] == 1 {
			in.alerts = append(in.alerts, alert)
		}
	}))
	t.Cleanup(server.Close)
	in.URL = server.URL + "/hook/s3cret-path"
	return in
}

// Alerts returns the alerts in the order of their first arrival.
func (in *Inbox) Alerts() []watch.Alert {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.alerts)
}

// Counts returns how many requests it refused, and how many repeated an alert that it had.
func (in *Inbox) Counts() (refused, repeated int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, count := range in.ids {
		repeated += count - 1
	}
	return in.refused, repeated
}

// Await waits for a number of alerts, and returns each as "event before>after" of the price.
func (in *Inbox) Await(t testing.TB, count int) (told []string) {
	t.Helper()
	Eventually(t, fmt.Sprint(count, " alerts arrive"), func() bool { return len(in.Alerts()) >= count })
	price := (&watch.Spec{Recipe: Recipe()}).Shape().Fields[0]
	for _, alert := range in.Alerts() {
		told = append(told, fmt.Sprintf("%s %s>%s", alert.Event, price.Text(alert.Before), price.Text(alert.After)))
	}
	return told
}

// Config returns a service's settings for reaching loopback, with no pacing and no retries.
func Config(backend watch.Backend) watch.Config {
	guard, _ := egress.New(egress.Policy{AllowPrivate: true}) // the policy is valid
	reader := &read.Reader{Loader: fetch.New(fetch.Options{Guard: guard, Attempts: 1})}
	return watch.Config{Backend: backend, Guard: guard, Reader: reader}
}

// Run runs a service until the test ends or stop is called.
func Run(t testing.TB, s *watch.Service) (stop func()) {
	return Background(t, s.Run)
}

// History returns all entries of a watch.
func History(t testing.TB, s *watch.Service, name string) (entries []watch.Entry) {
	t.Helper()
	Must(t, s.History(t.Context(), name, func(entry watch.Entry) error {
		entries = append(entries, entry)
		return nil
	}))
	return entries
}

// Background runs a function until the test ends or stop is called, which waits for it.
func Background(t testing.TB, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// Audit fails the test unless every watch's history is whole, with no reading
// twice, and the inbox gets exactly the alerts that the histories name, in
// order. The watches must be paused on a site that counts. It returns the number of readings.
func Audit(t testing.TB, s *watch.Service, inbox *Inbox) (readings int) {
	t.Helper()
	owed, alerts := map[string][]string{}, 0
	Must(t, s.List(t.Context(), "", func(w *watch.Watch) error {
		entries, prices := History(t, s, w.Name), map[string]bool{}
		for i, entry := range entries {
			price := string(entry.Typed["price"])
			if entry.Number != int64(i+1) || price == "" || prices[price] {
				t.Errorf("%s: entry %d is number %d, of %s: %s", w.Name, i+1, entry.Number, price, entry.Problem)
			}
			prices[price] = true
			for _, event := range entry.Alerts {
				owed[w.Name] = append(owed[w.Name], fmt.Sprintf("%s-%d-%s", w.ID, entry.Number, event))
				alerts++
			}
		}
		readings += len(entries)
		if int64(len(entries)) != w.Checks || len(owed[w.Name]) != max(len(entries)-1, 0) {
			t.Errorf("%s: %d checks left %d entries and %d alerts", w.Name, w.Checks, len(entries), len(owed[w.Name]))
		}
		return nil
	}))
	inbox.Await(t, alerts)
	for _, alert := range inbox.Alerts() {
		if next := owed[alert.Watch]; len(next) == 0 || next[0] != alert.ID {
			t.Fatalf("%s: alert %s came where %v were due", alert.Watch, alert.ID, next)
		}
		owed[alert.Watch] = owed[alert.Watch][1:]
	}
	return readings
}
