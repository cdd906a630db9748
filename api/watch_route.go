package api

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/watch"
)

const (
	// ownBrowsers bounds those that are started for one watch's proxy or profile.
	ownBrowsers    = 3
	proxiedClients = 256
)

// Profiles say where the logins of "dowse login" are.
type Profiles struct {
	// Dir holds a folder for each.
	Dir string
	// Own names the one that the service's own browser has open, if any.
	Own string
}

// detours are what the routes through proxies and profiles share.
type detours struct {
	clients  *lru.Cache[clientKey, *fetch.Client]
	browsers gate
	profiles sync.Map // by name, a gate for one
}

type clientKey struct {
	base  *fetch.Client
	proxy string
}

func newDetours() *detours {
	clients, _ := lru.New[clientKey, *fetch.Client](proxiedClients) // it fails only for a size under 1
	return &detours{clients: clients, browsers: make(gate, ownBrowsers)}
}

// A route loads the pages of one site with a watch's access. Close it.
type route struct {
	service *Service
	loader  load.Loader
	address string
	access  watch.Access

	// options are those of a browser of the route's own, which starts on first use. nil uses the service's.
	options *chromium.Options
	own     *chromium.Browser
	held    []gate
}

// route returns the way to an address that is otherwise like a loader's.
func (s *Service) route(ctx context.Context, base load.Loader, address string, access watch.Access) (*route, error) {
	r := &route{service: s, loader: base, address: address, access: access}
	r.loader.Files = false
	isOwn := access.Profile == s.config.Profiles.Own && access.Proxy == "" && len(access.Headers) == 0
	if !access.Detours() || isOwn {
		return r, nil
	}
	client, err := s.detours.client(ctx, base.Fetcher, access.Proxy)
	if err != nil {
		return nil, err
	}
	r.options = &chromium.Options{Guard: client.Options().Guard, Timeout: client.Options().Timeout}
	r.loader.Fetcher, r.loader.Render = client, load.Auto
	if base.Renderer != nil {
		r.loader.Renderer = loaderFunc(r.render)
	}
	if access.Profile != "" {
		return r, r.useProfile()
	}
	return r, nil
}

// client returns one that goes through a proxy, paced with base. Whoever runs the proxy is given
// none of the service's own headers and cookies, and can put no page in its cache.
func (d *detours) client(ctx context.Context, base page.Loader, proxy string) (*fetch.Client, error) {
	direct, ok := base.(*fetch.Client)
	if !ok {
		return nil, errors.New("this service fetches in a way of its own, and can use no proxy or profile")
	} else if proxy == "" {
		return direct, nil
	}
	key := clientKey{direct, proxy}
	if client, known := d.clients.Get(key); known {
		return client, nil
	}
	own := direct.Options()
	guard, err := own.Guard.Through(ctx, proxy)
	if err != nil {
		return nil, err
	}
	client := fetch.New(fetch.Options{
		Guard: guard, Timeout: own.Timeout, Attempts: own.Attempts,
		Delay: own.Delay, Pacer: own.Pacer, Robots: own.Robots,
	})
	d.clients.Add(key, client)
	return client, nil
}

func (r *route) useProfile() error {
	folder := filepath.Join(r.service.config.Profiles.Dir, r.access.Profile)
	if _, err := os.Stat(folder); err != nil || r.service.config.Profiles.Dir == "" {
		return Invalid(`this machine does not have the watch's profile; sign in on it with "dowse login"`)
	}
	// Headers that come with a request would get it a tab without the profile's cookies.
	r.options.Profile, r.options.HeaderSites = folder, []string{r.address}
	r.options.Header, r.loader.Render = fetch.HeaderOf(r.access.Headers), load.Always
	return nil
}

type loaderFunc func(context.Context, page.Request) (*page.Source, error)

func (f loaderFunc) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	return f(ctx, request)
}

// attach returns the context in which the route's headers and cookies are sent.
func (r *route) attach(ctx context.Context) context.Context {
	if r.access.Profile != "" {
		return ctx
	}
	return fetch.Attach(ctx, r.address, r.access.Headers, r.access.Cookies)
}

// Load implements [page.Loader].
func (r *route) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	return r.loader.Load(r.attach(ctx), request)
}

// CanRender is that of [load.Loader].
func (r *route) CanRender(address string) bool { return r.loader.CanRender(address) }

func (r *route) render(ctx context.Context, request page.Request) (*page.Source, error) {
	browser, err := r.browser(ctx)
	if err != nil {
		return nil, err
	}
	return browser.Load(ctx, request)
}

// browser waits for the route's turn at its profile, which admits one browser at a time, and for room.
func (r *route) browser(ctx context.Context) (*chromium.Browser, error) {
	a, err := r.service.Agent()
	switch {
	case err != nil:
		return nil, err
	case r.options == nil:
		return a.Browser, nil
	case r.own != nil:
		return r.own, nil
	}
	gates := []gate{r.service.detours.browsers}
	if r.access.Profile != "" {
		turn, _ := r.service.detours.profiles.LoadOrStore(r.access.Profile, make(gate, 1))
		gates = []gate{turn.(gate), gates[0]}
	}
	for _, g := range gates {
		select {
		case g <- struct{}{}:
			r.held = append(r.held, g)
		case <-ctx.Done():
			r.close()
			return nil, context.Cause(ctx)
		}
	}
	r.own = chromium.New(*r.options)
	return r.own, nil
}

func (r *route) close() {
	if r.own != nil {
		r.own.Close()
	}
	for _, g := range r.held {
		g.leave()
	}
	r.own, r.held = nil, nil
}

// connectWatch is the [watch.Connect] of the service.
func (s *Service) connectWatch(ctx context.Context, address string, access watch.Access) (watch.Line, error) {
	r, err := s.route(ctx, s.config.Crawler, address, access)
	if err != nil {
		return watch.Line{}, err
	}
	return watch.Line{Loader: s.Budget.Loader(r), Browse: r.browse, Close: r.close}, nil
}
