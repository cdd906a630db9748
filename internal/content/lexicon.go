package content

import (
	"math"
	"math/bits"
)

// A lexicon gives tokens their weight: how much each speaks for main content.
// It is an open-addressed table, with small slots so that it stays in the cache.
type lexicon []slot

type slot struct {
	check  uint16 // 0 in an empty slot
	weight int16
}

const weightUnit = 1.0 / 2048

func newLexicon(tokens []uint32, weights []float32) lexicon {
	l := make(lexicon, 2<<bits.Len(uint(len(tokens))))
	for i, t := range tokens {
		held, check := l.find(token(t))
		*held = slot{check, int16(min(max(weights[i]/weightUnit, math.MinInt16), math.MaxInt16))}
	}
	return l
}

// find returns the token's slot, or the empty one in which it belongs.
func (l lexicon) find(t token) (held *slot, check uint16) {
	mixed := uint32(t) * 2654435761
	check = uint16(t>>3) | 1
	for at := int(uint64(mixed) * uint64(len(l)) >> 32); ; at = (at + 1) & (len(l) - 1) {
		held = &l[at]
		if held.check == check || held.check == 0 {
			return held, check
		}
	}
}

func (l lexicon) weight(t token) float32 {
	held, _ := l.find(t)
	return float32(held.weight) * weightUnit
}

// score weighs tokens as they count in one role, such as the words of a heading.
func (l lexicon) score(tokens []token, role token) (sum float32) {
	for _, t := range tokens {
		sum += l.weight(t ^ role)
	}
	return sum * damping(len(tokens))
}

// damping keeps many tokens from outweighing few.
func damping(tokens int) float32 { return 1 / float32(math.Sqrt(float64(tokens+1))) }

func (s *survey) tokensOf(r span) []token { return s.tokens[r.from:r.to] }

// pageKinds are the kinds of page that the classifier tells apart, since they
// differ in what counts as content.
var pageKinds = [...]string{"article", "forum", "product", "collection", "listing", "service", "documentation"}

func roleOfKind(kind int) token { return asPage.with(byte(kind)) }

// A leaning is what the lexicon makes of a node and its ancestors.
type leaning struct {
	own, path, lowest, highest float32
	near                       float32 // of the ancestors that hold nothing else
}

func (s *survey) leanings(l lexicon) []leaning {
	leanings := make([]leaning, len(s.nodes))
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		own, outer := l.score(s.tokensOf(n.tokens), 0), &leanings[n.parent]
		leanings[i] = leaning{own, outer.path + own, min(outer.lowest, own), max(outer.highest, own), own}
		if n.wider != n.parent {
			leanings[i].near += outer.near
		}
	}
	return leanings
}
