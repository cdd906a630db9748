package main

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
)

// networkFlags say where dowse may connect and what it sends.
type networkFlags struct {
	headers      []string
	cookies      string
	proxy        string
	timeout      time.Duration
	allowHosts   []string
	allowPrivate bool
}

func (f *networkFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.headers, "header", "H", nil,
		"send a `header`: 'Name: value' to a site that you typed, or 'https://host Name: value' (repeatable)")
	flags.StringVar(&f.cookies, "cookies", "", "send the cookies in this Netscape-format `file`")
	flags.StringVar(&f.proxy, "proxy", "", "connect through this http, https or socks5 `URL`")
	flags.DurationVar(&f.timeout, "timeout", fetch.DefaultTimeout, "give up on a request after this long")
	flags.StringSliceVar(&f.allowHosts, "allow-host", nil, "reach only this `host`, or *.host (repeatable)")
	flags.BoolVar(&f.allowPrivate, "allow-private", false, "reach loopback and private addresses that you did not type")
}

// options returns the fetcher's settings, with the guard. typed are the
// addresses that the user gave.
func (f *networkFlags) options(typed []string) (fetch.Options, error) {
	guard, guardErr := egress.New(egress.Policy{
		Typed: typed, AllowHosts: f.allowHosts, AllowPrivate: f.allowPrivate, Proxy: f.proxy,
	})
	header, sited, headerErr := fetch.ParseSiteHeaders(f.headers)
	if len(typed) == 0 {
		headerErr = f.checkSites()
	}
	cookies, cookiesErr := f.readCookies()
	err := errors.Join(guardErr, headerErr, cookiesErr)
	if f.timeout < 0 {
		err = errors.New("--timeout cannot be negative; write it like 30s")
	}
	return fetch.Options{
		Guard: guard, Header: header, HeaderSites: typed, SiteHeaders: sited, Cookies: cookies, Timeout: f.timeout,
	}, usage(err)
}

// publicHeaders are those that every site gets in any case, and so are no secret.
var publicHeaders = []string{"Accept", "Accept-Language", "User-Agent"}

// checkSites is for a command whose pages others name, where a header with no site would go to any of them.
func (f *networkFlags) checkSites() error {
	header, _, err := fetch.ParseSiteHeaders(f.headers)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if !slices.Contains(publicHeaders, name) {
			return fmt.Errorf("the header %s would go to every site that a caller or a watch names; "+
				"put its site first, like --header 'https://shop.example.com %[1]s: ...'", name)
		}
	}
	return err
}

func (f *networkFlags) readCookies() ([]*http.Cookie, error) {
	if f.cookies == "" {
		return nil, nil
	}
	file, err := readFile(f.cookies, maxSettingsBytes)
	if err != nil {
		return nil, fmt.Errorf("--cookies takes a Netscape-format file: %w", err)
	}
	cookies, err := fetch.ParseCookies(file)
	if err != nil {
		return nil, fmt.Errorf("cookie file %s: %w", f.cookies, err)
	}
	return cookies, nil
}

// loadFlags are those of every command that takes pages.
type loadFlags struct {
	network networkFlags
	browser browserFlags
	urls    []string
	baseURL string
	render  load.Mode

	// A command that loads many pages sets these before configure.
	delay  time.Duration
	robots bool
	pacer  fetch.Pacer
}

func (f *loadFlags) add(cmd *cobra.Command) {
	f.render = load.Auto
	flags := cmd.Flags()
	flags.StringArrayVar(&f.urls, "url", nil, "a page's `URL`, in place of an argument")
	flags.StringVar(&f.baseURL, "base-url", "", "the `URL` that a file came from, for its links; never fetched")
	flags.Var(&f.render, "render", "use a browser: auto, always or never")
	f.network.add(cmd)
	f.browser.add(cmd)
}

// addresses returns the pages that --url and the arguments name: at least one.
func (f *loadFlags) addresses(args []string) ([]string, error) {
	for _, address := range f.urls {
		if !load.IsURL(address) {
			return nil, misused("--url %s has no scheme; write it like https://example.com/page",
				page.Masked(address))
		}
	}
	addresses := slices.Concat(f.urls, args)
	if tab, ok := f.browser.openTab(); ok && len(addresses) == 0 {
		return []string{tab}, nil
	} else if f.browser.tab != "" {
		return nil, misused("--tab reads a tab where it stands; give no page beside it")
	}
	if len(addresses) == 0 {
		return nil, misused("no page is given; name a URL, a file, or - for standard input")
	}
	if first := slices.Index(addresses, "-"); first >= 0 && slices.Contains(addresses[first+1:], "-") {
		return nil, misused("standard input holds one page; give - once")
	}
	return addresses, nil
}

// configure returns the settings of a service for the user, which trusts the hosts of the
// given addresses, and the function that releases it. It starts nothing.
func (f *loadFlags) configure(addresses []string) (config api.Config, release func(), err error) {
	base, err := page.ParseBaseURL(f.baseURL)
	if err != nil {
		return config, nil, usage(err)
	}
	options, err := f.network.options(addresses)
	if err != nil {
		return config, nil, err
	}
	options.Delay, options.Robots, options.Pacer = f.delay, f.robots, f.pacer
	browser, err := f.browser.open(options)
	if err != nil {
		return config, nil, err
	}
	var warned sync.Once
	loader := load.Loader{
		Fetcher:  fetch.New(options),
		Renderer: browser,
		Render:   f.render,
		Files:    slices.ContainsFunc(addresses, func(address string) bool { return !load.IsURL(address) }),
		BaseURL:  base,
		Warn:     func(err error) { warned.Do(func() { fmt.Fprintln(os.Stderr, "dowse:", err) }) },
	}
	err = f.browser.insist(&loader, addresses)
	return api.Config{
		Local: true, Loader: loader, Crawler: loader, Delay: f.delay,
		Guard: options.Guard, Agent: &agent.Agent{Browser: browser},
	}, browser.Close, err
}

// servePage returns the one page that a command is given, and a service that can load it.
func (f *loadFlags) servePage(cmd *cobra.Command, args []string) (_ *api.Service, _ api.Page, release func(), _ error) {
	addresses, err := f.addresses(args)
	if err != nil {
		return nil, api.Page{}, nil, err
	}
	if len(addresses) > 1 {
		return nil, api.Page{}, nil, misused("%s takes one page, and %d are given",
			cmd.Name(), len(addresses))
	}
	config, release, err := f.configure(addresses)
	return api.New(config), api.Page{URL: addresses[0]}, release, err
}
