package rest

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/watchtest"
)

func TestFetchedPostedAndWatchedPagesShareOneBudget(t *testing.T) {
	t.Parallel()
	const size = 1 << 20
	config := apitest.Config(t)
	config.Budget = budget.New(size)
	c, site := newClient(t, config, Config{}), watchtest.NewSite(t)
	hasRoom := func(bytes int) bool {
		probe := config.Budget.Claim()
		defer probe.Release()
		return probe.TryTake(bytes)
	}
	fetched := object{"url": site.URL, "recipe": priceRecipe}
	watched := object{"name": "w", "url": site.URL, "recipe": priceRecipe}
	c.call(http.MethodPost, "/v1/watches", watched, http.StatusCreated)

	// The page stops short of its end, so that it stays in memory.
	finish := make(chan struct{})
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, watchtest.Product("€5.00"), strings.Repeat(" ", 2*size))
		select {
		case <-finish:
		case <-r.Context().Done():
		}
	})
	for name, load := range map[string]func(context.Context){
		"a request": func(context.Context) { c.post("/v1/extract", fetched).has("values.price", "€5.00") },
		"a watch": func(ctx context.Context) {
			outcome, err := api.New(config).Watches.Check(ctx, "w")
			if err != nil || outcome.Result.Values["price"] != "€5.00" {
				t.Errorf("the watch gave %+v, %v", outcome.Result, err)
			}
		},
	} {
		watchtest.Eventually(t, "all room is given back", func() bool { return hasRoom(size) })
		stop := watchtest.Background(t, func(context.Context) error { load(t.Context()); return nil })
		watchtest.Eventually(t, name+" fills the budget", func() bool { return !hasRoom(1) })
		c.call(http.MethodPost, "/v1/markdown", object{"html": "<p>Posted"}, http.StatusServiceUnavailable)
		finish <- struct{}{}
		stop()
	}
	c.post("/v1/markdown", object{"html": "<p>Posted"})
}
