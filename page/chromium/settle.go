package chromium

import (
	"context"
	_ "embed"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/dowse/dowse/page"
)

//go:embed activity.js
var activityScript string

// Waiting ends when the page stops working. These only bound a page that never does.
const (
	settleLimit = 10 * time.Second
	// A page that has only timers and animations left gets less.
	restlessLimit = 3 * time.Second
	// pollInterval spaces the looks at a page that is known to be busy.
	pollInterval = 20 * time.Millisecond
	frameLimit   = 2 * time.Second // for one answer from a cross-site frame
)

// patience says what is worth waiting for.
type patience struct {
	timer    time.Duration // the longest pending timeout
	request  time.Duration // the oldest unanswered request
	quiet    time.Duration // since the last change
	unseen   time.Duration // the same, when there may be work that cannot be watched
	restless time.Duration // with no request pending
}

var (
	toSettle = patience{
		timer: 1500 * time.Millisecond, request: 5 * time.Second, unseen: 300 * time.Millisecond,
		restless: restlessLimit,
	}
	// While something wanted is missing, more is worth a wait.
	toFind = patience{
		timer: 5 * time.Second, request: settleLimit, quiet: 250 * time.Millisecond, unseen: 1500 * time.Millisecond,
		restless: 6 * time.Second,
	}
)

// freshRequest is how long an unanswered request may still replace a value that is already shown.
const freshRequest = time.Second

// activity is what a tab's documents report of themselves.
type activity struct {
	Changes int  `json:"changes"` // a count that grows while the page works
	Parsing bool `json:"parsing"`
	Delayed bool `json:"delayed"` // a timeout is pending, or scripts are running
	Ticking bool `json:"ticking"` // an interval is running
	Moving  bool `json:"moving"`  // a menu or a dialog is sliding in or out
	Unseen  bool `json:"unseen"`  // something may be at work that cannot be watched

	loading, replacing bool // a request is pending; a fresh one is
}

func (s *session) watchActivity(ctx context.Context) error {
	_, err := cdp.Call(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: activityScript, RunImmediately: new(true),
	})
	return err
}

// Settle waits until the page has no requests, short timers or changes under
// way, or until ready, if it is not nil, accepts a snapshot. A page that never
// rests is given up on without an error.
func (t *Tab) Settle(ctx context.Context, ready func(*page.Source) bool) error {
	_, err := t.settle(ctx, waiter{ready: ready, forInput: true})
	return err
}

// settle also returns the last snapshot that ready saw, if the page is still the same.
func (t *Tab) settle(ctx context.Context, w waiter) (*Snapshot, error) {
	w.tab, w.patience, w.changes = t, toSettle, -1
	if w.ready != nil {
		w.patience = toFind
	}
	limited, cancel := context.WithTimeout(ctx, settleLimit)
	defer cancel()
	err := w.wait(limited)
	if limited.Err() != nil && ctx.Err() == nil {
		return nil, nil
	}
	return w.seen, err
}

type waiter struct {
	tab      *Tab
	ready    func(*page.Source) bool
	patience patience
	forInput bool // so what is drawn must stand still too

	changes             int
	changed, lastLoaded time.Time
	seen                *Snapshot // what ready refused, or accepted, since the last change
	nextLook            time.Time
}

func (w *waiter) wait(ctx context.Context) error {
	w.lastLoaded, w.nextLook = time.Now(), time.Now()
	for {
		now, err := w.tab.activity(ctx, w.patience)
		if w.tab.fatal(ctx, err) {
			return err
		}
		// Any other error is a document being replaced.
		still := err == nil && now.Changes == w.changes
		if !still {
			w.changes, w.changed, w.seen = now.Changes, time.Now(), nil
		}
		if now.loading || now.Parsing {
			w.lastLoaded = time.Now()
		}
		if err == nil && !now.Parsing && (w.accepted(ctx, now, still) || w.rested(now, still)) {
			return nil
		}
		if still || err != nil || now.loading {
			select {
			case <-time.After(pollInterval):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}

// accepted shows ready each state of the page once, spending at most half the time on that.
func (w *waiter) accepted(ctx context.Context, now activity, still bool) bool {
	// A page that never pauses is looked at all the same, but less often.
	due := still && time.Now().After(w.nextLook) || time.Since(w.nextLook) > 10*pollInterval
	if w.ready == nil || w.seen != nil || now.replacing || !due {
		return false
	}
	began := time.Now()
	snapshot, err := w.tab.Snapshot(ctx)
	if err != nil {
		return false
	}
	w.seen = snapshot
	accepted := w.ready(snapshot.Source)
	w.nextLook = time.Now().Add(time.Since(began))
	return accepted
}

func (w *waiter) rested(now activity, still bool) bool {
	if time.Since(w.lastLoaded) > w.patience.restless {
		return true
	}
	quiet := w.patience.quiet
	if now.Unseen || now.Ticking && w.ready != nil {
		quiet = w.patience.unseen
	}
	return still && !now.loading && !now.Delayed && (!now.Moving || !w.forInput) && time.Since(w.changed) >= quiet
}

// activity asks every session at once, and then adds the network's state.
func (t *Tab) activity(ctx context.Context, p patience) (activity, error) {
	frameCtx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	frames := t.frameSessions(frameCtx)
	reports := make([]activity, len(frames))
	var asking sync.WaitGroup
	for i, frame := range frames {
		// A frame that does not answer must not hold up its page.
		asking.Go(func() { reports[i], _ = t.probe(frameCtx, frame, p) })
	}
	sum, err := t.probe(ctx, t.main, p)
	asking.Wait()
	for _, report := range reports {
		sum.Changes += report.Changes + 1
		sum.Delayed, sum.Ticking = sum.Delayed || report.Delayed, sum.Ticking || report.Ticking
		sum.loading = sum.loading || report.Parsing
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	sum.Changes += t.traffic.events
	sum.Unseen = sum.Unseen || t.main.late || len(t.frames) > 0 || t.traffic.unseen
	sum.loading, sum.replacing = sum.loading || t.traffic.awaits(p.request), t.traffic.awaits(freshRequest)
	return sum, err
}

// probe reads one session's report. The user's own page is watched from an
// isolated world, so that nothing in it is patched.
func (t *Tab) probe(ctx context.Context, s *session, p patience) (report activity, err error) {
	expression := fmt.Sprintf(`window[Symbol.for("dowse.activity")]?.probe(%d)`, p.timer.Milliseconds())
	if !t.borrowed {
		err = s.evaluate(ctx, 0, expression, &report)
		return report, err
	}
	world, err := s.isolatedWorld(ctx, cdp.FrameID(s.id))
	if err == nil {
		err = s.evaluate(ctx, world, activityScript+expression, &report)
	}
	return report, err
}
