package embedded

import (
	"container/heap"
	"context"
	"slices"
	"sort"
	"sync"
	"time"
)

// longestSleep bounds how long a jump of the clock, as after a laptop's sleep, goes unnoticed.
const longestSleep = time.Second

// An agenda runs jobs when they are due: no job twice at once, and only so many
// in all and of one group. A job may be run early, so it must look at the store
// to see what there is to do; that is why none ever needs to be taken off.
type agenda struct {
	most, mostPerGroup int
	// gap is the least time between two starts in a group. A job that waits for it takes no place from the others.
	gap  time.Duration
	wake chan struct{}

	mu      sync.Mutex
	jobs    map[string]*job
	timed   jobHeap
	groups  map[string]*group
	running int
}

type job struct {
	key, group string
	due        time.Time // while it runs, that of its next run
	index      int       // in timed, or -1
	running    bool
}

type group struct {
	running int
	resting bool   // for the gap
	waiting []*job // due, in order
}

func newAgenda(most, mostPerGroup int, gap time.Duration) *agenda {
	return &agenda{
		most: most, mostPerGroup: mostPerGroup, gap: gap, wake: make(chan struct{}, 1),
		jobs: map[string]*job{}, groups: map[string]*group{},
	}
}

// offer makes a job run at due, or sooner. The zero time asks for nothing.
func (a *agenda) offer(key, group string, due time.Time) {
	if due.IsZero() {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	j := a.jobs[key]
	switch {
	case j == nil:
		j = &job{key: key, group: group, due: due}
		a.jobs[key] = j
		heap.Push(&a.timed, j)
	case j.running:
		j.due = earliest(j.due, due)
	case j.index >= 0 && due.Before(j.due):
		j.due = due
		heap.Fix(&a.timed, j.index)
	}
	if j.index == 0 {
		a.signal()
	}
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func (a *agenda) signal() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// run returns when ctx has ended and no job runs. do returns when to run its job again, if at all.
func (a *agenda) run(ctx context.Context, do func(ctx context.Context, key string) time.Time) {
	var workers sync.WaitGroup
	defer workers.Wait()
	for ctx.Err() == nil {
		j, sleep := a.next()
		if j != nil {
			workers.Go(func() { a.finish(j, do(ctx, j.key)) })
			continue
		}
		select {
		case <-ctx.Done():
		case <-a.wake:
		case <-time.After(sleep):
		}
	}
}

// next returns a job to start, or how long there will be none.
func (a *agenda) next() (*job, time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for a.running < a.most && len(a.timed) > 0 {
		if wait := time.Until(a.timed[0].due); wait > 0 {
			return nil, min(wait, longestSleep)
		}
		j := heap.Pop(&a.timed).(*job)
		g := a.groups[j.group]
		if g == nil {
			g = &group{}
			a.groups[j.group] = g
		}
		if a.admits(g) {
			a.running, g.running, j.running, j.due = a.running+1, g.running+1, true, time.Time{}
			a.rest(j.group)
			return j, 0
		}
		at := sort.Search(len(g.waiting), func(i int) bool { return g.waiting[i].due.After(j.due) })
		g.waiting = slices.Insert(g.waiting, at, j)
	}
	return nil, longestSleep
}

func (a *agenda) admits(g *group) bool { return g.running < a.mostPerGroup && !g.resting }

// rest closes a group for the gap.
func (a *agenda) rest(name string) {
	if a.gap <= 0 {
		return
	}
	a.groups[name].resting = true
	time.AfterFunc(a.gap, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.groups[name].resting = false
		if a.moveUp(name) {
			a.signal()
		}
	})
}

// moveUp gives a group's free place to the first who waits for it, and reports whether there was one.
func (a *agenda) moveUp(name string) bool {
	switch g := a.groups[name]; {
	case !a.admits(g):
	case len(g.waiting) > 0:
		heap.Push(&a.timed, g.waiting[0])
		g.waiting = g.waiting[1:]
		return true
	case g.running == 0:
		delete(a.groups, name)
	}
	return false
}

func (a *agenda) finish(j *job, again time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	g := a.groups[j.group]
	a.running, g.running, j.running = a.running-1, g.running-1, false
	a.moveUp(j.group)
	j.due = earliest(j.due, again)
	if j.due.IsZero() {
		delete(a.jobs, j.key)
	} else {
		heap.Push(&a.timed, j)
	}
	a.signal()
}

// A jobHeap is a [heap.Interface] with the job that is due first on top.
type jobHeap []*job

func (h jobHeap) Len() int           { return len(h) }
func (h jobHeap) Less(i, j int) bool { return h[i].due.Before(h[j].due) }

func (h jobHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *jobHeap) Push(x any) {
	j := x.(*job)
	j.index, *h = len(*h), append(*h, j)
}

func (h *jobHeap) Pop() any {
	last := len(*h) - 1
	j := (*h)[last]
	j.index, (*h)[last] = -1, nil
	*h = (*h)[:last]
	return j
}
