package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/review"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// mostSlips is how many moves in a row may find their control changed or covered.
const mostSlips = 4

// An ending is a reason to stop that is no failure.
type ending struct {
	status Status
	reason string
}

func (e ending) Error() string { return e.reason }

// A run is one task under way.
type run struct {
	*Session
	task    Task
	values  map[string]string // without the secrets
	plan    *policy.Task
	result  *Result
	memory  memory
	stretch stretch

	clock    *time.Timer
	deadline time.Time
	slips    int
	logged   int // where the session's log stood at the start
	stepped  int // and before the latest step
}

// Run does a task in the session's tab, which stays at the last page.
func (s *Session) Run(ctx context.Context, task Task) *Result {
	if err := task.Validate(); err != nil {
		return Failure(err)
	}
	task.NeedsPage = true
	return s.start(ctx, task)
}

// RunOnce is [Session.Run] for a caller who needs the last page only if the task says so.
func (s *Session) RunOnce(ctx context.Context, task Task) *Result {
	if err := task.Validate(); err != nil {
		return Failure(err)
	}
	return s.start(ctx, task)
}

func (s *Session) start(ctx context.Context, task Task) *Result {
	result, err := alone(s, func() (*Result, error) {
		r := &run{Session: s, task: task, result: newResult(), logged: s.log.Sequence()}
		limit := cmp.Or(task.Timeout, DefaultTimeout)
		limited, expire := context.WithCancelCause(ctx)
		defer expire(nil)
		r.deadline = time.Now().Add(limit)
		r.clock = time.AfterFunc(limit, func() {
			expire(ending{Budget, fmt.Sprintf("the task took more than %s", limit)})
		})
		defer r.clock.Stop()
		s.gate.Release(false) // what an earlier call left waiting is no part of this task
		s.guard(stance{approved: task.Yes, loads: true})
		err := r.perform(limited)
		r.endWatch()
		if err != nil && limited.Err() != nil {
			err = context.Cause(limited)
		}
		r.conclude(ctx, err)
		return r.result, nil
	})
	if err != nil {
		return Failure(err)
	}
	return result
}

func (r *run) perform(ctx context.Context) error {
	if err := r.begin(ctx); err != nil {
		return err
	}
	if r.takeShortcut(ctx) {
		return nil
	}
	for r.memory.turnTo(r.plan.Advance(r.view.scene())) {
		r.beginClause()
		if err := r.pursue(ctx); err != nil {
			return err
		}
		r.noteClause()
	}
	if err := r.gather(ctx); err != nil {
		return err
	}
	if _, err := r.clearLate(ctx, r.task.Yes, r.approver()); err != nil {
		return err
	}
	if err := r.reviewEnd(); err != nil {
		return err
	}
	r.remember(ctx)
	return nil
}

func (r *run) begin(ctx context.Context) error {
	start := r.task.URL
	if start == "" {
		v, err := r.capture(ctx)
		if err != nil {
			return err
		}
		start = v.snapshot.Main.URL
	}
	if parseSite(start) == nil {
		return invalid("the task starts at no web page; give a URL like https://example.com/page")
	}
	r.readGoal(start)
	if len(r.plan.Intents) == 0 {
		return invalid("the goal asks for nothing to be done")
	}
	if err := errors.Join(r.allowFiles(r.task.Files), r.recall(ctx, cmp.Or(r.task.SkillSite, start))); err != nil {
		return err
	}
	r.plan.Fetch, r.plan.ByGrammar = r.readingAhead(ctx), r.memory.keepsToGrammar()
	if r.task.URL != "" {
		if err := r.navigate(ctx, start); err != nil {
			return err
		}
	}
	_, err := r.observe(ctx)
	r.film(ctx)
	return err
}

// readGoal takes the secrets out of the goal and the values. A password is
// one without being declared, and so is a card or identity number.
func (r *run) readGoal(start string) {
	r.values = maps.Clone(r.task.Values)
	hide := func(slot, value, site string) {
		r.secrets.add(slot, value, parseSite(cmp.Or(site, start)))
		delete(r.values, slot)
	}
	for slot, value := range r.task.Values {
		if isPrivate(slot, value) {
			hide(slot, value, "")
		}
	}
	for _, secret := range r.task.Secrets {
		slot, site, _ := strings.Cut(secret, "@")
		hide(slot, r.task.Values[slot], site)
	}
	names := slices.Sorted(maps.Keys(r.task.Values))
	for _, intent := range policy.NewTask(goal.Parse(r.task.Goal), r.values, names).Intents {
		for _, entry := range intent.Entries {
			i := slices.IndexFunc(entry, func(reading goal.Reading) bool {
				return isPrivate(reading.Field, reading.Value)
			})
			if i >= 0 && len(goal.Slots(entry[i].Value)) == 0 {
				hide(strings.TrimPrefix(strings.ToLower(entry[i].Field), "the "), entry[i].Value, "")
			}
		}
	}
	r.task.Goal = r.secrets.mask(r.task.Goal)
	r.plan = policy.NewTask(goal.Read(r.task.Goal), r.values, names)
}

