package watch

import (
	"context"
	"errors"
	"time"

	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/page/fetch"
)

// perHost returns how many checks of one host may run at a time: a share of the
// workers, and no more than keep a paced host busy if it takes some seconds to answer.
func (c Config) perHost() int {
	const share, least, leastPaced, slowAnswer = 4, 8, 2, 4 * time.Second
	most := max(c.Workers/share, least)
	if c.Delay > 0 {
		return min(max(int(slowAnswer/c.Delay), leastPaced), most)
	}
	return most
}

// Run checks watches as they fall due and delivers their alerts, until ctx ends.
// A check that this cuts short is not recorded, and stays due.
func (s *Service) Run(ctx context.Context) error {
	return s.backend.Run(ctx, Work{
		Workers: s.config.Workers,
		PerHost: s.config.perHost(),
		Delay:   s.config.Delay,
		Browser: s.config.Browser,
		Check:   s.checkIfDue,
		Deliver: s.deliver,
		Warn: func(err error) {
			if ctx.Err() == nil {
				s.config.Log.Warn("watches are held up", "error", err)
			}
		},
	})
}

// Check reads a watch now, paused or not. A page that cannot be read is no
// error: the outcome says so. Its alerts go out with Run or [Service.Flush].
func (s *Service) Check(ctx context.Context, name string) (Outcome, error) {
	w, err := s.load(ctx, name)
	if err != nil {
		return Outcome{}, err
	}
	return s.check(ctx, w, false)
}

func (s *Service) checkIfDue(ctx context.Context, name string) error {
	w, err := s.load(ctx, name)
	switch {
	case err != nil || w.Paused:
	case time.Until(w.Due) > 0:
		err = s.backend.Schedule(ctx, w)
	default:
		s.stats.started(time.Since(w.Due))
		_, err = s.check(ctx, w, true)
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// check records one reading, unless another check has recorded one since w was loaded.
func (s *Service) check(ctx context.Context, w *Watch, scheduled bool) (Outcome, error) {
	job, done := budget.Job(ctx)
	job, pause := fetch.NotePause(job, fetch.DefaultPatience)
	seen, id, checks := s.look(job, w), w.ID, w.Checks
	done()
	if !pause.Until.IsZero() && !pause.Refused {
		return s.putOff(ctx, w.Name, seen, pause.Until)
	}
	for ctx.Err() == nil {
		commit, alerts := w.record(seen)
		if !w.Due.After(now()) {
			w.reschedule(seen.at)
		}
		w.waitUntil(pause.Until)
		commit.Unhurried = scheduled
		err := s.backend.Commit(ctx, commit)
		if err == nil {
			s.report(commit, alerts)
			return Outcome{Watch: w.shown(), Result: seen.result, Alerts: alerts}, s.expire(ctx, commit)
		} else if !errors.Is(err, ErrConflict) {
			return Outcome{}, err
		}
		w, err = s.load(ctx, w.Name)
		if err != nil {
			return Outcome{}, err
		} else if w.ID != id || w.Checks != checks {
			return Outcome{Watch: w.shown(), Result: seen.result}, s.backend.Schedule(ctx, w)
		}
	}
	return Outcome{}, context.Cause(ctx)
}

// putOff records nothing of a check that was not made, because the host had asked for a pause.
func (s *Service) putOff(ctx context.Context, name string, seen sighting, until time.Time) (Outcome, error) {
	w, err := s.update(ctx, name, func(w *Watch) error {
		w.waitUntil(until)
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	w.Problem = seen.result.Error // for the caller alone
	return Outcome{Watch: w, Result: seen.result}, nil
}

// expire applies the retention whenever the history grows.
func (s *Service) expire(ctx context.Context, commit Commit) error {
	w := commit.Watch
	if w.Keep == 0 || len(commit.Entries) == 0 {
		return nil
	}
	return s.backend.Forget(ctx, w, w.Checked.Add(-time.Duration(w.Keep)))
}

func (s *Service) report(commit Commit, alerts []*Alert) {
	w := commit.Watch
	s.stats.recorded(commit, len(alerts))
	for _, entry := range commit.Entries {
		if entry.Problem != "" {
			s.config.Log.Warn("check failed", "watch", w.Name, "status", entry.Status, "problem", entry.Problem,
				"failures", w.Failures)
		} else {
			s.config.Log.Info("watch read", "watch", w.Name, "event", entry.Event, "alerts", len(alerts))
		}
	}
}
