package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/watch"
)

// accessFlags are the network and browser flags that add and edit keep with a watch.
type accessFlags struct {
	outfit         fetch.Outfit
	proxy, profile string
}

// describeAccessFlags says in a command's help that these flags are kept.
func describeAccessFlags(cmd *cobra.Command) {
	for name, usage := range map[string]string{
		"header":  "send this `header`, like 'Name: value', to the page's site at every check (repeatable)",
		"cookies": "send the page's cookies from this Netscape-format `file` at every check",
		"proxy":   "check through this http, https or socks5 `URL`",
		"profile": "check in a browser with the logins kept under this `NAME` (see dowse login)",
	} {
		cmd.Flags().Lookup(name).Usage = usage
	}
}

// takeAccess moves those flags out of the command's own settings.
func (f *watchFlags) takeAccess() (access accessFlags, err error) {
	network := &f.load.network
	access.outfit.Header, access.outfit.Sited, err = fetch.ParseSiteHeaders(filled(network.headers))
	if err == nil {
		access.outfit.Cookies, err = network.readCookies()
	}
	access.proxy, access.profile = network.proxy, f.load.browser.profile
	network.headers, network.cookies, network.proxy, f.load.browser.profile = nil, "", "", ""
	return access, usage(err)
}

func filled(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

// at returns what is meant for the page at an address, and so nothing of another site's.
func (a accessFlags) at(ctx context.Context, address string) watch.Access {
	access := watch.Access{Proxy: a.proxy, Profile: a.profile}
	u, err := url.Parse(address)
	if err != nil {
		return access // the watch is refused for its address
	}
	for name, values := range a.outfit.For(ctx, u).HeaderFor(u) {
		access.Headers = with(access.Headers, name, strings.Join(values, separatorOf(name)))
	}
	// Of two cookies with one name, that of the longer path is the page's.
	byPath := func(a, b *http.Cookie) int { return len(a.Path) - len(b.Path) }
	for _, cookie := range slices.SortedStableFunc(slices.Values(a.outfit.Cookies), byPath) {
		if isFor(cookie, u) {
			access.Cookies = with(access.Cookies, cookie.Name, cookie.Value)
		}
	}
	return access
}

func separatorOf(header string) string {
	if header == "Cookie" {
		return "; "
	}
	return ", "
}

func with(values map[string]string, name, value string) map[string]string {
	if values == nil {
		values = map[string]string{}
	}
	values[name] = value
	return values
}

func isFor(cookie *http.Cookie, u *url.URL) bool {
	host := strings.ToLower(u.Hostname())
	covers := host == cookie.Domain ||
		strings.HasPrefix(cookie.Domain, ".") && strings.HasSuffix("."+host, cookie.Domain)
	isLive := cookie.Expires.IsZero() || cookie.Expires.After(time.Now())
	return covers && isLive && strings.HasPrefix(u.Path+"/", cookie.Path) && (!cookie.Secure || u.Scheme == "https")
}

// warnOfUnused says so if a file of cookies has none for a page.
func (a accessFlags) warnOfUnused(access watch.Access) {
	if len(a.outfit.Cookies) > 0 && len(access.Cookies) == 0 {
		fmt.Fprintln(os.Stderr, "dowse: the cookie file has no live cookie for this page; export it again on that site")
	}
}
