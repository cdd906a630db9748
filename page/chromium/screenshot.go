package chromium

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
)

const screenshotLimit = 10 * time.Second

// Screenshot returns a PNG of the part of the page that is in view.
func (t *Tab) Screenshot(ctx context.Context) ([]byte, error) {
	return t.screenshot(ctx, cdppage.CaptureScreenshotParams{})
}

func (t *Tab) screenshot(ctx context.Context, params cdppage.CaptureScreenshotParams) ([]byte, error) {
	params.OptimizeForSpeed = new(true)
	shot, err := cdp.Call(ctx, t.main, cdppage.CaptureScreenshot, params)
	if err != nil {
		return nil, fmt.Errorf("take a screenshot: %w", err)
	}
	return shot.Data, nil
}
