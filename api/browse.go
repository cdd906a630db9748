package api

import (
	"context"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// A RunRequest asks for a browse task, from its URL on or else on HTML.
type RunRequest struct {
	agent.Task
	// HTML is worked offline, and neither replays nor leaves a skill.
	HTML    string `json:"html,omitempty"`
	BaseURL string `json:"base_url,omitempty"`
	Credentials
}

// Run does a browse task in a tab of its own. It uploads no file.
func (s *Service) Run(ctx context.Context, request RunRequest) (*agent.Result, error) {
	task := request.Task
	start := Page{URL: task.URL, HTML: request.HTML, BaseURL: request.BaseURL}
	start.Credentials = request.Credentials
	v, err := s.visit(ctx, s.config.Loader, start)
	if err != nil {
		return nil, err
	}
	if err := task.Validate(); err != nil {
		return nil, Invalid("%w", err)
	}
	a, err := s.Agent()
	if err != nil {
		return nil, err
	}
	if err := s.tasks.enter(); err != nil {
		return nil, err
	}
	defer s.tasks.leave()
	if task.Files = nil; task.Timeout <= 0 || task.Timeout > s.config.Timeout {
		task.Timeout = s.config.Timeout
	}
	result := v.run(ctx, a, task)
	s.count(result.Usage)
	return result, nil
}

func (v *visit) run(ctx context.Context, a *agent.Agent, task agent.Task) *agent.Result {
	if v.given == nil {
		return a.Run(v.own.attach(ctx, v.address), task)
	}
	opening, cancel := context.WithTimeoutCause(ctx, task.Timeout, errTooSlow)
	defer cancel()
	session, err := a.OpenSource(opening, v.given)
	if err != nil {
		return agent.Failure(err)
	}
	defer session.Close()
	task.NoSkill = true
	return session.Run(ctx, task)
}

// A PictureRequest asks where selectors land on a page.
type PictureRequest struct {
	Page
	Selectors map[string]string `json:"selectors,omitempty"` // by label
}

// A PictureResult is a page as the browser draws it.
type PictureResult struct {
	Verdict
	PNG []byte `json:"png,omitempty"`
	// Undrawn lists the labels that have no box, such as that of a value in a meta element.
	Undrawn []string `json:"undrawn,omitempty"`
}

// Picture draws a page with a labelled box round each match of the selectors.
func (s *Service) Picture(ctx context.Context, request PictureRequest) (*PictureResult, error) {
	selectors, err := compileAll(request.Selectors)
	if err != nil {
		return nil, err
	}
	a, err := s.Agent()
	if err != nil {
		return nil, err
	}
	ctx, done, err := s.admit(ctx, s.tasks)
	if err != nil {
		return nil, err
	}
	defer done()
	request.Render = load.Always
	v, err := s.visit(ctx, s.config.Loader, request.Page)
	if err != nil {
		return nil, err
	}
	result := &PictureResult{Verdict: Verdict{Source: v.shown(), Status: page.OK, Stamp: v.stamp()}}
	tab, err := v.open(ctx, a.Browser)
	if err == nil {
		defer tab.Close()
		result.PNG, result.Undrawn, err = tab.Picture(ctx, selectors)
	}
	if err != nil {
		result.Status, result.Error = page.Error, err.Error()
	}
	return result, nil
}

func (v *visit) open(ctx context.Context, browser *chromium.Browser) (*chromium.Tab, error) {
	if v.given != nil {
		return browser.OpenSource(ctx, v.given)
	}
	return browser.Open(v.own.attach(ctx, v.address), v.address)
}

func compileAll(selectors map[string]string) (compiled map[string]*page.Selector, err error) {
	if len(selectors) > read.MaxFields {
		return nil, Invalid("there are %d selectors, over the limit of %d", len(selectors), read.MaxFields)
	}
	compiled = map[string]*page.Selector{}
	for label, selector := range selectors {
		if compiled[label], err = page.Compile(selector); err != nil {
			return nil, Invalid("selector %q: %w", label, err)
		}
	}
	return compiled, nil
}
