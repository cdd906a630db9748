package api

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/read"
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

// CheckWatch reads a watch now, as [watch.Service.Check] does.
func (s *Service) CheckWatch(ctx context.Context, name string) (watch.Outcome, error) {
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return watch.Outcome{}, err
	}
	defer done()
	return s.Watches.Check(ctx, name)
}

// A WatchEdit changes the parts of a watch that it names. Setting one of
// Every and Cron drops the other.
type WatchEdit struct {
	Every   *watch.Duration `json:"every,omitempty"`
	Cron    *string         `json:"cron,omitempty"`
	Zone    *string         `json:"zone,omitempty"`
	When    *[]string       `json:"when,omitempty"`
	Confirm *int            `json:"confirm,omitempty"`
	Notify  *[]string       `json:"notify,omitempty"`
	Secret  *string         `json:"secret,omitempty"`
	Keep    *watch.Duration `json:"keep,omitempty"`

	// URL and Values enter secrets anew, as [watch.Service.Reenter] does.
	URL    string       `json:"url,omitempty"`
	Values agent.Values `json:"values,omitempty"`
	// Recipe reads the same fields from now on.
	Recipe *read.Recipe `json:"-"`
}

// EditWatch changes a watch: first its secrets, then its recipe, then its plan.
func (s *Service) EditWatch(ctx context.Context, name string, edit WatchEdit) (*watch.Watch, error) {
	if edit.URL != "" || len(edit.Values) > 0 {
		if _, err := s.Watches.Reenter(ctx, name, edit.URL, edit.Values); err != nil {
			return nil, err
		}
	}
	if edit.Recipe != nil {
		if _, err := s.Watches.Correct(ctx, name, edit.Recipe); err != nil {
			return nil, err
		}
	}
	return s.Watches.Edit(ctx, name, func(plan *watch.Plan) {
		if edit.Every != nil {
			plan.Cron, plan.Zone = "", ""
		}
		if edit.Cron != nil {
			plan.Every = 0
		}
		set(&plan.Every, edit.Every)
		set(&plan.Cron, edit.Cron)
		set(&plan.Zone, edit.Zone)
		set(&plan.When, edit.When)
		set(&plan.Confirm, edit.Confirm)
		set(&plan.Notify, edit.Notify)
		set(&plan.Secret, edit.Secret)
		set(&plan.Keep, edit.Keep)
	})
}

func set[T any](to, from *T) {
	if from != nil {
		*to = *from
	}
}

// A WatchList is a stretch of the watches, in the order of their names.
type WatchList struct {
	Watches []*watch.Watch `json:"watches"`
	Next    string         `json:"next,omitempty"` // the name to go on after, if more follow
}

// ListWatches returns up to limit watches whose names sort after the given one.
func (s *Service) ListWatches(ctx context.Context, after string, limit int) (*WatchList, error) {
	limit, err := checkLimit(limit)
	if err != nil {
		return nil, err
	}
	list := &WatchList{Watches: []*watch.Watch{}}
	err = s.Watches.List(ctx, after, func(w *watch.Watch) error {
		if len(list.Watches) == limit {
			list.Next = list.Watches[limit-1].Name
			return errEnough
		}
		list.Watches = append(list.Watches, w)
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return list, nil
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
