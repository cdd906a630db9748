package chromium

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"

	"github.com/dowse/dowse/page/egress"
)

// proxyHost is the browser's name for the proxies. Under a host that a site can
// have too, that site's Clear-Site-Data header would wipe the password.
const proxyHost = "dowse-proxy.invalid"

func addressOf(proxy *egress.Proxy) string {
	return strings.Replace(proxy.URL, "127.0.0.1", proxyHost, 1)
}

// signIn gives a blank tab's context the password of its proxy, by answering
// the challenge to one request. Chromium then sends it unasked, from frames,
// workers and WebSockets too, so no request of the page has to be intercepted.
func (t *Tab) signIn(ctx context.Context) error {
	if t.proxy == nil {
		return nil
	}
	t.listen(func(event any) {
		e, challenged := event.(*fetch.EventAuthRequired)
		if challenged {
			go t.answerChallenge(e.RequestID)
		}
	})
	only := []*fetch.RequestPattern{{URLPattern: egress.SignInURL}}
	_, err := cdp.Call(ctx, t.main, fetch.Enable, fetch.EnableParams{HandleAuthRequests: new(true), Patterns: only})
	if err == nil {
		request := fmt.Sprintf(`fetch(%q, {mode: "no-cors", credentials: "include"}).then(() => {})`, egress.SignInURL)
		err = t.main.evaluate(ctx, 0, request, nil)
	}
	if err == nil {
		_, err = cdp.Call(ctx, t.main, fetch.Disable, cdp.Empty{})
	}
	if err != nil {
		return fmt.Errorf("sign the browser in to its proxy: %w; run dowse doctor", err)
	}
	return nil
}

// answerChallenge ignores errors, which fail the request that signIn waits for.
func (t *Tab) answerChallenge(request fetch.RequestID) {
	_, _ = cdp.Call(t.life, t.main, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{
		RequestID: request,
		AuthChallengeResponse: &fetch.AuthChallengeResponse{
			Response: fetch.AuthChallengeResponseResponseProvideCredentials,
			Username: egress.ProxyUser,
			Password: t.proxy.Password,
		},
	})
}
