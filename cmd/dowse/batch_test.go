package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/internal/demo"
)

// A moderator works the demo queue, behind a sign-in, from the command line.
type moderator struct {
	shell
	site       *demo.Queue
	definition string

	mu    sync.Mutex
	watch func(r *http.Request, serve func())
}

const signedIn = "--header=X-Session: opened-sesame"

func newModerator(t *testing.T, size int) *moderator {
	chromiumPath(t)
	m := &moderator{
		shell: newShell(t, "TMPDIR="+shortTempDir(t)), site: demo.New(size),
		definition: filepath.Join(t.TempDir(), "reviews.yaml"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		watch := m.watch
		m.mu.Unlock()
		_ = r.ParseForm() // the body is lost when its sender is killed
		if r.Header.Get("X-Session") != "opened-sesame" {
			http.Error(w, "sign in", http.StatusUnauthorized)
		} else if watch != nil && strings.HasPrefix(r.URL.Path, "/reviews") {
			watch(r, func() { m.site.ServeHTTP(w, r) })
		} else {
			m.site.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	m.save(m.definition, strings.Replace(demo.Definition(server.URL), "per_minute: 120", "per_minute: 60000", 1))
	return m
}

// shortTempDir takes the profiles that killed browsers leave. Chromium's socket needs a short path.
func shortTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "batch")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (m *moderator) save(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m *moderator) onRequest(watch func(*http.Request, func())) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.watch = watch
}

func (m *moderator) batch(args ...string) string {
	m.t.Helper()
	stdout, _ := m.run(0, append([]string{"batch"}, args...)...)
	return strings.TrimSpace(stdout)
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func (m *moderator) plan(run string) batch.Plan {
	return decoded[batch.Plan](m.t, m.batch("plan", run, "--json"))
}

func (m *moderator) fails(status int, message string, args ...string) {
	m.t.Helper()
	if _, stderr := m.run(status, append([]string{"batch"}, args...)...); !strings.Contains(stderr, message) {
		m.t.Fatalf("%q says %q, want %q", args, stderr, message)
	}
}

func TestBatchAdmitsOneLiveRunAcrossProcesses(t *testing.T) {
	m := newModerator(t, 1)
	m.fails(exitUnread, "sign in", "queue", m.definition)
	verdicts := filepath.Join(t.TempDir(), "verdicts.json")
	m.save(verdicts, `[{"id": 1, "verdict": "publish"}]`)
	var tokens []string
	for _, run := range []string{"reviews-1", "reviews-2"} {
		m.batch("queue", m.definition, signedIn)
		m.batch("harvest", run, signedIn)
		m.batch("verdicts", run, verdicts)
		tokens = append(tokens, m.batch("approve", run, "--plan", m.plan(run).Digest))
	}
	m.fails(exitUsage, "may hold your verdicts", "harvest", "reviews-1", "--output", verdicts)
	m.fails(exitUsage, "no terminal", "approve", "reviews-1")
	m.fails(exitUsage, "--approval is empty", "apply", "reviews-1", "--approval=")
	m.fails(exitUsage, "no run", "status", "reviews-3")
	if shown := m.batch("apply", "reviews-1"); !strings.Contains(shown, "/reviews/1/publish") ||
		!strings.Contains(shown, "dry run") || len(m.site.Writes()) != 0 {
		t.Fatalf("the dry run shows %q, and sent %v", shown, m.site.Writes())
	}

	reading, resume := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(resume) })
	defer release()
	m.onRequest(func(_ *http.Request, serve func()) {
		m.onRequest(nil)
		close(reading)
		<-resume
		serve()
	})
	first, ended := m.command("batch", "apply", "reviews-1", signedIn, "--approval", tokens[0]), make(chan error, 1)
	go func() { ended <- first.Run() }()
	select {
	case <-reading:
	case err := <-ended:
		t.Fatalf("the live run ended early: %v", err)
	}
	m.fails(exitUnread, "is being applied", "apply", "reviews-2", signedIn, "--approval", tokens[1])
	m.fails(exitUnread, "is being applied", "verify", "reviews-1", signedIn)
	release()
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	outcome := m.batch("apply", "reviews-2", signedIn, "--json", "--approval", tokens[1])
	if decoded[batch.Outcome](t, outcome).Results[0].State != batch.Skipped {
		t.Errorf("the second run gives %s", outcome)
	}
	if log := m.batch("audit", "reviews-1"); fmt.Sprint(m.site.Writes()) != "map[/reviews/1/publish:1]" ||
		strings.Contains(log, "sesame") || !strings.Contains(log, `"intent"`) {
		t.Errorf("the site received %v, and the log is %s", m.site.Writes(), log)
	}
}

// A killer runs commands and kills some: after a random time, at a random
// request, or between the site's taking a write and its answer.
type killer struct {
	*moderator
	random *rand.Rand
	kills  map[string]int
	turn   int
}

