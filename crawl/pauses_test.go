package crawl

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dowse/dowse/internal/egresstest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// pipes is a network in memory, on which a real client and server can run under a test's fake clock.
type pipes chan net.Conn

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p pipes) Accept() (net.Conn, error) {
	conn, open := <-p
	if !open {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	p <- server
	return client, nil
}

func (pipes) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr(egresstest.Public)}, nil
}

func pacedWork(t *testing.T, handler http.HandlerFunc) Work {
	network, server := make(pipes), &http.Server{Handler: handler}
	go func() { _ = server.Serve(network) }()
	guard, err := egress.New(egress.Policy{Resolver: network, Dial: network.dial})
	must(t, err)
	t.Cleanup(func() { guard.CloseIdleConnections(); server.Close() })
	loader := load.Loader{Fetcher: fetch.New(fetch.Options{Guard: guard, Delay: time.Millisecond})}
	newReader := func(l page.Loader) *read.Reader { return &read.Reader{Loader: l} }
	return Local(loader, newReader, parse(t, "{"+fields+"}"), read.Options{NoHeal: true})
}

func TestAPausedHostIsWaitedForWhileOthersGoOn(t *testing.T) {
	const pages = 3 * lookahead // of each host, so that two jobs must run far ahead
	for name, tt := range map[string]struct {
		seconds          int
		refuses          func(request int, path string) bool
		requests, unread int
	}{
		"two minutes":           {120, func(n int, _ string) bool { return n == 1 }, pages + 1, 0},
		"an hour, many times":   {3600, func(n int, _ string) bool { return n%10 == 0 }, pages + 10, 0},
		"for one page, always":  {120, func(_ int, path string) bool { return path == "/0" }, pages + 2, 1},
		"for all, always":       {3600, func(int, string) bool { return true }, mostPauses + 1, pages},
		"for longer than a run": {86400, func(int, string) bool { return true }, 1, pages},
	} {
		synctest.Test(t, func(t *testing.T) {
			var (
				mu        sync.Mutex
				requests  int
				start     = time.Now()
				until     time.Time
				addresses []string
			)
			work := pacedWork(t, func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				if r.Host == "busy.example" {
					requests++
				}
				switch {
				case r.Host != "busy.example" && time.Since(start) > time.Minute:
					t.Errorf("%s: the other host was kept waiting", name)
				case r.Host != "busy.example":
				case time.Now().Before(until):
					t.Errorf("%s: a request came %s early", name, time.Until(until))
				case tt.refuses(requests, r.URL.Path):
					until = time.Now().Add(time.Duration(tt.seconds) * time.Second)
					w.Header().Set("Retry-After", fmt.Sprint(tt.seconds))
					w.WriteHeader(http.StatusTooManyRequests)
				}
				fmt.Fprint(w, "<p class=name>Kettle")
			})
			for i := range 2 * pages {
				host := []string{"busy", "calm"}[i/pages]
				addresses = append(addresses, fmt.Sprintf("http://%s.example/%d", host, i))
			}
			var tally Tally
			must(t, Run(t.Context(), addresses, 2, work, func(result *read.Result) error {
				if result.Source != addresses[tally.Pages] || result.Status != page.OK && tally.Pages >= pages {
					t.Errorf("%s: result %d is %s: %s", name, tally.Pages, result.Source, result.Status)
				}
				tally.add(result.Status, false)
				return nil
			}))
			if tally.Unread != tt.unread || requests != tt.requests {
				t.Errorf("%s: %d pages are unread after %d requests", name, tally.Unread, requests)
			}
		})
	}
}
