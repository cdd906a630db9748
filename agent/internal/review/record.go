package review

import (
	"strings"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
)

// A record keeps this much of each page, so that a long task holds no whole pages.
const (
	textBytes    = 20_000
	labelBytes   = 300
	mostControls = 600
	mostOptions  = 100
)

// A Record is what a task asked for and did, in plain values. It holds no secret.
type Record struct {
	Goal   string
	Values map[string]string
	Steps  []Step
	// Unplanned says that the site was read ahead, and that the planner chose none of what was done.
	Unplanned bool
	End       *View // nil while the last step is only proposed
}

// A Step is one move, with the page that it was made on.
type Step struct {
	Op          policy.Op
	Purpose     policy.Purpose
	Text, Part  string
	Probability float64
	Tries       bool
	Counts      bool
	Planned     bool
	Control     *Control
	On          *View

	Changed, Wrote, Stored bool
}

// A View is a page.
type View struct {
	URL, Title, Heading, Text string
	Controls                  []*Control
}

// A Control is a [controls.Control] without its page.
type Control struct {
	Number, Form                      int // the form is that of its first control, or 0
	Role                              controls.Role
	Effect                            controls.Effect
	Label, Value, Href, Type          string
	Group, Row, Heading, Hints        string
	Options                           []string
	Field, Long, Multiple, Required   bool
	Checked, Aside, Closed, IsInvalid bool
}

// StepOf returns the record of an outcome.
func StepOf(o policy.Outcome) Step {
	step := Step{
		Op: o.Op, Purpose: o.Purpose, Text: o.Text, Part: o.Part, Probability: o.Probability, Tries: o.Tries,
		Counts: o.Counts, Planned: o.Planned,
		On: ViewOf(o.Before), Changed: o.Changed, Wrote: o.Wrote, Stored: o.Stored,
	}
	if o.Control != nil {
		step.Control = controlOf(o.Control)
	}
	return step
}

// ViewOf returns the record of a page.
func ViewOf(s policy.Scene) *View {
	v := &View{URL: s.URL, Title: kept(s.Page.Title), Heading: kept(s.Heading())}
	v.Text = strings.Clone(clip.Bytes(s.Page.Text, textBytes))
	for _, c := range s.Controls[:min(len(s.Controls), mostControls)] {
		v.Controls = append(v.Controls, controlOf(c))
	}
	return v
}

func controlOf(c *controls.Control) *Control {
	plain := &Control{
		Number: c.Number, Role: c.Role, Effect: c.Effect, Label: kept(c.Label), Value: kept(c.Value),
		Href: kept(c.Href), Type: kept(c.Type), Group: kept(c.Group), Row: kept(c.Row), Heading: kept(c.Heading),
		Hints: kept(c.Hints), Field: c.IsField(), Long: c.IsLongText(), Multiple: c.Multiple, Required: c.Required,
		Checked: c.Checked, Aside: c.Aside, Closed: c.Closed, IsInvalid: c.Invalid,
	}
	if plain.Value == "" {
		plain.Value = kept(c.Shows)
	}
	if c.Form != nil && len(c.Form.Controls) > 0 {
		plain.Form = c.Form.Controls[0].Number
	}
	for _, option := range c.Options[:min(len(c.Options), mostOptions)] {
		plain.Options = append(plain.Options, kept(option.Label))
	}
	return plain
}

func kept(text string) string { return strings.Clone(clip.Bytes(text, labelBytes)) }
