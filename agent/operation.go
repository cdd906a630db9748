package agent

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
)

// freshView is how long a view is trusted without a second look.
const freshView = 100 * time.Millisecond

// An operation is one step under way. Every step passes through it, so it is
// where approval and secrets are enforced.
type operation struct {
	*Session
	op       Op
	control  *controls.Control // of the session's view
	text     string
	values   map[string]string // for the slots of text, beside the secrets
	approved bool
	approve  func(context.Context, Pending) bool

	step Step
}

func (o *operation) do(ctx context.Context) error {
	began, logged := time.Now(), o.log.Sequence()
	if o.op == Key && o.control == nil {
		o.control = o.view.controlAt(o.focused)
	}
	o.describe()
	state := o.view.state
	if err := o.prepare(ctx); err != nil {
		return err
	}
	if err := o.guarded(ctx, o.input); err != nil {
		return err
	}
	o.step.URL = o.view.URL
	o.step.Changed = o.view.state != state
	o.step.Milliseconds = time.Since(began).Milliseconds()
	for _, message := range o.log.Messages(logged) {
		if message.Level == "error" {
			o.step.ConsoleErrors = append(o.step.ConsoleErrors, clip.Line(o.secrets.mask(message.Text), 300))
		}
	}
	return nil
}

func (o *operation) describe() {
	c, text := o.control, goal.Expand(o.text, o.values)
	if c != nil && c.Private == controls.Password && o.op == Type && len(goal.Slots(text)) == 0 {
		o.secrets.add("typed password", text, nil)
	}
	o.step = Step{Op: o.op, Text: o.secrets.mask(text), Effect: o.effect()}
	if c == nil {
		return
	}
	o.step.Role = c.Role
	o.step.Label = c.Label
	o.step.Selector = o.secrets.mask(locator.NewProver(o.view.page).Unique(c.Element))
	if box := c.Target.Box; box != nil {
		o.step.Box = &Box{int(box.X), int(box.Y), int(box.Width), int(box.Height)}
	}
}

func (o *operation) effect() controls.Effect {
	c := o.control
	switch o.op {
	case Click:
		if !c.IsField() {
			return c.Effect
		}
	case Key:
		return effectOfKey(strings.ToLower(o.text), c)
	case Navigate:
		if to := parseSite(goal.Expand(o.text, o.values)); to != nil && controls.Commands(to) {
			return controls.Commits
		}
		return controls.Navigates
	}
	return controls.Adjusts
}

// effectOfKey treats every key but those that move or edit as a shortcut, which could do anything.
func effectOfKey(key string, c *controls.Control) controls.Effect {
	moves := []string{
		"escape", "tab", "shift+tab", "arrowup", "arrowdown", "arrowleft", "arrowright", "home", "end", "pageup",
		"pagedown",
	}
	switch {
	case slices.Contains(moves, key):
		return controls.Adjusts
	case c == nil:
	case key == "enter" && (c.Editable || !c.IsField()), key == "space" && !c.Editable:
		return c.Effect
	case c.Editable && key != "enter" && (!strings.Contains(key, "+") || key == "control+a"):
		return controls.Adjusts
	}
	return controls.Commits
}

// prepare gets approval, and leaves the control as a fresh view shows it.
func (o *operation) prepare(ctx context.Context) (err error) {
	if o.control != nil && o.control.Disabled {
		return invalid("%s %q is disabled", o.control.Role, o.control.Label)
	}
	if o.step.Effect == controls.Commits {
		if err := o.ask(ctx, "it may send, pay for or delete something"); err != nil {
			return err
		}
	}
	earlier := o.view
	if o.control != nil && (time.Since(earlier.taken) > freshView || o.step.Effect == controls.Commits) {
		was := o.control
		_, err = o.observe(ctx)
		if err == nil {
			o.control, err = o.view.unchanged(earlier, was)
		}
		if err == nil && o.step.Effect == controls.Commits && !sameFields(was, o.control) {
			return ErrStale // what was approved is not what would be sent
		}
	}
	if err == nil && o.control != nil && o.control.Closed {
		err = o.reveal(ctx)
	}
	return err
}

