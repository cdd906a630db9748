package cache

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dgraph-io/badger/v4"
)

// A backup is gzip, whose checksum shows damage, of this line and then each
// key and value behind its length.
const backupHeader = "dowse backup %d\n"

// Backup writes a snapshot of the store to w. It goes through a temporary
// file, so that a slow w keeps no other process waiting.
func (s *Store) Backup(ctx context.Context, w io.Writer) error {
	spool, err := os.CreateTemp("", "dowse-backup-")
	if err != nil {
		return fmt.Errorf("back up the store: %w", err)
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	if err := s.View(ctx, func(tx *Tx) error { return dump(ctx, tx, spool) }); err != nil {
		return fmt.Errorf("back up the store: %w", err)
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	zipped := gzip.NewWriter(w)
	if _, err := io.Copy(zipped, spool); err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return zipped.Close()
}

func dump(ctx context.Context, tx *Tx, w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, backupHeader, formatVersion)
	var record []byte
	err := tx.Scan("", func(key string, value []byte) error {
		record = append(binary.AppendUvarint(record[:0], uint64(len(key))), key...)
		record = append(binary.AppendUvarint(record, uint64(len(value))), value...)
		_, err := out.Write(record)
		return errors.Join(err, ctx.Err())
	})
	return errors.Join(err, out.Flush())
}

// Restore replaces all that the store holds with a backup. A backup that is
// damaged or cut short changes nothing.
func (s *Store) Restore(ctx context.Context, r io.Reader) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return s.cannotOpen(err)
	}
	staged, err := os.MkdirTemp(s.dir, "restore-")
	if err != nil {
		return s.cannotOpen(err)
	}
	defer os.RemoveAll(staged)
	if err := s.stage(ctx, staged, r); err != nil {
		return fmt.Errorf("restore: %w; the store is unchanged", err)
	}
	return s.alone(func() error {
		if err := s.release(); err != nil {
			return err
		}
		t, err := s.lock(ctx)
		if err != nil {
			return err
		}
		return errors.Join(s.replaceData(staged), t.hold.Unlock())
	})
}

func (s *Store) replaceData(staged string) error {
	if err := errors.Join(s.undoHalfRestore(), s.stamp()); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(s.path(replacedDir)), os.MkdirAll(s.path(dataDir), 0o700)); err != nil {
		return err
	}
	if err := os.Rename(s.path(dataDir), s.path(replacedDir)); err != nil {
		return err
	}
	if err := os.Rename(staged, s.path(dataDir)); err != nil {
		return err
	}
	return os.RemoveAll(s.path(replacedDir))
}

func (s *Store) stage(ctx context.Context, dir string, r io.Reader) error {
	in, err := openBackup(r)
	if err != nil {
		return err
	}
	if err := s.checkSpace(0); err != nil {
		return err
	}
	db, err := openBadger(dir)
	if err != nil {
		return err
	}
	return errors.Join(s.load(ctx, db, in), db.Close())
}

func openBackup(r io.Reader) (*bufio.Reader, error) {
	notBackup := errors.New("this is not a file that dowse backup wrote")
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, notBackup
	}
	in, version := bufio.NewReader(unzipped), 0
	if _, err := fmt.Fscanf(in, backupHeader, &version); err != nil {
		return nil, notBackup
	} else if version > formatVersion {
		return nil, fmt.Errorf("the backup was %w", ErrNewer)
	}
	return in, nil
}

func (s *Store) load(ctx context.Context, db *badger.DB, in *bufio.Reader) error {
	writes := db.NewWriteBatch()
	defer writes.Cancel()
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return writes.Flush()
		}
		key, keyErr := readField(in, MaxKeyBytes)
		value, valueErr := readField(in, MaxValueBytes)
		if keyErr != nil || valueErr != nil {
			return errors.New("the backup is damaged or cut short")
		}
		if err := errors.Join(ctx.Err(), s.checkSpace(len(value))); err != nil {
			return err
		}
		if err := writes.Set(append([]byte(userSpace), key...), value); err != nil {
			return err
		}
	}
}

func readField(in *bufio.Reader, limit uint64) ([]byte, error) {
	length, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	} else if length > limit {
		return nil, ErrTooLarge
	}
	field := make([]byte, length)
	_, err = io.ReadFull(in, field)
	return field, err
}
