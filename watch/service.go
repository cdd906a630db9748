package watch

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/read"
)

// DefaultWorkers is the default of [Config.Workers].
const DefaultWorkers = 128

// Config is what a [Service] works with. Backend and Reader are needed.
type Config struct {
	Backend Backend
	// Reader needs a Loader, which must do the pacing and obey robots.txt.
	Reader *read.Reader
	// Guard judges new watches and carries alerts. nil allows public addresses only.
	Guard *egress.Guard
	// Browse is needed for the watches that have a task.
	Browse Browse
	// Connect is needed for the watches that have a proxy or a profile.
	Connect Connect
	// Profiles are those that a watch may be given from elsewhere than the command line.
	Profiles []string
	// Browser says that the Loader can render. In a cluster only such nodes get the checks that need it.
	Browser bool
	// Workers is the most checks that Run makes at a time.
	Workers int
	// Delay is the gap that the Loader keeps between requests to one host. Knowing
	// it, Run keeps workers from waiting for a host's turn.
	Delay time.Duration
	// Recycles says that the Loader keeps no page that it gives, so that the memory of one may serve the next.
	Recycles bool
	// Log gets changes, failures and deliveries, and never a secret. nil logs nothing.
	Log *slog.Logger
}

// A Service manages and runs watches. It is safe for concurrent use, and any
// number of services may share a back end.
type Service struct {
	config  Config
	backend Backend
	stats   counters
}

// NewService returns a service. Nothing is checked until [Service.Run] or [Service.Check].
func NewService(config Config) *Service {
	if config.Guard == nil {
		config.Guard, _ = egress.New(egress.Policy{}) // the zero policy is valid
	}
	config.Workers = cmp.Or(config.Workers, DefaultWorkers)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	return &Service{config: config, backend: config.Backend}
}

// AddOptions change how a watch is added.
type AddOptions struct {
	// Unread leaves the first reading to the schedule, within a minute.
	Unread bool
	// Local sets [Watch.Local].
	Local bool
}

// An Outcome is a watch after a check, with what the check read and set off.
type Outcome struct {
	Watch  *Watch       `json:"watch"`
	Result *read.Result `json:"result,omitempty"`
	Alerts []*Alert     `json:"alerts,omitempty"`
}

// Add reads a page and stores a watch on it. If that gives no value, nothing is
// stored and the error wraps [ErrUnread]; the outcome then has only its Result.
func (s *Service) Add(ctx context.Context, spec Spec, options AddOptions) (Outcome, error) {
	if err := s.admit(ctx, &spec, options.Local); err != nil {
		return Outcome{}, err
	}
	if _, err := s.backend.Load(ctx, spec.Name); !errors.Is(err, ErrNotFound) {
		return Outcome{}, named(spec.Name, cmp.Or(err, ErrExists))
	}
	w := &Watch{
		Version: Version, ID: strings.ToLower(rand.Text()[:16]), Spec: spec, Created: now(), Local: options.Local,
	}
	commit, outcome := Commit{Watch: w}, Outcome{}
	if options.Unread {
		w.scheduleFirst()
	} else {
		seen := s.look(ctx, w)
		commit, _ = w.record(seen)
		outcome.Result = seen.result
		if w.Last == nil {
			return outcome, cmp.Or(ctx.Err(), fmt.Errorf("%w at %s: %s", ErrUnread, w.shownURL(), w.Problem))
		}
		if _, err := w.judge(); err != nil {
			return outcome, invalid(err)
		}
		w.reschedule(w.Created)
	}
	if err := s.backend.Commit(ctx, commit); errors.Is(err, ErrConflict) {
		return outcome, named(spec.Name, ErrExists)
	} else if err != nil {
		return outcome, err
	}
	outcome.Watch = w.shown()
	return outcome, nil
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

func named(name string, err error) error { return fmt.Errorf("watch %.120q: %w", name, err) }

// load returns a watch that can be checked and can send.
func (s *Service) load(ctx context.Context, name string) (*Watch, error) {
	w, err := s.find(ctx, name)
	if err == nil && w.held() {
		return nil, named(name, w.lockedError())
	}
	return w, err
}

// find returns a watch, whether or not its secrets could be opened.
func (s *Service) find(ctx context.Context, name string) (*Watch, error) {
	if checkName(name) != nil {
		return nil, named(name, ErrNotFound)
	}
	w, err := s.backend.Load(ctx, name)
	if err != nil {
		return nil, named(name, err)
	}
	return w, nil
}

// Get returns a watch.
func (s *Service) Get(ctx context.Context, name string) (*Watch, error) {
	w, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	return w.shown(), nil
}

// Secret returns what a watch's webhooks are signed with.
func (s *Service) Secret(ctx context.Context, name string) (string, error) {
	w, err := s.find(ctx, name)
	if err != nil {
		return "", err
	} else if w.lacks(signingPart) {
		return "", named(name, w.lockedError())
	}
	return w.Secret, nil
}

// Unsealed returns what a watch reads and how, with its secrets, for a caller who loads the page itself.
func (s *Service) Unsealed(ctx context.Context, name string) (Spec, error) {
	w, err := s.load(ctx, name)
	if err != nil {
		return Spec{}, err
	}
	return w.Spec, nil
}

// List visits the watches whose names sort after the given one, in order. An
// error from visit ends it and is returned.
func (s *Service) List(ctx context.Context, after string, visit func(*Watch) error) error {
	return s.backend.Each(ctx, after, func(w *Watch) error { return visit(w.shown()) })
}

// History visits the entries of a watch, oldest first. An error from visit ends it and is returned.
func (s *Service) History(ctx context.Context, name string, visit func(Entry) error) error {
	w, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	return s.backend.History(ctx, w, visit)
}

// Remove deletes a watch with its history and its undelivered alerts.
func (s *Service) Remove(ctx context.Context, name string) error {
	w, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	return s.backend.Remove(ctx, w)
}

// Pause stops the scheduled checks of a watch.
func (s *Service) Pause(ctx context.Context, name string) (*Watch, error) {
	return s.update(ctx, name, func(w *Watch) error {
		w.Paused, w.Due = true, time.Time{}
		return nil
	})
}

// Resume makes a paused watch due at once.
func (s *Service) Resume(ctx context.Context, name string) (*Watch, error) {
	return s.update(ctx, name, func(w *Watch) error {
		if w.Paused {
			w.Paused, w.Due = false, now()
		}
		return nil
	})
}

// update changes a watch, starting over whenever another did so first.
func (s *Service) update(ctx context.Context, name string, change func(*Watch) error) (*Watch, error) {
	return s.commit(ctx, name, func(c *Commit) error { return change(c.Watch) })
}

// commit is update for a change that may add deliveries.
func (s *Service) commit(ctx context.Context, name string, change func(*Commit) error) (*Watch, error) {
	for {
		w, err := s.find(ctx, name)
		if err != nil {
			return nil, err
		}
		commit := Commit{Watch: w}
		if err := change(&commit); err != nil {
			return nil, err
		}
		if err := s.backend.Commit(ctx, commit); err == nil {
			return w.shown(), nil
		} else if !errors.Is(err, ErrConflict) {
			return nil, err
		}
	}
}
