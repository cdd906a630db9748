package crawl

import (
	"slices"
	"strings"

	"github.com/klauspost/compress/s2"
)

// blockSize is how many addresses are compressed together. Neighbours share most of their text.
const blockSize = 512

// A place says how a page was reached.
type place struct {
	depth int32
	list  int32 // for a list's next page, the number of that list, from 1
}

func (p place) isStart() bool { return p == place{} }

// A frontier is the pages of a crawl in the order of their discovery, at some 50 bytes each.
type frontier struct {
	seen   hashSet
	places []place
	blocks [][]byte
	tail   []string // the addresses after the last block

	open   []string // those of the block that was last read
	openAt int
}

func (f *frontier) size() int { return len(f.places) }

// discover reports whether no spelling of the address has been met before.
func (f *frontier) discover(address string) bool { return f.seen.add(hashOf(keyOf(address))) }

func (f *frontier) push(address string, at place) {
	f.places, f.tail = append(f.places, at), append(f.tail, address)
	if len(f.tail) == blockSize {
		block := s2.Encode(nil, []byte(strings.Join(f.tail, "\x00")))
		f.blocks, f.tail = append(f.blocks, slices.Clone(block)), f.tail[:0]
	}
}

func (f *frontier) address(index int) string {
	block := index / blockSize
	if block == len(f.blocks) {
		return f.tail[index%blockSize]
	}
	if f.open == nil || f.openAt != block {
		text, _ := s2.Decode(nil, f.blocks[block]) // push encoded it
		f.open, f.openAt = strings.Split(string(text), "\x00"), block
	}
	return f.open[index%blockSize]
}
