package scan

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// A mode is the standard's insertion mode. Those up to inColumns end at text.
type mode uint8

const (
	beforeHTML mode = iota
	beforeHead
	inHead
	afterHead
	inColumns
	inTemplate
	inTable
	inRowGroup
	inRow
	inCaption
	inCell
	inBody
)

// An element is an open one, with the state that holds while it is innermost.
type element struct {
	name
	step   int32
	mode   mode
	space  namespace
	barred traits // the tags that would close a p or a select that is in scope

	// For the quick rules: the start tags that they may open in it, which are none
	// unless the rules of the body apply, and its end tag as in a knownName.
	accepts traits
	closer  uint64
	unused  uint8

	// What tells whether closing it restores the state before its start tag.
	alone  bool // the start tag changed nothing else, and nothing below it has since
	listed int16
	form   int32
}

// lingering says that outer left the stack while inner was still open in it.
type lingering struct{ outer, inner int32 }

func (t *tracker) top() *element { return &t.stack[t.depth] }

func (t *tracker) inP() bool      { return t.top().barred&closesP != 0 }
func (t *tracker) inSelect() bool { return t.top().barred&closesSelect != 0 }

// push opens an element for the present step.
func (t *tracker) push(n name) *step {
	now := t.now()
	s := &t.steps[now]
	s.tag, s.parent, s.last = n.tag, t.top().step, now
	t.hashes[now] = hashOf(n.tag)
	t.pushFor(now, n)
	return s
}

func (t *tracker) pushFor(step int32, n name) {
	if t.depth == maxDepth {
		t.unsure = true
		return
	}
	around := (*[3]element)(t.stack[t.depth:])
	parent, e := &around[0], &around[1]
	e.name, e.step, e.mode, e.space = n, step, parent.mode, htmlSpace
	e.barred, e.accepts, e.closer = barsOf(n.tag), 0, 0
	if n.tag == atom.Button {
		e.barred |= parent.barred &^ closingP
	} else if n.traits&boundary == 0 {
		e.barred |= parent.barred
	}
	e.alone, e.listed, e.form = !t.touched, int16(len(t.list)), t.form
	// What this step closed above does not stand on the same stack any more.
	around[2].alone, t.touched = false, true
	t.depth++
}

// enter opens an element that has a mode of its own.
func (t *tracker) enter(n name, m mode) {
	t.push(n)
	t.setMode(m)
}

func (t *tracker) setMode(m mode) {
	t.top().mode, t.touched = m, true
}

// imply opens an element that the page leaves out, as an empty step before the
// present one.
func (t *tracker) imply(tag atom.Atom, m mode) {
	present := t.steps[t.now()]
	t.steps[t.now()].end, t.touched = present.start, true
	t.enter(nameOf(tag), m)
	t.steps, t.hashes = append(t.steps, present), append(t.hashes, 0)
}

// void opens an element and closes it at once.
func (t *tracker) void(n name) {
	t.push(n)
	t.pop()
}

func (t *tracker) pop() {
	t.steps[t.top().step].last = t.now()
	t.depth--
	t.touched = true
}

// popTo closes the element at a depth and all within it. It does nothing for
// none, and reports which it was.
func (t *tracker) popTo(depth int) bool {
	if depth == none {
		return false
	}
	for t.depth >= depth {
		t.pop()
	}
	return true
}

// remove takes an element off the stack and leaves those within it open.
func (t *tracker) remove(depth int) {
	if depth == t.depth {
		t.pop()
		return
	}
	step := t.stack[depth].step
	t.steps[step].last = t.now()
	t.lingering = append(t.lingering, lingering{step, t.stack[depth+1].step})
	t.unsettle(depth)
	copy(t.stack[depth:], t.stack[depth+1:t.depth+1])
	t.depth--
}

// unsettle notes that the stack changes below the elements from a depth on.
func (t *tracker) unsettle(depth int) {
	for ; depth <= t.depth; depth++ {
		t.stack[depth].alone = false
	}
	t.touched = true
}

// find returns the depth of the innermost open element with a tag, or none if
// it meets one of the stop traits or stop tags first.
func (t *tracker) find(tag atom.Atom, stop traits, stopTags ...atom.Atom) int {
	for depth := t.depth; depth > 0; depth-- {
		e := &t.stack[depth]
		if e.tag == tag {
			return depth
		}
		if e.traits&stop != 0 || slices.Contains(stopTags, e.tag) {
			break
		}
	}
	return none
}

// findAny is find for any element with a trait.
func (t *tracker) findAny(wanted, stop traits) int {
	for depth := t.depth; depth > 0; depth-- {
		if traits := t.stack[depth].traits; traits&wanted != 0 {
			return depth
		} else if traits&stop != 0 {
			break
		}
	}
	return none
}

func (t *tracker) depthOf(step int32) int {
	for depth := t.depth; depth > 0; depth-- {
		if t.stack[depth].step == step {
			return depth
		}
	}
	return none
}

// settle ends a step that may have done anything.
func (t *tracker) settle() {
	t.cutShort = len(t.list) > 0 && t.waits(len(t.list)-1)
	t.markNeutral()
}

// markNeutral checks whether the present step ended by closing an element, and
// so restored the state before that element.
func (t *tracker) markNeutral() {
	e := &t.stack[t.depth+1]
	if !e.alone {
		return
	}
	e.alone = false
	if s := &t.steps[e.step]; s.last == t.now() && t.isAsBefore(e) {
		s.flags |= neutral
	}
}

// isAsBefore compares the list and the form with what they were before e. The
// list only loses old entries and gains new ones at its end.
func (t *tracker) isAsBefore(e *element) bool {
	return e.form == t.form && int(e.listed) == len(t.list) && (e.listed == 0 || t.list[e.listed-1].since < e.step)
}
