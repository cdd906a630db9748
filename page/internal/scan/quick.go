package scan

import (
	"encoding/binary"
	"slices"

	"golang.org/x/net/html/atom"
)

// quickly applies the commonest cases of the rules: a tag that only opens an
// element, and one that only closes the innermost. Most of a reread's time is
// spent here, hence the one long loop.
//
// It reads the tags at openers, from text on, until one needs the full rules.
// It returns the openers that are left, and where the last tag ended.
func (t *tracker) quickly(openers []int32, text int) ([]int32, int) {
	now, depth := len(t.steps), uint(t.depth)
	t.steps, t.hashes = slices.Grow(t.steps, len(openers)), slices.Grow(t.hashes, len(openers))
	steps, i := t.steps[:now+len(openers)], 0
	t.hashes = t.hashes[:len(steps)]
	for ; i < len(openers) && depth < maxDepth; i++ {
		at := t.chunk.from + int(openers[i])
		if at < text {
			continue
		}
		if at+margin > len(t.page) {
			break
		}
		tag, top, s := (*[margin]byte)(t.page[at:at+margin]), &t.stack[depth], &steps[now]

		if tag[1] == '/' {
			if binary.LittleEndian.Uint64(tag[2:])<<(top.unused%64) != top.closer || top.closer == 0 ||
				top.traits&formatting != 0 && !t.unlistIfLast(top.step, depth) {
				break
			}
			text = at + len("</") + int(64-top.unused)/8
			s.start, s.end, s.tag, s.flags = int32(at), int32(text), 0, 0
			t.hashes[now] = 0
			opened := &steps[top.step]
			opened.last = int32(now)
			if top.alone && t.isAsBefore(top) {
				opened.flags |= neutral
			}
			top.alone = false
			now, depth = now+1, depth-1
			continue
		}

		spelling := spellingOf(binary.LittleEndian.Uint64(tag[1:]))
		known := t.slotFor(spelling)
		if known.spelling != spelling || known.traits&top.accepts == 0 ||
			known.traits&formatting != 0 && !t.mayEnlist(known.tag) {
			break
		}
		end := t.chunk.firstStop(at)
		if t.page[end] != '>' {
			end = tagClose(t.page, at+int(64-known.unused)/8)
			if end == len(t.page) {
				break
			}
		}
		text = end + 1
		s.start, s.end, s.tag, s.flags = int32(at), int32(text), known.tag, known.flags
		s.parent, s.last, t.hashes[now] = top.step, int32(now), hashOf(known.tag)
		now++
		if known.traits&void != 0 {
			continue
		}
		depth++
		e := &t.stack[depth]
		e.name, e.closer, e.unused = known.name, known.closer, known.unused
		e.step, e.mode, e.space = s.last, top.mode, htmlSpace
		e.barred = top.barred | known.bars
		e.accepts = known.accepts &^ e.barred
		e.alone, e.listed, e.form = true, int16(len(t.list)), t.form
		if known.traits&formatting != 0 {
			t.list = append(t.list, listed{known.name, s.last, s.last})
		}
	}
	t.steps, t.hashes, t.depth = steps[:now], t.hashes[:now], int(depth)
	return openers[i:], text
}

// allowQuickRules reports whether the quick rules may go on from here, where
// text changes nothing.
func (t *tracker) allowQuickRules() bool {
	top := t.top()
	if t.unsure || t.cutShort || top.mode < inCaption || top.space != htmlSpace {
		return false
	}
	top.accepts = acceptedIn(top.name) &^ top.barred
	return true
}

// acceptedIn returns the tags that only open an element inside this one,
// provided that the rules of the body apply and they are not barred.
func acceptedIn(n name) traits {
	const anywhere = inline | formatting | harmless | closesP | closesSelect
	switch {
	case n.tag == atom.Ul || n.tag == atom.Ol:
		return anywhere | heading | listItem
	case n.tag == atom.Select:
		return anywhere | option
	case n.traits&heading != 0:
		return anywhere
	}
	return anywhere | heading
}

// mayEnlist reports whether a formatting element would only join the list.
func (t *tracker) mayEnlist(tag atom.Atom) bool {
	return tag != atom.Nobr && len(t.list) < maxFormatting && t.lastListed(tag) == none
}

// unlistIfLast takes an element off the end of the list, unless that would leave
// one there that waits to be opened again.
func (t *tracker) unlistIfLast(step int32, depth uint) bool {
	last := len(t.list) - 1
	t.depth = int(depth)
	if last < 0 || t.list[last].step != step || last > 0 && t.waits(last-1) {
		return false
	}
	t.list = t.list[:last]
	return true
}
