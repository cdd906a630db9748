package cache

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// filled returns a closed store of a table and a log of large values, with what it holds and a backup.
func filled(t *testing.T) (dir string, want map[string]string, backup []byte) {
	s := Open(t.TempDir())
	must(t, s.Update(t.Context(), func(tx *Tx) (err error) {
		for i := range 20 {
			err = errors.Join(err, tx.Put(fmt.Sprint("watch/", i), bytes.Repeat([]byte{byte('a' + i)}, 500)))
		}
		return errors.Join(err, tx.Put("large", bytes.Repeat([]byte("large"), 14_000)))
	}))
	var saved bytes.Buffer
	want = contents(t, s)
	must(t, errors.Join(s.Backup(t.Context(), &saved), s.Close()))
	return s.dir, want, saved.Bytes()
}

func copyOf(t *testing.T, dir string) string {
	twin := t.TempDir()
	must(t, os.CopyFS(twin, os.DirFS(dir)))
	return twin
}

func only(t *testing.T, dir, pattern string) string {
	files, _ := filepath.Glob(filepath.Join(dir, dataDir, pattern))
	if len(files) != 1 {
		t.Fatalf("%s is %q", pattern, files)
	}
	return files[0]
}

// dataFiles returns the files that hold data, by name. An empty log holds none.
func dataFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		if len(data) > logHeaderBytes && entry.Name() != "DISCARD" {
			files[entry.Name()] = string(data)
		}
	}
	return files
}

func flip(file string, at int) error {
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	one := make([]byte, 1)
	_, readErr := f.ReadAt(one, int64(at))
	one[0] ^= 0x10
	_, writeErr := f.WriteAt(one, int64(at))
	return errors.Join(readErr, writeErr, f.Close())
}

func TestDamageIsNamedKeptAndRestoredOver(t *testing.T) {
	sound, want, backup := filled(t)
	harms := map[string]func(file string, size int) error{
		"removed":            func(file string, _ int) error { return os.Remove(file) },
		"emptied":            func(file string, _ int) error { return os.Truncate(file, 0) },
		"cut to 8 bytes":     func(file string, _ int) error { return os.Truncate(file, 8) },
		"halved":             func(file string, size int) error { return os.Truncate(file, int64(size/2)) },
		"flipped at first":   func(file string, _ int) error { return flip(file, 0) },
		"flipped midway":     func(file string, size int) error { return flip(file, size/2) },
		"flipped at the end": func(file string, size int) error { return flip(file, size-1) },
	}
	for _, pattern := range []string{"MANIFEST", "*.sst", "*.vlog", "KEYREGISTRY", "DISCARD"} {
		for name, harm := range harms {
			t.Run(pattern+" "+name, func(t *testing.T) {
				dir := copyOf(t, sound)
				file := only(t, dir, pattern)
				info, err := os.Stat(file)
				must(t, errors.Join(err, harm(file, int(info.Size()))))
				before, s := dataFiles(t, filepath.Dir(file)), open(t, dir)
				err = s.Verify(t.Context())
				if pattern == "DISCARD" || pattern == "KEYREGISTRY" && err == nil {
					must(t, err)
					if !maps.Equal(contents(t, s), want) {
						t.Error("a file that holds no data cost some")
					}
					return
				}
				if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), strings.Trim(pattern, "*")) {
					t.Fatalf("got %v", err)
				}
				must(t, s.Restore(t.Context(), bytes.NewReader(backup)))
				if kept := s.SetAside(); len(kept) != 1 || !maps.Equal(dataFiles(t, kept[0]), before) {
					t.Errorf("the damaged files were not kept as they were: %q", kept)
				}
				if !maps.Equal(contents(t, s), want) {
					t.Error("the restored store differs")
				}
			})
		}
	}
}

func TestNoByteOfATableCanPanicTheCheck(t *testing.T) {
	dir, _, _ := filled(t)
	data, err := os.ReadFile(only(t, dir, "*.sst"))
	must(t, err)
	for at := range data {
		data[at] ^= 1 << (at % 8)
		if checkTable(data) {
			t.Errorf("a flip in byte %d of %d passed", at, len(data))
		}
		data[at] ^= 1 << (at % 8)
		if checkTable(data[:at:at]) {
			t.Errorf("the first %d bytes passed", at)
		}
	}
	if !checkTable(data) {
		t.Error("the whole table failed")
	}
}

