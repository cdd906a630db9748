package batch_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/demo"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
)

// The browser reaches the tests' own servers and no other host.
var browser = sync.OnceValue(func() *chromium.Browser {
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1"}})
	if err != nil {
		panic(err)
	}
	return chromium.New(chromium.Options{Guard: guard})
})

func TestMain(m *testing.M) {
	status := m.Run()
	browser().Close()
	os.Exit(status)
}

// A desk is the demo queue with a service and one run.
type desk struct {
	*testing.T
	*batch.Service
	site   *demo.Queue
	origin string
	run    string

	mu     sync.Mutex
	before func(http.ResponseWriter, *http.Request) (answered bool)
}

func newDesk(t *testing.T, size int) *desk {
	t.Helper()
	t.Parallel()
	if _, err := chromium.Find(); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	d := &desk{T: t, site: demo.New(size)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		before := d.before
		d.mu.Unlock()
		if before == nil || !before(w, r) {
			d.site.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	store := cache.Open(t.TempDir())
	t.Cleanup(func() { _ = store.Close() })
	session, err := (&agent.Agent{Browser: browser(), Skills: store}).NewSession(t.Context(), server.URL)
	d.ok(err)
	t.Cleanup(session.Close)
	d.origin, d.Service = server.URL, &batch.Service{Store: store, Locks: t.TempDir()}
	d.Browse = func(context.Context, string) (*agent.Session, func(), error) { return session, func() {}, nil }
	return d
}

func (d *desk) ok(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) intercept(before func(http.ResponseWriter, *http.Request) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.before = before
}

func (d *desk) onWrite(answer http.HandlerFunc) {
	d.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodGet {
			answer(w, r)
		}
		return r.Method != http.MethodGet
	})
}

// edited returns the demo's definition with pairs of old and new text, and no rate limit to speak of.
func edited(t testing.TB, origin string, edits ...string) string {
	t.Helper()
	text := demo.Definition(origin)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("the definition has no %q", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return strings.Replace(text, "per_minute: 120", "per_minute: 60000", 1)
}

func (d *desk) queue(edits ...string) *batch.Status {
	d.Helper()
	definition, err := batch.ParseDefinition([]byte(edited(d, d.origin, edits...)))
	d.ok(err)
	status, err := d.Queue(d.Context(), definition, 0)
	d.ok(err)
	d.run = status.ID
	return status
}

// start queues and harvests a run, and publishes every item.
func (d *desk) start(edits ...string) *batch.Sheet {
	d.Helper()
	d.queue(edits...)
	sheet, err := d.Harvest(d.Context(), d.run, 0, 0)
	d.ok(err)
	var rows []string
	for _, item := range sheet.Items {
		rows = append(rows, item.ID+",publish")
	}
	d.ok(d.decide(rows...))
	return sheet
}

func (d *desk) decide(lines ...string) error {
	rows, err := batch.ParseVerdicts([]byte("id,verdict,reason,seen\n" + strings.Join(lines, "\n")))
	if err == nil {
		_, err = d.Verdicts(d.Context(), d.run, rows)
	}
	return err
}

func (d *desk) plan() *batch.Plan {
	d.Helper()
	plan, err := d.Plan(d.Context(), d.run)
	d.ok(err)
	return plan
}

func (d *desk) approve() string {
	d.Helper()
	approval, err := d.Approve(d.Context(), d.run, batch.Consent{Plan: d.plan().Digest})
	d.ok(err)
	return approval.Token
}

// stage approves and applies one, and checks its items' states and the stage that follows.
func (d *desk) stage(want string) *batch.Outcome {
	d.Helper()
	outcome, err := d.Apply(d.Context(), d.run, d.approve())
	d.ok(err)
	got := ""
	for _, result := range outcome.Results {
		got += fmt.Sprintf("%s:%s ", result.Item, result.State)
	}
	got += fmt.Sprint("stage ", outcome.Status.Stage)
	if got != want {
		d.Fatalf("got %q, want %q: %+v", got, want, outcome)
	}
	return outcome
}

func (d *desk) refuses(token, because string) {
	d.Helper()
	_, err := d.Apply(d.Context(), d.run, token)
	wantError(d, err, batch.ErrRefused, because)
}

// wrote checks that the site received one write for each of the paths, and no other.
func (d *desk) wrote(paths ...string) {
	d.Helper()
	want := map[string]int{}
	for _, path := range paths {
		want["/reviews/"+path] = 1
	}
	if got := d.site.Writes(); !maps.Equal(got, want) {
		d.Fatalf("the site received %v, want %v", got, want)
	}
}

func (d *desk) audit() (events []batch.Event) {
	d.Helper()
	d.ok(d.Audit(d.Context(), d.run, 0, func(event batch.Event) error {
		events = append(events, event)
		return nil
	}))
	return events
}

func wantError(t testing.TB, err, kind error, text string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error (%v) with %q", err, kind, text)
	}
}
