package agent

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/dowse/dowse/agent/internal/request"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

const popupPoll = 25 * time.Millisecond

// A Session is one tab and the popups that it opens. It does one thing at a
// time: a second call gives [ErrBusy]. Close, Console and Network never wait.
type Session struct {
	agent   *Agent
	first   *window
	log     chromium.Log
	secrets secrets
	dialogs dialogs
	gate    *chromium.Gate
	writes  watch

	busy     sync.Mutex
	windows  []*window
	current  *window
	files    []string
	confined bool
	shown    *View // the last that a caller saw, to which numbers refer
	view     *View // the last that was taken
	focused  *chromium.Node
}

// A window is a tab that is ready to be worked.
type window struct {
	*chromium.Tab
	hand chromium.Hand
}

// NewSession returns a session on a blank tab, or on the one that the browser
// borrows. start is where it will first go, which decides what the address
// guard allows. Close it.
func (a *Agent) NewSession(ctx context.Context, start string) (*Session, error) {
	tab, err := a.Browser.NewTab(ctx, start)
	if err != nil {
		return nil, err
	}
	return a.sessionOn(ctx, tab)
}

// OpenSource returns a session on markup that the caller has, with no network. Close it.
func (a *Agent) OpenSource(ctx context.Context, source *page.Source) (*Session, error) {
	tab, err := a.Browser.OpenSource(ctx, source)
	if err != nil {
		return nil, err
	}
	if err := tab.Settle(ctx, nil); err != nil {
		tab.Close()
		return nil, err
	}
	return a.sessionOn(ctx, tab)
}

func (a *Agent) sessionOn(ctx context.Context, tab *chromium.Tab) (*Session, error) {
	s := &Session{agent: a}
	if err := s.adopt(ctx, tab); err != nil {
		return nil, err
	}
	s.first = s.current
	s.gate.Suspect(request.Orders)
	return s, nil
}

// Open returns a session that has loaded an address, if one is given. Close it.
func (a *Agent) Open(ctx context.Context, address string) (*Session, error) {
	s, err := a.NewSession(ctx, address)
	if err != nil || address == "" {
		return s, err
	}
	if err := s.Navigate(ctx, address); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) adopt(ctx context.Context, tab *chromium.Tab) (err error) {
	if s.gate == nil {
		s.gate, err = tab.NewGate(ctx)
	} else {
		err = s.gate.Watch(ctx, tab)
	}
	if err != nil {
		tab.Close()
		return err
	}
	s.log.Follow(tab)
	tab.OnDialog(s.dialogs.answer)
	s.current = &window{tab, chromium.Hand{Tab: tab, Slow: s.agent.Slow, ShowCursor: s.agent.ShowCursor}}
	s.windows = append(s.windows, s.current)
	return nil
}

// Close ends the tab with its popups, and any call that is under way.
func (s *Session) Close() { s.first.Close() }

// Done is closed when the session's tab is.
func (s *Session) Done() <-chan struct{} { return s.first.Done() }

// alone runs work while nothing else does, and masks its error.
func alone[T any](s *Session, work func() (T, error)) (result T, err error) {
	if !s.busy.TryLock() {
		return result, ErrBusy
	}
	defer s.busy.Unlock()
	s.dropClosed()
	result, err = work()
	if s.first.Borrowed() { // between calls, what it sends is the user's own doing
		s.HandOver()
	}
	return result, s.secrets.maskError(err)
}

// dropClosed goes back to the latest tab that is left when a popup has closed.
func (s *Session) dropClosed() bool {
	s.windows = slices.DeleteFunc(s.windows, func(w *window) bool { return w != s.first && isDone(w.Done()) })
	if slices.Contains(s.windows, s.current) {
		return false
	}
	s.current = s.windows[len(s.windows)-1]
	return true
}

