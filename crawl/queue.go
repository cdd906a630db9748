package crawl

import (
	"context"
	"sync"

	"github.com/dowse/dowse/read"
)

const (
	// lookahead is how many results for each job may wait behind a slow page.
	lookahead = 32
	// mostRecords is how many results and rows may wait behind a page whose host has asked for a pause.
	mostRecords = 50_000
)

// A queue hands out indexes and puts their results back in order. Whichever
// worker fills the gap emits, so that no page waits for another goroutine.
type queue struct {
	addresses []string
	window    int
	emit      func(*read.Result) error
	stop      func(error)

	mu             sync.Mutex
	moved          sync.Cond
	taken, emitted int
	waiting        map[int]*read.Result
	records        int // in waiting
	pauses         pauses
}

// take waits for a page that may be read now, until all are emitted or ctx ends.
func (q *queue) take(ctx context.Context) (t turn, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.emitted < len(q.addresses) && ctx.Err() == nil {
		t, ok = q.pauses.resume()
		for !ok && q.taken < len(q.addresses) && q.hasRoom() {
			t, ok = q.pauses.admit(q.taken, q.addresses[q.taken])
			q.taken++
		}
		if ok {
			return t, true
		}
		q.moved.Wait()
	}
	return turn{}, false
}

func (q *queue) hasRoom() bool {
	return q.taken-q.emitted < q.window || q.pauses.aside > 0 && q.records < mostRecords
}

func (q *queue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.moved.Broadcast()
}

// finish emits nothing once ctx has ended: the result may be no more than that interruption.
func (q *queue) finish(ctx context.Context, t turn, result *read.Result) {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.moved.Broadcast()
	if q.pauses.putOff(t, q.addresses[t.index]) {
		return
	}
	q.waiting[t.index] = result
	q.records += 1 + len(result.Rows)
	for next := q.waiting[q.emitted]; next != nil && ctx.Err() == nil; next = q.waiting[q.emitted] {
		q.records -= 1 + len(next.Rows)
		if err := q.emit(next); err != nil {
			q.stop(err)
			return
		}
		delete(q.waiting, q.emitted)
		q.emitted++
	}
}
