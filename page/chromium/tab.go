package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	cdpfetch "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
)

// A Tab is one job's page. One goroutine drives it; Close may come from any.
type Tab struct {
	browser  *Browser
	process  *process
	main     *session
	guard    *egress.Guard
	proxy    *egress.Proxy        // nil in the user's browser
	context  cdp.BrowserContextID // empty where tabs share their cookies
	borrowed bool                 // the user's own, which is never closed

	life  context.Context
	end   context.CancelCauseFunc
	close sync.Once
	gone  chan struct{} // closed once Close has done its work

	mu        sync.Mutex
	traffic   traffic
	frames    map[target.ID]*crossSiteFrame
	popups    []target.ID
	outfit    fetch.Outfit // the headers of the user and the caller
	given     *givenPage
	gate      *Gate
	attended  bool // a person answers its dialogs
	listeners []func(event any)
	dialog    func(kind, message string) (accept bool, text string)
}

// NewTab opens a blank tab for a job that will start at the given address,
// which decides what the guard allows and where the user's headers go; it may
// be empty. The tab has cookies and storage of its own, unless a profile or
// the user's browser is in use and ctx has no [fetch.Credentials]. With
// [Options.Tab] it is that tab instead. It outlives ctx: close it.
func (b *Browser) NewTab(ctx context.Context, start string) (*Tab, error) {
	if b.options.Tab != "" {
		return b.borrow(ctx, b.options.Tab)
	}
	site, err := url.Parse(start)
	if err != nil {
		return nil, fmt.Errorf("%q is not a URL; write it like https://example.com/page", page.Masked(start))
	}
	guard := b.options.Guard.For(ctx, site)
	t := b.takeSpare(ctx, guard)
	if t == nil {
		t, err = b.guardedTab(ctx, guard)
		if err != nil {
			return nil, err
		}
	}
	if err := t.equip(ctx, site); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (b *Browser) guardedTab(ctx context.Context, guard *egress.Guard) (*Tab, error) {
	return b.openTab(ctx, guard, func(t *Tab) (id target.ID, err error) {
		shares := !fetch.HasCredentials(ctx)
		if b.options.CDP != "" && shares {
			return t.create(ctx)
		} else if b.options.CDP != "" {
			return t.createIsolated(ctx, "")
		}
		t.proxy, err = t.process.proxyFor(guard)
		if err != nil {
			return "", err
		}
		if b.options.Profile != "" && shares {
			return t.create(ctx)
		}
		return t.createIsolated(ctx, addressOf(t.proxy))
	})
}

// openTab attaches to the target that choose names, on a second process if
// the first turns out to be dead.
func (b *Browser) openTab(
	ctx context.Context, guard *egress.Guard, choose func(*Tab) (target.ID, error),
) (*Tab, error) {
	for retried := false; ; retried = true {
		p, err := b.acquire(ctx, guard)
		if err != nil {
			return nil, err
		}
		t := b.blankTab(p, guard)
		id, err := choose(t)
		if err == nil {
			err = t.open(ctx, id)
		}
		if err == nil {
			err = t.signIn(ctx)
		}
		if err == nil {
			return t, nil
		}
		lost := p.lost()
		t.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if retried || !lost {
			return nil, err
		}
	}
}

func (b *Browser) blankTab(p *process, guard *egress.Guard) *Tab {
	t := &Tab{browser: b, process: p, guard: guard, frames: map[target.ID]*crossSiteFrame{}}
	t.gone = make(chan struct{})
	life, end := context.WithCancelCause(context.Background())
	forget := context.AfterFunc(p.ctx, func() { end(ErrCrashed) })
	t.life, t.end = life, func(cause error) { forget(); end(cause) }
	return t
}

func (t *Tab) createIsolated(ctx context.Context, proxy string) (target.ID, error) {
	created, err := cdp.Call(ctx, t.process.browser, target.CreateBrowserContext, target.CreateBrowserContextParams{
		DisposeOnDetach: new(true), ProxyServer: proxy, ProxyBypassList: bypassNothing,
	})
	if err != nil {
		return "", fmt.Errorf("open a browser context: %w", err)
	}
	t.context = created.BrowserContextID
	return t.create(ctx)
}

func (t *Tab) create(ctx context.Context) (target.ID, error) {
	params := target.CreateTargetParams{URL: "about:blank", BrowserContextID: t.context}
	if t.browser.options.CDP == "" {
		// A tab behind another is not drawn, so each has a window.
		params.NewWindow = new(true)
		deny := browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: t.context,
		}
		if _, err := cdp.Call(ctx, t.process.browser, browser.SetDownloadBehavior, deny); err != nil {
			return "", fmt.Errorf("turn downloads off: %w", err)
		}
	}
	created, err := cdp.Call(ctx, t.process.browser, target.CreateTarget, params)
	if err != nil {
		return "", fmt.Errorf("open a tab: %w", err)
	}
	return created.TargetID, nil
}

func (t *Tab) open(ctx context.Context, id target.ID) error {
	t.traffic.mainFrame = cdp.FrameID(id)
	main, err := attach(ctx, t.life, t.process, id, t.observe)
	if err != nil {
		return fmt.Errorf("attach to the tab: %w", err)
	}
	t.mu.Lock()
	t.main, main.late = main, t.borrowed
	t.mu.Unlock()
	if t.borrowed {
		return nil
	}
	if !t.browser.options.Headed && t.browser.options.CDP == "" {
		size := emulation.SetDeviceMetricsOverrideParams{Width: windowWidth, Height: windowHeight, DeviceScaleFactor: 1}
		if _, err := cdp.Call(ctx, main, emulation.SetDeviceMetricsOverride, size); err != nil {
			return err
		}
	}
	return main.watchActivity(ctx)
}

