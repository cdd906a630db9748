package api

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
)

// A Page names what to read: one of URL, HTML and Source.
type Page struct {
	URL  string `json:"url,omitempty"`
	HTML string `json:"html,omitempty"`
	// Bytes is the markup if HTML is empty. It is not copied, so it must not change during the call.
	Bytes []byte `json:"-"`
	// BaseURL says where HTML came from, and is never fetched.
	BaseURL string `json:"base_url,omitempty"`
	// Source is a page that the caller has loaded, such as an open tab.
	Source *page.Source `json:"-"`
	Loading
}

// Lend sets Bytes to markup that the caller will reuse after the call. Set Render first.
func (p *Page) Lend(html []byte) {
	p.Bytes = html
	if p.Render == load.Always {
		p.Bytes = slices.Clone(html) // a browser may still hold it after the call
	}
}

// Loading says how a page is got.
type Loading struct {
	// Render says when to use a browser. HTML is rendered only with "always", and offline.
	Render load.Mode `json:"render,omitempty"`
	// MaxAge allows a response that was fetched at most this many seconds ago.
	MaxAge int `json:"max_age,omitempty"`
	Credentials
}

// A Stamp says how old a result is.
type Stamp struct {
	// ReadAt is when the site last gave or confirmed the page, or else when the request came.
	ReadAt time.Time `json:"read_at,omitzero"`
}

// A visit is the loader of one request. It notes when its page was fetched. Close it after a load.
type visit struct {
	load.Loader
	address string
	given   *page.Source // the answer to every load, if set
	maxAge  time.Duration
	own     Credentials
	readAt  time.Time // zero for a local service
	arrived bool
	final   string // where a redirect led the first load
	claim   *budget.Claim
}

// withVisit admits a request for a page, and calls use within the time limit.
func (s *Service) withVisit(
	ctx context.Context, loader load.Loader, p Page, use func(context.Context, *visit) error,
) error {
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return err
	}
	defer done()
	v, err := s.visit(ctx, loader, p)
	if err != nil {
		return err
	}
	defer v.close()
	return use(ctx, v)
}

// visit checks a page and prepares to load it.
func (s *Service) visit(ctx context.Context, loader load.Loader, p Page) (*visit, error) {
	v, err := s.newVisit(loader, p.Loading)
	if err != nil {
		return nil, err
	}
	if p.HTML != "" {
		p.Bytes = []byte(p.HTML)
	}
	switch {
	case p.URL != "" && (len(p.Bytes) > 0 || p.Source != nil):
		return nil, Invalid("give url or html, not both; base_url says where html came from")
	case p.URL == "" && p.given():
		return nil, Invalid("headers and cookies go with url; leave them out beside html")
	case p.Source != nil:
		v.given = p.Source
	case len(p.Bytes) > 0:
		base, err := page.ParseBaseURL(p.BaseURL)
		if err != nil {
			return nil, Invalid("%w", err)
		}
		v.given, err = page.NewSource(p.Bytes, "", base)
		if err != nil {
			return nil, Invalid("html: %w", err)
		}
	case s.config.Local:
		v.address = p.URL // the loader judges it
		return v, nil
	case p.URL == "":
		return nil, Invalid("no page is given; send url, or html with its base_url")
	case p.BaseURL != "":
		return nil, Invalid("base_url goes with html; leave it out beside url")
	default:
		v.address = p.URL
		return v, s.CheckURL(ctx, p.URL)
	}
	if p.Render != load.Always {
		v.Render = load.Never
	}
	return v, nil
}

func (s *Service) newVisit(loader load.Loader, loading Loading) (*visit, error) {
	if loading.MaxAge < 0 {
		return nil, Invalid("max_age cannot be negative; give seconds, or leave it out")
	}
	if err := loading.check(); err != nil {
		return nil, err
	}
	if loading.Render != "" && loading.Render != load.Auto {
		if err := loader.Render.Set(string(loading.Render)); err != nil {
			return nil, Invalid("render %q is not known; %w", loading.Render, err)
		}
	}
	if loader.Render == load.Always && loader.Renderer == nil {
		return nil, ErrNoBrowser
	}
	maxAge := time.Duration(min(loading.MaxAge, math.MaxInt32)) * time.Second
	v := &visit{Loader: loader, maxAge: maxAge, own: loading.Credentials, claim: s.Budget.Claim()}
	if !s.config.Local {
		v.readAt = time.Now()
	}
	return v, nil
}

// CheckURL refuses an address that is no http or https URL with [ErrInvalid],
// and one that the guard rules out with [egress.ErrRefused].
func (s *Service) CheckURL(ctx context.Context, address string) error {
	u, err := url.Parse(address)
	if err != nil || egress.CheckScheme(u) != nil {
		return Invalid("url must be an http or https address; write it like https://example.com/page")
	}
	return s.config.Guard.CheckURL(ctx, u)
}

// Load implements [page.Loader]. It returns once there is room to parse the page.
func (v *visit) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	source, err := v.claim.Load(ctx, func(ctx context.Context) (*page.Source, error) { return v.get(ctx, request) })
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return source, nil
}

func (v *visit) get(ctx context.Context, request page.Request) (*page.Source, error) {
	if v.given != nil {
		if renderer, ok := v.Renderer.(load.SourceRenderer); ok && v.Render == load.Always && !v.given.Rendered() {
			return renderer.RenderSource(ctx, v.given, request.Ready)
		}
		return v.given, nil
	}
	source, err := v.Loader.Load(fetch.WithMaxAge(v.own.attach(ctx, v.address), v.maxAge), request)
	if err != nil {
		return nil, err
	}
	if !v.readAt.IsZero() {
		v.readAt = cmp.Or(source.FetchedAt, time.Now())
	}
	if !v.arrived {
		v.arrived, v.final = true, page.FinalURL(request.Address, source)
	}
	return source, nil
}

// close gives back the room of the last page that was loaded.
func (v *visit) close() { v.claim.Release() }

func (v *visit) stamp() Stamp { return Stamp{v.readAt.UTC().Truncate(time.Millisecond)} }

// shown returns the address as a result names it, with no password.
func (v *visit) shown() string { return page.Shown(v.address) }

// parse returns the whole page, or the status and the cause of there being none.
func (v *visit) parse(ctx context.Context) (*page.Page, page.Status, error) {
	source, err := v.Load(ctx, page.Request{Address: v.address})
	if err != nil {
		return nil, page.Error, err
	}
	status, err := source.Status()
	if err == nil && status != page.OK {
		err = fmt.Errorf("status %s: %s", status, status.Advice())
	}
	if err != nil {
		return nil, status, err
	}
	p, err := source.Parse()
	return p, status, err
}

// A Receipt says which page was loaded, when, and whether its content could be read.
type Receipt struct {
	Source   string      `json:"source,omitempty"`
	FinalURL string      `json:"final_url,omitempty"` // after a redirect
	Status   page.Status `json:"status"`
	Error    string      `json:"error,omitempty"`
	Stamp
}

func (v *visit) receipt(status page.Status, err error) Receipt {
	receipt := Receipt{Source: v.shown(), FinalURL: v.final, Status: status, Stamp: v.stamp()}
	if err != nil {
		receipt.Error = err.Error()
	}
	if err != nil && status == page.OK {
		receipt.Status = page.Error
	}
	return receipt
}
