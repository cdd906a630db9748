package crawl

import (
	"context"
	"sync"
	"time"

	"github.com/dowse/dowse/page/fetch"
)

const (
	// lookahead is how many results for each job may wait behind a slow page.
	lookahead = 32
	// mostRecords is how many results and rows may wait behind a page whose host has asked for a pause.
	mostRecords = 50_000
)

// A course is the numbered pages of a run, and what is done with them. Its functions are called one at a time.
type course[T any] struct {
	// known counts the pages that may be read. emit may raise it.
	known   func() int
	address func(index int) string
	// prepare returns the work on a page, which runs beside that on others.
	prepare func(index int) func(context.Context) T
	// weigh says how many records a result holds.
	weigh func(T) int
	emit  func(T) error
}

// run ends when every known page is emitted, emit fails or ctx ends.
func (c course[T]) run(ctx context.Context, jobs int, onPause func(host string, until time.Time)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	jobs = max(jobs, 1)
	q := &queue[T]{course: c, window: jobs * lookahead, stop: stop, waiting: map[int]T{}}
	q.moved.L = &q.mu
	q.pauses = pauses{wake: q.wake, tell: onPause, hosts: map[string]*pausedHost{}}
	defer q.pauses.close()
	context.AfterFunc(ctx, q.wake)
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for t, work := q.take(ctx); work != nil; t, work = q.take(ctx) {
				noting, pause := fetch.NotePause(ctx, t.pause.Patience)
				result := work(noting)
				t.pause = *pause
				q.finish(ctx, t, result)
			}
		})
	}
	workers.Wait()
	if q.isOver() {
		return nil
	}
	return context.Cause(ctx)
}

// A queue hands out indexes and puts their results back in order. Whichever
// worker fills the gap emits, so that no page waits for another goroutine.
type queue[T any] struct {
	course[T]
	window int
	stop   func(error)

	mu             sync.Mutex
	moved          sync.Cond
	taken, emitted int
	waiting        map[int]T
	records        int // in waiting
	pauses         pauses
}

func (q *queue[T]) isOver() bool { return q.emitted == q.taken && q.taken >= q.known() }

// take waits for a page that may be read now. It returns no work once all are emitted or ctx ends.
func (q *queue[T]) take(ctx context.Context) (turn, func(context.Context) T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.isOver() && ctx.Err() == nil {
		t, ok := q.pauses.resume()
		for !ok && q.taken < q.known() && q.hasRoom() {
			t, ok = q.pauses.admit(q.taken, q.address(q.taken))
			q.taken++
		}
		if ok {
			return t, q.prepare(t.index)
		}
		q.moved.Wait()
	}
	return turn{}, nil
}

func (q *queue[T]) hasRoom() bool {
	return q.taken-q.emitted < q.window || q.pauses.aside > 0 && q.records < mostRecords
}

func (q *queue[T]) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.moved.Broadcast()
}

// finish emits nothing once ctx has ended: the result may be no more than that interruption.
func (q *queue[T]) finish(ctx context.Context, t turn, result T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.moved.Broadcast()
	if q.pauses.putOff(t) {
		return
	}
	q.waiting[t.index] = result
	q.records += q.weigh(result)
	for next, ok := q.waiting[q.emitted]; ok && ctx.Err() == nil; next, ok = q.waiting[q.emitted] {
		q.records -= q.weigh(next)
		if err := q.emit(next); err != nil {
			q.stop(err)
			return
		}
		delete(q.waiting, q.emitted)
		q.emitted++
	}
}
