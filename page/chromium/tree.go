package chromium

import (
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// The DOM's node types.
const (
	elementNode = 1
	textNode    = 3
	cdataNode   = 4
)

// A treeBuilder joins the documents of a tab into one tree.
type treeBuilder struct {
	crossSite map[owner]*capture
	failed    map[cdp.FrameID]bool
	scale     float32

	layout map[*html.Node]page.Box
	nodes  map[*html.Node]*Node
	size   int // of the text, in bytes
}

func (b *treeBuilder) build(main *capture) (*html.Node, *Frame) {
	count := len(main.Documents[0].Nodes.ParentIndex)
	b.layout, b.nodes = make(map[*html.Node]page.Box, count/2), make(map[*html.Node]*Node, count/2)
	root := &html.Node{Type: html.DocumentNode}
	return root, b.addDocument(main, 0, root, nil)
}

// A document is one frame's part of a capture. Its slices go by node index.
type document struct {
	*capture
	*domsnapshot.DocumentSnapshot
	frame *Frame
	tree  []*html.Node // nil for nodes that are left out
	live  []Node
	looks []look
}

// addDocument builds a document of a capture below parent, which is the root or an iframe.
func (b *treeBuilder) addDocument(c *capture, index int64, parent *html.Node, outer *Frame) *Frame {
	snapshot := c.Documents[index]
	count := len(snapshot.Nodes.ParentIndex)
	d := document{c, snapshot, nil, make([]*html.Node, count), make([]Node, count), make([]look, count)}
	d.frame = &Frame{
		ID: cdp.FrameID(c.text(int64(d.FrameID))), URL: c.text(int64(d.DocumentURL)), Parent: outer, session: c.session,
		ScrollX: float32(d.ScrollOffsetX) * b.scale, ScrollY: float32(d.ScrollOffsetY) * b.scale,
		Width: float32(d.ContentWidth) * b.scale, Height: float32(d.ContentHeight) * b.scale,
	}
	if outer != nil {
		d.frame.Owner = parent
		parent.FirstChild, parent.LastChild = nil, nil
	}
	b.addNodes(&d, parent)
	d.readState()
	d.findSkipped()
	b.readLayout(&d)
	d.markHidden()
	if outer != nil {
		d.resolveLinks()
	}
	b.addFrames(&d)
	return d.frame
}

func (b *treeBuilder) addNodes(d *document, root *html.Node) {
	nodes, pseudo := d.Nodes, make([]bool, len(d.tree))
	if nodes.PseudoType != nil {
		for _, i := range nodes.PseudoType.Index {
			pseudo[i] = true
		}
	}
	storage := make([]html.Node, len(d.tree))
	for i, parentIndex := range nodes.ParentIndex {
		if parentIndex < 0 {
			d.tree[i] = root
			continue
		}
		parent, n := d.tree[parentIndex], &storage[i]
		switch kind := nodes.NodeType[i]; {
		case parent == nil || pseudo[i]:
			continue
		case kind == elementNode:
			d.fillElement(n, i, parent)
			d.live[i] = Node{ID: nodes.BackendNodeID[i], Frame: d.frame}
			b.nodes[n] = &d.live[i]
		case kind == textNode || kind == cdataNode:
			n.Type, n.Data = html.TextNode, d.text(int64(nodes.NodeValue[i]))
			b.size += len(n.Data)
			// Frameworks build one text of many nodes, which a parser would have joined.
			if last := parent.LastChild; last != nil && last.Type == html.TextNode && len(last.Data) < 1<<10 {
				last.Data += n.Data
				d.tree[i] = last
				continue
			}
		default:
			continue
		}
		parent.AppendChild(n)
		d.tree[i] = n
	}
}

func (d *document) fillElement(n *html.Node, i int, parent *html.Node) {
	// HTML elements are named in upper case; SVG and MathML keep their own.
	name := d.text(int64(d.Nodes.NodeName[i]))
	n.Type, n.Data = html.ElementNode, name
	switch {
	case name == "svg" || name == "math":
		n.Namespace = name
	case parent.Namespace != "" && name != strings.ToUpper(name):
		n.Namespace = parent.Namespace
	default:
		n.Data = strings.ToLower(name)
	}
	n.DataAtom = atom.Lookup([]byte(n.Data))
	pairs := d.Nodes.Attributes[i]
	n.Attr = make([]html.Attribute, len(pairs)/2)
	for at := range n.Attr {
		n.Attr[at] = html.Attribute{Key: d.text(pairs[2*at]), Val: d.text(pairs[2*at+1])}
	}
	if isPassword(n) {
		removeAttr(n, "value")
	}
}

// isPassword also knows a field that a "show password" button has made plain text.
func isPassword(n *html.Node) bool {
	return n.DataAtom == atom.Input &&
		(strings.EqualFold(page.Attr(n, "type"), "password") ||
			strings.Contains(strings.ToLower(page.Attr(n, "autocomplete")), "-password"))
}

func removeAttr(n *html.Node, name string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func (d *document) readState() {
	for _, i := range flagged(d.Nodes.IsClickable) {
		d.live[i].Clickable = true
	}
	for _, i := range flagged(d.Nodes.InputChecked) {
		d.live[i].Checked = true
	}
	for _, i := range flagged(d.Nodes.OptionSelected) {
		d.live[i].Selected = true
	}
	if shadow := d.Nodes.ShadowRootType; shadow != nil {
		for _, i := range shadow.Index {
			d.live[i].InShadow = true
		}
	}
	for _, values := range []*domsnapshot.RareStringData{d.Nodes.InputValue, d.Nodes.TextValue} {
		if values == nil {
			continue
		}
		for at, i := range values.Index {
			value := d.text(int64(values.Value[at]))
			d.live[i].Filled = value != ""
			if d.tree[i] != nil && !isPassword(d.tree[i]) {
				d.live[i].Value = value
			}
		}
	}
}

func flagged(data *domsnapshot.RareBooleanData) []int64 {
	if data == nil {
		return nil
	}
	return data.Index
}

// resolveLinks makes a frame's links absolute, since the page has one base only.
func (d *document) resolveLinks() {
	base, err := url.Parse(d.text(int64(d.BaseURL)))
	if err != nil {
		return
	}
	for _, n := range d.tree[1:] {
		if n == nil {
			continue
		}
		if n.DataAtom == atom.Base {
			removeAttr(n, "href")
		}
		for i, a := range n.Attr {
			if a.Key != "href" && a.Key != "src" && a.Key != "action" || a.Val == "" {
				continue
			}
			if link, err := base.Parse(strings.TrimSpace(a.Val)); err == nil {
				n.Attr[i].Val = link.String()
			}
		}
	}
}

func (b *treeBuilder) addFrames(d *document) {
	if inner := d.Nodes.ContentDocumentIndex; inner != nil {
		for at, i := range inner.Index {
			if d.tree[i] != nil {
				b.addFrame(d.capture, inner.Value[at], d.tree[i], d.frame)
			}
		}
	}
	for o, c := range b.crossSite {
		if i := slices.Index(d.Nodes.BackendNodeID, o.node); o.session == d.session && i >= 0 && d.tree[i] != nil {
			b.addFrame(c, 0, d.tree[i], d.frame)
		}
	}
}

// addFrame leaves out the message that stands in a frame that failed to load.
func (b *treeBuilder) addFrame(c *capture, index int64, iframe *html.Node, outer *Frame) {
	snapshot := c.Documents[index]
	failed := isErrorPage(c.text(int64(snapshot.DocumentURL))) || b.failed[cdp.FrameID(c.text(int64(snapshot.FrameID)))]
	if !failed && len(snapshot.Nodes.ParentIndex) > 0 {
		b.addDocument(c, index, iframe, outer)
	}
}

func isErrorPage(address string) bool { return strings.HasPrefix(address, "chrome-error:") }
