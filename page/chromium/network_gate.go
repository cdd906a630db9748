package chromium

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// A Write is a request with a method that may change something on a server.
type Write struct {
	Method, URL string
	Body        string // its start
	Navigates   bool   // a form's submission, not a script's request
	Beacon      bool   // no script reads its answer
	Unprompted  bool   // its document has had no input since it loaded: see [Gate.Touch]
	Binary      bool   // a [SocketMessage] of bytes
	Clocked     bool   // a [SocketMessage] that an interval or a long timer sends

	answer func(send bool)
	orders bool // it is a GET that is worded as a change
}

func (w Write) reads() bool {
	return w.Method == http.MethodGet && !w.orders || w.Method == http.MethodHead || w.Method == http.MethodOptions
}

// A Verdict is what becomes of a write.
type Verdict int

// The verdicts.
const (
	Send Verdict = iota
	Hold         // until [Gate.Release]
	Drop
)

// A Gate judges the writes of a tab before they leave the browser, with those
// of its frames, workers and popups. It sees their WebSockets' messages too, unless the tab is borrowed.
type Gate struct {
	process *process
	family  *family
	docket  docket

	mu     sync.Mutex
	judge  func(Write) Verdict
	admit  func(Write) bool
	orders func(address string) bool
	held   []Write
	closed bool
}

// NewGate returns an open gate, which drops what it holds when the tab closes.
func (t *Tab) NewGate(ctx context.Context) (*Gate, error) {
	g := &Gate{process: t.process, family: newFamily(t)}
	if err := t.process.addGate(ctx, g); err != nil {
		return nil, fmt.Errorf("watch the browser's requests: %w", err)
	}
	t.mu.Lock()
	t.gate = g
	t.mu.Unlock()
	return g, g.Watch(ctx, t)
}

// Watch has the gate see a tab's reads too, and the requests of a document that
// is already open. It takes a session of its own, since each session has one
// set of requests to pause.
func (g *Gate) Watch(ctx context.Context, t *Tab) error {
	t.listen(g.family.note)
	// The user's own page is not patched, since nobody would answer it once the tab is theirs again.
	patches := t == g.family.tab && !t.borrowed
	var s *session
	var err error
	attached := make(chan struct{})
	own := func() *session { <-attached; return s }
	s, err = attach(ctx, t.process.ctx, t.process, t.main.id, func(event any) {
		if e, ok := event.(*fetch.EventRequestPaused); ok {
			g.decide(e, func(send bool) { g.process.passOn(own(), e, send) })
		} else if patches {
			sockets{g, own}.note(event)
		}
	})
	close(attached)
	if err != nil {
		return fmt.Errorf("watch the tab's requests: %w", err)
	}
	// Chromium sends what a session has paused when that session ends.
	context.AfterFunc(t.life, func() { <-t.gone; s.detach() })
	if err := s.disable(ctx, "Network", "Log", "Page", "Runtime"); err != nil {
		return err
	}
	if patches {
		if err := (sockets{g, own}).watch(ctx); err != nil {
			return fmt.Errorf("watch the tab's WebSockets: %w", err)
		}
	}
	return pauseRequests(ctx, s)
}

// Suspect has a script's GET judged as a write if orders is true of its address.
func (g *Gate) Suspect(orders func(address string) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.orders = orders
}

// Judge sets who decides about each write from now on. Without one, all are sent.
func (g *Gate) Judge(judge func(Write) Verdict) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.judge = judge
}

// Confine drops from now on each navigation, script's request and beacon, reads
// and the hops of a redirect too, for which admit is false. admit must not block.
func (g *Gate) Confine(admit func(Write) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.admit = admit
}

// Touch notes that the open documents are about to get input, and reports
// whether a page has loaded since the last time.
func (g *Gate) Touch() (loaded bool) { return g.family.touch() }

// Held returns the writes that wait, once those that have been paused so far have their verdict.
func (g *Gate) Held() []Write {
	g.docket.await()
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(g.held), Write.reads)
}

// Release sends the writes that wait, or drops them.
func (g *Gate) Release(send bool) {
	g.mu.Lock()
	held := g.held
	g.held = nil
	g.mu.Unlock()
	for _, write := range held {
		write.answer(send)
	}
}

// close drops what waits, and whatever a page that is closing would have had to wait with.
// A borrowed tab is the user's again at once.
func (g *Gate) close(borrowed bool) {
	g.mu.Lock()
	g.closed = true
	if borrowed {
		g.judge, g.admit = nil, nil
	}
	g.mu.Unlock()
	g.Release(false)
	time.AfterFunc(afterlife, func() { g.process.removeGate(g) })
}

// decide returns at once, since the verdict may have to wait for a document's report.
func (g *Gate) decide(e *fetch.EventRequestPaused, answer func(send bool)) {
	write := Write{
		Method: e.Request.Method, URL: e.Request.URL, Body: bodyOf(e.Request), answer: answer,
		Navigates: e.ResourceType == network.ResourceTypeDocument, Beacon: e.ResourceType == network.ResourceTypePing,
	}
	g.docket.start(func() {
		write.Unprompted = !write.reads() && g.family.isUnprompted(e)
		g.rule(write)
	})
}

// rule answers a write, unless it is held. The answer is not waited for, since a busy page takes none.
func (g *Gate) rule(write Write) {
	if verdict := g.weigh(write); verdict != Hold {
		go write.answer(verdict == Send)
	}
}

func (g *Gate) weigh(write Write) (verdict Verdict) {
	g.mu.Lock()
	defer g.mu.Unlock()
	write.orders = write.Method == http.MethodGet && !write.Navigates && g.orders != nil && g.orders(write.URL)
	switch {
	case g.admit != nil && write.Method != SocketMessage && !g.admit(write):
		return Drop
	case g.judge == nil, write.reads() && (!write.Navigates || len(g.held) == 0):
		return Send
	}
	// The judge hears of a move to another page while a write waits, since the move would withdraw that write.
	verdict = g.judge(write)
	if verdict == Hold && g.closed {
		return Drop
	}
	if verdict == Hold {
		g.held = append(g.held, write)
	}
	return verdict
}

// bodyOf returns as much of a request's body as is needed to tell what it asks for.
func bodyOf(request *network.Request) string {
	const most = 32 << 10
	var body []byte
	for _, entry := range request.PostDataEntries {
		body = append(body, entry.Bytes[:min(len(entry.Bytes), most-len(body))]...)
	}
	return string(body)
}

func pauseRequests(ctx context.Context, s cdp.Session, also ...*fetch.RequestPattern) error {
	_, err := cdp.Call(ctx, s, fetch.Enable, fetch.EnableParams{Patterns: append([]*fetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument},
		{ResourceType: network.ResourceTypeXHR},
		{ResourceType: network.ResourceTypeFetch},
		{ResourceType: network.ResourceTypePing},
	}, also...)})
	return err
}

// resume ignores errors, which mean that the request was withdrawn.
func resume(ctx context.Context, s cdp.Session, e *fetch.EventRequestPaused, send bool) {
	if send {
		_, _ = cdp.Call(ctx, s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	reason := network.ErrorReasonBlockedByClient
	if e.ResourceType == network.ResourceTypeDocument {
		reason = network.ErrorReasonAborted // which leaves the page where it is
	}
	_, _ = cdp.Call(ctx, s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: reason})
}
