package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/notify"
	"github.com/dowse/dowse/internal/retry"
)

const (
	firstRetry = 500 * time.Millisecond
	mostRetry  = 10 * time.Minute
)

// destinations returns what has a lane of alerts to itself: each target, and of
// a mail each recipient, so that one who is refused holds up no other.
func (p *Plan) destinations() (all []notify.Target) {
	for _, target := range p.targets() {
		all = append(all, target.Split()...)
	}
	return all
}

func (w *Watch) deliveries(alert *Alert, number int64, targets []notify.Target) (all []Delivery) {
	for _, target := range targets {
		all = append(all, Delivery{Lane: w.ID + "." + target.ID(), Number: number, Target: target.ID(), Alert: alert})
	}
	return all
}

// Flush tries once to deliver the waiting alerts of a watch, unless a running
// service is there to do so. Those that fail stay waiting.
func (s *Service) Flush(ctx context.Context, name string) error {
	w, err := s.load(ctx, name)
	if err != nil {
		return err
	}
	var failures error
	err = s.backend.Flush(ctx, w, func(ctx context.Context, d Delivery, attempt int) time.Duration {
		wait, err := s.attempt(ctx, d, attempt)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%w; the alert is kept, and will be tried again", err))
		}
		return wait
	})
	return errors.Join(err, failures)
}

// Test sends a trial message to each target of a watch, at once and only once.
func (s *Service) Test(ctx context.Context, name string) error {
	w, err := s.load(ctx, name)
	if err != nil {
		return err
	} else if len(w.Notify) == 0 {
		return invalid(named(name, errors.New("it has no target; add one first")))
	}
	last := orEmpty(w.lastOrNone().Typed)
	alert := &Alert{
		ID: w.ID + "-" + now().Format("20060102150405") + "-test", Watch: w.Name, Event: "test", URL: w.shownURL(),
		At:     now(),
		Before: last, After: last, Text: "Alerts of this watch will arrive here.",
	}
	for _, target := range w.targets() {
		err = errors.Join(err, s.send(ctx, w, target, alert))
	}
	return err
}

func (s *Service) send(ctx context.Context, w *Watch, target notify.Target, alert *Alert) error {
	body, err := json.Marshal(alert)
	if err != nil {
		return err
	}
	return notify.Sender{Guard: s.config.Guard}.Send(ctx, target, notify.Message{
		ID: alert.ID, Title: alert.Watch + ": " + string(alert.Event), Text: alert.Text, Link: alert.URL, JSON: body,
		Secret: w.Secret,
	})
}

func (s *Service) deliver(ctx context.Context, d Delivery, attempt int) time.Duration {
	wait, _ := s.attempt(ctx, d, attempt) // it is logged, and noted in the watch
	return wait
}

// attempt looks the target up in the watch, so that its address is stored in
// one place and an alert whose watch or target is gone is dropped.
func (s *Service) attempt(ctx context.Context, d Delivery, attempt int) (time.Duration, error) {
	wait := retry.Backoff(firstRetry, mostRetry, attempt-1)
	w, err := s.load(ctx, d.Alert.Watch)
	if errors.Is(err, ErrNotFound) || err == nil && !strings.HasPrefix(d.Lane, w.ID) {
		return 0, nil
	} else if err != nil {
		return wait, err
	}
	// An alert that the first release queued names a mail target as a whole.
	targets := slices.Concat(w.destinations(), w.targets())
	at := slices.IndexFunc(targets, func(t notify.Target) bool { return t.ID() == d.Target })
	if at < 0 {
		return 0, nil
	}
	err = s.send(ctx, w, targets[at], d.Alert)
	if errors.Is(err, notify.ErrPartlySent) {
		// Another attempt would send it again to those who have it.
		s.config.Log.Warn("alert not delivered to all", "watch", w.Name, "id", d.Alert.ID, "error", err)
		err = nil
	}
	if err != nil && ctx.Err() != nil {
		return wait, err
	}
	s.noteDelivery(ctx, w, targets[at].String(), err)
	if err == nil {
		s.stats.add(func(stats *Stats) { stats.Delivered++ })
		s.config.Log.Info("alert delivered", "watch", w.Name, "id", d.Alert.ID, "target", targets[at].String())
		return 0, nil
	}
	if refusal, ok := errors.AsType[notify.Refusal](err); ok {
		wait = max(wait, min(refusal.RetryAfter, time.Hour))
	}
	s.stats.add(func(stats *Stats) { stats.FailedDeliveries++ })
	s.config.Log.Warn("alert not delivered", "watch", w.Name, "id", d.Alert.ID, "attempt", attempt,
		"retry_in", wait.Round(time.Millisecond), "error", err)
	return wait, err
}

// noteDelivery shows in the watch that a target has begun or ceased to fail.
func (s *Service) noteDelivery(ctx context.Context, w *Watch, target string, failure error) {
	if _, noted := w.Undelivered[target]; noted == (failure != nil) {
		return
	}
	// The note is only displayed: losing it loses no alert, and the next attempt writes it again.
	_, _ = s.update(ctx, w.Name, func(w *Watch) error {
		delete(w.Undelivered, target)
		if failure == nil {
			return nil
		}
		if w.Undelivered == nil {
			w.Undelivered = map[string]string{}
		}
		w.Undelivered[target] = failure.Error()
		return nil
	})
}
