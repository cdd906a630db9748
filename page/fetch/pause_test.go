package fetch

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestAHostIsLeftAloneForAsLongAsItAsks(t *testing.T) {
	const date = "Mon, 02 Jan 2006 15:04:05 GMT"
	for name, tt := range map[string]struct {
		path, retryAfter string
		refused          bool
	}{
		"in seconds":         {"/", "3600", true},
		"by its own clock":   {"/", strings.Replace(date, "15:", "16:", 1), true},
		"at robots.txt, too": {"/robots.txt", "3600", false},
	} {
		var refusals atomic.Int32
		c, _ := serve(t, Options{Robots: true}, func(w http.ResponseWriter, r *http.Request) {
			if r.Host == "shop.example" && r.URL.Path == tt.path {
				refusals.Add(1)
				w.Header().Set("Date", date)
				w.Header().Set("Retry-After", tt.retryAfter)
				w.WriteHeader(http.StatusTooManyRequests)
			}
			hello(w, r)
		})
		for _, refused := range []bool{tt.refused, false} {
			ctx, pause := NotePause(t.Context(), DefaultPatience)
			got := outcome(ctx, c, "http://shop.example/")
			wait := time.Until(pause.Until).Round(10 * time.Minute)
			if wait != time.Hour || pause.Refused != refused || !refused && !strings.Contains(got, "for a pause") {
				t.Errorf("%s: got %q and %+v", name, got, pause)
			}
		}
		other := outcome(t.Context(), c, "http://other.example/")
		if refusals.Load() != 1 || other != "200 hello" {
			t.Errorf("%s: %d requests were refused, and another host gave %q", name, refusals.Load(), other)
		}
	}
}
