package chromium

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// afterlife is how long a closed tab's last requests are still known to be its own.
const afterlife = 30 * time.Second

// gates takes the requests of a whole browser to the gates of their tabs. A tab's own
// session does not see those of cross-site frames, workers and new popups.
type gates struct {
	starting sync.Mutex
	started  bool
	// patching holds the popups and shared workers that are being patched. Only their requests can make them wait.
	patching docket

	mu     sync.Mutex
	all    []*Gate
	judged map[string]bool // the writes that a tab's session has let on, which the browser's sees next
}

func (p *process) addGate(ctx context.Context, g *Gate) error {
	p.gates.starting.Lock()
	defer p.gates.starting.Unlock()
	if !p.gates.started {
		listening, stop := context.WithCancel(p.ctx)
		p.gates.judged = map[string]bool{}
		err := chromedp.ListenBrowser(listening, func(event any) {
			if e, ok := event.(*fetch.EventRequestPaused); ok {
				go p.route(e)
			}
		})
		if err == nil {
			workerScripts := &fetch.RequestPattern{ResourceType: network.ResourceTypeOther}
			err = pauseRequests(context.WithoutCancel(ctx), p.browser, workerScripts)
		}
		if err != nil {
			stop()
			return err
		}
		context.AfterFunc(p.ctx, stop)
		p.gates.started = true
	}
	p.gates.mu.Lock()
	defer p.gates.mu.Unlock()
	p.gates.all = append(p.gates.all, g)
	return nil
}

func (p *process) removeGate(g *Gate) {
	p.gates.mu.Lock()
	defer p.gates.mu.Unlock()
	p.gates.all = slices.DeleteFunc(p.gates.all, func(other *Gate) bool { return other == g })
}

func requestKey(e *fetch.EventRequestPaused) string {
	return fmt.Sprint(e.FrameID, " ", e.NetworkID, " ", e.Request.Method, " ", e.Request.URL)
}

// passOn answers a request that a tab's session has paused, so that it is not judged twice.
func (p *process) passOn(s *session, e *fetch.EventRequestPaused, send bool) {
	if send && !(Write{Method: e.Request.Method}).reads() {
		p.gates.mu.Lock()
		p.gates.judged[requestKey(e)] = true
		p.gates.mu.Unlock()
	}
	ctx, cancel := context.WithTimeout(p.ctx, stopLimit) // a tab that has gone never replies
	defer cancel()
	resume(ctx, s, e, send)
}

func (p *process) route(e *fetch.EventRequestPaused) {
	answer := func(send bool) { resume(p.ctx, p.browser, e, send) }
	p.gates.patching.await()
	if g := p.gateFor(e); g != nil {
		g.decide(e, answer)
	} else {
		answer(true)
	}
}

// gateFor returns the gate that has yet to judge a request, or nil.
func (p *process) gateFor(e *fetch.EventRequestPaused) *Gate {
	p.gates.mu.Lock()
	judged, all := p.gates.judged[requestKey(e)], slices.Clone(p.gates.all)
	delete(p.gates.judged, requestKey(e))
	p.gates.mu.Unlock()
	if judged || len(all) == 0 || (Write{Method: e.Request.Method}).reads() {
		return nil
	}
	// The latest gate comes first, since a borrowed tab may have had an earlier one.
	slices.Reverse(all)
	if i := slices.IndexFunc(all, func(g *Gate) bool { return g.family.has(string(e.FrameID)) }); i >= 0 {
		return all[i]
	}
	// This fails for a frame that shares its parent's process.
	sender, _ := cdp.Call(p.ctx, p.browser, target.GetTargetInfo, target.GetTargetInfoParams{
		TargetID: target.ID(e.FrameID),
	})
	origin := headerOf(e.Request.Headers).Get("Origin")
	if i := slices.IndexFunc(all, func(g *Gate) bool { return g.family.claims(sender.TargetInfo, origin) }); i >= 0 {
		return all[i]
	}
	return nil
}
