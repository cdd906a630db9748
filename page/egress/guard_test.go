package egress_test

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/egresstest"
	"github.com/dowse/dowse/page/egress"
)

func echo(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Host, r.URL.RequestURI()) }

func parse(t *testing.T, address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func get(transport http.RoundTripper, address string) (string, error) {
	response, err := (&http.Client{Transport: transport}).Get(address)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(body)), err
}

func TestPolicy(t *testing.T) {
	typed := []string{"http://Wiki.internal:8080/a", "page.html"}
	listed := []string{"shop.example", "*.cdn.example", "wiki.internal"}
	for name, tt := range map[string]struct {
		policy  egress.Policy
		address string
		allowed bool
	}{
		"public":                  {egress.Policy{}, "http://shop.example/", true},
		"private name":            {egress.Policy{}, "http://wiki.internal/", false},
		"private literal":         {egress.Policy{}, "http://10.0.0.7/", false},
		"localhost":               {egress.Policy{}, "http://app.localhost./", false},
		"address as one number":   {egress.Policy{}, "http://167772167/", false},
		"other scheme":            {egress.Policy{}, "ftp://shop.example/", false},
		"typed":                   {egress.Policy{Typed: typed}, "http://wiki.internal/b", true},
		"beside a typed one":      {egress.Policy{Typed: typed}, "http://admin.internal/", false},
		"allow private":           {egress.Policy{AllowPrivate: true}, "http://wiki.internal/", true},
		"allow private, reserved": {egress.Policy{AllowPrivate: true}, "http://240.0.0.1/", false},
		"listed":                  {egress.Policy{AllowHosts: listed}, "http://SHOP.example./", true},
		"below a wildcard":        {egress.Policy{AllowHosts: listed}, "http://a.cdn.example/", true},
		"like a wildcard":         {egress.Policy{AllowHosts: listed}, "http://evilcdn.example/", false},
		"below a plain entry":     {egress.Policy{AllowHosts: listed}, "http://a.shop.example/", false},
		"listed but private":      {egress.Policy{AllowHosts: listed}, "http://wiki.internal/", false},
		"typed but not listed": {
			egress.Policy{Typed: typed, AllowHosts: listed[:1]}, "http://wiki.internal/", false,
		},
		"private through a proxy": {egress.Policy{Proxy: "proxy.internal:3128"}, "http://wiki.internal/", false},
		"only the proxy knows it": {egress.Policy{Proxy: "proxy.internal:3128"}, "http://far.invalid/", true},
		"unlisted through a proxy": {
			egress.Policy{Proxy: "proxy.internal:3128", AllowHosts: listed}, "http://far.invalid/", false,
		},
	} {
		network := egresstest.New(t, echo)
		guard := network.Guard(tt.policy)
		_, err := get(guard, tt.address)
		checked := guard.CheckURL(t.Context(), parse(t, tt.address))
		if tt.allowed && (err != nil || checked != nil) ||
			!tt.allowed && (!errors.Is(err, egress.ErrRefused) || !errors.Is(checked, egress.ErrRefused) ||
				len(network.Dialled()) > 0) {
			t.Errorf("%s: request %v, check %v, dialled %v", name, err, checked, network.Dialled())
		}
	}
}

func TestPublicPageCannotUseATypedPrivateHost(t *testing.T) {
	shop, wiki := parse(t, "http://shop.example/"), parse(t, "http://wiki.internal/")
	guard := egresstest.New(t, echo).Guard(egress.Policy{Typed: []string{shop.String(), wiki.String()}})
	// This leaves an open connection for the public page to try.
	if _, err := get(guard.For(t.Context(), wiki), wiki.String()); err != nil {
		t.Fatal(err)
	}
	if _, err := get(guard.For(t.Context(), shop).For(t.Context(), wiki),
		wiki.String()); !errors.Is(err, egress.ErrRefused) {
		t.Errorf("got %v", err)
	}
	if guard.MayLead(t.Context(), shop, wiki) || !guard.MayLead(t.Context(), wiki, shop) ||
		!guard.MayLead(t.Context(), wiki, wiki) {
		t.Error("MayLead must refuse public to private alone")
	}
}

