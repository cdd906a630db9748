package chromium

import (
	"context"

	"github.com/dowse/dowse/page/egress"
)

// A spareTab is an unused tab made ahead for the next job, since a new context
// and its process take longer than a small page does. It does not count as
// open, so it ends with an idle or a worn process.
type spareTab struct {
	made chan struct{}
	tab  *Tab // set before made closes; nil on failure
}

// restock starts on a spare tab after a job. It waits for the second job, so
// that a command which reads one page never pays for it.
func (b *Browser) restock(guard *egress.Guard) {
	b.mu.Lock()
	defer b.mu.Unlock()
	isolated := guard != nil && !b.options.Headed && b.options.Profile == "" && b.options.CDP == ""
	b.jobs++
	if b.jobs < 2 || !isolated || b.spare != nil || b.life.Err() != nil {
		return
	}
	spare := &spareTab{made: make(chan struct{})}
	b.spare = spare
	b.background.Go(func() {
		defer close(spare.made)
		ctx, cancel := context.WithTimeout(b.life, b.options.Timeout)
		defer cancel()
		// The next job meets any error itself.
		spare.tab, _ = b.guardedTab(ctx, guard)
		if spare.tab != nil {
			b.release(spare.tab.process)
		}
	})
}

// takeSpare returns the spare tab if there is one that suits guard.
func (b *Browser) takeSpare(ctx context.Context, guard *egress.Guard) *Tab {
	b.mu.Lock()
	spare := b.spare
	b.spare = nil
	b.mu.Unlock()
	if spare == nil {
		return nil
	}
	select {
	case <-spare.made:
	case <-ctx.Done():
		return nil // it ends with its process
	}
	t := spare.tab
	if t == nil {
		return nil
	}
	b.mu.Lock()
	t.process.open++
	usable := t.process == b.current && t.guard == guard && t.life.Err() == nil && !t.process.lost()
	b.mu.Unlock()
	if !usable {
		t.Close()
		return nil
	}
	return t
}
