package scan

import (
	"encoding/binary"

	"golang.org/x/net/html/atom"
)

// quickly applies the commonest cases of the rules: a tag that only opens an
// element, and one that only closes the innermost. Most of a reread's time is
// spent here, hence the one long loop.
//
// It reads the tags at openers, from text on, until one needs the full rules.
// It returns the openers that are left, and where the last tag ended.
func (t *tracker) quickly(openers []int32, text int) ([]int32, int) {
	for i, opener := range openers {
		at := t.chunk.from + int(opener)
		if at < text {
			continue
		}
		if at+margin > len(t.page) || t.depth >= maxDepth {
			return openers[i:], text
		}
		tag, top, now := (*[margin]byte)(t.page[at:]), t.top(), int32(len(t.steps))

		if tag[1] == '/' {
			if top.closer == 0 || binary.LittleEndian.Uint64(tag[2:])<<(top.unused%64) != top.closer {
				return openers[i:], text
			}
			if top.traits&formatting != 0 {
				if len(t.list) == 0 || t.list[len(t.list)-1].step != top.step || len(t.list) > 1 && t.waits(len(t.list)-2) {
					return openers[i:], text
				}
				t.list = t.list[:len(t.list)-1]
			}
			text = at + len("</") + int(64-top.unused)/8
			t.begin(at, text)
			s := &t.steps[top.step]
			if s.last = now; top.alone && t.isAsBefore(top) {
				s.flags |= neutral
			}
			top.alone = false
			t.depth--
			continue
		}

		spelling := spellingOf(binary.LittleEndian.Uint64(tag[1:]))
		known := t.slotFor(spelling)
		if known.spelling != spelling || known.traits&top.accepts == 0 ||
			known.traits&formatting != 0 && !t.mayEnlist(known.tag) {
			return openers[i:], text
		}
		end := t.chunk.firstStop(at)
		if t.page[end] != '>' {
			if end = tagClose(t.page, at+int(64-known.unused)/8); end == len(t.page) {
				return openers[i:], text
			}
		}
		text = end + 1
		s := t.begin(at, text)
		s.tag, s.parent, s.last, s.flags = known.tag, top.step, now, known.flags
		t.hashes[now] = hashOf(known.tag)
		if known.traits&void != 0 {
			s.flags |= neutral
			continue
		}
		t.depth++
		e := t.top()
		e.name, e.closer, e.unused, e.step = known.name, known.closer, known.unused, now
		e.mode, e.space, e.inP, e.accepts = top.mode, htmlSpace, top.inP || known.tag == atom.P, known.accepts
		e.alone, e.listed, e.form = true, int16(len(t.list)), t.form
		if e.inP {
			e.accepts &^= closesP
		}
		if known.traits&formatting != 0 {
			t.list = append(t.list, listed{known.name, now, now})
		}
	}
	return nil, text
}

// mayEnlist reports whether a formatting element would only join the list.
func (t *tracker) mayEnlist(tag atom.Atom) bool {
	return tag != atom.Nobr && len(t.list) < maxFormatting && t.lastListed(tag) == none
}
