package fetch

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/retry"
)

// A Pacer spaces the requests to each host. It must be safe for concurrent use.
type Pacer interface {
	// Wait returns when a request to host may start, and keeps the next one gap away.
	// During a hold it returns the error of [Pause.Check], if there is one.
	Wait(ctx context.Context, host string, gap time.Duration) error
	// Hold keeps requests from host for a while, because it asked for that.
	Hold(ctx context.Context, host string, pause time.Duration)
}

// A LocalPacer paces within one process. Its zero value is ready to use.
type LocalPacer struct {
	mu      sync.Mutex
	hosts   map[string]*turnstile
	sweepAt int
}

// A turnstile admits its waiters in order. One that gives up costs no turn.
type turnstile struct {
	front   chan struct{}
	next    time.Time
	held    time.Time // the end of the pause that the host asked for
	waiters int
}

// Wait implements [Pacer].
func (p *LocalPacer) Wait(ctx context.Context, host string, gap time.Duration) error {
	t := p.enter(host)
	defer p.leave(t)
	if err := p.checkHold(ctx, host, t); err != nil {
		return err
	}
	select {
	case t.front <- struct{}{}:
		defer func() { <-t.front }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	for {
		if err := p.checkHold(ctx, host, t); err != nil {
			return err
		}
		p.mu.Lock()
		wait := time.Until(t.next)
		if wait <= 0 {
			t.next = time.Now().Add(gap)
		}
		p.mu.Unlock()
		if wait <= 0 {
			return nil
		} else if err := retry.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func (p *LocalPacer) checkHold(ctx context.Context, host string, t *turnstile) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return PauseOf(ctx).Check(host, t.held)
}

// Hold implements [Pacer].
func (p *LocalPacer) Hold(_ context.Context, host string, pause time.Duration) {
	t := p.enter(host)
	defer p.leave(t)
	p.mu.Lock()
	defer p.mu.Unlock()
	until := time.Now().Add(pause)
	if until.After(t.held) {
		t.held = until
	}
	if until.After(t.next) {
		t.next = until
	}
}

func (p *LocalPacer) enter(host string) *turnstile {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hosts == nil {
		p.hosts = map[string]*turnstile{}
	}
	if len(p.hosts) >= p.sweepAt {
		now := time.Now()
		maps.DeleteFunc(p.hosts, func(_ string, t *turnstile) bool { return t.waiters == 0 && t.next.Before(now) })
		p.sweepAt = 2*len(p.hosts) + 64
	}
	if p.hosts[host] == nil {
		p.hosts[host] = &turnstile{front: make(chan struct{}, 1)}
	}
	p.hosts[host].waiters++
	return p.hosts[host]
}

func (p *LocalPacer) leave(t *turnstile) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t.waiters--
}
