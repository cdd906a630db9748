package watch

import (
	"context"
	"time"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/diff"
	"github.com/dowse/dowse/watch/internal/rules"
)

// A Backend stores watches and hands out their work. It must be safe for
// concurrent use, by goroutines and by processes. An error that a visit function
// returns ends the visit and is returned.
type Backend interface {
	// Load returns a watch of the caller's own, or [ErrNotFound].
	Load(ctx context.Context, name string) (*Watch, error)
	// Each visits the watches whose names sort after the given one, in order.
	Each(ctx context.Context, after string, visit func(*Watch) error) error
	// Commit stores all of a commit or none of it, schedules the watch and sets its
	// new Revision. It fails with [ErrConflict] unless the Revision is the stored
	// one, or 0 for a name that is free.
	Commit(ctx context.Context, commit Commit) error
	// Schedule makes sure that the watch is checked at its Due time.
	Schedule(ctx context.Context, w *Watch) error
	// Remove deletes a watch with its history.
	Remove(ctx context.Context, w *Watch) error

	// History visits a watch's entries, oldest first.
	History(ctx context.Context, w *Watch, visit func(Entry) error) error
	// Forget deletes the entries that were made before a time.
	Forget(ctx context.Context, w *Watch, before time.Time) error
	// Undelivered visits the deliveries that are waiting, in order for each lane.
	Undelivered(ctx context.Context, visit func(Delivery) error) error

	// Run hands out work until ctx ends, and returns once that work has.
	Run(ctx context.Context, work Work) error
	// Flush tries the waiting deliveries of a watch once, unless that is a running service's job.
	Flush(ctx context.Context, w *Watch, deliver Deliver) error
}

// A Commit is a watch's new state with what its check gave.
type Commit struct {
	Watch      *Watch
	Entries    []Entry
	Deliveries []Delivery
	// Unhurried says that nobody waits for the commit, which may then take a little longer if that is cheaper.
	Unhurried bool
}

// Work is what a back end has a service do.
type Work struct {
	// Workers is the most checks at a time, and PerHost the most for one host, so
	// that a slow or paced host cannot hold up the others.
	Workers, PerHost int
	// Delay is how long a check would wait for its host's turn if it began right after another.
	Delay time.Duration
	// Browser says that watches which need one can be checked here.
	Browser bool
	// Check is called at least once for each due time, and again after an error.
	Check   func(ctx context.Context, name string) error
	Deliver Deliver
	// Warn is told of trouble that the back end will try to get over.
	Warn func(error)
}

// LockedPause is how long a back end waits after [Work.Check] fails with [ErrLocked].
const LockedPause = 10 * time.Minute

// The most deliveries that one service makes at a time, in all and to one target.
const (
	Senders          = 32
	SendersPerTarget = 8
)

// Deliver makes the given attempt, counted from 1, and returns how long to wait
// before another, or 0 if none is needed.
type Deliver func(ctx context.Context, d Delivery, attempt int) time.Duration

// A Delivery is an alert on its way to one target.
type Delivery struct {
	// Lane is the IDs of a watch and a target. Its deliveries are made one by one, in the order of Number.
	Lane   string `json:"lane"`
	Number int64  `json:"number"`
	Target string `json:"target"` // an ID, never an address
	Alert  *Alert `json:"alert"`
}

// An Event is something that happened to a watch.
type Event string

// The events. Changed, Failing, Recovered and Healed are alerts too; the others are only in the history.
const (
	EventFirst     Event = "first"
	EventChanged   Event = "changed"
	EventFailed    Event = "failed"
	EventFailing   Event = "failing"
	EventRecovered Event = "recovered"
	EventHealed    Event = "healed"
	EventCorrected Event = "corrected"
	EventSoldOut   Event = "sold_out"
)

// An Entry is a check that found something new, with what it read.
type Entry struct {
	Number int64       `json:"number"` // from 1, with no gaps
	At     time.Time   `json:"at"`
	Event  Event       `json:"event"`
	Status page.Status `json:"status"`
	rules.Reading
	Reasons map[string]read.Reason `json:"reasons,omitempty"` // by missing field
	Problem string                 `json:"problem,omitempty"`
	Healed  []string               `json:"healed,omitempty"`
	// Changed, Diff and RowChanges hold what differs from the entry before, and Change says it in words.
	Changed    []string       `json:"changed,omitempty"`
	Diff       []diff.Passage `json:"diff,omitempty"`
	RowChanges []rules.Change `json:"row_changes,omitempty"`
	Change     string         `json:"change,omitempty"`
	// Rules are those that fired, and Alerts what was sent to the targets.
	Rules  []string `json:"rules,omitempty"`
	Alerts []Event  `json:"alerts,omitempty"`
}

// An Alert is what targets are told. It is the body of a webhook.
type Alert struct {
	ID    string    `json:"id"`
	Watch string    `json:"watch"`
	Event Event     `json:"event"`
	URL   string    `json:"url"`
	At    time.Time `json:"at"`
	// Before holds the last known values, and After those that were read now.
	Before rules.Values `json:"before"`
	After  rules.Values `json:"after"`
	// Changed names the fields that changed, or were healed. Rows are those of a list.
	Changed []string       `json:"changed,omitempty"`
	Rows    []rules.Change `json:"rows,omitempty"`
	Diff    []diff.Passage `json:"diff,omitempty"`  // the changed words of long texts
	Rules   []string       `json:"rules,omitempty"` // that fired
	Text    string         `json:"text"`
}
