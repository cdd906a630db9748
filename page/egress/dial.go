package egress

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/proxy"
)

// nextAddressDelay is how long one address has before the next is tried too.
const nextAddressDelay = 300 * time.Millisecond

func parseProxy(address string) (*url.URL, error) {
	if address == "" {
		return nil, nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	ports := map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || ports[u.Scheme] == "" {
		// The address is left out because it may hold a password.
		return nil, errors.New(
			"the proxy is not an http, https or socks5 URL; write it like http://user:password@host:3128",
		)
	}
	u.Host = net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), ports[u.Scheme]))
	return u, nil
}

// RoundTrip sends one request under the policy, on pooled connections, so a
// Guard serves as the Transport of an [http.Client]. It leaves bodies encoded.
func (g *Guard) RoundTrip(request *http.Request) (*http.Response, error) {
	err := CheckScheme(request.URL)
	if err == nil && g.proxy != nil {
		err = g.checkHost(request.Context(), request.URL.Hostname())
	}
	if err != nil {
		if request.Body != nil {
			request.Body.Close()
		}
		return nil, err
	}
	return g.transport().RoundTrip(request)
}

// CloseIdleConnections closes the pooled connections.
func (g *Guard) CloseIdleConnections() {
	g.transport().CloseIdleConnections()
	g.public.transport().CloseIdleConnections()
}

func (g *Guard) newTransport() *http.Transport {
	t := &http.Transport{
		DialContext:            g.DialContext,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxIdleConns:           1024,
		MaxIdleConnsPerHost:    64,
		IdleConnTimeout:        90 * time.Second,
		TLSHandshakeTimeout:    dialTimeout,
		MaxResponseHeaderBytes: 1 << 20,
	}
	if g.proxy != nil {
		t.Proxy, t.DialContext = http.ProxyURL(g.proxy), g.policy.Dial
	}
	return t
}

// DialContext connects to a "host:port" that the policy allows.
func (g *Guard) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if g.proxy != nil {
		if err := g.checkHost(ctx, host); err != nil {
			return nil, err
		}
		return g.tunnel(ctx, address)
	}
	addresses, err := g.allowed(ctx, host)
	if err != nil {
		return nil, err
	}
	return g.dialAny(ctx, network, addresses, port)
}

// dialAny staggers its attempts, so that a dead IPv6 route costs little.
func (g *Guard) dialAny(ctx context.Context, network string, addresses []netip.Addr, port string) (net.Conn, error) {
	type attempt struct {
		conn net.Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	var firstErr error
	for started, failed := 0, 0; failed < len(addresses); {
		if started < len(addresses) {
			address := net.JoinHostPort(addresses[started].Unmap().String(), port)
			started++
			go func() {
				conn, err := g.policy.Dial(ctx, network, address)
				select {
				case attempts <- attempt{conn, err}:
				case <-ctx.Done():
					if err == nil {
						conn.Close()
					}
				}
			}()
		}
		select {
		case a := <-attempts:
			if a.err == nil {
				return a.conn, nil
			}
			firstErr = cmp.Or(firstErr, a.err)
			failed++
		case <-time.After(nextAddressDelay):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, firstErr
}

type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

func (d dialFunc) Dial(network, address string) (net.Conn, error) {
	return d(context.Background(), network, address)
}

// tunnel connects to address through the user's proxy.
func (g *Guard) tunnel(ctx context.Context, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout)
	defer cancel()
	if strings.HasPrefix(g.proxy.Scheme, "socks") {
		socks, err := proxy.FromURL(g.proxy, dialFunc(g.policy.Dial))
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
	}
	conn, err := g.policy.Dial(ctx, "tcp", g.proxy.Host)
	if err != nil {
		return nil, fmt.Errorf("reach the proxy: %w", err)
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	tunnel, err := g.connect(conn, address)
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("connect to %s through the proxy: %w", address, err)
	}
	return tunnel, nil
}

func (g *Guard) connect(conn net.Conn, address string) (net.Conn, error) {
	if g.proxy.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: g.proxy.Hostname()})
	}
	request := &http.Request{
		Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{},
	}
	if user := g.proxy.User; user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", basicCredentials(user.Username(), password))
	}
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered %s", response.Status)
	}
	return bufferedConn{conn, reader}, nil
}

// A bufferedConn keeps the bytes that were read past a header.
type bufferedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c bufferedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }
