package mcp_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/api/mcp"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
)

// The two generations of the protocol, which ask the user in different ways.
const (
	withSessions    = "2025-11-25"
	withoutSessions = "2026-07-28"
)

// One browser serves every test. It reaches their own servers by number, and nothing else.
var browser = sync.OnceValue(func() *chromium.Browser {
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1"}})
	if err != nil {
		panic(err)
	}
	return chromium.New(chromium.Options{Guard: guard})
})

func TestMain(m *testing.M) {
	status := m.Run()
	browser().Close()
	os.Exit(status)
}

// needBrowser skips a test where none is installed, except in CI.
func needBrowser(t *testing.T) {
	t.Helper()
	if _, err := chromium.Find(); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func newServer(t testing.TB, config mcp.Config) *mcp.Server {
	parts := apitest.Config(t)
	parts.Timeout, parts.Agent = config.Timeout, &agent.Agent{Browser: browser(), Skills: parts.Store}
	server := mcp.New(api.New(parts), config)
	t.Cleanup(server.Close)
	return server
}

// A setup says what kind of client connects.
type setup struct {
	version string
	address string                                  // of an HTTP server; without it, pipes are used
	user    func(question string) *sdk.ElicitResult // nil for a client that cannot ask
	manual  bool                                    // leaves a question to the test
}

type client struct {
	t testing.TB
	*sdk.ClientSession
}

func start(t testing.TB, config mcp.Config) client { return connect(t, newServer(t, config), setup{}) }

func overHTTP(t testing.TB, server *mcp.Server) string {
	web := httptest.NewServer(server.Handler())
	t.Cleanup(web.Close)
	return web.URL
}

func connect(t testing.TB, server *mcp.Server, s setup) client {
	t.Helper()
	options := &sdk.ClientOptions{MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: s.manual}}
	if s.user != nil {
		options.ElicitationHandler = func(_ context.Context, request *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return s.user(request.Params.Message), nil
		}
	}
	var transport sdk.Transport = &sdk.StreamableClientTransport{Endpoint: s.address}
	if s.address == "" {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		go func() { _ = server.Serve(context.Background(), serverIn, serverOut) }()
		transport = &sdk.IOTransport{Reader: clientIn, Writer: clientOut}
	}
	version := cmp.Or(s.version, withSessions)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, options).
		Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != version {
		t.Fatalf("the protocol is %s, want %s", got, version)
	}
	return client{t, session}
}

// call returns the text of a reply. The arguments are JSON, with %q for each value.
func (c client) call(name, arguments string, values ...any) (text string, failed bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{
		Name: name, Arguments: json.RawMessage(fmt.Sprintf(arguments, values...)),
	})
	if err != nil {
		return err.Error(), true
	}
	text = textOf(result)
	if _, logs := c.t.(*testing.T); logs {
		c.t.Logf("%s: %.1500s", name, text)
	}
	return text, result.IsError
}

func textOf(result *sdk.CallToolResult) string { return result.Content[0].(*sdk.TextContent).Text }

func (c client) ok(name, arguments string, values ...any) string {
	c.t.Helper()
	text, failed := c.call(name, arguments, values...)
	if failed {
		c.t.Fatalf("%s failed: %s", name, text)
	}
	return text
}

// fails makes a call that must give an error of some kind.
func (c client) fails(kind, name, arguments string, values ...any) string {
	c.t.Helper()
	text, failed := c.call(name, arguments, values...)
	if !failed || !strings.HasPrefix(text, kind+": ") {
		c.t.Fatalf("%s gave %q, want an error of kind %s", name, text, kind)
	}
	return text
}

func expect(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func match(t testing.TB, text, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	return found[1]
}

// split returns what stands inside a reply's tags, and what stands outside.
func split(t testing.TB, text string) (inside, outside string) {
	t.Helper()
	tag := match(t, text, `<(untrusted-content-\w{10})>`)
	before, rest, _ := strings.Cut(text, "<"+tag+">\n")
	inside, after, closed := strings.Cut(rest, "\n</"+tag+">")
	if !closed {
		t.Fatalf("the tag is not closed in:\n%s", text)
	}
	return inside, before + after
}

// A site serves pages by path and keeps the requests that it gets.
type site struct {
	*http.ServeMux
	URL string

	mu       sync.Mutex
	pages    map[string]string
	received []string
}

func newSite(t testing.TB, pages map[string]string) *site {
	s := &site{ServeMux: http.NewServeMux(), pages: pages}
	s.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.received = append(s.received, strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Method, r.URL, body)))
		markup, ok := s.pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html><html lang=en>"+markup)
	})
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *site) set(path, markup string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path] = markup
}

func (s *site) got(prefix string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.received), func(request string) bool {
		return !strings.HasPrefix(request, prefix)
	})
}

func product(name, price string) string {
	return fmt.Sprintf(`<title>%s</title><nav><a href="/">Home</a></nav><main><h1>%[1]s</h1>
		<p id="price" class="price">%s</p><button>Add to basket</button>
<h2>Warranty</h2><p>The warranty lasts three years from the day of delivery.</p></main>`, name, price)
}

func listing(rows int) string {
	var markup strings.Builder
	for i := 1; i <= rows; i++ {
		fmt.Fprintf(&markup, `<li class="product"><a href="/p/%d"><h3>Théière number %[1]d</h3></a>`+
			`<span class="price">€%[1]d.50</span></li>`, i)
	}
	return `<title>Teapots</title><main><h1>Teapots</h1><ul class="products">` + markup.String() + "</ul></main>"
}

func article(sections int) string {
	var markup strings.Builder
	for i := 1; i <= sections; i++ {
		fmt.Fprintf(&markup, "<h2>Chapter %d</h2><p>%s</p>",
			i, strings.Repeat("Warm the pot, add the leaves, and pour on water that is just off the boil. ", 6))
	}
	return "<article>" + markup.String() + "</article>"
}

const priceWant = `{"fields":[{"name":"price","type":"money","ask":"the current price"}]}`
