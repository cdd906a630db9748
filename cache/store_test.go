package cache

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func open(tb testing.TB, dir string) *Store {
	s := Open(dir)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func contents(tb testing.TB, s *Store) map[string]string {
	all := map[string]string{}
	must(tb, s.Scan(tb.Context(), "", func(key string, value []byte) error {
		all[key] = string(value)
		return nil
	}))
	return all
}

func increment(tx *Tx, key string) error {
	value, err := tx.Get(key)
	if err != nil {
		return err
	}
	count, _ := strconv.Atoi(string(value))
	return tx.Put(key, []byte(strconv.Itoa(count+1)))
}

func TestOpenTouchesNothingUntilUsed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "store")
	s := Open(dir)
	must(t, s.Close())
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder exists: %v", err)
	}
	if _, err := s.Get(t.Context(), "k"); !errors.Is(err, ErrClosed) {
		t.Errorf("Get after Close: %v", err)
	}
}

func TestEmptyValueDiffersFromAbsent(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.Put(t.Context(), "empty", nil))
	if value, err := s.Get(t.Context(), "empty"); value == nil || err != nil {
		t.Errorf("empty: %v, %v", value, err)
	}
	must(t, s.Delete(t.Context(), "empty"))
	if value, err := s.Get(t.Context(), "empty"); value != nil || err != nil {
		t.Errorf("deleted: %v, %v", value, err)
	}
}

func TestScansAgreeWithASortedMap(t *testing.T) {
	s, random, model := open(t, t.TempDir()), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	word := func(least int) string {
		text := ""
		for range least + random.IntN(4) {
			text += []string{"a", "b", "/", "\x00", "\xff"}[random.IntN(5)]
		}
		return text
	}
	for range 300 {
		keys := Range{Prefix: word(0), After: word(0)}
		keys.Prefix = keys.Prefix[:len(keys.Prefix)/2]
		var got []string
		must(t, s.Update(t.Context(), func(tx *Tx) error {
			put, gone := word(1), word(1)
			model[put] = true
			delete(model, gone)
			return errors.Join(tx.Put(put, nil), tx.Delete(gone), tx.ScanRange(keys, func(key string, _ []byte) error {
				got = append(got, key)
				return nil
			}))
		}))
		want := slices.DeleteFunc(slices.Sorted(maps.Keys(model)), func(key string) bool {
			return !strings.HasPrefix(key, keys.Prefix) || key <= keys.After
		})
		if !slices.Equal(got, want) {
			t.Fatalf("%#v gave %q, want %q", keys, got, want)
		}
	}
}

func TestScanMayWriteAndStop(t *testing.T) {
	s := open(t, t.TempDir())
	for _, key := range []string{"a", "b", "c"} {
		must(t, s.Put(t.Context(), key, nil))
	}
	must(t, s.Scan(t.Context(), "", func(key string, _ []byte) error {
		if key == "c" {
			return Stop
		}
		return s.Delete(t.Context(), key)
	}))
	if got := contents(t, s); !maps.Equal(got, map[string]string{"c": ""}) {
		t.Errorf("left %v", got)
	}
}

func TestGroupedUpdatesKeepOrDropEachAlone(t *testing.T) {
	s, refused := open(t, t.TempDir()), errors.New("refused")
	var group sync.WaitGroup
	for i := range 90 {
		group.Go(func() {
			defer func() { _ = recover() }()
			update := s.Update
			if i%2 == 0 {
				update = s.UpdateSoon
			}
			err := update(t.Context(), func(tx *Tx) error {
				// Enough that a batch overflows its transaction.
				err := errors.Join(increment(tx, "count"), tx.Put(fmt.Sprint("big", i), make([]byte, 60<<10)))
				switch i % 3 {
				case 1:
					return refused
				case 2:
					panic("the caller's fault")
				}
				return err
			})
			if want := []error{nil, refused}[i%3]; !errors.Is(err, want) {
				t.Errorf("update %d: %v, want %v", i, err, want)
			}
		})
	}
	group.Wait()
	if got := contents(t, s); got["count"] != "30" || len(got) != 31 {
		t.Errorf("count %s with %d keys, want 30 with 31", got["count"], len(got))
	}
}

