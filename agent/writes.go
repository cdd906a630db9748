package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/agent/internal/request"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
)

// How many requests a [watch] remembers.
const (
	mostLoads   = 200
	mostDropped = 5
)

// A stance is what the latest step lets the page send. It lasts until the next
// step or the end of the task, since a page may answer late.
type stance struct {
	approved bool
	expects  controls.Effect // Searches, SignsIn or Consents, whose own requests need no approval
	texts    []string        // one of which such a request holds
	sites    []*url.URL      // of the page, and of the control's frame
	types    bool            // the step only types, so it may ask for suggestions and no more
	loads    bool            // the step only loads an address
}

// A watch judges each write of a session's pages, during steps and between them.
type watch struct {
	mu sync.Mutex
	stance
	edited    bool            // a step may have left the page with something to save
	loaded    map[string]bool // what pages sent as they loaded, and may poll for
	fetching  chromium.Request
	interrupt func() // of the step under way
	dropped   []string
	messages  int // the changes that have gone to WebSockets
}

func (w *watch) change(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *watch) judge(write chromium.Write) chromium.Verdict {
	w.mu.Lock()
	defer w.mu.Unlock()
	if write.Method == chromium.SocketMessage {
		return w.judgeMessage(write)
	}
	kind := request.KindOf(write.Method, write.URL, write.Body)
	verdict := w.verdict(write, kind)
	// Nothing could look at a page whose navigation waits, so it waits only while someone is about to be asked.
	if write.Navigates && w.interrupt == nil && verdict == chromium.Hold {
		verdict = chromium.Drop
	}
	isAnalytics := kind == request.Counts && (write.Beacon || !w.isOwn(write))
	switch {
	case verdict == chromium.Hold && w.interrupt != nil:
		w.interrupt()
	case verdict == chromium.Drop && !isAnalytics && write.Method != http.MethodGet:
		w.noteDropped(write)
	}
	return verdict
}

func (w *watch) noteDropped(write chromium.Write) {
	line := describeWrite(write)
	if len(w.dropped) < mostDropped && !slices.Contains(w.dropped, line) {
		w.dropped = append(w.dropped, line)
	}
}

func (w *watch) isOwn(write chromium.Write) bool {
	return slices.ContainsFunc(w.sites, func(site *url.URL) bool { return isOwn(site, write.URL) })
}

// verdict holds what the task may have caused. It drops what is no part of the task, so that nobody is asked.
func (w *watch) verdict(write chromium.Write, kind request.Kind) chromium.Verdict {
	own := w.isOwn(write)
	switch {
	case w.approved, w.isFetch(write):
		return chromium.Send
	case write.Method == http.MethodGet && !write.Navigates && w.loads:
		return chromium.Send // it is worded as an order, but a page needs it to load
	case write.Method == http.MethodGet:
		return chromium.Hold // an order, or a move to another page behind a write that waits
	case w.isExpected(write, kind):
		return chromium.Send
	case write.Navigates && w.loads && kind != request.Changes:
		return chromium.Send // as single sign-on does
	case write.Navigates && (own || kind != request.Counts):
		return chromium.Hold
	case kind == request.Reads && !write.Beacon, w.isPoll(write):
		return chromium.Send
	case kind == request.Counts, write.Unprompted && (kind == request.Changes || write.Beacon):
		return chromium.Drop
	case write.Unprompted:
		w.noteLoad(write)
		return chromium.Send
	case kind == request.Changes, own && (w.edited || !write.Beacon):
		return chromium.Hold
	}
	return chromium.Drop
}

// noteLoad remembers what a page has sent by itself.
func (w *watch) noteLoad(write chromium.Write) {
	if w.loaded == nil || len(w.loaded) >= mostLoads {
		w.loaded = map[string]bool{}
	}
	w.loaded[digest(write.URL, write.Body)] = write.Body != "" // an address alone may be used again for a write
}

func (w *watch) isPoll(write chromium.Write) bool { return w.loaded[digest(write.URL, write.Body)] }

func (w *watch) isFetch(write chromium.Write) bool {
	return w.fetching.URL != "" && strings.EqualFold(write.Method, w.fetching.Method) &&
		strings.HasSuffix(write.URL, w.fetching.URL)
}

