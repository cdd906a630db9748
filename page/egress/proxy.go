package egress

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
)

// FailureHeader marks a response that a [Proxy] made up because it refused or
// could not reach the address. Its value is the reason.
const FailureHeader = "Dowse-Proxy-Failure"

// ProxyUser is the name that goes with [Proxy.Password].
const ProxyUser = "dowse"

// SignInURL is answered by a [Proxy] itself, so that a browser can be
// challenged for the password before it asks for a page.
const SignInURL = "http://sign-in.invalid/"

var errForeignChallenge = errors.New("it answered 407 Proxy Authentication Required; check the password in --proxy")

// A Proxy is a forward proxy on loopback that puts a browser under a guard.
type Proxy struct {
	// URL is what the browser is given. Chromium also needs the bypass list
	// "<-loopback>", or it reaches loopback directly.
	URL string
	// Password keeps the machine's other users out. It is new for each proxy,
	// and is not in URL, which may be seen in the list of processes.
	Password string

	guard  *Guard
	server *http.Server
	stop   context.CancelFunc

	mu       sync.Mutex
	failures map[string]error
}

// maxFailures bounds what a proxy remembers for [Proxy.Failure].
const maxFailures = 256

// Listen starts a proxy for plain HTTP and CONNECT.
func (g *Guard) Listen() (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the browser's proxy: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Proxy{URL: "http://" + listener.Addr().String(), guard: g, stop: stop, failures: map[string]error{}}
	p.Password = rand.Text()
	quiet := log.New(io.Discard, "", 0)
	forward := &httputil.ReverseProxy{
		// The query goes on as the page wrote it, well formed or not.
		Rewrite:        func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport:      g,
		ModifyResponse: refuseChallenge,
		FlushInterval:  -1,
		ErrorHandler:   p.fail,
		ErrorLog:       quiet,
	}
	p.server = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case !p.admits(r):
				w.Header().Set("Proxy-Authenticate", `Basic realm="dowse"`)
				w.WriteHeader(http.StatusProxyAuthRequired)
			case r.RequestURI == SignInURL:
				w.WriteHeader(http.StatusNoContent)
			case r.Method == http.MethodConnect:
				p.tunnel(ctx, w, r)
			default:
				forward.ServeHTTP(w, r)
			}
		}),
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    quiet,
	}
	go p.server.Serve(listener) //nolint:errcheck // it ends with Close
	return p, nil
}

func (p *Proxy) admits(r *http.Request) bool {
	want := basicCredentials(ProxyUser, p.Password)
	return subtle.ConstantTimeCompare([]byte(r.Header.Get("Proxy-Authorization")), []byte(want)) == 1
}

func basicCredentials(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// refuseChallenge keeps another server's 407 from the browser, which would take
// it for ours and forget the password.
func refuseChallenge(response *http.Response) error {
	if response.StatusCode == http.StatusProxyAuthRequired {
		return errForeignChallenge
	}
	return nil
}

// Close stops the proxy and ends its tunnels.
func (p *Proxy) Close() error {
	p.stop()
	return p.server.Close()
}

// Failure returns why the proxy lately refused or could not reach a host name,
// or nil. A browser reports no more than that its tunnel failed.
func (p *Proxy) Failure(host string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failures[canonical(host)]
}

func (p *Proxy) fail(w http.ResponseWriter, r *http.Request, err error) {
	p.mu.Lock()
	if len(p.failures) >= maxFailures {
		clear(p.failures)
	}
	p.failures[canonical(r.URL.Hostname())] = err
	p.mu.Unlock()
	status := http.StatusBadGateway
	if errors.Is(err, ErrRefused) {
		status = http.StatusForbidden
	}
	w.Header().Set(FailureHeader, err.Error())
	http.Error(w, err.Error(), status)
}

func (p *Proxy) tunnel(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	remote, err := p.guard.DialContext(r.Context(), "tcp", r.Host)
	if err != nil {
		p.fail(w, r, err)
		return
	}
	defer remote.Close()
	local, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		p.fail(w, r, err)
		return
	}
	defer local.Close()
	if _, err := io.WriteString(local, "HTTP/1.1 200 Connection established\r\n\r\n"); err != nil {
		return
	}
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	pipe := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from) // however one side ends, the tunnel ends
		ended()
	}
	go pipe(remote, buffered.Reader)
	go pipe(local, remote)
	<-ctx.Done()
}
