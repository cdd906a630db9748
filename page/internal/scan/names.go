package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"golang.org/x/net/html/atom"
)

// A knownName caches what a spelling of up to seven bytes stands for.
type knownName struct {
	spelling uint64
	name
	closer        uint64 // the name and '>', shifted up by unused bits
	unused        uint8
	flags         flags
	accepts, bars traits
}

func newKnownName(n name, spelling uint64, length int) knownName {
	known := knownName{
		spelling: spelling, name: n, unused: uint8(56 - 8*length), accepts: acceptedIn(n), bars: barsOf(n.tag),
	}
	known.closer = spelling<<known.unused&^(0xFF<<56) | '>'<<56
	if n.traits&(inline|closesP|listItem) != 0 {
		known.flags = ordinary
	} else if n.traits&void != 0 {
		known.flags = neutral
	}
	return known
}

// spellingOf cuts a word after the byte that ends a usual name: '>', or any
// below '0'.
func spellingOf(word uint64) uint64 {
	ends := bytesBelow(word, '0') | bytesEqual(word, '>')
	return word & (ends ^ (ends - 1))
}

func (t *tracker) slotFor(spelling uint64) *knownName {
	return &t.names[spelling*0x9E3779B97F4A7C15>>(64-nameBits)]
}

// forgetCustomNames keeps the others for the next page, which numbers its custom tags anew.
func (t *tracker) forgetCustomNames() {
	for i := range t.names {
		if t.names[i].tag&customTag != 0 {
			t.names[i] = knownName{}
		}
	}
}

// readName returns the tag name at page[from:], and where it ends.
func (t *tracker) readName(from int) (name, int) {
	if from+8 > len(t.page) {
		return t.readAnyName(from)
	}
	spelling := spellingOf(binary.LittleEndian.Uint64(t.page[from:]))
	known := t.slotFor(spelling)
	if known.spelling == spelling {
		return known.name, from + 7 - int(known.unused/8)
	}
	n, end := t.readAnyName(from)
	if length := end - from; length < 8 && bits.Len64(spelling) > 8*length && n.traits&oddName == 0 {
		*known = newKnownName(n, spelling, length)
	}
	return n, end
}

func (t *tracker) readAnyName(from int) (name, int) {
	lower, extra := t.scratch[:0], traits(0)
	end := from
	for ; end < len(t.page) && !endsName(t.page[end]); end++ {
		c := t.page[end]
		if c >= 0x80 || c == '=' {
			extra = oddName
		}
		lower = append(lower, toLower(c))
	}
	if tag := atom.Lookup(lower); tag != 0 {
		return nameOf(tag), end
	}
	tag, seen := t.custom[string(lower)]
	if !seen {
		if len(t.custom) >= maxCustomTags || bytes.IndexByte(lower, 0) >= 0 {
			t.unsure = true
		}
		tag = customTag | atom.Atom(len(t.custom))
		t.custom[string(lower)] = tag
	}
	return name{tag, inline | extra}, end
}

// tagNamed returns the number of a name in lower case, or 0 if no tag has it.
func (o *Outline) tagNamed(lower string) atom.Atom {
	if tag := atom.Lookup([]byte(lower)); tag != 0 {
		return tag
	}
	return o.custom[lower]
}
