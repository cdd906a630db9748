package chromium

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
)

const tabScheme = "tab://"

// TabAddress returns the address under which [Browser.Load] reads one of the
// user's tabs. id may be the start of an id, or empty if only one tab is open.
func TabAddress(id string) string { return tabScheme + id }

// TabInfo describes an open tab.
type TabInfo struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	URL   string `json:"url"`
}

// Tabs lists the browser's open tabs.
func (b *Browser) Tabs(ctx context.Context) ([]TabInfo, error) {
	p, err := b.acquire(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer b.release(p)
	return p.tabs(ctx)
}

func (p *process) tabs(ctx context.Context) ([]TabInfo, error) {
	targets, err := cdp.Call(ctx, p.browser, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return nil, fmt.Errorf("list the tabs: %w", err)
	}
	tabs := []TabInfo{}
	for _, info := range targets.TargetInfos {
		if info.Type == "page" && info.Subtype == "" && !strings.HasPrefix(info.URL, "devtools:") {
			tabs = append(tabs, TabInfo{ID: string(info.TargetID), Title: info.Title, URL: info.URL})
		}
	}
	return tabs, nil
}

// borrow attaches to the one tab whose id starts with prefix.
func (b *Browser) borrow(ctx context.Context, prefix string) (*Tab, error) {
	return b.openTab(ctx, b.options.Guard, func(t *Tab) (target.ID, error) {
		t.borrowed = true
		tabs, err := t.process.tabs(ctx)
		if err != nil {
			return "", err
		}
		tabs = slices.DeleteFunc(tabs, func(tab TabInfo) bool {
			return !strings.HasPrefix(tab.ID, strings.ToUpper(prefix))
		})
		switch len(tabs) {
		case 0:
			return "", fmt.Errorf("no open tab has the id %q; dowse tabs lists them", prefix)
		case 1:
			return target.ID(tabs[0].ID), nil
		}
		return "", fmt.Errorf("%d tabs could be meant; give --tab one of the ids that dowse tabs lists", len(tabs))
	})
}
