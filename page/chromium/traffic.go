package chromium

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/dowse/dowse/page/egress"
)

// traffic follows the requests that may yet change a page.
type traffic struct {
	mainFrame cdp.FrameID
	pending   map[network.RequestID]pendingRequest
	events    int  // counts requests begun and ended
	unseen    bool // a WebSocket, an event stream or a worker may bring more at any time

	// failed holds the frames that show the proxy's refusal rather than a page.
	failed map[cdp.FrameID]bool

	// Of the main document.
	address string // the last one asked for, redirects included
	status  int
	header  http.Header
}

type pendingRequest struct {
	frame  cdp.FrameID
	loader cdp.LoaderID
	began  time.Time
}

func (tr *traffic) note(event any) {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		tr.begin(e)
	case *network.EventResponseReceived:
		if e.Type == network.ResourceTypeDocument {
			tr.answered(e.FrameID, e.Response)
		}
	case *network.EventLoadingFinished:
		tr.finish(e.RequestID)
	case *network.EventLoadingFailed:
		tr.finish(e.RequestID)
	case *network.EventWebSocketCreated:
		tr.unseen = true
	case *target.EventAttachedToTarget:
		tr.unseen = tr.unseen || e.TargetInfo.Type == "worker"
	case *cdppage.EventFrameRequestedNavigation:
		tr.events++
	case *cdppage.EventFrameDetached:
		tr.forget(e.FrameID)
	case *cdppage.EventFrameNavigated:
		// The end of the old document's requests is not always reported.
		whole := e.Frame.ID == tr.mainFrame
		maps.DeleteFunc(tr.pending, func(_ network.RequestID, r pendingRequest) bool {
			return r.loader != e.Frame.LoaderID && (whole || r.frame == e.Frame.ID)
		})
		tr.unseen = tr.unseen && !whole
		tr.events++
	}
}

func (tr *traffic) begin(e *network.EventRequestWillBeSent) {
	data := e.Type == network.ResourceTypeXHR || e.Type == network.ResourceTypeFetch
	part := e.Type == network.ResourceTypeDocument || e.Type == network.ResourceTypeScript ||
		e.Type == network.ResourceTypeStylesheet
	tr.unseen = tr.unseen || e.Type == network.ResourceTypeEventSource
	if e.Type == network.ResourceTypeDocument && e.FrameID == tr.mainFrame {
		tr.address = e.Request.URL
	}
	// A worker's script has no loader, and its end is reported to the worker.
	if !data && !part || e.LoaderID == "" {
		return
	}
	if tr.pending == nil {
		tr.pending = map[network.RequestID]pendingRequest{}
	}
	tr.pending[e.RequestID] = pendingRequest{frame: e.FrameID, loader: e.LoaderID, began: time.Now()}
	tr.events++
}

func (tr *traffic) answered(frame cdp.FrameID, response *network.Response) {
	header := headerOf(response.Headers)
	if frame == tr.mainFrame {
		tr.status, tr.header, tr.failed = int(response.Status), header, nil
	}
	delete(tr.failed, frame)
	if header.Get(egress.FailureHeader) != "" {
		if tr.failed == nil {
			tr.failed = map[cdp.FrameID]bool{}
		}
		tr.failed[frame] = true
	}
}

func (tr *traffic) finish(id network.RequestID) {
	if _, known := tr.pending[id]; known {
		delete(tr.pending, id)
		tr.events++
	}
}

func (tr *traffic) forget(frame cdp.FrameID) {
	maps.DeleteFunc(tr.pending, func(_ network.RequestID, r pendingRequest) bool { return r.frame == frame })
}

// awaits reports whether a request younger than age is unanswered. Older ones
// are taken for long polls, except a new main document.
func (tr *traffic) awaits(age time.Duration) bool {
	for id, r := range tr.pending {
		if time.Since(r.began) < age || r.frame == tr.mainFrame && string(id) == string(r.loader) {
			return true
		}
	}
	return false
}

func headerOf(headers network.Headers) http.Header {
	header := http.Header{}
	for name, value := range headers {
		for line := range strings.SplitSeq(fmt.Sprint(value), "\n") {
			header.Add(name, line)
		}
	}
	return header
}
