package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/watch"
)

const (
	// poll is how soon another process's changes are noticed.
	poll = 200 * time.Millisecond
	// afterError is the pause before work that the store failed is tried again.
	afterError = 5 * time.Second
)

// A runner is one call of Run.
type runner struct {
	*Backend
	work          watch.Work
	checks, lanes *agenda
	retries       sync.Map // by lane, its retry
}

type retry struct {
	attempts int
	at       time.Time
}

func (b *Backend) lock() (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(b.lockFile), 0o700); err != nil {
		return nil, fmt.Errorf("run the watches: %w; set DOWSE_HOME to a folder that can be written", err)
	}
	return flock.New(b.lockFile), nil
}

// Run implements [watch.Backend].
func (b *Backend) Run(ctx context.Context, work watch.Work) error {
	lock, err := b.lock()
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, poll); ctx.Err() != nil {
		return nil
	} else if err != nil {
		return fmt.Errorf("run the watches: %w", err)
	}
	r := &runner{
		Backend: b, work: work, checks: newAgenda(work.Workers, work.PerHost, work.Delay),
		lanes: newAgenda(watch.Senders, watch.SendersPerTarget, 0),
	}
	b.running.Store(r)
	defer b.running.Store(nil)
	var loops sync.WaitGroup
	loops.Go(func() { r.checks.run(ctx, r.check) })
	loops.Go(func() { r.lanes.run(ctx, r.deliver) })
	r.follow(ctx)
	loops.Wait()
	return nil
}

// follow reads the due times at the start, and whenever another process has written.
func (r *runner) follow(ctx context.Context) {
	var known uint64
	for current, pause := false, poll; ctx.Err() == nil; pause = poll {
		revision, err := r.store.Revision()
		if err == nil && (!current || revision != known) {
			began := time.Now()
			err = r.scan(ctx)
			pause = max(poll, 5*time.Since(began)) // a busy neighbour must not keep this one scanning
		}
		known, current = revision, err == nil
		if err != nil {
			r.work.Warn(err)
			pause = afterError
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

func (r *runner) scan(ctx context.Context) error {
	err := each(ctx, r.store, pulsePrefix, func(key string, p pulse) error {
		r.checks.offer(strings.TrimPrefix(key, pulsePrefix), p.Host, p.Due)
		return nil
	})
	if err != nil {
		return err
	}
	return r.Undelivered(ctx, func(d watch.Delivery) error {
		r.offerLane(d)
		return nil
	})
}

func (r *runner) offerLane(d watch.Delivery) { r.lanes.offer(d.Lane, d.Target, time.Now()) }

func (r *runner) check(ctx context.Context, name string) (again time.Time) {
	err := r.work.Check(ctx, name)
	if err == nil {
		return time.Time{}
	}
	r.work.Warn(err)
	if errors.Is(err, watch.ErrLocked) {
		return time.Now().Add(watch.LockedPause)
	}
	return time.Now().Add(afterError)
}

func (r *runner) deliver(ctx context.Context, lane string) (again time.Time) {
	stored, _ := r.retries.Load(lane)
	last, _ := stored.(retry)
	if time.Until(last.at) > 0 {
		return last.at
	}
	var wait time.Duration
	err := each(ctx, r.store, laneOf(lane), func(key string, d watch.Delivery) error {
		wait = r.work.Deliver(ctx, d, last.attempts+1)
		if wait > 0 {
			return cache.Stop
		}
		last.attempts = 0
		return r.store.Delete(context.WithoutCancel(ctx), key)
	})
	if err != nil {
		r.work.Warn(err)
		wait = afterError
	}
	if wait == 0 {
		r.retries.Delete(lane)
		return time.Time{}
	}
	again = time.Now().Add(wait)
	r.retries.Store(lane, retry{last.attempts + 1, again})
	return again
}

// Flush implements [watch.Backend].
func (b *Backend) Flush(ctx context.Context, w *watch.Watch, deliver watch.Deliver) error {
	lock, err := b.lock()
	if err != nil {
		return err
	}
	defer lock.Close()
	if free, err := lock.TryLock(); !free {
		return err
	}
	failed := map[string]bool{}
	return each(ctx, b.store, alertPrefix+w.ID, func(key string, d watch.Delivery) error {
		failed[d.Lane] = failed[d.Lane] || deliver(ctx, d, 1) > 0
		if failed[d.Lane] {
			return nil
		}
		return b.store.Delete(context.WithoutCancel(ctx), key)
	})
}
