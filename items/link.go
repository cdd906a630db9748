package items

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/images"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
)

// findLinks returns the link to each row's own page: that of its title, or
// else the one that the row repeats or puts round its picture.
func findLinks(rows []row, titles []cell) []cell {
	links, titled := make([]cell, len(rows)), 0
	for i, title := range titles {
		if title.element == nil {
			continue
		}
		if link := linkOfTitle(rows[i], title.element); link != nil {
			links[i] = cell{link, "href"}
			titled++
		}
	}
	if 5*titled >= 4*len(rows) {
		return fillAlike(rows, links)
	}
	others := contest{
		offers: func(r row, add func(cell)) {
			for _, e := range r.elements {
				if lists.IsLink(e) {
					add(cell{e, "href"})
				}
			}
		},
		merits:   func(i int, offers []offer) []float64 { return linkMerits(rows[i], titles[i], offers) },
		value:    cell.text,
		sameness: 6,
		least:    0.2,
	}.run(rows)
	for i := range links {
		if links[i].element == nil {
			links[i] = others[i]
		}
	}
	return links
}

// fillAlike gives the rows that have no link the one in the place where their
// neighbours have theirs.
func fillAlike(rows []row, links []cell) []cell {
	model := slices.IndexFunc(links, func(c cell) bool { return c.element != nil })
	for i, r := range rows {
		if links[i].element != nil {
			model = i
			continue
		}
		place := placeOf(rows[model], links[model].element)
		if at := slices.IndexFunc(r.elements, func(e *page.Element) bool { return lists.IsLink(e) && placeOf(r, e) == place }); at >= 0 {
			links[i] = cell{r.elements[at], "href"}
		}
	}
	return links
}

func linkMerits(r row, title cell, offers []offer) []float64 {
	echo, said := echoesOf(r), lang.Split(title.text())
	merits := make([]float64, len(offers))
	for at, o := range offers {
		link, href := o.element, o.text()
		merit := 1 - min(0.1*float64(at), 1) + 3*likeness(said, slugOf(href))
		if pathOf(link) == echo.href {
			merit++
		}
		if images.Of(link.Node) != "" {
			merit++
		}
		if title.element != nil && link.Contains(title.element) {
			merit += 3
		}
		if r.hides(link) {
			merit--
		}
		if slices.ContainsFunc([]string{"cart", "wishlist", "compare", "share", "login", "/author/", "/tag/", "/user/"}, func(word string) bool { return strings.Contains(href, word) }) {
			merit -= 2
		}
		merits[at] = merit
	}
	return merits
}

const namedOrnament hint = 1

func imageHint(word string) hint {
	switch word {
	case "icon", "icons", "badge", "badges", "swatch", "swatches", "flag", "star", "stars", "rating", "avatar", "sprite", "emoji", "spinner",
		"hover", "secondary", "wishlist", "heart", "arrow", "sticker", "favicon":
		return namedOrnament
	}
	return 0
}

// findImages returns the element that shows each row's picture.
func findImages(rows []row, links []cell) []cell {
	names := newNamer(imageHint)
	return contest{
		offers: func(r row, add func(cell)) {
			for _, e := range r.elements {
				if e.Node.DataAtom == atom.Img || e.Node.DataAtom != atom.Source && images.Attr(e.Node) != "" {
					add(cell{element: e})
				}
			}
		},
		merits: func(i int, offers []offer) []float64 {
			merits := make([]float64, len(offers))
			for at, o := range offers {
				merits[at] = imageMerit(rows[i], o.element, links[i], names) - min(0.3*float64(at), 1)
			}
			return merits
		},
		value:    func(c cell) string { return images.Of(c.element.Node) },
		sameness: 5,
	}.run(rows)
}

func imageMerit(r row, e *page.Element, link cell, names *namer) float64 {
	const iconWidth = 40
	address := images.Of(e.Node)
	if address == "" {
		return -4
	}
	merit := 2.0
	if width, err := strconv.Atoi(strings.TrimSuffix(e.Attr("width"), "px")); err == nil && width > 0 && width < iconWidth || e.Box != nil && e.Box.Width > 0 && e.Box.Width < iconWidth {
		merit -= 3
	}
	if strings.Contains(address, ".svg") {
		merit -= 1.5
	}
	if names.hintsOf(e) != 0 || e != r.head && e.Parent != r.head && names.hintsOf(e.Parent) != 0 {
		merit -= 2
	}
	if around := r.linkAround(e); around != nil && link.element != nil && pathOf(around) == pathOf(link.element) {
		merit++
	}
	if r.hides(e) {
		merit--
	}
	return merit
}
