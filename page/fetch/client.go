// Package fetch loads pages over HTTP under an [egress.Guard].
//
// A [Client] follows redirects, decompresses within the page limit and retries
// what is worth retrying. The user's headers and cookies stay on the site that
// was asked for. Pacing, robots.txt and a response cache are options.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
)

// UserAgent is sent unless [Options.Header] names another.
const UserAgent = "Mozilla/5.0 (compatible; dowse/1; +https://github.com/dowse/dowse)"

// The defaults of [Options].
const (
	DefaultTimeout  = 30 * time.Second
	DefaultAttempts = 3
)

// Options configure a [Client]. The zero value fetches public pages, unpaced.
type Options struct {
	Guard *egress.Guard // nil allows public addresses only

	// Header and Cookies are sent to the site of the address being loaded, and
	// not after a redirect to another.
	Header  http.Header
	Cookies []*http.Cookie // as [ParseCookies] returns them
	// HeaderSites, if not empty, are URLs on the only sites that get Header, for
	// a client that also loads addresses which pages name.
	HeaderSites []string
	// SiteHeaders name their own sites, for a client that loads what others name.
	SiteHeaders []SiteHeader

	Timeout  time.Duration // for one request and its body
	Attempts int           // 1 never retries

	// Delay is the least time between the starts of two requests to one host.
	Delay time.Duration
	Pacer Pacer // nil paces within this client
	// Robots obeys robots.txt, and its Crawl-delay where that is over Delay.
	Robots bool

	// Cache, if set, makes requests conditional and enables [WithMaxAge].
	Cache *Cache
}

// A Client is a [page.Loader] for http and https. It is safe for concurrent use.
type Client struct {
	options     Options
	headerSites map[string]bool // by site, whether it was given as https
	robots      robotsCache
}

// A Response is the answer at the end of all redirects, decompressed.
type Response struct {
	URL       *url.URL
	Status    int
	Header    http.Header
	Body      []byte
	FetchedAt time.Time
}

// New returns a client. Connections are pooled in its guard.
func New(options Options) *Client {
	if options.Guard == nil {
		options.Guard, _ = egress.New(egress.Policy{}) // the zero policy is valid
	}
	if options.Pacer == nil {
		options.Pacer = &LocalPacer{}
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.Attempts = cmp.Or(options.Attempts, DefaultAttempts)
	c := &Client{options: options, headerSites: map[string]bool{}}
	if len(options.Header) > 0 {
		for _, address := range options.HeaderSites {
			if u, err := url.Parse(address); err == nil {
				secure, seen := c.headerSites[site(u)]
				c.headerSites[site(u)] = u.Scheme == "https" && (secure || !seen)
			}
		}
	}
	return c
}

// Options returns the client's settings. A client that is made from them shares its pacing.
func (c *Client) Options() Options { return c.options }

// Load returns a source for any HTTP status. It follows an immediate refresh as it does a redirect.
func (c *Client) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	response, err := c.get(ctx, request.Address, page.MaxBytes, true)
	if err != nil {
		return nil, err
	}
	source, err := page.NewSource(response.Body, response.Header.Get("Content-Type"), response.URL)
	if err != nil && response.Status < http.StatusBadRequest {
		return nil, err
	} else if err != nil {
		source = &page.Source{URL: response.URL} // an error status needs no body
	}
	source.HTTPStatus, source.Header, source.FetchedAt = response.Status, response.Header, response.FetchedAt
	return source, nil
}

// Get fetches any resource of up to limit bytes after decompression.
func (c *Client) Get(ctx context.Context, address string, limit int) (*Response, error) {
	return c.get(ctx, address, limit, false)
}

func (c *Client) get(ctx context.Context, address string, limit int, isPage bool) (*Response, error) {
	u, err := parseURL(address)
	if err != nil {
		return nil, err
	}
	v := c.newVisit(ctx, c.options.Guard, u, limit)
	v.isPage = isPage
	key := c.options.Cache.key(v)
	v.cached = c.options.Cache.open(key)
	defer v.cached.close()
	if v.cached != nil && time.Since(v.cached.FetchedAt) < maxAge(ctx) {
		if err := v.mayReuse(ctx); err != nil {
			return nil, err
		}
		return v.cached.load(func(bytes int) error { return budget.Of(ctx).Take(ctx, bytes) })
	}
	response, err := v.follow(ctx)
	if err != nil {
		return nil, fmt.Errorf("fetch %s: %w", page.Masked(u.String()), err)
	}
	v.cached.close() // Windows replaces no open file
	c.options.Cache.keep(ctx, key, response, v.cached != nil && response == &v.cached.Response)
	return response, nil
}

// Admit applies robots.txt and pacing to an address that a browser will load.
func (c *Client) Admit(ctx context.Context, address string) error {
	u, err := parseURL(address)
	if err != nil {
		return err
	}
	gap, err := c.permit(ctx, c.options.Guard.For(ctx, u), u)
	if err != nil {
		return err
	}
	return c.options.Pacer.Wait(ctx, hostKey(u), gap)
}

// MayLead is [egress.Guard.MayLead] for the client's guard.
func (c *Client) MayLead(ctx context.Context, from, to *url.URL) bool {
	return c.options.Guard.MayLead(ctx, from, to)
}

func parseURL(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil {
		// The address is left out because it may hold a password.
		return nil, errors.New(
			"the address is not a URL; write it like https://example.com/page, with any # or % in a password escaped",
		)
	}
	return u, egress.CheckScheme(u)
}
