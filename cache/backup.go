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
	fmt.Fprintf(out, backupHeader, tx.format)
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
// damaged or cut short changes nothing. A damaged store is kept: see [Store.SetAside].
func (s *Store) Restore(ctx context.Context, r io.Reader) error {
	in, format, err := openBackup(r)
	if err != nil {
		return unchanged(err)
	}
	// What cannot be read to its end is kept, whatever the cause.
	keepOld := s.Verify(ctx) != nil
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return s.cannotOpen(err)
	}
	staged, err := os.MkdirTemp(s.dir, stagedPrefix)
	if err != nil {
		return s.cannotOpen(err)
	}
	defer os.RemoveAll(staged)
	err = s.stage(ctx, staged, format, func(put func(string, []byte) error) error { return load(in, put) })
	if err != nil {
		return unchanged(err)
	}
	return s.alone(func() error {
		err := s.release()
		if errors.Is(err, ErrDamaged) {
			keepOld = true
		} else if err != nil {
			return err
		}
		t, err := s.lock(ctx)
		if err != nil {
			return err
		}
		return errors.Join(s.replaceData(staged, s.upgraded(format), keepOld), t.hold.Unlock())
	})
}

func unchanged(err error) error { return fmt.Errorf("restore: %w; the store is unchanged", err) }

func openBackup(r io.Reader) (in *bufio.Reader, format int, err error) {
	notBackup := errors.New("this is not a file that dowse backup wrote")
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, 0, notBackup
	}
	in = bufio.NewReader(unzipped)
	if _, err := fmt.Fscanf(in, backupHeader, &format); err != nil {
		return nil, 0, notBackup
	} else if format > formatVersion {
		return nil, 0, fmt.Errorf("the backup was %w", ErrNewer)
	}
	return in, format, nil
}

func load(in *bufio.Reader, put func(key string, value []byte) error) error {
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		key, keyErr := readField(in, MaxKeyBytes)
		value, valueErr := readField(in, MaxValueBytes)
		if keyErr != nil || valueErr != nil {
			return errors.New("the backup is damaged or cut short")
		}
		if err := put(string(key), value); err != nil {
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
