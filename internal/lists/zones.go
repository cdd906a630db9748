package lists

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A zone is a set of the kinds of place that an element stands in.
type zone uint16

const (
	known zone = 1 << iota
	inMain
	inMenu
	inNamedMenu // by a name alone, which layouts with a menu at their side have too
	inClosedTab
	inFooter
	inAside
	inFilter
	inCarousel
	inAdvert
	inRelated
	inComments
	inPopup
)

// zoneOf returns the zones that e and its ancestors declare. An element that
// holds most of the page, or much of it with its heading, is the page, whatever its classes say.
func (s *survey) zoneOf(e *page.Element) zone {
	own := s.of(e)
	if own.zone != 0 || e.Depth < 2 {
		return own.zone | known
	}
	declared, share := zoneOfMarkup(e), float64(own.text)/float64(s.of(s.page.Body).text+1)
	if share < 0.5 && (share < 0.15 || s.heading == nil || !e.Contains(s.heading)) {
		declared |= s.zoneOfNames(e)
	} else if share > 0.8 && (own.images > 0 || 10*own.linkText < 8*own.text) {
		declared &= inMain
	}
	if share < 0.8 && len(e.Children) > 1 && s.isHeadedAsRelated(e.Children[0]) {
		declared |= inRelated
	}
	above := s.zoneOf(e.Parent) &^ inAdvert // only a list's own container says so reliably
	if declared&inMain != 0 {
		above, declared = known, inMain
	}
	own.zone = above | declared
	return own.zone
}

func zoneOfMarkup(e *page.Element) zone {
	switch role := e.Attr("role"); {
	case e.Node.DataAtom == atom.Main || role == "main":
		return inMain
	case e.Node.DataAtom == atom.Nav || e.Node.DataAtom == atom.Header || role == "navigation" || role == "menu" || role == "menubar" || role == "banner" || role == "tablist":
		return inMenu
	case e.Node.DataAtom == atom.Footer || role == "contentinfo":
		return inFooter
	case e.Node.DataAtom == atom.Aside || role == "complementary":
		return inAside
	case e.Node.DataAtom == atom.Dialog || role == "dialog":
		return inPopup
	case e.Attr("aria-roledescription") == "carousel":
		return inCarousel
	}
	return 0
}

func (s *survey) zoneOfNames(e *page.Element) zone {
	z := s.zoneOfName(e.Attr("id")) | s.zoneOfName(e.Attr("data-testid"))
	if e.Node.DataAtom == 0 {
		z |= s.zoneOfName(e.Node.Data)
	}
	for _, class := range e.Classes {
		z |= s.zoneOfName(class)
	}
	if z&inClosedTab != 0 && !standsBesideOpenTab(e) {
		z &^= inClosedTab
	}
	return z
}

// standsBesideOpenTab reports whether a sibling of e's kind is marked as the
// one that is shown, and e is not.
func standsBesideOpenTab(e *page.Element) bool {
	const mostTabs = 20
	isOpen := func(tab *page.Element) bool {
		return slices.ContainsFunc(tab.Classes, func(class string) bool { return class == "active" || class == "is-active" || class == "current" })
	}
	return len(e.Parent.Children) <= mostTabs && len(e.Classes) > 0 && !isOpen(e) &&
		slices.ContainsFunc(e.Parent.Children, func(tab *page.Element) bool { return isOpen(tab) && slices.Contains(tab.Classes, e.Classes[0]) })
}

// zoneOfName reads a class or id. "has-sidebar" and "no-ads" describe the
// element's surroundings, and utility classes its looks, so they say nothing.
func (s *survey) zoneOfName(name string) zone {
	if len(name) < 2 {
		return 0
	}
	z, seen := s.named[name]
	if seen || strings.ContainsAny(name, ":[") {
		return z
	}
	for start, end := 0, 1; end <= len(name); end++ {
		if end < len(name) && name[end]-'a' < 26 {
			continue
		}
		word := strings.ToLower(strings.TrimLeft(name[start:end], "-_0123456789"))
		if word == "has" || word == "with" || word == "no" || word == "without" || word == "not" || word == "hide" || word == "tag" || word == "category" && start == 0 {
			break
		}
		if inHash := name[start]-'0' < 10 || end < len(name) && name[end]-'0' < 10; !inHash || len(word) > 3 {
			z |= zoneOfWord(word)
		}
		start = end
	}
	s.named[name] = z
	return z
}

