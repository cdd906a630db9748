package agent_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
)

// The browser reaches the tests' own servers, under two site names, and no other host.
var browser = sync.OnceValue(func() *chromium.Browser {
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1", "localhost"}})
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

// need skips a test whose part is not installed, except in CI and where all tasks were asked for.
func need(t testing.TB, missing error) {
	t.Helper()
	if missing != nil && (os.Getenv("CI") == "true" || os.Getenv("DOWSE_TASKS") != "") {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}

func newAgent(t testing.TB) *agent.Agent {
	t.Helper()
	_, err := chromium.Find()
	need(t, err)
	store := cache.Open(t.TempDir())
	t.Cleanup(func() { _ = store.Close() })
	return &agent.Agent{Browser: browser(), Skills: store}
}

func openSession(t testing.TB, a *agent.Agent, address string) *agent.Session {
	t.Helper()
	s, err := a.Open(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// A server keeps each request that it receives, as "METHOD path?query body", unescaped.
type server struct {
	URL, Other string // one server under the names of two sites

	mu       sync.Mutex
	received []string
	pages    map[string]string
}

func serve(t testing.TB, handler http.Handler) *server {
	t.Helper()
	s := &server{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		line := r.Method + " " + r.URL.RequestURI() + " " + string(body)
		if plain, err := url.QueryUnescape(line); err == nil {
			line = plain
		}
		s.note(line)
		s.mu.Lock()
		markup, known := s.pages[r.URL.Path]
		s.mu.Unlock()
		if known {
			writeHTML(w, strings.ReplaceAll(markup, "OTHER", s.Other))
		} else {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	s.URL = listener.URL
	s.Other = strings.Replace(listener.URL, "127.0.0.1", "localhost", 1)
	s.pages = map[string]string{}
	return s
}

// servePage serves markup at the root, and thanks at any other path.
func servePage(t testing.TB, markup string) *server {
	t.Helper()
	s := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, "<h1>Thank you</h1><p>"+r.URL.Path)
	}))
	s.set("/", markup)
	return s
}

func writeHTML(w http.ResponseWriter, markup string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, "<!doctype html>", markup)
}

func (s *server) set(path, markup string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path] = markup
}

func (s *server) note(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, line)
}

// take returns the requests since the last call, one a line.
func (s *server) take() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines := strings.Join(s.received, "\n")
	s.received = nil
	return lines
}

func pageText(t testing.TB, s *agent.Session) string {
	t.Helper()
	source, err := s.Source(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p, err := source.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return p.Text
}

func story(r *agent.Result) string {
	return fmt.Sprintf("%s %s%s at %s, skill %q, %d decisions, steps %q",
		r.Status, r.Reason, r.Error, r.URL, r.Skill, r.Usage.Decisions, r.Trace)
}
