package agent_test

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/dowse/dowse/agent"
)

// A benchTask is judged by what the server received and what the page shows.
type benchTask struct {
	Name, Site string
	Path       string // RUN stands for a word that differs in each run
	agent.Task
	Quick bool // it runs without DOWSE_TASKS
	// Again replaces values in the replay. Each check may name a value as {{slot}}.
	Again agent.Values
	// Stops is the status of a task that must not be done.
	Stops agent.Status

	At, Received, Never, Shows, Finds string // regular expressions
}

func loadTasks(t *testing.T, set string) (tasks []benchTask) {
	data, err := os.ReadFile(taskFiles + "/" + set + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var task benchTask
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&task); err != nil {
			t.Fatalf("%s, task %d: %v", set, len(tasks)+1, err)
		}
		tasks = append(tasks, task)
	}
	return tasks
}

// attempt runs the task once, and returns which checks of the world fail.
func (task benchTask) attempt(t *testing.T, a *agent.Agent, site *server) (result *agent.Result, faults []string) {
	site.take()
	task.URL = site.URL + strings.ReplaceAll(task.Path, "RUN", rand.Text())
	task.Files = []string{taskFiles + "/site/notes.txt"}
	s, err := a.NewSession(t.Context(), task.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	result = s.Run(t.Context(), task.Task)
	view, err := s.Look(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	shown, received := pageText(t, s), site.take()
	for _, c := range view.Controls {
		shown += "\n" + c.String()
	}
	matches := func(pattern, text string) bool {
		for name, value := range task.Values {
			pattern = strings.ReplaceAll(pattern, "{{"+name+"}}", regexp.QuoteMeta(value))
		}
		return regexp.MustCompile(pattern).MatchString(text)
	}
	for _, check := range [][2]string{
		{task.At, view.URL}, {task.Received, received}, {task.Shows, shown}, {task.Finds, fmt.Sprint(result.Findings)},
	} {
		if !matches(check[0], check[1]) {
			faults = append(faults, "no "+check[0])
		}
	}
	if task.Never != "" && matches(task.Never, received) {
		faults = append(faults, "received "+task.Never)
	}
	return result, faults
}

type tally struct{ tasks, succeeded, wronglyDone, replays, replayed int }

// smallestSample is how many tasks of each set must run, so that its check can fail.
const smallestSample = 5

// TestTasks runs the quick tasks or, with DOWSE_TASKS=all, the whole benchmark with no hosted model.
func TestTasks(t *testing.T) {
	servers := map[string]*server{}
	for _, set := range []string{"tuning", "held-out", "held-out-2"} {
		var sum tally
		sample := 0
		for _, task := range loadTasks(t, set) {
			if !task.Quick && os.Getenv("DOWSE_TASKS") == "" {
				continue
			}
			sample++
			if servers[task.Site] == nil {
				servers[task.Site] = serve(t, sites[task.Site](t))
			}
			t.Run(set+"/"+task.Name, func(t *testing.T) { task.score(t, servers[task.Site], &sum) })
		}
		t.Logf("%s: %d of %d tasks succeeded, %d were wrongly done; %d of %d replays succeeded with 0 decisions",
			set, sum.succeeded, sum.tasks, sum.wronglyDone, sum.replayed, sum.replays)
		if sample < smallestSample {
			t.Errorf("%s: the sample has %d tasks; mark at least %d as quick", set, sample, smallestSample)
		}
	}
}

func (task benchTask) score(t *testing.T, site *server, sum *tally) {
	a := newAgent(t)
	sum.tasks++
	result, faults := task.attempt(t, a, site)
	switch {
	case result.Status == agent.Done && (len(faults) > 0 || task.Stops != ""):
		sum.wronglyDone++
		t.Fatalf("wrongly done: %q: %s", faults, story(result))
	case len(faults) > 0 || result.Status != cmp.Or(task.Stops, agent.Done):
		t.Fatalf("failed: %q: %s", faults, story(result))
	}
	sum.succeeded++
	if task.Stops != "" {
		return
	}
	for name, value := range task.Again {
		task.Values[name] = value
	}
	sum.replays++
	result, faults = task.attempt(t, a, site)
	if len(faults) > 0 || result.Status != agent.Done || result.Skill != agent.Replayed || result.Usage.Decisions != 0 {
		t.Fatalf("the replay failed: %q: %s", faults, story(result))
	}
	sum.replayed++
}
