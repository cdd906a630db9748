package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

var must = watchtest.Must

// startServer runs one NATS server in this process.
func startServer(t testing.TB, adjust ...func(*server.Options)) string {
	options := &server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true,
	}
	for _, change := range adjust {
		change(options)
	}
	s, err := server.NewServer(options)
	must(t, err)
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return "nats://" + s.Addr().String()
}

func connect(t testing.TB, url string) *Cluster {
	t.Helper()
	c, err := Connect(t.Context(), Options{URL: url, Lease: 3 * time.Second})
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

func TestConformance(t *testing.T) {
	watchtest.Suite(t, func(t *testing.T) func() watch.Backend {
		url := startServer(t)
		return func() watch.Backend { return connect(t, url) }
	})
}

func TestAnotherNodeFinishesAHalfMadeCommit(t *testing.T) {
	t.Parallel()
	c, site, inbox := connect(t, startServer(t)), watchtest.NewSite(t), watchtest.NewInbox(t)
	s := watch.NewService(watchtest.Config(c))
	spec := watch.Spec{
		Name: "kettle", URL: site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{Notify: []string{inbox.URL}},
	}
	added, err := s.Add(t.Context(), spec, watch.AddOptions{})
	must(t, err)
	w, err := c.Load(t.Context(), "kettle")
	must(t, err)

	// The node died right after this write, and its job comes again.
	_, target, _ := strings.Cut(added.Watch.Notify[0], "#")
	r := record{
		Entries: []watch.Entry{{Number: 2}},
		Deliveries: []watch.Delivery{
			{Lane: w.ID + "." + target, Target: target, Alert: &watch.Alert{ID: "kept", Watch: "kettle"}},
		},
	}
	r.Watch, _ = c.codec.Encode(w)
	must(t, c.write(t.Context(), w, r))
	_, err = c.setTimer(t.Context(), dueSubject+"kettle", w, time.Now())
	must(t, err)

	watchtest.Run(t, s)
	inbox.Await(t, 1)
	watchtest.Eventually(t, "the watch has a timer again", func() bool {
		timer, err := next(t.Context(), c.checks, dueSubject+"kettle", 1)
		return err == nil && timer != nil
	})
	if entries := watchtest.History(t, s, "kettle"); len(entries) != 2 || site.Hits() != 1 {
		t.Errorf("%d entries after %d fetches", len(entries), site.Hits())
	}
}

// A renderer counts the pages that it is asked to render.
type renderer struct {
	page.Loader
	rendered atomic.Int64
}

func (r *renderer) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	if request.Render {
		r.rendered.Add(1)
	}
	return r.Loader.Load(ctx, request)
}

func TestRenderedJobsGoToNodesWithABrowser(t *testing.T) {
	t.Parallel()
	url, site := startServer(t), watchtest.NewSite(t)
	node := func(browser bool) (*watch.Service, *renderer) {
		config := watchtest.Config(connect(t, url))
		loader := &renderer{Loader: config.Reader.Loader}
		config.Reader.Loader, config.Browser = loader, browser
		s := watch.NewService(config)
		watchtest.Run(t, s)
		return s, loader
	}
	plain, without := node(false)
	for _, name := range []string{"fetched", "rendered"} {
		spec := watch.Spec{
			Name: name, URL: site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{Every: watch.Duration(time.Second)},
		}
		spec.Recipe.Render = name == "rendered"
		_, err := plain.Add(t.Context(), spec, watch.AddOptions{Unread: true})
		must(t, err)
	}
	watchtest.Eventually(t, "the plain node has checked twice", func() bool { return plain.Stats().Checks >= 2 })
	_, with := node(true)
	watchtest.Eventually(t, "the other renders", func() bool { return with.rendered.Load() >= 2 })
	if without.rendered.Load() != 0 {
		t.Error("a node without a browser took a rendered check")
	}
}

func TestARecipeIsFoundAndHealedOnceForAllNodes(t *testing.T) {
	t.Parallel()
	url, site := startServer(t), watchtest.NewSite(t)
	var nodes []*watch.Service
	for i := range 2 {
		c := connect(t, url)
		config := watchtest.Config(c)
		config.Reader.Store = c.Store()
		nodes = append(nodes, watch.NewService(config))
		want := &read.Want{Fields: []read.Field{{Name: "price", Type: types.Money, Ask: "the current price"}}}
		added, err := nodes[i].Add(t.Context(), watch.Spec{
			Name: fmt.Sprint("w", i), URL: site.URL, Want: want,
		}, watch.AddOptions{})
		must(t, err)
		if (added.Result.Usage.Decisions > 0) != (i == 0) {
			t.Errorf("node %d made %d decisions", i, added.Result.Usage.Decisions)
		}
	}
	site.Show(strings.NewReplacer(`<span id="price" class="price">`, `<b class="amount-now">`, "</span>", "</b>",
		`"buy"`, `"offer"`).Replace(watchtest.Product("€100.00")))
	for i, node := range nodes {
		outcome, err := node.Check(t.Context(), "w0")
		must(t, err)
		if (len(outcome.Result.Healed) > 0) != (i == 0) || !outcome.Result.Complete() {
			t.Errorf("node %d healed %v and missed %v", i, outcome.Result.Healed, outcome.Result.Missing)
		}
	}
}

