package scan

import "math/bits"

const (
	chunkSize = 4096
	blockSize = 64
	// margin is how far past a '<' the quick rules read without a check.
	margin = 16
)

// A chunk holds what one sweep over a stretch of the page has found. Knowing it
// ahead lets the processor work on several tags at once.
type chunk struct {
	// Each block has a bit for each of its bytes. quoted follows the double
	// quotes from the start of the chunk, so within a tag it may be inverted.
	// stops marks each '>', and each byte that breaks the form name="value".
	blocks  [chunkSize / blockSize]struct{ stops, quoted uint64 }
	openers [chunkSize]int32

	from  int
	swept bool // blocks is filled
}

// read returns the offset of each '<' in the chunk that starts at from, counted
// from there, and reports whether the chunk may hold a numeric reference.
func (c *chunk) read(page []byte, from int) (openers []int32, numeric bool) {
	c.from, c.swept = from, vectors && from >= 2 && from+chunkSize+margin <= len(page)
	if c.swept {
		count, numeric := sweepAVX2(&page[from], c)
		return c.openers[:count], numeric
	}
	text, openers := page[from:min(from+chunkSize, len(page))], c.openers[:0]
	for at := indexFrom(text, 0, '<'); at < len(text); at = indexFrom(text, at+1, '<') {
		openers = append(openers, int32(at))
	}
	return openers, true
}

// firstStop returns the offset of the first stop outside quotes in the tag at
// start, or start if the sweep has not found one.
func (c *chunk) firstStop(start int) int {
	first, bit := uint(start-c.from)/blockSize, uint(start-c.from)%blockSize
	if !c.swept || first >= uint(len(c.blocks)) {
		return start
	}
	inverted, wanted := -(c.blocks[first].quoted >> bit & 1), ^uint64(0)<<bit
	for at := first; at < uint(len(c.blocks)); at++ {
		if stops := c.blocks[at].stops &^ (c.blocks[at].quoted ^ inverted) & wanted; stops != 0 {
			return c.from + int(at)*blockSize + bits.TrailingZeros64(stops)
		}
		wanted = ^uint64(0)
	}
	return start
}
