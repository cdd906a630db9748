package cluster

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

// BenchmarkNodes measures reads a second with eight fetches a node, on three servers and an origin that takes 200 ms.
func BenchmarkNodes(b *testing.B) {
	const workers, window = 8, 10 * time.Second
	for _, nodes := range []int{1, 3} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			url, _ := startServers(b)
			c, site := connect(b, url), watchtest.NewSite(b)
			site.Handle(func(w http.ResponseWriter, _ *http.Request) {
				time.Sleep(200 * time.Millisecond)
				fmt.Fprint(w, watchtest.Product("€100.00"))
			})
			for range nodes {
				startNode(b, url, workers)
			}
			pages, began := 400*nodes, time.Now()
			output(b, bulkCommand(b, url, site, pages))
			b.ReportMetric(float64(pages)/time.Since(began).Seconds(), "pages/s")

			s := watch.NewService(watchtest.Config(c))
			forEach(b, 300, func(name string) error {
				spec := watch.Spec{Name: name, URL: site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{
					Every: watch.Duration(time.Second),
				}}
				_, err := s.Add(b.Context(), spec, watch.AddOptions{Unread: true})
				return err
			})
			time.Sleep(2 * time.Second) // until all are due
			recorded := func() (checks int64, at time.Time) {
				at = time.Now()
				must(b, s.List(b.Context(), "", func(w *watch.Watch) error { checks += w.Checks; return nil }))
				return checks, at
			}
			before, from := recorded()
			time.Sleep(window)
			after, to := recorded()
			b.ReportMetric(float64(after-before)/to.Sub(from).Seconds(), "checks/s")
		})
	}
}

// BenchmarkCost measures what a watch takes on three NATS servers, and what an
// unchanged check of a 100 KB page takes there and on a node.
func BenchmarkCost(b *testing.B) {
	watches := watchtest.Size("DOWSE_TEST_WATCHES", 20_000)
	url, servers := startServers(b)
	onServers := func() (cpu time.Duration, peak int) {
		for _, s := range servers {
			own, bytes := s.Usage(b)
			cpu, peak = cpu+own, max(peak, bytes)
		}
		return cpu, peak
	}
	c, site := connect(b, url), watchtest.NewSite(b)
	site.Show(watchtest.LargeProduct("€100.00"))
	s, recipe := watch.NewService(watchtest.Config(c)), watchtest.FoundRecipe(b, site)
	forEach(b, watches, func(name string) error {
		_, err := s.Add(b.Context(), watch.Spec{Name: name, URL: site.URL, Recipe: recipe}, watch.AddOptions{})
		return err
	})
	stored := func(stream string) float64 {
		info, err := c.js.Stream(b.Context(), stream)
		must(b, err)
		return float64(info.CachedInfo().State.Bytes) / float64(watches)
	}
	b.ReportMetric(stored("KV_dowse_watches")+stored("DOWSE_CHECKS"), "B/watch")
	b.ReportMetric(stored("DOWSE_HISTORY"), "B/entry")
	forEach(b, watches, func(name string) error {
		w, err := c.Load(b.Context(), name)
		if err != nil {
			return err
		}
		w.Due = time.Now()
		return c.Commit(b.Context(), watch.Commit{Watch: w})
	})

	before, _ := onServers()
	goal := site.Hits() + watches
	node := startNode(b, url, watch.DefaultWorkers)
	await(b, "fetches", site.Hits, goal)
	after, peak := onServers()
	onNode, _ := node.Usage(b)
	b.ReportMetric(onNode.Seconds()*1000/float64(watches), "node-cpu-ms/check")
	b.ReportMetric((after-before).Seconds()*1000/float64(watches*len(servers)), "server-cpu-ms/check")
	b.ReportMetric(float64(peak>>20), "server-peak-MB")
}
