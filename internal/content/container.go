package content

import (
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
)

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
	for isManual && container > 0 && (c.isPartOfFlow(container) || c.isPartOfContent(container)) {
		container = c.nodes[container].parent
	}
	return container
}

// isPartOfContent reports whether the node is one part of what markup from before the main tag calls the content.
func (c *choice) isPartOfContent(at int32) bool {
	return c.nodes[c.nodes[at].parent].element.Attr("id") == "content"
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
