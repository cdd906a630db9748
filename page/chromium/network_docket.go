package chromium

import (
	"maps"
	"slices"
	"sync"
)

// A docket holds work that an event has set off and that others must not overtake, such as judging a paused request.
type docket struct {
	mu   sync.Mutex
	open map[chan struct{}]bool
}

// start runs work in the background.
func (d *docket) start(work func()) {
	done := make(chan struct{})
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.open == nil {
		d.open = map[chan struct{}]bool{}
	}
	d.open[done] = true
	go func() {
		work()
		close(done)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.open, done)
	}()
}

// await waits for the work that has been started so far, and not for later work, of which there may be no end.
func (d *docket) await() {
	d.mu.Lock()
	open := slices.Collect(maps.Keys(d.open))
	d.mu.Unlock()
	for _, done := range open {
		<-done
	}
}
