package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// routingHeaders say where and how a request travels. With Host, a caller could
// send the server's own headers to another site at the same address.
var routingHeaders = []string{
	"Host", "Connection", "Content-Length", "Keep-Alive", "Proxy-Authorization", "Proxy-Connection",
	"Te", "Trailer", "Transfer-Encoding", "Upgrade",
}

// CheckCredentials judges the headers and cookies that a caller brings. Its errors leave their values out.
func CheckCredentials(headers, cookies map[string]string) error {
	for name, value := range headers {
		switch {
		case !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
			return errors.New(`headers has a bad name or a control character; write it like {"Accept-Language": "de"}`)
		case slices.Contains(routingHeaders, http.CanonicalHeaderKey(name)):
			return fmt.Errorf("the header %s is set by dowse; leave it out", name)
		}
	}
	for name, value := range cookies {
		if name == "" || strings.ContainsAny(name, "=; ") || strings.Contains(value, ";") ||
			!httpguts.ValidHeaderFieldValue(name+value) {
			return errors.New(
				`cookies has a bad name, a semicolon or a control character; write it like {"id": "123"}`)
		}
	}
	return nil
}

// Attach is [WithCredentials] for headers and cookies by name, if there are any, and the site of an address.
func Attach(ctx context.Context, address string, headers, cookies map[string]string) context.Context {
	if len(headers)+len(cookies) == 0 {
		return ctx
	}
	site, _ := url.Parse(address) // the loader refuses what is no URL
	return WithCredentials(ctx, Credentials{Site: site, Header: HeaderOf(headers), Cookies: cookies})
}

// HeaderOf returns headers by name as a request holds them.
func HeaderOf(headers map[string]string) http.Header {
	header := http.Header{}
	for name, value := range headers {
		header.Set(name, value)
	}
	return header
}
