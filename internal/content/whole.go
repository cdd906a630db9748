package content

import (
	"slices"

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
	next := -1        // the nearest kept block after this one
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
