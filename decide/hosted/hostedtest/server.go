// Package hostedtest is a strict local stand-in for the hosted decision
// models, with one profile for each back end.
//
// It follows the vendors' published contracts and shares no code with package
// hosted. A request that the real server would refuse fails the test.
package hostedtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

// Key is the only API key that a server accepts.
const Key = "test-key-3f9a"

// None is the choice of the option labelled "none".
const None = -1

// Backends returns the names of the profiles.
func Backends() []string {
	return []string{"jev", "openrouter", "cloudflare", "ollama", "llamacpp", "chat"}
}

// A Request is what the server understood of one valid call.
type Request struct {
	Body      []byte
	Model     string
	State     string
	Questions []Question
	Images    int
	Format    string // the response_format of a chat request
	Tokens    int    // at 3.7 characters a token, plus 400
}

// A Question is one choice; its options leave out "none".
type Question struct {
	ID, Ask         string
	Labels, Options []string
}

// A Server answers as one back end does.
type Server struct {
	URL string
	// Model is what to give as --model, and Env what points dowse at the server.
	Model string
	Env   map[string]string

	t       testing.TB
	profile profile

	mu       sync.Mutex
	choose   func(Question) int
	text     string
	faults   []Fault
	requests []Request
}

// New starts a server that lasts as long as the test. It chooses the first
// option until told otherwise.
func New(t testing.TB, backend string) *Server {
	t.Helper()
	p, known := profiles()[backend]
	if !known {
		t.Fatalf("hostedtest: no profile %q among %v", backend, Backends())
	}
	s := &Server{t: t, profile: p, Model: p.spec, choose: func(Question) int { return 0 }}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL, s.Env = server.URL, map[string]string{p.urlVar: server.URL + p.urlSuffix}
	if p.keyVar != "" {
		s.Env[p.keyVar] = Key
	}
	if backend == "cloudflare" {
		s.Env["CLOUDFLARE_ACCOUNT_ID"] = "account1"
	}
	return s
}

// Getenv reads Env, for hosted.Config.
func (s *Server) Getenv(name string) string { return s.Env[name] }

// Environ returns Env as NAME=value entries, for a command.
func (s *Server) Environ() (entries []string) {
	for name, value := range s.Env {
		entries = append(entries, name+"="+value)
	}
	return entries
}

// Choose sets how questions are answered: with an index into Options, or [None].
func (s *Server) Choose(choose func(Question) int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.choose = choose
}

// Containing chooses the first option that holds one of the texts.
func Containing(texts ...string) func(Question) int {
	return func(q Question) int {
		return slices.IndexFunc(q.Options, func(option string) bool {
			return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(option, text) })
		})
	}
}

// Say sets the reply to a chat request that holds no questions.
func (s *Server) Say(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = text
}

// Fail has the next valid calls go wrong, one fault each.
func (s *Server) Fail(faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, faults...)
}

// Requests returns the valid calls so far, retries included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if s.profile.keyVar != "" && r.Header.Get("Authorization") != "Bearer "+Key {
		s.profile.refuse(w, http.StatusUnauthorized,
			"invalid API key "+strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		return
	}
	request, status, problem := s.profile.read(r, body)
	if problem != nil {
		s.t.Errorf("hostedtest: %s would refuse this request: %v\n%.2000s", s.Model, problem, body)
		s.profile.refuse(w, status, problem.Error())
		return
	}
	request.Body, request.Tokens = body, int(float64(utf8.RuneCount(body))/3.7)+400

	s.mu.Lock()
	s.requests = append(s.requests, request)
	choose, text, fault := s.choose, s.text, Fault("")
	if len(s.faults) > 0 {
		fault, s.faults = s.faults[0], s.faults[1:]
	}
	s.mu.Unlock()
	switch {
	case s.profile.misbehave(w, r, fault, body):
	case s.profile.chat:
		writeJSON(w, http.StatusOK, chatReply(request, choose, text, fault))
	default:
		writeJSON(w, http.StatusOK, s.profile.reply(request, choose, fault))
	}
}

type dict = map[string]any

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}