func zoneOfWord(word string) zone {
	switch word {
	case "nav", "navbar", "navigation", "menu", "megamenu", "submenu", "subnav", "topnav", "mainnav", "dropdown", "breadcrumb", "breadcrumbs",
		"masthead", "header", "pagination", "pager", "social", "share", "flyout":
		return inNamedMenu
	case "tab", "pane", "tabpanel":
		return inClosedTab
	case "footer", "foot":
		return inFooter
	case "sidebar", "aside", "sidenav", "rail":
		return inAside
	case "filter", "filters", "facet", "facets", "refinement", "refinements", "refine", "swatch", "swatches":
		return inFilter
	case "carousel", "slider", "swiper", "slick", "splide", "flickity", "owl", "glide", "slideshow", "slides", "marquee", "ticker":
		return inCarousel
	case "ad", "ads", "advert", "adverts", "advertisement", "sponsored", "adsbygoogle", "taboola", "outbrain":
		return inAdvert
	case "related", "recommended", "recommendations", "recommendation", "recs", "similar", "upsell", "upsells", "crosssell", "trending", "popular", "recently":
		return inRelated
	case "comments", "commentlist", "faq", "faqs", "accordion", "testimonials", "testimonial":
		return inComments
	case "modal", "popup", "drawer", "cookie", "cookies", "consent", "minicart", "offcanvas", "onetrust":
		return inPopup
	}
	return 0
}

// weight is how much a list counts for in these zones.
func (z zone) weight() float64 {
	weight := 1.0
	if z&inMenu != 0 {
		z &^= inNamedMenu
	}
	for _, kind := range [...]struct {
		zone   zone
		weight float64
	}{
		{inMain, 1.2}, {inMenu, 0.1}, {inNamedMenu, 0.1}, {inClosedTab, 0.4}, {inFooter, 0.1}, {inAside, 0.3}, {inFilter, 0.25}, {inCarousel, 0.25},
		{inAdvert, 0.25}, {inRelated, 0.3}, {inComments, 0.3}, {inPopup, 0.15},
	} {
		if z&kind.zone != 0 {
			weight *= kind.weight
		}
	}
	return weight
}

// What heads a list that only accompanies a page's subject, in lower case.
const relatedHeadings = "related|also like|also love|also bought|also viewed|also need|also enjoy|also be interested|also purchased|also read|might like|may like|" +
	"similar |recently viewed|bought together|pairs well|goes well|complete the look|more from|more like this|further reading|read next|keep reading|" +
	"recommended for you|ähnliche|auch gefallen|kauften auch|similaires|aimerez aussi|relacionad|también te|correlat|gerelateerd|podobne|похожие|関連|相关"

// isHeadedAsRelated reports whether the heading just above a list's first row
// calls the list an addition to something else.
func (s *survey) isHeadedAsRelated(first *page.Element) bool {
	const reach, longest = 25, 60
	for i := first.Index - 1; i > max(first.Index-reach, 0); i-- {
		e := s.page.Elements[i]
		if e.HeadingLevel() == 0 {
			continue
		}
		if e.HeadingLevel() == 1 || len(e.Text) > longest || first.Start-e.End > longest {
			return false
		}
		heading := strings.ToLower(e.Text)
		for phrase := range strings.SplitSeq(relatedHeadings, "|") {
			if strings.Contains(heading, phrase) {
				return !strings.Contains(heading, "search") && !strings.Contains(heading, "result")
			}
		}
		return false
	}
	return false
}
