package scan

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// hollow begins the comment that the parser is given in place of what a block holds.
const hollow = "\x02"

// A builtBlock is an element whose children were built without the parser.
type builtBlock struct {
	span
	holder *html.Node
}

// Parse returns what [html.Parse] does. The insides of tidy blocks, which are
// most of a page, are built from their steps, and the parser reads the rest.
func (o *Outline) Parse() (*html.Node, error) {
	if blocks := o.buildBlocks(); len(blocks) > 0 {
		if document, err := o.without(blocks).Parse(); err == nil && fill(document, blocks) {
			return document, nil
		}
	}
	return o.Whole().Parse()
}

// buildBlocks returns the outermost blocks that the builder can make. It reads no step more than twice.
func (o *Outline) buildBlocks() (blocks []builtBlock) {
	b, failedAt := builder{Excerpt: &Excerpt{Outline: o}}, int32(none)
	for at := int32(0); int(at) < len(o.steps); at++ {
		switch s := &o.steps[at]; {
		case s.tag == 0:
		case s.flags&(moved|foreign) != 0 || s.tag == atom.Template:
			at = max(at, s.last)
		case o.isClosedBlock(at) && (failedAt < at || failedAt > s.last):
			holder, reached := b.buildInside(at)
			if b.failed {
				failedAt = reached
			} else {
				blocks, at = append(blocks, builtBlock{span{at, s.last}, holder}), s.last
			}
		}
	}
	if !b.asked.answer() {
		return nil
	}
	return blocks
}

// isClosedBlock reports whether the parser does the same around an element, whatever it holds.
func (o *Outline) isClosedBlock(at int32) bool {
	s := &o.steps[at]
	if s.flags&neutral == 0 || s.last-at < 2 || s.tag&customTag != 0 || traitsOf(s.tag)&block == 0 {
		return false
	}
	name, isEndTag := bytes.CutPrefix(o.source(s.last), []byte("</"))
	return isEndTag && startsWithName(name, s.tag.String())
}

// buildInside returns a node with the children of an element, and the step at which it stopped.
func (b *builder) buildInside(first int32) (holder *html.Node, at int32) {
	holder = &html.Node{DataAtom: b.steps[first].tag}
	b.open, b.failed = append(b.open[:0], opened{step: none}, opened{first, holder}), false
	b.addBetween(first)
	for at = first; at+1 < b.steps[first].last && !b.failed; {
		at++
		// It stands in a copy of a formatting element from before.
		if s := &b.steps[at]; s.tag != 0 && s.parent < first {
			b.failed = true
			break
		}
		b.addStep(at)
		b.addBetween(at)
	}
	return holder, at
}

// without returns the page with a numbered comment in place of what each block holds.
func (o *Outline) without(blocks []builtBlock) (m Markup) {
	from, step := 0, int32(0)
	add := func(last int32, to int) {
		m.code = o.appendCode(m.code, span{step, last}, len(m.Bytes)-from)
		m.Bytes = append(m.Bytes, o.page[from:to]...)
	}
	for i, block := range blocks {
		add(block.first, int(o.steps[block.first].end))
		m.Bytes = append(m.Bytes, "<!--"+hollow+strconv.Itoa(i)+"-->"...)
		from, step = int(o.steps[block.last].start), block.last
	}
	add(o.everything().last, len(o.page))
	return m
}

// fill puts the blocks' children in place of their comments. It reports false if the page has such comments too.
func fill(document *html.Node, blocks []builtBlock) bool {
	var comments []*html.Node
	for n := range document.Descendants() {
		if n.Type == html.CommentNode && strings.HasPrefix(n.Data, hollow) {
			comments = append(comments, n)
		}
	}
	if len(comments) != len(blocks) {
		return false
	}
	for _, comment := range comments {
		number, _ := strconv.Atoi(comment.Data[len(hollow):]) // it was written here
		parent, holder := comment.Parent, blocks[number].holder
		parent.FirstChild, parent.LastChild = holder.FirstChild, holder.LastChild
		for child := range parent.ChildNodes() {
			child.Parent = parent
		}
	}
	return true
}
