package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
)

// browserFlags choose which browser renders pages.
type browserFlags struct {
	cdp, tab, profile string
	headed            bool

	cmd *cobra.Command
}

func (f *browserFlags) add(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.cdp, "cdp", "", "use your own running browser: auto, or its debugging `URL` or port")
	flags.StringVar(&f.tab, "tab", "", "with --cdp, use the open tab with this `ID` (see dowse tabs)")
	flags.StringVar(&f.profile, "profile", "", "render with the logins kept under this `NAME` (see dowse login)")
	flags.BoolVar(&f.headed, "headed", false, "show the browser's window")
	cmd.MarkFlagsMutuallyExclusive("cdp", "profile")
	cmd.MarkFlagsMutuallyExclusive("cdp", "headed")
}

// insist has every page rendered if a particular browser was asked for.
func (f *browserFlags) insist(loader *load.Loader, addresses []string) error {
	if f.cdp == "" && f.profile == "" && !f.headed {
		return nil
	}
	if loader.Render == load.Never {
		return misused("--cdp, --profile and --headed need the browser; leave them out, or leave out --render never")
	}
	loader.Render = load.Always
	if tab, _ := f.openTab(); slices.Contains(addresses, tab) {
		loader.Fetcher = nil // an open tab is not requested, so robots.txt and pacing do not apply
	}
	return nil
}

// openTab returns the address of the user's tab, for a command given no page.
func (f *browserFlags) openTab() (address string, ok bool) {
	return chromium.TabAddress(f.tab), f.cdp != "" || f.tab != ""
}

// open returns a browser that starts on first use and connects as the fetcher
// does: the same guard, headers, cookies and timeout. Close it.
func (f *browserFlags) open(network fetch.Options) (_ *chromium.Browser, err error) {
	options := chromium.Options{
		Guard: network.Guard, Header: network.Header, HeaderSites: network.HeaderSites, Cookies: network.Cookies,
		Timeout: network.Timeout, Tab: f.tab, Headed: f.headed, Screenshots: f.cmd != nil && modelSees(f.cmd),
		SiteHeaders: network.SiteHeaders,
	}
	if f.tab != "" && f.cdp == "" {
		return nil, misused("--tab needs --cdp, the debugging address of the browser that has the tab")
	}
	options.CDP, err = debuggingURL(f.cdp)
	if err != nil {
		return nil, usage(err)
	}
	options.Profile, err = profileFolder(f.profile)
	if err != nil {
		return nil, err
	}
	return chromium.New(options), nil
}

// debuggingURL takes "auto", a port, a host and port, or a URL.
func debuggingURL(given string) (string, error) {
	address := given
	if address == "" || address == chromium.Auto {
		return address, nil
	}
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		address = "127.0.0.1:" + address
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	if u, err := url.Parse(address); err != nil || u.Port() == "" && u.Scheme != "wss" && u.Scheme != "https" {
		return "", fmt.Errorf("--cdp %q names no port; write it like http://127.0.0.1:9222, or auto", given)
	}
	return address, nil
}

func profileFolder(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || name == "." {
		return "", misused("--profile %q is not a plain name; write it like work or shop-admin", name)
	}
	dir, err := home()
	return filepath.Join(dir, "profiles", name), err
}
