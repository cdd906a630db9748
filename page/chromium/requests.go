package chromium

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	cdpfetch "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/dowse/dowse/page/fetch"
)

// A givenPage is markup that stands in for the main document.
type givenPage struct {
	body []byte
	from *url.URL // what the result says it came from
	// still lets it load its styles and pictures, and run no script.
	still bool
}

// equip gives a new tab the user's cookies, and arranges for the headers to
// reach site alone.
func (t *Tab) equip(ctx context.Context, site *url.URL) error {
	options := t.browser.options
	listed := len(options.HeaderSites) == 0 || slices.ContainsFunc(options.HeaderSites, func(address string) bool {
		typed, err := url.Parse(address)
		return err == nil && fetch.SameSite(typed, site)
	})
	outfit := fetch.Outfit{Sited: options.SiteHeaders, Cookies: options.Cookies}
	if listed {
		outfit.Header = options.Header
	}
	outfit = outfit.For(ctx, site)
	cookies := cookieParams(outfit.Cookies)
	withHeader := outfit.HasHeaders() && site.Host != ""
	if withHeader {
		t.mu.Lock()
		t.outfit = outfit
		t.mu.Unlock()
		// Chromium writes the Cookie header itself, from its jar.
		for _, cookie := range (&http.Request{Header: outfit.HeaderFor(site)}).Cookies() {
			cookies = append(cookies, &network.CookieParam{
				Name: cookie.Name, Value: cookie.Value, URL: site.String(), Path: "/",
			})
		}
	}
	if len(cookies) > 0 {
		params := storage.SetCookiesParams{Cookies: cookies, BrowserContextID: t.context}
		if _, err := cdp.Call(ctx, t.process.browser, storage.SetCookies, params); err != nil {
			return fmt.Errorf("give the browser the cookies: %w; export them again", err)
		}
	}
	if withHeader || t.proxy == nil {
		return t.intercept(ctx)
	}
	return nil
}

func cookieParams(cookies []*http.Cookie) []*network.CookieParam {
	params := make([]*network.CookieParam, len(cookies))
	for i, c := range cookies {
		param := &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HttpOnly,
		}
		if !c.Expires.IsZero() {
			param.Expires = cdp.TimeSinceEpoch(c.Expires.Unix())
		}
		params[i] = param
	}
	return params
}

// intercept has each of the tab's requests, and each hop of a redirect, wait for answerRequest.
func (t *Tab) intercept(ctx context.Context) error {
	_, err := cdp.Call(ctx, t.main, cdpfetch.Enable, cdpfetch.EnableParams{})
	return err
}

// answerRequest ignores errors, which mean that the request was withdrawn.
func (t *Tab) answerRequest(e *cdpfetch.EventRequestPaused, outfit fetch.Outfit, given *givenPage) {
	to, err := url.Parse(e.Request.URL)
	switch {
	case given != nil && e.FrameID == t.traffic.mainFrame && e.ResourceType == network.ResourceTypeDocument:
		t.answerGiven(e, given)
	// The user's browser has no proxy of ours, so its requests are judged here.
	case given != nil && !given.still || err != nil || t.proxy == nil && t.guard.CheckURL(t.life, to) != nil:
		_, _ = cdp.Call(t.life, t.main, cdpfetch.FailRequest, cdpfetch.FailRequestParams{
			RequestID: e.RequestID, ErrorReason: network.ErrorReasonBlockedByClient,
		})
	default:
		params := cdpfetch.ContinueRequestParams{RequestID: e.RequestID}
		header := outfit.HeaderFor(to)
		if len(header) > 0 {
			params.Headers = mergeHeaders(e.Request.Headers, header)
		}
		_, _ = cdp.Call(t.life, t.main, cdpfetch.ContinueRequest, params)
	}
}

// answerGiven serves the markup once. A later move away is answered with "no
// content", which leaves the page where it is.
func (t *Tab) answerGiven(e *cdpfetch.EventRequestPaused, given *givenPage) {
	t.mu.Lock()
	body := given.body
	given.body = nil
	t.mu.Unlock()
	params := cdpfetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: http.StatusNoContent}
	if body != nil {
		params.ResponseCode, params.Body = http.StatusOK, body
		params.ResponseHeaders = []*cdpfetch.HeaderEntry{{Name: "Content-Type", Value: "text/html; charset=utf-8"}}
	}
	if given.still {
		policy := &cdpfetch.HeaderEntry{Name: "Content-Security-Policy", Value: "script-src 'none'; frame-src 'none'"}
		params.ResponseHeaders = append(params.ResponseHeaders, policy)
	}
	_, _ = cdp.Call(t.life, t.main, cdpfetch.FulfillRequest, params)
}

func mergeHeaders(own network.Headers, given http.Header) (entries []*cdpfetch.HeaderEntry) {
	header := headerOf(own)
	for name, values := range given {
		name = http.CanonicalHeaderKey(name)
		if name != "Cookie" && name != "Host" {
			header[name] = values
		}
	}
	for name, values := range header {
		entries = append(entries, &cdpfetch.HeaderEntry{Name: name, Value: strings.Join(values, ", ")})
	}
	return entries
}
