package cache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/dgraph-io/badger/v4"
)

// The formats of the folder and of backups. The second differs only in that its entries have been upgraded.
const (
	firstFormat   = 1
	formatVersion = 2
)

var errUpgrade = errors.New("it could not be upgraded")

// An Upgrade returns an entry's value in today's form. It returns as they are
// the values of keys that are not its own, and those that it has upgraded before.
type Upgrade func(key string, value []byte) ([]byte, error)

// readFormat takes data of no known format to be of the first, since upgrading again does no harm.
func (s *Store) readFormat() (int, error) {
	text, err := os.ReadFile(s.path("format"))
	if errors.Is(err, fs.ErrNotExist) && !s.has(dataDir) && !s.has(replacedDir) {
		return formatVersion, s.writeFormat(formatVersion)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	version, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	if version > formatVersion {
		return 0, fmt.Errorf("its format %d was %w", version, ErrNewer)
	}
	return max(version, firstFormat), nil
}

func (s *Store) writeFormat(version int) error {
	return os.WriteFile(s.path("format"), fmt.Appendln(nil, version), 0o600)
}

// upgraded returns the format that entries have once this Store's upgrades have seen them.
func (s *Store) upgraded(format int) int {
	if len(s.upgrades) == 0 {
		return format
	}
	return formatVersion
}

// upgrade writes all entries to new files, because badger keeps overwritten values for a time. It closes db.
func (s *Store) upgrade(ctx context.Context, db *badger.DB) error {
	// What an earlier upgrade or restore left when it was killed holds old values too.
	err := s.removeStaged()
	staged := s.path(stagedPrefix + "upgrade")
	defer os.RemoveAll(staged)
	txn := db.NewTransaction(false)
	if err == nil {
		err = s.stage(ctx, staged, firstFormat, func(put func(string, []byte) error) error {
			return (&Tx{txn: txn, store: s}).Scan("", put)
		})
	}
	txn.Discard()
	if err := errors.Join(err, s.closeData(db, false)); err != nil {
		return err
	}
	return s.replaceData(staged, formatVersion, false)
}
