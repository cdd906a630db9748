package scan

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// An Excerpt gathers the parts of a page that some selectors need.
type Excerpt struct {
	*Outline
	kept []span
	bare bool // ancestors may lose their attributes
}

// Excerpt returns an empty excerpt of the page.
func (o *Outline) Excerpt() *Excerpt {
	x := &Excerpt{Outline: o}
	for _, at := range o.merged {
		x.kept = append(x.kept, span{at, at})
	}
	return x
}

// Add keeps enough for the selector to match the same elements in the excerpt
// as in the page, each with its subtree and that of its ancestor around levels
// up. It reports false when it cannot tell what is enough.
func (x *Excerpt) Add(p *Pattern, around int) bool {
	for _, chain := range p.chains {
		found, sure := x.follow(chain)
		for level := 0; sure; level++ {
			x.keepSubtrees(found)
			if level >= around || len(found) == 0 {
				break
			}
			found, sure = x.parents(found)
		}
		if !sure {
			return false
		}
	}
	return true
}

// Head returns an excerpt that holds the title, the base, the first h1 and the
// attributes of the html element. Other elements may lose theirs.
func (o *Outline) Head() *Excerpt {
	x := o.Excerpt()
	x.bare, x.kept = true, append(x.kept, span{o.html, o.html})
	for _, tag := range []atom.Atom{atom.Title, atom.Base, atom.H1} {
		for at := range o.suspects(&compound{}, tag, o.everything()) {
			if s := &o.steps[at]; s.tag != tag || s.flags&foreign != 0 {
				continue
			}
			x.kept = append(x.kept, o.subtree(at))
			if tag == atom.H1 && o.staysAhead(at) {
				break
			}
		}
	}
	return x
}

// staysAhead reports whether an element is surely in the tree, before all whose
// tags come later.
func (o *Outline) staysAhead(at int32) bool {
	for ; at != none; at = o.steps[at].parent {
		if s := &o.steps[at]; s.flags&moved != 0 || s.tag == atom.Table || s.tag == atom.Template {
			return false
		}
	}
	return true
}

// follow returns the candidates for the end of a chain, and keeps what its
// compounds look at besides an element's own tag.
func (x *Excerpt) follow(chain []compound) (found []int32, sure bool) {
	var families []int32 // the elements among whose children the order counts
	for i := range chain {
		c := &chain[i]
		if c.combinator == '+' || c.combinator == '~' {
			found, sure = x.parents(found)
			if !sure || len(found) == 0 {
				return nil, sure
			}
			families = append(families, found...)
		}
		found = x.candidates(c, found, c.combinator != ' ')
		if len(found) == 0 {
			return nil, true
		}
		if c.content {
			x.keepSubtrees(found)
		}
		if c.position {
			parents, sure := x.parents(found)
			if !sure {
				return nil, false
			}
			families = append(families, parents...)
		}
	}
	// A family that holds no candidate bears on no match. A copy may stand anywhere.
	anywhere := slices.ContainsFunc(found, func(at int32) bool { return x.steps[at].flags&(moved|copied) != 0 })
	for _, parent := range families {
		if anywhere || len(within(found, x.subtree(parent))) > 0 {
			x.keepChildren(parent)
		}
	}
	return found, true
}

func (x *Excerpt) keepSubtrees(elements []int32) {
	for _, at := range elements {
		x.kept = append(x.kept, x.subtree(at))
	}
}

func (x *Excerpt) parents(elements []int32) (parents []int32, sure bool) {
	for _, at := range elements {
		s := &x.steps[at]
		if s.flags&moved != 0 {
			return nil, false
		}
		if s.parent != none {
			parents = append(parents, s.parent)
		}
	}
	slices.Sort(parents)
	return slices.Compact(parents), true
}

// keepChildren keeps the start tags of an element's children.
func (x *Excerpt) keepChildren(parent int32) {
	for at, last := parent, x.steps[parent].last; at <= last; at++ {
		s := &x.steps[at]
		if s.flags&moves != 0 {
			x.kept = append(x.kept, x.subtree(parent))
			return
		}
		if s.tag != 0 && s.parent == parent {
			x.kept = append(x.kept, span{at, at})
		}
	}
}

// Markup returns the excerpt as a page: what is kept, and between it every step
// that the parser needs to reach the same state. It is valid until the outline's
// next use.
func (x *Excerpt) Markup() Markup {
	var code []extent
	out, at := x.buffer[:0], int32(0)
	x.kept = joined(x.kept)
	for _, kept := range x.kept {
		out = x.appendBridge(out, at, kept.first)
		code = x.appendCode(code, kept, len(out)-int(x.steps[kept.first].start))
		out = append(out, x.page[x.steps[kept.first].start:x.steps[kept.last].end]...)
		at = kept.last + 1
	}
	// Later tags can still move what is kept, and an implied element needs the
	// step that implies it.
	end := max(at, x.lastMove+1)
	for int(end) < len(x.steps) && len(x.source(end-1)) == 0 {
		end++
	}
	x.buffer = x.appendBridge(out, at, end)
	return Markup{x.buffer, code}
}

func (x *Excerpt) appendBridge(out []byte, at, to int32) []byte {
	for ; at < to; at++ {
		switch s, source := &x.steps[at], x.source(at); {
		case s.flags&neutral != 0 && s.last < to:
			at = s.last
		case s.flags&ordinary != 0 && x.bare:
			out = append(append(out, source[:nameEnd(source)]...), '>')
		default:
			out = append(out, source...)
		}
	}
	return out
}
