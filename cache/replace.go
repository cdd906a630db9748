package cache

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
)

const (
	replacedDir  = "data.replaced" // the data that is being replaced
	stagedPrefix = "restore-"      // begins the name of the data that will replace it
)

// stage makes a database in dir of the entries that fill puts, which are of a given format.
func (s *Store) stage(ctx context.Context, dir string, format int, fill func(func(string, []byte) error) error) error {
	if err := s.checkSpace(0); err != nil {
		return err
	}
	db, err := openBadger(dir)
	if err != nil {
		return err
	}
	writes := db.NewWriteBatch()
	err = fill(func(key string, value []byte) error {
		err := errors.Join(ctx.Err(), s.checkSpace(len(value)))
		for i := 0; format < formatVersion && i < len(s.upgrades) && err == nil; i++ {
			value, err = s.upgrades[i](key, value)
		}
		if err != nil {
			return err
		}
		return writes.Set([]byte(userSpace+key), value)
	})
	if err == nil {
		err = writes.Flush()
	} else {
		writes.Cancel()
	}
	return errors.Join(err, db.Close())
}

// replaceData puts staged data in place. A kill at any step leaves the old data or the new.
func (s *Store) replaceData(staged string, format int, keepOld bool) error {
	old := s.path(replacedDir)
	dropReplaced := func() error { return os.RemoveAll(s.path(replacedDir)) }
	if keepOld {
		old = s.path(damagedPrefix + time.Now().UTC().Format("20060102-150405.000"))
	}
	for _, step := range []func() error{
		s.undoHalfRestore,
		dropReplaced,
		func() error { return s.writeFormat(firstFormat) },
		func() error { return os.MkdirAll(s.path(dataDir), 0o700) },
		s.stamp,
		func() error { return os.Rename(s.path(dataDir), old) },
		func() error { return os.Rename(staged, s.path(dataDir)) },
		dropReplaced,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return s.writeFormat(format)
}

func (s *Store) undoHalfRestore() error {
	if s.has(dataDir) || !s.has(replacedDir) {
		return nil
	}
	return os.Rename(s.path(replacedDir), s.path(dataDir))
}

func (s *Store) removeStaged() error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagedPrefix) {
			err = errors.Join(err, os.RemoveAll(s.path(entry.Name())))
		}
	}
	return err
}

func (s *Store) has(name string) bool {
	_, err := os.Stat(s.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}
