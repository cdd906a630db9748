// Package egresstest is a made-up network for testing code under an egress
// guard. Every connection on it ends at one loopback server.
package egresstest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/page/egress"
)

// The addresses that names resolve to. Neither is ever really dialled.
const (
	Public  = "203.0.113.7"
	Private = "10.0.0.7"
)

// A Network resolves names that end in ".internal" to [Private], those that end
// in ".invalid" to nothing and all others to [Public].
type Network struct {
	t      testing.TB
	server *httptest.Server

	mu      sync.Mutex
	bound   map[string][]netip.Addr
	dialled []string
}

// New starts a network on which handler answers for every host.
func New(t testing.TB, handler http.HandlerFunc) *Network {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return &Network{t: t, server: server, bound: map[string][]netip.Addr{}}
}

// Guard returns a guard for policy on this network.
func (n *Network) Guard(policy egress.Policy) *egress.Guard {
	policy.Resolver, policy.Dial = n, n.Dial
	guard, err := egress.New(policy)
	if err != nil {
		n.t.Fatal(err)
	}
	n.t.Cleanup(guard.CloseIdleConnections)
	return guard
}

// Bind sets what a name resolves to from now on.
func (n *Network) Bind(host string, addresses ...string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.bound[host] = nil
	for _, address := range addresses {
		n.bound[host] = append(n.bound[host], netip.MustParseAddr(address))
	}
}

// LookupNetIP implements [egress.Resolver].
func (n *Network) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case n.bound[host] != nil:
		return n.bound[host], nil
	case strings.HasSuffix(host, ".invalid"):
		return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	case strings.HasSuffix(host, ".internal"):
		return []netip.Addr{netip.MustParseAddr(Private)}, nil
	}
	return []netip.Addr{netip.MustParseAddr(Public)}, nil
}

// Dial notes the address and connects to the network's server instead.
func (n *Network) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialled = append(n.dialled, address)
	n.mu.Unlock()
	return new(net.Dialer).DialContext(ctx, network, n.server.Listener.Addr().String())
}

// Dialled returns the address of each connection so far.
func (n *Network) Dialled() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.dialled)
}
