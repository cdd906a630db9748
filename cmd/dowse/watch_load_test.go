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

// BenchmarkWatches has serve, with its default pacing, run 50,000 watches due each
// minute on 500 hosts for three minutes. Pages have 100 KB, and 1% of them change.
func BenchmarkWatches(b *testing.B) {
	const hosts, minutes = 500, 3
	watches, h, inbox := watchtest.Size("DOWSE_TEST_WATCHES", 50_000), newWatchHome(b), watchtest.NewInbox(b)
	sites, usual := make([]*watchtest.Site, hosts), watchtest.LargeProduct("€100.00")
	for i := range sites {
		sites[i] = watchtest.NewSite(b)
		sites[i].Handle(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "00") {
				fmt.Fprint(w, watchtest.LargeProduct(fmt.Sprintf("€%d.00", 1+rand.N(1000))))
			} else {
				fmt.Fprint(w, usual)
			}
		})
	}
	addresses := make([]string, watches)
	for i := range addresses {
		addresses[i] = fmt.Sprint(sites[i%hosts].URL, "/", i)
	}
	pattern := watch.Spec{Recipe: watchtest.FoundRecipe(b, sites[0]), Plan: watch.Plan{
		Every: watch.Duration(time.Minute), Notify: []string{inbox.URL},
	}}

	serve := watchtest.Start(b, h.serveCommand())
	h.awaitServe()
	s, closeStore := h.service()
	watchtest.Must(b, s.Import(b.Context(), pattern, addresses, watch.AddOptions{
		Unread: true,
	}, func(watch.Imported) error { return nil }))
	closeStore()
	time.Sleep(minutes * time.Minute)
	metrics := h.call(http.MethodGet, "/metrics", nil)
	cpu, peak := serve.Usage(b)

	number := func(label string) float64 {
		match := regexp.MustCompile(label + `\s+([\d.e+]+)`).FindSubmatch(metrics)
		if match == nil {
			b.Fatalf("no %s in %s", label, metrics)
		}
		value, _ := strconv.ParseFloat(string(match[1]), 64)
		return value
	}
	checks := number(`watch_late\w*_count`)
	b.ReportMetric(checks, "checks")
	b.ReportMetric(100*number(`watch_late\w*_bucket\{le="2"\}`)/checks, "%<2s")
	b.ReportMetric(100*number(`watch_late\w*_bucket\{le="0.1"\}`)/checks, "%<0.1s")
	b.ReportMetric(number(`watch_decisions_total`), "decisions")
	b.ReportMetric(float64(peak>>20), "peak-MB")
	b.ReportMetric(cpu.Seconds()*1000/checks, "cpu-ms/check")
}
