package fetch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/dowse/dowse/page/egress"
)

// A SiteHeader is sent to one host and those below it, on one port, and never over http if Site is https.
type SiteHeader struct {
	Site   *url.URL
	Header http.Header
}

func (h SiteHeader) covers(u *url.URL) bool {
	host, named := strings.ToLower(u.Hostname()), strings.ToLower(h.Site.Hostname())
	return SameSite(h.Site, u) && strings.HasSuffix("."+host, "."+named)
}

// ParseSiteHeaders reads lines such as "Accept-Language: de". One may start with the site that it is for,
// as in "https://shop.example.com Authorization: Bearer 123".
func ParseSiteHeaders(lines []string) (plain http.Header, sited []SiteHeader, err error) {
	plain = http.Header{}
	for i, line := range lines {
		address, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		_, afterScheme, _ := strings.Cut(address, ":")
		if strings.HasPrefix(afterScheme, "//") {
			h := SiteHeader{Header: http.Header{}}
			h.Site, err = parseSite(address)
			if err == nil {
				err = addHeader(h.Header, rest)
			}
			sited = append(sited, h)
		} else {
			err = addHeader(plain, line)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("header %d %w", i+1, err)
		}
	}
	return plain, sited, nil
}

// The errors of a header leave its text out, because that may hold a secret.
func parseSite(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || egress.CheckScheme(u) != nil || u.RequestURI() != "/" || strings.Contains(u.Host, "*") {
		return nil, errors.New("needs a scheme and a host alone as its site, like 'https://example.com X-Key: 1'")
	}
	return u, nil
}

func addHeader(header http.Header, line string) error {
	name, value, found := strings.Cut(line, ":")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
		return errors.New("is not a name, a colon and a value on one line; write it like 'Accept-Language: de'")
	}
	header.Add(name, value)
	return nil
}

// Credentials are the headers and cookies that one caller brings for the site of one address.
type Credentials struct {
	Site    *url.URL
	Header  http.Header
	Cookies map[string]string // by name
}

type credentialsKey struct{}

// WithCredentials has the loads under the returned context, and no others, send c to its site.
func WithCredentials(ctx context.Context, c Credentials) context.Context {
	return context.WithValue(ctx, credentialsKey{}, c)
}

// HasCredentials reports whether loads under ctx are a caller's own, and so may share no cookie jar.
func HasCredentials(ctx context.Context) bool { return ctx.Value(credentialsKey{}) != nil }

// An Outfit is what the user and the caller add to the requests for one page.
type Outfit struct {
	Header  http.Header // for the page's site
	Sited   []SiteHeader
	Cookies []*http.Cookie

	start *url.URL
	own   http.Header
}

// For returns the outfit of a page that is loaded from start. The [Credentials] of ctx
// replace headers and cookies of the same name.
func (o Outfit) For(ctx context.Context, start *url.URL) Outfit {
	o.start = start
	o.Sited = slices.DeleteFunc(slices.Clone(o.Sited), func(h SiteHeader) bool { return site(h.Site) != site(start) })
	own, _ := ctx.Value(credentialsKey{}).(Credentials)
	if own.Site == nil || !SameSite(own.Site, start) {
		return o
	}
	o.own = own.Header
	o.Cookies = slices.DeleteFunc(slices.Clone(o.Cookies), func(c *http.Cookie) bool {
		_, replaced := own.Cookies[c.Name]
		return replaced
	})
	domain := registrable(start.Hostname())
	if strings.Contains(domain, ".") && net.ParseIP(domain) == nil {
		domain = "." + domain
	}
	for _, name := range slices.Sorted(maps.Keys(own.Cookies)) {
		cookie := &http.Cookie{Name: name, Value: own.Cookies[name], Domain: domain, Path: "/"}
		cookie.Secure = start.Scheme == "https"
		o.Cookies = append(o.Cookies, cookie)
	}
	return o
}

// HasHeaders reports whether any request may get a header.
func (o Outfit) HasHeaders() bool { return len(o.Header)+len(o.Sited)+len(o.own) > 0 }

// HeaderFor returns the headers for a request to u, which are none outside the page's site.
func (o Outfit) HeaderFor(u *url.URL) http.Header {
	header := http.Header{}
	if !o.HasHeaders() || !SameSite(o.start, u) {
		return header
	}
	maps.Copy(header, o.Header)
	for _, h := range o.Sited {
		if h.covers(u) {
			maps.Copy(header, h.Header)
		}
	}
	maps.Copy(header, o.own)
	return header.Clone()
}
