package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page/chromium"
)

// An Outcome is what came of an [Service.Apply].
type Outcome struct {
	DryRun bool  `json:"dry_run"`
	Plan   *Plan `json:"plan,omitempty"` // of a dry run

	Results []Result `json:"results,omitempty"`
	Errors  int      `json:"errors"`
	// Stopped says why the stage ended early.
	Stopped string  `json:"stopped,omitempty"`
	Status  *Status `json:"status"`
}

// A Result is what became of one item in a stage.
type Result struct {
	Item    string `json:"item"`
	Verdict string `json:"verdict"`
	State   State  `json:"state"`
	Problem string `json:"problem,omitempty"`
}

// Apply carries out the stage that an approval is for. With none it is a dry
// run, which opens no browser. Its refusals wrap [ErrRefused], and are logged.
// When ctx ends, the item under way is finished first.
func (s *Service) Apply(ctx context.Context, run, approval string) (outcome *Outcome, err error) {
	outcome = &Outcome{DryRun: approval == ""}
	if outcome.DryRun {
		outcome.Plan, err = s.Plan(ctx, run)
	} else {
		err = s.applyLive(ctx, run, approval, outcome)
	}
	ctx = context.WithoutCancel(ctx)
	if errors.Is(err, ErrRefused) {
		refusal := Event{Event: "refused", Detail: err.Error()}
		err = errors.Join(err, s.update(ctx, run, func(l *ledger) error { return l.log(refusal) }))
	}
	if err != nil {
		return nil, err
	}
	outcome.Status, err = s.Status(ctx, run)
	return outcome, err
}

// lock admits one process at a time to a definition. The system frees it when that one dies.
func (s *Service) lock(ctx context.Context, run string) (unlock func(), err error) {
	all, err := s.load(ctx, run)
	if err == nil {
		err = os.MkdirAll(s.Locks, 0o700)
	}
	if err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(s.Locks, "batch-"+all.definition.key()+".lock"))
	if locked, err := file.TryLock(); err != nil {
		return nil, fmt.Errorf("lock the batch: %w", err)
	} else if !locked {
		return nil, refused("a run of %s is being applied or verified; wait for it to end", all.definition.Name)
	}
	return func() { _ = file.Unlock() }, nil
}

// A stage is the live part of one Apply.
type stage struct {
	*Service
	run     *snapshot
	at      *site
	outcome *Outcome
	applied int
}

func (s *Service) applyLive(ctx context.Context, run, approval string, outcome *Outcome) error {
	unlock, err := s.lock(ctx, run)
	if err != nil {
		return err
	}
	defer unlock()
	g, plan := &stage{Service: s, outcome: outcome}, &Plan{}
	err = s.update(ctx, run, func(l *ledger) (err error) {
		g.run, plan, err = l.redeem(approval)
		return err
	})
	if err != nil {
		return err
	}
	var release func()
	g.at, release, err = s.visit(ctx, g.run.definition)
	if err != nil {
		return err
	}
	defer release()
	for _, action := range plan.Actions[:plan.Next] {
		if err := g.take(ctx, action); err != nil {
			outcome.Stopped = err.Error()
			break
		}
	}
	return s.update(context.WithoutCancel(ctx), run, g.conclude)
}

// conclude lets the stage grow only on proof that the actions work.
func (g *stage) conclude(l *ledger) error {
	detail := fmt.Sprintf("%d applied, %d errors; %s", g.applied, g.outcome.Errors, g.outcome.Stopped)
	event := Event{Event: "stage_held", Detail: strings.TrimSuffix(detail, "; ")}
	if g.applied > 0 && g.outcome.Errors == 0 && g.outcome.Stopped == "" {
		l.Stage, event.Event = min(l.Stage+1, lastStage), "stage_passed"
	}
	return l.log(event)
}

