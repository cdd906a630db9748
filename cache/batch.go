package cache

import (
	"fmt"
	"time"

	"github.com/dgraph-io/badger/v4"
)

const (
	// maxBatch bounds how many updates wait on one another.
	maxBatch = 256
	// patience is how long a batch of patient updates stays open.
	patience = 10 * time.Millisecond
)

// A batch is consecutive updates that share a transaction, and so one sync.
type batch struct {
	lease   *lease
	txn     *badger.Txn
	writes  []entry // of the updates that succeeded
	updates int
	hurried bool // some update is not patient

	done chan struct{}
	err  error
}

func newBatch(t *lease) *batch {
	return &batch{lease: t, txn: t.db.NewTransaction(true), done: make(chan struct{})}
}

// join runs change in the open batch, and commits that unless another update
// is waiting to join it, or all that have are patient.
func (s *Store) join(t *lease, change func(*Tx) error, patient bool) (joined *batch, err error) {
	s.writers.Add(1)
	s.writing.Lock()
	defer s.writing.Unlock()
	s.writers.Add(-1)
	if s.batch == nil {
		s.batch = newBatch(t)
	}
	tx, succeeded := &Tx{txn: s.batch.txn, store: s, writable: true}, false
	defer func() { // also when change panics: others wait on the batch
		joined = s.batch
		if succeeded {
			joined.writes = append(joined.writes, tx.writes...)
		} else if len(tx.writes) > 0 {
			joined.rewind()
		}
		joined.updates, joined.hurried = joined.updates+1, joined.hurried || !patient
		if joined.hurried && s.writers.Load() == 0 || joined.updates >= maxBatch {
			s.commit()
		} else if !joined.hurried && joined.updates == 1 {
			time.AfterFunc(patience, func() { s.commitIfOpen(joined) })
		}
	}()
	err = change(tx)
	succeeded = err == nil
	return nil, err
}

func (s *Store) commitIfOpen(b *batch) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.batch == b {
		s.commit()
	}
}

// rewind drops from the transaction all but the batch's own writes.
func (b *batch) rewind() {
	b.txn.Discard()
	b.txn = b.lease.db.NewTransaction(true)
	b.apply(b.writes)
}

func (b *batch) apply(writes []entry) {
	for _, e := range writes {
		if b.err == nil {
			b.err = e.applyTo(b.txn)
		}
	}
}

// leaveBatch commits the updates before tx, to make room for it.
func (s *Store) leaveBatch(tx *Tx) error {
	earlier := s.batch
	earlier.rewind()
	s.commit()
	s.batch = newBatch(earlier.lease)
	s.batch.err = earlier.err // tx may have read what was not kept
	s.batch.apply(tx.writes)
	tx.txn = s.batch.txn
	return s.batch.err
}

func (s *Store) commit() {
	b := s.batch
	s.batch = nil
	defer close(b.done)
	defer b.txn.Discard()
	if len(b.writes) == 0 || b.err != nil {
		return
	}
	size := 0
	for _, e := range b.writes {
		size += len(e.key) + len(e.value)
	}
	err := s.checkSpace(size)
	if err == nil && b.lease.written.Load() == 0 {
		err = s.stamp()
	}
	if err == nil {
		b.lease.written.Add(int64(size))
		err = b.txn.Commit()
	}
	if err != nil {
		b.err = fmt.Errorf("write to the store in %s: %w", s.dir, err)
	}
}