// ID returns the browser's name for the tab.
func (t *Tab) ID() string { return string(t.traffic.mainFrame) }

// Borrowed reports whether the tab is one of the user's own.
func (t *Tab) Borrowed() bool { return t.borrowed }

// Done is closed when the tab is: by Close, by the user or by a crash.
func (t *Tab) Done() <-chan struct{} { return t.life.Done() }

// Close ends the tab with its popups, cookies and storage. A borrowed tab is
// only let go of.
func (t *Tab) Close() {
	t.close.Do(func() {
		defer close(t.gone)
		t.end(ErrClosed)
		t.mu.Lock()
		frames, popups, gate := t.frames, t.popups, t.gate
		t.frames = map[target.ID]*crossSiteFrame{}
		t.mu.Unlock()
		if gate != nil {
			gate.close(t.borrowed)
		}
		for _, frame := range frames {
			frame.detach()
		}
		if t.main != nil {
			t.main.detach()
		}
		// Failure here means that the target or the browser has already gone.
		ctx, cancel := context.WithTimeout(t.process.ctx, stopLimit)
		defer cancel()
		if t.context == "" && t.browser.options.Profile != "" {
			t.process.keepSessionCookies(ctx)
		}
		if t.context != "" {
			_, _ = cdp.Call(ctx, t.process.browser, target.DisposeBrowserContext, target.DisposeBrowserContextParams{
				BrowserContextID: t.context,
			})
		} else if !t.borrowed && t.ID() != "" {
			for _, id := range append(popups, target.ID(t.ID())) {
				t.process.closeTarget(ctx, id)
			}
		}
		t.browser.release(t.process)
	})
}

// closeTarget asks until the target is unknown, since Chromium drops a request
// that comes while a navigation commits.
func (p *process) closeTarget(ctx context.Context, id target.ID) {
	for {
		if _, err := cdp.Call(ctx, p.browser, target.CloseTarget, target.CloseTargetParams{TargetID: id}); err != nil {
			return
		}
		time.Sleep(pollInterval)
	}
}

// Popups returns the ids of the open tabs that this one opened, oldest first.
func (t *Tab) Popups() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	ids := make([]string, len(t.popups))
	for i, id := range t.popups {
		ids[i] = string(id)
	}
	return ids
}

// Popup returns a tab for one of [Tab.Popups]. It ends with its opener at the latest.
func (t *Tab) Popup(ctx context.Context, id string) (*Tab, error) {
	t.browser.mu.Lock()
	t.process.open++
	t.browser.mu.Unlock()
	popup := t.browser.blankTab(t.process, t.guard)
	popup.proxy = t.proxy
	if err := popup.open(ctx, target.ID(id)); err != nil {
		popup.Close()
		return nil, err
	}
	popup.mu.Lock()
	popup.main.late = true
	popup.mu.Unlock()
	context.AfterFunc(t.life, popup.Close)
	return popup, nil
}

// OnDialog sets how alert, confirm, prompt and beforeunload are answered. By
// default a question is declined and leaving the page is allowed.
func (t *Tab) OnDialog(answer func(kind, message string) (accept bool, text string)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dialog = answer
}

// listen passes every protocol event of the tab and its frames to listener,
// which must not block or call the browser.
func (t *Tab) listen(listener func(event any)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listeners = append(t.listeners, listener)
}

// observe runs on the goroutine that delivers replies, so it never waits for one.
func (t *Tab) observe(event any) {
	t.mu.Lock()
	t.traffic.note(event)
	self := target.ID(t.traffic.mainFrame)
	switch e := event.(type) {
	case *target.EventAttachedToTarget:
		t.noteFrame(e)
	case *target.EventDetachedFromTarget:
		t.forgetFrame(e.SessionID)
	case *target.EventTargetCreated:
		info := e.TargetInfo
		if info.Type == "page" && info.OpenerID == self && !slices.Contains(t.popups, info.TargetID) {
			t.popups = append(t.popups, info.TargetID)
		}
	case *target.EventTargetDestroyed:
		t.popups = slices.DeleteFunc(t.popups, func(id target.ID) bool { return id == e.TargetID })
	case *inspector.EventTargetCrashed:
		t.end(ErrCrashed)
	case *inspector.EventDetached:
		t.end(ErrClosed)
	case *cdppage.EventJavascriptDialogOpening:
		if t.main != nil && (t.dialog != nil || !t.borrowed && !t.attended) {
			go t.answerDialog(e, t.dialog)
		}
	case *cdpfetch.EventRequestPaused:
		go t.answerRequest(e, t.outfit, t.given)
	case *network.EventResponseReceived:
		if t.main != nil && e.FrameID == t.traffic.mainFrame && e.Type == network.ResourceTypeDocument && !t.borrowed {
			t.main.late = false
		}
	}
	listeners := t.listeners
	t.mu.Unlock()
	for _, listener := range listeners {
		listener(event)
	}
}

func (t *Tab) answerDialog(e *cdppage.EventJavascriptDialogOpening, answer func(kind, message string) (bool, string)) {
	params := cdppage.HandleJavaScriptDialogParams{Accept: e.Type == cdppage.DialogTypeBeforeunload}
	if answer != nil {
		params.Accept, params.PromptText = answer(string(e.Type), e.Message)
	}
	_, _ = cdp.Call(t.life, t.main, cdppage.HandleJavaScriptDialog, params) // fails only when the dialog has gone
}

// fatal reports whether an error ends the job, rather than one look at a page in flux.
func (t *Tab) fatal(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || t.life.Err() != nil || errors.Is(err, ErrCrashed))
}
