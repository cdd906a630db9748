package scan

import "golang.org/x/net/html/atom"

type namespace uint8

const (
	htmlSpace namespace = iota
	svgSpace
	mathSpace
)

// startInForeign applies a start tag within SVG or MathML. It reports false
// when the rules of HTML apply.
func (t *tracker) startInForeign(n name) bool {
	if t.top().traits&boundary != 0 {
		t.unsure = t.unsure || n.tag == atom.Mglyph || n.tag == atom.Malignmark
		return false
	}
	if n.traits&leavesForeign != 0 {
		t.leaveForeign()
		return false
	}
	// These depend on their attributes, or the parser takes them for HTML later.
	switch n.tag {
	case atom.Font, atom.AnnotationXml, atom.Html, atom.Template, atom.Frameset:
		t.unsure = true
	}
	t.unsure = t.unsure || n.traits&(tablePart|optionalEnd|oddName) != 0
	t.pushForeign(n, t.top().space)
	return true
}

func (t *tracker) leaveForeign() {
	for t.top().space != htmlSpace && t.top().traits&boundary == 0 {
		t.pop()
	}
}

func (t *tracker) pushForeign(n name, space namespace) {
	n.traits = 0
	if holdsHTML(n.tag, space) {
		n.traits = special | boundary
	}
	t.push(name{n.tag | foreignTag, n.traits}).flags |= foreign
	t.steps[t.now()].tag, t.hashes[t.now()], t.top().space = n.tag, hashOf(n.tag), space
	if t.closesItself() {
		t.pop()
	}
}

func holdsHTML(tag atom.Atom, space namespace) bool {
	switch tag {
	case atom.Desc, atom.Foreignobject, atom.Title:
		return space == svgSpace
	case atom.Mi, atom.Mo, atom.Mn, atom.Ms, atom.Mtext:
		return space == mathSpace
	}
	return false
}

func (t *tracker) closesItself() bool {
	tag := t.source(t.now())
	if tag[len(tag)-2] != '/' {
		return false
	}
	if t.page[t.chunk.firstStop(int(t.steps[t.now()].start))] == '>' {
		return true // every value is quoted
	}
	// Whether a slash belongs to an unquoted value depends on repeated attributes.
	for a := range attributes(tag) {
		t.unsure = t.unsure || a.end == len(tag)-1
	}
	return true
}

// endInForeign is startInForeign for an end tag.
func (t *tracker) endInForeign(n name) bool {
	t.unsure = t.unsure || n.traits&oddName != 0
	for depth := t.depth; t.stack[depth].space != htmlSpace; depth-- {
		if t.stack[depth].tag == n.tag|foreignTag {
			return t.popTo(depth)
		}
	}
	return false
}