func TestStoreTakesAnyKey(t *testing.T) {
	t.Parallel()
	store, keys := connect(t, startServer(t)).Store(), []string{"recipe/*.>", "recipe/a.example:8080/1f", "recipe/ü =%"}
	for _, key := range append([]string{"recipe/gone", "skill/a"}, keys...) {
		must(t, store.Put(t.Context(), key, []byte(key)))
	}
	must(t, store.Delete(t.Context(), "recipe/gone"))
	var got []string
	must(t, store.Scan(t.Context(), "recipe/", func(key string, value []byte) error {
		if key == string(value) {
			got = append(got, key)
		}
		return nil
	}))
	if value, err := store.Get(t.Context(), "recipe/gone"); !slices.Equal(got, keys) || value != nil || err != nil {
		t.Errorf("scanned %q; the deleted key gave %q, %v", got, value, err)
	}
}

func TestPacingHoldsAcrossNodes(t *testing.T) {
	t.Parallel()
	const gap, nodes, each, pause = 40 * time.Millisecond, 3, 5, 300 * time.Millisecond
	url := startServer(t)
	var pacers []Pacer
	for range nodes {
		pacers = append(pacers, connect(t, url).Pacer())
	}
	began := time.Now()
	pacers[0].Hold(t.Context(), "shop.example:8080", pause)
	var (
		mu      sync.Mutex
		starts  []time.Duration
		waiters sync.WaitGroup
	)
	for i := range nodes * each {
		waiters.Go(func() {
			if err := pacers[i%nodes].Wait(t.Context(), "shop.example:8080", gap); err != nil {
				t.Error(err)
			}
			mu.Lock()
			defer mu.Unlock()
			starts = append(starts, time.Since(began))
		})
	}
	waiters.Wait()
	for i, start := range starts {
		if least := pause + time.Duration(i)*gap; start < least {
			t.Errorf("request %d began after %s, before %s", i, start, least)
		}
	}
}

func serveBulk(t *testing.T, url string) (stop func()) {
	c := connect(t, url)
	return watchtest.Background(t, func(ctx context.Context) error {
		return c.ServeBulk(ctx, watchtest.Config(c).Reader, 4, false, func(error) {})
	})
}

func TestBulkReadsGiveWhatOneMachineGives(t *testing.T) {
	t.Parallel()
	url, site := startServer(t), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/7" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, watchtest.Product("€"+r.URL.Path[1:]+".50"))
	})
	recipe, addresses := watchtest.Recipe(), make([]string, 60)
	recipe.Fields = append(recipe.Fields, read.Field{
		Name: "words", Many: true, Rule: read.Rule{Selector: "h1, button"},
	})
	for i := range addresses {
		addresses[i] = fmt.Sprint(site.URL, "/", i)
	}
	client := connect(t, url)
	if _, err := client.Spread(t.Context(), recipe, read.Options{}); err == nil ||
		!strings.Contains(err.Error(), "no node") {
		t.Fatalf("with no node: %v", err)
	}
	leaves := serveBulk(t, url)
	serveBulk(t, url)
	job, err := client.Spread(t.Context(), recipe, read.Options{})
	must(t, err)
	defer job.Close()
	reader, done := watchtest.Config(client).Reader, 0
	must(t, crawl.Run(t.Context(), addresses, 16, job.Read, func(got *read.Result) error {
		want, _ := reader.ExtractAt(t.Context(), recipe, read.Options{}, addresses[done])
		gotJSON, _ := json.Marshal(got)
		wantJSON, _ := json.Marshal(want)
		if string(gotJSON) != string(wantJSON) ||
			reflect.TypeOf(got.Typed["words"]) != reflect.TypeOf(want.Typed["words"]) {
			t.Errorf("got %s, want %s", gotJSON, wantJSON)
		}
		done++
		if done == 10 {
			leaves()
		}
		return nil
	}))
}

func TestRefusesANewerFormat(t *testing.T) {
	t.Parallel()
	url := startServer(t)
	c := connect(t, url)
	config := c.history.CachedInfo().Config
	config.Metadata[formatKey] = "3"
	_, err := c.js.UpdateStream(t.Context(), config)
	must(t, err)
	if _, err := Connect(t.Context(), Options{URL: url}); err == nil ||
		!strings.Contains(err.Error(), "upgrade dowse") {
		t.Errorf("got %v", err)
	}
}
