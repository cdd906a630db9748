// Package agent does tasks in a browser: it looks at a page, chooses among the
// controls that the page offers, and acts with real input events.
//
// A [Session] is one tab with the popups that it opens. A step that cannot be
// taken back waits for approval, whoever chose it. A secret is masked as the
// page is read, so nothing that is built from a page can hold it. A task is
// done only on evidence from the page, and is then kept as a [Skill].
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/read"
)

// The budgets of a task that names none.
const (
	DefaultMaxSteps = 60
	DefaultTimeout  = 3 * time.Minute
)

// The limits of a task.
const (
	maxGoalBytes = 4000
	maxValues    = 200
)

// Errors of a [Session]. A step that waits for approval gives a [*Pending].
var (
	ErrBusy    = errors.New("the tab is busy with another call; wait for it to end")
	ErrStale   = errors.New("the control has changed or gone; look at the page again")
	ErrInvalid = errors.New("invalid request") // the caller's mistake
)

func invalid(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, arguments...))
}

// An Agent holds what tasks share. It is safe for concurrent use. Only Browser is required.
type Agent struct {
	Browser *chromium.Browser
	Skills  Store
	Reader  *read.Reader // reads [Task.Want]

	// Hosted, and then Vision, are asked when the embedded policy is unsure.
	Hosted, Vision decide.Model
	AlwaysHosted   bool
	// Write, if set, composes the text of a required field that has no value.
	Write func(ctx context.Context, instructions, text string) (string, decide.Usage, error)

	Slow, ShowCursor bool // move the mouse and type key by key; draw the mouse
}

// A Task is a goal with what it needs.
type Task struct {
	URL    string `json:"url,omitempty"` // empty for where a session's tab stands
	Goal   string `json:"goal"`          // may name values as {{slot}}
	Values Values `json:"values,omitempty"`
	// Secrets name values that are masked everywhere and typed only on the
	// task's first site or, written as NAME@URL, on that one.
	Secrets  []string   `json:"secret,omitempty"`
	Yes      bool       `json:"yes,omitempty"` // approves every step
	NoSkill  bool       `json:"no_skill,omitempty"`
	MaxSteps int        `json:"max_steps,omitempty"`
	Want     *read.Want `json:"want,omitempty"` // read from the last page

	Timeout time.Duration `json:"-"` // not counting the wait for approval
	Files   []string      `json:"-"` // the paths that may be uploaded
	// SkillSite is the URL under which the skill is kept, in place of the first
	// page's, so that the pages of one template share it.
	SkillSite string `json:"-"`
	// NeedsPage has a replay take every step, even where one request gives the rows.
	NeedsPage bool `json:"-"`
	// Approve is asked about each step that cannot be taken back. Without it the
	// task stops there with [NeedsConfirmation].
	Approve func(context.Context, Pending) bool `json:"-"`
	OnStep  func(Step)                          `json:"-"`
	// OnFrame is given a PNG of the page at the start and after each step.
	OnFrame func([]byte) `json:"-"`
}

// Validate reports the caller's mistakes, as errors that wrap [ErrInvalid].
func (t *Task) Validate() error {
	switch {
	case strings.TrimSpace(t.Goal) == "":
		return invalid(`the goal is empty; say what to do, like "search for kettle and open the first result"`)
	case len(t.Goal) > maxGoalBytes || len(t.Values) > maxValues:
		return invalid("a task has at most %d bytes of goal and %d values; give long texts as values",
			maxGoalBytes, maxValues)
	case t.SkillSite != "" && parseSite(t.SkillSite) == nil:
		return invalid("the skill's site is no URL; write it like https://example.com/page")
	case t.MaxSteps < 0 || t.Timeout < 0:
		return invalid("a budget of steps or time cannot be negative")
	}
	for _, slot := range goal.Slots(t.Goal) {
		if _, given := t.Values[slot]; !given {
			return invalid("the goal names {{%s}}, which has no value; add it to the values", slot)
		}
	}
	for _, secret := range t.Secrets {
		slot, site, sited := strings.Cut(secret, "@")
		if t.Values[slot] == "" {
			return invalid("a secret is the name of a value, and one of those given names none; add it to the values")
		}
		if sited && parseSite(site) == nil {
			return invalid("the site of secret %q is no URL; write it like %s@https://login.example.com", slot, slot)
		}
	}
	return nil
}

// A Status says how a task ended.
type Status string

// The statuses.
const (
	Done              Status = "done"
	Blocked           Status = "blocked" // no way on was found, or the site refused
	NeedsInput        Status = "needs_input"
	NeedsConfirmation Status = "needs_confirmation"
	Cancelled         Status = "cancelled" // a step was not approved
	Stopped           Status = "stopped"   // the context ended
	Budget            Status = "budget"
	Failed            Status = "error"
)

// What became of a task's skill.
const (
	Learned  = "learned"
	Replayed = "replayed"
	Shortcut = "shortcut"
	Repaired = "repaired"
)

// A Result is the outcome of a task.
type Result struct {
	Status   Status   `json:"status"`
	Reason   string   `json:"reason,omitempty"` // why it is not done
	Error    string   `json:"error,omitempty"`
	URL      string   `json:"url"`
	Title    string   `json:"title,omitempty"`
	Evidence []string `json:"evidence,omitempty"` // what showed each part of the goal to be done
	Trace    []Step   `json:"trace"`
	Pending  *Pending `json:"pending,omitempty"`
	Skill    string   `json:"skill,omitempty"`

	// Confidence is the probability that the steps do what was asked, or 0 if they were not reviewed.
	Confidence float64 `json:"confidence,omitempty"`

	Markdown string       `json:"markdown"`
	Items    []items.Item `json:"items"`
	Findings []Finding    `json:"findings"`
	Read     *read.Result `json:"read,omitempty"` // for [Task.Want]
	Warnings []string     `json:"warnings,omitempty"`
	Usage    decide.Usage `json:"usage"`

	// Err is the cause of [Failed], with secrets masked.
	Err error `json:"-"`
}

// A Finding answers a question of the goal in the page's own words.
type Finding struct {
	Text     string `json:"text"`
	URL      string `json:"url"`
	Selector string `json:"selector,omitempty"`
}

func newResult() *Result {
	return &Result{Trace: []Step{}, Items: []items.Item{}, Findings: []Finding{}}
}

// Failure returns the result of a task that could not begin.
func Failure(err error) *Result {
	result := newResult()
	result.Status, result.Error, result.Err = Failed, err.Error(), err
	return result
}

// Run does a task in a tab of its own.
func (a *Agent) Run(ctx context.Context, task Task) *Result {
	if err := task.Validate(); err != nil {
		return Failure(err)
	}
	if task.URL == "" {
		return Failure(invalid("the task has no URL to start at"))
	}
	s, err := a.NewSession(ctx, task.URL)
	if err != nil {
		return Failure(err)
	}
	defer s.Close()
	return s.start(ctx, task)
}
