package crawls

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/internal/retry"
)

const (
	// An entry is written when it has entryBytes, or else after writeEvery.
	entryBytes = 256 << 10
	writeEvery = 500 * time.Millisecond
	// quietFor is how long a leader that has met another stands back after the other's last entry.
	quietFor   = 10 * time.Second
	sweepEvery = time.Hour
	mostBytes  = 512 << 20
)

// A setback is an error of the store, after which a crawl is tried again. Any other ends it.
type setback struct{ error }

func (s setback) Unwrap() error { return s.error }

// Run does the jobs that no other process is doing, until ctx ends.
func (j *Jobs) Run(ctx context.Context, warn func(error)) error {
	ctx, stop := context.WithCancel(ctx)
	var sweeping sync.WaitGroup
	defer sweeping.Wait()
	defer stop()
	sweeping.Go(func() {
		for ; ctx.Err() == nil; _ = retry.Sleep(ctx, sweepEvery) {
			if _, err := j.sweep(ctx, keptCount); err != nil && ctx.Err() == nil {
				warn(err)
			}
		}
	})
	return j.Store.Serve(ctx, j.lead, warn)
}

// lead returns nil once the crawl has ended or is gone.
func (j *Jobs) lead(ctx context.Context, id string) error {
	for {
		last, err := j.last(ctx, id)
		if err == nil && last.Crawl.Status == Running {
			err = j.advance(ctx, last)
		}
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if !errors.Is(err, ErrTaken) {
			return err
		}
		if err := j.standBack(ctx, id); err != nil {
			return err
		}
	}
}

// standBack waits until a log has ended or has stopped growing.
func (j *Jobs) standBack(ctx context.Context, id string) error {
	for number, since := -1, time.Now(); time.Since(since) < quietFor; {
		last, err := j.last(ctx, id)
		if err != nil || last.Crawl.Status != Running {
			break // the caller looks again
		} else if last.Number > number {
			number, since = last.Number, time.Now()
		}
		_ = retry.Sleep(ctx, writeEvery)
	}
	return ctx.Err()
}

// advance goes on from the last entry, and writes the end unless the crawl is to be tried again.
func (j *Jobs) advance(ctx context.Context, last Entry) error {
	err := j.resume(ctx, last)
	if _, passes := errors.AsType[setback](err); passes || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	status, why := Done, ""
	if err != nil {
		status, why = Failed, err.Error()
	}
	_, err = j.end(ctx, last.Crawl.ID, status, why)
	return err
}

func (j *Jobs) resume(ctx context.Context, last Entry) error {
	order, err := j.Order(ctx, last.Crawl.ID)
	if err != nil {
		return unlessUnreadable(err)
	}
	c, err := crawl.New(order.Plan)
	if err != nil {
		return err
	}
	if err := j.replay(ctx, c, last); err != nil {
		return unlessUnreadable(err)
	}
	means, release, err := j.Equip(ctx, order)
	if err != nil {
		return setback{err}
	}
	defer release()
	w := &writer{jobs: j, last: last, summary: last.Crawl.Summary}
	return w.run(ctx, c, means)
}

func unlessUnreadable(err error) error {
	if errors.Is(err, errUnreadable) {
		return err
	}
	return setback{err}
}

func (j *Jobs) replay(ctx context.Context, c *crawl.Crawl, last Entry) error {
	for number := 1; number <= last.Number; number++ {
		entry, err := j.Store.Entry(ctx, last.Crawl.ID, number)
		if err != nil {
			return err
		}
		err = j.eachLine(entry, func(l line) error {
			if err := c.Replay(l.Step); err != nil {
				return fmt.Errorf("%w: %w", errUnreadable, err)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A writer gathers the steps of a crawl into entries.
type writer struct {
	jobs *Jobs

	mu      sync.Mutex
	last    Entry
	lines   []byte
	summary crawl.Summary // after the lines
}

func (w *writer) run(ctx context.Context, c *crawl.Crawl, means crawl.Means) error {
	working, stop := context.WithCancelCause(ctx)
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for retry.Sleep(working, writeEvery) == nil {
			if err := w.write(ctx); err != nil {
				stop(err)
			}
		}
	})
	means.Keep = func(step crawl.Step, result *crawl.Result) error { return w.add(ctx, step, result, c.Summary()) }
	err := c.Run(working, means)
	stop(nil)
	ticking.Wait()
	if err != nil {
		return err
	}
	return w.write(ctx)
}

func (w *writer) add(ctx context.Context, step crawl.Step, result *crawl.Result, after crawl.Summary) error {
	l := struct {
		line
		Result any `json:"result,omitempty"`
	}{line: line{Step: step}}
	if result != nil {
		l.Result = result.Line()
	}
	var text bytes.Buffer
	if err := plain.JSON(&text).Encode(l); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.lines)+text.Len() > entryBytes {
		if err := w.writeLocked(ctx); err != nil {
			return err
		}
	}
	w.lines, w.summary = append(w.lines, text.Bytes()...), after
	return nil
}

func (w *writer) write(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.writeLocked(ctx)
}

func (w *writer) writeLocked(ctx context.Context) error {
	if len(w.lines) == 0 {
		return w.checkLead(ctx)
	}
	entry := w.last.next()
	entry.Crawl.Summary = w.summary
	if err := w.jobs.seal(&entry, w.lines); err != nil {
		return setback{err}
	}
	if most := cmp.Or(w.jobs.MostBytes, mostBytes); entry.Bytes > most {
		return fmt.Errorf("its results are over the limit of %d MB; crawl a part, or use dowse crawl", most>>20)
	}
	if err := w.jobs.Store.Append(ctx, entry); errors.Is(err, ErrTooLarge) {
		return err
	} else if err != nil {
		return setback{err}
	}
	w.last, w.lines = entry, w.lines[:0]
	return nil
}

// checkLead notices that a crawl which stands still has been cancelled.
func (w *writer) checkLead(ctx context.Context) error {
	last, err := w.jobs.last(ctx, w.last.Crawl.ID)
	if err == nil && last.Number != w.last.Number {
		err = ErrTaken
	}
	if err != nil {
		return setback{err}
	}
	return nil
}
