package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// checkJudges proves every judge: it must refuse the start page, and accept the reference solution.
func checkJudges(ctx context.Context, o options, apps []application) error {
	browser, err := startSolver(ctx, o)
	if err != nil {
		return err
	}
	defer browser.stop()
	checked, unsound := 0, 0
	err = eachGoal(ctx, o, apps, func(s *site, g goal) error {
		checked++
		if err := checkJudge(browser, s, g); err != nil {
			unsound++
			log.Printf("%s: %v", g.name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if unsound > 0 {
		return fmt.Errorf("%d of %d judges are not proven", unsound, checked)
	}
	fmt.Printf("All %d judges refuse the fresh state and accept the reference solution.\n", checked)
	return nil
}

func checkJudge(browser *solver, s *site, g goal) error {
	idle, err := s.attempt(g, func(start string) (string, error) { return browser.solve(start, "") })
	if err != nil {
		return err
	}
	if len(g.faults(idle)) == 0 {
		return errors.New("the judge accepts the fresh state")
	}
	if len(idle.changes) > 0 {
		return fmt.Errorf("opening the start page changed %q", idle.changes)
	}
	solved, err := s.attempt(g, func(start string) (string, error) { return browser.solve(start, g.Solve) })
	if err != nil {
		return err
	}
	faults := g.faults(solved)
	if len(faults) > 0 {
		return fmt.Errorf("the judge refuses the reference solution, at %s: %q", solved.address, faults)
	}
	return nil
}

// A solver carries out reference solutions in one Chromium, through solve.mjs.
type solver struct {
	requests *json.Encoder
	answers  *json.Decoder
	stop     func()
}

func startSolver(ctx context.Context, o options) (*solver, error) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "node", filepath.Join(o.source, "solve.mjs"), o.work, chromium)
	command.Stderr = os.Stderr
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	stop := func() {
		_ = stdin.Close()
		_ = command.Wait()
	}
	return &solver{json.NewEncoder(stdin), json.NewDecoder(stdout), stop}, command.Start()
}

// solve takes the steps in a fresh browser profile, and returns the last address.
func (s *solver) solve(start, steps string) (string, error) {
	if err := s.requests.Encode(map[string]string{"start": start, "steps": steps}); err != nil {
		return "", err
	}
	var answer struct{ Address, Error string }
	if err := s.answers.Decode(&answer); err != nil {
		return "", err
	}
	if answer.Error != "" {
		return "", errors.New(answer.Error)
	}
	return answer.Address, nil
}
