package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

const (
	dataDir = "data"

	// memTableBytes must never be lowered: badger ends the process when it
	// replays a log that a larger table left behind.
	memTableBytes = 8 << 20
	// reserveBytes is kept free: badger writes to mapped sparse files, where a
	// full disk is a fatal signal and not an error.
	reserveBytes = 32 << 20
	tableBytes   = 1 << 20
	spareTables  = 8
	openAttempts = 5
)

func (s *Store) checkSpace(size int) error {
	// A file system that cannot tell is not refused.
	if free, err := s.freeSpace(s.dir); err == nil && free < reserveBytes+uint64(size) {
		return fmt.Errorf("%w: %d MB are free and the store needs %d; free some, or set DOWSE_HOME to another disk",
			ErrDiskFull, free>>20, (reserveBytes+size)>>20)
	}
	return nil
}

// openUpgraded opens the data, after upgrading it if it is of an earlier format.
func (s *Store) openUpgraded(ctx context.Context, t *lease) (*badger.DB, error) {
	db, err := s.openData()
	if err != nil || s.upgraded(t.format) == t.format {
		return db, err
	}
	if err := s.upgrade(ctx, db); err != nil {
		return nil, fmt.Errorf("%w: %w", errUpgrade, err)
	}
	t.format = formatVersion
	return s.openData()
}

func (s *Store) openData() (*badger.DB, error) {
	if err := errors.Join(s.checkSpace(0), s.undoHalfRestore()); err != nil {
		return nil, err
	}
	stamps, err := s.stamps()
	if err == nil {
		err = s.inspector.inspect(stamps > 0)
	}
	if _, found := errors.AsType[flaw](err); found {
		return nil, s.damaged(err)
	} else if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.path(dataDir), 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(s.inspector.path(openMark), nil, 0o600); err != nil {
		return nil, err
	}
	db, err := openBadger(s.path(dataDir))
	if err != nil {
		return nil, err
	}
	// The last closing marked the large values that were overwritten.
	for db.RunValueLogGC(0.5) == nil {
		continue
	}
	return db, nil
}

func openBadger(dir string) (db *badger.DB, err error) {
	small := badger.DefaultOptions(dir).
		WithMemTableSize(memTableBytes).WithNumMemtables(2).WithNumCompactors(2).
		WithBaseTableSize(tableBytes).WithBaseLevelSize(2 * tableBytes).
		WithValueThreshold(64 << 10).WithValueLogFileSize(2 * MaxValueBytes).
		WithBlockCacheSize(0).WithCompression(options.None).
		WithSyncWrites(true).WithCompactL0OnClose(true).WithDetectConflicts(false).
		WithVerifyValueChecksum(true).WithMetricsEnabled(false).WithLogger(nil)
	for range openAttempts {
		// A kill can leave empty logs; each failed opening mends one.
		db, err = badger.Open(small)
		if err == nil || !strings.Contains(err.Error(), "Create a new file") {
			break
		}
	}
	return db, err
}

// closeData merges the small tables that brief leases leave: writing the
// lowest and the highest key makes the closing compaction cover them all.
func (s *Store) closeData(db *badger.DB, wrote bool) error {
	err := s.inspectOpen(db)
	if _, found := errors.AsType[flaw](err); found || errors.Is(err, errUnreadable) {
		// It is left open, because closing would compact the damage away. Every write is in the log.
		return s.damaged(err)
	}
	if wrote && fragmented(db) {
		err = db.Update(func(txn *badger.Txn) error {
			return errors.Join(txn.Set([]byte(lowSentinel), nil), txn.Set([]byte(highSentinel), nil))
		})
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Remove(s.inspector.path(openMark))
}

func fragmented(db *badger.DB) bool {
	small := 0
	for _, table := range db.Tables() {
		if table.OnDiskSize < tableBytes/8 {
			small++
		}
	}
	return small > spareTables
}
