package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
)

// damagedPrefix begins the name of a folder of damaged data that a restore has set aside.
const damagedPrefix = "damaged-"

func (s *Store) damaged(cause error) error {
	return fmt.Errorf(`the store in %s is %w: %w; nothing was deleted: load a backup with "dowse restore FILE", `+
		"or move that folder aside to start afresh", s.dir, ErrDamaged, cause)
}

// Verify reads all of the store. Its error wraps [ErrDamaged] if a part is lost.
func (s *Store) Verify(ctx context.Context) error {
	return s.Scan(ctx, "", func(string, []byte) error { return nil })
}

// SetAside returns the folders of damaged data that restores have kept, oldest first.
func (s *Store) SetAside() (folders []string) {
	entries, _ := os.ReadDir(s.dir) // a store that cannot be listed has none to name
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), damagedPrefix) {
			folders = append(folders, s.path(entry.Name()))
		}
	}
	return folders
}

var errUnreadable = errors.New("a file cannot be read")

// contained runs a part of badger that answers bad bytes with a panic, or with a fault in a mapped file.
func contained(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errUnreadable
		}
	}()
	return work()
}

// reading runs a read of the open database, whose files may have been damaged since they were inspected.
func (s *Store) reading(read func() error) error {
	err := contained(read)
	if errors.Is(err, errUnreadable) || errors.Is(err, errValueLost) {
		return s.damaged(err)
	}
	return err
}

// inspectOpen finds a table that was damaged while the database was open.
func (s *Store) inspectOpen(db *badger.DB) error {
	defer s.inspector.dropBuffer()
	return contained(func() error {
		for _, live := range db.Tables() {
			err := s.inspector.check(table.IDToFilename(live.ID), checkTable)
			// A compaction may have taken the table away meanwhile.
			same := func(t badger.TableInfo) bool { return t.ID == live.ID }
			if err != nil && slices.ContainsFunc(db.Tables(), same) {
				return err
			}
		}
		return nil
	})
}
