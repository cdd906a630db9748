package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

// service opens the home's store in this process.
func (h watchHome) service() (*watch.Service, func()) {
	st := localState(cache.Open(h.dir+"/store"), h.dir)
	h.Cleanup(st.close)
	return watch.NewService(watchtest.Config(st.watches)), st.close
}

func (h watchHome) awaitServe() {
	watchtest.Eventually(h, "serve answers", func() bool { return h.call(http.MethodGet, "/healthz", nil) != nil })
}

// A ledger holds the readings that the API has acknowledged.
type ledger struct {
	mu     sync.Mutex
	prices map[string][]string // by watch
	count  atomic.Int64
}

// load adds and checks watches until the server is gone.
func (l *ledger) load(h watchHome, spec watch.Spec) {
	for i := 0; ; i++ {
		path, body := "/v1/watches/"+spec.Name+"/check", any(nil)
		if i%50 == 0 {
			spec.Name += "x"
			path, body = "/v1/watches", spec
		}
		var outcome watch.Outcome
		if json.Unmarshal(h.call(http.MethodPost, path, body), &outcome) != nil {
			return
		}
		l.mu.Lock()
		l.prices[spec.Name] = append(l.prices[spec.Name], outcome.Watch.Summary())
		l.mu.Unlock()
		l.count.Add(1)
	}
}

func TestKillLosesNoAcknowledgedWatchReadingOrAlert(t *testing.T) {
	t.Parallel()
	h, site, inbox := newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	site.Count()
	kills := watchtest.Size("DOWSE_TEST_KILLS", 6)
	random := rand.New(rand.NewPCG(1, 2))
	acknowledged := ledger{prices: map[string][]string{}}
	for round := range kills {
		kill, before := h.serve(), acknowledged.count.Load()
		h.awaitServe()
		var clients sync.WaitGroup
		for client := range 3 {
			plan := watch.Plan{Every: watch.Duration(10 * time.Second), Notify: []string{inbox.URL}}
			clients.Go(func() {
				acknowledged.load(h, watch.Spec{
					Name: fmt.Sprint(round, "-", client), URL: site.URL, Recipe: watchtest.Recipe(), Plan: plan,
				})
			})
		}
		watchtest.Eventually(t, "the store has opened and taken a watch", func() bool {
			return acknowledged.count.Load() > before
		})
		time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
		kill()
		clients.Wait()
	}

	s, _ := h.service()
	watchtest.Must(t, s.List(t.Context(), "", func(w *watch.Watch) error {
		_, err := s.Pause(t.Context(), w.Name)
		return err
	}))
	shape := (&watch.Spec{Recipe: watchtest.Recipe()}).Shape()
	for name, prices := range acknowledged.prices {
		entries := watchtest.History(t, s, name)
		for _, price := range prices {
			if !slices.ContainsFunc(entries, func(entry watch.Entry) bool {
				return watch.Describe(shape, entry.Typed) == price
			}) {
				t.Errorf("%s lost %s", name, price)
			}
		}
	}
	watchtest.Run(t, s)
	readings := watchtest.Audit(t, s, inbox)
	_, repeated := inbox.Counts()
	t.Logf("%d kills: %d watches and %d readings acknowledged, %d readings stored, %d alerts delivered, "+
		"%d of them again",
		kills, len(acknowledged.prices), acknowledged.count.Load(), readings, len(inbox.Alerts()), repeated)
}

// BenchmarkWatches has serve, with its default pacing, run 50,000 watches due each minute on 500 hosts.
// The steady state is two minutes long, and begins a minute after the last watch is added.
// DOWSE_TEST_WATCHES sets another number, with hosts and workers in proportion.
func BenchmarkWatches(b *testing.B) {
	const full = 50_000
	watches, h := watchtest.Size("DOWSE_TEST_WATCHES", full), newWatchHome(b)
	pattern, addresses := watchedShops(b, watches)
	serve := watchtest.Start(b, h.serveCommand("--workers", fmt.Sprint(max(watch.DefaultWorkers*watches/full, 2))))
	h.awaitServe()
	s, closeStore := h.service()
	began, ignore := time.Now(), func(watch.Imported) error { return nil }
	watchtest.Must(b, s.Import(b.Context(), pattern, addresses, watch.AddOptions{Unread: true}, ignore))
	closeStore()
	b.ReportMetric(time.Since(began).Seconds(), "s-adding")

	time.Sleep(time.Minute)
	first := h.tally(serve)
	time.Sleep(2 * time.Minute)
	last := h.tally(serve)
	checks, begun := last.checks-first.checks, last.begun-first.begun
	b.ReportMetric(checks/last.at.Sub(first.at).Minutes(), "checks/min")
	b.ReportMetric(100*(last.prompt-first.prompt)/begun, "%<2s")
	b.ReportMetric(100*first.prompt/first.begun, "%<2s-before")
	b.ReportMetric((last.cpu-first.cpu).Seconds()*1000/checks, "cpu-ms/check")
	b.ReportMetric(float64(last.peakBytes>>20), "peak-MB")
	b.ReportMetric(last.decisions, "decisions")
}

// watchedShops starts a host for each hundred watches. Pages have 100 KB, and 1% of them change at every check.
func watchedShops(b *testing.B, watches int) (pattern watch.Spec, addresses []string) {
	sites, usual := make([]*watchtest.Site, max(watches/100, 1)), []byte(watchtest.LargeProduct("€100.00"))
	for i := range sites {
		sites[i] = watchtest.NewSite(b)
		sites[i].Handle(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "00") {
				fmt.Fprint(w, watchtest.LargeProduct(fmt.Sprintf("€%d.00", 1+rand.N(1000))))
			} else {
				_, _ = w.Write(usual)
			}
		})
	}
	for i := range watches {
		addresses = append(addresses, fmt.Sprint(sites[i%len(sites)].URL, "/", i))
	}
	plan := watch.Plan{Every: watch.Duration(time.Minute), Notify: []string{watchtest.NewInbox(b).URL}}
	return watch.Spec{Recipe: watchtest.FoundRecipe(b, sites[0]), Plan: plan}, addresses
}

// A watchTally is what serve has done so far. Checks count if they have read their page and been stored.
type watchTally struct {
	at                               time.Time
	checks, begun, prompt, decisions float64
	cpu                              time.Duration
	peakBytes                        int
}

func (h watchHome) tally(serve watchtest.Process) (t watchTally) {
	metrics := h.call(http.MethodGet, "/metrics", nil)
	number := func(label string) float64 {
		match := regexp.MustCompile(label + `\s+([\d.e+]+)`).FindSubmatch(metrics)
		if match == nil {
			h.Fatalf("no %s in %s", label, metrics)
		}
		value, _ := strconv.ParseFloat(string(match[1]), 64)
		return value
	}
	t.at, t.checks = time.Now(), number(`watch_checks_total`)-number(`watch_failed_checks_total`)
	t.begun, t.prompt = number(`watch_late\w*_count`), number(`watch_late\w*_bucket\{le="2"\}`)
	t.decisions = number(`watch_decisions_total`)
	t.cpu, t.peakBytes = serve.Usage(h)
	return t
}
