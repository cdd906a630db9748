package regions

import (
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

// find parses the markup and returns its element that has a data-it attribute.
func find(t *testing.T, markup string) (*page.Page, *page.Element) {
	t.Helper()
	p := pagetest.Parse(t, markup, "")
	for _, e := range p.Elements {
		if _, marked := page.LookupAttr(e.Node, "data-it"); marked {
			return p, e
		}
	}
	t.Fatalf("%s marks no element", markup)
	return nil, nil
}

func TestTagsAndRolesDeclareTheSameRegions(t *testing.T) {
	for markup, want := range map[string]Set{
		`<nav><i data-it>`:                   Navigation,
		`<div role=navigation><i data-it>`:   Navigation,
		`<main><p data-it>`:                  Main | MainTag | Paragraph,
		`<div role=main><i data-it>`:         Main,
		`<div aria-modal=true><i data-it>`:   Dialog,
		`<article><article data-it>`:         Article | NestedArticle,
		`<a href=/kettle data-it>`:           Anchor | Link,
		`<a href=#top data-it>`:              Anchor | LocalLink,
		`<a href=javascript:go() data-it>`:   Anchor,
		`<footer hidden><i data-it>`:         Footer | Hidden,
		`<aside></aside><i data-it>`:         0,
		`<body role=dialog><i data-it>`:      0,
		`<div class=sidebar><span data-it>a`: 0,
	} {
		if p, e := find(t, markup); Of(p).Inside(e) != want {
			t.Errorf("%s: inside %b, want %b", markup, Of(p).Inside(e), want)
		}
	}
}

func TestAnElementHoldsWhatIsBelowIt(t *testing.T) {
	p, e := find(t, `<form><li data-it><div><img></div></li><h2>Next</h2>`)
	if own, holds := Of(p).Own(e), Of(p).Holds(e); own != ListItem || holds != ListItem|Image {
		t.Errorf("is %b and holds %b, want a list item with an image", own, holds)
	}
}

func TestNamesCountOnlyWhereTheyNameTheElement(t *testing.T) {
	for markup, want := range map[string]Set{
		`<div id=siteFooter data-it>`:                             Footer,
		`<product-carousel class=related_items data-it>`:          Carousel | Related,
		`<div class=ad-slot data-it>`:                             Advert,
		`<div class="x4ad9 has-sidebar md:footer" data-it>`:       0,
		`<div class="category-popular card" data-it>`:             0,
		`<p class="tab active"><p class=tab data-it>`:             ClosedTab,
		`<p class=tab><p class=tab data-it>`:                      0,
		`<p class=tab><p class="tab active" data-it>the open one`: 0,
	} {
		if p, e := find(t, markup); Of(p).Named(e) != want {
			t.Errorf("%s: named %b, want %b", markup, Of(p).Named(e), want)
		}
	}
}

func TestAHeadingMarksWhatFollowsAsRelated(t *testing.T) {
	for heading, want := range map[string]bool{
		`<h2>You may also like</h2>`:             true,
		`<h1>Related rates</h1>`:                 false,
		`<h2>Results related to kettles</h2>`:    false,
		`<h2>Related posts</h2><h2>Kettles</h2>`: false,
	} {
		if got := HeadedAsRelated(find(t, heading+`<ul data-it><li>Solo`)); got != want {
			t.Errorf("%s: got %t, want %t", heading, got, want)
		}
	}
}

func TestEachPageIsMappedOnce(t *testing.T) {
	p, _ := find(t, `<p data-it>`)
	other, _ := find(t, `<p data-it>`)
	if first := Of(p); first != Of(p) || first == Of(other) {
		t.Error("a page must keep its map, and share it with no other")
	}
}
