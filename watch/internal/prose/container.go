package prose

import (
	"slices"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// mainIDs name the main part in markup from before the main tag.
var mainIDs = []string{"content", "main", "main-content", "maincontent"}

// addContainer marks all that is shown in the part that the page declares to be main, but for its furniture.
// The classifier looks for prose, and what changes is often a figure or a short notice.
func addContainer(layout *content.Layout, keep []bool) {
	p := layout.Page
	inside, sideline := make([]bool, len(p.Elements)), make([]bool, len(p.Elements))
	parts, heading := regions.Of(p), firstHeading(p)
	for _, e := range p.Subtree(p.Body)[1:] {
		if !inside[e.Parent.Index] {
			inside[e.Index] = isContainer(p, e, heading)
			continue
		}
		isFrame := heading != nil && e.Contains(heading) // whatever it is called
		inside[e.Index] = isFrame || !isFurniture(p, e)
		sideline[e.Index] = !isFrame && (sideline[e.Parent.Index] || kindsOf(p, e).Has(sidelines))
	}
	for i, shown := range layout.Shown() {
		e := layout.Blocks[i].Element
		isMenu := sideline[e.Index] && (parts.Holds(e) | parts.Inside(e)).Has(regions.Link)
		keep[i] = keep[i] || shown && inside[e.Index] && !isMenu
	}
}

// sidelines may hold a notice, but their links lead to whatever else the site has just now.
const sidelines = regions.Aside | regions.Footer | regions.NamedMenu | regions.Filter

func firstHeading(p *page.Page) *page.Element {
	at := slices.IndexFunc(p.Elements, func(e *page.Element) bool { return e.HeadingLevel() == 1 && !e.Hidden })
	if at < 0 {
		return nil
	}
	return p.Elements[at]
}

func isContainer(p *page.Page, e, heading *page.Element) bool {
	parts := regions.Of(p)
	if parts.Holds(p.Body).Has(regions.Main) {
		return parts.Own(e).Has(regions.Main) && !parts.Inside(e.Parent).Has(regions.Main)
	}
	return heading != nil && e.Contains(heading) &&
		(parts.Own(e).Has(regions.Article) || slices.Contains(mainIDs, e.Attr("id")))
}

// isFurniture reports whether e serves the site or shows its other pages.
func isFurniture(p *page.Page, e *page.Element) bool {
	const kinds = regions.Navigation | regions.Menu | regions.Dialog | regions.Carousel | regions.Advert |
		regions.Related
	if kindsOf(p, e).Has(kinds) {
		return true
	}
	opensWithHeading := len(e.Children) > 1 && e.Children[0].HeadingLevel() > 0
	return regions.Of(p).Holds(e).Has(regions.Link) &&
		(regions.HeadedAsRelated(p, e) || opensWithHeading && regions.HeadedAsRelated(p, e.Children[1]))
}
