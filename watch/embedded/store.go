// Package embedded is the [watch.Backend] of one machine, on a [cache.Store].
//
// Any number of processes may manage its watches. One at a time runs them; a
// second that tries stands by until the first ends.
package embedded

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/watch"
)

// Prefix begins every key of this package.
const Prefix = "watch/"

const (
	watchPrefix   = Prefix + "w/" // + name
	pulsePrefix   = Prefix + "p/" // + name
	historyPrefix = Prefix + "h/" // + id/number
	alertPrefix   = Prefix + "a/" // + lane/number
	// deleteBatch keeps a deletion within one transaction's limits.
	deleteBatch = 1000
)

// A Backend keeps watches in a store.
type Backend struct {
	store    *cache.Store
	lockFile string
	codec    watch.Codec
	running  atomic.Pointer[runner]
}

// New returns the back end on a store. lockFile, in a folder that only the user
// can write to, tells which process runs the watches. That folder also keeps the key
// of their secrets, as [watch.NewCodec] says.
func New(store *cache.Store, lockFile string) *Backend {
	return &Backend{store: store, lockFile: lockFile, codec: watch.NewCodec(filepath.Dir(lockFile))}
}

// Upgrade returns what encrypts the watches of a store of the first format, with the key of a folder.
func Upgrade(keyDir string) cache.Upgrade {
	codec := watch.NewCodec(keyDir)
	return func(key string, value []byte) ([]byte, error) {
		switch {
		case strings.HasPrefix(key, watchPrefix):
			return codec.Upgrade(value)
		case strings.HasPrefix(key, historyPrefix):
			return upgraded[watch.Entry](value)
		case strings.HasPrefix(key, alertPrefix):
			return upgraded[watch.Delivery](value)
		}
		return value, nil
	}
}

func upgraded[T interface{ Masked() T }](data []byte) ([]byte, error) {
	var value T
	if json.Unmarshal(data, &value) != nil {
		return data, nil // a damaged entry is reported when it is read
	}
	return json.Marshal(value.Masked())
}

// A pulse is stored apart from its watch, so that an unchanged check writes
// only this, and the scheduler reads only these.
type pulse struct {
	watch.Pulse
	ID       string `json:"id"`
	Host     string `json:"host"`
	Revision uint64 `json:"revision"`
}

func numbered(prefix string, number int64) string { return fmt.Sprintf("%s%016x", prefix, number) }
func historyOf(w *watch.Watch) string             { return historyPrefix + w.ID + "/" }
func laneOf(lane string) string                   { return alertPrefix + lane + "/" }

func getPulse(tx *cache.Tx, name string) (p pulse, err error) {
	data, err := tx.Get(pulsePrefix + name)
	if data != nil {
		err = json.Unmarshal(data, &p)
	}
	return p, err
}

func put(tx *cache.Tx, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.Put(key, data)
}

// each visits the decoded values under a prefix.
func each[T any](ctx context.Context, store *cache.Store, prefix string, visit func(key string, value T) error) error {
	return store.Scan(ctx, prefix, func(key string, data []byte) error {
		var value T
		if err := json.Unmarshal(data, &value); err != nil {
			return fmt.Errorf("%s in the store is damaged: %w; restore a backup", key, err)
		}
		return visit(key, value)
	})
}

