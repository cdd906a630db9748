package prose

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

const (
	// longestAdvert is in bytes of text. What is longer is a layout that is named for its adverts.
	longestAdvert = 1000
	// So many adverts side by side are what the page is for, as classified ones are.
	advertsAsContent = 4
)

var advertLabels = []string{
	"ad", "advert", "advertisement", "sponsored", "sponsored content", "promoted", "anzeige", "werbung", "publicité",
	"publicidad", "publicidade", "pubblicità", "advertentie", "reklama", "реклама", "広告", "广告",
}

// dropAdverts unmarks the blocks in elements of some kinds, and in those that say
// that they are adverts. It looks no further up than the chosen elements.
func dropAdverts(layout *content.Layout, keep []bool, kinds regions.Set, chosen map[*page.Element]bool) {
	p := layout.Page
	adverts, beside := map[*page.Element]bool{}, map[*page.Element]int{}
	for _, e := range p.Elements {
		if e.Text == "" || len(e.Text) > longestAdvert || e == p.Body || e.Parent == nil {
			continue
		}
		if kindsOf(p, e).Has(kinds) || saysAdvert(e) {
			adverts[e], beside[e.Parent] = true, beside[e.Parent]+1
		}
	}
	for e := range adverts {
		isList := beside[e.Parent] >= advertsAsContent && 2*beside[e.Parent] > len(e.Parent.Children)
		if isList || slices.ContainsFunc(p.Subtree(e), func(e *page.Element) bool {
			return chosen[e] || e.HeadingLevel() == 1
		}) {
			delete(adverts, e)
		}
	}
	for i, b := range layout.Blocks {
		keep[i] = keep[i] && !within(b.Element, adverts)
	}
}

// kindsOf returns what e is and is called. The plan that is called "popular" among its like is not related reading.
func kindsOf(p *page.Page, e *page.Element) regions.Set {
	parts := regions.Of(p)
	kinds := parts.Own(e) | parts.Named(e)
	if !kinds.Has(regions.Related) || len(e.Classes) < 2 {
		return kinds
	}
	isPeer := func(other *page.Element) bool {
		return other != nil && slices.Contains(other.Classes, e.Classes[0]) && !parts.Named(other).Has(regions.Related)
	}
	inside := p.Subtree(e)
	hasMoreLinks := slices.ContainsFunc(inside[slices.IndexFunc(inside, regions.IsLink)+1:], regions.IsLink)
	if !hasMoreLinks && (isPeer(e.Sibling(-1)) || isPeer(e.Sibling(1))) {
		return kinds &^ regions.Related
	}
	return kinds
}

func saysAdvert(e *page.Element) bool {
	if strings.Contains(e.Attr("rel"), "sponsored") || e.Attr("data-ad-slot") != "" || e.Attr("data-ad-unit") != "" {
		return true
	}
	const mostParts = 4 // with more, the label is a line among the page's own
	isHeaded := len(e.Children) > 0 && len(e.Children) <= mostParts && e.Children[0].Start == e.Start &&
		isLabel(e.Children[0].Text)
	return isHeaded || isLabel(e.Attr("aria-label")) || isLabel(e.Text)
}

func isLabel(text string) bool {
	const longest = 30
	return len(text) <= longest && slices.Contains(advertLabels, strings.ToLower(strings.Trim(text, " -–—:")))
}