func TestALostDataFolderIsDamage(t *testing.T) {
	dir, _, _ := filled(t)
	must(t, os.RemoveAll(filepath.Join(dir, dataDir)))
	if err := open(t, dir).Verify(t.Context()); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestDamageWhileOpenIsNotCompactedAway(t *testing.T) {
	dir, want, backup := filled(t)
	s, file := open(t, dir), only(t, dir, "*.sst")
	must(t, s.Put(t.Context(), "watch/1", nil))
	must(t, os.Truncate(file, 100))
	if err := s.Verify(t.Context()); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
	must(t, s.Restore(t.Context(), bytes.NewReader(backup)))
	_, err := os.Stat(filepath.Join(s.SetAside()[0], filepath.Base(file)))
	must(t, err)
	if !maps.Equal(contents(t, s), want) {
		t.Error("the restored store differs")
	}
}

// crashed returns a store as a kill leaves it, with five writes that are only in the log.
func crashed(t *testing.T) string {
	dir, _, _ := filled(t)
	s, twin := open(t, dir), ""
	for i := range 5 {
		must(t, s.Put(t.Context(), fmt.Sprint("recent", i), []byte("value")))
	}
	must(t, s.View(t.Context(), func(*Tx) error {
		twin = copyOf(t, dir)
		return nil
	}))
	return twin
}

func TestACrashIsToldFromDamage(t *testing.T) {
	inLog := func(dir, key string) error {
		data, err := os.ReadFile(only(t, dir, "*.mem"))
		return errors.Join(err, flip(only(t, dir, "*.mem"), bytes.Index(data, []byte(key))))
	}
	for name, tt := range map[string]struct {
		harm func(dir string) error
		keys int // 0 for damage
	}{
		"a torn last write": {func(dir string) error { return inLog(dir, "recent4") }, 25},
		"a half-made table": {func(dir string) error {
			return os.WriteFile(filepath.Join(dir, dataDir, "000099.sst"), []byte("half"), 0o600)
		}, 26},
		"an earlier write flipped": {func(dir string) error { return inLog(dir, "recent1") }, 0},
		"the log cut short":        {func(dir string) error { return os.Truncate(only(t, dir, "*.mem"), 100) }, 0},
		"the manifest cut short":   {func(dir string) error { return os.Truncate(only(t, dir, "MANIFEST"), 16) }, 0},
	} {
		dir := crashed(t)
		must(t, tt.harm(dir))
		s := open(t, dir)
		err := s.Verify(t.Context())
		if errors.Is(err, ErrDamaged) != (tt.keys == 0) || tt.keys > 0 && len(contents(t, s)) != tt.keys {
			t.Errorf("%s: got %v", name, err)
		} else if tt.keys > 0 {
			only(t, dir, "*"+leftoverSuffix)
		}
	}
}

func TestUpgradeLeavesNoOldValueOrChangesNothing(t *testing.T) {
	dir, want, _ := filled(t)
	must(t, os.WriteFile(filepath.Join(dir, "format"), []byte("1\n"), 0o600))
	must(t, os.CopyFS(filepath.Join(dir, stagedPrefix+"killed"), os.DirFS(filepath.Join(dir, dataDir))))
	refused := errors.New("refused")
	failing := Open(dir, func(string, []byte) ([]byte, error) { return nil, refused })
	if err := failing.Verify(t.Context()); !errors.Is(err, refused) || !maps.Equal(contents(t, open(t, dir)), want) {
		t.Fatalf("a failing upgrade gave %v", err)
	}
	calls := 0
	for range 2 {
		s := Open(dir, func(_ string, value []byte) ([]byte, error) {
			calls++
			return bytes.ToUpper(value), nil
		})
		if got := contents(t, s); calls != len(want) || got["large"] != strings.ToUpper(want["large"]) {
			t.Errorf("%d entries were upgraded in %d calls", len(got), calls)
		}
		must(t, s.Close())
	}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if bytes.Contains(data, []byte("largelarge")) || bytes.Contains(data, []byte("bbbbbbbb")) {
			t.Errorf("%s holds an old value", name)
		}
		return err
	}))
}
