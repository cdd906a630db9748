package chromium

import (
	"context"
	"errors"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/dowse/dowse/page"
)

const drawingQuality = 85

// A Drawing is one load of a page with a picture of it, on which the boxes of its elements lie.
type Drawing struct {
	Source        *page.Source
	JPEG          []byte // nil if the page could be read but not drawn
	Width, Height float32
}

// Draw is [Browser.Load] with a picture of the whole page.
func (b *Browser) Draw(ctx context.Context, request page.Request) (*Drawing, error) {
	return b.draw(ctx, request.Ready, func(ctx context.Context) (*Tab, error) { return b.Open(ctx, request.Address) })
}

// DrawSource draws the markup of a page that was fetched. It loads the page's
// styles and pictures, but runs no script that could change what it says.
func (b *Browser) DrawSource(ctx context.Context, source *page.Source) (*Drawing, error) {
	if source.Body == nil || source.URL == nil {
		return nil, errors.New("the page was not fetched, and cannot be drawn again")
	}
	return b.draw(ctx, nil, func(ctx context.Context) (*Tab, error) {
		t, err := b.NewTab(ctx, source.URL.String())
		if err != nil {
			return nil, err
		}
		return t.show(ctx, source.URL.String(), &givenPage{body: source.Body, from: source.URL, still: true})
	})
}

func (b *Browser) draw(
	ctx context.Context, ready func(*page.Source) bool, open func(context.Context) (*Tab, error),
) (drawing *Drawing, err error) {
	err = b.limited(ctx, func(ctx context.Context) error {
		t, err := open(ctx)
		if err != nil {
			return err
		}
		defer b.inBackground(t.Close)
		drawing, err = t.draw(ctx, ready)
		return err
	})
	return drawing, err
}

func (t *Tab) draw(ctx context.Context, ready func(*page.Source) bool) (*Drawing, error) {
	snapshot, err := t.pose(ctx, ready)
	if err != nil {
		return nil, err
	}
	drawing := &Drawing{
		Source: snapshot.Source,
		Width:  min(snapshot.Main.Width, 2*windowWidth), Height: min(snapshot.Main.Height, maxPictureSide),
	}
	area := &cdppage.Viewport{Width: float64(drawing.Width), Height: float64(drawing.Height), Scale: 1}
	ctx, cancel := context.WithTimeout(ctx, screenshotLimit)
	defer cancel()
	drawing.JPEG, _ = t.screenshot(ctx, cdppage.CaptureScreenshotParams{ // the values stand without a picture
		Format: cdppage.CaptureScreenshotFormatJpeg, Quality: new(int64(drawingQuality)),
		Clip: area, CaptureBeyondViewport: new(true),
	})
	return drawing, nil
}
