package regions

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// Named returns what the id, the classes or the custom tag of e call it. Names
// are less sure than [Map.Own]: a page's whole layout may be called "sidebar-left".
func (m *Map) Named(e *page.Element) Set {
	m.mu.Lock()
	defer m.mu.Unlock()
	kinds := m.named(e.Attr("id")) | m.named(e.Attr("data-testid"))
	if e.Node.DataAtom == 0 {
		kinds |= m.named(e.Node.Data)
	}
	for _, class := range e.Classes {
		kinds |= m.named(class)
	}
	if kinds.Has(ClosedTab) && !standsBesideOpenTab(e) {
		kinds &^= ClosedTab
	}
	return kinds
}

func (m *Map) named(name string) Set {
	if len(name) < 2 {
		return 0
	}
	kinds, known := m.names[name]
	if !known {
		kinds = ofName(name)
		m.names[name] = kinds
	}
	return kinds
}

// ofName reads a class or id. "has-sidebar" and "no-ads" describe the element's
// surroundings, and utility classes its looks, so they say nothing.
func ofName(name string) (kinds Set) {
	if strings.ContainsAny(name, ":[") || strings.HasPrefix(name, "category") {
		return 0
	}
	for start, end := range lang.Spans(name) {
		word := strings.ToLower(name[start:end])
		switch word {
		case "has", "with", "no", "without", "not", "hide", "tag":
			return kinds
		}
		// A hash such as "x4ad9" holds short words by chance.
		inHash := strings.ContainsFunc(name[max(start-1, 0):min(end+1, len(name))], unicode.IsDigit)
		if !inHash || len(word) > 3 {
			kinds |= ofWord(word)
		}
	}
	return kinds
}

// ofWord is stricter than the lexicon, to which a "card" hints at a carousel and a "widget" at a sidebar.
func ofWord(word string) Set {
	switch word {
	case "nav", "navbar", "navigation", "menu", "megamenu", "submenu", "subnav", "topnav", "mainnav", "dropdown",
		"breadcrumb", "breadcrumbs", "masthead", "header", "pagination", "pager", "social", "share", "flyout":
		return NamedMenu
	case "tab", "pane", "tabpanel":
		return ClosedTab
	case "footer", "foot":
		return Footer
	case "sidebar", "aside", "sidenav", "rail":
		return Aside
	case "filter", "filters", "facet", "facets", "refinement", "refinements", "refine", "swatch", "swatches":
		return Filter
	case "carousel", "slider", "swiper", "slick", "splide", "flickity", "owl", "glide", "slideshow", "slides",
		"marquee", "ticker":
		return Carousel
	case "ad", "ads", "advert", "adverts", "advertisement", "sponsored", "adsbygoogle", "taboola", "outbrain":
		return Advert
	case "related", "recommended", "recommendations", "recommendation", "recs", "similar", "upsell", "upsells",
		"crosssell", "trending", "popular", "recently":
		return Related
	case "comments", "commentlist", "faq", "faqs", "accordion", "testimonials", "testimonial":
		return Comments
	case "modal", "popup", "drawer", "cookie", "cookies", "consent", "minicart", "offcanvas", "onetrust":
		return Dialog
	}
	return 0
}

// standsBesideOpenTab reports whether a sibling of e's kind is marked as the
// one that is shown, and e is not.
func standsBesideOpenTab(e *page.Element) bool {
	const mostTabs = 20
	if e.Parent == nil || len(e.Parent.Children) > mostTabs || len(e.Classes) == 0 || isOpenTab(e) {
		return false
	}
	return slices.ContainsFunc(e.Parent.Children, func(tab *page.Element) bool {
		return isOpenTab(tab) && slices.Contains(tab.Classes, e.Classes[0])
	})
}

func isOpenTab(e *page.Element) bool {
	return slices.ContainsFunc(e.Classes, func(class string) bool {
		return class == "active" || class == "is-active" || class == "current"
	})
}

// What heads a list that only accompanies a page's subject, in lower case.
const relatedHeadings = "related|also like|also love|also bought|also viewed|also need|also enjoy|" +
	"also be interested|also purchased|also read|might like|may like|similar |recently viewed|bought together|" +
	"pairs well|goes well|complete the look|more from|more like this|further reading|read next|keep reading|" +
	"recommended for you|ähnliche|auch gefallen|kauften auch|similaires|aimerez aussi|relacionad|también te|" +
	"correlat|gerelateerd|podobne|похожие|関連|相关"

// HeadedAsRelated reports whether the heading just above e calls it an addition to something else.
func HeadedAsRelated(p *page.Page, e *page.Element) bool {
	const reach, longest = 25, 60
	for i := e.Index - 1; i > max(e.Index-reach, 0); i-- {
		if above := p.Elements[i]; above.HeadingLevel() > 0 {
			isNear := len(above.Text) <= longest && e.Start-above.End <= longest
			return isNear && above.HeadingLevel() > 1 && saysRelated(strings.ToLower(above.Text))
		}
	}
	return false
}

func saysRelated(heading string) bool {
	for phrase := range strings.SplitSeq(relatedHeadings, "|") {
		if strings.Contains(heading, phrase) {
			return !strings.Contains(heading, "search") && !strings.Contains(heading, "result")
		}
	}
	return false
}
