// Package bulk rereads many pages with one recipe.
//
// Pages come from arguments, folders, lists and sitemaps. They are read side by
// side and reported in the order given, in memory that does not grow with the
// results. One bad page costs one result, and no page's result depends on
// another's, so an interrupted run can be resumed to the same output.
package bulk

import (
	"context"
	"fmt"
	"sync"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// lookahead is how many results for each job may wait behind a slow page.
const lookahead = 32

// Work reads one page, here or on another machine. It always returns a result,
// whose status tells of any failure, and is safe for concurrent use.
type Work func(ctx context.Context, address string) *read.Result

// Local returns the work of rereading in this process. newReader is called
// about once for each job, with a loader that reuses its buffer.
func Local(loader load.Loader, newReader func(page.Loader) *read.Reader, recipe *read.Recipe, options read.Options) Work {
	readers := sync.Pool{New: func() any { return newReader(loader.Reusing()) }}
	return func(ctx context.Context, address string) *read.Result {
		reader := readers.Get().(*read.Reader)
		defer readers.Put(reader)
		result, _ := reader.ExtractAt(ctx, recipe, options, address) // the result holds the error
		return result
	}
}

// Run does work on each address, jobs at a time, and calls emit with the
// results in order, one call at a time. It stops when emit fails or ctx ends.
func Run(ctx context.Context, addresses []string, jobs int, work Work, emit func(*read.Result) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	jobs = max(min(jobs, len(addresses)), 1)
	q := &queue{total: len(addresses), waiting: make([]*read.Result, jobs*lookahead)}
	q.moved.L = &q.mu
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for i, ok := q.take(ctx); ok; i, ok = q.take(ctx) {
				q.finish(ctx, stop, i, Attempt(ctx, addresses[i], work), emit)
			}
		})
	}
	workers.Wait()
	if q.emitted == q.total {
		return nil
	}
	return context.Cause(ctx)
}

// Attempt does work on one address, and turns a panic into a result.
func Attempt(ctx context.Context, address string, work Work) (result *read.Result) {
	defer func() {
		if fault := recover(); fault != nil {
			result = &read.Result{Status: page.Error, Error: fmt.Sprintf("dowse failed on this page: %v; please report it", fault)}
		}
		result.Source = page.Shown(address)
	}()
	return work(ctx, address)
}

// A queue hands out indexes and puts their results back in order. Whichever
// worker fills the gap emits, so that no page waits for another goroutine.
type queue struct {
	mu                    sync.Mutex
	moved                 sync.Cond
	total, taken, emitted int
	waiting               []*read.Result // a ring, by index
}

func (q *queue) take(ctx context.Context) (int, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.taken-q.emitted == len(q.waiting) && ctx.Err() == nil {
		q.moved.Wait()
	}
	if q.taken == q.total || ctx.Err() != nil {
		return 0, false
	}
	q.taken++
	return q.taken - 1, true
}

// finish emits nothing once ctx has ended: the result may tell only of that.
func (q *queue) finish(ctx context.Context, stop func(error), index int, result *read.Result, emit func(*read.Result) error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.moved.Broadcast()
	q.waiting[index%len(q.waiting)] = result
	for ctx.Err() == nil {
		next := &q.waiting[q.emitted%len(q.waiting)]
		if *next == nil {
			return
		} else if err := emit(*next); err != nil {
			stop(err)
			return
		}
		*next = nil
		q.emitted++
	}
}
