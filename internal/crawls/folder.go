package crawls

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/dowse/dowse/internal/atomicfile"
	"github.com/dowse/dowse/internal/retry"
)

const (
	// deleted ends the name of a log's folder while it is being removed.
	deleted    = ".deleted"
	afterError = 5 * time.Second
)

// A Folder is a [Store] on one machine, with a folder for each log and a file for each entry. Processes may share it.
type Folder struct {
	dir   string
	begun chan struct{} // holds a token once this process has begun a log
}

// NewFolder returns the store in dir, which is made when a crawl is first started.
func NewFolder(dir string) *Folder { return &Folder{dir, make(chan struct{}, 1)} }

func (f *Folder) path(id string, number int) string {
	return filepath.Join(f.dir, id, fmt.Sprintf("%d.json", number))
}

func (f *Folder) has(id string, number int) bool {
	_, err := os.Stat(f.path(id, number))
	return err == nil
}

// Append implements [Store].
func (f *Folder) Append(ctx context.Context, entry Entry) error {
	id, number := entry.Crawl.ID, entry.Number
	if number == 0 {
		if err := os.MkdirAll(filepath.Join(f.dir, id), 0o700); err != nil {
			return err
		}
		defer f.wake()
	}
	lock := flock.New(filepath.Join(f.dir, id, "write.lock"))
	if _, err := lock.TryLockContext(ctx, time.Millisecond); errors.Is(err, fs.ErrNotExist) {
		return ErrTaken
	} else if err != nil {
		return err
	}
	defer lock.Close()
	if f.has(id, number) || number > 0 && !f.has(id, number-1) {
		return ErrTaken
	}
	write := func(w io.Writer) error { return json.NewEncoder(w).Encode(entry) }
	return atomicfile.Write(f.path(id, number), 0o600, write)
}

func (f *Folder) wake() {
	select {
	case f.begun <- struct{}{}:
	default:
	}
}

// Entry implements [Store].
func (f *Folder) Entry(_ context.Context, id string, number int) (entry Entry, _ error) {
	data, err := os.ReadFile(f.path(id, number))
	if errors.Is(err, fs.ErrNotExist) {
		return entry, ErrNotFound
	} else if err != nil {
		return entry, err
	}
	if err := json.Unmarshal(data, &entry); err != nil {
		return entry, fmt.Errorf("%w: %s is damaged; delete its folder", errUnreadable, f.path(id, number))
	}
	return entry, nil
}

// Last implements [Store]. Entries have no gaps, so it needs no listing.
func (f *Folder) Last(ctx context.Context, id string) (Entry, error) {
	beyond := 1
	for f.has(id, beyond) {
		beyond *= 2
	}
	return f.Entry(ctx, id, sort.Search(beyond, func(number int) bool { return !f.has(id, number+1) }))
}

// IDs implements [Store]. It also finishes a removal that was cut short.
func (f *Folder) IDs(context.Context) (ids []string, _ error) {
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), deleted) {
			_ = os.RemoveAll(filepath.Join(f.dir, entry.Name())) // the next call tries again
		} else if f.has(entry.Name(), 0) {
			ids = append(ids, entry.Name())
		}
	}
	return ids, err
}

// Remove implements [Store].
func (f *Folder) Remove(ctx context.Context, id string) error {
	dir := filepath.Join(f.dir, id)
	if err := os.Rename(dir, dir+deleted); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err := f.IDs(ctx)
	return err
}

// Serve implements [Store]. It looks for logs when it starts, and when this process begins one.
func (f *Folder) Serve(ctx context.Context, lead func(context.Context, string) error, warn func(error)) error {
	var leaders sync.WaitGroup
	defer leaders.Wait()
	for served := map[string]bool{}; ctx.Err() == nil; {
		ids, err := f.IDs(ctx)
		if err != nil {
			warn(err)
		}
		listed := map[string]bool{}
		for _, id := range ids {
			listed[id] = true
			if !served[id] {
				leaders.Go(func() { f.serve(ctx, id, lead, warn) })
			}
		}
		if err == nil {
			served = listed
		}
		select {
		case <-f.begun:
		case <-ctx.Done():
		}
	}
	return nil
}

// serve waits for a lock, which the system gives up for a process that is killed.
func (f *Folder) serve(ctx context.Context, id string, lead func(context.Context, string) error, warn func(error)) {
	lock := flock.New(filepath.Join(f.dir, id, "lead.lock"))
	defer lock.Close()
	for {
		_, err := lock.TryLockContext(ctx, time.Second)
		if err == nil {
			err = lead(ctx, id)
		}
		if err == nil || ctx.Err() != nil || !f.has(id, 0) {
			return
		}
		warn(err)
		_ = retry.Sleep(ctx, afterError)
	}
}
