package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/watch"
)

// The sizes of one stretch of watches or of history.
const (
	defaultLimit = 100
	maxLimit     = 1000
)

var errEnough = errors.New("the stretch is full")

// AddWatch reads a page and stores a watch on it, as [watch.Service.Add] does.
func (s *Service) AddWatch(ctx context.Context, spec watch.Spec) (watch.Outcome, error) {
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return watch.Outcome{}, err
	}
	defer done()
	return s.Watches.Add(ctx, spec, watch.AddOptions{})
}

// A WatchRequest is a [watch.Spec] that tells an interval of 0 from none, and takes a schema.
type WatchRequest struct {
	watch.Spec
	Every *watch.Duration `json:"every,omitempty"`
	// Schema is a JSON Schema in place of the want.
	Schema json.RawMessage `json:"schema,omitempty"`
}

// Checked returns the spec, unless the request asks for an interval of 0.
func (r WatchRequest) Checked() (_ watch.Spec, err error) {
	if given(r.Schema) && r.Want != nil {
		return r.Spec, Invalid("give want or schema, not both")
	} else if given(r.Schema) {
		r.Want, err = Wanted{Schema: r.Schema}.Parse()
	}
	if err != nil {
		return r.Spec, err
	}
	if r.Every == nil {
		return r.Spec, nil
	} else if *r.Every == 0 && r.Cron == "" {
		return r.Spec, watch.ErrNoInterval
	}
	r.Spec.Every = *r.Every
	return r.Spec, nil
}

// CheckWatch reads a watch now, as [watch.Service.Check] does.
func (s *Service) CheckWatch(ctx context.Context, name string) (watch.Outcome, error) {
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return watch.Outcome{}, err
	}
	defer done()
	return s.Watches.Check(ctx, name)
}

// A WatchEdit changes the parts of a watch that it names.
type WatchEdit struct {
	watch.Changes
	// Values are some of those of the watch's browse task.
	Values agent.Values `json:"values,omitempty"`
}

// EditWatch changes a watch, as [watch.Service.Apply] does. One that is corrected is then read at once.
func (s *Service) EditWatch(ctx context.Context, name string, edit WatchEdit) (*watch.Watch, error) {
	changes := edit.Changes
	changes.Values, changes.Local = edit.Values, s.config.Local
	w, err := s.Watches.Apply(ctx, name, changes)
	if err != nil || !changes.Corrects() {
		return w, err
	}
	// The edit stands, and the next check does what this one could not.
	outcome, _ := s.CheckWatch(ctx, name)
	return cmp.Or(outcome.Watch, w), nil
}

// A History is a stretch of a watch's entries, oldest first.
type History struct {
	Entries []watch.Entry `json:"entries"`
	Earlier int64         `json:"earlier,omitempty"` // the number to ask for those before, if there are any
}

// History returns the last entries of a watch, up to limit, whose numbers are
// under before. A before of 0 gives the latest.
func (s *Service) History(ctx context.Context, name string, before int64, limit int) (*History, error) {
	limit, err := checkLimit(limit)
	if err != nil {
		return nil, err
	}
	entries, dropped := []watch.Entry{}, false
	err = s.Watches.History(ctx, name, func(entry watch.Entry) error {
		if before > 0 && entry.Number >= before {
			return errEnough
		}
		entries = append(entries, entry)
		if len(entries) > limit {
			entries, dropped = entries[1:], true
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	history := &History{Entries: slices.Clip(entries)}
	if dropped {
		history.Earlier = entries[0].Number
	}
	return history, nil
}

func checkLimit(limit int) (int, error) {
	if limit < 0 || limit > maxLimit {
		return 0, Invalid("limit goes from 1 to %d", maxLimit)
	}
	return cmp.Or(limit, defaultLimit), nil
}
