package content

import (
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
)

// dropRepeats drops the second copy of a kept text: the one for another screen size, a slider's spare slide,
// or a quotation of an earlier post. Cells, listings and the title stand wherever they stand.
func (c *choice) dropRepeats() {
	const leastWords = 8
	earlier := c.earlierCopies()
	repeated := make(runningSum, len(c.keep)+1)
	for i, original := range earlier {
		repeated[i+1] = repeated[i] + flag(original >= 0)*(c.blocks[i].words+1)
	}
	kept := c.keptWords()
	for i, original := range earlier {
		zones := c.nodes[c.blocks[i].node].zones
		isCell := zones.Has(regions.Table) && !zones.Has(regions.Quote)
		if original < 0 || i == c.title || zones.Has(regions.Code) || isCell {
			continue
		}
		own, other := c.branches(i, original)
		isWhole := own.blocks > 1 && repeated.in(own) == kept.in(own) && kept.in(own) > proseWords
		isSpare := c.blocks[i].words >= leastWords || c.isOfOneCard(i, original)
		if isWhole || isSpare && (zones.Has(regions.Quote) || !c.areParallel(own, other)) {
			c.keep[i] = false
		}
	}
}

// earlierCopies returns, for each kept block, the first kept one with the same text, or -1 where that is itself.
func (c *choice) earlierCopies() []int {
	earlier, first := make([]int, len(c.keep)), map[int32]int{}
	for i, kept := range c.keep {
		earlier[i] = -1
		if !kept || c.blocks[i].words == 0 {
			continue
		}
		if original, seen := first[c.blocks[i].original]; seen {
			earlier[i] = original
		} else {
			first[c.blocks[i].original] = i
		}
	}
	return earlier
}

// branches returns the widest node around each of two blocks that does not hold the other.
func (s *survey) branches(a, b int) (*node, *node) {
	around := func(block, other int) *node {
		n := &s.nodes[s.blocks[block].node]
		for !s.nodes[n.parent].extent.holds(other) {
			n = &s.nodes[n.parent]
		}
		return n
	}
	return around(a, b), around(b, a)
}

// areParallel reports whether two nodes are parts of one text, such as verses, steps or cards,
// which may well say the same thing and mean it twice.
func (s *survey) areParallel(a, b *node) bool {
	isOfOneSeries := a.series == b.series && s.series[a.series].items >= 3
	return isOfOneSeries || a.element.Node.DataAtom != atom.Div && a.kind == b.kind ||
		a.element.Attr("class") == b.element.Attr("class")
}

// isOfOneCard reports whether a few words stand twice in one item of a series.
func (s *survey) isOfOneCard(block, original int) bool {
	const near = 12
	item := s.nodes[s.blocks[block].node].item
	isShared := item > 0 && item == s.nodes[s.blocks[original].node].item
	return isShared && block-original < near && s.blocks[block].words > 1
}

// dropQuotedPosts drops what a reply quotes of the thread above it, even where the quotation is cut.
func (c *choice) dropQuotedPosts() {
	const echoed = 0.8
	for i := range c.nodes {
		n := &c.nodes[i]
		if n.element.Node.DataAtom != atom.Blockquote || n.words > c.nodes[n.item].words*0.9 {
			continue
		}
		var old float32
		for _, b := range c.blocks[n.extent.from:n.extent.to] {
			old += b.echoed * b.words
		}
		if old > echoed*n.words {
			clear(c.keep[n.extent.from:n.extent.to])
		}
	}
}
