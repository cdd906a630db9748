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

// A deed is one operation under way. Every step passes through it, so it is
// where approval and secrets are enforced.
type deed struct {
	*Session
	op       Op
	control  *controls.Control // of the session's view
	text     string
	values   map[string]string // for the slots of text, beside the secrets
	approved bool
	approve  func(context.Context, Pending) bool

	step Step
}

func (d *deed) do(ctx context.Context) error {
	began, logged := time.Now(), d.log.Sequence()
	if d.op == Key && d.control == nil {
		d.control = d.view.controlAt(d.focused)
	}
	d.describe()
	state := d.view.state
	if err := d.prepare(ctx); err != nil {
		return err
	}
	if err := d.guarded(ctx, d.input); err != nil {
		return err
	}
	d.step.URL, d.step.Changed, d.step.Milliseconds = d.view.URL, d.view.state != state, time.Since(began).Milliseconds()
	for _, message := range d.log.Messages(logged) {
		if message.Level == "error" {
			d.step.ConsoleErrors = append(d.step.ConsoleErrors, clip.Line(d.secrets.mask(message.Text), 300))
		}
	}
	return nil
}

func (d *deed) describe() {
	c, text := d.control, goal.Expand(d.text, d.values)
	if c != nil && c.Private == controls.Password && d.op == Type && len(goal.Slots(text)) == 0 {
		d.secrets.add("typed password", text, nil)
	}
	d.step = Step{Op: d.op, Text: d.secrets.mask(text), Effect: d.effect()}
	if c == nil {
		return
	}
	d.step.Role, d.step.Label, d.step.Selector = c.Role, c.Label, d.secrets.mask(locator.NewProver(d.view.page).Unique(c.Element))
	if box := c.Target.Box; box != nil {
		d.step.Box = &Box{int(box.X), int(box.Y), int(box.Width), int(box.Height)}
	}
}

func (d *deed) effect() controls.Effect {
	c := d.control
	switch d.op {
	case Click:
		if !c.IsField() {
			return c.Effect
		}
	case Key:
		return effectOfKey(strings.ToLower(d.text), c)
	case Navigate:
		if to := parseSite(goal.Expand(d.text, d.values)); to != nil && controls.Commands(to) {
			return controls.Commits
		}
		return controls.Navigates
	}
	return controls.Adjusts
}

// effectOfKey takes any key that does more than move or edit for a shortcut, which could do anything.
func effectOfKey(key string, c *controls.Control) controls.Effect {
	moves := []string{"escape", "tab", "shift+tab", "arrowup", "arrowdown", "arrowleft", "arrowright", "home", "end", "pageup", "pagedown"}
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
func (d *deed) prepare(ctx context.Context) (err error) {
	if d.control != nil && d.control.Disabled {
		return invalid("%s %q is disabled", d.control.Role, d.control.Label)
	}
	if d.step.Effect == controls.Commits {
		if err := d.ask(ctx, "it may send, pay for or delete something"); err != nil {
			return err
		}
	}
	if earlier := d.view; d.control != nil && (time.Since(earlier.taken) > freshView || d.step.Effect == controls.Commits) {
		was := d.control
		if _, err = d.observe(ctx); err == nil {
			d.control, err = d.view.unchanged(earlier, was)
		}
		if err == nil && d.step.Effect == controls.Commits && !sameFields(was, d.control) {
			return ErrStale // what was approved is not what would be sent
		}
	}
	if err == nil && d.control != nil && d.control.Closed {
		err = d.reveal(ctx)
	}
	return err
}

func (d *deed) ask(ctx context.Context, reason string) error {
	if d.approved {
		return nil
	}
	pending := Pending{Action: d.step.String(), Reason: d.secrets.mask(reason), URL: d.view.URL, Selector: d.step.Selector}
	pending.describeForm(d.control)
	if d.approve != nil {
		d.approved = d.approve(ctx, pending)
		pending.Declined = !d.approved
	}
	if !d.approved {
		return &pending
	}
	return nil
}

// reveal opens the menu that holds the control: by pointing at its opener, or else by pressing it.
func (d *deed) reveal(ctx context.Context) (err error) {
	for _, op := range []Op{Hover, Click} {
		earlier, opener := d.view, deed{Session: d.Session, op: op, control: d.control.Opener, approved: d.approved, approve: d.approve}
		if op == Hover && opener.control.Toggles && opener.control.Href == "" || op == Click && opener.control.Href != "" && !opener.control.Toggles {
			continue
		}
		if err = opener.do(ctx); err != nil {
			return err
		}
		c := d.view.controlAt(earlier.node(d.control.Element))
		if c == nil || c.Effect == controls.Commits && d.control.Effect != controls.Commits {
			return ErrStale
		}
		if d.control = c; !c.Closed {
			return nil
		}
	}
	return invalid("%s %q is in a menu that does not open", d.control.Role, d.control.Label)
}

// guarded sends input and then looks at the page. An unapproved step that
// turns out to write, or to raise a question, is stopped before it has an effect.
func (d *deed) guarded(ctx context.Context, input func(context.Context) error) error {
	gate := d.current.gate
	defer gate.Release(false)
	working, interrupt := context.WithCancel(ctx)
	defer interrupt()
	if suspects := d.suspicion(); !d.approved {
		gate.Hold(func(w chromium.Write) bool {
			held := suspects(w)
			if held {
				interrupt()
			}
			return held
		})
	}
	d.dialogs.reset(d.approved, d.reply())
	err := input(working)
	if err == nil || d.popupClosed() { // a click may close its own popup
		err = d.settle(working)
	}
	if held := gate.Held(); len(held) > 0 {
		d.step.Effect = controls.Commits
		if err = d.ask(ctx, "it makes the page send "+held[0].Method+" "+held[0].URL); err == nil {
			gate.Release(true)
			err = d.settle(ctx)
		}
	}
	seen, refused := d.dialogs.reset(false, "")
	for _, message := range seen {
		d.step.Dialogs = append(d.step.Dialogs, clip.Line(d.secrets.mask(message), 300))
	}
	if err == nil && refused != "" && !d.approved {
		d.step.Effect, d.step.Dialogs = controls.Commits, nil
		if err = d.ask(ctx, refused); err == nil {
			return d.guarded(ctx, input)
		}
	}
	if err == nil {
		_, err = d.observe(ctx)
	}
	return staleIfGone(err)
}

func (d *deed) reply() string {
	if d.op != Click {
		return ""
	}
	return goal.Expand(d.text, d.values)
}

// suspicion says which writes an unapproved step may not cause. Pages post
// as they load and as one types, so there only a form's submission and the
// methods that always change something count.
func (d *deed) suspicion() func(chromium.Write) bool {
	effect, site := d.step.Effect, parseSite(d.view.snapshot.Main.URL)
	presses := effect == controls.Adjusts && slices.Contains([]Op{Click, Check, Uncheck, Key}, d.op) ||
		d.op == Select && !d.control.Editable || d.op == Click && d.control.Intercepts
	return func(w chromium.Write) bool {
		if effect == controls.SignsIn || effect == controls.Consents || d.op == Navigate {
			return false
		}
		return w.Method != http.MethodPost || w.Navigates && effect != controls.Searches || presses && isOwn(site, w.URL)
	}
}

// isOwn reports whether a request goes to the page's own servers, and not to a third party that counts visits.
func isOwn(site *url.URL, address string) bool {
	to := parseSite(address)
	return site != nil && to != nil && (site.Hostname() == to.Hostname() || fetch.SameSite(site, to))
}