func isPrivate(name, value string) bool {
	const longNumber = 6
	kind, digits := controls.PrivateKind(name), len(value)-len(strings.Map(dropDigit, value))
	return value != "" && !wording.IsAnswer(value) && (kind == controls.Password || kind != "" && digits >= longNumber)
}

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

// pursue makes moves until the page shows that the intent under way is met.
func (r *run) pursue(ctx context.Context) error {
	for waited := false; ; {
		if err := r.admitLate(ctx); err != nil {
			return err
		}
		progress := r.plan.Judge(r.view.scene())
		if progress.Evidence != "" {
			r.result.Evidence = append(r.result.Evidence, r.secrets.mask(progress.Evidence))
			if answer := progress.Answer; answer != nil {
				r.result.Findings = append(r.result.Findings, Finding{answer.Text, r.view.URL, answer.Selector})
			}
			return nil
		}
		if err := stopFor(progress); err != nil {
			return err
		}
		next, found := r.recalled()
		if !found && !waited && (r.memory.expects() || !policy.IsLikely(r.plan.Moves(r.view.scene()))) {
			waited = true
			if r.awaitChange(ctx) || len(r.gate.Held()) > 0 {
				continue
			}
		}
		if !found {
			next, found = r.healed(ctx)
		}
		var err error
		if !found {
			next, err = r.decide(ctx)
		}
		if err == nil {
			err = r.make(ctx, next)
		}
		waited = false
		if err != nil {
			return err
		}
	}
}

func stopFor(progress policy.Progress) error {
	switch {
	case progress.Lacks != "":
		return ending{NeedsInput, progress.Lacks}
	case progress.Obstacle != "":
		return ending{Blocked, progress.Obstacle}
	}
	return nil
}

// awaitChange gives a page that is slow to fill itself more time, and reports whether it used it.
func (r *run) awaitChange(ctx context.Context) bool {
	before := r.view
	if r.current.Settle(ctx, func(*page.Source) bool { return false }) != nil {
		return false
	}
	after, err := r.observe(ctx)
	return err == nil && after.state != before.state
}

// A choice is a move with who made it.
type choice struct {
	policy.Move
	by        string
	heals     bool // it is the skill's step, on another control
	runnersUp []RunnerUp
}

func (r *run) make(ctx context.Context, next choice) error {
	if limit := cmp.Or(r.task.MaxSteps, DefaultMaxSteps); len(r.result.Trace) >= limit {
		return ending{Budget, fmt.Sprintf("the task took more than %d steps", limit)}
	}
	before, logged := r.view, r.log.Sequence()
	if next.Op == policy.See {
		r.memory.note(r.describe(next.Move), next, before.URL)
		r.plan.Record(policy.Outcome{Move: next.Move, Before: before.scene()}, before.scene())
		return nil
	}
	r.stepped = logged
	next, err := r.completeForm(ctx, next)
	if err := cmp.Or(err, r.reviewSending(next)); err != nil {
		return err
	}
	remembered := r.describe(next.Move)
	o := operation{
		Session: r.Session, op: next.Op, control: next.Control, text: next.Text, values: r.values, approved: r.task.Yes,
		approve: r.approver(), part: next.Part,
	}
	o.text = cmp.Or(policy.PartOf(goal.Expand(next.Text, r.values), next.Part, next.Control), o.text)
	stored := r.current.Stored(ctx)
	r.writes.change(func() { r.writes.messages = 0 })
	err = o.do(ctx)
	for _, opener := range o.openers {
		r.report(ctx, opener, choice{by: next.by})
	}
	if err != nil {
		if o.acted {
			r.report(ctx, o.step, next)
		}
		if o.acted && next.Op == Click {
			r.plan.Skip(before.scene(), next.Move) // it may have taken effect
		}
		return r.recover(ctx, before, next, err)
	}
	outcome := policy.Outcome{Move: next.Move, Before: before.scene(), Changed: o.step.Changed, Dialogs: o.step.Dialogs}
	outcome.Offers = o.offers
	// it may be saved after a pause
	if next.by == "skill" {
		outcome.Probability = 1 // it has led to the goal before
	}
	leavesField := next.Op == Key && next.Text == "Tab" && !r.receiptSince(logged).Wrote
	if !outcome.Changed && o.step.Effect == controls.Commits || leavesField {
		outcome.Changed = r.awaitChange(ctx) || outcome.Changed
	}
	outcome.Receipt = r.receiptSince(logged)
	outcome.Stored = r.view.URL == before.URL && r.current.Stored(ctx) != stored
	r.slips = 0
	r.plan.Record(outcome, r.view.scene())
	r.stretch.steps = append(r.stretch.steps, review.StepOf(outcome))
	switch {
	case next.Purpose == policy.Returns:
		r.memory.forgetSince(next.Text)
	case outcome.Changed || next.Purpose != policy.Nears:
		r.memory.note(remembered, next, before.URL)
	}
	r.report(ctx, o.step, next)
	return nil
}

