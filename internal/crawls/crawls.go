// Package crawls runs crawls as jobs that outlive a request, a process and a node.
//
// A job is a log of numbered entries: first its order, then its steps with their results, and last
// its end. A number can be taken only once. So whoever reads the log can go on with the crawl,
// two who both do cannot double a result, and to cancel a job is to write its end.
package crawls

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/page"
)

// MostRunning is how many crawls may run at one time.
const MostRunning = 8

// What ended crawls may take. Past any of these, the oldest are deleted.
const (
	keptFor   = 7 * 24 * time.Hour
	keptCount = 100
	keptBytes = 2 << 30
)

// Errors that callers can tell apart.
var (
	ErrNotFound = errors.New("there is no such crawl; it may have been deleted, as an ended one is after a week")
	ErrTooMany  = fmt.Errorf("%d crawls are running; wait for one to end, or cancel one", MostRunning)
	// ErrTaken is how a [Store] refuses an entry that is not the next of its log.
	ErrTaken = errors.New("another process has written to the crawl")
	// ErrTooLarge is wrapped by a store's error for an entry that it can never take.
	ErrTooLarge = errors.New("a part of the crawl is too large to store")
)

var validID = pattern.Lazy(`^[a-z2-7]{16}$`)

// A Status says whether a crawl has ended, and how.
type Status string

// The statuses.
const (
	Running   Status = "running"
	Done      Status = "done"
	Cancelled Status = "cancelled"
	Failed    Status = "failed"
)

// A Crawl is a job as it stands. It holds no secret.
type Crawl struct {
	ID        string    `json:"id"`
	Status    Status    `json:"status"`
	Error     string    `json:"error,omitempty"`
	Start     string    `json:"start"`
	Mode      string    `json:"mode"`
	CreatedAt time.Time `json:"created_at"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
	crawl.Summary
}

// A Store keeps the logs. It must be safe for concurrent use.
type Store interface {
	// Append adds the next entry of a log, or fails with [ErrTaken]. Entry 0 begins a log.
	Append(ctx context.Context, entry Entry) error
	// Entry and Last fail with [ErrNotFound].
	Entry(ctx context.Context, id string, number int) (Entry, error)
	Last(ctx context.Context, id string) (Entry, error)
	IDs(ctx context.Context) ([]string, error)
	Remove(ctx context.Context, id string) error
	// Serve has lead called for each log, in one process at a time, until that returns nil. It ends with ctx.
	Serve(ctx context.Context, lead func(ctx context.Context, id string) error, warn func(error)) error
}

// Jobs are the crawls of a store. They are safe for concurrent use.
type Jobs struct {
	Store Store
	// Keys encrypt the orders and the results.
	Keys *secret.Keys
	// Equip returns what an order runs on, but for Keep, and the function that releases it.
	Equip func(ctx context.Context, order Order) (_ crawl.Means, release func(), _ error)
	// MostBytes bounds what one crawl stores. 0 means 512 MB.
	MostBytes int64
}

// Start stores a job, which some process that calls [Jobs.Run] then does.
func (j *Jobs) Start(ctx context.Context, order Order) (*Crawl, error) {
	running, err := j.sweep(ctx, keptCount-1)
	if err != nil {
		return nil, err
	} else if running >= MostRunning {
		return nil, ErrTooMany
	}
	entry := Entry{Version: version, Crawl: Crawl{
		ID: strings.ToLower(rand.Text()[:16]), Status: Running, Start: page.Masked(order.Plan.First()),
		Mode: "records", CreatedAt: now(),
	}}
	if order.Plan.Markdown != nil {
		entry.Crawl.Mode = "markdown"
	}
	if err := j.sealOrder(&entry, order); err != nil {
		return nil, err
	}
	return &entry.Crawl, j.Store.Append(ctx, entry)
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

func (j *Jobs) last(ctx context.Context, id string) (Entry, error) {
	if !validID().MatchString(id) {
		return Entry{}, ErrNotFound
	}
	return j.Store.Last(ctx, id)
}

// Get returns a crawl as it stands.
func (j *Jobs) Get(ctx context.Context, id string) (*Crawl, error) {
	last, err := j.last(ctx, id)
	return &last.Crawl, err
}

// List returns the crawls, newest first.
func (j *Jobs) List(ctx context.Context) ([]Crawl, error) {
	entries, err := j.lastOfEach(ctx)
	list := make([]Crawl, len(entries))
	for i, entry := range entries {
		list[i] = entry.Crawl
	}
	return list, err
}

func (j *Jobs) lastOfEach(ctx context.Context) (entries []Entry, err error) {
	ids, err := j.Store.IDs(ctx)
	for _, id := range ids {
		last, err := j.last(ctx, id)
		if errors.Is(err, ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		last.Body = ""
		entries = append(entries, last)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return b.Crawl.CreatedAt.Compare(a.Crawl.CreatedAt) })
	return entries, err
}

// Cancel ends a crawl and keeps its results. One that has ended stays as it is.
func (j *Jobs) Cancel(ctx context.Context, id string) (*Crawl, error) {
	return j.end(ctx, id, Cancelled, "")
}

func (j *Jobs) end(ctx context.Context, id string, status Status, why string) (*Crawl, error) {
	for {
		last, err := j.last(ctx, id)
		if err != nil || last.Crawl.Status != Running {
			return &last.Crawl, err
		}
		end := last.next()
		end.Crawl.Status, end.Crawl.Error, end.Crawl.EndedAt = status, page.Masked(why), now()
		if err := j.Store.Append(ctx, end); !errors.Is(err, ErrTaken) {
			return &end.Crawl, err
		}
	}
}

// Remove ends a crawl and deletes it with its results.
func (j *Jobs) Remove(ctx context.Context, id string) error {
	if _, err := j.Cancel(ctx, id); err != nil {
		return err
	}
	return j.Store.Remove(ctx, id)
}

// sweep deletes the ended crawls that are too old or too many, and counts the running ones.
func (j *Jobs) sweep(ctx context.Context, most int) (running int, err error) {
	entries, err := j.lastOfEach(ctx)
	var stored int64
	for i, last := range entries {
		stored += last.Bytes
		if last.Crawl.Status == Running {
			running++
		} else if i >= most || stored > keptBytes || time.Since(last.Crawl.EndedAt) > keptFor {
			err = errors.Join(err, j.Store.Remove(ctx, last.Crawl.ID))
		}
	}
	return running, err
}