func (o *operation) ask(ctx context.Context, reason string) error {
	if o.approved {
		return nil
	}
	pending := Pending{
		Action: o.step.String(), Reason: o.secrets.mask(reason), URL: o.view.URL, Selector: o.step.Selector,
	}
	pending.describeForm(o.control)
	if o.approve != nil {
		o.approved = o.approve(ctx, pending)
		pending.Declined = !o.approved
	}
	if !o.approved {
		return &pending
	}
	return nil
}

// reveal opens the menu that holds the control: by pointing at its opener, or else by pressing it.
func (o *operation) reveal(ctx context.Context) (err error) {
	for _, op := range []Op{Hover, Click} {
		earlier := o.view
		opener := operation{
			Session: o.Session, op: op, control: o.control.Opener, approved: o.approved, approve: o.approve,
		}
		if op == Hover && opener.control.Toggles && opener.control.Href == "" ||
			op == Click && opener.control.Href != "" && !opener.control.Toggles {
			continue
		}
		err = opener.do(ctx)
		if err != nil {
			return err
		}
		c := o.view.controlAt(earlier.node(o.control.Element))
		if c == nil || c.Effect == controls.Commits && o.control.Effect != controls.Commits {
			return ErrStale
		}
		o.control = c
		if !c.Closed {
			return nil
		}
	}
	return invalid("%s %q is in a menu that does not open", o.control.Role, o.control.Label)
}

// guarded sends input and then looks at the page. An unapproved step that
// turns out to write, or to raise a question, is stopped before it has an effect.
func (o *operation) guarded(ctx context.Context, input func(context.Context) error) error {
	gate := o.current.gate
	defer gate.Release(false)
	working, interrupt := context.WithCancel(ctx)
	defer interrupt()
	if suspects := o.suspicion(); !o.approved {
		gate.Hold(func(w chromium.Write) bool {
			held := suspects(w)
			if held {
				interrupt()
			}
			return held
		})
	}
	o.dialogs.reset(o.approved, o.reply())
	err := input(working)
	if err == nil || o.popupClosed() { // a click may close its own popup
		err = o.settle(working)
	}
	if held := gate.Held(); len(held) > 0 {
		o.step.Effect = controls.Commits
		err = o.ask(ctx, "it makes the page send "+held[0].Method+" "+held[0].URL)
		if err == nil {
			gate.Release(true)
			err = o.settle(ctx)
		}
	}
	seen, refused := o.dialogs.reset(false, "")
	for _, message := range seen {
		o.step.Dialogs = append(o.step.Dialogs, clip.Line(o.secrets.mask(message), 300))
	}
	if err == nil && refused != "" && !o.approved {
		o.step.Effect, o.step.Dialogs = controls.Commits, nil
		err = o.ask(ctx, refused)
		if err == nil {
			return o.guarded(ctx, input)
		}
	}
	if err == nil {
		_, err = o.observe(ctx)
	}
	return staleIfGone(err)
}

func (o *operation) reply() string {
	if o.op != Click {
		return ""
	}
	return goal.Expand(o.text, o.values)
}

// suspicion says which writes an unapproved step may not cause. Pages post
// as they load and as one types, so there only a form's submission and the
// methods that always change something count.
func (o *operation) suspicion() func(chromium.Write) bool {
	effect, site := o.step.Effect, parseSite(o.view.snapshot.Main.URL)
	presses := effect == controls.Adjusts && slices.Contains([]Op{Click, Check, Uncheck, Key}, o.op) ||
		o.op == Select && !o.control.Editable || o.op == Click && o.control.Intercepts
	return func(w chromium.Write) bool {
		if effect == controls.SignsIn || effect == controls.Consents || o.op == Navigate {
			return false
		}
		return w.Method != http.MethodPost || w.Navigates && effect != controls.Searches ||
			presses && isOwn(site, w.URL)
	}
}

// isOwn reports whether a request goes to the page's own servers, and not to a third party that counts visits.
func isOwn(site *url.URL, address string) bool {
	to := parseSite(address)
	return site != nil && to != nil && (site.Hostname() == to.Hostname() || fetch.SameSite(site, to))
}
