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
	if isManual {
		c.dropFurniture(standings, mostManualFurniture)
		c.completeManual(standings, allowed)
	} else {
		c.dropFurniture(standings, mostFurniture)
	}
	c.completeStructures()
	if s.kind == "forum" {
		c.completeThread(allowed, standings)
	}
	// Between the posts of a thread and the facts of a product stand controls, not content.
	if s.kind != "forum" && s.kind != "product" {
		c.fillHoles()
	}
	if !isManual {
		c.dropClutter()
	}
	c.addHeadings()
	if !slices.Contains(keep, true) {
		copy(keep, before)
	}
}

// dropClutter drops what reads like content and is none. A manual is spared, since it repeats itself on purpose.
func (c *choice) dropClutter() {
	c.dropRelated()
	c.dropExtras()
	c.dropRepeats()
	if c.kind == "forum" {
		c.dropQuotedPosts()
	} else {
		c.dropComments()
	}
}

// Where furniture is more than this share of what is kept, the page is a list of links after all.
const mostFurniture, mostManualFurniture = 0.1, 0.5

// dropFurniture drops promotions and menus.
func (c *choice) dropFurniture(standings []standing, mostShare float32) {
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

// completeThread keeps the text of every post that is built like a kept one, unless the classifier is sure of it.
func (c *choice) completeThread(allowed []bool, standings []standing) {
	const least = 0.1
	isPost := make([]bool, len(c.peers))
	for i, kept := range c.keep {
		if b := &c.blocks[i]; kept && b.prose > 0 {
			isPost[b.peers[1]] = true
		}
	}
	for i := range c.keep {
		isOpen := allowed[i] && standings[i] == native && c.chances[i] > least
		c.keep[i] = c.keep[i] || isOpen && isPost[c.blocks[i].peers[1]]
	}
}

// completeStructures keeps every listing, and a list, a table or a set of definitions whole when much of it is kept.
func (c *choice) completeStructures() {
	kept := c.keptWords()
	for i := range c.nodes {
		if n := &c.nodes[i]; isWanted(n, kept.in(n)/(n.words+n.blocks)) || c.isTableOfText(n) {
			c.add(n.extent)
		}
	}
}

// isTableOfText reports whether n is a table with headings and few links that follows a kept block at its side.
func (c *choice) isTableOfText(n *node) bool {
	e, before := n.element, n.extent.from-1
	return e.Node.DataAtom == atom.Table && before >= 0 && c.keep[before] && n.linked < n.words/4 &&
		c.layout.Blocks[before].Owner.Parent == e.Parent && c.regions.Holds(e).Has(regions.Label) &&
		!c.regions.Holds(e).Has(regions.Control)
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
