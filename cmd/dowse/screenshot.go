package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/load"
)

// saveScreenshot writes a PNG of the page with a labelled box round whatever
// each selector matches. A file is drawn with no network.
func saveScreenshot(ctx context.Context, file string, loader load.Loader, address string, selectors map[string]string) error {
	compiled := map[string]*page.Selector{}
	for name, text := range selectors {
		selector, err := page.Compile(text)
		if err != nil {
			return err
		}
		compiled[name] = selector
	}
	tab, err := openInBrowser(ctx, loader, address)
	if err != nil {
		return fmt.Errorf("--screenshot: %w", err)
	}
	defer tab.Close()
	picture, undrawn, err := tab.Picture(ctx, compiled)
	if err != nil {
		return fmt.Errorf("--screenshot: %w", err)
	}
	if len(undrawn) > 0 {
		fmt.Fprintf(os.Stderr, "dowse: the screenshot has no box for %s, which the browser does not draw\n", strings.Join(undrawn, ", "))
	}
	if err := os.WriteFile(file, picture, 0o666); err != nil {
		return fmt.Errorf("--screenshot: %w; name a file in a folder that you can write to", err)
	}
	return nil
}

func openInBrowser(ctx context.Context, loader load.Loader, address string) (*chromium.Tab, error) {
	browser, ok := loader.Renderer.(*chromium.Browser)
	switch {
	case !ok:
		return nil, chromium.ErrNotFound
	case address == "-":
		return nil, errors.New("standard input cannot be read twice; save the page to a file first")
	case load.IsURL(address):
		return browser.Open(ctx, address)
	}
	loader.Render = load.Never
	source, err := loader.Load(ctx, page.Request{Address: address})
	if err != nil {
		return nil, err
	}
	return browser.OpenSource(ctx, source)
}
