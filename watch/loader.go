package watch

import (
	"context"
	"errors"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
)

// Browse does a task from an address on, and returns the page where it ended.
type Browse func(ctx context.Context, address string, task Task) (*page.Source, decide.Usage, error)

// Connect opens the line for one check of a watch that has a proxy or a profile.
type Connect func(ctx context.Context, address string, access Access) (Line, error)

// A Line loads pages through a watch's proxy or with its profile, and sends its headers and cookies.
type Line struct {
	Loader page.Loader
	Browse Browse // nil where there is no browser
	Close  func()
}

// A checkLoader is the [page.Loader] of one check. It does a watch's task once, however often the page is asked for.
type checkLoader struct {
	spec *Spec
	line Line

	last  *page.Source
	usage decide.Usage
}

// loaderFor returns a loader whose line must be closed.
func (s *Service) loaderFor(ctx context.Context, spec *Spec) (*checkLoader, error) {
	if !spec.Detours() {
		return &checkLoader{spec: spec, line: Line{s.config.Reader.Loader, s.config.Browse, func() {}}}, nil
	} else if s.config.Connect == nil {
		return nil, errors.New("this service cannot use the watch's proxy or profile; run it with dowse serve")
	}
	line, err := s.config.Connect(ctx, spec.URL, spec.Access)
	return &checkLoader{spec: spec, line: line}, err
}

func (l *checkLoader) Load(ctx context.Context, request page.Request) (source *page.Source, err error) {
	if !l.spec.Detours() {
		ctx = fetch.Attach(ctx, l.spec.URL, l.spec.Headers, l.spec.Cookies)
	}
	if l.spec.Browse != nil {
		return l.browse(ctx, request.Address)
	}
	mustRender := l.spec.Render || l.spec.Profile != ""
	request.Render = request.Render || mustRender
	source, err = l.line.Loader.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	// The served page would differ from the rendered one that it is compared with.
	if mustRender && !source.Rendered() {
		return nil, errors.New("the page could not be read in a browser; check that Chromium is installed and starts")
	}
	l.last = source
	return source, nil
}

func (l *checkLoader) browse(ctx context.Context, address string) (_ *page.Source, err error) {
	if l.line.Browse == nil {
		return nil, errors.New(
			"the watch has a browse goal and this service has no browse agent; run it with dowse serve",
		)
	}
	if l.last == nil {
		l.last, l.usage, err = l.line.Browse(ctx, address, *l.spec.Browse)
	}
	return l.last, err
}

// CanRender passes on what the line knows, which saves a reader a second load.
func (l *checkLoader) CanRender(address string) bool {
	inner, knows := l.line.Loader.(interface{ CanRender(address string) bool })
	return l.spec.Browse != nil || !knows || inner.CanRender(address)
}
