package images

import (
	"testing"

	"github.com/dowse/dowse/page"
)

func TestLargestReadsAnySrcset(t *testing.T) {
	for srcset, want := range map[string]string{
		"a.jpg 320w, b.jpg 1280w, c.jpg 640w":              "b.jpg",
		"a.jpg, b.jpg 1.5x,c.jpg 1.25x":                    "b.jpg",
		"/w_100,h_50/a.jpg 100w,\n/w_900,h_450/a.jpg 900w": "/w_900,h_450/a.jpg",
		"only.jpg": "only.jpg",
		" , ":      "",
	} {
		if got := largest(srcset); got != want {
			t.Errorf("largest(%q) = %q, want %q", srcset, got, want)
		}
	}
}

func TestTheRealImageIsFound(t *testing.T) {
	const pixel = `data:image/gif;base64,R0lGOD`
	for name, tt := range map[string]struct{ markup, want string }{
		"plain":             {`<img src="a.jpg">`, "a.jpg"},
		"lazy":              {`<img src="blur.jpg" data-src="a.jpg">`, "a.jpg"},
		"set over source":   {`<img src="small.jpg" srcset="small.jpg 1x, a.jpg 2x">`, "a.jpg"},
		"lazy set":          {`<img srcset="` + pixel + `" data-srcset="s.jpg 100w, a.jpg 800w">`, "a.jpg"},
		"template":          {`<img data-src="a_{width}x.jpg" src="a.jpg">`, "a.jpg"},
		"picture's img":     {`<picture><source srcset="a.avif"><img src="a.jpg"></picture>`, "a.jpg"},
		"picture's source":  {`<picture><source data-srcset="a.jpg 2x"><img src="` + pixel + `"></picture>`, "a.jpg"},
		"after placeholder": {`<a><img src="/img/spacer.gif"><b><img src="a.jpg"></b></a>`, "a.jpg"},
		"background":        {`<div style="color: red; background-image: url('a.jpg')"></div>`, "a.jpg"},
		"only placeholder":  {`<img src="/static/product-placeholder.png?v=2">`, ""},
		"a video's source":  {`<video><source src="a.mp4"></video>`, ""},
	} {
		source, err := page.FromHTML("<body>"+tt.markup, "")
		if err != nil {
			t.Fatal(err)
		}
		p, err := source.Parse()
		if err != nil {
			t.Fatal(err)
		}
		for _, from := range p.Subtree(p.Body) {
			if from != p.Body && (from.Node.Data != "img" || from.Parent.Node.Data != "picture") {
				continue
			}
			got := ""
			if holder, attr := Real(from); holder != nil {
				got = URL(attr, holder.Attr(attr))
			}
			if got != tt.want || Of(from.Node) != tt.want {
				t.Errorf("%s, from %s: Real gives %q and Of %q, want %q", name, from.Node.Data, got, Of(from.Node),
					tt.want)
			}
		}
	}
}
