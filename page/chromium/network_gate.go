package chromium

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// A Write is a request with a method that may change something on a server.
type Write struct {
	Method, URL string
	Navigates   bool // a form's submission, not a script's request

	id fetch.RequestID
}

// A Gate can hold a tab's writes back before they leave the browser. It does
// not see those of cross-site frames, workers and WebSockets.
type Gate struct {
	session *session

	mu   sync.Mutex
	stop func(Write) bool
	held []Write

	admit func(Write) bool
}

// NewGate returns an open gate, which ends with the tab. It has a session of
// its own, since each session has one set of requests to pause.
func (t *Tab) NewGate(ctx context.Context) (*Gate, error) {
	g := &Gate{}
	var err error
	g.session, err = attach(ctx, t.life, t.process, t.main.id, g.observe)
	if err != nil {
		return nil, fmt.Errorf("watch the tab's requests: %w", err)
	}
	context.AfterFunc(t.life, g.session.detach)
	for _, method := range []string{"Network.disable", "Log.disable", "Page.disable", "Runtime.disable"} {
		if err := g.session.Call(ctx, method, nil, nil); err != nil {
			return nil, err
		}
	}
	_, err = cdp.Call(ctx, g.session, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument},
		{ResourceType: network.ResourceTypeXHR},
		{ResourceType: network.ResourceTypeFetch},
		{ResourceType: network.ResourceTypePing},
	}})
	return g, err
}

// Hold keeps back each write for which stop is true, until [Gate.Release].
// stop must not block.
func (g *Gate) Hold(stop func(Write) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stop = stop
}

// Confine drops from now on each navigation, script's request and beacon, reads
// and the hops of a redirect too, for which admit is false. admit must not block.
func (g *Gate) Confine(admit func(Write) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.admit = admit
}

// Held returns the writes that wait.
func (g *Gate) Held() []Write {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.held
}

// Release opens the gate, and sends the writes that wait or drops them.
func (g *Gate) Release(send bool) {
	g.mu.Lock()
	held := g.held
	g.stop, g.held = nil, nil
	g.mu.Unlock()
	for _, write := range held {
		g.answer(write.id, send)
	}
}

func (g *Gate) observe(event any) {
	e, ok := event.(*fetch.EventRequestPaused)
	if !ok {
		return
	}
	write := Write{
		Method: e.Request.Method, URL: e.Request.URL, Navigates: e.ResourceType == network.ResourceTypeDocument,
		id: e.RequestID,
	}
	reads := write.Method == http.MethodGet || write.Method == http.MethodHead || write.Method == http.MethodOptions
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.admit != nil && !g.admit(write) {
		go g.answer(e.RequestID, false)
		return
	}
	if !reads && e.ResourceType != network.ResourceTypePing && g.stop != nil && g.stop(write) {
		g.held = append(g.held, write)
		return
	}
	go g.answer(e.RequestID, true)
}

// answer ignores errors, which mean that the request was withdrawn.
func (g *Gate) answer(id fetch.RequestID, send bool) {
	if send {
		_, _ = cdp.Call(g.session.life, g.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
		return
	}
	// An aborted navigation leaves the page where it is.
	_, _ = cdp.Call(g.session.life, g.session, fetch.FailRequest, fetch.FailRequestParams{
		RequestID: id, ErrorReason: network.ErrorReasonAborted,
	})
}
