package scan

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

func isRowGroup(tag atom.Atom) bool {
	return tag == atom.Tbody || tag == atom.Thead || tag == atom.Tfoot
}

// holdsOnlyRows reports whether other content is moved out, before the table.
func holdsOnlyRows(tag atom.Atom) bool {
	return tag == atom.Table || tag == atom.Tr || isRowGroup(tag)
}

// owner returns the depth of the element that set the present mode: a table, a
// part of one, or a template that stands in for either.
func (t *tracker) owner() int {
	depth := t.depth
	for e := t.top(); e.traits&tablePart == 0 && e.tag != atom.Table && e.tag != atom.Template; e = &t.stack[depth] {
		depth--
	}
	return depth
}

// closePart closes the element that set the present mode. It reports false when
// that is a template, which no table tag closes.
func (t *tracker) closePart() bool {
	depth := t.owner()
	part := t.stack[depth]
	if part.tag == atom.Template {
		return false
	}
	t.popTo(depth)
	if part.mode == inCell || part.mode == inCaption {
		t.clearToMarker()
	}
	return true
}

func (t *tracker) startInTable(n name) {
	switch m := t.top().mode; {
	case n.traits&tablePart != 0:
		t.startTablePart(n, m)
	case m == inCell || m == inCaption || n.tag == atom.Template || n.tag == atom.Html:
		t.startInBody(n)
	case m == inColumns:
		t.pop()
		t.start(n)
	case n.tag == atom.Table:
		if t.popTo(t.find(atom.Table, 0, atom.Template)) {
			t.start(n)
		}
	case n.tag == atom.Script || n.tag == atom.Style:
		t.push(n)
	case n.tag == atom.Input && t.isHiddenInput():
		t.void(n)
	case n.tag == atom.Form:
		if t.form == none && !t.withinTemplate() {
			t.void(n)
			t.form = t.now()
		}
	default:
		t.startInBody(n)
		t.noteFostering()
	}
}

func (t *tracker) startTablePart(n name, m mode) {
	cell := n.tag == atom.Td || n.tag == atom.Th
	switch {
	case m == inCaption && n.tag == atom.Th: // the parser ignores it
	case m == inColumns && n.tag == atom.Col:
		t.void(n)
	case m == inRow && cell:
		t.popTo(t.owner() + 1)
		t.enter(n, inCell)
		t.addMarker()
	case m == inRowGroup && n.tag == atom.Tr:
		t.popTo(t.owner() + 1)
		t.enter(n, inRow)
	case m == inRowGroup && cell:
		t.popTo(t.owner() + 1)
		t.imply(atom.Tr, inRow)
		t.start(n)
	case m == inTable:
		t.popTo(t.owner() + 1)
		t.startTableChild(n)
	case t.closePart():
		t.start(n)
	}
}

func (t *tracker) startTableChild(n name) {
	switch n.tag {
	case atom.Caption:
		t.enter(n, inCaption)
		t.addMarker()
	case atom.Colgroup:
		t.enter(n, inColumns)
	case atom.Tbody, atom.Thead, atom.Tfoot:
		t.enter(n, inRowGroup)
	case atom.Col:
		t.imply(atom.Colgroup, inColumns)
		t.start(n)
	default:
		t.imply(atom.Tbody, inRowGroup)
		t.start(n)
	}
}

func (t *tracker) endInTable(n name) {
	switch m := t.top().mode; {
	case m == inColumns && n.tag != atom.Col:
		t.pop()
		if n.tag != atom.Colgroup {
			t.end(n)
		}
	case n.tag == atom.Table || n.traits&tablePart != 0:
		depth := t.find(n.tag, 0, atom.Table, atom.Template)
		// In a template, the parser has further rules for a table that is not there.
		if depth == none && t.withinTemplate() {
			t.unsure = true
		}
		for closing := depth != none; closing; {
			closing = t.closePart() && t.depth >= depth
		}
	case n.tag != atom.Body && n.tag != atom.Html:
		t.endInBody(n)
		t.noteFostering()
	}
}

// noteFostering marks an element that the parser moves out of its table.
func (t *tracker) noteFostering() {
	if s := &t.steps[t.now()]; s.tag != 0 && holdsOnlyRows(t.steps[s.parent].tag) {
		s.flags |= moved | moves
	}
}

func (t *tracker) isHiddenInput() bool {
	for a := range attributes(t.source(t.now())) {
		if bytes.EqualFold(a.name, []byte("type")) {
			t.unsure = t.unsure || bytes.IndexByte(a.value, '&') >= 0
			return bytes.EqualFold(a.value, []byte("hidden"))
		}
	}
	return false
}
