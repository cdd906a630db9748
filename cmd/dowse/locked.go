package main

import (
	"context"
	"fmt"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/watch"
)

// locked returns a line for each watch and batch run whose secrets cannot be decrypted.
func (s *state) locked(ctx context.Context) (lines []string, err error) {
	err = s.service().Watches.List(ctx, "", func(w *watch.Watch) error {
		if w.Health == watch.Locked {
			lines = append(lines, fmt.Sprintf("watch %q: %s", w.Name, w.Problem))
		}
		return nil
	})
	if err != nil || s.local == nil {
		return lines, err
	}
	runs, err := batchesOf(s.service()).Runs(ctx)
	for _, run := range runs {
		if run.Locked {
			lines = append(lines, fmt.Sprintf("batch run %s: %v", run.ID, batch.ErrLocked))
		}
	}
	return lines, err
}