func (r *run) report(ctx context.Context, step Step, made choice) {
	step.Number = len(r.result.Trace) + 1
	step.By = made.by
	step.Probability = rounded(made.Probability)
	step.RunnersUp = made.runnersUp
	r.result.Trace = append(r.result.Trace, step)
	if r.task.OnStep != nil {
		r.task.OnStep(step)
	}
	r.film(ctx)
}

func (r *run) film(ctx context.Context) {
	if r.task.OnFrame == nil || r.view == nil {
		return
	}
	if frame, err := r.picture(ctx, r.view, false); err == nil {
		r.task.OnFrame(frame)
	}
}

// approver returns who is asked about a step, or nil if nobody can be.
func (r *run) approver() approver {
	if r.task.Approve == nil {
		return nil
	}
	return r.approve
}

// approve stops the clock while a person thinks.
func (r *run) approve(ctx context.Context, pending Pending) bool {
	asked := time.Now()
	if !r.clock.Stop() {
		return false
	}
	approved := r.task.Approve(ctx, pending)
	r.deadline = r.deadline.Add(time.Since(asked))
	r.clock.Reset(time.Until(r.deadline))
	return approved
}

// completeForm stops short of submitting a form that the browser would refuse,
// or has a text model fill what it lacks.
func (r *run) completeForm(ctx context.Context, next choice) (choice, error) {
	if next.Op != Click || !next.Control.Submits {
		return next, nil
	}
	if field := policy.Unfilled(next.Control); field != nil {
		if r.agent.Write != nil && field.Editable && field.Private == "" && (field.Type == "" || field.Type == "text") {
			return r.compose(ctx, field)
		}
		return next, ending{
			NeedsInput,
			fmt.Sprintf("%q is required and has no value; add it to the values", cmp.Or(field.Group, field.Label)),
		}
	}
	if objection, _ := r.view.node(next.Control.Element).Objection(ctx); objection != "" {
		return next, ending{NeedsInput, "the form is not valid: " + objection}
	}
	return next, nil
}

// recover looks again after a move that found the page changed, so that another can be chosen.
func (r *run) recover(ctx context.Context, before *View, failed choice, err error) error {
	covered := errors.Is(err, chromium.ErrCovered)
	onlyLooks := failed.Purpose == policy.Nears || failed.Tries && failed.Op == Click
	r.slips++
	switch {
	case errors.Is(err, ErrInvalid) && !onlyLooks:
		return ending{NeedsInput, strings.TrimPrefix(err.Error(), ErrInvalid.Error()+": ")}
	case !covered && !errors.Is(err, ErrStale) && !errors.Is(err, ErrInvalid):
		return err
	case r.slips >= mostSlips || covered && !onlyLooks && r.slips > 1:
		return ending{Blocked, fmt.Sprintf("could not %s: %v", failed, err)}
	case errors.Is(err, ErrInvalid) || covered && r.slips > 1:
		r.plan.Skip(before.scene(), failed.Move)
	}
	v, err := r.observe(ctx)
	if err == nil && covered && failed.Control != nil {
		if c := v.controlAt(before.node(failed.Control.Element)); c != nil {
			c.Covered = true
		}
	}
	return err
}

func (r *run) conclude(ctx context.Context, err error) {
	result := r.result
	if r.view != nil && result.URL == "" {
		result.URL, result.Title = r.view.URL, r.view.Title
	}
	err = r.secrets.maskError(err)
	pending, waits := errors.AsType[*Pending](err)
	switch end, ended := errors.AsType[ending](err); {
	case err == nil:
		result.Status = Done
	case ctx.Err() != nil:
		result.Status, result.Reason = Stopped, "the task was stopped"
	case waits && pending.Declined:
		result.Status, result.Reason, result.Pending = Cancelled, pending.Action+" was not approved", pending
	case waits:
		result.Status, result.Reason, result.Pending = NeedsConfirmation, pending.Error(), pending
	case ended:
		result.Status, result.Reason = end.status, err.Error()
	default:
		result.Status, result.Error, result.Err = Failed, err.Error(), err
	}
}
