package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

// processesNaming counts the processes with the text in their command line.
func processesNaming(text string) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte(text)) {
			count++
		}
	}
	return count
}

func TestNoBrowserIsLeftBehind(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	mux, site := serveScripted(t, map[string]string{"/quick": "Hello"})
	loading := make(chan struct{}, 8)
	mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
		loading <- struct{}{}
		<-r.Context().Done()
	})
	temp, err := os.MkdirTemp("", "t") // short, since Chromium puts a socket in it
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(temp)
	sh := newShell(t, "TMPDIR="+temp)
	expectEmpty := func(after string) {
		waitUntil(t, "the browser ends after "+after, func() bool { return processesNaming(temp) == 0 })
		if left, _ := filepath.Glob(filepath.Join(temp, "*")); len(left) > 0 {
			t.Errorf("%s left %v", after, left)
		}
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		cmd := sh.command("markdown", "--render=always", "--timeout=2m", site+"/slow")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		waitUntil(t, "the page is asked for", func() bool { return len(loading) > 0 })
		<-loading
		if processesNaming(temp) == 0 {
			t.Fatal("the test cannot see the browser's processes")
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		if signal == syscall.SIGKILL {
			// Only the next run can clear up after this one, once its lock is no longer new.
			waitUntil(t, "the browser ends with dowse", func() bool { return processesNaming(temp) == 0 })
			waitUntil(t, "a later run clears up", func() bool {
				sh.run(0, "markdown", "--render=always", "--timeout=2m", site+"/quick")
				left, _ := os.ReadDir(temp)
				return len(left) == 0
			})
		}
		expectEmpty(signal.String())
	}
}

// startDisplay runs a virtual screen and returns its name.
func startDisplay(t *testing.T) string {
	path, err := exec.LookPath("Xvfb")
	needInstalled(t, err)
	cmd := exec.Command(path, "-displayfd", "1", "-nolisten", "tcp")
	announced, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	var number int
	if _, err := fmt.Fscanln(announced, &number); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(":", number)
}

func TestLoginIsKeptInItsProfile(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	// The page signs in by itself, in place of a person.
	mux, site := serveScripted(t, map[string]string{
		"/login": `<form method=post action=/session></form><script>document.forms[0].submit()</script>`,
	})
	var signedIn atomic.Bool
	mux.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "ada", HttpOnly: true})
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	mux.HandleFunc("/account", func(w http.ResponseWriter, r *http.Request) {
		signedIn.Store(true)
		fmt.Fprintf(w, "<!doctype html><p>Hello, %s.</p>", r.Header.Get("Cookie"))
	})
	sh := newShell(t, "DISPLAY=", "WAYLAND_DISPLAY=")
	if _, got := sh.run(1, "login", site+"/login"); !strings.Contains(got, "needs a display") {
		t.Errorf("with no display: %q", got)
	}
	cmd := sh.with("DISPLAY="+startDisplay(t)).command("login", site+"/login", "--profile", "shop")
	keyboard, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	waitUntil(t, "the window has signed in", signedIn.Load)
	fmt.Fprintln(keyboard)
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	if got, _ := sh.run(0, "markdown", "--text", "--profile", "shop",
		site+"/account"); !strings.Contains(got, "Hello, user=ada.") {
		t.Errorf("got %q, want the login", got)
	}
}
