package scan

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A listed element is a formatting one, such as a or b, whose end tag has not
// come yet. One with no tag is a marker, which hides those before it.
type listed struct {
	name
	step  int32
	since int32 // the step that gave it its place
}

func (t *tracker) addMarker() { t.enlist(name{}) }

func (t *tracker) enlist(n name) {
	t.list = append(t.list, listed{name: n, step: t.now(), since: t.now()})
	t.unsure = t.unsure || len(t.list) > maxFormatting
}

func (t *tracker) unlist(at int) {
	t.list, t.touched = slices.Delete(t.list, at, at+1), true
}

func (t *tracker) clearToMarker() {
	at := len(t.list) - 1
	for at > 0 && t.list[at].tag != 0 {
		at--
	}
	t.list = t.list[:max(at, 0)]
}

// lastListed returns the place of the last element with a tag, or none.
func (t *tracker) lastListed(tag atom.Atom) int {
	for at := len(t.list) - 1; at >= 0 && t.list[at].tag != 0; at-- {
		if t.list[at].tag == tag {
			return at
		}
	}
	return none
}

func (t *tracker) placeOf(step int32) int {
	for at := len(t.list) - 1; at >= 0; at-- {
		if t.list[at].step == step {
			return at
		}
	}
	return none
}

// waits reports whether a listed element was closed without its end tag.
func (t *tracker) waits(at int) bool {
	return t.list[at].tag != 0 && t.depthOf(t.list[at].step) == none
}

// reopen opens copies of the formatting elements that were cut short.
func (t *tracker) reopen() {
	at := len(t.list)
	for at > 0 && t.waits(at-1) {
		at--
	}
	for i := at; i < len(t.list); i++ {
		t.noteCopy(t.list[i].step)
		t.pushFor(t.list[i].step, t.list[i].name)
	}
}

func (t *tracker) noteCopy(step int32) {
	if s := &t.steps[step]; s.flags&copied == 0 {
		s.flags |= moved | copied
		t.copied = append(t.copied, step)
	}
	t.steps[t.now()].flags |= moves
	t.lastMove, t.touched = t.now(), true
	t.charge(step)
}

// charge counts the work of copying or decoding a start tag.
func (t *tracker) charge(step int32) {
	t.work += len(t.source(step)) + workPerTag
	t.unsure = t.unsure || t.work > maxWork
}

func (t *tracker) startFormatting(n name) {
	if at := t.lastListed(atom.A); n.tag == atom.A && at != none {
		link := t.list[at].step
		t.endFormatting(atom.A)
		if depth := t.depthOf(link); depth != none {
			// If the link was copied, the parser keeps the copy open.
			t.unsure = t.unsure || t.steps[t.now()].flags&moves != 0
			t.remove(depth)
		}
		if at := t.placeOf(link); at != none {
			t.unlist(at)
		}
	}
	t.reopen()
	if n.tag == atom.Nobr && t.find(atom.Nobr, boundary) != none {
		t.endFormatting(atom.Nobr)
		t.reopen()
	}
	t.push(n)
	t.enlist(n)
	t.limitTwins()
}

// limitTwins keeps three of the listed elements that equal the last one.
func (t *tracker) limitTwins() {
	last := len(t.list) - 1
	if last < 3 {
		return
	}
	var buffer [8]int
	alike := buffer[:0]
	for at := last - 1; at >= 0 && t.list[at].tag != 0; at-- {
		if t.list[at].tag == t.list[last].tag {
			alike = append(alike, at)
		}
	}
	if len(alike) < 3 {
		return
	}
	own, twins := t.attributesOf(last), 0
	for _, at := range alike {
		if slices.Equal(t.attributesOf(at), own) {
			twins++
			if twins >= 3 {
				t.unlist(at)
			}
		}
	}
}

// attributesOf returns those of a listed element, decoded and sorted.
func (t *tracker) attributesOf(at int) []html.Attribute {
	step := t.list[at].step
	sorted, known := t.decoded[step]
	if !known {
		tokens := html.NewTokenizer(bytes.NewReader(t.source(step)))
		tokens.Next()
		sorted = tokens.Token().Attr
		slices.SortFunc(sorted, byKey)
		t.decoded[step] = sorted
		t.charge(step)
	}
	return sorted
}

// endFormatting follows what the standard's adoption agency does to the stack
// and the list. What it does to the tree is only marked.
func (t *tracker) endFormatting(tag atom.Atom) {
	if t.top().tag == tag && t.placeOf(t.top().step) == none {
		t.pop()
		return
	}
	for range 8 {
		at := t.lastListed(tag)
		if at == none {
			t.popTo(t.find(tag, special))
			return
		}
		depth := t.depthOf(t.list[at].step)
		if depth == none {
			t.unlist(at)
			return
		}
		if t.find(tag, boundary) == none {
			return
		}
		inner := depth + 1
		for inner <= t.depth && t.stack[inner].traits&special == 0 {
			inner++
		}
		if inner > t.depth {
			t.popTo(depth)
			t.unlist(at)
			return
		}
		t.unsure = t.unsure || t.findAny(boundary, 0) > depth
		if t.unsure {
			return
		}
		t.moveInto(depth, inner)
	}
}

// moveInto takes the block at one depth out of the formatting element at
// another, and opens a copy of that element inside the block.
func (t *tracker) moveInto(outer, inner int) {
	t.unsettle(outer)
	clone, place := t.stack[outer], none
	t.noteCopy(clone.step)
	t.steps[t.stack[inner].step].flags |= moved

	kept := t.stack[outer:outer]
	for i, e := range t.stack[outer+1 : inner] {
		if at := t.placeOf(e.step); at == none {
			t.steps[e.step].last = t.now()
		} else {
			// The parser leaves one that is over three levels out half open.
			t.unsure = t.unsure || inner-(outer+1+i) > 3
			t.noteCopy(e.step)
			kept, place = append(kept, e), at+1
		}
	}
	furthest := t.stack[inner]
	clone.mode, clone.barred, clone.accepts, clone.closer = furthest.mode, furthest.barred, 0, 0
	kept = append(append(kept, furthest, clone), t.stack[inner+1:t.depth+1]...)
	t.depth = outer + len(kept) - 1

	if at := t.placeOf(clone.step); place != none {
		entry := t.list[at]
		t.unlist(at)
		if at < place {
			place--
		}
		t.list = slices.Insert(t.list, place, entry)
	}
	for at := range t.list {
		t.list[at].since = t.now()
	}
}
