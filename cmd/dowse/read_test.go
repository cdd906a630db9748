package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/watchtest"
)

func TestTwentyReadsShareOneHome(t *testing.T) {
	environment := append(os.Environ(), "DOWSE_HOME="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
	dowse := func(args ...string) string {
		cmd := exec.Command("dowse", args...)
		cmd.Env = environment
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Errorf("dowse %s: %v: %s", args[0], err, out)
		}
		return string(out)
	}
	var running sync.WaitGroup
	for i := range 20 {
		running.Go(func() {
			dowse("read", "../../testdata/kettle.html", "-f", fmt.Sprintf("price%d:money:the price", i))
		})
	}
	running.Wait()
	if listed := dowse("recipes"); strings.Count(listed, " price") != 20 {
		t.Errorf("not every recipe was kept:\n%s", listed)
	}
}

func TestEveryResultSaysWhereARedirectLed(t *testing.T) {
	t.Parallel()
	mux, site := serveScripted(t, map[string]string{"/kettle": "<h1>Steel kettle</h1><p class=price>$32.50</p>"})
	mux.Handle("/old/kettle", http.RedirectHandler("/kettle", http.StatusMovedPermanently))
	for _, rest := range [][]string{{"read", priceField}, {"items"}, {"markdown", "--json"}, {"ask", "Which kettle?"}} {
		for path, want := range map[string]string{"/old/kettle": site + "/kettle", "/kettle": ""} {
			stdout, _ := newShell(t).run(0, append(rest, "--url", site+path, "--render", "never")...)
			if got := gjson.Get(stdout, "final_url").Str; got != want || strings.Contains(stdout, "read_at") {
				t.Errorf("%s %s: want the final_url %q in %s", rest[0], path, want, stdout)
			}
		}
	}
}

func TestErrorsQuoteNoToken(t *testing.T) {
	t.Parallel()
	mux, site := serveScripted(t, nil)
	mux.Handle("/away", http.RedirectHandler("ftp://127.0.0.1/?token=s3cret", http.StatusFound))
	recipe := filepath.Join(t.TempDir(), "recipe.json")
	watchtest.Must(t, os.WriteFile(recipe, []byte(`{"fields": [{"name": "name", "selector": "h1"}]}`), 0o600))
	for _, command := range [][]string{
		{"read", priceField, "--url"}, {"items"}, {"items", "--pages=2"}, {"markdown"},
		{"extract", "--recipe", recipe}, {"extract", "--recipe", recipe, "--sitemap"},
	} {
		for _, path := range []string{"/away", "/missing"} {
			stdout, stderr := newShell(t).run(1, append(command, site+path+"?api_key=s3cret", "--render=never")...)
			if said := stderr + gjson.Get(stdout, "error").Str; strings.Contains(said, "s3cret") {
				t.Errorf("%q at %s says %s", command, path, said)
			}
		}
	}
}
