package content

import (
	"encoding/binary"
	"math"
)

// A lexicon gives tokens their weight: how much each speaks for main content.
// It is an open-addressed table of a check and a weight in each slot, and runs
// straight from the embedded bytes.
type lexicon []byte

const (
	lexiconBits = 16
	slotSize    = 4
	lexiconSize = slotSize << lexiconBits
	weightUnit  = 1.0 / 2048
)

// slot returns the token's slot, or the empty one in which it belongs.
func (l lexicon) slot(t token) (slot []byte, check uint16) {
	mixed := uint32(t) * 2654435761
	check = uint16(t>>3) | 1
	for at := mixed >> (32 - lexiconBits); ; at = (at + 1) % (1 << lexiconBits) {
		slot = l[at*slotSize:][:slotSize]
		if held := binary.LittleEndian.Uint16(slot); held == check || held == 0 {
			return slot, check
		}
	}
}

func (l lexicon) weight(t token) float32 {
	slot, _ := l.slot(t)
	return float32(int16(binary.LittleEndian.Uint16(slot[2:]))) * weightUnit
}

func (l lexicon) set(t token, weight float32) {
	slot, check := l.slot(t)
	binary.LittleEndian.PutUint16(slot, check)
	binary.LittleEndian.PutUint16(slot[2:], uint16(int16(min(max(weight/weightUnit, math.MinInt16), math.MaxInt16))))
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

func (s *Survey) tokensOf(r span) []token { return s.tokens[r.from:r.to] }

// PageKinds are the kinds of page that the classifier tells apart, since they
// differ in what counts as content.
var PageKinds = [...]string{"article", "forum", "product", "collection", "listing", "service", "documentation"}

func roleOfKind(kind int) token { return asPage.with(byte(kind)) }

// A leaning is what the lexicon makes of a node and its ancestors.
type leaning struct {
	own, path, lowest, highest float32
	near                       float32 // of the ancestors that hold nothing else
}

func (s *Survey) leanings(l lexicon) []leaning {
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
