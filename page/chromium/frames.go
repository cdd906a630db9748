package chromium

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// maxCrossSiteFrames bounds the work that a page full of adverts can cause.
const maxCrossSiteFrames = 32

// A crossSiteFrame lives in another process, so it needs a session of its own.
type crossSiteFrame struct {
	announced target.SessionID // the browser's own attachment, which ends with the frame
	attached  chan struct{}
	session   *session // set before attached closes; nil if the frame went first
	cancel    func()
}

// noteFrame starts attaching to a new frame. The caller holds the lock.
func (t *Tab) noteFrame(e *target.EventAttachedToTarget) {
	id := e.TargetInfo.TargetID
	if e.TargetInfo.Type != "iframe" || t.frames[id] != nil || len(t.frames) >= maxCrossSiteFrames ||
		t.life.Err() != nil {
		return
	}
	life, cancel := context.WithCancel(t.life)
	frame := &crossSiteFrame{announced: e.SessionID, attached: make(chan struct{}), cancel: cancel}
	t.frames[id] = frame
	observe := func(event any) {
		switch event.(type) {
		case *inspector.EventTargetCrashed, *inspector.EventDetached:
			cancel() // the tab outlives the frame
		case *cdppage.EventJavascriptDialogOpening, *target.EventTargetCreated:
			// The tab's own session hears of these too.
		default:
			t.observe(event)
		}
	}
	go func() {
		defer close(frame.attached)
		s, err := attach(life, life, t.process, id, observe)
		if err != nil {
			return
		}
		s.late, frame.session = true, s
		if !t.borrowed {
			_ = s.watchActivity(life) // without it the frame is still read, with less to wait on
		}
	}()
}

// forgetFrame lets go of a frame that has left the page. The caller holds the lock.
func (t *Tab) forgetFrame(announced target.SessionID) {
	for id, frame := range t.frames {
		if frame.announced == announced {
			delete(t.frames, id)
			t.traffic.forget(cdp.FrameID(id))
			go frame.detach()
		}
	}
}

func (f *crossSiteFrame) detach() {
	f.cancel()
	<-f.attached
	if f.session != nil {
		f.session.detach()
	}
}

// frameSessions returns the sessions of the cross-site frames that are
// attached by the time ctx ends.
func (t *Tab) frameSessions(ctx context.Context) (sessions []*session) {
	t.mu.Lock()
	frames := make([]*crossSiteFrame, 0, len(t.frames))
	for _, frame := range t.frames {
		frames = append(frames, frame)
	}
	t.mu.Unlock()
	for _, frame := range frames {
		select {
		case <-frame.attached:
		case <-ctx.Done():
		}
	}
	for _, frame := range frames {
		select {
		case <-frame.attached:
			if s := frame.session; s != nil && s.life.Err() == nil {
				sessions = append(sessions, s)
			}
		default:
		}
	}
	return sessions
}
