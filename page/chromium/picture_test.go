package chromium

import (
	"bytes"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/dowse/dowse/page"
)

func TestPictureBoxesEachValue(t *testing.T) {
	t.Parallel()
	source, _ := page.FromHTML(`<!doctype html><meta name=sku content=K1><body style="margin:0;height:5000px">
		<p id=price style="position:absolute;margin:0;left:100px;top:2000px;
			width:200px;height:50px;background:#0f0"></p>`,
		"")
	tab, err := testBrowser(t).OpenSource(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	selectors := map[string]*page.Selector{}
	selectors["price"], _ = page.Compile("#price")
	selectors["sku"], _ = page.Compile("meta@content")
	picture, undrawn, err := tab.Picture(t.Context(), selectors)
	if err != nil || !slices.Equal(undrawn, []string{"sku"}) {
		t.Fatalf("got %v, and no box for %v; want none for sku only", err, undrawn)
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	ink, green, white := color.RGBA{214, 0, 86, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{255, 255, 255, 255}
	for _, tt := range []struct {
		what string
		x, y int
		want color.RGBA
	}{
		{"left side", 99, 2025, ink}, {"bottom side", 200, 2051, ink}, {"label", 99, 1990, ink},
		{"inside, top left", 100, 2000, green}, {"inside, bottom right", 299, 2049, green},
		{"outside", 303, 2025, white},
	} {
		if got := color.RGBAModel.Convert(decoded.At(tt.x, tt.y)); got != tt.want {
			t.Errorf("%s is %v, want %v", tt.what, got, tt.want)
		}
	}
	if height := decoded.Bounds().Dy(); height != 2050+pictureMargin {
		t.Errorf("the picture is %d high, want it to end just below the value", height)
	}
}
