package chromium

import (
	"context"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/dowse/dowse/page"
)

// Check starts the browser, has it run a script and describes it.
func (b *Browser) Check(ctx context.Context) (description string, err error) {
	p, err := b.acquire(ctx, nil)
	if err != nil {
		return "", err
	}
	defer b.release(p)
	version, err := cdp.Call(ctx, p.browser, browser.GetVersion, cdp.Empty{})
	if err != nil {
		return "", err
	}
	source, err := b.RenderSource(ctx, &page.Source{Body: []byte(`<script>document.title = 6 * 7</script>`)}, nil)
	if err != nil {
		return "", err
	}
	if head, err := source.Head(); err != nil || head.Title != "42" {
		return "", fmt.Errorf("%s runs no scripts; allow JavaScript in its settings or policies", version.Product)
	}
	if b.options.CDP == "" && os.Geteuid() == 0 {
		return version.Product + " renders pages, without its sandbox since dowse runs as root", nil
	}
	return version.Product + " renders pages", nil
}
