package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
)

const (
	// openMark is in the data folder from opening to closing, and so after a crash.
	openMark = "OPEN"
	// leftoverSuffix marks what a crash left half made. Badger ignores such files.
	leftoverSuffix = ".leftover"
)

// A flaw is damage to one file.
type flaw struct{ file, what string }

func (f flaw) Error() string { return filepath.Join(dataDir, f.file) + " " + f.what }

// An inspector checks badger's files before badger sees them. Left to itself,
// badger deletes the tables that its manifest does not list, cuts a log off at
// the first bad entry, and panics on a bad table where nothing can recover.
type inspector struct {
	dir    string
	sound  map[string]fs.FileInfo // the files that have passed, as they were then
	buffer bytes.Buffer
}

// An inspection is one look at all of the files.
type inspection struct {
	*inspector
	names   []string // in order
	crashed bool
	// mends are made only once everything has passed, so that damaged data stays as it is.
	mends []func() error
}

// inspect returns a [flaw] for damage. written says that the store has held data.
func (in *inspector) inspect(written bool) error {
	entries, err := os.ReadDir(in.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	defer in.dropBuffer()
	look := &inspection{inspector: in}
	for _, entry := range entries {
		look.names = append(look.names, entry.Name())
	}
	in.forgetAllBut(look.names)
	look.crashed = look.has(openMark) || look.has("LOCK") || len(look.ending(".mem")) > 0
	if !look.has(badger.ManifestFilename) {
		if written || len(look.ending(".sst"))+len(look.ending(".vlog"))+len(look.ending(".mem")) > 0 {
			return flaw{badger.ManifestFilename, "is missing"}
		}
		return nil
	}
	for _, step := range []func() error{look.tables, look.logs, look.registry, look.statistics} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, mend := range look.mends {
		if err := mend(); err != nil {
			return err
		}
	}
	return nil
}

func (in *inspector) forgetAllBut(names []string) {
	kept := map[string]fs.FileInfo{}
	for _, name := range names {
		if info, ok := in.sound[name]; ok {
			kept[name] = info
		}
	}
	in.sound = kept
}

func (in *inspector) dropBuffer() { in.buffer = bytes.Buffer{} }

func (in *inspector) path(name string) string { return filepath.Join(in.dir, name) }

// check reads a file, unless this process has found it sound and it has not changed since.
func (in *inspector) check(name string, isSound func(data []byte) bool) error {
	now, err := os.Stat(in.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return flaw{name, "is missing"}
	} else if err != nil {
		return err
	}
	then := in.sound[name]
	if then != nil && os.SameFile(then, now) && then.Size() == now.Size() && then.ModTime().Equal(now.ModTime()) {
		return nil
	}
	data, err := in.read(name)
	if err != nil {
		return err
	} else if !isSound(data) {
		return flaw{name, "is corrupt or cut short"}
	}
	in.sound[name] = now
	return nil
}

// read returns bytes that last until the next call.
func (in *inspector) read(name string) ([]byte, error) {
	file, err := os.Open(in.path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in.buffer.Reset()
	if info, err := file.Stat(); err == nil {
		in.buffer.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := in.buffer.ReadFrom(file); err != nil {
		return nil, flaw{name, fmt.Sprintf("cannot be read (%v)", err)}
	}
	return in.buffer.Bytes(), nil
}

func (look *inspection) has(name string) bool { return slices.Contains(look.names, name) }

func (look *inspection) ending(extension string) []string {
	other := func(name string) bool { return filepath.Ext(name) != extension }
	return slices.DeleteFunc(slices.Clone(look.names), other)
}

func (look *inspection) manifest() (manifest badger.Manifest, err error) {
	file, err := os.Open(look.path(badger.ManifestFilename))
	if err != nil {
		return manifest, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return manifest, err
	}
	manifest, whole, err := badger.ReplayManifestFile(file, 0, badger.Options{})
	if err != nil || whole < info.Size() && !look.crashed {
		return manifest, flaw{badger.ManifestFilename, "is corrupt or cut short"}
	}
	return manifest, nil
}

func (look *inspection) tables() error {
	manifest, err := look.manifest()
	if err != nil {
		return err
	}
	for _, name := range look.ending(".sst") {
		id, isTable := table.ParseFileID(name)
		if _, listed := manifest.Tables[id]; listed || !isTable {
			continue
		}
		// A crash can leave a table that is not listed yet, or no longer. Only the first can precede all others.
		if !look.crashed || manifest.Creations == 0 && id > 1 {
			return flaw{badger.ManifestFilename, "does not list " + name}
		}
		look.mends = append(look.mends, func() error {
			return os.Rename(look.path(name), look.path(name+leftoverSuffix))
		})
	}
	for id := range manifest.Tables {
		if err := look.check(table.IDToFilename(id), checkTable); err != nil {
			return err
		}
	}
	return nil
}

func checkTable(data []byte) bool {
	return contained(func() error {
		t, err := table.OpenInMemoryTable(data, 0, &table.Options{ChkMode: options.OnBlockRead})
		if err != nil {
			return err
		}
		return t.VerifyChecksum()
	}) == nil
}

func (look *inspection) registry() error {
	if !look.has(badger.KeyRegistryFileName) {
		return nil // badger makes it again, since it holds no key
	}
	if _, err := look.read(badger.KeyRegistryFileName); err != nil {
		return err
	}
	err := contained(func() error {
		_, err := badger.OpenKeyRegistry(badger.KeyRegistryOptions{Dir: look.dir, ReadOnly: true})
		return err
	})
	if err != nil {
		return flaw{badger.KeyRegistryFileName, "is corrupt or cut short"}
	}
	return nil
}

// statistics resets badger's count of the dead bytes in each log, if it would
// make badger panic or loop. The file has no checksum, and holds no data.
func (look *inspection) statistics() error {
	const name, leastBytes, slotBytes = "DISCARD", 1 << 20, 16
	if !look.has(name) {
		return nil
	}
	data, err := look.read(name)
	if err != nil {
		return err
	}
	sound := len(data) >= leastBytes && len(data)%slotBytes == 0
	for last := uint64(0); sound && len(data) > 0; data = data[slotBytes:] {
		log := binary.BigEndian.Uint64(data)
		if log == 0 {
			break
		}
		sound, last = last < log && log <= math.MaxUint32, log
	}
	if !sound {
		look.mends = append(look.mends, func() error { return os.Remove(look.path(name)) })
	}
	return nil
}
