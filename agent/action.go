package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// An Op is an operation on a page.
type Op = policy.Op

// The operations, with what [Action.Text] is for each.
const (
	Click    = policy.Click   // the reply to a prompt that the click opens
	Type     = policy.Type    // what replaces the field's text
	Select   = policy.Select  // the option's label
	Check    = policy.Check   // "false" or "no" to clear the box instead
	Uncheck  = policy.Uncheck // nothing
	Key      = policy.Key     // such as "Enter" or "Shift+Tab"
	Hover    = policy.Hover   // nothing
	Scroll   = policy.Scroll  // "down", "up", "top" or "end"; with a control, its scroll box moves
	Jump     = policy.Jump    // words to scroll to
	Back     = policy.Back    // nothing
	Upload   = policy.Upload  // the path of an allowed file
	Navigate = policy.Visit   // a URL
)

// An Action is one operation, on a control named in one of three ways.
type Action struct {
	Op       Op     `json:"op"`
	Control  int    `json:"control,omitempty"` // its number in the last Look
	Label    string `json:"label,omitempty"`
	Selector string `json:"selector,omitempty"`
	Text     string `json:"text,omitempty"`    // may hold a secret as {{slot}}
	Confirm  bool   `json:"confirm,omitempty"` // approves a step that cannot be taken back
	// Approve, if set, is asked instead of giving a [*Pending].
	Approve func(context.Context, Pending) bool `json:"-"`
}

// A Step is an action that was taken.
type Step struct {
	Number   int             `json:"step,omitempty"`
	Op       Op              `json:"op"`
	Role     controls.Role   `json:"role,omitempty"`
	Label    string          `json:"label,omitempty"`
	Selector string          `json:"selector,omitempty"`
	Box      *Box            `json:"box,omitempty"`
	Text     string          `json:"text,omitempty"`
	Effect   controls.Effect `json:"effect,omitempty"`

	By          string     `json:"by,omitempty"` // embedded, hosted, vision, text or skill
	Probability float64    `json:"probability,omitempty"`
	RunnersUp   []RunnerUp `json:"runners_up,omitempty"`

	URL           string   `json:"url"` // afterwards
	Changed       bool     `json:"changed"`
	Dialogs       []string `json:"dialogs,omitempty"`
	ConsoleErrors []string `json:"console_errors,omitempty"`
	Milliseconds  int64    `json:"ms"`
	// Unfinished says what stopped the step after its input had reached the page.
	Unfinished string `json:"unfinished,omitempty"`
}

// String describes the step on one line.
func (s Step) String() string {
	line := string(s.Op)
	if s.Text != "" {
		line += fmt.Sprintf(" %q", clip.Line(s.Text, 60))
	}
	if s.Role != "" && s.Text != "" {
		line += " in"
	}
	if s.Role != "" {
		line += fmt.Sprintf(" %s %q", s.Role, clip.Line(s.Label, 60))
	}
	return line
}

// A Box is in CSS pixels from the top left of the document.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// A RunnerUp is a move that was weighed and not taken.
type RunnerUp struct {
	Move        string  `json:"move"`
	Probability float64 `json:"probability"`
}

// A Pending is a step that waits for approval. It is also the error of [Session.Act].
type Pending struct {
	Action   string            `json:"action"`
	Reason   string            `json:"reason"`
	URL      string            `json:"url"`
	Selector string            `json:"selector,omitempty"`
	Row      string            `json:"row,omitempty"`
	Fields   map[string]string `json:"fields,omitempty"` // what the form would send, by label

	// Declined says that approval was asked for and refused.
	Declined bool `json:"-"`
}

func (p *Pending) Error() string { return p.Action + " needs confirmation: " + p.Reason }

type approver = func(context.Context, Pending) bool

// seek returns nil if there is someone to ask and they approve, and otherwise p.
func (p *Pending) seek(ctx context.Context, approve approver) error {
	if approve != nil && approve(ctx, *p) {
		return nil
	}
	p.Declined = approve != nil
	return p
}

