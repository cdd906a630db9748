package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/watchtest"
)

// A served is a dowse serve with a new home, on a port of its own choice.
type served struct {
	testing.TB
	cmd        *exec.Cmd
	log        *bufio.Reader
	url, token string
	client     *http.Client
}

func newServed(t testing.TB, args ...string) *served {
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "dowse",
		append([]string{"serve", "--listen", "127.0.0.1:0", "--log-format", "json"}, args...)...)
	cmd.Env = append(os.Environ(), "DOWSE_HOME="+dir, "DOWSE_API_TOKEN=", "DOWSE_NATS=")
	stderr, err := cmd.StderrPipe()
	watchtest.Must(t, err)
	watchtest.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	s := &served{TB: t, cmd: cmd, log: bufio.NewReader(stderr), client: http.DefaultClient}
	var listening struct{ URL string }
	if line, _ := s.log.ReadBytes('\n'); json.Unmarshal(line, &listening) != nil {
		t.Fatalf("got %q, want a line of JSON with the address", line)
	}
	token, err := os.ReadFile(filepath.Join(dir, "token"))
	watchtest.Must(t, err)
	s.url, s.token = listening.URL, strings.TrimSpace(string(token))
	return s
}

func (s *served) expect(path, token, body string, status int, text string) {
	s.Helper()
	request, _ := http.NewRequest(http.MethodPost, s.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := s.client.Do(request)
	watchtest.Must(s, err)
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != status || !strings.Contains(string(answer), text) {
		s.Errorf("%s %s: got %d %s, want %d and %q", path, body, response.StatusCode, answer, status, text)
	}
}

const servedRecipe = `"recipe": {"fields": [{"name": "price", "type": "money", "selector": "#price"}]}`

func TestServeIsSafeAsItStarts(t *testing.T) {
	t.Parallel()
	s, site := newServed(t), watchtest.NewSite(t)
	private := `"url": "` + site.URL + `", ` + servedRecipe
	s.expect("/v1/extract", "", "{"+private+"}", http.StatusUnauthorized, "dowse token")
	s.expect("/v1/extract", s.token, "{"+private+"}", http.StatusForbidden, "--allow-private")
	s.expect("/v1/watches", s.token, `{"name": "a", `+private+"}", http.StatusForbidden, "--allow-private")
	s.expect("/v1/batch", s.token, `{"urls": ["`+site.URL+`"], `+servedRecipe+"}", http.StatusOK, "--allow-private")
	s.expect("/v1/batch", s.token, `{"urls": ["../../testdata/kettle.html"], `+servedRecipe+"}", http.StatusOK,
		`"status":"error"`)
	s.expect("/v1/extract", s.token, `{"html": "<p id=price>€5.00", `+servedRecipe+"}", http.StatusOK,
		`"amount":"5.00"`)
	if site.Hits() != 0 {
		t.Errorf("the private site got %d requests", site.Hits())
	}
	if runtime.GOOS == "windows" {
		return // it has no signal to stop with
	}
	watchtest.Must(t, s.cmd.Process.Signal(syscall.SIGTERM))
	log, _ := io.ReadAll(s.log)
	err := s.cmd.Wait()
	if err != nil || !strings.Contains(string(log), `"msg":"stopped"`) || strings.Contains(string(log), s.token) {
		t.Errorf("got %v, want a clean stop and no token in the log:\n%s", err, log)
	}
}

func TestServePacesBatchesAndObeysRobotsButNotForSinglePages(t *testing.T) {
	t.Parallel()
	s, site := newServed(t, "--allow-private", "--delay", "200ms"), http.NewServeMux()
	site.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "User-agent: *\nDisallow: /closed\n")
	})
	site.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, watchtest.Product("€5.00")) })
	server := httptest.NewServer(site)
	defer server.Close()
	at := strings.NewReplacer("SITE", server.URL).Replace
	s.expect("/v1/extract", s.token, at(`{"url": "SITE/closed", `+servedRecipe+"}"), http.StatusOK, `"amount":"5.00"`)
	s.expect("/v1/batch", s.token, at(`{"urls": ["SITE/closed"], `+servedRecipe+"}"), http.StatusOK, "robots.txt")
	start := time.Now()
	s.expect("/v1/batch", s.token, at(`{"urls": ["SITE/1", "SITE/2", "SITE/3"], `+servedRecipe+"}"), http.StatusOK,
		`"amount":"5.00"`)
	if took := time.Since(start); took < 400*time.Millisecond {
		t.Errorf("three pages of one host took %s, want two gaps of 200ms at least", took)
	}
}

// keySite shows the X-Key that it is sent.
func keySite(t *testing.T) string {
	site := watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<title>Keys</title><p>The key is (%s).", r.Header.Get("X-Key"))
	})
	return site.URL
}

func TestAHeaderForCallersMustNameItsSite(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{
		{"serve", "--listen", "127.0.0.1:0"}, {"mcp"}, {"worker"}, {"watch", "check", "theirs"},
	} {
		cmd := exec.CommandContext(t.Context(), "dowse", append(command, "-H", "X-Key: hunter2")...)
		cmd.Env = append(os.Environ(), "DOWSE_HOME="+t.TempDir(), "DOWSE_NATS=")
		stderr, err := cmd.StderrPipe()
		watchtest.Must(t, errors.Join(err, cmd.Start()))
		said, _ := bufio.NewReader(stderr).ReadString('\n')
		if !strings.Contains(said, "put its site first") || strings.Contains(said, "hunter2") {
			t.Errorf("%s said %q", command, said)
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	}
	named, other := keySite(t), keySite(t)
	s := newServed(t, "--allow-private", "-H", named+" X-Key: hunter2", "-H", "Accept-Language: de")
	for _, render := range []string{"never", "always"} {
		if render == "always" {
			chromiumPath(t)
		}
		const request = `{"url": %q, "render": %q}`
		s.expect("/v1/markdown", s.token, fmt.Sprintf(request, named, render), http.StatusOK, "is (hunter2)")
		s.expect("/v1/markdown", s.token, fmt.Sprintf(request, other, render), http.StatusOK, "is ()")
	}
}

func TestARequestLeavesNoCookieInTheUsersBrowser(t *testing.T) {
	t.Parallel()
	site := watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "<p>Got (%s).", r.Header.Get("Cookie")) })
	s := newServed(t, "--allow-private", "--cdp", startUsersBrowser(t, "about:blank"))
	s.expect("/v1/markdown", s.token, `{"url": "`+site.URL+`", "cookies": {"id": "ada"}}`, http.StatusOK, "(id=ada)")
	s.expect("/v1/markdown", s.token, `{"url": "`+site.URL+`"}`, http.StatusOK, "Got ()")
}

func TestARenderedPageCanAskForAPause(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	s, site := newServed(t, "--allow-private"), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		http.Error(w, "<p>Slow down", http.StatusTooManyRequests)
	})
	for _, want := range []string{`"blocked"`, "has asked for a pause"} {
		s.expect("/v1/markdown", s.token, `{"url": "`+site.URL+`", "render": "always"}`, http.StatusOK, want)
	}
}
