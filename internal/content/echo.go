package content

// An echo remembers the last block, counting from 1, that held each pair of words. Pages say things
// twice, for two screen sizes or in a button that repeats a card's title, and a reader wants them once.
type echo [1 << echoBits]struct {
	pair  token
	block int32
}

const echoBits = 13

// hear returns the shares of a block's pairs that stood anywhere before it, and just before it.
func (e *echo) hear(pairs []token, block int32) (before, justBefore float32) {
	const near = 12
	for _, pair := range pairs {
		last := &e[pair>>(32-echoBits)]
		if last.pair == pair && last.block > 0 {
			before, justBefore = before+1, justBefore+flag(block-last.block < near)
		}
		last.pair, last.block = pair, block+1
	}
	return ratio(before, float32(len(pairs))), ratio(justBefore, float32(len(pairs)))
}
