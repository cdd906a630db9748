// Package egress is the one policy for where dowse may connect: for fetches,
// the browser and alerts alike.
//
// Only http and https are allowed, and only public addresses. The address is
// judged as it is dialled, so redirects and DNS rebinding are covered. A host
// that the user typed may be private, but no public page can lead to it: each
// job goes through the guard that [Guard.For] gives for its first address.
package egress

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/idna"

	"github.com/dowse/dowse/page"
)

const dialTimeout = 15 * time.Second

// ErrRefused is wrapped by every error that comes from the policy.
var ErrRefused = errors.New("address refused")

// A Resolver finds the addresses of a host, as [net.Resolver] does.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// A Policy says what a [Guard] allows. Its zero value allows every public
// address and no other.
type Policy struct {
	// Typed are the URLs that the user gave; their hosts may be private.
	// Entries that are no URL, such as file names, are ignored.
	Typed []string
	// AllowHosts, if not empty, are the only hosts that may be reached.
	// "*.example.com" covers example.com and all below it.
	AllowHosts []string
	// AllowPrivate allows loopback and private networks for every host.
	// Link-local and cloud metadata addresses stay refused.
	AllowPrivate bool
	// Proxy is an http, https or socks5 URL that all traffic goes through.
	Proxy string

	// Resolver and Dial replace the system's.
	Resolver Resolver
	Dial     func(ctx context.Context, network, address string) (net.Conn, error)
}

// A Guard enforces a [Policy]. It is safe for concurrent use.
type Guard struct {
	policy Policy
	proxy  *url.URL
	typed  map[string]*typedHost
	public *Guard // the same with no typed hosts

	transport func() *http.Transport
}

// A typedHost is judged once, so that a public one cannot turn private later.
type typedHost struct {
	sync.Mutex
	known, private bool
}

