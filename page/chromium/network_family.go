package chromium

import (
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// reportLimit bounds the wait for a document to say that a paused request is its own.
const reportLimit = 500 * time.Millisecond

// A family is a tab with its frames, workers and popups. It knows which requests are theirs.
type family struct {
	tab *Tab

	mu       sync.Mutex
	members  map[string]bool // the ids of frames and targets
	origins  map[string]bool
	touched  bool
	loaded   bool                       // a page, since the last touch
	fresh    map[cdp.LoaderID]bool      // the documents that have loaded since then
	requests map[network.RequestID]bool // whether each write since then came from one of those
}

func newFamily(t *Tab) *family {
	return &family{
		tab: t, members: map[string]bool{t.ID(): true}, origins: map[string]bool{},
		fresh: map[cdp.LoaderID]bool{}, requests: map[network.RequestID]bool{},
	}
}

func (f *family) note(event any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch e := event.(type) {
	case *cdppage.EventFrameAttached:
		f.members[string(e.FrameID)] = true
	case *cdppage.EventFrameNavigated:
		f.members[string(e.Frame.ID)], f.origins[e.Frame.SecurityOrigin] = true, true
		// A frame that input has brought up acts for its page.
		f.loaded = f.loaded || e.Frame.ParentID == ""
		f.fresh[e.Frame.LoaderID] = f.loaded
	case *target.EventAttachedToTarget:
		if e.TargetInfo.Type == "iframe" || e.TargetInfo.Type == "worker" {
			f.members[string(e.TargetInfo.TargetID)] = true
		}
	case *target.EventTargetCreated:
		if f.members[string(e.TargetInfo.OpenerID)] {
			f.members[string(e.TargetInfo.TargetID)] = true
		}
	case *network.EventRequestWillBeSent:
		if !(Write{Method: e.Request.Method}).reads() {
			f.requests[e.RequestID] = f.fresh[e.LoaderID]
		}
	}
}

func (f *family) has(id string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.members[id]
}

// claims reports whether a sender that has not been announced belongs to the family.
// The sender is nil for a frame of which only the origin is known.
func (f *family) claims(sender *target.Info, origin string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	visited := f.origins[origin] && f.tab.life.Err() == nil
	switch {
	case sender == nil:
		return visited && f.tab.browser.options.CDP == "" // it could be in another of the user's tabs
	case f.tab.context != "":
		return sender.BrowserContextID == f.tab.context
	}
	return f.members[string(sender.OpenerID)] || f.members[string(sender.ParentFrameID)] ||
		visited && strings.HasSuffix(sender.Type, "_worker")
}

func (f *family) touch() (loaded bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	loaded, f.loaded, f.touched = f.loaded, false, true
	clear(f.fresh)
	clear(f.requests)
	return loaded
}

// isUnprompted reports whether a request's document has had no input. The time does not
// tell, since the page that was left sends its last requests while the next one loads.
func (f *family) isUnprompted(e *fetch.EventRequestPaused) bool {
	for began := time.Now(); ; time.Sleep(pollInterval) {
		f.mu.Lock()
		fresh, reported := f.requests[e.NetworkID]
		touched, loaded := f.touched, f.loaded
		f.mu.Unlock()
		if !touched || !loaded || reported || time.Since(began) > reportLimit {
			return !touched || fresh
		}
	}
}
