package cluster

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
)

// The first node is alone until the crawl is under way, so it is the one that leads.
func TestThreeNodesFinishACrawlWhoseLeaderIsKilled(t *testing.T) {
	t.Parallel()
	url, shop := startServer(t), watchtest.NewShop(t, watchtest.Size("DOWSE_TEST_CRAWL_PAGES", 200))
	jobs, leader := connect(t, url).Crawls(), startNode(t, url, 4)
	want, err := read.ParseWant([]byte(`{"fields": [{"name": "price", "type": "money", "ask": "the current price"}]}`))
	must(t, err)
	stalled := shop.StallAt("/p/61")
	order := crawls.Order{Plan: crawl.Plan{Starts: []string{shop.List}, Want: want}, Loading: []byte("{}")}
	started, err := jobs.Start(t.Context(), order)
	must(t, err)
	<-stalled
	startNode(t, url, 4)
	startNode(t, url, 4)
	watchtest.Eventually(t, "the pages before the stalled one are stored", func() bool {
		now, err := jobs.Get(t.Context(), started.ID)
		return err == nil && now.Pages == 60
	})
	leader.Kill()

	var lines strings.Builder
	must(t, jobs.Follow(t.Context(), started.ID, 0, func(line json.RawMessage) error {
		_, err := lines.Write(append(line, '\n'))
		return err
	}, t.Context().Err))
	shop.CheckRecords(t, lines.String())
	if asked := strings.Count(lines.String(), "\n") - strings.Count(lines.String(), `"decisions":0`); asked != 1 {
		t.Errorf("a model was asked on %d pages", asked)
	}
	must(t, jobs.Remove(t.Context(), started.ID))
	if list, err := jobs.List(t.Context()); len(list) > 0 || err != nil {
		t.Errorf("%v are left, %v", list, err)
	}

	shop.CheckRecords(t, output(t, dowse(t, t.TempDir(), "crawl", shop.List, "--nats", url, "-f", "price:money")))
}

func TestALogTakesEachNumberOnce(t *testing.T) {
	t.Parallel()
	for _, store := range []crawls.Store{connect(t, startServer(t)).Crawls().Store, crawls.NewFolder(t.TempDir())} {
		add := func(number int, body string) error {
			return store.Append(t.Context(), crawls.Entry{Number: number, Crawl: crawls.Crawl{ID: "a"}, Body: body})
		}
		for number := range 12 {
			outcomes := make(chan error)
			for _, body := range []string{"ours", "theirs"} {
				go func() { outcomes <- add(number, body) }()
			}
			a, b := <-outcomes, <-outcomes
			if (a == nil) == (b == nil) || !errors.Is(errors.Join(a, b), crawls.ErrTaken) {
				t.Fatalf("%T: two writers of entry %d got %v and %v", store, number, a, b)
			}
		}
		last, err := store.Last(t.Context(), "a")
		must(t, errors.Join(err, store.Remove(t.Context(), "a")))
		if err := add(12, "late"); last.Number != 11 || !errors.Is(err, crawls.ErrTaken) {
			t.Errorf("%T: the last entry was %d, and one after the removal gave %v", store, last.Number, err)
		}
	}
}
