package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/controls"
)

const maxPlanSteps = 50

// A place is a tab, a URL, or a URL to load in a tab.
type place struct {
	URL string `json:"url,omitempty" jsonschema:"Load this first"`
	Tab string `json:"tab,omitempty" jsonschema:"@tab"`
}

type tabInput struct {
	Tab string `json:"tab,omitempty" jsonschema:"From an earlier reply; by default your last"`
}

type browseInput struct {
	place
	Goal     string       `json:"goal" jsonschema:"{{name}} stands for a value"`
	Values   agent.Values `json:"values,omitempty" jsonschema:"What may be typed or chosen, by the field's label"`
	Secrets  []string     `json:"secret,omitempty" jsonschema:"Names of values to mask in every reply"`
	Want     *wantInput   `json:"want,omitempty" jsonschema:"Values to read from the last page"`
	MaxSteps int          `json:"max_steps,omitempty"`
	NoSkill  bool         `json:"no_skill,omitempty" jsonschema:"Neither replay nor keep a skill"`
	consent
}

type snapshotInput struct {
	place
	Find       string `json:"find,omitempty" jsonschema:"Show only the controls whose line has this text"`
	Screenshot bool   `json:"screenshot,omitempty" jsonschema:"Add a picture of what is in view"`
}

type stepInput struct {
	Op       agent.Op `json:"op"`
	Control  int      `json:"control,omitempty" jsonschema:"Its number in the tab's latest snapshot"`
	Label    string   `json:"label,omitempty" jsonschema:"Its label, in place of control"`
	Selector string   `json:"selector,omitempty" jsonschema:"Its CSS, in place of control"`
	Text     string   `json:"text,omitempty" jsonschema:"@text"`
	consent
}

type actInput struct {
	tabInput
	stepInput
}

type planInput struct {
	place
	Steps []stepInput `json:"steps"`
}

func (s *Server) addBrowsingTools() {
	const asks = " A step that cannot be taken back, such as sending, paying or deleting, " +
		"waits for the user's approval."
	addTool(s, tool{"browse", "Do a task in a browser", reachesWeb | destroys,
		"Do a task in a browser and return the page that it ends on. " +
			`Write literal steps in the page's words, like "search for kettle and open the first result" or ` +
			`"fill in the form and submit it" with values. Only words from goal and values are typed. ` +
			"A finished task is kept as a skill and replays faster. The tab stays open." + asks,
	}, browse)
	addTool(s, tool{"snapshot", "Look at a tab", reachesWeb,
		"Show a page in a browser tab: the start of its text, and its controls, numbered for act and run_plan. " +
			"Give url to load a page. For all of its text, call markdown with the tab.",
	}, snapshot)
	addTool(s, tool{"act", "Take one step", reachesWeb | destroys,
		"Take one step in a tab with real mouse and keyboard input, and return the page as it then is, so no " +
			`snapshot need follow. Example: {"tab":"t1","op":"type","control":3,"text":"kettle"}.` + asks,
	}, act)
	addTool(s, tool{"run_plan", "Take many steps", reachesWeb | destroys,
		"Take up to 50 steps, as act does, in one call: use it to fill in a form. " +
			"It stops at the first that fails. Name controls by label if they are on a page that you have not " +
			`seen yet. Example: {"steps":[{"op":"type","label":"Email","text":"a@example.com"},` +
			`{"op":"click","label":"Continue"}]}.` + asks,
	}, runPlan)
}

// enter takes the tab of a place, opening one where a URL needs it. The URL is checked, not loaded.
func (c *call) enter(ctx context.Context, at place, given consent) (*tab, error) {
	a, err := c.service.Agent()
	switch {
	case err != nil:
		return nil, err
	case at.URL == "" && at.Tab == newTab:
		return nil, refuse("invalid", "A new tab needs a url.")
	case at.URL == "":
		return c.tabs.take(c.client, at.Tab)
	}
	if err := c.checkStart(ctx, at.URL, given); err != nil {
		return nil, err
	}
	if at.Tab != newTab {
		if t, err := c.tabs.take(c.client, at.Tab); err == nil || at.Tab != "" {
			return t, err
		}
	}
	t, err := c.tabs.add(ctx, a, c.client, at.URL)
	if err != nil {
		return nil, err
	}
	if err := t.session.AllowFiles(c.config.Files...); err != nil {
		c.tabs.close(t)
		return nil, err
	}
	return t, nil
}

// checkStart holds an address that is a command to the same rule as a link to it.
func (c *call) checkStart(ctx context.Context, address string, given consent) error {
	if err := c.service.CheckURL(ctx, address); err != nil {
		return err
	}
	if u, err := url.Parse(address); err != nil || !controls.Commands(u) {
		return err
	}
	return c.approve(ctx, given,
		describe(agent.Pending{Action: "load the page", URL: address, Reason: "its address reads as a command"}))
}

// visit is enter with the URL loaded.
func (c *call) visit(ctx context.Context, at place) (*tab, error) {
	t, err := c.enter(ctx, at, consent{})
	if err != nil || at.URL == "" {
		return t, err
	}
	if err := t.session.Navigate(ctx, at.URL); err != nil {
		if t.used.IsZero() { // no reply has named it
			c.tabs.close(t)
		}
		c.tabs.release(t)
		return nil, err
	}
	return t, nil
}

func snapshot(ctx context.Context, c *call, in snapshotInput) (reply, error) {
	t, err := c.visit(ctx, in.place)
	if err != nil {
		return reply{}, err
	}
	defer c.tabs.release(t)
	r, err := t.look(ctx, glance{find: in.Find})
	if err == nil && in.Screenshot {
		r.png, err = t.session.Screenshot(ctx, false)
	}
	return r, err
}

