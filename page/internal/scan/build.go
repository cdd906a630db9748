package scan

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A builder makes the tree of an excerpt from its steps, where they tell all that the parser would do.
// It has no rules for broken markup: at the first sign of any it fails, and the parser reads the excerpt.
type builder struct {
	*Excerpt
	open   []opened // the document, and the elements from there to the latest
	asked  question
	failed bool

	// Nodes, attributes and short texts are cut from a few larger allocations.
	nodes      []html.Node
	attributes []html.Attribute
	texts      strings.Builder
}

type opened struct {
	step int32
	node *html.Node
}

// Build returns a tree with what is kept and its ancestors, or nil if that takes the parser.
func (x *Excerpt) Build() *html.Node {
	document := &html.Node{Type: html.DocumentNode}
	b := builder{Excerpt: x, open: append(make([]opened, 0, 64), opened{none, document})}
	x.kept = joined(x.kept)
	for _, kept := range x.kept {
		for at := kept.first; at <= kept.last && !b.failed; at++ {
			b.addStep(at)
			if at < kept.last {
				b.addBetween(at)
			}
		}
	}
	if b.failed || !b.asked.answer() {
		return nil
	}
	return document
}

func (b *builder) addStep(at int32) {
	s, source := &b.steps[at], b.source(at)
	if s.tag != 0 {
		b.element(at, false)
		return
	}
	// After these two end tags, the parser puts comments outside the body.
	name, isEndTag := bytes.CutPrefix(source, []byte("</"))
	b.failed = !isEndTag || s.flags&moves != 0 || startsWithName(name, "body") || startsWithName(name, "html")
}

// element returns the node of a step. If that is not open, it is made, and so are its ancestors.
func (b *builder) element(at int32, bare bool) *html.Node {
	for b.top().step > at {
		b.open = b.open[:len(b.open)-1]
	}
	if b.top().step == at {
		return b.top().node
	}
	s := &b.steps[at]
	b.failed = b.failed || s.flags&(moved|moves) != 0 || s.tag == atom.Template || s.tag == atom.Math
	n := b.newElement(at, bare && s.flags&ordinary != 0)
	b.element(s.parent, b.bare).AppendChild(n)
	b.open = append(b.open, opened{at, n})
	return n
}

func (b *builder) top() opened { return b.open[len(b.open)-1] }

// addBetween adds what stands between a step and the next.
func (b *builder) addBetween(at int32) {
	for len(b.open) > 1 && b.steps[b.top().step].last <= at {
		b.open = b.open[:len(b.open)-1]
	}
	end := int(b.steps[at+1].start)
	source, parent := b.page[b.steps[at].end:end], b.top().node
	switch {
	case b.steps[at].tag == atom.Head: // it may get the start of the text that ends it
		b.failed = true
	case len(source) == 0:
	case len(b.open) == 1 || end == len(b.page) || bytes.IndexByte(source, 0) >= 0 || hasOwnTextRules(parent.DataAtom):
		b.failed = true
	case b.steps[at].flags&raw == 0:
		b.addTextAndComments(parent, source)
	case parent.DataAtom == atom.Title:
		b.addText(parent, source)
	default:
		parent.AppendChild(b.newNode(html.TextNode, withLineFeeds(b.copyOf(source))))
	}
}

func hasOwnTextRules(tag atom.Atom) bool {
	return tag == atom.Html || tag == atom.Head || tag == atom.Pre || tag == atom.Listing || tag == atom.Textarea
}

func (b *builder) addTextAndComments(parent *html.Node, source []byte) {
	for !b.failed {
		text, rest, isComment := bytes.Cut(source, []byte("<!--"))
		b.failed = bytes.IndexByte(text, '<') >= 0
		b.addText(parent, text)
		if !isComment {
			return
		}
		end := commentClose(source, len(text)) - len(text) - len("<!--")
		comment, isPlain := bytes.CutSuffix(rest[:end], []byte("--"))
		if !isPlain || end == len(rest) {
			b.failed = true
			return
		}
		parent.AppendChild(b.newNode(html.CommentNode, decode(b.copyOf(comment))))
		source = rest[end+1:]
	}
}

func (b *builder) addText(parent *html.Node, source []byte) {
	if len(source) == 0 {
		return
	}
	// The parser joins two texts, and moves one out of a table.
	followsText := parent.LastChild != nil && parent.LastChild.Type == html.TextNode
	b.failed = b.failed || followsText || holdsOnlyRows(parent.DataAtom) && !isBlank(source)
	parent.AppendChild(b.newNode(html.TextNode, decode(b.copyOf(source))))
}

func (b *builder) newNode(kind html.NodeType, data string) *html.Node {
	if len(b.nodes) == 0 {
		b.nodes = make([]html.Node, 32)
	}
	n := &b.nodes[0]
	n.Type, n.Data, b.nodes = kind, data, b.nodes[1:]
	return n
}

func (b *builder) copyOf(source []byte) string {
	if b.texts.Cap()-b.texts.Len() < len(source) {
		b.texts.Reset()
		b.texts.Grow(max(len(source), 1<<10))
	}
	b.texts.Write(source)
	return b.texts.String()[b.texts.Len()-len(source):]
}

func decode(text string) string { return html.UnescapeString(withLineFeeds(text)) }

// withLineFeeds returns a text with the parser's line breaks.
func withLineFeeds(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