// isExpected reports whether a write is the search, sign-in or consent of the
// step, and not what an earlier step left to be saved.
func (w *watch) isExpected(write chromium.Write, kind request.Kind) bool {
	switch {
	case w.expects == "", write.Beacon && w.expects != controls.Consents:
		return false
	case w.types && (write.Navigates || kind == request.Changes),
		w.expects == controls.Searches && kind == request.Changes:
		return false
	case w.carriesText(write),
		w.expects == controls.SignsIn && request.Mentions(write.URL, signInWords...),
		w.expects == controls.Consents && request.Mentions(write.URL, consentWords...):
		return true
	case w.edited:
		return false
	case w.expects == controls.Searches:
		return w.types || write.Navigates || len(w.texts) == 0
	}
	return write.Navigates || kind != request.Changes || w.expects == controls.Consents
}

var (
	signInWords  = strings.Fields("login signin sign session sessions auth authenticate oauth token sso saml")
	consentWords = strings.Fields("consent consents cookie cookies privacy gdpr")
)

func (w *watch) carriesText(write chromium.Write) bool {
	return slices.ContainsFunc(w.texts, func(text string) bool {
		quoted, _ := json.Marshal(text) // a string always encodes
		forms := []string{text, strings.Trim(string(quoted), `"`), url.QueryEscape(text), url.PathEscape(text)}
		return text != "" && slices.ContainsFunc(forms, func(form string) bool {
			return strings.Contains(write.URL+" "+write.Body, form)
		})
	})
}

// describeWrite leaves out the query, which may hold a token.
func describeWrite(write chromium.Write) string {
	address, _, _ := strings.Cut(write.URL, "?")
	return write.Method + " " + address
}

// isOwn reports whether a request goes to the page's own servers, and not to a third party that counts visits.
func isOwn(site *url.URL, address string) bool {
	to := parseSite(address)
	return site != nil && to != nil && (site.Hostname() == to.Hostname() || fetch.SameSite(site, to))
}

// guard has every write of the session's pages judged from now on.
func (s *Session) guard(next stance) {
	s.writes.change(func() { s.writes.stance = next })
	s.gate.Judge(s.writes.judge)
}

// HandOver drops the writes that wait, and lets a person work in the tab until the next task or action.
func (s *Session) HandOver() {
	s.gate.Judge(nil)
	s.gate.Release(false)
}

// clearHeld sends the writes that wait if ask allows them, and otherwise drops them.
func (s *Session) clearHeld(ctx context.Context, ask func(sends string) error) (sent bool, err error) {
	held := s.gate.Held()
	if len(held) == 0 {
		return false, nil
	}
	var lines []string
	for _, write := range held {
		if line := describeWrite(write); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	err = ask(strings.Join(lines, ", "))
	s.writes.change(func() { s.writes.approved, s.writes.interrupt = err == nil, nil })
	s.gate.Release(err == nil)
	if err != nil {
		return false, err
	}
	return true, s.settle(ctx, ctx)
}

// clearLate asks about the writes that the page has made since the last step.
func (s *Session) clearLate(ctx context.Context, approved bool, approve approver) (sent bool, err error) {
	sent, err = s.clearHeld(ctx, func(sends string) error {
		if approved {
			return nil
		}
		pending := Pending{Action: "send " + s.secrets.mask(sends), Reason: "the page tries to send it between steps"}
		if s.view != nil {
			pending.URL = s.view.URL
		}
		return pending.seek(ctx, approve)
	})
	if sent && err == nil {
		_, err = s.observe(ctx)
	}
	return sent, err
}

// endWatch withdraws the last step's approval, and tells the user what the page
// could not send, since that may be why it lacks something.
func (r *run) endWatch() {
	held := r.gate.Held()
	r.writes.change(func() {
		for _, write := range held {
			r.writes.noteDropped(write)
		}
		r.writes.stance = stance{approved: r.task.Yes, sites: r.writes.sites}
		for _, line := range r.writes.dropped {
			r.warn(fmt.Errorf("the page's %s was not sent, since nobody approved it; --yes allows it", line))
		}
		r.writes.dropped = nil
	})
	r.gate.Release(false)
}
