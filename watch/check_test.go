package watch_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

func TestWatchesWaitAsLongAsTheirHostAsks(t *testing.T) {
	t.Parallel()
	s, site := newService(t), watchtest.NewSite(t)
	for _, name := range []string{"refused", "spared"} {
		plan := watch.Plan{Every: watch.Duration(time.Minute)}
		spec := watch.Spec{Name: name, URL: site.URL, Recipe: watchtest.Recipe(), Plan: plan}
		_, err := s.Add(t.Context(), spec, watch.AddOptions{})
		must(t, err)
	}
	site.Handle(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	end := time.Now().Add(time.Hour)
	for i, name := range []string{"refused", "spared"} {
		_, err := s.Check(t.Context(), name)
		must(t, err)
		w, err := s.Get(t.Context(), name)
		must(t, err)
		if w.Due.Before(end) || w.Failures != 1-i || site.Hits() != 3 {
			t.Errorf("%s is due at %s, with %d failures after %d requests", name, w.Due, w.Failures, site.Hits())
		}
	}
}
