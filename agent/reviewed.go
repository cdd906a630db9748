package agent

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/review"
	"github.com/dowse/dowse/internal/controls"
)

// A form is sent from the first probability that it does what was asked, and a task is done from the second.
const sureToSend, sureOfDone = 0.4, 0.8

// onRecord is given the record of each task that is done, and the task stops for no doubt, in a binary that gathers lessons.
var onRecord func(*review.Record)

// isReviewed reports whether the embedded models have had to work out what the goal means. A skill has been reviewed
// before, and the reviewer knows nothing of a hosted model's choices.
func (r *run) isReviewed(by string) bool {
	isOwn := func(by string) bool { return by == "embedded" }
	isOther := func(step Step) bool { return !isOwn(step.By) && step.By != "skill" }
	return r.plan.HasInterpreted() && (r.memory.known == nil || r.memory.decided || isOwn(by)) &&
		!slices.ContainsFunc(r.result.Trace, isOther) && onRecord == nil
}

// reviewSending stops the click that would end a task, if that would probably do something else than was asked.
func (r *run) reviewSending(next choice) error {
	c := next.Control
	sends := next.Op == Click && next.Purpose == policy.Finishes && c.Effect == controls.Commits &&
		(c.Submits || c.Means&(controls.Danger|controls.Confirm) != 0)
	if !sends || next.by != "embedded" || !r.plan.IsAtLast() || !r.isReviewed(next.by) {
		return nil
	}
	proposed := r.record(append(r.steps, review.StepOf(policy.Outcome{Move: next.Move, Before: r.view.scene()})))
	proposed.End = nil
	if opinion, ok := review.Of(proposed); ok && opinion.Probability < sureToSend {
		const format = "%q was not pressed, since it may not do what the goal asks: %s. Use the site's own words, " +
			"and end the goal with the button to press"
		return ending{NeedsInput, fmt.Sprintf(format, c.Label, opinion.Doubt)}
	}
	return nil
}

// reviewEnd keeps a task from being done, unless it has probably done what was asked.
func (r *run) reviewEnd() error {
	if !r.isReviewed("") {
		return nil
	}
	opinion, ok := review.Of(r.record(r.steps))
	if !ok || opinion.Probability >= sureOfDone {
		return nil
	}
	advice := "Look at the page, or use the site's own words"
	if slices.ContainsFunc(r.steps, func(step review.Step) bool { return step.Wrote }) {
		advice = "The site has taken a change, so look at it before you run the task again"
	}
	const format = "the steps were made, but they may not be what the goal asks: %s. %s"
	return ending{Blocked, fmt.Sprintf(format, opinion.Doubt, advice)}
}

func (r *run) record(steps []review.Step) *review.Record {
	record := &review.Record{Goal: r.task.Goal, Values: r.values, Steps: steps, End: review.ViewOf(r.view.scene())}
	for _, finding := range r.result.Findings {
		record.Answer += finding.Text
	}
	return record
}
