package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/page/chromium"
)

const webFixtures = "../../testdata/web/node_modules"

// needInstalled skips a test whose part is missing, except in CI.
func needInstalled(t *testing.T, missing error) {
	t.Helper()
	if missing != nil && os.Getenv("CI") == "true" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}

func chromiumPath(t *testing.T) string {
	t.Helper()
	path, err := chromium.Find()
	needInstalled(t, err)
	return path
}

// A shell runs dowse with a home of its own, and no model from the developer's environment.
type shell struct {
	t   *testing.T
	env []string
}

func newShell(t *testing.T, env ...string) shell {
	own := []string{"DOWSE_HOME=" + t.TempDir(), "DOWSE_MODEL=", "TYPESAFE_API_KEY=", "GORACE=atexit_sleep_ms=0"}
	return shell{t, slices.Concat(os.Environ(), own, env)}
}

func (s shell) with(env ...string) shell { return shell{s.t, slices.Concat(s.env, env)} }

func (s shell) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), "dowse", args...)
	cmd.Env = s.env
	return cmd
}

// run returns standard output and standard error, after checking the exit status.
func (s shell) run(status int, args ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, errs bytes.Buffer
	cmd := s.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		s.t.Fatalf("dowse %q: got %v, want status %d\n%s%s", args, err, status, &out, &errs)
	}
	return out.String(), errs.String()
}

// A reading is the part of a result that these tests look at.
type reading struct {
	Values, Selectors map[string]string
	Warnings          []string
	Recipe            struct{ Render bool }
	Usage             struct {
		Requests     int
		InputTokens  int     `json:"input_tokens"`
		EstimatedUSD float64 `json:"estimated_usd"`
	}
}

func (s shell) read(args ...string) (result reading) {
	s.t.Helper()
	stdout, _ := s.run(0, append([]string{"read"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		s.t.Fatalf("%v in %s", err, stdout)
	}
	return result
}

const priceField = "--field=price:money:the current price"

// serveScripted serves pages by path, and npm's packages under /npm/. In the
// pages, OTHER stands for the same server under another site's name.
func serveScripted(t *testing.T, pages map[string]string) (*http.ServeMux, string) {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	mux.Handle("/npm/", http.StripPrefix("/npm/", http.FileServer(http.Dir(webFixtures))))
	for path, markup := range pages {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "<!doctype html><title>Steel kettle</title>",
				strings.ReplaceAll(markup, "OTHER", strings.Replace(server.URL, "127.0.0.1", "localhost", 1)))
		})
	}
	return mux, server.URL
}
