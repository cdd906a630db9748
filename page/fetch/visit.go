package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

const (
	maxRedirects = 10
	firstBackoff = 500 * time.Millisecond
)

// A visit is one address followed to its end. Cookies that responses set last
// for the visit alone, so that no page's result depends on another's.
type visit struct {
	*Client
	guard  *egress.Guard
	start  *url.URL
	limit  int
	outfit Outfit
	cached *cachedResponse
	// exempt marks the fetch of robots.txt itself.
	exempt bool
	// isPage has an immediate refresh followed like a redirect.
	isPage bool

	home, away http.CookieJar // for the start's site and for all others
}

func (c *Client) newVisit(ctx context.Context, guard *egress.Guard, start *url.URL, limit int) *visit {
	v := &visit{Client: c, guard: guard, start: start, limit: limit, home: newJar(), away: newJar()}
	v.outfit = Outfit{Sited: c.options.SiteHeaders, Cookies: c.options.Cookies}.For(ctx, start)
	if v.sendsHeader() {
		v.outfit.Header = c.options.Header
	}
	domain := registrable(start.Hostname())
	for _, cookie := range v.outfit.Cookies {
		if host := strings.TrimPrefix(cookie.Domain, "."); strings.HasSuffix("."+host, "."+domain) {
			seeded := *cookie
			if host == cookie.Domain || net.ParseIP(host) != nil {
				seeded.Domain = "" // for this host alone
			}
			v.home.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{&seeded})
		}
	}
	return v
}

func newJar() http.CookieJar {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	return jar
}

// SameSite reports whether what is meant for from may go to to: the registrable
// domain and the port are the same, and https does not turn into http.
func SameSite(from, to *url.URL) bool {
	return site(from) == site(to) && (from.Scheme != "https" || to.Scheme == "https")
}

func site(u *url.URL) string { return registrable(u.Hostname()) + ":" + unusualPort(u) }

func hostKey(u *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(u.Hostname())+":"+unusualPort(u), ":")
}

func unusualPort(u *url.URL) string {
	if port := u.Port(); port != "80" && port != "443" {
		return port
	}
	return ""
}

func registrable(host string) string {
	host = strings.ToLower(host)
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return domain
	}
	return host
}

// mayReuse holds a cached response to the policy, which may not be the one that
// it was fetched under.
func (v *visit) mayReuse(ctx context.Context) error {
	guard := v.guard.For(ctx, v.start)
	if err := guard.CheckURL(ctx, v.start); err != nil {
		return err
	}
	return guard.CheckURL(ctx, v.cached.URL)
}

func (v *visit) follow(ctx context.Context) (*Response, error) {
	u, left := v.start, false
	for hop := range maxRedirects + 1 {
		if err := egress.CheckScheme(u); err != nil {
			return nil, err
		}
		v.guard = v.guard.For(ctx, u)
		left = left || !SameSite(v.start, u)
		response, err := v.retry(ctx, u, hop == 0, left)
		if err != nil && hop > 0 {
			return nil, fmt.Errorf("redirected to %s: %w", page.Masked(u.String()), err)
		}
		if err != nil {
			return nil, err
		}
		u, err = v.onward(u, response)
		if err != nil {
			return nil, err
		} else if u == nil {
			return response, nil
		}
		budget.Of(ctx).Keep(0)
	}
	return nil, fmt.Errorf("it redirects more than %d times; it may need cookies or a login", maxRedirects)
}

// onward returns where the response from u leads, or nil if it is the last.
func (v *visit) onward(u *url.URL, response *Response) (*url.URL, error) {
	if redirects(response.Status, response.Header) {
		location := response.Header.Get("Location")
		to, err := u.Parse(location)
		if err != nil {
			return nil, fmt.Errorf("it redirects to %.200q, which is not a URL", page.Masked(location))
		}
		return to, nil
	} else if v.isPage {
		return refreshTarget(u, response), nil
	}
	return nil, nil
}

func redirects(status int, header http.Header) bool {
	return status/100 == 3 && status != http.StatusNotModified && header.Get("Location") != ""
}

