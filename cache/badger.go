package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

// formatVersion is that of the folder and of backups.
const formatVersion = 1

const (
	dataDir     = "data"
	replacedDir = "data.replaced" // the data that a restore is replacing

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

func (s *Store) checkFormat() error {
	text, err := os.ReadFile(s.path("format"))
	if len(text) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return os.WriteFile(s.path("format"), fmt.Appendln(nil, formatVersion), 0o600)
	} else if err != nil {
		return err
	}
	if version, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || version > formatVersion {
		return fmt.Errorf("its format %.20q was %w", strings.TrimSpace(string(text)), ErrNewer)
	}
	return nil
}

func (s *Store) checkSpace(size int) error {
	// A file system that cannot tell is not refused.
	if free, err := s.freeSpace(s.dir); err == nil && free < reserveBytes+uint64(size) {
		return fmt.Errorf("%w: %d MB are free and the store needs %d; free some, or set DOWSE_HOME to another disk", ErrDiskFull, free>>20, (reserveBytes+size)>>20)
	}
	return nil
}

func (s *Store) openData() (*badger.DB, error) {
	if err := s.checkSpace(0); err != nil {
		return nil, err
	}
	if err := s.undoHalfRestore(); err != nil {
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

func (s *Store) undoHalfRestore() error {
	if _, err := os.Stat(s.path(dataDir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(s.path(replacedDir), s.path(dataDir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func openBadger(dir string) (db *badger.DB, err error) {
	small := badger.DefaultOptions(dir).
		WithMemTableSize(memTableBytes).WithNumMemtables(2).WithNumCompactors(2).
		WithBaseTableSize(tableBytes).WithBaseLevelSize(2 * tableBytes).
		WithValueThreshold(64 << 10).WithValueLogFileSize(2 * MaxValueBytes).
		WithBlockCacheSize(0).WithCompression(options.None).
		WithSyncWrites(true).WithCompactL0OnClose(true).WithDetectConflicts(false).
		WithMetricsEnabled(false).WithLogger(nil)
	for range openAttempts {
		// A kill can leave empty logs; each failed opening mends one.
		if db, err = badger.Open(small); err == nil || !strings.Contains(err.Error(), "Create a new file") {
			break
		}
	}
	return db, err
}

// closeData merges the small tables that brief tenures leave: writing the
// lowest and the highest key makes the closing compaction cover them all.
func closeData(db *badger.DB, wrote bool) error {
	var err error
	if wrote && fragmented(db) {
		err = db.Update(func(txn *badger.Txn) error {
			return errors.Join(txn.Set([]byte(lowSentinel), nil), txn.Set([]byte(highSentinel), nil))
		})
	}
	return errors.Join(err, db.Close())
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