func TestAPatientUpdateThatNobodyJoinsIsKept(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.UpdateSoon(t.Context(), func(tx *Tx) error { return increment(tx, "count") }))
	if got := contents(t, s)["count"]; got != "1" {
		t.Errorf("count %q, want 1", got)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	s := open(t, t.TempDir())
	tooMany := s.Update(t.Context(), func(tx *Tx) (err error) {
		for i := 0; err == nil; i++ {
			err = tx.Put(strconv.Itoa(i), make([]byte, 1000))
		}
		return err
	})
	tooLong := s.Put(t.Context(), "k", make([]byte, MaxValueBytes+1))
	if !errors.Is(tooMany, ErrTooLarge) || !errors.Is(tooLong, ErrTooLarge) || len(contents(t, s)) > 0 {
		t.Errorf("got %v and %v", tooMany, tooLong)
	}
	if s.View(t.Context(), func(tx *Tx) error { return tx.Put("k", nil) }) == nil {
		t.Error("a view wrote")
	}
}

func TestRevisionCountsOnlyOthersWrites(t *testing.T) {
	dir := t.TempDir()
	ours, theirs := open(t, dir), open(t, dir)
	last, err := ours.Revision()
	must(t, err)
	for i, step := range []struct {
		store           *Store
		writes, changes bool
	}{{ours, true, false}, {theirs, false, false}, {theirs, true, true}, {ours, true, false}, {theirs, true, true}} {
		contents(t, step.store)
		if step.writes {
			must(t, step.store.Put(t.Context(), "k", nil))
		}
		now, err := ours.Revision()
		if err != nil || now != last != step.changes {
			t.Errorf("step %d: revision %d after %d, %v", i, now, last, err)
		}
		last = now
	}
}

