package api

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/dowse/dowse/page/fetch"
)

// routingHeaders say where and how a request travels. With Host, a caller could
// send the server's own headers to another site at the same address.
var routingHeaders = []string{
	"Host", "Connection", "Content-Length", "Keep-Alive", "Proxy-Authorization", "Proxy-Connection",
	"Te", "Trailer", "Transfer-Encoding", "Upgrade",
}

// Credentials go to the site of a request's URL, for that request alone.
type Credentials struct {
	Headers map[string]string `json:"headers,omitempty"`
	Cookies map[string]string `json:"cookies,omitempty"`
}

func (c Credentials) given() bool { return len(c.Headers)+len(c.Cookies) > 0 }

// check leaves the values out of its errors, because they are secrets.
func (c Credentials) check() error {
	for name, value := range c.Headers {
		switch {
		case !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
			return Invalid(`headers has a bad name or a control character; write it like {"Accept-Language": "de"}`)
		case slices.Contains(routingHeaders, http.CanonicalHeaderKey(name)):
			return Invalid("the header %s is set by dowse; leave it out", name)
		}
	}
	for name, value := range c.Cookies {
		if name == "" || strings.ContainsAny(name, "=; ") || strings.Contains(value, ";") ||
			!httpguts.ValidHeaderFieldValue(name+value) {
			return Invalid(`cookies has a bad name, a semicolon or a control character; write it like {"id": "123"}`)
		}
	}
	return nil
}

// attach returns the context in which to load address.
func (c Credentials) attach(ctx context.Context, address string) context.Context {
	if !c.given() {
		return ctx
	}
	site, _ := url.Parse(address) // the loader refuses what is no URL
	header := http.Header{}
	for name, value := range c.Headers {
		header.Set(name, value)
	}
	return fetch.WithCredentials(ctx, fetch.Credentials{Site: site, Header: header, Cookies: c.Cookies})
}
