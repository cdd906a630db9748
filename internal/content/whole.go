package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
)

// A choice is the classifier's verdict on single blocks, on its way to one on whole structures.
type choice struct {
	*survey
	keep      []bool
	chances   []float32
	free      []bool // of blocks: may be added
	container int32  // the node that holds the content
}

// mend drops what is foreign, and completes the structures that the kept blocks belong to.
func (s *survey) mend(keep, allowed []bool, chances []float32) {
	c := choice{survey: s, keep: keep, chances: chances, free: make([]bool, len(keep))}
	isManual := s.isManual()
	c.container = c.findContainer(isManual)
	standings, before := s.standings(c.container), slices.Clone(keep)
	for i, as := range standings {
		c.free[i] = allowed[i] && as == native && s.nodes[c.container].extent.holds(i)
		keep[i] = keep[i] && as != foreign
	}
	if isManual || s.kind == "article" {
		c.dropFurniture(standings)
	}
	if isManual {
		c.add(s.nodes[c.container].extent)
		c.addPlainTitle(standings, allowed)
	}
	c.completeStructures()
	// Between the posts of a thread and the facts of a product stand controls, not content.
	if s.kind != "forum" && s.kind != "product" {
		c.fillHoles()
	}
	c.addHeadings()
	if !slices.Contains(keep, true) {
		copy(keep, before)
	}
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
	e := c.nodes[at].element
	if e.Node.DataAtom != atom.Div || c.nodes[at].wider != c.nodes[at].parent {
		return true
	}
	for _, sibling := range e.Parent.Children {
		n := c.nodeFor(sibling)
		if n != nil && sibling != e && (n.kind == c.nodes[at].kind && len(e.Classes) > 0 ||
			c.regions.Own(sibling).Has(regions.Heading|regions.Paragraph|regions.Table|regions.Definitions|regions.Code)) {
			return true
		}
	}
	return false
}

// dropFurniture drops promotions and menus from a text. Where they are much of
// what is kept, the page is a list of links after all.
func (c *choice) dropFurniture(standings []standing) {
	const mostShare = 0.1
	var furniture float32
	for i, as := range standings {
		furniture += flag(as == doubtful && c.keep[i]) * (c.blocks[i].words + 1)
	}
	if furniture > mostShare*c.keptWords().in(&c.nodes[0]) {
		return
	}
	for i, as := range standings {
		c.keep[i] = c.keep[i] && (as == native || i == c.title)
	}
}

func (c *choice) add(blocks span) {
	for i := blocks.from; i < blocks.to; i++ {
		c.keep[i] = c.keep[i] || c.free[i]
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
		if b := &c.blocks[i]; allowed[i] && standings[i] != foreign && b.linked == 0 && b.inTitle > 0 &&
			!c.nodes[b.node].zones.Has(regions.Navigation|regions.Menu) {
			c.keep[i] = true
			return
		}
	}
}

// completeStructures keeps every listing, and a list, a table or a set of definitions whole when much of it is kept.
func (c *choice) completeStructures() {
	kept := c.keptWords()
	for i := range c.nodes {
		if n := &c.nodes[i]; isWanted(n, kept.in(n)/(n.words+n.blocks)) {
			c.add(n.extent)
		}
	}
}

func isWanted(n *node, keptShare float32) bool {
	switch n.element.Node.DataAtom {
	case atom.Pre:
		return true
	case atom.Dl:
		return keptShare > 0.2
	case atom.Table:
		return keptShare > 0.5
	case atom.Ul, atom.Ol: // unless its items are cards, with controls of their own
		return keptShare > 0.5 && int(n.blocks) <= 2*len(n.element.Children)
	}
	return false
}

// A runningSum holds the total before each block.
type runningSum []float32

func (r runningSum) in(n *node) float32 { return r[n.extent.to] - r[n.extent.from] }

func (c *choice) keptWords() runningSum {
	sums := make(runningSum, len(c.keep)+1)
	for i, kept := range c.keep {
		sums[i+1] = sums[i] + flag(kept)*(c.blocks[i].words+1)
	}
	return sums
}

// fillHoles keeps what is missing between kept blocks, unless the classifier is sure
// of it or it only repeats or accompanies the text.
func (c *choice) fillHoles() {
	const least = 0.05
	first, last := slices.Index(c.keep, true), len(c.keep)-1
	for last > 0 && !c.keep[last] {
		last--
	}
	for i := first + 1; i < last; i++ {
		b := &c.blocks[i]
		n := &c.nodes[b.node]
		isExtra := c.blocks[b.original].copies > 1 || n.zones.Has(regions.Quote|regions.Figure) ||
			n.called.Has(regions.Related|regions.Aside|regions.Carousel)
		c.keep[i] = c.keep[i] || c.free[i] && c.chances[i] > least && !isExtra
	}
}

// addHeadings keeps the heading of each section of which something is kept.
func (c *choice) addHeadings() {
	const deepest = 7
	below := int32(0) // headings above this level head something that is kept
	next := -1
	for i := len(c.keep) - 1; i >= 0; i-- {
		level := c.blocks[i].level
		if level > 0 && level < below && c.free[i] &&
			c.nodes[c.nodes[c.blocks[i].node].wider].extent.holds(next) {
			c.keep[i] = true
		}
		if c.keep[i] {
			below, next = deepest, i
		}
		if level > 0 {
			below = min(below, level)
		}
	}
}
