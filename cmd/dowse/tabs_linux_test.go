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
	"testing"
	"time"
)

func TestTheUserAnswersChromesQuestion(t *testing.T) {
	t.Parallel()
	xdotool, err := exec.LookPath("xdotool")
	needInstalled(t, err)
	display, profile := startDisplay(t), newProfile(t)
	// This is what the box at chrome://inspect/#remote-debugging stores.
	const optIn = `{"devtools": {"remote_debugging": {"user-enabled": true}}}`
	if err := os.WriteFile(filepath.Join(profile, "Local State"), []byte(optIn), 0o600); err != nil {
		t.Fatal(err)
	}
	startBrowserIn(t, profile, "--display="+display, "--ozone-platform=x11", "--window-position=0,0",
		"--window-size=1000,700", "about:blank")
	_, site := serveScripted(t, map[string]string{"/": "<p>Hello from the shop"})
	sh := newShell(t, "DISPLAY="+display, "XDG_CONFIG_HOME="+filepath.Dir(profile))

	// answer reads the page, and after a pause repeats some input until that has ended.
	answer := func(pause time.Duration, input, timeout string) string {
		var said bytes.Buffer
		var ended atomic.Bool
		cmd := sh.command("markdown", "--cdp", "auto", "--timeout", timeout, site)
		cmd.Stdout, cmd.Stderr = &said, &said
		go func() { _ = cmd.Run(); ended.Store(true) }()
		time.Sleep(pause)
		waitUntil(t, "dowse has its answer", func() bool {
			hand := exec.Command(xdotool, strings.Fields(input)...)
			hand.Env = sh.env
			return hand.Run() == nil && ended.Load()
		})
		return said.String()
	}
	if got := answer(2*time.Second, "mousemove 500 500 key Escape", "1s"); !strings.Contains(got, "not allowed") {
		t.Errorf("a refusal after the page's time limit gave %q", got)
	}
	// Allow stands at the right of a dialog of fixed width, at a height that depends on the font.
	allow := ""
	for y := 220; y < 400; y += 25 {
		allow += fmt.Sprintf("mousemove 672 %d click 1 sleep 0.1 ", y)
	}
	if got := answer(0, allow, "2m"); !strings.Contains(got, "Hello from the shop") {
		t.Errorf("Allow gave %q", got)
	}
}

// The browser that dowse starts sends no pings, and shares no worker with a user.
func TestATaskInTheUsersBrowserHoldsItsWrites(t *testing.T) {
	t.Parallel()
	const box = `<label><input type="checkbox" onchange="%s">Done</label>`
	mux, site := serveScripted(t, map[string]string{
		"/ping": fmt.Sprintf(box, `link.click()`) + `<a id="link" href="#top" ping="/n/7"></a>`,
		"/service": fmt.Sprintf(box, `navigator.serviceWorker.register('/service.js');
			(async () => { for (;;) await fetch('/ping') })()`),
	})
	var writes atomic.Int32
	mux.HandleFunc("/n/7", func(http.ResponseWriter, *http.Request) { writes.Add(1) })
	mux.HandleFunc("/service.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `fetch('/n/7', {method: 'POST'})`)
	})
	port, sh := startUsersBrowser(t, "about:blank"), newShell(t)
	for _, path := range []string{"/ping", "/service"} {
		said, _ := sh.command("run", "--cdp", port, "--url", site+path, "--goal", "tick Done", "--json").Output()
		if !bytes.Contains(said, []byte("needs_confirmation")) || writes.Load() > 0 {
			t.Errorf("%s: %d writes arrived, and the result is %s", path, writes.Load(), said)
		}
	}
}
