package scan

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/net/html"
)

// newElement returns the node of a step's start tag, with no attributes if it may be bare.
func (b *builder) newElement(at int32, bare bool) *html.Node {
	s, source := &b.steps[at], b.source(at)
	n := b.newNode(html.ElementNode, "")
	if s.tag&customTag == 0 {
		n.DataAtom, n.Data = s.tag, s.tag.String()
	} else {
		n.Data = string(appendLower(nil, source[1:nameEnd(source)]))
	}
	switch {
	case bare || len(source) == 0 || source[1] == '/': // the last two are implied
	case s.flags&foreign != 0:
		b.asked.add(n, "<svg>", source, "</svg></svg>")
	case !b.readPlainAttributes(n, source):
		b.asked.add(n, "<br", source[nameEnd(source):], "")
	}
	return n
}

// readPlainAttributes reports false, and sets none, if only the parser can tell them.
func (b *builder) readPlainAttributes(n *html.Node, tag []byte) bool {
	encoded := isEncoded(tag)
	if encoded && !decodesAsText(tag) {
		return false
	}
	const most = 16
	if cap(b.attributes) < most {
		b.attributes = make([]html.Attribute, 0, 4*most)
	}
	found := b.attributes
	for a := range attributes(tag) {
		key := b.copyOf(a.name)
		isRepeated := slices.ContainsFunc(found, func(other html.Attribute) bool { return other.Key == key })
		if isRepeated || len(found) == most || slices.ContainsFunc(a.name, isCapital) {
			return false
		}
		value := b.copyOf(a.value)
		if encoded {
			value = decode(value)
		}
		found = append(found, html.Attribute{Key: key, Val: value})
	}
	setAttributes(n, slices.Clip(found))
	b.attributes = found[len(found):]
	return true
}

// decodesAsText reports whether a tag has only such references as mean the same in a value and in text.
func decodesAsText(tag []byte) bool {
	count := func(text string) int { return bytes.Count(tag, []byte(text)) }
	return count("&") == count("&amp;")+count("&quot;")+count("&#") && count("\x00") == 0
}

// setAttributes sorts those of a formatting element, as the parser does.
func setAttributes(n *html.Node, all []html.Attribute) {
	n.Attr = all
	if n.Namespace == "" && traitsOf(n.DataAtom)&formatting != 0 {
		slices.SortFunc(all, byKey)
	}
}

// byKey is enough for the attributes of one tag, whose keys differ.
func byKey(a, b html.Attribute) int { return cmp.Compare(a.Key, b.Key) }

// A question is a page of the start tags that only the parser can read: those with rare references, and those of SVG,
// whose names it respells. Each makes one child of the body.
type question struct {
	markup []byte
	nodes  []*html.Node
}

func (q *question) add(n *html.Node, before string, source []byte, after string) {
	q.markup = append(append(append(q.markup, before...), source...), after...)
	q.nodes = append(q.nodes, n)
}

// answer completes the nodes, and reports whether it could.
func (q *question) answer() bool {
	if len(q.nodes) == 0 {
		return true
	}
	document, err := html.Parse(bytes.NewReader(q.markup))
	if err != nil {
		return false
	}
	answers := slices.Collect(document.LastChild.LastChild.ChildNodes())
	if len(answers) != len(q.nodes) {
		return false
	}
	for i, n := range q.nodes {
		answer := answers[i]
		if answer.FirstChild != nil {
			answer = answer.FirstChild
			n.DataAtom, n.Data, n.Namespace = answer.DataAtom, answer.Data, answer.Namespace
		}
		setAttributes(n, answer.Attr)
	}
	return true
}
