package content

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
)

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

// findContainer returns the innermost node around nearly all that is kept. In a manual, it is
// the part that the page declares to be main, or else reaches up to the title.
func (c *choice) findContainer(isManual bool) (container int32) {
	const nearlyAll = 0.9
	kept := c.keptWords()
	for i := range c.nodes {
		n := &c.nodes[i]
		share := ratio(kept.in(n), kept.in(&c.nodes[0]))
		if !isManual && share >= nearlyAll || share == 1 && (c.title < 0 || c.holdsTitle(n)) {
			container = int32(i)
		}
		if isManual && share > 0.5 && c.regions.Own(n.element).Has(regions.Main) {
			return int32(i)
		}
	}
	for isManual && container > 0 && c.isPartOfFlow(container) {
		container = c.nodes[container].parent
	}
	return container
}

// isPartOfFlow reports whether the node is a piece of a document and not a division of the page:
// it is no div, or it stands beside headings, paragraphs or others of its kind.
func (c *choice) isPartOfFlow(at int32) bool {
	const flow = regions.Heading | regions.Paragraph | regions.Table | regions.Definitions | regions.Code
	e := c.nodes[at].element
	if e.Node.DataAtom != atom.Div || c.nodes[at].wider != c.nodes[at].parent {
		return true
	}
	for _, sibling := range e.Parent.Children {
		n := c.nodeFor(sibling)
		if n != nil && sibling != e &&
			(n.kind == c.nodes[at].kind && len(e.Classes) > 0 || c.regions.Own(sibling).Has(flow)) {
			return true
		}
	}
	return false
}
