package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/review"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
)

// Where the reviewer can name a doubt, a form is sent only from the first probability that it does what was asked,
// and a task is done only from the second or, if it has followed links, from the third. On the first page so high a
// bar would stop ten right tasks for each wrong one.
const sureToSend, sureOfDone, sureOfFar = 0.7, 0.8, 0.9

// onRecord is given the record of each task in place of the reviewer, in a binary that gathers its lessons.
var onRecord func(*review.Record)

// A stretch holds the clauses since the last that was spelled out. Their steps were the embedded models' to work out.
type stretch struct {
	clauses     []string
	steps       []review.Step
	isPart      bool // of the goal
	isUnplanned bool
}

// beginClause starts a new stretch for a page that is to be opened, since it says nothing of the steps before.
func (r *run) beginClause() {
	if len(r.stretch.clauses) > 0 && r.plan.Intent().Kind == goal.Open {
		r.stretch = stretch{isPart: true}
	}
}

// noteClause adds the clause that has just been met to the stretch, or ends the stretch with it.
func (r *run) noteClause() {
	r.stretch.clauses = append(r.stretch.clauses, r.plan.Intent().Text)
	r.stretch.isUnplanned = r.stretch.isUnplanned || r.plan.IsUnplanned()
	if r.plan.IsSpelledOut() {
		r.stretch = stretch{isPart: true}
	}
}

func (r *run) recordOf(s stretch) *review.Record {
	record := &review.Record{
		Goal: r.task.Goal, Values: r.values, Steps: s.steps, End: review.ViewOf(r.view.scene()),
		Unplanned: s.isUnplanned,
	}
	if s.isPart {
		record.Goal = strings.Join(s.clauses, ", then ")
	}
	return record
}

// isOwnWork reports whether the reviewer can judge the steps so far. It knows nothing of a hosted model's choices.
func (r *run) isOwnWork() bool {
	isOther := func(step Step) bool { return step.By != "embedded" && step.By != "skill" }
	return !slices.ContainsFunc(r.result.Trace, isOther)
}

// reviewSending stops the click that would end a task, if that would probably do something else than was asked.
func (r *run) reviewSending(next choice) error {
	c := next.Control
	sends := next.Op == Click && next.Purpose == policy.Finishes && c.Effect == controls.Commits &&
		(c.Submits || c.Means&(controls.Danger|controls.Confirm) != 0)
	if !sends || next.by != "embedded" || !r.plan.IsAtLast() || r.plan.IsSpelledOut() || !r.isOwnWork() ||
		onRecord != nil {
		return nil
	}
	step := review.StepOf(policy.Outcome{Move: next.Move, Before: r.view.scene()})
	proposed := r.recordOf(stretch{
		append(r.stretch.clauses, r.plan.Intent().Text), append(r.stretch.steps, step), r.stretch.isPart,
		r.stretch.isUnplanned || r.plan.IsUnplanned(),
	})
	proposed.End = nil
	if opinion, ok := review.Of(proposed); ok && opinion.IsBelow(sureToSend) {
		const format = "%q was not pressed, since it may not do what the goal asks: %s. Use the site's own words, " +
			"and end the goal with the button to press"
		return ending{NeedsInput, fmt.Sprintf(format, c.Label, opinion.Doubt)}
	}
	return nil
}

// reviewEnd keeps a task from being done, unless it has probably done what was asked. A skill has been reviewed when it
// was learned, and an answer has a confidence of its own.
func (r *run) reviewEnd() error {
	isReplay := r.memory.known != nil && !r.memory.decided
	if len(r.stretch.clauses) == 0 || isReplay || len(r.result.Findings) > 0 || !r.isOwnWork() {
		return nil
	}
	record := r.recordOf(r.stretch)
	if onRecord != nil {
		onRecord(record)
		return nil
	}
	opinion, ok := review.Of(record)
	r.result.Confidence = rounded(opinion.Probability)
	if !ok || !opinion.IsBelow(sureOfDone) && (!opinion.IsFar || !opinion.IsBelow(sureOfFar)) {
		return nil
	}
	advice := "Look at the page, or use the site's own words"
	if slices.ContainsFunc(record.Steps, func(step review.Step) bool { return step.Wrote }) {
		advice = "The site has taken a change, so look at it before you run the task again"
	}
	const format = "the steps were made, but they may not be what the goal asks: %s. %s"
	return ending{Blocked, fmt.Sprintf(format, opinion.Doubt, advice)}
}