// try returns a command's output, and false if it was killed. reach is about how many requests it will live for.
func (k *killer) try(reach int, args ...string) (string, bool) {
	k.t.Helper()
	var out, errs bytes.Buffer
	cmd := k.command(append([]string{"batch"}, args...)...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Start(); err != nil {
		k.t.Fatal(err)
	}
	kill := func() { _ = cmd.Process.Kill() }
	left, delay := make(chan struct{}, reach+1), time.Duration(k.random.IntN(150))*time.Millisecond
	for range k.random.IntN(reach + 1) {
		left <- struct{}{}
	}
	mode := k.random.IntN(5)
	if args[0] == "apply" {
		mode = k.turn % 5
		k.turn++
	}
	if reach == 0 && mode < 2 {
		defer time.AfterFunc(delay, kill).Stop()
	}
	k.onRequest(func(r *http.Request, serve func()) {
		defer serve()
		select {
		case <-left:
		default:
			if mode == 0 && (r.Method == http.MethodPost || args[0] != "apply") {
				kill()
			} else if mode%2 == 1 {
				time.AfterFunc(delay, kill)
			}
		}
	})
	err := cmd.Wait()
	killed := err != nil && (cmd.ProcessState.ExitCode() < 0 || !strings.Contains(errs.String(), "dowse: "))
	if killed && cmd.ProcessState.ExitCode() != exitUsage {
		k.kills[args[0]]++
		return "", false
	} else if err != nil {
		k.t.Fatalf("%q: %v\n%s%s", args, err, &out, &errs)
	}
	return strings.TrimSpace(out.String()), true
}

func (k *killer) insist(reach int, args ...string) string {
	k.t.Helper()
	for {
		if out, lived := k.try(reach, args...); lived {
			return out
		}
	}
}

// review fills in the sheet, and returns the path of the write that each item's verdict calls for.
func (m *moderator) review(sheet, path string) map[string]string {
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	if err != nil {
		m.t.Fatal(err)
	}
	wanted, text := map[string]string{}, slices.Index(rows[0], "text")
	for _, row := range rows[1:] {
		switch {
		case strings.Contains(row[text], "CHEAP"):
			row[1], row[2] = "reject", "spam"
		case strings.Contains(row[text], "idiot"):
			row[1], row[2] = "reject", "abuse"
		case strings.Contains(row[text], "fire"):
			row[1] = batch.Escalate
			continue
		case strings.HasSuffix(row[0], "7"):
			continue
		default:
			row[1] = "publish"
		}
		wanted[row[0]] = "/reviews/" + row[0] + "/" + row[1]
	}
	var file strings.Builder
	writer := csv.NewWriter(&file)
	writer.Comma, writer.UseCRLF = ';', true
	_ = writer.WriteAll(rows)
	m.save(path, file.String())
	return wanted
}

// DOWSE_BATCH_ITEMS sets the size, and DOWSE_BATCH_SEED the moments.
func TestBatchWritesOnceThroughKills(t *testing.T) {
	size, _ := strconv.Atoi(os.Getenv("DOWSE_BATCH_ITEMS"))
	seed, _ := strconv.ParseUint(os.Getenv("DOWSE_BATCH_SEED"), 10, 64)
	size = max(size, 10)
	k := &killer{moderator: newModerator(t, size), random: rand.New(rand.NewPCG(seed, 1)), kills: map[string]int{}}
	reach := min(size/3, 24)
	run := decoded[batch.Status](t, k.insist(size/20+1, "queue", k.definition, signedIn)).ID
	for k.kills["harvest"] <= size/40 { // a harvest that was spared would read everything at once
		_, lived := k.try(reach, "harvest", run, signedIn, "--limit", strconv.Itoa((k.turn+1)*reach))
		if lived && k.turn*reach > size {
			break
		}
		k.turn++
	}
	path := filepath.Join(t.TempDir(), "verdicts.csv")
	wanted := k.review(k.insist(reach, "harvest", run, signedIn, "--format=csv"), path)
	k.insist(0, "verdicts", run, path)
	for id := 4; id <= size; id += 25 {
		k.site.Edit(id, func(r *demo.Review) { r.Text += " Edited." })
		delete(wanted, strconv.Itoa(id))
	}

	approved, doubts := map[string]bool{}, 0
	for k.turn = 0; ; {
		if decoded[batch.Status](t, k.batch("status", run)).States[batch.InDoubt] > 0 {
			k.fails(exitUnread, "in doubt", "approve", run, "--plan", k.plan(run).Digest)
			k.insist(1, "verify", run, signedIn)
			doubts++
		}
		plan := k.plan(run)
		if plan.Next == 0 {
			break
		}
		for _, action := range plan.Actions[:plan.Next] {
			approved[action.Item] = true
		}
		token := k.insist(0, "approve", run, "--plan", plan.Digest)
		k.try(min(plan.Next-1, 6)*2+1, "apply", run, signedIn, "--approval", token)
	}
	k.onRequest(nil)
	status := decoded[batch.Status](t, k.batch("verify", run, "--all", signedIn))
	total := k.checkWrites(run, wanted, approved)
	t.Logf("%d items: %v, %d escalated, %d undecided; %d writes; %d doubts settled; kills: %v",
		size, status.States, len(status.Escalated), status.Undecided, total, doubts, k.kills)
	// Only a kill between an intent and its write may cost an item.
	if status.Items != size || doubts == 0 || status.States[batch.Failed] > doubts ||
		status.States[batch.Applied]+status.States[batch.Failed] != len(wanted) {
		t.Errorf("want %d items applied or failed, and a doubt: %+v", len(wanted), status)
	}
}

// checkWrites wants one write for each applied item, and no other.
func (m *moderator) checkWrites(run string, wanted map[string]string, approved map[string]bool) (total int) {
	writes := m.site.Writes()
	for _, item := range decoded[[]batch.Item](m.t, m.batch("harvest", run, "--format=json")) {
		if item.State != batch.Applied {
			continue
		}
		if count := writes[wanted[item.ID]]; count != 1 || !approved[item.ID] {
			m.t.Errorf("item %s is applied with %d writes; approved: %t", item.ID, count, approved[item.ID])
		}
		total += writes[wanted[item.ID]]
		delete(writes, wanted[item.ID])
	}
	if len(writes) > 0 {
		m.t.Errorf("writes for items that are not applied: %v", writes)
	}
	return total
}
