package api

import (
	"context"
	"time"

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

// Run does a browse task in a tab of its own. It uploads no file unless the service is local.
func (s *Service) Run(ctx context.Context, request RunRequest) (*agent.Result, error) {
	result, tab, err := s.RunAndKeep(ctx, request)
	if tab != nil {
		tab.Close()
	}
	return result, err
}

// RunAndKeep is [Service.Run] for a caller who goes on with the tab, and closes it.
// The tab is nil if none could be opened.
func (s *Service) RunAndKeep(ctx context.Context, request RunRequest) (*agent.Result, *agent.Session, error) {
	task := request.Task
	start := Page{URL: task.URL, HTML: request.HTML, BaseURL: request.BaseURL}
	start.Credentials = request.Credentials
	v, err := s.visit(ctx, s.config.Loader, start)
	if err != nil {
		return nil, nil, err
	}
	if err := task.Validate(); err != nil {
		return nil, nil, Invalid("%w", err)
	}
	a, err := s.Agent()
	if err != nil {
		return nil, nil, err
	}
	if err := s.tasks.enter(); err != nil {
		return nil, nil, err
	}
	defer s.tasks.leave()
	if !s.config.Local {
		task.Files = nil
		if task.Timeout <= 0 || task.Timeout > s.config.Timeout {
			task.Timeout = s.config.Timeout
		}
	}
	var tab *agent.Session
	if v.given == nil {
		ctx = v.own.attach(ctx, v.address)
		tab, err = a.NewSession(ctx, v.address)
	} else {
		opening, cancel := s.limit(ctx)
		defer cancel()
		tab, err = a.OpenSource(opening, v.given)
		task.NoSkill, task.NeedsPage = true, true
	}
	if err != nil {
		return agent.Failure(err), nil, nil
	}
	result := tab.RunOnce(ctx, task)
	s.count(result.Usage)
	return result, tab, nil
}

// A LookRequest asks for a page's controls as a task sees them.
type LookRequest struct {
	URL     string
	Picture bool          // with the controls numbered
	Timeout time.Duration // once the browser is up; 0 sets none
}

// Look opens a page in a tab of its own, and returns its controls and, if asked, a PNG.
func (s *Service) Look(ctx context.Context, request LookRequest) (view *agent.View, png []byte, err error) {
	a, err := s.Agent()
	if err != nil {
		return nil, nil, err
	}
	ctx, done, err := s.admit(ctx, s.tasks)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	tab, err := a.NewSession(ctx, request.URL)
	if err != nil {
		return nil, nil, err
	}
	defer tab.Close()
	if request.Timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, request.Timeout)
		defer cancel()
	}
	if request.URL != "" {
		if err := tab.Navigate(ctx, request.URL); err != nil {
			return nil, nil, err
		}
	}
	view, err = tab.Look(ctx)
	if err == nil && request.Picture {
		png, err = tab.Screenshot(ctx, true)
	}
	return view, png, err
}

// A PictureRequest asks where selectors land on a page.
type PictureRequest struct {
	Page
	Selectors map[string]string `json:"selectors,omitempty"` // by label
}

// A PictureResult is a page as the browser draws it.
type PictureResult struct {
	Receipt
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
	var result PictureResult
	tab, err := v.open(ctx, a.Browser)
	if err == nil {
		defer tab.Close()
		result.PNG, result.Undrawn, err = tab.Picture(ctx, selectors)
	}
	result.Receipt = v.receipt(page.OK, err)
	return &result, nil
}

// open shows the page in a new tab. A file is drawn with no network.
func (v *visit) open(ctx context.Context, browser *chromium.Browser) (*chromium.Tab, error) {
	if v.given == nil && load.IsURL(v.address) {
		return browser.Open(v.own.attach(ctx, v.address), v.address)
	}
	v.Render = load.Never
	source, err := v.get(ctx, page.Request{Address: v.address})
	if err != nil {
		return nil, err
	}
	return browser.OpenSource(ctx, source)
}

func compileAll(selectors map[string]string) (compiled map[string]*page.Selector, err error) {
	if len(selectors) > read.MaxFields {
		return nil, Invalid("there are %d selectors, over the limit of %d", len(selectors), read.MaxFields)
	}
	compiled = map[string]*page.Selector{}
	for label, selector := range selectors {
		compiled[label], err = page.Compile(selector)
		if err != nil {
			return nil, Invalid("selector %q: %w", label, err)
		}
	}
	return compiled, nil
}
