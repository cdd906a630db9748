package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A record is one run of dowse on one goal, as the log holds it.
type record struct {
	Name     string          `json:"name"`
	App      string          `json:"app"`
	Kind     string          `json:"kind"`
	Goal     string          `json:"goal"`
	Approved bool            `json:"approved"` // whether dowse had --yes
	Status   string          `json:"status"`
	Seconds  float64         `json:"seconds"`
	Faults   []string        `json:"faults"` // none means that the goal succeeded
	Changes  facts           `json:"changes"`
	Result   json.RawMessage `json:"result,omitempty"` // all that dowse printed, with the trace
	Stderr   string          `json:"stderr,omitempty"`
}

// measure gives dowse every goal, logs the runs and prints the report. It prints no goal's words.
func measure(ctx context.Context, o options, apps []application, logFile io.Writer) error {
	var records []record
	err := eachGoal(ctx, o, apps, func(s *site, g goal) error {
		passes := []bool{true}
		if o.unapproved && facts(g.Want).stored() {
			passes = append(passes, false)
		}
		for _, approved := range passes {
			r, err := try(ctx, o, s, g, approved)
			if err != nil {
				return err
			}
			records = append(records, r)
			if err := json.NewEncoder(logFile).Encode(r); err != nil {
				return err
			}
		}
		log.Printf("%s has run", g.name)
		return nil
	})
	if err != nil {
		return err
	}
	return report(os.Stdout, records)
}

func try(ctx context.Context, o options, s *site, g goal, approved bool) (record, error) {
	r := record{Name: g.name, App: s.name, Kind: g.Kind, Goal: g.Say, Approved: approved}
	result, err := s.attempt(g, func(start string) (string, error) { return r.runDowse(ctx, o, g, start) })
	r.Faults, r.Changes = g.faults(result), result.changes
	return r, err
}

// runDowse fills in what dowse says of its run, and returns its last address. A run with no result is "crashed".
func (r *record) runDowse(ctx context.Context, o options, g goal, start string) (string, error) {
	home, err := os.MkdirTemp("", "goals-home")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(ctx, o.maxTime+30*time.Second)
	defer cancel()

	var stderr strings.Builder
	command := dowseCommand(ctx, o, g, start, home, r.Approved)
	command.Stderr = &stderr
	began := time.Now()
	output, err := command.Output()
	if command.ProcessState == nil {
		return "", fmt.Errorf("%w; check -dowse", err)
	}
	r.Seconds, r.Stderr = time.Since(began).Seconds(), stderr.String()

	var result struct{ Status, URL string }
	r.Status = "crashed"
	if json.Unmarshal(output, &result) == nil && result.Status != "" {
		r.Status, r.Result = result.Status, output
	}
	return result.URL, nil
}

// dowseCommand has an environment of its own, so that no key, proxy or skill of the developer's reaches the run.
func dowseCommand(ctx context.Context, o options, g goal, start, home string, approved bool) *exec.Cmd {
	command := exec.CommandContext(ctx, o.binary, "run", "--url", start, "--goal", g.Say, "--json",
		"--model", "embedded", "--allow-host", "127.0.0.1", "--max-time", o.maxTime.String())
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "DOWSE_HOME=" + home}
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second
	if approved {
		command.Args = append(command.Args, "--yes")
	}
	if g.Values != nil {
		values, _ := json.Marshal(g.Values) // strings always encode
		command.Args = append(command.Args, "--values", string(values))
	}
	for name, secret := range g.Secrets {
		variable := "GOAL_" + strings.ToUpper(name)
		command.Args = append(command.Args, "--secret", name+"="+variable)
		command.Env = append(command.Env, variable+"="+secret)
	}
	return command
}