func act(ctx context.Context, c *call, in actInput) (reply, error) {
	return runPlan(ctx, c, planInput{place{Tab: in.Tab}, []stepInput{in.stepInput}})
}

func runPlan(ctx context.Context, c *call, in planInput) (reply, error) {
	if len(in.Steps) == 0 || len(in.Steps) > maxPlanSteps {
		return reply{}, refuse("invalid", "A plan has from 1 to %d steps.", maxPlanSteps)
	}
	t, err := c.visit(ctx, in.place)
	if err != nil {
		return reply{}, err
	}
	defer c.tabs.release(t)
	var steps []agent.Step
	actions, err := c.actions(ctx, t, in.Steps)
	if err == nil {
		steps, err = t.session.Plan(ctx, actions)
	}
	r := reply{note: "Tab " + t.id + "."}
	if pending, waits := errors.AsType[*agent.Pending](err); waits {
		r.body, err = "Pending: "+jsonLines(pending), c.unapproved(pending.Declined)
	} else if err == nil || len(steps) > 0 || errors.Is(err, agent.ErrStale) {
		var unseen error
		r, unseen = t.look(ctx, glance{changes: err == nil})
		if unseen != nil {
			r.note += " The page could not be shown; call snapshot."
		}
	}
	if len(in.Steps) > 1 {
		r.note += fmt.Sprintf(" %d of %d steps were taken.", len(steps), len(in.Steps))
	}
	if len(steps) > 0 && err != nil {
		r.note += " Do not repeat those."
	}
	r.body = lines(showSteps(steps), r.body)
	return r, err
}

// actions checks every step before any is taken.
func (c *call) actions(ctx context.Context, t *tab, steps []stepInput) (actions []agent.Action, err error) {
	for _, step := range steps {
		action := agent.Action{
			Op: step.Op, Label: step.Label, Selector: step.Selector, Text: step.Text, Approve: c.approver(step.consent),
		}
		action.Control, err = t.shown.resolve(step.Control)
		if err == nil && step.Op == agent.Navigate {
			err = c.service.CheckURL(ctx, step.Text)
		}
		if err != nil {
			return nil, err
		}
		actions = append(actions, action)
	}
	return actions, nil
}

func showSteps(steps []agent.Step) string {
	var shown []string
	for i, step := range steps {
		line := fmt.Sprintf("%d. %s", i+1, step)
		if !step.Changed {
			line += " (no text or control changed)"
		}
		if len(step.Dialogs) > 0 {
			line += fmt.Sprintf(", dialogs %q", step.Dialogs)
		}
		if len(step.ConsoleErrors) > 0 {
			line += fmt.Sprintf(", %d console errors", len(step.ConsoleErrors))
		}
		shown = append(shown, line)
	}
	return strings.Join(shown, "\n")
}

func browse(ctx context.Context, c *call, in browseInput) (_ reply, err error) {
	task := agent.Task{
		URL: in.URL, Goal: in.Goal, Values: in.Values, Secrets: in.Secrets, MaxSteps: in.MaxSteps, NoSkill: in.NoSkill,
		Files: c.config.Files, Timeout: c.config.Timeout, Approve: c.approver(in.consent),
	}
	task.Want, err = in.Want.parse()
	if err := cmp.Or(err, task.Validate()); err != nil {
		return reply{}, err
	}
	t, err := c.enter(ctx, in.place, in.consent)
	if err != nil {
		return reply{}, err
	}
	defer c.tabs.release(t)
	result := t.session.Run(ctx, task)
	r := reply{note: "Tab " + t.id + ".", body: showResult(result), limit: snapshotChars}
	switch result.Status {
	case agent.Done:
		r.note = "done. " + r.note
		if len(result.Items) > 0 {
			r.closing = fmt.Sprintf("The page has a list of %d items, which items gives as JSON for this tab.",
				len(result.Items))
		}
		return r, nil
	case agent.Failed:
		r.body = showSteps(result.Trace)
		return r, result.Err
	case agent.NeedsConfirmation, agent.Cancelled:
		if c.config.Yes && result.Status == agent.NeedsConfirmation {
			r.note += " To take only the pending step, call act on its selector."
		}
		return r, c.unapproved(result.Status == agent.Cancelled)
	case agent.NeedsInput:
		return r, refuse(string(result.Status),
			"Call browse again with this tab, no url, and the values that the reason names.")
	}
	return r, refuse(string(result.Status),
		"The task is not finished. The tab is where it stopped: go on with snapshot and act.")
}

// showResult gives the most particular thing that the task asked for, and otherwise its last page.
func showResult(result *agent.Result) string {
	text := lines(jsonLines(struct {
		Status     agent.Status    `json:"status"`
		Reason     string          `json:"reason,omitempty"`
		URL        string          `json:"url"`
		Title      string          `json:"title,omitempty"`
		Evidence   []string        `json:"evidence,omitempty"`
		Findings   []agent.Finding `json:"findings,omitempty"`
		Pending    *agent.Pending  `json:"pending,omitempty"`
		Skill      string          `json:"skill,omitempty"`
		Decisions  int             `json:"decisions"`
		Warnings   []string        `json:"warnings,omitempty"`
		Confidence float64         `json:"confidence,omitempty"`
	}{
		result.Status, result.Reason, result.URL, result.Title, result.Evidence, result.Findings, result.Pending,
		result.Skill, result.Usage.Decisions, result.Warnings, result.Confidence,
	}), showSteps(result.Trace))
	switch {
	case result.Read != nil:
		return lines(text, showValues(*result.Read, false))
	case len(result.Findings) > 0:
		return text
	}
	return lines(text, result.Markdown)
}
