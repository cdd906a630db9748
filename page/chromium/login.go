package chromium

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
)

// sessionCookieLife is how long a profile keeps a cookie that has no expiry.
const sessionCookieLife = 30 * 24 * time.Hour

// Login opens address for a person to sign in, and returns when they close
// the tab or ctx ends. opened is called once the page is showing. The browser
// needs [Options.Profile], where the login stays.
func (b *Browser) Login(ctx context.Context, address string, opened func()) error {
	if b.options.Profile == "" {
		return errors.New("a login needs a profile to be kept in")
	}
	t, err := b.Open(ctx, address)
	if err != nil {
		return err
	}
	defer t.Close()
	t.mu.Lock()
	t.attended = true
	t.mu.Unlock()
	opened()
	// Closing the last window drops session cookies, so they are kept as they come.
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-tick:
			t.process.keepSessionCookies(ctx)
		case <-t.Done():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}

// keepSessionCookies gives an expiry to the cookies that Chromium would drop
// when it stops, as most logins are. It does what it can: the browser may be gone.
func (p *process) keepSessionCookies(ctx context.Context) {
	jar, err := cdp.Call(ctx, p.browser, storage.GetCookies, storage.GetCookiesParams{})
	if err != nil {
		return
	}
	var kept []*network.CookieParam
	for _, c := range jar.Cookies {
		if c.Session {
			kept = append(kept, &network.CookieParam{
				Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly,
				SameSite: c.SameSite,
				Priority: c.Priority, SourceScheme: c.SourceScheme, SourcePort: c.SourcePort,
				PartitionKey: c.PartitionKey,
				Expires:      cdp.TimeSinceEpoch(time.Now().Add(sessionCookieLife).Unix()),
			})
		}
	}
	if len(kept) > 0 {
		_, _ = cdp.Call(ctx, p.browser, storage.SetCookies, storage.SetCookiesParams{Cookies: kept})
	}
}
