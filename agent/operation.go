package agent

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/locator"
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
	part     string            // how text is entered: see [policy.Move]
	values   map[string]string // for the slots of text, beside the secrets
	approved bool
	approve  approver

	step    Step
	acted   bool              // input has reached the page, even if the step then failed
	chosen  int               // how many options of a list it has chosen
	kept    []string          // and their labels
	offers  []controls.Choice // what it has seen in the branches of a list
	openers []Step            // the clicks that opened the control's menu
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
	revealed := o.view.state
	err := o.guarded(ctx)
	if err != nil && !o.acted {
		return err
	}
	if err != nil {
		o.step.Unfinished = o.secrets.mask(err.Error())
		o.lookAfterFailure(ctx)
	}
	o.step.URL = o.view.URL
	o.step.Changed = o.view.state != state || o.view.state != revealed
	o.step.Milliseconds = time.Since(began).Milliseconds()
	for _, message := range o.log.Messages(logged) {
		if message.Level == "error" {
			o.step.ConsoleErrors = append(o.step.ConsoleErrors, clip.Line(o.secrets.mask(message.Text), 300))
		}
	}
	return err
}

// lookAfterFailure finds where a step has left the page, if the page still answers.
func (o *operation) lookAfterFailure(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, inputGrace)
	defer cancel()
	_, _ = o.observe(ctx)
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
	err := pending.seek(ctx, o.approve)
	o.approved = err == nil
	return err
}

// deepestMenu bounds the menus within menus that are opened for one control.
const deepestMenu = 4

// reveal opens the menus that hold the control, from the outermost on.
func (o *operation) reveal(ctx context.Context) error {
	for range deepestMenu {
		opener := o.view.node(o.control.Opener.Element)
		for _, op := range waysToOpen(o.control) {
			if err := o.useOpener(ctx, op); err != nil || !o.control.Closed {
				return err
			}
			if !o.view.node(o.control.Opener.Element).Same(opener) {
				break
			}
		}
		if o.view.node(o.control.Opener.Element).Same(opener) {
			break
		}
	}
	return invalid("%s %q is in a menu that does not open", o.control.Role, o.control.Label)
}

func waysToOpen(c *controls.Control) []Op {
	opener := c.Opener
	switch leaves := opener.Href != "" && !opener.Toggles && !opener.Intercepts; {
	case c.OnHover || leaves:
		return []Op{Hover}
	case opener.Toggles && opener.Href == "" || opener.Role == controls.Tab:
		return []Op{Click, Hover}
	}
	return []Op{Hover, Click}
}

func (o *operation) useOpener(ctx context.Context, op Op) error {
	earlier, was := o.view, o.control
	opener := operation{Session: o.Session, op: op, control: was.Opener, approved: o.approved, approve: o.approve}
	err := opener.do(ctx)
	o.openers = append(o.openers, opener.openers...)
	if op == Click && opener.acted {
		o.openers = append(o.openers, opener.step)
	}
	if err != nil {
		return err
	}
	c := o.view.controlAt(earlier.node(was.Element))
	if c == nil || c.Effect == controls.Commits && was.Effect != controls.Commits {
		return ErrStale
	}
	o.control = c
	return nil
}
