package chromium

import (
	"maps"
	"slices"
	"sync"
)

// A docket holds the requests that have been paused and have no verdict yet.
type docket struct {
	mu   sync.Mutex
	open map[chan struct{}]bool
}

// hear runs judge in the background, with the request on the docket from now until it returns.
func (d *docket) hear(judge func()) {
	done := make(chan struct{})
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.open == nil {
		d.open = map[chan struct{}]bool{}
	}
	d.open[done] = true
	go func() {
		judge()
		close(done)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.open, done)
	}()
}

// await waits for the requests that are on the docket now, and not for later ones, which may never end.
func (d *docket) await() {
	d.mu.Lock()
	open := slices.Collect(maps.Keys(d.open))
	d.mu.Unlock()
	for _, done := range open {
		<-done
	}
}
