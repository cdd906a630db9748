package agent

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/page/chromium"
)

// aheadTime bounds the wait for all the pages that one task reads ahead, so that a slow site leaves time to act.
const aheadTime = 15 * time.Second

// readingAhead returns a function that reads a page of the tab's site without opening it.
func (r *run) readingAhead(ctx context.Context) func(string) (policy.Scene, bool) {
	left := aheadTime
	return func(address string) (scene policy.Scene, ok bool) {
		limited, cancel := context.WithTimeout(ctx, left)
		defer cancel()
		began := time.Now()
		response, err := r.fetch(limited, chromium.Request{URL: address, Header: map[string]string{
			"Accept": "text/html",
		}})
		left -= time.Since(began)
		if err != nil || response.Status != http.StatusOK || !strings.Contains(response.ContentType, "html") {
			return scene, false
		}
		scene, err = scout.SceneOf(response.Body, response.URL)
		return scene, err == nil
	}
}
