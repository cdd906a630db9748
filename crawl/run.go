// Package bulk rereads many pages with one recipe.
//
// Pages come from arguments, folders, lists and sitemaps. They are read side by
// side and reported in the order given, in memory that does not grow with the
// results. One bad page costs one result, and no page's result depends on
// another's, so an interrupted run can be resumed to the same output.
package crawl

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// Work reads one page, here or on another machine. It always returns a result,
// whose status tells of any failure, and is safe for concurrent use.
type Work func(ctx context.Context, address string) *read.Result

// Local returns the work of rereading in this process. newReader is called
// about once for each job, with a loader that reuses its buffer.
func Local(
	loader load.Loader, newReader func(page.Loader) *read.Reader, recipe *read.Recipe, options read.Options,
) Work {
	readers := sync.Pool{New: func() any { return newReader(loader.Reusing()) }}
	return func(ctx context.Context, address string) *read.Result {
		reader := readers.Get().(*read.Reader)
		defer readers.Put(reader)
		result, _ := reader.ExtractAt(ctx, recipe, options, address) // the result holds the error
		return result
	}
}

// A Runner reads pages side by side. When a host asks for a pause, its pages wait and the others go on.
type Runner struct {
	Jobs int
	Work Work
	// OnPause, if set, is told when a host's pages begin to wait.
	OnPause func(host string, until time.Time)
}

// Run is [Runner.Run] with so many jobs of work.
func Run(ctx context.Context, addresses []string, jobs int, work Work, emit func(*read.Result) error) error {
	return Runner{Jobs: jobs, Work: work}.Run(ctx, addresses, emit)
}

// Run does the work on each address, and calls emit with the results in order,
// one call at a time. It stops when emit fails or ctx ends.
func (r Runner) Run(ctx context.Context, addresses []string, emit func(*read.Result) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	jobs := max(min(r.Jobs, len(addresses)), 1)
	q := &queue{addresses: addresses, window: jobs * lookahead, emit: emit, stop: stop}
	q.moved.L, q.waiting = &q.mu, map[int]*read.Result{}
	q.pauses = pauses{wake: q.wake, tell: r.OnPause, hosts: map[string]*pausedHost{}}
	defer q.pauses.close()
	context.AfterFunc(ctx, q.wake)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for t, ok := q.take(ctx); ok; t, ok = q.take(ctx) {
				noting, pause := fetch.NotePause(ctx, t.pause.Patience)
				result := Attempt(noting, addresses[t.index], r.Work)
				t.pause = *pause
				q.finish(ctx, t, result)
			}
		})
	}
	workers.Wait()
	if q.emitted == len(addresses) {
		return nil
	}
	return context.Cause(ctx)
}

// Attempt does work on one address, and turns a panic into a result.
func Attempt(ctx context.Context, address string, work Work) (result *read.Result) {
	defer func() {
		if fault := recover(); fault != nil {
			result = &read.Result{
				Status: page.Error, Error: fmt.Sprintf("dowse failed on this page: %v; please report it", fault),
			}
		}
		result.Source = page.Shown(address)
	}()
	return work(ctx, address)
}
