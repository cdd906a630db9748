package read

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// A site answers every address with one page, from one address, and counts how often that is rendered.
type site struct {
	at, served, rendered string
	renders              int
}

func (s *site) Load(_ context.Context, request page.Request) (*page.Source, error) {
	source, err := page.FromHTML(s.served, s.at)
	if err != nil {
		return nil, err
	}
	source.HTTPStatus = http.StatusOK
	if !request.Render {
		return source, nil
	}
	s.renders++
	document, err := html.Parse(strings.NewReader(s.rendered))
	return page.FromTree(document, nil, source.URL), err
}

func lamp(name, markup string) string {
	return `<html lang="en-GB"><title>` + name + `</title><h1>` + name + `</h1>` + markup +
		`<button>Add to basket</button><script src="/app.js"></script>`
}

func TestRedirects(t *testing.T) {
	const shop, plain, www = "https://shop.example.com", "http://shop.example.com", "https://www.shop.example.com"
	for _, tt := range []struct {
		from, to, name string
		want           page.Status
	}{
		{plain + "/p/arc-desk-lamp", www + "/en/p/arc-desk-lamp/", "Arc desk lamp", page.OK},
		{shop + "/p/arc-desk-lamp", shop + "/lighting/arc-led-desk-lamp", "Arc LED desk lamp", page.OK},
		{shop + "/p/4711/arc-desk-lamp", shop + "/p/4711/bogenleuchte", "Bogenleuchte", page.OK},
		{shop + "/arc-desk-lamp-4711", shop + "/bogenleuchte-4711", "Bogenleuchte", page.OK},
		{shop + "/p/4711", shop + "/arc-desk-lamp", "Arc desk lamp", page.OK},
		{"https://short.example/x7", shop + "/", "Arc desk lamp", page.OK},
		{shop + "/index.html", shop + "/", "Arc desk lamp", page.OK},
		{shop + "/p/arc-desk-lamp", shop + "/en/?from=lamp", "Lamp of the week", page.Gone},
		{shop + "/lamps/arc-desk-lamp", shop + "/lamps/", "Desk lamps", page.Gone},
		{shop + "/p/arc-desk-lamp", shop + "/p/globe-floor-lamp", "Globe floor lamp", page.Gone},
		{shop + "/p/arc-lamp-2", shop + "/p/arc-lamp-3", "Arc lamp 3", page.Gone},
		{shop + "/p/4711", shop + "/p/4712", "Globe floor lamp", page.Gone},
		{shop + "/item.php?id=1", shop + "/item.php?id=2", "Globe floor lamp", page.Gone},
	} {
		markup := lamp(tt.name, `<p class="price">£24.00</p>`)
		r := &Reader{Loader: &site{at: tt.to, served: markup, rendered: markup}}
		result, err := r.ReadAt(t.Context(), wantOf(t, price), Options{}, tt.from)
		if err != nil || result.Status != tt.want || result.FinalURL != tt.to ||
			(len(result.Typed) > 0) != (tt.want == page.OK) {
			t.Errorf("%s to %s: got %s, %q, %v, %v; want %s",
				tt.from, tt.to, result.Status, result.FinalURL, result.Typed, err, tt.want)
		}
	}
}

const address = "https://shop.example.com/p/1"

func TestAPriceThatAScriptReplacesIsReadRendered(t *testing.T) {
	s := &site{
		at:       address,
		served:   lamp("Lamp", `<p class="price">£24.00</p>`),
		rendered: lamp("Lamp", `<p class="price">£19.00</p>`),
	}
	r := &Reader{Loader: s, Store: &memory{}}
	for range 2 {
		result, err := r.ReadAt(t.Context(), wantOf(t, price), Options{}, address)
		expect(t, result.Record, "price", "19.00 GBP")
		if err != nil || !result.Rendered || !result.Recipe.Render || !result.Recipe.Settle {
			t.Fatalf("got %+v, %v", result, err)
		}
	}
}

func TestAnOlderRecipeLearnsThatItNeedsRendering(t *testing.T) {
	s := &site{at: address, served: lamp("Lamp", `<p class="price">£24.00</p>`)}
	s.rendered = strings.Replace(s.served, "24", "19", 1)
	want := wantOf(t, price)
	want.Fields[0].Selector = ".price"
	result, err := (&Reader{Loader: s}).ExtractAt(t.Context(), want, Options{Learn: true}, address)
	expect(t, result.Record, "price", "19.00 GBP")
	if err != nil || result.Recipe == nil || !result.Recipe.Render {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAStaticPageIsRenderedOnce(t *testing.T) {
	whole := lamp("Lamp", `<p class="price">£24.00</p><p>SKU: AL-20931</p>`)
	bare := lamp("Lamp", `<p class="price">£24.00</p>`)
	s := &site{at: address, served: whole, rendered: whole}
	r, want := &Reader{Loader: s, Store: &memory{}}, wantOf(t, price, sku, "isbn:text:the ISBN")
	var found *Result
	for range 3 {
		found, _ = r.ReadAt(t.Context(), want, Options{}, address)
	}
	if s.renders != 1 || found.Rendered || found.Recipe.Render || found.FinalURL != "" {
		t.Fatalf("rendered %d times, and got %+v", s.renders, found)
	}
	s.served, s.rendered, s.renders = bare, bare, 0
	for range 12 {
		result, _ := r.ExtractAt(t.Context(), found.Recipe, Options{}, address)
		expect(t, result.Record, "price", "24.00 GBP", "sku", "absent")
	}
	if s.renders != 1 {
		t.Errorf("a run that lacks an optional field rendered %d pages", s.renders)
	}
}

func TestAPageWhoseScriptsAreOnlyDataIsNotRendered(t *testing.T) {
	markup := lamp("Lamp", `<p class="price">£24.00</p>`)
	s := &site{at: address, served: strings.Replace(markup, `src="/app.js">`, `type="application/json">{}`, 1)}
	result, err := (&Reader{Loader: s}).ReadAt(t.Context(), wantOf(t, price), Options{}, address)
	expect(t, result.Record, "price", "24.00 GBP")
	if err != nil || s.renders > 0 {
		t.Errorf("rendered %d times, with the error %v", s.renders, err)
	}
}
