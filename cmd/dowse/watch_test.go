package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

const watchToken = "a-token-for-the-watch-tests"

// A watchHome runs dowse on one DOWSE_HOME.
type watchHome struct {
	testing.TB
	dir, address string
}

func newWatchHome(t testing.TB) watchHome {
	return watchHome{t, t.TempDir(), watchtest.FreeAddress(t)}
}

func (h watchHome) command(args ...string) *exec.Cmd {
	cmd := exec.Command("dowse", args...)
	cmd.Env = append(os.Environ(), "DOWSE_HOME="+h.dir, "DOWSE_API_TOKEN="+watchToken, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// exits runs a command that must end with a status and print no secret, and returns what it printed.
func (h watchHome) exits(status int, args ...string) (stdout, stderr string) {
	h.Helper()
	cmd, out, errs := h.command(args...), new(bytes.Buffer), new(bytes.Buffer)
	cmd.Stdout, cmd.Stderr = out, errs
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != status || strings.Contains(out.String()+errs.String(), "s3cret") {
		h.Fatalf("dowse %q: %v, want status %d\n%s%s", args, err, status, out, errs)
	}
	return out.String(), errs.String()
}

// says is exits for a command whose output must hold a text.
func (h watchHome) says(status int, want string, args ...string) {
	h.Helper()
	if stdout, stderr := h.exits(status, args...); !strings.Contains(stdout+stderr, want) {
		h.Errorf("dowse %q does not say %q:\n%s%s", args, want, stdout, stderr)
	}
}

func (h watchHome) show(name string) (w watch.Watch) {
	h.Helper()
	stdout, _ := h.exits(0, "watch", "show", name, "--json")
	watchtest.Must(h, json.Unmarshal([]byte(stdout), &w))
	return w
}

func (h watchHome) serveCommand(flags ...string) *exec.Cmd {
	return h.command(append([]string{"serve", "--listen", h.address, "--allow-private"}, flags...)...)
}

func (h watchHome) serve() (kill func()) {
	return watchtest.Start(h, h.serveCommand("--delay", "0")).Kill
}

// call returns the body of a successful answer of the API, or nil.
func (h watchHome) call(method, path string, body any) []byte {
	data, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, "http://"+h.address+path, bytes.NewReader(data))
	request.Header = http.Header{"Authorization": {"Bearer " + watchToken}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode/100 != 2 {
		return nil
	}
	return data
}

func (h watchHome) file(name, text string) string {
	name = filepath.Join(h.TempDir(), name)
	watchtest.Must(h, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func TestWatchThroughADropARefusalARedesignAndARestart(t *testing.T) {
	t.Parallel()
	h, site, inbox := newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	twoMoreChecks := func() {
		checks := h.show("kettle").Checks
		watchtest.Eventually(t, "two more checks are made", func() bool { return h.show("kettle").Checks >= checks+2 })
	}
	redesigned := func(price string) string {
		return strings.NewReplacer(`<span id="price" class="price">`, `<b class="amount-now">`, "</span>", "</b>",
			`"buy"`, `"offer"`).Replace(watchtest.Product(price))
	}
	kill := h.serve()
	site.Show(watchtest.Product("1.249,00 €"))
	h.says(0, "1249.00 EUR", "watch", "add", "kettle", "--url", site.URL, "-f", "price:money:the current price",
		"--every", "1s", "--notify", inbox.URL)

	site.Show(watchtest.Product("€1,249"))
	twoMoreChecks()
	site.Show(watchtest.Product("€999.00"))
	inbox.Await(t, 1)
	site.Refuse(http.StatusForbidden)
	inbox.Await(t, 2)
	h.says(0, "failing", "watch", "list")
	site.Show(watchtest.Product("€999.00"))
	inbox.Await(t, 3)
	site.Show(redesigned("€999.00"))
	inbox.Await(t, 4)

	kill()
	site.Show(redesigned("€899.00"))
	h.serve()
	inbox.Await(t, 5)
	twoMoreChecks()
	want := []string{
		"changed 1249.00 EUR>999.00 EUR", "failing 999.00 EUR>", "recovered 999.00 EUR>999.00 EUR",
		"healed 999.00 EUR>999.00 EUR", "changed 999.00 EUR>899.00 EUR",
	}
	if got := inbox.Await(t, 5); !slices.Equal(got, want) {
		t.Errorf("alerts %q, want %q", got, want)
	}
}

func TestWatchCommandsWithoutServe(t *testing.T) {
	t.Parallel()
	h, site, inbox := newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	add := []string{
		"watch", "add", "kettle", "--url", site.URL, "-f", "price:money:the current price", "--notify", inbox.URL,
	}
	h.says(2, "none of the fields (price)", append(add, "--when", "cost < 5")...)
	h.says(2, "notify target 2", append(add, "--notify", "telegram://s3cret")...)
	h.says(2, "cannot be 0", append(add, "--every", "0")...)
	h.says(0, "holds already",
		append(add, "--when", "price < 150", "--cron", "0 9 * * 1-5", "--zone", "Europe/Berlin")...)
	h.says(1, "exists", add...)
	h.says(0, "every 1d", "watch", "edit", "kettle", "--every", "24h", "--when", "")
	h.says(2, "fields differ", "watch", "edit", "kettle", "--recipe",
		h.file("r.json", `{"fields":[{"name":"price","selector":"h1"}]}`))
	h.says(0, "at .buy span", "watch", "edit", "kettle", "--recipe",
		h.file("r.json", `{"fields":[{"name":"price","type":"money","selector":".buy span"}]}`))
	h.says(0, "whsec_", "watch", "secret", "kettle")
	h.exits(0, "watch", "test", "kettle")

	site.Show(watchtest.Product("€90.00"))
	h.says(0, "100.00 EUR → 90.00 EUR", "watch", "check", "kettle")
	if got := inbox.Await(t, 2); got[1] != "changed 100.00 EUR>90.00 EUR" {
		t.Errorf("alerts %q", got)
	}
	h.says(0, ",changed,ok,90.00,EUR,", "watch", "history", "kettle", "--format", "csv")
	h.exits(0, "watch", "pause", "kettle")
	h.says(0, "paused", "watch", "list")
	h.exits(0, "watch", "resume", "kettle")

	backup := filepath.Join(t.TempDir(), "backup")
	h.exits(0, "backup", backup)
	h.says(2, "--force", "backup", backup)
	site.Refuse(http.StatusForbidden)
	h.says(1, "retrying", "watch", "check", "kettle")
	h.exits(0, "watch", "rm", "kettle")
	h.says(1, "no such watch", "watch", "show", "kettle")
	h.says(1, "--no-check", add...)
	h.says(2, "not empty", "restore", backup)
	h.says(1, "unchanged", "restore", "--force", h.file("other", "no backup"))
	h.exits(0, "restore", "--force", backup)
	if w := h.show("kettle"); w.Entries != 3 || w.Health != watch.OK {
		t.Errorf("restored as %+v", w)
	}
}

func TestWatchImportAddsWhatIsMissing(t *testing.T) {
	t.Parallel()
	h, site := newWatchHome(t), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/toaster" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, watchtest.Product("€100.00"))
	})
	list := h.file("list.csv",
		fmt.Sprintf("\ufeffNote;Link\r\nKettle;%s/kettle\r\nToaster;%[1]s/toaster\r\n", site.URL))
	statuses := func(status int) (got []string) {
		stdout, _ := h.exits(status, "watch", "add", "shop", "--urls", list, "-f", "price:money:the current price",
			"--json")
		var rows []watch.Imported
		watchtest.Must(t, json.Unmarshal([]byte(stdout), &rows))
		for _, row := range rows {
			got = append(got, fmt.Sprint(row.Name[:strings.LastIndex(row.Name, "-")], " ", row.Status))
		}
		return got
	}
	first := statuses(1)
	site.Show(watchtest.Product("€100.00"))
	if got := append(first, statuses(0)...); !slices.Equal(got, []string{
		"shop-kettle added", "shop-toaster failed", "shop-kettle exists", "shop-toaster added",
	}) {
		t.Errorf("got %q", got)
	}
}

func TestWatchAValueBehindALogin(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	h, site, inbox := newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	behindLogin := func(price string) {
		site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.PostFormValue("user") == "ada" && r.PostFormValue("password") == "s3cret" {
				fmt.Fprint(w, watchtest.Product(price), `<a href="/out">Sign out</a>`)
				return
			}
			fmt.Fprint(w,
				`<title>Sign in</title><h1>Sign in</h1><form method="post" action="/kettle"><label>User
					<input name="user"></label>
<label>Password <input name="password" type="password"></label><button>Sign in</button></form>`)
		})
	}
	behindLogin("€100.00")
	h.says(0, "100.00 EUR", "watch", "add", "kettle", "--url", site.URL, "-f", "price:money:the current price",
		"--every", "1s", "--notify", inbox.URL,
		"--goal", "sign in", "--values", `{"user": "ada", "password": "s3cret"}`, "--secret", "password")
	behindLogin("€90.00")
	h.says(0, `"decisions": 0`, "watch", "check", "kettle", "--json")
	behindLogin("€80.00")
	serve := h.serveCommand("--delay", "0")
	watchtest.Start(t, serve)
	got := inbox.Await(t, 2)
	if !slices.Equal(got, []string{"changed 100.00 EUR>90.00 EUR", "changed 90.00 EUR>80.00 EUR"}) {
		t.Errorf("alerts %q", got)
	}
	if serve.Process.Signal(os.Interrupt) == nil { // lets it close its browser
		_ = serve.Wait()
	}
}