// Load implements [watch.Backend].
func (b *Backend) Load(ctx context.Context, name string) (*watch.Watch, error) {
	var (
		data []byte
		p    pulse
	)
	err := b.store.View(ctx, func(tx *cache.Tx) (err error) {
		data, err = tx.Get(watchPrefix + name)
		if err == nil {
			p, err = getPulse(tx, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	} else if data == nil {
		return nil, watch.ErrNotFound
	}
	w, err := b.codec.Decode(data)
	if err == nil {
		w.Pulse, w.Revision = p.Pulse, p.Revision
	}
	return w, err
}

// Each implements [watch.Backend].
func (b *Backend) Each(ctx context.Context, after string, visit func(*watch.Watch) error) error {
	span := cache.Range{Prefix: pulsePrefix, After: pulsePrefix + after}
	return b.store.ScanRange(ctx, span, func(key string, _ []byte) error {
		w, err := b.Load(ctx, strings.TrimPrefix(key, pulsePrefix))
		if errors.Is(err, watch.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return visit(w)
	})
}

// Commit implements [watch.Backend].
func (b *Backend) Commit(ctx context.Context, commit watch.Commit) error {
	w, rest := commit.Watch, *commit.Watch
	rest.Pulse = watch.Pulse{}
	data, err := b.codec.Encode(&rest)
	if err != nil {
		return err
	}
	update := b.store.Update
	if commit.Unhurried {
		update = b.store.UpdateSoon
	}
	err = update(ctx, func(tx *cache.Tx) error {
		if p, err := getPulse(tx, w.Name); err != nil {
			return err
		} else if p.Revision != w.Revision || p.Revision != 0 && p.ID != w.ID {
			return watch.ErrConflict
		}
		return write(tx, commit, data)
	})
	if err != nil {
		return err
	}
	w.Revision++
	if r := b.running.Load(); r != nil {
		for _, d := range commit.Deliveries {
			r.offerLane(d)
		}
	}
	return b.Schedule(ctx, w)
}

func write(tx *cache.Tx, commit watch.Commit, data []byte) error {
	w := commit.Watch
	stored, err := tx.Get(watchPrefix + w.Name)
	if err == nil && !bytes.Equal(stored, data) {
		err = tx.Put(watchPrefix+w.Name, data)
	}
	for _, entry := range commit.Entries {
		err = errors.Join(err, put(tx, numbered(historyOf(w), entry.Number), entry))
	}
	for _, d := range commit.Deliveries {
		err = errors.Join(err, put(tx, numbered(laneOf(d.Lane), d.Number), d))
	}
	return errors.Join(err, put(tx, pulsePrefix+w.Name, pulse{w.Pulse, w.ID, w.Host(), w.Revision + 1}))
}

// Schedule implements [watch.Backend]. Another process learns of due times from the store.
func (b *Backend) Schedule(_ context.Context, w *watch.Watch) error {
	if r := b.running.Load(); r != nil {
		r.checks.offer(w.Name, w.Host(), w.Due)
	}
	return nil
}

// Remove implements [watch.Backend]. The watch goes with the last of its history,
// so that a crash leaves nothing that no watch leads to.
func (b *Backend) Remove(ctx context.Context, w *watch.Watch) error {
	return b.deleteHistory(ctx, w, func([]byte) bool { return true }, func(tx *cache.Tx) error {
		if p, err := getPulse(tx, w.Name); err != nil || p.ID != w.ID {
			return err
		}
		return errors.Join(tx.Delete(watchPrefix+w.Name), tx.Delete(pulsePrefix+w.Name))
	})
}

// Forget implements [watch.Backend].
func (b *Backend) Forget(ctx context.Context, w *watch.Watch, before time.Time) error {
	return b.deleteHistory(ctx, w, func(data []byte) bool {
		var entry struct{ At time.Time }
		return json.Unmarshal(data, &entry) == nil && entry.At.Before(before)
	}, func(*cache.Tx) error { return nil })
}

// deleteHistory deletes the oldest entries while they are expired, and runs finish with the last of them.
func (b *Backend) deleteHistory(
	ctx context.Context, w *watch.Watch, expired func([]byte) bool, finish func(*cache.Tx) error,
) (err error) {
	for deleted := deleteBatch; deleted == deleteBatch && err == nil; {
		deleted = 0
		err = b.store.Update(ctx, func(tx *cache.Tx) error {
			err := tx.Scan(historyOf(w), func(key string, data []byte) error {
				if deleted == deleteBatch || !expired(data) {
					return cache.Stop
				}
				deleted++
				return tx.Delete(key)
			})
			if err != nil || deleted == deleteBatch {
				return err
			}
			return finish(tx)
		})
	}
	return err
}

// History implements [watch.Backend].
func (b *Backend) History(ctx context.Context, w *watch.Watch, visit func(watch.Entry) error) error {
	return each(ctx, b.store, historyOf(w), func(_ string, entry watch.Entry) error { return visit(entry) })
}

// Undelivered implements [watch.Backend].
func (b *Backend) Undelivered(ctx context.Context, visit func(watch.Delivery) error) error {
	return each(ctx, b.store, alertPrefix, func(_ string, d watch.Delivery) error { return visit(d) })
}