func TestRebindingReachesNothingPrivate(t *testing.T) {
	network := egresstest.New(t, echo)
	guard := network.Guard(egress.Policy{Typed: []string{"http://shop.example/"}})
	network.Bind("shop.example", egresstest.Private, egresstest.Public)
	conn, err := guard.DialContext(t.Context(), "tcp", "shop.example:80")
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
	network.Bind("shop.example", egresstest.Private)
	_, err = guard.DialContext(t.Context(), "tcp", "shop.example:80")
	if !errors.Is(err, egress.ErrRefused) || !slices.Equal(network.Dialled(), []string{egresstest.Public + ":80"}) {
		t.Errorf("got %v after dialling %v", err, network.Dialled())
	}
}

func TestASilentAddressDoesNotHoldUpTheNext(t *testing.T) {
	network := egresstest.New(t, echo)
	network.Bind("shop.example", "2001:db8::1", egresstest.Public)
	guard, _ := egress.New(egress.Policy{Resolver: network,
		Dial: func(ctx context.Context, kind, address string) (net.Conn, error) {
			if address[0] == '[' {
				<-ctx.Done()
			}
			return network.Dial(ctx, kind, address)
		}})
	if got, err := get(guard, "http://shop.example/"); got != "200 shop.example/" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadSettingsAreRefusedWithoutShowingPasswords(t *testing.T) {
	for _, policy := range []egress.Policy{
		{Proxy: "ftp://me:secret@host"}, {AllowHosts: []string{"https://shop.example"}}, {AllowHosts: []string{""}},
	} {
		if _, err := egress.New(policy); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: %v", policy, err)
		}
	}
}

func listen(t *testing.T, guard *egress.Guard) *egress.Proxy {
	proxy, err := guard.Listen()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { proxy.Close() })
	return proxy
}

func through(t *testing.T, proxy *egress.Proxy) *http.Transport {
	address := parse(t, proxy.URL)
	address.User = url.UserPassword(egress.ProxyUser, proxy.Password)
	return &http.Transport{Proxy: http.ProxyURL(address)}
}

// tunnel sends CONNECT and a request behind it, and returns all that comes back.
func tunnel(t *testing.T, proxy *egress.Proxy, host string) string {
	conn, err := net.Dial("tcp", parse(t, proxy.URL).Host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "CONNECT %s:443 HTTP/1.1\r\nHost: %[1]s:443\r\n", host)
	credentials := base64.StdEncoding.EncodeToString([]byte(egress.ProxyUser + ":" + proxy.Password))
	fmt.Fprintf(conn, "Proxy-Authorization: Basic %s\r\n\r\n", credentials)
	reader := bufio.NewReader(conn)
	if status, _ := reader.ReadString('\n'); !strings.Contains(status, "200") {
		return status
	}
	fmt.Fprintf(conn, "GET /inside HTTP/1.0\r\nHost: %s\r\n\r\n", host)
	answer, _ := io.ReadAll(reader)
	return string(answer)
}

func TestProxyAppliesThePolicy(t *testing.T) {
	proxy := listen(t, egresstest.New(t, echo).Guard(egress.Policy{}))
	browser := through(t, proxy)
	for host, want := range map[string][2]string{
		"shop.example":  {"200 shop.example/p?a;b=%", "shop.example/inside"},
		"wiki.internal": {"403 address refused", "403"},
		"far.invalid":   {"502", "502"},
	} {
		if got, err := get(browser, "http://"+host+"/p?a;b=%"); !strings.HasPrefix(got, want[0]) {
			t.Errorf("GET %s: %q, %v", host, got, err)
		}
		if got := tunnel(t, proxy, host); !strings.Contains(got, want[1]) {
			t.Errorf("CONNECT %s: %q", host, got)
		}
	}
	if !errors.Is(proxy.Failure("wiki.internal"), egress.ErrRefused) || proxy.Failure("shop.example") != nil {
		t.Error("Failure must name the refused host alone")
	}
}

