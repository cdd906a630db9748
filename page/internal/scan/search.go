package scan

import (
	"bytes"
	"slices"
	"strings"
)

// indexFrom returns the offset of the first c in page[from:], or len(page).
func indexFrom(page []byte, from int, c byte) int {
	if at := bytes.IndexByte(page[from:], c); at >= 0 {
		return from + at
	}
	return len(page)
}

// A probe is three bytes of a text, which together are far rarer than any one. Only in the first does case count.
type probe struct {
	bytes  [3]byte
	at     [3]int // where each stands in the text
	length int    // of the text
}

func newProbe(text string, first, second, third int) probe {
	return probe{[3]byte{text[first], text[second], text[third]}, [3]int{first, second, third}, len(text)}
}

// indexFrom returns the first offset in page[from:] at which the text may start, or len(page).
func (p *probe) indexFrom(page []byte, from int) int {
	if vectors {
		from += skipToProbeAVX2(page[from:], p)
	}
	for ; from+p.length <= len(page); from++ {
		if page[from+p.at[0]] != p.bytes[0] {
			from = indexFrom(page, from+p.at[0], p.bytes[0]) - p.at[0]
		}
		if from+p.length <= len(page) &&
			page[from+p.at[1]]|0x20 == p.bytes[1]|0x20 && page[from+p.at[2]]|0x20 == p.bytes[2]|0x20 {
			return from
		}
	}
	return len(page)
}

// A literal is a text to look for, by way of its rarest bytes.
type literal struct {
	text string
	probe
}

// commonBytes lists the bytes of markup, from rare to common.
const commonBytes = `jzqxk0wyvb-fgu"mhpdncorliseta`

// newLiteral takes a byte from each third of the text, since neighbours often go together.
func newLiteral(text string) literal {
	rarer := func(a, b int) int {
		return strings.IndexByte(commonBytes, text[a]) - strings.IndexByte(commonBytes, text[b])
	}
	var at [3]int
	for third := range at {
		at[third] = third * len(text) / 3
		for i := at[third]; i < (third+1)*len(text)/3; i++ {
			if rarer(i, at[third]) < 0 {
				at[third] = i
			}
		}
	}
	slices.SortFunc(at[:], rarer)
	return literal{text, newProbe(text, at[0], at[1], at[2])}
}

// indexFrom returns the offset of the first l in page[from:], or len(page).
func (l *literal) indexFrom(page []byte, from int) int {
	for ; ; from++ {
		from = l.probe.indexFrom(page, from)
		if from == len(page) || string(page[from:from+len(l.text)]) == l.text {
			return from
		}
	}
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
