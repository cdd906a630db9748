package chromium

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestAutoFindsTheBrowserByItsProfileFolder(t *testing.T) {
	path, err := Find()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	config, err := os.MkdirTemp("", "dowse") // the browser's children may still write as the test ends
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(config)
	t.Setenv("XDG_CONFIG_HOME", config)
	tabs := func() ([]TabInfo, error) {
		b := New(Options{CDP: Auto})
		defer b.Close()
		return b.Tabs(t.Context())
	}
	if _, err := tabs(); !errors.Is(err, ErrNoOptIn) {
		t.Fatalf("with no browser: got %v", err)
	}

	everyday := exec.Command(path, "--headless", "--no-sandbox", "--remote-debugging-port=0", "--proxy-server="+nowhere,
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+filepath.Join(config, "chromium"), "about:blank")
	everyday.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := everyday.Start(); err != nil {
		t.Fatal(err)
	}
	open, err := tabs()
	for began := time.Now(); len(open) == 0 && time.Since(began) < startLimit; time.Sleep(pollInterval) {
		open, err = tabs()
	}
	if len(open) != 1 || open[0].URL != "about:blank" {
		t.Errorf("got %v, %v; want the browser's one tab", open, err)
	}

	_ = syscall.Kill(-everyday.Process.Pid, syscall.SIGKILL)
	_ = everyday.Wait()
	for began := time.Now(); !errors.Is(err, ErrNoOptIn) && time.Since(began) < stopLimit; time.Sleep(pollInterval) {
		_, err = everydayAddress(t.Context())
	}
	if !errors.Is(err, ErrNoOptIn) {
		t.Errorf("with the file of a browser that was killed: got %v", err)
	}
}

func TestARefusalAnswersForTheNextPagesToo(t *testing.T) {
	var asked atomic.Int32
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		http.Error(w, "Connection rejected", http.StatusForbidden)
	}))
	defer refusing.Close()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	folder := everydayFolders()[0]
	announced := []byte(strings.TrimPrefix(refusing.URL, "http://127.0.0.1:") + "\n/devtools/browser/1")
	err := errors.Join(os.Mkdir(folder, 0o700),
		os.WriteFile(filepath.Join(folder, "DevToolsActivePort"), announced, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	b := New(Options{CDP: Auto})
	defer b.Close()
	for range 3 {
		if _, err := b.Tabs(t.Context()); !errors.Is(err, ErrNotAllowed) || asked.Load() != 1 {
			t.Errorf("got %v after %d questions; want the refusal of the first", err, asked.Load())
		}
	}
}
