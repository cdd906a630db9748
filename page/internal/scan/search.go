package scan

import (
	"bytes"
	"strings"
)

// indexFrom returns the offset of the first c in page[from:], or len(page).
func indexFrom(page []byte, from int, c byte) int {
	if at := bytes.IndexByte(page[from:], c); at >= 0 {
		return from + at
	}
	return len(page)
}

// A pair is two bytes at a distance, which together are far rarer than either.
// The case of the second does not count.
type pair struct {
	first, second byte
	distance      int
}

// indexFrom returns the offset of the first pair in page[from:], or len(page).
func (p pair) indexFrom(page []byte, from int) int {
	if vectors {
		from += skipToPairAVX2(page[from:], p.first, p.second, p.distance)
	}
	for ; from+p.distance < len(page); from++ {
		if page[from] != p.first {
			from = indexFrom(page, from, p.first)
		}
		if from+p.distance < len(page) && page[from+p.distance]|0x20 == p.second|0x20 {
			return from
		}
	}
	return len(page)
}

// A literal is a text to look for, by way of its rarest byte and its far end.
type literal struct {
	text   string
	offset int // of the pair
	pair
}

// commonBytes lists the bytes of markup, from rare to common.
const commonBytes = "jzqxk0wyvb-fgumhpdncorliseta"

func newLiteral(text string) literal {
	rarest := 0
	for i := range len(text) {
		if strings.IndexByte(commonBytes, text[i]) < strings.IndexByte(commonBytes, text[rarest]) {
			rarest = i
		}
	}
	// Neighbours often go together, and so tell less than bytes that are apart.
	other := 0
	if rarest < len(text)/2 {
		other = len(text) - 1
	}
	from, to := min(rarest, other), max(rarest, other)
	return literal{text, from, pair{text[from], text[to], to - from}}
}

// indexFrom returns the offset of the first l in page[from:], or len(page).
func (l *literal) indexFrom(page []byte, from int) int {
	for ; from+len(l.text) <= len(page); from++ {
		from = l.pair.indexFrom(page, from+l.offset) - l.offset
		if from+len(l.text) <= len(page) && string(page[from:from+len(l.text)]) == l.text {
			return from
		}
	}
	return len(page)
}

// Index is [bytes.Index] for a text that is not empty. Where there are vector
// instructions, it is as quick for a common first byte as for a rare one.
func Index(page []byte, text string) int {
	l := newLiteral(text)
	if at := l.indexFrom(page, 0); at < len(page) {
		return at
	}
	return none
}
