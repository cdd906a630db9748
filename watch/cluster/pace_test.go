package cluster

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
)

func TestAPauseHoldsAllNodesAndReachesTheRun(t *testing.T) {
	t.Parallel()
	c, site := connect(t, startServer(t)), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	reader := &read.Reader{Loader: fetch.New(fetch.Options{Guard: watchtest.Config(c).Guard, Pacer: c.Pacer()})}
	watchtest.Background(t, func(ctx context.Context) error {
		return c.ServeBulk(ctx, reader, 1, false, func(error) {})
	})
	var job *Spread
	watchtest.Eventually(t, "the node takes jobs", func() bool {
		job, _ = c.Spread(t.Context(), watchtest.Recipe(), read.Options{})
		return job != nil
	})
	defer job.Close()
	for _, refused := range []bool{true, false} {
		ctx, pause := fetch.NotePause(t.Context(), time.Second)
		result := job.Read(ctx, site.URL)
		if time.Until(pause.Until) < 5*time.Minute || pause.Refused != refused || site.Hits() != 1 {
			t.Errorf("got %+v after %d requests: %s", pause, site.Hits(), result.Error)
		}
	}
}
