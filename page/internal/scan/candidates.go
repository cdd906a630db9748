package scan

import (
	"bytes"
	"slices"
)

// A span is a range of steps, first and last included.
type span struct{ first, last int32 }

func (o *Outline) subtree(at int32) span { return span{at, o.steps[at].last} }
func (o *Outline) everything() span      { return span{0, int32(len(o.steps) - 1)} }

// joined sorts spans and joins those that overlap.
func joined(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return int(a.first - b.first) })
	out := spans[:0]
	for _, s := range spans {
		if last := len(out) - 1; last >= 0 && s.first <= out[last].last {
			out[last].last = max(out[last].last, s.last)
		} else {
			out = append(out, s)
		}
	}
	return out
}

// candidates returns, in order, the elements that may match c. They lie within
// the outer elements, or anywhere if there are none; direct asks for children.
func (o *Outline) candidates(c *compound, outer []int32, direct bool) []int32 {
	tag := o.tagNamed(c.tag)
	if tag == 0 && c.tag != "" {
		return nil
	}
	regions := []span{o.everything()}
	if outer != nil {
		regions = regions[:0]
		for _, at := range outer {
			regions = append(regions, o.subtree(at))
		}
	}
	var found []int32
	for _, region := range joined(regions) {
		for at := range o.suspects(c, tag, region) {
			s := &o.steps[at]
			hasTag := s.tag != 0 && (tag == 0 || s.tag == tag)
			if hasTag && (!direct || o.mayBeChild(s, outer)) && o.mayMeet(c.conditions, at) {
				found = append(found, at)
			}
		}
	}
	// A copy may stand anywhere, and the attributes of a body may come from anywhere.
	for _, at := range o.copied {
		if (tag == 0 || o.steps[at].tag == tag) && o.mayMeet(c.conditions, at) {
			found = append(found, at)
		}
	}
	for _, at := range []int32{o.html, o.body} {
		if (tag == 0 || o.steps[at].tag == tag) && o.rootMayMeet(c.conditions, at) {
			found = append(found, at)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func (o *Outline) mayBeChild(s *step, parents []int32) bool {
	_, found := slices.BinarySearch(parents, s.parent)
	return found || s.flags&moved != 0 || s.parent != none && o.steps[s.parent].flags&moved != 0
}

func (o *Outline) mayMeet(conditions []condition, at int32) bool {
	for i := range conditions {
		if !conditions[i].mayHold(o.source(at)) {
			return false
		}
	}
	return true
}

func (o *Outline) rootMayMeet(conditions []condition, root int32) bool {
	for _, c := range conditions {
		holds := func(at int32) bool { return c.mayHold(o.source(at)) }
		if len(o.merged) == 0 || !holds(root) && !slices.ContainsFunc(o.merged, holds) {
			return false
		}
	}
	return true
}

// mayHold reports false only for a start tag that cannot meet the condition.
func (c *condition) mayHold(tag []byte) bool {
	if len(tag) < len(c.name)+len(c.value)/3 {
		return false
	}
	if !bytes.Contains(tag, []byte(c.value)) && !isEncoded(tag) {
		return false
	}
	for a := range attributes(tag) {
		// In SVG the parser drops the prefix of a name such as xlink:href.
		prefix := len(a.name) - len(c.name)
		startsName := prefix == 0 || prefix > 0 && a.name[prefix-1] == ':'
		if startsName && hasPrefixFold(a.name[prefix:], c.name) && c.mayAccept(a.value) {
			return true
		}
	}
	return false
}

// isEncoded reports whether the parser may change some character.
func isEncoded(text []byte) bool {
	return bytes.IndexByte(text, '&') >= 0 || bytes.IndexByte(text, '\r') >= 0 || bytes.IndexByte(text, 0) >= 0
}

func (c *condition) mayAccept(value []byte) bool {
	switch {
	case c.value == "" || isEncoded(value):
		return true
	case c.operator == '=':
		return string(value) == c.value
	case c.operator == '~':
		for word := range bytes.FieldsFuncSeq(value, func(r rune) bool { return r <= ' ' && isSpace(byte(r)) }) {
			if string(word) == c.value {
				return true
			}
		}
		return false
	}
	return bytes.Contains(value, []byte(c.value))
}
