package lists

import (
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A zone is the set of the regions around an element that bear on its lists.
type zone regions.Set

const (
	known       zone = 1 << 63 // tells an empty zone from one that is not computed yet
	inMain           = zone(regions.Main)
	inMenu           = zone(regions.Navigation)
	inNamedMenu      = zone(regions.NamedMenu)
	inClosedTab      = zone(regions.ClosedTab)
	inFooter         = zone(regions.Footer)
	inAside          = zone(regions.Aside)
	inFilter         = zone(regions.Filter)
	inCarousel       = zone(regions.Carousel)
	inAdvert         = zone(regions.Advert)
	inRelated        = zone(regions.Related)
	inComments       = zone(regions.Comments)
	inPopup          = zone(regions.Dialog)
)

// zoneOf returns the zones that e and its ancestors declare. The names of an element
// do not count if it holds most of the page, or much of it and the main heading.
func (s *survey) zoneOf(e *page.Element) zone {
	own := s.of(e)
	if own.zone != 0 || e.Depth < 2 {
		return own.zone | known
	}
	declared, share := s.zoneOfMarkup(e), float64(own.text)/float64(s.of(s.page.Body).text+1)
	if share < 0.5 && (share < 0.15 || s.heading == nil || !e.Contains(s.heading)) {
		declared |= s.zoneOfNames(e)
	} else if share > 0.8 && (own.images > 0 || 10*own.linkText < 8*own.text) {
		declared &= inMain
	}
	if share < 0.8 && len(e.Children) > 1 && regions.HeadedAsRelated(s.page, e.Children[0]) {
		declared |= inRelated
	}
	above := s.zoneOf(e.Parent) &^ inAdvert // only a list's own container says so reliably
	if declared&inMain != 0 {
		above, declared = known, inMain
	}
	own.zone = above | declared
	return own.zone
}

func (s *survey) zoneOfMarkup(e *page.Element) zone {
	own := s.regions.Own(e)
	if own.Has(regions.Menu | regions.Header) {
		own |= regions.Navigation
	}
	return zone(own) & (inMain | inMenu | inFooter | inAside | inPopup | inCarousel)
}

func (s *survey) zoneOfNames(e *page.Element) zone { return zone(s.regions.Named(e)) }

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
		{inMain, 1.2}, {inMenu, 0.1}, {inNamedMenu, 0.1}, {inClosedTab, 0.4}, {inFooter, 0.1}, {inAside, 0.3},
		{inFilter, 0.25}, {inCarousel, 0.25}, {inAdvert, 0.25}, {inRelated, 0.3}, {inComments, 0.3},
		{inPopup, 0.15},
	} {
		if z&kind.zone != 0 {
			weight *= kind.weight
		}
	}
	return weight
}