// take does one action. An error ends the stage.
func (g *stage) take(ctx context.Context, action *Action) error {
	if err := g.pace(ctx); err != nil {
		return err
	}
	item := action.item
	fresh, problem := g.at.read(ctx, item)
	if ctx.Err() != nil {
		return errInterrupted
	}
	ctx = context.WithoutCancel(ctx)
	if reason := g.at.whySkip(item, fresh, problem); reason != "" {
		item.State, item.Problem = Skipped, reason
		return g.finish(ctx, item, nil)
	}
	var request *chromium.Request
	if problem == nil {
		request, problem = g.at.requestFor(item, fresh)
	}
	if problem != nil {
		item.Setbacks, item.Problem = item.Setbacks+1, "nothing was sent: "+problem.Error()
		return g.finish(ctx, item, problem)
	}
	if err := g.intend(ctx, action); err != nil {
		return err
	}
	answer, problem := g.at.write(ctx, action, request)
	g.run.LastWrite = g.now()
	if problem != nil {
		answer = problem.Error()
	}
	answer = fresh.mask(answer)
	if err := g.update(ctx, g.run.ID, func(l *ledger) error {
		return errors.Join(l.record(item, "answered", answer),
			l.changeShared(g.at.Definition, func(s *shared) { s.LastWrite = l.now }))
	}); err != nil {
		return err
	}
	_ = g.at.settle(ctx, item) // the item holds the problem
	if problem != nil || item.State != Applied {
		item.Problem = strings.TrimSuffix(answer+"; "+item.Problem, "; ")
		problem = errors.New(item.Problem)
	}
	return g.finish(ctx, item, problem)
}

var errInterrupted = errors.New("interrupted")

// pace waits before the fresh read, so that no wait comes between that and the write.
func (g *stage) pace(ctx context.Context) error {
	gap := time.Minute / time.Duration(g.at.Limits.PerMinute)
	if retry.Sleep(ctx, min(gap-g.now().Sub(g.run.LastWrite), gap)) != nil {
		return errInterrupted
	}
	return nil
}

// whySkip says how an item differs from the one that was reviewed, if it does.
func (s *site) whySkip(item *Item, fresh *reading, err error) string {
	if errors.Is(err, errGone) {
		return err.Error()
	} else if err != nil {
		return ""
	}
	was, is := s.steady(item.Values), s.steady(fresh.values)
	var changed []string
	for _, name := range s.shown() {
		if was[name] != is[name] {
			changed = append(changed, name)
		}
	}
	if len(changed) > 0 {
		return "it changed after it was harvested: " + strings.Join(changed, ", ")
	}
	if s.unmet(item, fresh) == "" {
		return "it already is as the verdict would leave it"
	}
	return ""
}

// requestFor returns the approved request with fresh tokens, or nil for a goal.
func (s *site) requestFor(item *Item, fresh *reading) (*chromium.Request, error) {
	template, slots := s.Verdicts[item.Verdict].Request, item.slots()
	if template == nil {
		return nil, nil
	}
	var lacking error
	request, err := s.render(template, func(slot string) string {
		token, isToken := fresh.tokens[slot]
		if !isToken {
			return slots[slot]
		}
		if token == "" {
			lacking = s.explain(fmt.Errorf("its page has no token %q; check that selector", slot))
		}
		return token
	})
	if lacking != nil {
		return nil, lacking
	}
	return &request, err
}

// intend stores that the write is about to leave. From here on the item is never sent again.
func (g *stage) intend(ctx context.Context, action *Action) error {
	return g.update(ctx, g.run.ID, func(l *ledger) error {
		if l.Revision != g.run.Revision {
			return errors.New("a verdict changed, which voids the rest of the approval")
		}
		action.item.State, action.item.Problem = InDoubt, "a write may have left; batch verify settles it"
		return errors.Join(
			l.record(action.item, "intent", action.target()),
			l.changeShared(g.at.Definition, func(s *shared) { s.LastWrite, s.DoubtIn = l.now, l.ID }))
	})
}

// finish stores what became of an item, and returns why the stage cannot go on, if it cannot.
func (g *stage) finish(ctx context.Context, item *Item, problem error) (stop error) {
	g.outcome.Results = append(g.outcome.Results, Result{item.ID, item.Verdict, item.State, item.Problem})
	err := g.update(ctx, g.run.ID, func(l *ledger) error {
		if err := l.settle(g.at.Definition, item); err != nil {
			return err
		}
		switch {
		case problem != nil:
			g.outcome.Errors++
			l.ErrorsInARow++
		case item.State == Applied:
			g.applied++
			l.ErrorsInARow = 0
		}
		l.BreakerOpen = l.ErrorsInARow >= g.at.Limits.ErrorsInARow
		if l.BreakerOpen {
			stop = fmt.Errorf("the breaker opened after %d errors in a row", l.ErrorsInARow)
			return l.log(Event{Event: "breaker_opened"})
		}
		return nil
	})
	g.report(item)
	switch {
	case err != nil:
		return err
	case item.State == InDoubt:
		return fmt.Errorf("item %q is in doubt; settle it with batch verify", item.ID)
	case errors.Is(problem, errSignedOut):
		return problem
	}
	return stop
}