func (p *Pending) describeForm(c *controls.Control) {
	if c == nil {
		return
	}
	p.Row = c.Row
	if c.Form == nil {
		return
	}
	p.Fields = map[string]string{}
	for _, field := range c.Form.Controls {
		switch {
		case field.Filled && (field.Private != "" || field.Role == controls.File):
			p.Fields[field.Label] = "(filled)"
		case field.Filled:
			p.Fields[field.Label] = clip.Line(field.Value, 500)
		case field.Checked:
			p.Fields[field.Label] = "(checked)"
		}
	}
}

// Act does one action, and waits for the page to settle. It gives [ErrStale]
// if the control is not as the last Look showed it, and a [*Pending] if the
// action cannot be taken back and has no Confirm.
func (s *Session) Act(ctx context.Context, action Action) (Step, error) {
	return alone(s, func() (Step, error) { return s.act(ctx, action) })
}

// Plan does actions in order. It stops at the first error, and returns the steps before it.
func (s *Session) Plan(ctx context.Context, actions []Action) ([]Step, error) {
	return alone(s, func() (steps []Step, _ error) {
		for i, action := range actions {
			if err := action.validate(); err != nil {
				return nil, fmt.Errorf("action %d: %w", i+1, err)
			}
		}
		for i, action := range actions {
			step, err := s.act(ctx, action)
			if err != nil {
				return steps, fmt.Errorf("action %d: %w", i+1, err)
			}
			step.Number = i + 1
			steps = append(steps, step)
		}
		return steps, nil
	})
}

func (a Action) validate() error {
	named := a.Control != 0 || a.Label != "" || a.Selector != ""
	switch a.Op {
	case Click, Type, Select, Check, Uncheck, Hover, Upload:
		if !named {
			return invalid("%s needs a control; give its number, label or selector", a.Op)
		}
	case Key:
		if !chromium.IsKey(a.Text) {
			return invalid("the text of key names no key; name one like Enter, Escape, ArrowDown or Shift+Tab")
		}
	case Scroll:
		if !slices.Contains([]string{"", "down", "up", "top", "end"}, a.Text) {
			return invalid("the text of scroll is down, up, top or end")
		}
	case Jump, Navigate:
		if a.Text == "" {
			return invalid("%s needs a text", a.Op)
		}
	case Back:
	default:
		return invalid("%q is no operation; use click, type, select, check, uncheck, key, hover, scroll, jump, back, "+
			"upload or navigate", a.Op)
	}
	return nil
}

func (s *Session) act(ctx context.Context, action Action) (Step, error) {
	if err := action.validate(); err != nil {
		return Step{}, err
	}
	if _, err := s.clearLate(ctx, action.Confirm, action.Approve); err != nil {
		return Step{}, err
	}
	v, err := s.observe(ctx)
	if err != nil {
		return Step{}, err
	}
	c, err := s.named(v, action)
	if err != nil {
		return Step{}, err
	}
	o := operation{
		Session: s, op: action.Op, control: c, text: action.Text, approved: action.Confirm, approve: action.Approve,
	}
	err = o.do(ctx)
	return o.step, err
}

// named returns the control that an action names, or nil if it names none.
func (s *Session) named(v *View, action Action) (*controls.Control, error) {
	var matches []*controls.Control
	switch {
	case action.Control != 0 && s.shown == nil:
		return nil, ErrStale
	case action.Control < 0 || action.Control > 0 && action.Control > len(s.shown.Controls):
		return nil, invalid("the page has no control %d; they go from 1 to %d", action.Control, len(s.shown.Controls))
	case action.Control > 0:
		return v.unchanged(s.shown, s.shown.Controls[action.Control-1])
	case action.Selector != "":
		compiled, err := page.Compile(action.Selector)
		if err != nil {
			return nil, invalid("%v", err)
		}
		nodes := compiled.All(v.page.Root)
		matches = slices.DeleteFunc(slices.Clone(v.Controls), func(c *controls.Control) bool {
			return !slices.Contains(nodes, c.Element.Node)
		})
	case action.Label != "":
		matches = policy.Labelled(v.Controls, action.Op, action.Label)
	default:
		return nil, nil
	}
	if len(matches) != 1 {
		return nil, invalid("%d controls match %q; look at the page and give a number",
			len(matches), action.Selector+action.Label)
	}
	return matches[0], nil
}
