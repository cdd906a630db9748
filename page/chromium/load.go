package chromium

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// Load implements [page.Loader]: it renders the page in a tab of its own. An
// address from [TabAddress] reads one of the user's tabs as it stands.
func (b *Browser) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	open := func(ctx context.Context) (*Tab, error) { return b.Open(ctx, request.Address) }
	snapshot, err := b.job(ctx, open, request.Ready)
	if err != nil {
		return nil, err
	}
	return snapshot.Source, nil
}

// RenderSource builds markup that the caller already has, running its inline scripts
// and styles. Every request that it makes is blocked. ready may be nil.
func (b *Browser) RenderSource(
	ctx context.Context, source *page.Source, ready func(*page.Source) bool,
) (*page.Source, error) {
	snapshot, err := b.job(ctx, func(ctx context.Context) (*Tab, error) { return b.OpenSource(ctx, source) }, ready)
	if err != nil {
		return nil, err
	}
	return snapshot.Source, nil
}

// Open returns a tab that has begun to load an address. Close it.
func (b *Browser) Open(ctx context.Context, address string) (*Tab, error) {
	if id, ok := strings.CutPrefix(address, tabScheme); ok && b.options.CDP != "" {
		return b.borrow(ctx, id)
	}
	if b.options.Tab != "" {
		return nil, errors.New("a borrowed tab is read where it stands; give no address, or leave out --tab")
	}
	// Checked first, so that a refused address starts no browser.
	if err := checkAddress(ctx, b.options.Guard, address); err != nil {
		return nil, err
	}
	t, err := b.NewTab(ctx, address)
	if err != nil {
		return nil, err
	}
	if err := t.Navigate(ctx, address); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// OpenSource returns a tab that shows the markup of source and has no network. Close it.
func (b *Browser) OpenSource(ctx context.Context, source *page.Source) (*Tab, error) {
	if source.Body == nil {
		return nil, errors.New("the page is rendered already")
	}
	t, err := b.openTab(ctx, nil, func(t *Tab) (target.ID, error) { return t.createIsolated(ctx, nowhere) })
	if err != nil {
		return nil, err
	}
	address := "https://page.invalid/"
	if source.URL != nil && egress.CheckScheme(source.URL) == nil {
		address = source.URL.String()
	}
	return t.show(ctx, address, &givenPage{body: source.Body, from: source.URL})
}

// show has the tab load given markup as that of an address, and closes it if that fails.
func (t *Tab) show(ctx context.Context, address string, given *givenPage) (*Tab, error) {
	t.mu.Lock()
	t.given = given
	t.mu.Unlock()
	err := t.intercept(ctx)
	if err == nil {
		err = t.navigate(ctx, address)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// job opens a tab, reads it and closes it, within the time limit. A crash gets
// one more try.
func (b *Browser) job(
	ctx context.Context, open func(context.Context) (*Tab, error), ready func(*page.Source) bool,
) (*Snapshot, error) {
	select {
	case b.loads <- struct{}{}:
		defer func() { <-b.loads }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var snapshot *Snapshot
	err := b.limited(ctx, func(ctx context.Context) (err error) {
		snapshot, err = b.attempt(ctx, open, ready)
		if errors.Is(err, ErrCrashed) {
			snapshot, err = b.attempt(ctx, open, ready)
		}
		return err
	})
	return snapshot, err
}

// limited runs work within the time limit for one page.
func (b *Browser) limited(ctx context.Context, work func(context.Context) error) error {
	if err := b.awaitConsent(ctx); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, b.options.Timeout)
	defer cancel()
	err := work(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return fmt.Errorf("the page was not rendered within %s%.0w; allow more with --timeout",
			b.options.Timeout, limited.Err())
	}
	return err
}

func (b *Browser) attempt(
	ctx context.Context, open func(context.Context) (*Tab, error), ready func(*page.Source) bool,
) (*Snapshot, error) {
	t, err := open(ctx)
	if err != nil {
		return nil, err
	}
	defer b.restock(t.guard)
	defer b.inBackground(t.Close)
	snapshot, err := t.read(ctx, ready)
	if err == nil && b.options.Screenshots {
		// A tab that is not being drawn gives none, and the text alone will do.
		ctx, cancel := context.WithTimeout(ctx, screenshotLimit)
		defer cancel()
		snapshot.Source.Screenshot, _ = t.Screenshot(ctx)
	}
	return snapshot, err
}

// read settles the tab and takes its snapshot. ready may be nil.
func (t *Tab) read(ctx context.Context, ready func(*page.Source) bool) (*Snapshot, error) {
	snapshot, err := t.settle(ctx, waiter{ready: ready})
	if err == nil && snapshot == nil {
		snapshot, err = t.Snapshot(ctx)
	}
	if err != nil {
		return nil, err
	}
	// A script may have moved on to an address that could not be loaded.
	problem := ""
	if isErrorPage(snapshot.Main.URL) {
		problem = "the browser shows an error page"
	}
	return snapshot, t.failure(ctx, problem)
}

// Navigate opens an http or https address and returns when its document
// begins, whatever the HTTP status. Call [Tab.Settle] next.
func (t *Tab) Navigate(ctx context.Context, address string) error {
	if err := checkAddress(ctx, t.guard, address); err != nil {
		return err
	}
	return t.navigate(ctx, address)
}

func checkAddress(ctx context.Context, guard *egress.Guard, address string) error {
	to, err := url.Parse(address)
	switch {
	case err != nil:
		return fmt.Errorf("%q is not a URL; write it like https://example.com/page", page.Masked(page.Shown(address)))
	case guard == nil:
		return errors.New("a tab that shows given markup has no network")
	}
	return guard.CheckURL(ctx, to)
}

func (t *Tab) navigate(ctx context.Context, address string) error {
	t.mu.Lock()
	t.traffic.address, t.traffic.status, t.traffic.failed = address, 0, nil
	t.mu.Unlock()
	result, err := cdp.Call(ctx, t.main, cdppage.Navigate, cdppage.NavigateParams{URL: address})
	switch {
	case err != nil:
		t.stopLoading()
		return fmt.Errorf("open the page: %w", err)
	case result.IsDownload:
		return fmt.Errorf("%w: it is a download; give a web page instead", page.ErrNotHTML)
	}
	return t.failure(ctx, result.ErrorText)
}

// stopLoading ends an abandoned navigation, since Chromium aborts a second one to an address that is pending.
func (t *Tab) stopLoading() {
	ctx, cancel := context.WithTimeout(t.life, time.Second)
	defer cancel()
	_, _ = cdp.Call(ctx, t.main, cdppage.StopLoading, cdp.Empty{}) // it fails only on a tab that is lost
}

// failure explains why the main document is not the site's, if it is not.
// problem is what the browser said, if anything.
func (t *Tab) failure(ctx context.Context, problem string) error {
	t.mu.Lock()
	address, status, refused := t.traffic.address, t.traffic.status, t.traffic.failed[t.traffic.mainFrame]
	t.mu.Unlock()
	// An error status with no body is the site's answer, though Chromium draws its own page.
	if !refused && (problem == "" || status >= 400) {
		return nil
	}
	to, err := url.Parse(address)
	if err != nil {
		return errors.New(problem)
	}
	var cause error
	if t.proxy != nil && (refused || !strings.HasPrefix(problem, "net::") || strings.Contains(problem, "TUNNEL")) {
		cause = t.proxy.Failure(to.Hostname())
	} else if t.guard != nil {
		cause = t.guard.CheckURL(ctx, to)
	}
	if cause == nil {
		cause = fmt.Errorf("%s; check the address and the network", cmp.Or(problem, "the proxy could not reach it"))
	}
	return fmt.Errorf("load %s: %w", page.Masked(address), cause)
}
