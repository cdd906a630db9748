package cache

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/gofrs/flock"
)

const (
	lockPoll    = 2 * time.Millisecond
	lockTimeout = time.Minute
	waiterPoll  = 5 * time.Millisecond
	idleAfter   = time.Second
	// Badger gives space back on closing, so a busy process closes now and then.
	reopenAfterBytes = 16 << 20
)

// A lease is one period of holding the database.
//
// A process that wants one takes the queue lock, then the hold lock, and lets
// go of the first. So the holder sees that someone waits, and cannot take the
// database back before that one has had it.
type lease struct {
	db          *badger.DB
	queue, hold *flock.Flock
	ended       chan struct{}
	format      int

	used    atomic.Bool
	written atomic.Int64
}

// use runs work while this process holds the database.
func (s *Store) use(ctx context.Context, work func(*lease) error) error {
	if err := s.users.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.users.Release(1)
	t, err := s.acquire(ctx)
	if err != nil {
		return err
	}
	t.used.Store(true)
	return work(t)
}

// alone runs work while no goroutine uses the database.
func (s *Store) alone(work func() error) error {
	if err := s.users.Acquire(context.Background(), everyone); err != nil {
		return err
	}
	defer s.users.Release(everyone)
	return work()
}

func (s *Store) acquire(ctx context.Context) (*lease, error) {
	if t := s.lease.Load(); t != nil {
		return t, nil
	}
	if err := s.opening.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.opening.Release(1)
	if t := s.lease.Load(); t != nil {
		return t, nil
	}
	t, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	t.db, err = s.openUpgraded(ctx, t)
	if err != nil {
		return nil, errors.Join(s.cannotOpen(err), t.hold.Unlock())
	}
	s.lease.Store(t)
	go s.keep(t, 2*time.Since(start)+s.closing)
	return t, nil
}

// lock waits for this process's turn and checks the store's format.
func (s *Store) lock(ctx context.Context) (*lease, error) {
	if s.closed {
		return nil, ErrClosed
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, s.cannotOpen(err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, lockTimeout,
		errors.New("another dowse has held it for a minute; resume or end that process"))
	defer cancel()
	t := &lease{
		queue: flock.New(s.path("queue.lock")), hold: flock.New(s.path("hold.lock")), ended: make(chan struct{}),
	}
	defer t.queue.Close()
	for _, lock := range []*flock.Flock{t.queue, t.hold} {
		if _, err := lock.TryLockContext(ctx, lockPoll); ctx.Err() != nil {
			return nil, errors.Join(fmt.Errorf("wait for the store in %s: %w", s.dir, context.Cause(ctx)),
				lock.Unlock())
		} else if err != nil {
			return nil, s.cannotOpen(err)
		}
	}
	format, err := s.readFormat()
	if err != nil {
		return nil, errors.Join(s.cannotOpen(err), t.hold.Unlock())
	}
	t.format = format
	return t, nil
}

func (s *Store) cannotOpen(err error) error {
	if errors.Is(err, ErrDamaged) {
		return err
	} else if errors.Is(err, ErrNewer) || errors.Is(err, ErrDiskFull) || errors.Is(err, errUpgrade) {
		return fmt.Errorf("open the store in %s: %w", s.dir, err)
	}
	return fmt.Errorf("open the store in %s: %w; make that folder writable, or set DOWSE_HOME to another", s.dir, err)
}

// keep ends the lease when it is idle, has written much or is waited for. It
// lasts at least about as long as opening and closing take, so that handing over
// is never all that gets done.
func (s *Store) keep(t *lease, least time.Duration) {
	lastUse := time.Now()
	for pause := max(least, waiterPoll); ; pause = waiterPoll {
		select {
		case <-t.ended:
			return
		case <-time.After(pause):
		}
		if t.used.Swap(false) {
			lastUse = time.Now()
		}
		if time.Since(lastUse) > idleAfter || t.written.Load() > reopenAfterBytes || t.awaited() {
			break
		}
	}
	// Every write is in the log already; what made closing fail, opening reports.
	_ = s.alone(func() error {
		if s.lease.Load() != t {
			return nil
		}
		return s.release()
	})
}

func (t *lease) awaited() bool {
	defer t.queue.Close()
	free, _ := t.queue.TryLock()
	return !free
}

func (s *Store) release() error {
	t := s.lease.Swap(nil)
	if t == nil {
		return nil
	}
	close(t.ended)
	defer func(start time.Time) { s.closing = time.Since(start) }(time.Now())
	if err := errors.Join(s.closeData(t.db, t.written.Load() > 0), t.hold.Unlock()); err != nil {
		return fmt.Errorf("close the store in %s: %w", s.dir, err)
	}
	return nil
}

// Revision returns a number that changes when another process writes to the
// store, and not when this Store does. It reads one tiny file and never waits
// for the store, so it can be polled. Take it before the read that it guards.
func (s *Store) Revision() (uint64, error) {
	s.stamping.Lock()
	defer s.stamping.Unlock()
	stamps, err := s.stamps()
	return stamps - s.ownStamps, err
}

// stamp counts a lease that writes. It goes before the first write, so that
// a crash cannot hide one.
func (s *Store) stamp() error {
	s.stamping.Lock()
	defer s.stamping.Unlock()
	stamps, err := s.stamps()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(s.path("revision"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(binary.LittleEndian.AppendUint64(nil, stamps+1))
	if err == nil {
		s.ownStamps++
	}
	return errors.Join(err, file.Close())
}

func (s *Store) stamps() (uint64, error) {
	data, err := os.ReadFile(s.path("revision"))
	if len(data) == 8 {
		return binary.LittleEndian.Uint64(data), nil
	} else if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	return 0, err
}

func (s *Store) path(name string) string { return filepath.Join(s.dir, name) }
