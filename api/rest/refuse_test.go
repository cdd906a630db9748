package rest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page"
)

func TestAllButThePageAndHealthNeedsTheToken(t *testing.T) {
	t.Parallel()
	mounted := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "mounted") })
	c := newClient(t, apitest.Config(t), Config{Mounts: map[string]http.Handler{"/mcp": mounted}})
	c.post("/mcp", nil).says("mounted")
	guarded := []string{"POST /mcp", "GET /mcp", "GET /v1/unknown", "GET /v1/watches?token=" + testToken}
	for name := range operations() {
		if strings.Contains(name, "/v1/") || name == "GET /metrics" {
			guarded = append(guarded, name)
		}
	}
	for _, header := range []string{"", "Bearer ", "Bearer " + testToken + "x", "Basic " + testToken, testToken} {
		stranger := c.with("Authorization", header)
		for _, name := range guarded {
			method, path, _ := strings.Cut(name, " ")
			if stranger.call(method, path, nil, http.StatusUnauthorized).header.Get("WWW-Authenticate") == "" {
				t.Errorf("%s names no scheme", name)
			}
		}
		stranger.get("/healthz").has("status", "ok")
		stranger.get("/").says("web/app.js")
		stranger.get("/web/app.js").says("hashchange")
	}

	answer, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "http://localhost/v1/watches", nil)
	request.Header.Set("Authorization", "Bearer ")
	New(api.New(api.Config{}), Config{}).ServeHTTP(answer, request)
	if answer.Code != http.StatusUnauthorized {
		t.Errorf("a server with no token answered %d, want 401", answer.Code)
	}
}

func TestOtherSitesAndNamesAreRefused(t *testing.T) {
	t.Parallel()
	c := newClient(t, apitest.Config(t), Config{Hosts: []string{"dowse.example"}})
	request := object{"html": watchtest.Product("€1.00"), "recipe": priceRecipe}
	for _, allowed := range [][2]string{{
		"Host", "localhost:8080",
	}, {"Host", "[::1]:8080"}, {"Host", "Dowse.example"}, {"Origin", c.url}, {"Sec-Fetch-Site", "same-origin"}} {
		c.with(allowed[0], allowed[1]).post("/v1/extract", request)
	}
	for _, refused := range [][2]string{{"Host", "other.example"}, {
		"Host", "localhost.other.example",
	}, {"Origin", "https://other.example"}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"}} {
		c.with(refused[0], refused[1]).call(http.MethodPost, "/v1/extract", request, http.StatusForbidden)
	}
	c.with("Host", "other.example").call(http.MethodGet, "/", nil, http.StatusForbidden).says("--server-name")
	c.with("Host", "other.example").get("/healthz")
	header := c.with("Origin", "https://other.example").get("/").header
	if !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") ||
		header.Get("Access-Control-Allow-Origin") != "" {
		t.Errorf("other sites could frame or read the page: %v", header)
	}
}

func TestNoRequestReachesAFileOrAPrivateAddress(t *testing.T) {
	t.Parallel()
	config, site := apitest.Config(t), watchtest.NewSite(t)
	config.Guard, config.Loader.Files = nil, true
	c := newClient(t, config, Config{})
	file := filepath.Join(t.TempDir(), "page.html")
	watchtest.Must(t, os.WriteFile(file, []byte(watchtest.Product("€1.00")), 0o600))
	for path, request := range map[string]object{
		"/v1/read": {"want": priceWant}, "/v1/extract": {"recipe": priceRecipe}, "/v1/items": {}, "/v1/markdown": {},
		"/v1/ask": {"question": "why?"}, "/v1/run": {"goal": "open Help"},
	} {
		for address, status := range map[string]int{
			site.URL: http.StatusForbidden, file: http.StatusBadRequest, "file://" + file: http.StatusBadRequest,
			"-": http.StatusBadRequest,
		} {
			request["url"] = address
			c.call(http.MethodPost, path, request, status)
		}
	}
	if site.Hits() != 0 {
		t.Errorf("the private site got %d requests", site.Hits())
	}
}

func TestBadRequestsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	c, recipe := newClient(t, apitest.Config(t), Config{}), `"recipe": `+string(priceRecipe)
	for _, tt := range []struct{ path, body, detail string }{
		{"read", ``, "one whole JSON object"},
		{"read", `[]`, "one whole JSON object"},
		{"read", `url=x`, "not JSON"},
		{"read", `{} {}`, "more follows"},
		{"read", `{"uri": "x"}`, `unknown field \"uri\"`},
		{"read", `{"max_age": "1h"}`, `\"max_age\" cannot be a JSON string`},
		{"read", `{"html": "<p>x"}`, "want is missing"},
		{"read", `{"html": "<p>x", "want": {"fields": [{"name": "a", "type": "price"}]}}`, "unknown type"},
		{"extract", `{` + recipe + `}`, "no page is given"},
		{"extract", `{"html": "<p>x", "url": "http://127.0.0.1/", ` + recipe + `}`, "not both"},
		{"extract", `{"html": "<p>x", "recipe_id": "1", ` + recipe + `}`, "not both"},
		{"extract", `{"html": "<p>x", "base_url": "/x", ` + recipe + `}`, "not absolute"},
		{"extract", `{"html": "<p>x", "render": "yes", ` + recipe + `}`, "auto, always or never"},
		{"extract", `{"html": "<p>x", "max_age": -1, ` + recipe + `}`, "negative"},
		{"extract", `{"html": "%PDF-1.7", ` + recipe + `}`, "a PDF"},
		{"extract", "{\"html\": \"<p>\n\", " + recipe + `}`, "at byte 14"},
		{"extract", `{"html" "<p>x", ` + recipe + `}`, "not JSON"},
		{"extract", `{"html": "<p>x", "recipe": {"fields": [{"name": "a", "selector": "p["}]}}`, `field \"a\"`},
		{"extract", `{"html": "<p>x", "recipe": {"version": 99}}`, "upgrade dowse"},
		{"extract", "{\"html\": \"<p id=price>\x805\", " + recipe + `}`, "not UTF-8"},
		{"batch", `{"urls": [], ` + recipe + `}`, "from 1 to"},
		{"items", `{"html": "<p>x", "pages": 2}`, "needs url"},
		{"markdown", `{"html": "<p>x", "offset": -1}`, "0 or more"},
		{"ask", `{"html": "<p>x"}`, "question is missing"},
		{"picture", `{"html": "<p>x", "selectors": {"a": "p["}}`, `selector \"a\"`},
		{"run", `{"url": "` + c.url + `"}`, "goal"},
		{"run", `{"url": "` + c.url + `", "goal": "upload it", "Files": ["notes.txt"]}`, "unknown field"},
		{"watches", `{"name": "a", "every": "often"}`, "often"},
		{"watches", `{"name": "a", "url": "` + c.url + `"}`, "exactly one of"},
	} {
		c.call(http.MethodPost, "/v1/"+tt.path, tt.body, http.StatusBadRequest).says(tt.detail)
	}
	c.call(http.MethodGet, "/v1/read", nil, http.StatusMethodNotAllowed)
	c.call(http.MethodGet, "/v2/read", nil, http.StatusNotFound)
	c.call(http.MethodPost, "/v1/run", object{"url": c.url, "goal": "open Help"}, http.StatusNotImplemented).
		says("DOWSE_CHROME")
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, min(len(p), 1<<16))), nil
}

func TestBodiesAreBoundedOneByOneAndTogether(t *testing.T) {
	t.Parallel()
	server := New(api.New(api.Config{}), Config{Token: testToken})
	status := func(body io.Reader, length int64) int {
		answer := httptest.NewRecorder()
		request := httptest.NewRequest(http.MethodPost, "http://localhost/v1/extract", body)
		request.Header.Set("Authorization", "Bearer "+testToken)
		request.ContentLength = length
		server.ServeHTTP(answer, request)
		return answer.Code
	}
	declared, chunked := status(nil, maxBodyBytes+1), status(endless(' '), -1)
	if declared != http.StatusRequestEntityTooLarge || chunked != declared {
		t.Errorf("got %d for a declared length and %d for none, want 413", declared, chunked)
	}
	if !server.service.Budget.Claim().TryTake(budget.DefaultBytes - 10) {
		t.Fatal("a refused body still counts")
	}
	if got := status(io.LimitReader(endless(' '), 11), 11); got != http.StatusServiceUnavailable {
		t.Errorf("got %d with no room for the body, want 503", got)
	}
}

type panickyLoader struct{}

func (panickyLoader) Load(context.Context, page.Request) (*page.Source, error) { panic("a bug") }

func TestAPanicCostsOneRequestAndTheLogHoldsNoSecret(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	config := apitest.Config(t)
	config.Loader.Fetcher, config.MaxRequests = panickyLoader{}, 1
	t.Run("requests", func(t *testing.T) {
		c := newClient(t, config, Config{
			Log: slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		})
		c.call(
			http.MethodPost, "/v1/read?key=hunter2", object{"url": c.url + "/?key=hunter2", "want": priceWant},
			http.StatusInternalServerError,
		).has("detail", "dowse failed on this request; the server's log has the cause, please report it")
		c.post("/v1/markdown", object{"html": "<p>The password is hunter2.</p>"})
		c.with("Authorization", "Bearer hunter2").call(http.MethodGet, "/hunter2", nil, http.StatusUnauthorized)
	})
	if got := log.String(); strings.Count(got, `"msg":"request"`) != 3 || !strings.Contains(got, "a bug") ||
		strings.Contains(got, "hunter2") || strings.Contains(got, testToken) {
		t.Errorf("want three requests, the panic and no secret in the log:\n%s", got)
	}
}

func TestTheTokenIsMadeOnceAndKeptPrivate(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "home", "token")
	kept := func() string {
		token, err := KeptToken(path)
		watchtest.Must(t, err)
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("got %v, %v; want a file for its owner alone", info, err)
		}
		return token
	}
	if first, second := kept(), kept(); len(first) < 26 || second != first {
		t.Errorf("got %q and then %q, want one long token", first, second)
	}
	watchtest.Must(t, os.WriteFile(path, []byte("\uFEFFmine\r\n"), 0o600))
	watchtest.Must(t, os.Chmod(path, 0o644))
	if got := kept(); got != "mine" {
		t.Errorf("got %q from an edited file, want mine", got)
	}
}
