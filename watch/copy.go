package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// copyBytes bounds the history that one commit of a copy carries.
const copyBytes = 256 << 10

// Copy copies every watch, with its history and its undelivered alerts, from one
// back end to another, and returns how many there were. Where a name is taken it
// replaces that watch if told to, and otherwise fails with [ErrExists] and copies nothing.
func Copy(ctx context.Context, from, to Backend, replace bool) (count int, err error) {
	if !replace {
		if err := checkFree(ctx, from, to); err != nil {
			return 0, err
		}
	}
	err = from.Each(ctx, "", func(w *Watch) error {
		count++
		return copyWatch(ctx, from, to, w)
	})
	if err != nil {
		return count, err
	}
	return count, from.Undelivered(ctx, func(d Delivery) error { return copyDelivery(ctx, to, d) })
}

func checkFree(ctx context.Context, from, to Backend) error {
	return from.Each(ctx, "", func(w *Watch) error {
		_, err := to.Load(ctx, w.Name)
		if err == nil {
			return named(w.Name, ErrExists)
		} else if errors.Is(err, ErrNotFound) {
			return nil
		}
		return err
	})
}

// copyWatch keeps the copy paused until it has all of its history.
func copyWatch(ctx context.Context, from, to Backend, w *Watch) error {
	taken, err := to.Load(ctx, w.Name)
	if err == nil {
		err = to.Remove(ctx, taken)
	}
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	twin := *w
	twin.Revision, twin.Paused, twin.Due = 0, true, time.Time{}
	commit, size := Commit{Watch: &twin}, 0
	err = from.History(ctx, w, func(entry Entry) (err error) {
		if entry.Number > w.Entries { // made since w was loaded
			return nil
		}
		data, _ := json.Marshal(entry) // it holds only plain data
		size += len(data)
		if size > copyBytes {
			err = to.Commit(ctx, commit)
			commit.Entries, size = nil, len(data)
		}
		commit.Entries = append(commit.Entries, entry)
		return err
	})
	twin.Paused, twin.Due = w.Paused, w.Due
	if err == nil {
		err = to.Commit(ctx, commit)
	}
	if err != nil {
		return fmt.Errorf("copy %w", named(w.Name, err))
	}
	return nil
}

func copyDelivery(ctx context.Context, to Backend, d Delivery) error {
	for {
		w, err := to.Load(ctx, d.Alert.Watch)
		if errors.Is(err, ErrNotFound) || err == nil && d.Number/alertsPerEntry > w.Entries {
			return nil // the watch is gone, or its copy will see the change itself
		} else if err != nil {
			return err
		}
		if err := to.Commit(ctx, Commit{Watch: w, Deliveries: []Delivery{d}}); !errors.Is(err, ErrConflict) {
			return err
		}
	}
}
