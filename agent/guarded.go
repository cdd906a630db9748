package agent

import (
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
)

// inputGrace is how long input may go on once a write is held. A click must not
// stop half way, but a page that waits for its request takes no more events.
const inputGrace = 2 * time.Second

// guarded sends input and then looks at the page. An unapproved step that
// turns out to write, or to raise a question, is stopped before it has an effect.
func (o *operation) guarded(ctx context.Context) error {
	o.dialogs.reset(o.approved, o.reply())
	cut, err := o.inputUntilHeld(ctx)
	sent, refusal := o.clearHeld(ctx, func(sends string) error {
		o.step.Effect = controls.Commits
		return o.ask(ctx, "it makes the page send "+sends)
	})
	o.writes.change(func() { o.writes.interrupt = nil })
	if refusal != nil || sent && cut {
		err = refusal
	}
	seen, refused := o.dialogs.reset(false, "")
	for _, message := range seen {
		o.step.Dialogs = append(o.step.Dialogs, clip.Line(o.secrets.mask(message), 300))
	}
	if err == nil && cut && (o.op == Type || o.op == Select) {
		return o.guarded(ctx)
	}
	if err == nil && refused != "" && !o.approved {
		o.step.Effect, o.step.Dialogs = controls.Commits, nil
		err = o.ask(ctx, refused)
		if err == nil {
			return o.guarded(ctx)
		}
	}
	if err == nil {
		_, err = o.observe(ctx)
	}
	return staleIfGone(err)
}

// inputUntilHeld sends input, and waits until the page rests or a write is held.
// It reports whether such a write cut the input short.
func (o *operation) inputUntilHeld(ctx context.Context) (cut bool, err error) {
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	o.takeStance(func() {
		stopWaiting()
		time.AfterFunc(inputGrace, stopWork)
	})
	err = o.input(working)
	cut = err != nil && working.Err() != nil && ctx.Err() == nil
	o.acted = o.acted || err == nil
	if err == nil || o.popupClosed() { // a click may close its own popup
		err = o.settle(working, waiting)
		if waiting.Err() != nil {
			err = ctx.Err()
		}
	}
	return cut, err
}

// takeStance tells the watch what this step may make the page send.
func (o *operation) takeStance(interrupt func()) {
	c := o.control
	next := stance{
		approved: o.approved, expects: o.expectation(), loads: o.op == Navigate,
		types: o.op == Type || o.op == Select,
		sites: []*url.URL{parseSite(o.view.snapshot.Main.URL)},
	}
	if c != nil {
		next.sites = append(next.sites, o.view.siteOf(c.Element))
		next.texts = o.queries()
	}
	looks := slices.Contains([]Op{Hover, Scroll, Jump}, o.op)
	leaves := o.op == Back || o.step.Effect == controls.Navigates
	// A list that grows as one scrolls is still loading.
	loaded := !looks && o.gate.Touch()
	o.writes.change(func() {
		o.writes.interrupt = interrupt
		o.writes.edited = o.writes.edited && !loaded || !looks && !leaves && next.expects == "" && !isReadingForm(c)
	})
	o.guard(next)
}

// expectation returns the effect whose own requests the step may cause, or "".
func (o *operation) expectation() controls.Effect {
	c := o.control
	switch effect := o.step.Effect; {
	case effect == controls.Searches || effect == controls.SignsIn || effect == controls.Consents:
		return effect
	case o.op != Type && o.op != Select || !c.Editable:
		return ""
	case c.Effect == controls.Searches || c.Effect == controls.SignsIn:
		return c.Effect
	case c.IsSearchBox() || policy.Suggests(c):
		return controls.Searches
	}
	return ""
}

// isReadingForm reports whether a control is a field of a search or a sign-in, which leaves nothing to save.
func isReadingForm(c *controls.Control) bool {
	return c != nil && c.IsField() && c.Form != nil && c.Form.Default != nil &&
		(c.Form.Default.Effect == controls.Searches || c.Form.Default.Effect == controls.SignsIn)
}

// queries returns the texts by which the step's own request is known.
func (o *operation) queries() []string {
	c := o.control
	if o.op == Type || o.op == Select {
		return []string{goal.Expand(o.text, o.values)}
	}
	fields := []*controls.Control{c}
	if c.Form != nil {
		fields = c.Form.Controls
	} else if !c.Editable {
		fields = slices.DeleteFunc(slices.Clone(o.view.Controls), func(c *controls.Control) bool {
			return !c.IsSearchBox()
		})
	}
	var texts []string
	for _, field := range fields {
		if field.Editable && field.Value != "" {
			texts = append(texts, field.Value)
		}
	}
	return texts
}

func (o *operation) reply() string {
	if o.op != Click {
		return ""
	}
	return goal.Expand(o.text, o.values)
}
