package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/watchtest"
)

// extractCommand runs in dir, with a recipe that reads each page's heading.
func extractCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	if err := os.WriteFile(filepath.Join(dir, "recipe.json"),
		[]byte(`{"fields": [{"name": "name", "selector": "h1"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("dowse", append([]string{"extract", "--recipe", "recipe.json", "--format", "csv"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "DOWSE_HOME="+dir, "GORACE=atexit_sleep_ms=0")
	return cmd
}

func TestExtractFetchesASitemapPolitely(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprint(w, "User-agent: *\nDisallow: /cart")
		case "/sitemap.xml":
			fmt.Fprint(w,
				"<urlset><url><loc>/a</loc></url><url><loc>/cart</loc></url><url><loc>/b</loc></url></urlset>")
		default:
			fmt.Fprintf(w, "<h1>Page %s for %s</h1>", r.URL.Path, r.Header.Get("X-Name"))
		}
	}))
	defer site.Close()
	for flag, cart := range map[string]string{
		"--ignore-robots=false": "error,,,,fetch /cart: robots.txt does not allow it",
		"--ignore-robots":       "ok,Page /cart for Ada",
	} {
		start := time.Now()
		out, _ := extractCommand(t, t.TempDir(), "--sitemap", site.URL+"/sitemap.xml", "-H", "X-Name: Ada", "--delay",
			"300ms", flag).Output()
		lines := strings.Split(strings.ReplaceAll(string(out), site.URL, ""), "\n")
		if len(lines) != 5 || lines[1] != "/a,ok,Page /a for Ada,,," || !strings.HasPrefix(lines[2], "/cart,"+cart) ||
			time.Since(start) < 300*time.Millisecond {
			t.Errorf("%s after %s:\n%s", flag, time.Since(start), out)
		}
	}
}

func TestExtractResumesAfterAnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	var requests atomic.Int32
	var stall sync.Once
	stalled := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.URL.Path == "/5" {
			stall.Do(func() {
				close(stalled)
				<-r.Context().Done()
			})
		}
		fmt.Fprintf(w, "<h1>Page %s</h1>", r.URL.Path)
	}))
	defer site.Close()
	dir, list, want := t.TempDir(), "Name;URL\r\n", "\uFEFFsource,status,name,missing,healed,error\n"
	for i := range 8 {
		list += fmt.Sprintf("Item %d;%s/%[1]d\r\n", i, site.URL)
		want += fmt.Sprintf("%s/%d,ok,Page /%[2]d,,,\n", site.URL, i)
	}
	command := func() *exec.Cmd {
		cmd := extractCommand(t, dir, "--urls", "-", "-o", "out", "--resume", "--jobs", "1", "--delay", "0",
			"--ignore-robots")
		cmd.Stdin = strings.NewReader(list)
		return cmd
	}
	first, said := command(), new(bytes.Buffer)
	first.Stderr = said
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		<-stalled
		_ = first.Process.Signal(os.Interrupt)
	}()
	if err := first.Wait(); err == nil || !strings.Contains(said.String(), "interrupted after 5 of 8 pages") {
		t.Fatalf("%v: %s", err, said)
	}
	requests.Store(0)
	out, err := command().CombinedOutput()
	if got, _ := os.ReadFile(filepath.Join(dir, "out")); err != nil || string(got) != want || requests.Load() != 4 {
		t.Errorf("%v: %s after %d requests:\n%s", err, out, requests.Load(), got)
	}
}

func TestExtractWaitsAsToldAndSaysSo(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, "<h1>Kettle</h1>")
	}))
	defer site.Close()
	out, err := extractCommand(t, t.TempDir(), site.URL+"/1", site.URL+"/2", "--ignore-robots").CombinedOutput()
	if err != nil || strings.Count(string(out), "ok,Kettle") != 2 ||
		!strings.Contains(string(out), "asks for a pause") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestSaveGivesARecipeItsChecksAtNoFurtherRequest(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.URL.Path == "/gone" {
			http.NotFound(w, r)
			return
		}
		http.ServeFile(w, r, "../../testdata/kettle.html")
	}))
	defer site.Close()
	file := filepath.Join(t.TempDir(), "recipe.json")
	pages := []string{site.URL + "/gone", site.URL + "/a", site.URL + "/b"}
	watchtest.Must(t,
		os.WriteFile(file, []byte(`{"fields": [{"name": "name", "ask": "the product", "selector": "h1"}]}`), 0o600))
	extract := append([]string{"extract", "--recipe", file, "--ignore-robots", "--delay=0", "--render=never"}, pages...)
	plain, _ := newShell(t).run(1, extract...)
	saving, _ := newShell(t).run(1, append(extract, "--save", file)...)
	recipe, err := readRecipe(file)
	watchtest.Must(t, err)
	if recipe.Page == nil || recipe.Fields[0].Fingerprint == nil || saving != plain ||
		int(requests.Load()) != 2*len(pages) {
		t.Errorf("after %d requests it saved %+v, and printed\n%s\nfor\n%s", requests.Load(), recipe, saving, plain)
	}
}
