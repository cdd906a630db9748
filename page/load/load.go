// Package load gets a page by whatever names it: a URL, a file or "-" for
// standard input. It decides between a plain fetch and a browser.
//
// A file is read with no network and no browser unless the mode is [Always].
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/dowse/dowse/page"
)

// A Mode says when a browser is used. It is also a command-line flag value.
type Mode string

// The modes; the zero value is Auto.
const (
	Auto   Mode = "auto" // for a fetched script shell, or when a request asks
	Always Mode = "always"
	Never  Mode = "never"
)

// Set checks and takes the name of a mode.
func (m *Mode) Set(name string) error {
	if mode := Mode(name); mode != Auto && mode != Always && mode != Never {
		return errors.New("choose auto, always or never")
	}
	*m = Mode(name)
	return nil
}

func (m Mode) String() string { return string(m) }

// Type names the flag's value in help.
func (Mode) Type() string { return "when" }

// A Loader is a [page.Loader] for every kind of address. Its zero value loads nothing.
type Loader struct {
	Fetcher  page.Loader
	Renderer page.Loader // nil when there is no browser
	Render   Mode

	// Files allows files and "-". Leave it off for addresses from a network.
	Files   bool
	Stdin   io.Reader // nil is the process's own
	BaseURL *url.URL  // where files came from; never fetched

	// Warn, if set, is told when Auto wanted a browser and did without.
	Warn func(error)

	buffer *[]byte
}

// An admitter is a fetcher whose pacing and robots.txt bind the browser too.
type admitter interface {
	Admit(ctx context.Context, address string) error
}

// A heeder is a fetcher that obeys the Retry-After of a rendered page too.
type heeder interface {
	Heed(ctx context.Context, source *page.Source)
}

// A SourceRenderer is a renderer that can run the scripts of a saved page.
type SourceRenderer interface {
	RenderSource(ctx context.Context, source *page.Source, ready func(*page.Source) bool) (*page.Source, error)
}

var errNoBrowser = errors.New("no browser is set up to render the page; read it with --render never")

// IsURL reports whether an address starts with a scheme, and so is no file.
func IsURL(address string) bool {
	scheme, _, found := strings.Cut(address, "://")
	return found && len(scheme) > 1 && !strings.ContainsAny(scheme, `/\`)
}

// Reusing returns a loader that reads every file into one buffer. It is for
// one goroutine, and a source from it is valid only until its next Load.
func (l Loader) Reusing() Loader {
	l.buffer = new([]byte)
	return l
}

// CanRender reports whether asking for a rendered page could give another page
// than a plain Load of address. Standard input cannot be loaded twice at all.
func (l Loader) CanRender(address string) bool {
	return l.Renderer != nil && l.Render != Never && l.Render != Always && IsURL(address)
}

// Load implements [page.Loader].
func (l Loader) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	switch {
	case l.Files && !IsURL(request.Address):
		return l.loadSaved(ctx, request)
	case l.Render == Always:
		return l.render(ctx, request)
	case l.Fetcher == nil:
		return nil, fmt.Errorf("cannot fetch %s: this loader reads no URLs", page.Masked(request.Address))
	case l.Render == Never || l.Renderer == nil:
		return l.Fetcher.Load(ctx, request)
	}
	return l.loadAuto(ctx, request)
}

func (l Loader) loadAuto(ctx context.Context, request page.Request) (fetched *page.Source, err error) {
	if !request.Render {
		fetched, err = l.Fetcher.Load(ctx, request)
		if err != nil || fetched.HTTPStatus >= http.StatusBadRequest || fetched.IsJSON() || !isShell(fetched.Body) {
			return fetched, err
		}
	}
	rendered, renderErr := l.render(ctx, request)
	if renderErr == nil || ctx.Err() != nil {
		return rendered, renderErr
	}
	if fetched == nil {
		fetched, err = l.Fetcher.Load(ctx, request)
	}
	if err == nil && l.Warn != nil {
		l.Warn(fmt.Errorf("read the page without running its scripts: %w", renderErr))
	}
	return fetched, err
}

// Admit applies the fetcher's robots.txt and pacing to an address that a browser will load.
func (l Loader) Admit(ctx context.Context, address string) error {
	if fetcher, ok := l.Fetcher.(admitter); ok && IsURL(address) {
		return fetcher.Admit(ctx, address)
	}
	return nil
}

func (l Loader) render(ctx context.Context, request page.Request) (*page.Source, error) {
	if l.Renderer == nil {
		return nil, errNoBrowser
	}
	if err := l.Admit(ctx, request.Address); err != nil {
		return nil, err
	}
	source, err := l.Renderer.Load(ctx, request)
	if fetcher, ok := l.Fetcher.(heeder); ok && err == nil {
		fetcher.Heed(ctx, source)
	}
	return source, err
}

func (l Loader) loadSaved(ctx context.Context, request page.Request) (*page.Source, error) {
	body, err := l.read(ctx, request.Address)
	if err != nil {
		return nil, err
	}
	source, err := page.NewSource(body, "", l.BaseURL)
	if err != nil || l.Render != Always {
		return source, err
	}
	renderer, ok := l.Renderer.(SourceRenderer)
	if !ok {
		return nil, errNoBrowser
	}
	return renderer.RenderSource(ctx, source, request.Ready)
}