func TestUnusableStoresSayWhy(t *testing.T) {
	newer, file := t.TempDir(), filepath.Join(t.TempDir(), "file")
	must(t, errors.Join(Open(newer).writeFormat(formatVersion+1), os.WriteFile(file, nil, 0o600)))
	full := open(t, t.TempDir())
	must(t, full.Put(t.Context(), "kept", nil))
	full.freeSpace = func(string) (uint64, error) { return 1 << 20, nil }
	for want, s := range map[string]*Store{
		"upgrade dowse": open(t, newer), "make that folder writable": open(t, filepath.Join(file, "store")),
		"disk is full": full,
	} {
		if err := s.Put(t.Context(), "k", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	full.freeSpace = freeSpace
	if got := contents(t, full); !maps.Equal(got, map[string]string{"kept": ""}) {
		t.Errorf("after the disk was full: %v", got)
	}
}

func TestWaitingEndsWithTheContext(t *testing.T) {
	s := open(t, t.TempDir())
	stuck := flock.New(s.path("hold.lock"))
	must(t, stuck.Lock())
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := s.Put(ctx, "k", nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	must(t, stuck.Unlock())
	must(t, s.Put(t.Context(), "k", nil))
}

// diskUse leaves out the files that an open database maps ahead of use.
func diskUse(tb testing.TB, dir string) (files int, size int64) {
	entries, err := os.ReadDir(filepath.Join(dir, dataDir))
	must(tb, err)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.Size() != 4*MaxValueBytes && filepath.Ext(entry.Name()) != ".mem" {
			files, size = files+1, size+info.Size()
		}
	}
	return files, size
}

func TestOverwritesDoNotGrowAnOpenStore(t *testing.T) {
	for name, valueBytes := range map[string]int{"small values": 10 << 10, "large values": 100 << 10} {
		dir, peak := t.TempDir(), int64(0)
		s, value := open(t, dir), make([]byte, valueBytes)
		for range scaled(160) {
			must(t, s.Update(t.Context(), func(tx *Tx) (err error) {
				for i := 0; i < 1<<20/valueBytes && err == nil; i++ {
					err = tx.Put(strconv.Itoa(i), value)
				}
				return err
			}))
			_, size := diskUse(t, dir)
			peak = max(peak, size)
		}
		t.Logf("%s: at most %d MB", name, peak>>20)
		if peak > 100<<20 {
			t.Errorf("%s: 1 MB of live data grew past 100 MB", name)
		}
	}
}

func TestBriefUsesDoNotPileUpFiles(t *testing.T) {
	dir := t.TempDir()
	for i := range 40 {
		s := Open(dir)
		must(t, errors.Join(s.Put(t.Context(), fmt.Sprintf("%04d", i), nil), s.Close()))
	}
	if files, _ := diskUse(t, dir); files > 20 || len(contents(t, open(t, dir))) != 40 {
		t.Errorf("%d files", files)
	}
}

func TestRestoreReplacesAllOrNothing(t *testing.T) {
	from, dir := open(t, t.TempDir()), t.TempDir()
	to, bystander := open(t, dir), open(t, dir)
	must(t, errors.Join(from.Put(t.Context(), "a", nil), from.Put(t.Context(), "b", make([]byte, 1<<20)),
		bystander.Put(t.Context(), "old", nil)))
	var backup, newer bytes.Buffer
	must(t, from.Backup(t.Context(), &backup))
	zipped := gzip.NewWriter(&newer)
	fmt.Fprintf(zipped, backupHeader, formatVersion+1)
	must(t, zipped.Close())
	for want, bad := range map[string][]byte{
		"cut short": backup.Bytes()[:backup.Len()-4], "not a file that": []byte("hello"), "newer dowse": newer.Bytes(),
	} {
		err := to.Restore(t.Context(), bytes.NewReader(bad))
		if err == nil || !strings.Contains(err.Error(), want) || len(contents(t, to)) != 1 {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
	must(t, to.Restore(t.Context(), &backup))
	if !maps.Equal(contents(t, bystander), contents(t, from)) {
		t.Error("the restored store differs")
	}
}

func TestRestoreKilledBetweenRenamesLeavesTheOldStore(t *testing.T) {
	s := Open(t.TempDir())
	must(t, errors.Join(s.Put(t.Context(), "old", nil), s.Close(), os.Rename(s.path(dataDir), s.path(replacedDir))))
	if got := contents(t, open(t, s.dir)); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, writers := range []int{1, 64} {
		b.Run(fmt.Sprint(writers, " writers"), func(b *testing.B) {
			s := open(b, b.TempDir())
			var group sync.WaitGroup
			for w := range writers {
				group.Go(func() {
					for i := w; i < b.N; i += writers {
						if err := s.Update(b.Context(), func(tx *Tx) error {
							return increment(tx, strconv.Itoa(i%10_000))
						}); err != nil {
							b.Error(err)
						}
					}
				})
			}
			group.Wait()
		})
	}
}

// BenchmarkCommand is one open, write and close of a store of 10,000 kilobyte values.
func BenchmarkCommand(b *testing.B) {
	for name, busy := range map[string]bool{"alone": false, "beside a busy server": true} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			server := open(b, dir)
			rewrite := func(i int) error { return server.Put(b.Context(), strconv.Itoa(i%10_000), make([]byte, 1000)) }
			for i := range 10_000 {
				must(b, rewrite(i))
			}
			go func() {
				for i := 0; busy && rewrite(i*7919) == nil; i++ {
					time.Sleep(time.Millisecond)
				}
			}()
			for b.Loop() {
				s := Open(dir)
				must(b, errors.Join(s.Put(b.Context(), "recipe", nil), s.Close()))
			}
		})
	}
}
