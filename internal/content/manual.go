package content

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// completeManual keeps all of the container, with its title and its footnotes.
func (c *choice) completeManual(standings []standing, allowed []bool) {
	c.dropSiteName()
	c.add(c.nodes[c.container].extent)
	c.addPlainTitle(standings, allowed)
	for _, box := range c.footnotes() {
		for i := box.extent.from; i < box.extent.to; i++ {
			c.keep[i] = c.keep[i] || allowed[i] && standings[i] == native
		}
	}
}

// dropSiteName drops a link at the top that repeats part of the page's title, from a box of its own.
// Where a page has hardly any content, the classifier takes it for the heading.
func (c *choice) dropSiteName() {
	const top = 3
	for i := range min(top, len(c.blocks)) {
		b := &c.blocks[i]
		standsApart := c.nodes[b.node].wider == 0 && c.nodes[b.node].depth > 2
		if b.level == 0 && b.prose == 0 && b.linked > 0 && b.inTitle > 0 && standsApart {
			c.keep[i], c.free[i] = false, false
		}
	}
}

// addPlainTitle keeps a title that is not marked up as a heading: a line just above the
// content that is no link and has words of the page's title.
func (c *choice) addPlainTitle(standings []standing, allowed []bool) {
	const reach = 3
	first := slices.Index(c.keep, true)
	if first < 0 || first == c.title && c.blocks[first].inTitle == 1 {
		return
	}
	for i := first - 1; i >= max(first-reach, 0); i-- {
		b := &c.blocks[i]
		isNamed := b.inTitle >= 0.5 || b.inTitle*b.words > 1.5 // more than a stray word
		if allowed[i] && standings[i] != foreign && b.linked < b.words/3 && isNamed &&
			!c.nodes[b.node].zones.Has(regions.Navigation|regions.Menu) {
			c.keep[i] = true
			return
		}
	}
}

// footnotes returns the boxes after the container that hold a link back to a link in it.
func (c *choice) footnotes() (boxes []*node) {
	container, marks := c.nodes[c.container].element, map[string]bool{}
	for _, e := range c.layout.Page.Elements[container.Index:] {
		if !c.regions.Own(e).Has(regions.LocalLink) {
			continue
		}
		if container.Contains(e) {
			marks["#"+e.Attr("id")], marks["#"+e.Attr("name")], marks["#"+e.Parent.Attr("id")] = true, true, true
		} else if e.Attr("href") != "#" && marks[e.Attr("href")] {
			box := c.nodeFor(beside(container, e))
			if box != nil && (boxes == nil || boxes[len(boxes)-1] != box) {
				boxes = append(boxes, box)
			}
		}
	}
	return boxes
}

// beside returns the widest element around e that does not hold other.
func beside(other, e *page.Element) *page.Element {
	for !e.Parent.Contains(other) {
		e = e.Parent
	}
	return e
}

// isManual reports whether the page is documentation, whose container holds nothing that is there to sell
// or to distract. Generated trees are built to be read from any folder, so their relative links give them away.
func (s *survey) isManual() bool {
	var relative, rooted int
	for _, e := range s.layout.Page.Elements {
		if !s.regions.Own(e).Has(regions.Link) {
			continue
		}
		switch path, _, _ := strings.Cut(e.Attr("href"), "#"); {
		case strings.HasPrefix(path, "/") || strings.Contains(path, "?") || s.isOwnHost(path):
			rooted++
		case !strings.Contains(path, ":"):
			relative++
		}
	}
	return s.kind == "documentation" || relative > rooted && s.nodes[0].prices <= s.nodes[0].blocks/10
}

func (s *survey) isOwnHost(href string) bool {
	base := s.layout.Page.Base
	return base != nil && base.Host != "" && strings.Contains(href, "//"+base.Host)
}
