package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/page/chromium"
)

// orderDesk serves one form, and passes on the body of each order.
func orderDesk(t *testing.T) (address string, orders chan string) {
	if _, err := chromium.Find(); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	t.Setenv("DOWSE_HOME", t.TempDir())
	t.Setenv("DOWSE_MODEL", "embedded")
	orders = make(chan string, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body)
			orders <- string(body)
			fmt.Fprintf(w, "<h1>Thank you</h1><p>We have your order %s.", body)
			return
		}
		fmt.Fprint(w, `<form method="post"><label>Voucher <input name="v"></label><button>Order</button></form>`)
	}))
	t.Cleanup(server.Close)
	return server.URL, orders
}

func runForOutput(t *testing.T, status int, args ...string) string {
	t.Helper()
	command := exec.Command("dowse", args...)
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("dowse %q: want exit status %d, got %s: %s", args, status, command.ProcessState, out)
	}
	return string(out)
}

func TestRunLearnsATaskAndStopsAtItsLastStep(t *testing.T) {
	address, orders := orderDesk(t)
	t.Setenv("SHOP_VOUCHER", "spring2027")
	task := []string{
		"run", "--url", address, "--allow-host", "127.0.0.1", "--goal", "order", "--secret", "voucher=SHOP_VOUCHER",
	}
	files := []string{filepath.Join(t.TempDir(), "last.png")}
	extras := []string{"--yes", "--jsonl", "--screenshot", files[0]}
	if _, err := exec.LookPath("ffmpeg"); err == nil {
		files = append(files, filepath.Join(t.TempDir(), "run.mp4"))
		extras = append(extras, "--record", files[1])
	}
	out := runForOutput(t, 0, append(task, extras...)...)
	if strings.Count(out, `{"event":"step"`) != 2 || !strings.Contains(out, `"skill":"learned"`) ||
		strings.Contains(out, "spring2027") || len(orders) != 1 || <-orders != "v=spring2027" {
		t.Errorf("the first run printed %s", out)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Size() < 1000 {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
	out = runForOutput(t, 1, append(task, "--json")...)
	if !strings.Contains(out, `"status": "needs_confirmation"`) || !strings.Contains(out, `"decisions": 0`) ||
		len(orders) > 0 {
		t.Errorf("the replay printed %s", out)
	}

	var skills []struct{ ID string }
	if err := json.Unmarshal([]byte(runForOutput(t, 0, "skills", "export")),
		&skills); err != nil || len(skills) != 1 || !strings.Contains(runForOutput(t, 0, "skills"), skills[0].ID) {
		t.Fatalf("skills: %v, %v", skills, err)
	}
	runForOutput(t, 0, "skills", "forget", skills[0].ID)
	runForOutput(t, 1, "skills", "export", skills[0].ID)
}

func TestRunRefusesWrongUsage(t *testing.T) {
	for message, args := range map[string][]string{
		"no page is given": {"--goal", "open Help"},
		"{{item}}":         {"--url", "http://127.0.0.1:1", "--goal", "search for {{item}}"},
		"not a JSON object": {
			"--url", "http://127.0.0.1:1", "--goal", "sign in", "--values", `{"password": hunter2}`,
		},
		"secret has no value": {"--url", "http://127.0.0.1:1", "--goal", "sign in", "--secret", "password=hunter2"},
	} {
		out := runForOutput(t, exitUsage, append([]string{"run"}, args...)...)
		if !strings.Contains(out, message) || strings.Contains(out, "hunter2") {
			t.Errorf("%q printed %s", args, out)
		}
	}
}

func TestLookPrintsTheControls(t *testing.T) {
	address, _ := orderDesk(t)
	out := strings.Join(strings.Fields(runForOutput(t, 0, "look", address, "--allow-host", "127.0.0.1")), " ")
	if !strings.Contains(out, "1 textbox Voucher 2 button Order needs confirmation") {
		t.Error(out)
	}
}

func TestWorkerWaitsForApproval(t *testing.T) {
	address, orders := orderDesk(t)
	worker := exec.CommandContext(t.Context(), "dowse", "worker", "--allow-host", "127.0.0.1")
	in, _ := worker.StdinPipe()
	out, _ := worker.StdoutPipe()
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	events := bufio.NewScanner(out)
	run := fmt.Sprintf(`{"cmd":"run","url":%q,"goal":"order","values":{"voucher":7},"max_steps":5}`, address)
	for _, turn := range []struct {
		say, hear string
		orders    int
	}{
		{"", `"ready"`, 0}, {`{"cmd":"approve"}`, `nothing to approve`, 0},
		{`{"cmd":"run","gaol":"x"}`, `unknown field`, 0},
		{run, `"step"`, 0}, {"", `"needs_confirmation"`, 0}, {run, `under way`, 0},
		{`{"cmd":"cancel"}`, `"status":"cancelled"`, 0},
		{run, `"step"`, 0}, {"", `"Voucher":"7"`, 0}, {`{"cmd":"approve"}`, `"step"`, 1}, {"", `"status":"done"`, 1},
	} {
		fmt.Fprintln(in, turn.say)
		events.Scan()
		if !strings.Contains(events.Text(), turn.hear) || len(orders) != turn.orders {
			t.Fatalf("after %s: %d orders and %s, want %d and %s",
				turn.say, len(orders), events.Text(), turn.orders, turn.hear)
		}
	}
	fmt.Fprintln(in, `{"cmd":"stop"}`)
	if err := worker.Wait(); err != nil {
		t.Error(err)
	}
}
