package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/review"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// How an attempt ends, where it is not for a reason of the task's own.
const (
	done        = "done"
	needsScript = "script"
)

// begin opens the errand's first page, and returns its task at the first clause, or nil if it has none.
func (e *errand) begin() (task *policy.Task, err error) {
	if e.visitor, err = newVisitor(e.Start, e.memory); err != nil {
		return nil, err
	}
	task = policy.NewTask(goal.Read(e.Say), e.Values, slices.Sorted(maps.Keys(e.slots())))
	if task.Fetch = e.fetch; task.Advance(e.scene) < 0 {
		return nil, nil
	}
	return task, nil
}

func (e *errand) slots() map[string]string {
	all := map[string]string{}
	maps.Copy(all, e.Values)
	maps.Copy(all, e.Secrets)
	return all
}

// pursue makes a task's moves. One that may not read ahead does not try its luck either.
func (e *errand) pursue(task *policy.Task) (ending string, record *review.Record) {
	const mostSteps = 25
	record = &review.Record{Goal: e.Say, Values: e.Values}
	for ending == "" {
		progress := task.Judge(e.scene)
		record.Unplanned = task.IsUnplanned()
		var moves []policy.Move
		if progress == (policy.Progress{}) {
			if moves = task.Moves(e.scene); !policy.IsSure(moves) {
				progress = task.Stuck(e.scene, moves)
			}
		}
		switch ending = progress.Lacks + progress.Obstacle; {
		case progress.Evidence != "" && task.Advance(e.scene) < 0:
			ending = done
		case progress != policy.Progress{}:
		case len(record.Steps) == mostSteps, task.Fetch == nil && moves[0].Tries && moves[0].Purpose != policy.Finishes:
			ending = "it wanders"
		default:
			outcome := policy.Outcome{Move: moves[0], Before: e.scene, Changed: true}
			if ending = e.make(&outcome); ending == "" {
				task.Record(outcome, e.scene)
			}
			record.Steps = append(record.Steps, review.StepOf(outcome))
		}
	}
	record.End = review.ViewOf(e.scene)
	return ending, record
}

// make carries out a move, or says why it cannot.
func (e *errand) make(o *policy.Outcome) (ending string) {
	c, text := o.Control, goal.Expand(o.Text, e.slots())
	isBox := c != nil && (c.Role == controls.Checkbox || c.Role == controls.Radio)
	switch text = cmp.Or(policy.PartOf(text, o.Part, c), text); {
	case o.Op == policy.Visit:
		e.open(e.read(text, true))
		o.Answered = true
	case c == nil:
		o.Changed = false
	case o.Op == policy.Type, o.Op == policy.Select && len(c.Options) == 0:
		e.write(c, text, goal.Expand(o.Part, e.Values))
	case o.Op == policy.Select && !e.choose(c, text, o.Part):
		return "the list has no such option"
	case o.Op == policy.Select:
	case o.Op == policy.Check, o.Op == policy.Click && isBox:
		e.tick(c, o.Op == policy.Check && !wording.IsNo(text) || o.Op == policy.Click && !c.Checked)
	case o.Op == policy.Key && text == "Enter" && c.Form != nil:
		o.Receipt = e.submit(cmp.Or(c.Form.Default, c))
	case o.Op == policy.Click:
		return e.click(o)
	default:
		o.Changed = false
	}
	return ""
}

func (e *errand) click(o *policy.Outcome) (ending string) {
	switch c := o.Control; {
	case policy.Unfilled(c) != nil:
		return "a field is required"
	case c.Submits && !c.Toggles:
		o.Receipt = e.submit(c)
	case c.Href != "" && !strings.HasPrefix(c.Href, o.Before.URL+"#") && c.Element.Attr("data-method") == "":
		e.open(e.read(c.Href, true))
		o.Answered = true
	case o.Purpose != policy.Nears:
		return needsScript
	default:
		o.Changed = false
	}
	return ""
}
