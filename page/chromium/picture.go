package chromium

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"slices"

	cdppage "github.com/chromedp/cdproto/page"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/dowse/dowse/page"
)

const (
	maxPictureSide = 16000 // the largest surface that Chromium draws, in pixels
	pictureMargin  = 120
	labelSize      = 13
	frameWidth     = 2
)

// A Mark is a labelled box on a picture, in CSS pixels from its top left.
type Mark struct {
	Label string
	Box   page.Box
}

// Picture settles the tab and returns a PNG of the page, down to the last
// value, with a labelled box round each match of the named selectors. undrawn
// lists the names with no match on show, such as a value in a meta element.
func (t *Tab) Picture(
	ctx context.Context, selectors map[string]*page.Selector,
) (picture []byte, undrawn []string, err error) {
	err = t.browser.limited(ctx, func(ctx context.Context) error {
		picture, undrawn, err = t.picture(ctx, selectors)
		return err
	})
	return picture, undrawn, err
}

//go:embed uncover.js
var uncoverScript string

// pose reads the tab once its layout has come to rest, and then clears the view of it. ready may be nil.
func (t *Tab) pose(ctx context.Context, ready func(*page.Source) bool) (*Snapshot, error) {
	if err := t.Settle(ctx, ready); err != nil {
		return nil, err
	}
	// Pictures that arrive late move the values.
	const loaded = `document.readyState === "complete" || new ` +
		`Promise((done) => { addEventListener("load", () => done()); setTimeout(done, 3000) })`
	if err := t.main.evaluate(ctx, 0, loaded, nil); t.fatal(ctx, err) {
		return nil, err
	}
	snapshot, err := t.read(ctx, nil)
	if err != nil || t.borrowed { // the user's own tab stays as it is
		return snapshot, err
	}
	if err := t.main.evaluate(ctx, 0, "("+uncoverScript+")()", nil); t.fatal(ctx, err) {
		return nil, err
	}
	return snapshot, nil
}

func (t *Tab) picture(ctx context.Context, selectors map[string]*page.Selector) ([]byte, []string, error) {
	snapshot, err := t.pose(ctx, func(source *page.Source) bool { return matchesAll(source, selectors) })
	if err != nil {
		return nil, nil, err
	}
	p, err := snapshot.Source.Parse()
	if err != nil {
		return nil, nil, err
	}
	marks, undrawn := marksOf(p, selectors)
	area := pictureArea(snapshot.Main, marks)
	shot, err := t.screenshot(ctx, cdppage.CaptureScreenshotParams{Clip: area, CaptureBeyondViewport: new(true)})
	if err == nil {
		shot, err = DrawMarks(shot, float32(area.Width), marks)
	}
	return shot, undrawn, err
}

func matchesAll(source *page.Source, selectors map[string]*page.Selector) bool {
	p, err := source.Parse()
	return err == nil && !slices.ContainsFunc(slices.Collect(maps.Values(selectors)), func(s *page.Selector) bool {
		return len(s.All(p.Root)) == 0
	})
}

func marksOf(p *page.Page, selectors map[string]*page.Selector) (marks []Mark, undrawn []string) {
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		before := len(marks)
		for _, n := range selectors[name].All(p.Root) {
			box := p.Element(n).Box
			if box != nil && box.Width > 0 && box.Height > 0 && box.X+box.Width > 0 && box.Y < maxPictureSide {
				marks = append(marks, Mark{name, *box})
			}
		}
		if len(marks) == before {
			undrawn = append(undrawn, name)
		}
	}
	return marks, undrawn
}

func pictureArea(main *Frame, marks []Mark) *cdppage.Viewport {
	var width, height float32 = windowWidth, windowHeight
	for _, mark := range marks {
		width, height = max(width, mark.Box.X+mark.Box.Width), max(height, mark.Box.Y+mark.Box.Height+pictureMargin)
	}
	return &cdppage.Viewport{
		Width:  float64(min(width, main.Width, 2*windowWidth)),
		Height: float64(min(height, main.Height, maxPictureSide)), Scale: 1,
	}
}

// DrawMarks draws labelled boxes on a PNG that is so many CSS pixels wide.
// Marks with one label share a colour.
func DrawMarks(picture []byte, cssWidth float32, marks []Mark) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, fmt.Errorf("decode the screenshot: %w", err)
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Rect, decoded, image.Point{}, draw.Src)
	scale := float32(canvas.Rect.Dx()) / cssWidth
	face, err := labelFace(scale)
	if err != nil {
		return nil, err
	}
	palette := [...]color.RGBA{
		{214, 0, 86, 255}, {0, 98, 214, 255}, {0, 128, 62, 255},
		{184, 84, 0, 255}, {118, 44, 200, 255}, {0, 122, 138, 255},
	}
	inks := map[string]image.Image{}
	for _, mark := range marks {
		if inks[mark.Label] == nil {
			inks[mark.Label] = image.NewUniform(palette[len(inks)%len(palette)])
		}
		b := mark.Box
		inner := image.Rect(int(b.X*scale), int(b.Y*scale), int((b.X+b.Width)*scale), int((b.Y+b.Height)*scale))
		outer := inner.Inset(-int(frameWidth*scale + 0.5))
		drawFrame(canvas, outer, inner, inks[mark.Label])
		drawLabel(canvas, outer, mark.Label, face, inks[mark.Label])
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}

func labelFace(scale float32) (font.Face, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{
		Size: float64(labelSize * scale), DPI: 72, Hinting: font.HintingFull,
	})
}

func drawFrame(canvas *image.RGBA, outer, inner image.Rectangle, ink image.Image) {
	for _, side := range []image.Rectangle{
		{outer.Min, image.Pt(outer.Max.X, inner.Min.Y)}, {image.Pt(outer.Min.X, inner.Max.Y), outer.Max},
		{outer.Min, image.Pt(inner.Min.X, outer.Max.Y)}, {image.Pt(inner.Max.X, outer.Min.Y), outer.Max},
	} {
		draw.Draw(canvas, side, ink, image.Point{}, draw.Src)
	}
}

// drawLabel writes above a box, or below it at the top of the picture.
func drawLabel(canvas *image.RGBA, box image.Rectangle, label string, face font.Face, ink image.Image) {
	const padding = 3
	size := image.Pt(font.MeasureString(face, label).Ceil()+2*padding, face.Metrics().Height.Ceil())
	at := image.Pt(max(min(box.Min.X, canvas.Rect.Max.X-size.X), 0), box.Min.Y-size.Y)
	if at.Y < 0 {
		at.Y = box.Max.Y
	}
	draw.Draw(canvas, image.Rectangle{at, at.Add(size)}, ink, image.Point{}, draw.Src)
	pen := font.Drawer{
		Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(at.X+padding, at.Y+face.Metrics().Ascent.Ceil()),
	}
	pen.DrawString(label)
}
