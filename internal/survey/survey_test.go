package survey

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
)

func surveyOf(t *testing.T, markup string) *Survey {
	t.Helper()
	return New(pagetest.Parse(t, markup, "https://www.acme.com/blue-mug"), false)
}

func TestALineKnowsItsWordsAndItsElement(t *testing.T) {
	s := surveyOf(t, `<h1>Blue mug</h1><p>Holds <b>hot</b> tea</p>`)
	at := strings.Index(s.Page.All, "hot")
	l := &s.Lines[s.LineAt(at)]
	if text := s.Page.All[l.Start:l.End]; text != "Holds hot tea" || l.Last-l.First != 3 || l.Element.Node.Data != "p" {
		t.Errorf("got the line %q with %d words in %s", text, l.Last-l.First, l.Element.Node.Data)
	}
	if e := s.Holder(l, at, at+len("hot")); e.Node.Data != "b" || s.HeadingBefore(e).Text != "Blue mug" {
		t.Errorf("got the holder %s; want b, under the heading", e.Node.Data)
	}
}

func TestTheHeadingIsWhatThePageIsAbout(t *testing.T) {
	for name, markup := range map[string]string{
		"an h1":                `<h2>Offers</h2><h1>Blue mug</h1>`,
		"not the site's name":  `<title>Blue mug | Acme</title><h1>Acme</h1><h2>Blue mug</h2>`,
		"not a hidden heading": `<h1 hidden>Basket</h1><h1>Blue mug</h1>`,
		"or else the title":    `<title>Blue mug</title><p>Holds tea`,
	} {
		if got := surveyOf(t, markup).Heading(); got != "Blue mug" {
			t.Errorf("%s: got %q; want Blue mug", name, got)
		}
	}
}

func TestARegionIsNamedOnlyByBlocksWithoutTheSubject(t *testing.T) {
	s := surveyOf(t, `<div class=has-sidebar><h1>Blue mug</h1><p>Own</p><div class=sidebar><p>Other</p></div></div>`)
	for text, want := range map[string]bool{"Own": false, "Other": true} {
		e := s.Lines[s.LineAt(strings.Index(s.Page.All, text))].Element
		if got := s.About[e.Index].Region.Meets(Known().Sidebar); got != want {
			t.Errorf("%s is in the sidebar: got %t; want %t", text, got, want)
		}
	}
}

func TestTheCurrencyIsStatedOnlyWhereThePageAgrees(t *testing.T) {
	const linked = `<script type=application/ld+json>{"priceCurrency":"CAD"}</script>`
	for _, tt := range []struct {
		markup             string
		hideLinked, stated bool
	}{
		{`<meta itemprop=priceCurrency content=CAD>`, false, true},
		{linked, false, true},
		{linked, true, false},
		{`<meta itemprop=priceCurrency content=AUD>` + linked, false, false},
	} {
		got := New(pagetest.Parse(t, tt.markup+"<p>$5", ""), tt.hideLinked).Locale.Currency
		if (got == "CAD") != tt.stated {
			t.Errorf("%+v: got the currency %q", tt, got)
		}
	}
}

func TestASketchFollowsTheTemplateAndNotTheText(t *testing.T) {
	sketch := func(markup string) Sketch { return SketchOf(pagetest.Parse(t, markup, "")) }
	mug := sketch(`<h1 class=name>Mug</h1><p class=price>£5`)
	same := mug.Likeness(sketch(`<h1 class=name>Kettle</h1><p class=price>£30`))
	other := mug.Likeness(sketch(`<ul class=results><li class=card>Mug</ul>`))
	if same != 1 || other > 0.2 {
		t.Errorf("got %v for the same template and %v for another", same, other)
	}
}
