package mcp

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/dowse/dowse/agent"
)

// newTab is the name with which a call asks for a further tab.
const newTab = "new"

// listingTime bounds the wait for the browser's list of windows, which involves no page.
const listingTime = 5 * time.Second

// A tab is a browser session that lasts between calls.
type tab struct {
	id      string
	session *agent.Session
	shown   shownPage // belongs to the call that has taken the tab

	// These belong to the set's lock.
	client string // that used it last
	busy   bool
	used   time.Time
	expiry *time.Timer
}

// A tabSet lends each tab to one call at a time, and closes those left idle.
type tabSet struct {
	most int
	idle time.Duration

	mu            sync.Mutex
	open          []*tab // the latest used comes last
	opening, made int
	closed        bool
}

// add opens a tab, which is taken.
func (s *tabSet) add(ctx context.Context, a *agent.Agent, client, start string) (*tab, error) {
	if !s.reserve() {
		return nil, refuse("busy",
			"%d tabs are open, which is the limit. Name one as tab to reuse it, or close one with tabs.", s.most)
	}
	session, err := a.NewSession(ctx, start)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opening--
	if err != nil {
		return nil, err
	}
	if s.closed {
		session.Close()
		return nil, context.Canceled
	}
	s.made++
	t := &tab{id: "t" + strconv.Itoa(s.made), session: session, client: client, busy: true}
	t.expiry = time.AfterFunc(s.idle, func() { s.expire(t) })
	s.open = append(s.open, t)
	go func() { <-session.Done(); s.drop(t) }() // as when the browser crashes
	return t, nil
}

func (s *tabSet) reserve() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.open)+s.opening >= s.most {
		return false
	}
	s.opening++
	return true
}

// find returns the tab with an id or, for "", the one that the client used last.
func (s *tabSet) find(client, id string) (*tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.findLocked(client, id)
}

func (s *tabSet) findLocked(client, id string) (*tab, error) {
	for _, t := range slices.Backward(s.open) {
		if t.id == id || id == "" && t.client == client {
			return t, nil
		}
	}
	if id == "" {
		return nil, refuse("no_tab",
			"Name the tab that an earlier reply gave, or open one by giving url to snapshot or browse.")
	}
	return nil, refuse("no_tab",
		"No such tab is open; one closes after %s unused. Call tabs to list them, or snapshot with a url and no tab.",
		s.idle)
}

// take is find for a call that works the tab. Release it.
func (s *tabSet) take(client, id string) (*tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, err := s.findLocked(client, id)
	if err != nil {
		return nil, err
	}
	if t.busy {
		return nil, refuse("busy", "Tab %s is in use by another call, so nothing was done. Wait for that call; "+
			"run_plan takes several steps in order.", t.id)
	}
	t.busy, t.client = true, client
	s.open = append(without(s.open, t), t)
	return t, nil
}

// windows lists a tab's windows without counting as a use of it. A busy tab gives [agent.ErrBusy].
func (s *tabSet) windows(ctx context.Context, t *tab) ([]agent.TabInfo, error) {
	s.mu.Lock()
	defer s.mu.Unlock() // held throughout, so that a call that comes now waits and is not refused
	if t.busy {
		return nil, agent.ErrBusy
	}
	ctx, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	return t.session.Tabs(ctx)
}

func (s *tabSet) release(t *tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t.busy, t.used = false, time.Now()
	if slices.Contains(s.open, t) {
		t.expiry.Reset(s.idle)
	}
}

func (s *tabSet) expire(t *tab) {
	s.mu.Lock()
	idle := !t.busy && time.Since(t.used) >= s.idle
	if idle {
		s.open = without(s.open, t)
	}
	s.mu.Unlock()
	if idle {
		t.session.Close()
	}
}

// close ends a tab, and the call that has it.
func (s *tabSet) close(t *tab) {
	s.drop(t)
	t.session.Close()
}

func (s *tabSet) drop(t *tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t.expiry.Stop()
	s.open = without(s.open, t)
}

func (s *tabSet) all() []*tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.open)
}

func (s *tabSet) closeAll() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	for _, t := range s.all() {
		s.close(t)
	}
}

func without(tabs []*tab, t *tab) []*tab {
	return slices.DeleteFunc(tabs, func(other *tab) bool { return other == t })
}
