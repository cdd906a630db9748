package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/watch"
)

const (
	dueSubject     = "dowse.due."     // + name: the timer of a watch
	checkSubject   = "dowse.check."   // + kind
	historySubject = "dowse.history." // + id
	alertSubject   = "dowse.alert."   // + lane

	// The kinds of job: any node takes the first, and one with a browser the second.
	fetched  = "fetch"
	rendered = "render"

	loadsAtOnce = 64
)

// A record is a watch as its bucket holds it. JetStream has no transaction over
// several streams, so a check's entries and deliveries are written in the
// record, and moved to their streams by whoever sees them there first.
type record struct {
	Watch      json.RawMessage  `json:"watch"`
	Entries    []watch.Entry    `json:"entries,omitempty"`
	Deliveries []watch.Delivery `json:"deliveries,omitempty"`
}

// A ticket is a job to check a watch.
type ticket struct {
	Name string `json:"name"`
	Host string `json:"host"`
}

// Load implements [watch.Backend].
func (c *Cluster) Load(ctx context.Context, name string) (*watch.Watch, error) {
	data, revision, err := c.watches.get(ctx, name)
	if err != nil {
		return nil, err
	} else if data == nil {
		return nil, watch.ErrNotFound
	}
	var r record
	if err := unpack(data, &r); err != nil {
		return nil, err
	}
	w, err := c.codec.Decode(r.Watch)
	if err != nil {
		return nil, err
	}
	w.Revision = revision
	return w, c.settle(ctx, w, r)
}

// settle moves a record's entries and deliveries to their streams. It can be repeated.
func (c *Cluster) settle(ctx context.Context, w *watch.Watch, r record) error {
	if len(r.Entries)+len(r.Deliveries) == 0 {
		return nil
	}
	id := func(i int) string { return fmt.Sprintf("%s.%d.%d", w.ID, w.Revision, i) }
	for i, entry := range r.Entries {
		if _, err := c.publish(ctx, historySubject+w.ID, id(i), nil, entry); err != nil {
			return err
		}
	}
	for i, d := range r.Deliveries {
		if _, err := c.publish(ctx, alertSubject+d.Lane, id(i), nil, d); err != nil {
			return err
		}
	}
	if err := c.write(ctx, w, record{Watch: r.Watch}); !errors.Is(err, watch.ErrConflict) {
		return err
	}
	return nil // another node has settled it
}

func (c *Cluster) write(ctx context.Context, w *watch.Watch, r record) error {
	data, err := pack(r)
	if err != nil {
		return err
	}
	revision, err := c.watches.swap(ctx, w.Name, data, w.Revision)
	if err == nil {
		w.Revision = revision
	}
	return err
}

// inJob marks the context of a queued check.
type inJob struct{}

// Commit implements [watch.Backend]. If this node dies between storing the watch
// and scheduling it, the job that it was doing comes again and finishes that.
// Outside a job, a spare timer stands in for one meanwhile.
func (c *Cluster) Commit(ctx context.Context, commit watch.Commit) (err error) {
	w, r := commit.Watch, record{Entries: commit.Entries, Deliveries: commit.Deliveries}
	r.Watch, err = c.codec.Encode(w)
	if err != nil {
		return err
	}
	if ctx.Value(inJob{}) == nil {
		spare, spareErr := c.setTimer(ctx, dueSubject+"spare."+rand.Text(), w, time.Now().Add(c.options.Lease+patience))
		if spareErr != nil {
			return spareErr
		}
		defer func() {
			if err == nil || errors.Is(err, watch.ErrConflict) {
				_ = c.checks.DeleteMsg(ctx, spare) // if it stays, it finds nothing to do
			}
		}()
	}
	if err := c.write(ctx, w, r); err != nil {
		return err
	}
	if err := c.settle(ctx, w, r); err != nil {
		return err
	}
	return c.Schedule(ctx, w)
}

// Schedule implements [watch.Backend]. A watch has one timer in the server,
// which replaces any earlier one and queues the check once.
func (c *Cluster) Schedule(ctx context.Context, w *watch.Watch) error {
	if w.Due.IsZero() {
		return nil
	}
	_, err := c.setTimer(ctx, dueSubject+escape(w.Name), w, w.Due)
	return err
}

func (c *Cluster) setTimer(ctx context.Context, subject string, w *watch.Watch, at time.Time) (uint64, error) {
	return c.publish(ctx, subject, "", nats.Header{
		"Nats-Schedule":        {"@at " + at.UTC().Format(time.RFC3339Nano)},
		"Nats-Schedule-Target": {checkSubject + kindOf(w.NeedsBrowser())},
	}, ticket{w.Name, w.Host()})
}

func kindOf(needsBrowser bool) string {
	if needsBrowser {
		return rendered
	}
	return fetched
}

// Each implements [watch.Backend].
func (c *Cluster) Each(ctx context.Context, after string, visit func(*watch.Watch) error) error {
	names, err := c.watches.keys(ctx, "")
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name <= after })
	for batch := range slices.Chunk(names, loadsAtOnce) {
		loaded, err := c.loadAll(ctx, batch)
		if err != nil {
			return err
		}
		for _, w := range loaded {
			if err := visit(w); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Cluster) loadAll(ctx context.Context, names []string) ([]*watch.Watch, error) {
	loaded := make([]*watch.Watch, len(names))
	var loads errgroup.Group
	for i, name := range names {
		loads.Go(func() (err error) {
			loaded[i], err = c.Load(ctx, name)
			if errors.Is(err, watch.ErrNotFound) {
				return nil
			}
			return err
		})
	}
	err := loads.Wait()
	return slices.DeleteFunc(loaded, func(w *watch.Watch) bool { return w == nil }), err
}

// Remove implements [watch.Backend].
func (c *Cluster) Remove(ctx context.Context, w *watch.Watch) error {
	for {
		stored, err := c.Load(ctx, w.Name)
		if errors.Is(err, watch.ErrNotFound) || err == nil && stored.ID != w.ID {
			return purge(ctx, c.history, historySubject+w.ID, 0)
		} else if err != nil {
			return err
		}
		err = persistIn(ctx, func(ctx context.Context) error {
			return c.watches.kv.Delete(ctx, escape(w.Name), jetstream.LastRevision(stored.Revision))
		})
		if err != nil && !conflicts(err) {
			return err
		}
	}
}

// History implements [watch.Backend]. It leaves out an entry that was settled
// again after JetStream had forgotten its id.
func (c *Cluster) History(ctx context.Context, w *watch.Watch, visit func(watch.Entry) error) error {
	var last int64
	return walk(ctx, c.history, historySubject+w.ID, func(_ uint64, entry watch.Entry) error {
		if entry.Number <= last {
			return nil
		}
		last = entry.Number
		return visit(entry)
	})
}

// Forget implements [watch.Backend].
func (c *Cluster) Forget(ctx context.Context, w *watch.Watch, before time.Time) error {
	kept, expired := errors.New("the rest is kept"), uint64(0)
	err := walk(ctx, c.history, historySubject+w.ID, func(sequence uint64, entry watch.Entry) error {
		if !entry.At.Before(before) {
			return kept
		}
		expired = sequence
		return nil
	})
	if err != nil && !errors.Is(err, kept) {
		return err
	} else if expired == 0 {
		return nil
	}
	return purge(ctx, c.history, historySubject+w.ID, expired+1)
}

// Undelivered implements [watch.Backend].
func (c *Cluster) Undelivered(ctx context.Context, visit func(watch.Delivery) error) error {
	return walk(ctx, c.alerts, alertSubject+">", func(_ uint64, d watch.Delivery) error { return visit(d) })
}