// retry gets one hop. A redirect within a host does not wait for the pacer again.
func (v *visit) retry(ctx context.Context, u *url.URL, first, left bool) (*Response, error) {
	var gap time.Duration
	if !v.exempt {
		var err error
		gap, err = v.permit(ctx, v.guard, u)
		if err != nil {
			return nil, err
		}
	}
	for attempt := 1; ; attempt++ {
		if first || attempt > 1 || hostKey(u) != hostKey(v.start) {
			if err := v.options.Pacer.Wait(ctx, hostKey(u), gap); err != nil {
				return nil, err
			}
		}
		response, err := v.send(ctx, u, left)
		if !worthRetrying(response, err) {
			return response, explain(err)
		}
		wait, asked := v.heed(ctx, hostKey(u), response)
		if !asked {
			wait = retry.Backoff(firstBackoff, DefaultPatience, attempt-1)
		}
		deadline, limited := ctx.Deadline()
		tooLong := asked && wait > PauseOf(ctx).Patience || limited && time.Until(deadline) < wait
		if attempt >= v.options.Attempts || tooLong {
			return response, explain(err)
		}
		budget.Of(ctx).Keep(0)
		if err := retry.Sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

func worthRetrying(response *Response, err error) bool {
	if err != nil {
		return broke(err)
	}
	switch response.Status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable,
		http.StatusGatewayTimeout:
		return response.Header.Get("Cf-Mitigated") == ""
	}
	return false
}

// send makes one request within the timeout, which does not run while the body waits for room.
func (v *visit) send(ctx context.Context, u *url.URL, left bool) (*Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	deadline := time.Now().Add(v.options.Timeout)
	timer := time.AfterFunc(v.options.Timeout, func() {
		const timedOut = "no whole answer within %s%.0w; raise --timeout"
		cancel(fmt.Errorf(timedOut, v.options.Timeout, context.DeadlineExceeded))
	})
	defer timer.Stop()
	take := func(bytes int) error {
		timer.Stop()
		remaining := time.Until(deadline)
		err := budget.Of(ctx).Take(ctx, bytes)
		deadline = time.Now().Add(remaining)
		timer.Reset(remaining)
		return err
	}
	response, err := v.exchange(ctx, u, left, take)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	budget.Of(ctx).Keep(cap(response.Body))
	return response, nil
}

func (v *visit) exchange(ctx context.Context, u *url.URL, left bool, take func(int) error) (*Response, error) {
	request, jar := v.request(ctx, u, left), v.away
	if SameSite(v.start, u) {
		jar = v.home
	}
	for _, cookie := range jar.Cookies(u) {
		// AddCookie would drop the quotes and other bytes that browsers send.
		value := cookie.Value
		if cookie.Quoted {
			value = `"` + value + `"`
		}
		request.Header.Set("Cookie", strings.TrimPrefix(request.Header.Get("Cookie")+"; "+cookie.Name+"="+value, "; "))
	}
	conditional := v.cached.condition(request)
	raw, err := v.guard.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer raw.Body.Close()
	jar.SetCookies(u, raw.Cookies())
	if conditional && raw.StatusCode == http.StatusNotModified {
		v.cached.FetchedAt = time.Now()
		return v.cached.load(take)
	}
	response := &Response{URL: request.URL, Status: raw.StatusCode, Header: raw.Header, FetchedAt: time.Now()}
	if redirects(raw.StatusCode, raw.Header) {
		drain(raw.Body)
		return response, nil
	}
	response.Body, err = bodyReader{v.limit, v.exempt, take}.read(raw)
	if err != nil && raw.StatusCode < http.StatusBadRequest {
		return nil, err
	}
	return response, nil
}

// request builds a request; left says that a redirect has left the first site.
func (v *visit) request(ctx context.Context, u *url.URL, left bool) *http.Request {
	target := *u
	target.User = nil // or links resolved against the page would carry the password
	target.RawQuery = strings.ReplaceAll(target.RawQuery, " ", "%20")
	request := &http.Request{Method: http.MethodGet, URL: &target, Header: http.Header{
		"User-Agent":      {UserAgent},
		"Accept":          {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
		"Accept-Encoding": {"gzip, br, zstd"},
	}}
	if u.User != nil {
		password, _ := u.User.Password()
		request.SetBasicAuth(u.User.Username(), password)
	}
	if !left {
		maps.Copy(request.Header, v.outfit.HeaderFor(u))
		request.Host = request.Header.Get("Host")
	}
	return request.WithContext(ctx)
}

func (v *visit) sendsHeader() bool {
	secure, listed := v.headerSites[site(v.start)]
	return len(v.headerSites) == 0 || listed && (!secure || v.start.Scheme == "https")
}
