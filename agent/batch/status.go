package batch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
)

// A Status sums up a run.
type Status struct {
	Run
	Items    int            `json:"items"`
	States   map[State]int  `json:"states"`
	Verdicts map[string]int `json:"verdicts"`
	// Undecided items have been read and have no verdict; Planned ones wait for their stage.
	Undecided int      `json:"undecided"`
	Planned   int      `json:"planned"`
	Escalated []string `json:"escalated"`
	// Problems says, by item, why it is unread, skipped, failed or in doubt.
	Problems map[string]string `json:"problems"`
	Next     string            `json:"next"` // the step to take
	// Locked says that the run cannot be applied, because its secrets cannot be decrypted.
	Locked bool `json:"locked,omitempty"`
}

// Status sums up a run, without the browser.
func (s *Service) Status(ctx context.Context, run string) (*Status, error) {
	all, err := s.load(ctx, run)
	if err != nil {
		return nil, err
	}
	status := &Status{
		Run: all.Run, Items: len(all.items),
		States: map[State]int{}, Verdicts: map[string]int{}, Escalated: []string{}, Problems: map[string]string{},
	}
	status.Queue = page.Masked(status.Queue)
	for _, item := range all.items {
		status.count(item, all.definition)
	}
	status.Next, status.Locked = status.next(all.DoubtIn), all.locked
	return status, nil
}

func (s *Status) count(item *Item, d *Definition) {
	s.States[item.State]++
	if item.Problem != "" {
		s.Problems[item.ID] = page.Masked(item.Problem)
	}
	if item.Verdict != "" {
		s.Verdicts[item.Verdict]++
	}
	switch {
	case item.Verdict == Escalate:
		s.Escalated = append(s.Escalated, item.ID)
	case d.isPlanned(item):
		s.Planned++
	case item.State == Waiting && item.Verdict == "":
		s.Undecided++
	}
}

func (s *Status) next(doubtIn string) string {
	switch {
	case doubtIn != "":
		return "verify " + doubtIn
	case s.Planned > 0:
		return "plan " + s.ID
	case s.Undecided > 0:
		return "verdicts " + s.ID
	case s.States[Listed] > 0:
		return "harvest " + s.ID
	}
	return ""
}

// Runs sums up every run, oldest first.
func (s *Service) Runs(ctx context.Context) ([]*Status, error) {
	runs := []*Status{}
	err := s.Store.Scan(ctx, runPrefix, func(key string, _ []byte) error {
		status, err := s.Status(ctx, strings.TrimPrefix(key, runPrefix))
		runs = append(runs, status)
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(runs, func(a, b *Status) int { return a.Created.Compare(b.Created) })
	return runs, nil
}

// Guide returns the rules and the verdicts in words, for the reviewer.
func (d *Definition) Guide() string {
	lines := []string{strings.TrimSpace(d.Rules), ""}
	for _, name := range sortedKeys(d.Verdicts) {
		v := d.Verdicts[name]
		line := strings.TrimSuffix(name+": "+v.When, ": ")
		for _, need := range sortedKeys(v.Needs) {
			line += "; needs " + need
			if choices := v.Needs[need]; len(choices) > 0 {
				line += fmt.Sprintf(" (%s)", strings.Join(choices, ", "))
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