// New checks a policy and returns its guard.
func New(policy Policy) (*Guard, error) {
	proxy, err := parseProxy(policy.Proxy)
	if err != nil {
		return nil, err
	}
	policy.AllowHosts, err = parseHosts(policy.AllowHosts)
	if err != nil {
		return nil, err
	}
	if policy.Resolver == nil {
		policy.Resolver = net.DefaultResolver
	}
	if policy.Dial == nil {
		policy.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	typed := map[string]*typedHost{}
	for _, address := range policy.Typed {
		if u, err := url.Parse(address); err == nil && u.Host != "" {
			typed[canonical(u.Hostname())] = &typedHost{}
		}
	}
	policy.Typed = nil
	public := newGuard(policy, proxy)
	public.public = public
	if len(typed) == 0 {
		return public, nil
	}
	g := newGuard(policy, proxy)
	g.typed, g.public = typed, public
	return g, nil
}

// Through returns a guard whose traffic goes through a proxy that someone other than the user has named.
// g still judges each address, and carries the connection to that proxy as it would any other.
func (g *Guard) Through(ctx context.Context, proxy string) (*Guard, error) {
	via, err := parseProxy(proxy)
	if err != nil || via == nil {
		return g, err
	}
	if err := g.checkHost(ctx, via.Hostname()); err != nil {
		return nil, fmt.Errorf("the proxy: %w", err)
	}
	policy := g.policy
	policy.Dial = g.DialContext
	through := newGuard(policy, via)
	through.typed, through.public = g.typed, newGuard(policy, via)
	through.public.public = through.public
	return through, nil
}

func newGuard(policy Policy, proxy *url.URL) *Guard {
	g := &Guard{policy: policy, proxy: proxy}
	g.transport = sync.OnceValue(g.newTransport)
	return g
}

func parseHosts(hosts []string) ([]string, error) {
	parsed := make([]string, len(hosts))
	for i, host := range hosts {
		name, wild := strings.CutPrefix(strings.Trim(host, " []"), "*.")
		if _, err := netip.ParseAddr(name); err != nil && (name == "" || strings.ContainsAny(name, "/:*@ ")) {
			return nil, fmt.Errorf("allowed host %q is not a host name; write it like example.com or *.example.com, "+
				"with no scheme or port", host)
		}
		parsed[i] = canonical(name)
		if wild {
			parsed[i] = "." + parsed[i]
		}
	}
	return parsed, nil
}

func canonical(host string) string {
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// For returns the guard for whatever the page at u leads to: g itself if that
// is a private host that the user typed, and otherwise one that allows no
// typed host. There are only these two, so the result can key a map.
func (g *Guard) For(ctx context.Context, u *url.URL) *Guard {
	if g.trusts(ctx, canonical(u.Hostname())) {
		return g
	}
	return g.public
}

// MayLead reports whether an address that the page at from names may start a
// job of its own, which would be trusted if the user had typed its host.
func (g *Guard) MayLead(ctx context.Context, from, to *url.URL) bool {
	return g.For(ctx, to) == g.public || g.For(ctx, from) == g
}

func (g *Guard) trusts(ctx context.Context, host string) bool {
	typed := g.typed[host]
	if typed == nil {
		return false
	}
	typed.Lock()
	defer typed.Unlock()
	if !typed.known {
		addresses, err := g.resolve(ctx, host)
		typed.known = err == nil
		typed.private = typed.known &&
			!slices.ContainsFunc(addresses, func(a netip.Addr) bool { return classify(a) == public })
	}
	return typed.private
}

// CheckURL reports whether the policy allows u. A name that does not resolve
// passes: connecting judges it again.
func (g *Guard) CheckURL(ctx context.Context, u *url.URL) error {
	if err := CheckScheme(u); err != nil {
		return err
	}
	return g.checkHost(ctx, u.Hostname())
}

// CheckScheme refuses all but absolute http and https URLs.
func CheckScheme(u *url.URL) error {
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return fmt.Errorf("%w: %q is not an http or https URL; write it like https://example.com/page",
			ErrRefused, page.Masked(u.String()))
	}
	return nil
}

func (g *Guard) checkHost(ctx context.Context, host string) error {
	if _, err := g.allowed(ctx, host); errors.Is(err, ErrRefused) {
		return err
	}
	return nil
}

// allowed returns the addresses of host that may be dialled.
func (g *Guard) allowed(ctx context.Context, host string) ([]netip.Addr, error) {
	host = canonical(host)
	if !g.lists(host) {
		return nil, fmt.Errorf("%w: %s is not among the allowed hosts; add it with --allow-host", ErrRefused, host)
	}
	addresses, err := g.resolve(ctx, host)
	if err != nil || g.trusts(ctx, host) {
		return addresses, err
	}
	passed := slices.DeleteFunc(slices.Clone(addresses), func(a netip.Addr) bool {
		class := classify(a)
		return class == reserved || class == private && !g.policy.AllowPrivate
	})
	switch {
	case len(passed) > 0:
		return passed, nil
	case classify(addresses[0]) == private:
		return nil, fmt.Errorf(
			"%w: %s is a loopback or private address; pass --allow-private if it is meant to be reached", ErrRefused,
			host,
		)
	}
	return nil, fmt.Errorf(
		"%w: %s is a link-local, metadata or reserved address, which no page or request may lead to", ErrRefused, host,
	)
}

func (g *Guard) lists(host string) bool {
	return len(g.policy.AllowHosts) == 0 || slices.ContainsFunc(g.policy.AllowHosts, func(entry string) bool {
		return entry == host || entry[0] == '.' && strings.HasSuffix("."+host, entry)
	})
}

func (g *Guard) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address}, nil
	}
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	// Some resolvers and proxies read 2130706433 or 0x7f.1 as an address.
	last := host[strings.LastIndexByte(host, '.')+1:]
	if strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x") {
		return nil, fmt.Errorf("%w: %q is neither a name nor an address in its usual form", ErrRefused, host)
	}
	addresses, err := g.policy.Resolver.LookupNetIP(ctx, "ip", host)
	if err == nil && len(addresses) == 0 {
		err = &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return addresses, err
}