func TestProxyNeedsItsOwnPasswordAndPassesItToNoSite(t *testing.T) {
	network := egresstest.New(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "got [", r.Header.Get("Proxy-Authorization"), "]")
	})
	guard := network.Guard(egress.Policy{})
	proxy := listen(t, guard)
	stranger := &egress.Proxy{URL: proxy.URL, Password: listen(t, guard).Password}
	for _, client := range []*http.Transport{{Proxy: http.ProxyURL(parse(t, proxy.URL))}, through(t, stranger)} {
		got, err := get(client, "http://shop.example/")
		if !strings.HasPrefix(got, "407") {
			t.Errorf("GET: %q, %v", got, err)
		}
	}
	if got := tunnel(t, stranger, "shop.example"); !strings.Contains(got, "407") || len(network.Dialled()) > 0 {
		t.Errorf("CONNECT: %q, after dialling %v", got, network.Dialled())
	}
	if got, err := get(through(t, proxy), "http://shop.example/"); got != "200 got []" {
		t.Errorf("with the password: %q, %v", got, err)
	}
}

func TestProxyChainsToTheUsersProxy(t *testing.T) {
	network := egresstest.New(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic bWU6cHc=" {
			w.WriteHeader(http.StatusProxyAuthRequired)
		} else if r.Method != http.MethodConnect {
			fmt.Fprint(w, "proxied ", r.RequestURI)
		} else if conn, buffered, err := http.NewResponseController(w).Hijack(); err == nil {
			defer conn.Close()
			fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
			if inner, err := http.ReadRequest(buffered.Reader); err == nil {
				fmt.Fprint(conn, "tunnelled ", r.Host, inner.URL)
			}
		}
	})
	proxy := listen(t, network.Guard(egress.Policy{Proxy: "http://me:pw@proxy.internal:3128"}))
	if got, err := get(through(t, proxy), "http://shop.example/p"); got != "200 proxied http://shop.example/p" {
		t.Errorf("GET: %q, %v", got, err)
	}
	if got := tunnel(t, proxy, "shop.example"); !strings.HasSuffix(got, "tunnelled shop.example:443/inside") {
		t.Errorf("CONNECT: %q", got)
	}
	if got := slices.Compact(network.Dialled()); !slices.Equal(got, []string{"proxy.internal:3128"}) {
		t.Errorf("dialled %v", got)
	}
	_, err := network.Guard(egress.Policy{Proxy: "proxy.internal:3128"}).
		DialContext(t.Context(), "tcp", "shop.example:443")
	if err == nil || !strings.Contains(err.Error(), "407") {
		t.Errorf("with no password: %v", err)
	}
}

func TestTunnelSpeaksSOCKS(t *testing.T) {
	ours, theirs := net.Pipe()
	asked := make(chan string, 1)
	go func() {
		defer theirs.Close()
		buffer := make([]byte, 64)
		_, _ = theirs.Read(buffer)
		_, _ = theirs.Write([]byte{5, 0})
		n, _ := theirs.Read(buffer)
		asked <- string(buffer[:n])
		_, _ = theirs.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
	}()
	guard, _ := egress.New(egress.Policy{
		Proxy: "socks5://proxy.internal", Resolver: egresstest.New(t, echo),
		Dial: func(context.Context, string, string) (net.Conn, error) { return ours, nil },
	})
	_, err := guard.DialContext(t.Context(), "tcp", "shop.example:443")
	if err != nil || !strings.Contains(<-asked, "shop.example") {
		t.Errorf("got %v", err)
	}
}
