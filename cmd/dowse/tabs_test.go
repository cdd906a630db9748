package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/page/chromium"
)

// waitUntil polls for what another process does.
func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}

// startUsersBrowser stands in for a browser that the user opened, and returns its debugging port.
func startUsersBrowser(t *testing.T, address string) (port string) {
	return startBrowserIn(t, newProfile(t), "--headless", "--remote-debugging-port=0", address)
}

// newProfile returns a folder where --cdp auto looks, if the one above it is that of the user's settings.
func newProfile(t *testing.T) string {
	settings, err := os.MkdirTemp("", "users-browser")
	profile := filepath.Join(settings, "chromium")
	if err := errors.Join(err, os.Mkdir(profile, 0o700)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { waitUntil(t, "the profile is removed", func() bool { return os.RemoveAll(settings) == nil }) })
	return profile
}

func startBrowserIn(t *testing.T, profile string, args ...string) (port string) {
	cmd := exec.Command(chromiumPath(t), append(args, "--disable-gpu", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--user-data-dir="+profile,
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")...)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
	waitUntil(t, "the browser listens", func() (listens bool) {
		announced, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		port, _, listens = strings.Cut(string(announced), "\n")
		return listens
	})
	return port
}

func TestUsersTabIsReadAndLeftAlone(t *testing.T) {
	t.Parallel()
	mux, site := serveScripted(t, map[string]string{"/widget": `<p>From another site</p><img src="/shown">`})
	var visits, shown atomic.Int32
	mux.HandleFunc("/shown", func(http.ResponseWriter, *http.Request) { shown.Add(1) })
	mux.HandleFunc("/account", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "ada"})
		fmt.Fprintf(w, `<!doctype html><title>Account</title><p>Visit %d [%s]</p><iframe src="%s/widget"></iframe>`,
			visits.Add(1), r.Header.Get("Cookie"), strings.Replace(site, "127.0.0.1", "localhost", 1))
	})
	port, sh := startUsersBrowser(t, site+"/account"), newShell(t)
	waitUntil(t, "the page is shown", func() bool { return shown.Load() > 0 })
	list := func() (tabs []chromium.TabInfo) {
		stdout, _ := sh.run(0, "tabs", "--cdp", port)
		if err := json.Unmarshal([]byte(stdout), &tabs); err != nil {
			t.Fatal(err)
		}
		return tabs
	}
	before := list()
	if len(before) != 1 || before[0].URL != site+"/account" {
		t.Fatalf("got tabs %+v, want the account page", before)
	}
	text := []string{"markdown", "--text", "--full", "--cdp", port}
	for _, choice := range [][]string{nil, {"--tab", strings.ToLower(before[0].ID[:6])}} {
		got, _ := sh.run(0, append(text, choice...)...)
		if !strings.Contains(got, "Visit 1 []") || !strings.Contains(got, "From another site") {
			t.Errorf("with %v got %q, want the page as it stood, with its frame", choice, got)
		}
	}
	if got, _ := sh.run(0, append(text, site+"/account")...); !strings.Contains(got, "Visit 2 [user=ada]") {
		t.Errorf("a URL in the user's browser gave %q, want their login", got)
	}
	if _, got := sh.run(1, append(text, "--tab", "nosuch")...); !strings.Contains(got, "dowse tabs") {
		t.Errorf("an unknown tab gave %q", got)
	}
	sameTab := func(a, b chromium.TabInfo) bool { return a.ID == b.ID && a.URL == b.URL }
	waitUntil(t, "the user's tab is the only one, where it was", func() bool {
		return slices.EqualFunc(list(), before, sameTab)
	})
}
