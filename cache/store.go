// Package cache is dowse's key-value store. It knows nothing of what it holds.
//
// Any number of processes may use one store. Badger admits one at a time, so a
// [Store] opens it on first use, holds it while it is wanted and hands it over
// as soon as another process waits. A write that has returned is on disk, and
// survives the process being killed at any moment. Damaged files are named and
// left as they are.
package cache

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// Errors that callers can tell apart.
var (
	ErrClosed   = errors.New("the store is closed")
	ErrNewer    = errors.New("written by a newer dowse; upgrade dowse to read it")
	ErrDamaged  = errors.New("damaged")
	ErrDiskFull = errors.New("the disk is full")
	ErrTooLarge = errors.New("too much for one transaction of the store; write it in parts")
	// Stop ends a scan early, with no error, when its callback returns it.
	Stop = errors.New("stop scanning") //nolint:revive,staticcheck // a signal, like fs.SkipAll
)

// everyone is the weight that excludes all users of the database.
const everyone = 1 << 30

// A Store is safe for concurrent use, by goroutines and by processes.
type Store struct {
	dir       string
	upgrades  []Upgrade
	freeSpace func(dir string) (uint64, error)
	inspector inspector // for whoever opens or closes the database

	users   *semaphore.Weighted // 1 to use the database, everyone to close it
	opening *semaphore.Weighted
	lease   atomic.Pointer[lease] // nil while the database is not held
	closed  bool
	closing time.Duration // how long the database last took to close

	writers atomic.Int32 // waiting for writing
	writing sync.Mutex
	batch   *batch

	stamping  sync.Mutex
	ownStamps uint64
}

// Open returns the store in dir. Nothing is read or created until first use.
// A store or a backup of the first format goes through the upgrades once, and no
// file keeps its old values. With no upgrades it stays of that format.
func Open(dir string, upgrades ...Upgrade) *Store {
	return &Store{
		dir: dir, upgrades: upgrades, freeSpace: freeSpace, inspector: inspector{dir: filepath.Join(dir, dataDir)},
		users: semaphore.NewWeighted(everyone), opening: semaphore.NewWeighted(1),
	}
}

// Close waits for running transactions and releases the store.
func (s *Store) Close() error {
	return s.alone(func() error {
		s.closed = true
		return s.release()
	})
}

// Get returns nil and no error when key is absent.
func (s *Store) Get(ctx context.Context, key string) (value []byte, err error) {
	err = s.View(ctx, func(tx *Tx) error {
		value, err = tx.Get(key)
		return err
	})
	return value, err
}

// Put sets the value of a key.
func (s *Store) Put(ctx context.Context, key string, value []byte) error {
	return s.Update(ctx, func(tx *Tx) error { return tx.Put(key, value) })
}

// Delete removes a key, if it is there.
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.Update(ctx, func(tx *Tx) error { return tx.Delete(key) })
}

// Scan visits the keys that start with prefix, in order.
func (s *Store) Scan(ctx context.Context, prefix string, visit func(key string, value []byte) error) error {
	return s.ScanRange(ctx, Range{Prefix: prefix}, visit)
}

// ScanRange visits a range of keys. It is no snapshot: the store is free while
// visit runs, which may therefore be slow or write.
func (s *Store) ScanRange(ctx context.Context, keys Range, visit func(key string, value []byte) error) error {
	return scan(keys, visit, func(keys Range, limit int) (entries []entry, more bool, err error) {
		err = s.View(ctx, func(tx *Tx) error {
			entries, more, err = tx.page(keys, limit)
			return err
		})
		return entries, more, err
	})
}

// View runs read on a snapshot. Other processes wait meanwhile, so it must be
// quick, and it must not call the Store's own methods.
func (s *Store) View(ctx context.Context, read func(*Tx) error) error {
	return s.use(ctx, func(t *lease) error {
		txn := t.db.NewTransaction(false)
		defer txn.Discard()
		return read(&Tx{txn: txn, store: s, format: t.format})
	})
}

// Update runs change once, and keeps all of its writes or, if it fails, none.
// Updates run one after another, so they never conflict; those that wait
// together share one write to disk. As with [Store.View], change must be quick
// and must not call the Store's own methods.
func (s *Store) Update(ctx context.Context, change func(*Tx) error) error {
	return s.update(ctx, change, false)
}

// UpdateSoon is [Store.Update] for a caller who can wait a hundredth of a second for others to share the write.
func (s *Store) UpdateSoon(ctx context.Context, change func(*Tx) error) error {
	return s.update(ctx, change, true)
}

func (s *Store) update(ctx context.Context, change func(*Tx) error, patient bool) error {
	return s.use(ctx, func(t *lease) error {
		group, err := s.join(t, change, patient)
		<-group.done
		if err != nil {
			return err
		}
		return group.err
	})
}