func isDone(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// Navigate loads an address and waits for the page to settle.
func (s *Session) Navigate(ctx context.Context, address string) error {
	_, err := alone(s, func() (any, error) {
		// An approval does not pass to the next page, unless the caller judges each request itself.
		s.writes.change(func() { s.writes.stance = stance{approved: s.writes.approved && s.confined, loads: true} })
		return nil, s.navigate(ctx, address)
	})
	return err
}

func (s *Session) navigate(ctx context.Context, address string) error {
	s.view = nil
	if err := s.current.Navigate(ctx, address); err != nil {
		return err
	}
	return s.current.Settle(ctx, nil)
}

// Look returns the page's controls. Their numbers hold until the next Look.
func (s *Session) Look(ctx context.Context) (*View, error) {
	return alone(s, func() (_ *View, err error) {
		s.shown, err = s.observe(ctx)
		return s.shown, err
	})
}

// Source returns the page as it is now, with secrets masked, for packages read, items and markdown.
func (s *Session) Source(ctx context.Context) (*page.Source, error) {
	return alone(s, func() (*page.Source, error) {
		v, err := s.capture(ctx)
		if err != nil {
			return nil, err
		}
		return v.page.Source, nil
	})
}

// Screenshot returns a PNG of what is in view, with secrets painted over. A
// numbered one is also a [Session.Look].
func (s *Session) Screenshot(ctx context.Context, numbered bool) ([]byte, error) {
	return alone(s, func() ([]byte, error) {
		v, err := s.observe(ctx)
		if err != nil {
			return nil, err
		}
		if numbered {
			s.shown = v
		}
		return s.picture(ctx, v, numbered)
	})
}

// AllowFiles names files that actions may upload. No others can be.
func (s *Session) AllowFiles(paths ...string) error {
	_, err := alone(s, func() (any, error) { return nil, s.allowFiles(paths) })
	return err
}

func (s *Session) allowFiles(paths []string) error {
	for _, path := range paths {
		full, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		s.files = append(s.files, full)
	}
	return nil
}

// Confine drops the requests of the session's tabs for which admit is false,
// whatever is approved: see [chromium.Gate.Confine].
func (s *Session) Confine(admit func(chromium.Write) bool) error {
	_, err := alone(s, func() (any, error) {
		s.confined = admit != nil
		s.gate.Confine(admit)
		return nil, nil
	})
	return err
}

// Console returns the latest lines of the console.
func (s *Session) Console() []chromium.Message {
	messages := s.log.Messages(0)
	for i := range messages {
		messages[i].Text = s.secrets.mask(messages[i].Text)
	}
	return messages
}

// Network returns the latest requests.
func (s *Session) Network() []chromium.Exchange {
	exchanges := s.log.Exchanges(0)
	for i := range exchanges {
		exchanges[i].URL, exchanges[i].Sent = s.secrets.mask(exchanges[i].URL), ""
	}
	return exchanges
}

// Fetch sends a request with the page's cookies to the page's origin, which no
// redirect can make it leave. It asks for no approval.
func (s *Session) Fetch(ctx context.Context, request chromium.Request) (*chromium.Response, error) {
	return alone(s, func() (*chromium.Response, error) { return s.fetch(ctx, request) })
}

func (s *Session) fetch(ctx context.Context, request chromium.Request) (*chromium.Response, error) {
	s.writes.change(func() { s.writes.fetching = request })
	defer s.writes.change(func() { s.writes.fetching = chromium.Request{} })
	response, err := s.current.Fetch(ctx, request)
	if err == nil {
		response.URL, response.Body = s.secrets.mask(response.URL), s.secrets.mask(response.Body)
	}
	return response, err
}

// A TabInfo describes one of a session's tabs.
type TabInfo struct {
	chromium.TabInfo
	Current bool `json:"current"`
}

// Tabs lists the first tab and its popups.
func (s *Session) Tabs(ctx context.Context) ([]TabInfo, error) {
	return alone(s, func() (tabs []TabInfo, _ error) {
		open, err := s.agent.Browser.Tabs(ctx)
		for _, w := range s.windows {
			info := chromium.TabInfo{ID: w.ID()}
			if i := slices.IndexFunc(open, func(tab chromium.TabInfo) bool { return tab.ID == w.ID() }); i >= 0 {
				info.Title, info.URL = s.secrets.mask(open[i].Title), s.secrets.mask(open[i].URL)
			}
			tabs = append(tabs, TabInfo{info, w == s.current})
		}
		return tabs, err
	})
}

// SwitchTab makes one of [Session.Tabs] the current one.
func (s *Session) SwitchTab(_ context.Context, id string) error {
	_, err := alone(s, func() (any, error) {
		i := slices.IndexFunc(s.windows, func(w *window) bool { return w.ID() == id })
		if i < 0 {
			return nil, invalid("the session has no tab %q; list its tabs", id)
		}
		s.current, s.view = s.windows[i], nil
		return nil, nil
	})
	return err
}

// settle waits for the page to rest, and follows a popup that opens or closes.
// The waits end with waiting, which must not end the attaching: that would close the popup.
func (s *Session) settle(ctx, waiting context.Context) error {
	err := s.current.Settle(waiting, nil)
	if s.dropClosed() {
		return s.current.Settle(waiting, nil)
	}
	opener := s.current.Tab
	for _, id := range opener.Popups() {
		if err != nil || slices.ContainsFunc(s.windows, func(w *window) bool { return w.ID() == id }) {
			continue
		}
		// A popup that cannot be attached to has closed already.
		if popup, gone := s.current.Popup(ctx, id); gone == nil && s.adopt(ctx, popup) == nil {
			go closeWithWindow(popup, opener)
			return s.settle(ctx, waiting)
		}
	}
	return err
}

// closeWithWindow ends the calls on a popup that closes itself, of which only its opener hears.
func closeWithWindow(popup, opener *chromium.Tab) {
	for slices.Contains(opener.Popups(), popup.ID()) && !isDone(popup.Done()) {
		time.Sleep(popupPoll)
	}
	popup.Close()
}

// popupClosed reports whether a failure was that of a popup closing, and if so leaves it.
func (s *Session) popupClosed() bool {
	if s.current != s.first {
		select {
		case <-s.current.Done():
		case <-time.After(10 * popupPoll):
		}
	}
	return s.dropClosed()
}

// dialogs answers alert, confirm and prompt. A question gets yes only during an approved step.
type dialogs struct {
	mu       sync.Mutex
	approved bool
	reply    string
	seen     []string
	refused  string
}

func (d *dialogs) answer(kind, message string) (accept bool, text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if kind == "beforeunload" {
		return true, ""
	}
	if len(d.seen) < 10 {
		d.seen = append(d.seen, message)
	}
	if kind != "alert" && !d.approved {
		d.refused = "the page asks: " + message
	}
	return kind == "alert" || d.approved, d.reply
}

// reset sets how the next dialogs are answered, and returns what came of the last ones.
func (d *dialogs) reset(approved bool, reply string) (seen []string, refused string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	seen, refused = d.seen, d.refused
	d.approved, d.reply, d.seen, d.refused = approved, reply, nil, ""
	return seen, refused
}

func staleIfGone(err error) error {
	if errors.Is(err, chromium.ErrGone) {
		return ErrStale
	}
	return err
}
