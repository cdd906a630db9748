package ground

import (
	"iter"
	"math/bits"
)

// A Set holds some words of a request, by their places.
type Set uint64

// mostWords is the length of the longest request, which a Set can hold.
const mostWords = 64

func span(from, to int) Set { return Set(1)<<to - Set(1)<<from }

func (s Set) has(i int) bool { return i >= 0 && s&(1<<i) != 0 }
func (s Set) first() int     { return bits.TrailingZeros64(uint64(s)) }
func (s Set) last() int      { return bits.Len64(uint64(s)) - 1 }

// from returns the words at a place and after it.
func (s Set) from(at int) Set { return s >> at << at }

// Len returns how many words the set holds.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

func (s Set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// A credit says of each word of a request how well it is explained, from 0 to about 1.
type credit [mostWords]float32

func (c *credit) raise(words Set, to float32) {
	for i := range words.all() {
		c[i] = max(c[i], to)
	}
}

func (c *credit) merge(other *credit) {
	for i := range c {
		c[i] = max(c[i], other[i])
	}
}

func (c *credit) sum() (total float32) {
	for _, part := range c {
		total += part
	}
	return total
}

func (c *credit) words() (words Set) {
	for i, part := range c {
		if part > 0 {
			words |= 1 << i
		}
	}
	return words
}
