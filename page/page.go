package page

import (
	"net/url"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Page is a parsed document. Nothing changes it once it is built: clone a
// node before handing it to code that edits trees.
type Page struct {
	Source *Source
	Root   *html.Node // the document node; template content is detached, as in a browser
	Base   *url.URL   // what links are relative to; nil when unknown
	Lang   string     // of the html element
	Title  string

	// Elements are in document order, so a subtree is a range of them.
	Elements []*Element
	Body     *Element

	// Text is the visible text, [Text] of Root. All is Text followed by the text
	// of each subtree that its markup hides, and is what offsets refer to.
	Text, All string
	// Runs are the text nodes that hold more than white space, in the order of All.
	Runs []Run

	byNode map[*html.Node]*Element

	impliedOnce sync.Once
	implied     map[*Element]bool
}

// An Element is a node with its place in the page.
type Element struct {
	Node     *html.Node
	Parent   *Element // nil for html
	Children []*Element
	Classes  []string

	Index, Last int // Elements[Index:Last+1] is the subtree
	Position    int // in Parent.Children
	Depth       int

	Text       string // [Text] of Node, which is All[Start:End]
	Start, End int

	// Hidden and Struck hold for the element or an ancestor, by markup, by an
	// inline stylesheet, by a well-known class or by layout.
	Hidden, Struck bool
	Box            *Box // nil unless a browser drew it
}

// A Run is one text node; its text is All[Start:End].
type Run struct {
	Parent     *Element
	Node       *html.Node
	Start, End int
}

// Attr returns the value of an attribute, or "" when e has none.
func (e *Element) Attr(name string) string { return Attr(e.Node, name) }

// Contains reports whether other is e or stands inside it.
func (e *Element) Contains(other *Element) bool {
	return e.Index <= other.Index && other.Index <= e.Last
}

// IsBlock reports whether the element's tag starts a new line.
func (e *Element) IsBlock() bool { return isBlock(e.Node.DataAtom) }

// Sibling returns the element offset places after e, or nil.
func (e *Element) Sibling(offset int) *Element {
	if at := e.Position + offset; e.Parent != nil && at >= 0 && at < len(e.Parent.Children) {
		return e.Parent.Children[at]
	}
	return nil
}

// CommonAncestor returns the innermost element that contains e and other.
func (e *Element) CommonAncestor(other *Element) *Element {
	for !e.Contains(other) {
		e = e.Parent
	}
	return e
}

// HeadingLevel returns 1 to 6 for h1 to h6, and otherwise 0.
func (e *Element) HeadingLevel() int {
	if name := e.Node.Data; len(name) == 2 && name[0] == 'h' && name[1]-'1' < 6 {
		return int(name[1] - '0')
	}
	return 0
}

// Element returns the element for a node of this page, or nil.
func (p *Page) Element(n *html.Node) *Element { return p.byNode[n] }

// Subtree returns e and its descendants in document order.
func (p *Page) Subtree(e *Element) []*Element { return p.Elements[e.Index : e.Last+1] }

func index(source *Source, document *html.Node) *Page {
	p := &Page{Source: source, Root: document, Base: source.URL}
	count := prepare(document)
	if count == 0 {
		document.AppendChild(&html.Node{Type: html.ElementNode, DataAtom: atom.Html, Data: "html"})
		count = 1
	}
	b := builder{page: p, elements: make([]Element, count), children: make([]*Element, count)}
	p.Elements, p.byNode = make([]*Element, 0, count), make(map[*html.Node]*Element, count)
	for child := range document.ChildNodes() {
		if child.Type == html.ElementNode {
			b.add(child, nil)
		}
	}
	p.readText()
	p.readLooks()
	p.readHead()
	return p
}

// prepare detaches template content and counts the elements that remain.
func prepare(n *html.Node) (count int) {
	if n.DataAtom == atom.Template {
		n.FirstChild, n.LastChild = nil, nil
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			count += 1 + prepare(child)
		}
	}
	return count
}

// A builder cuts elements and their lists from a few large allocations.
type builder struct {
	page     *Page
	elements []Element
	children []*Element
	classes  []string
}

func (b *builder) add(n *html.Node, parent *Element) *Element {
	p := b.page
	e := &b.elements[len(p.Elements)]
	e.Node, e.Parent, e.Index, e.Classes = n, parent, len(p.Elements), b.split(Attr(n, "class"))
	if parent != nil {
		e.Depth, e.Position = parent.Depth+1, len(parent.Children)
	}
	p.Elements, p.byNode[n] = append(p.Elements, e), e
	count := 0
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			count++
		}
	}
	e.Children, b.children = b.children[:0:count], b.children[count:]
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			e.Children = append(e.Children, b.add(child, e))
		}
	}
	e.Last = len(p.Elements) - 1
	return e
}

func (b *builder) split(class string) []string {
	if cap(b.classes)-len(b.classes) <= len(class)/2 {
		b.classes = make([]string, 0, max(1024, len(class)))
	}
	first, start := len(b.classes), 0
	for i := 0; i <= len(class); i++ {
		if i == len(class) || class[i] <= ' ' && strings.IndexByte(" \t\n\f\r", class[i]) >= 0 {
			if i > start {
				b.classes = append(b.classes, class[start:i])
			}
			start = i + 1
		}
	}
	return b.classes[first:len(b.classes):len(b.classes)]
}

func (p *Page) readText() {
	w := textWriter{page: p}
	p.Runs = make([]Run, 0, len(p.Elements))
	for _, e := range p.Elements {
		if e.Parent == nil {
			w.write(e.Node, e)
		}
	}
	visible := len(w.text)
	for i := 0; i < len(w.skipped); i++ {
		w.text = append(w.text, '\n')
		w.floor = len(w.text)
		w.write(w.skipped[i].Node, w.skipped[i])
	}
	p.All = string(w.text)
	p.Text = p.All[:visible]
	for _, e := range p.Elements {
		e.Text = p.All[e.Start:e.End]
	}
}

func (p *Page) readLooks() {
	var sheet stylesheet
	if !p.Source.Rendered() {
		sheet = readStylesheet(p.Elements)
	}
	for _, e := range p.Elements {
		e.Hidden, e.Struck = IsHidden(e.Node), IsStruck(e.Node)
		if box, drawn := p.Source.layout[e.Node]; drawn {
			e.Box, e.Struck = new(box), e.Struck || box.Struck
		} else if sheet != nil && e.Depth > 1 {
			l := sheet.lookOf(e)
			shown := parseLook(e.Attr("style")).hidden == off
			e.Hidden, e.Struck = e.Hidden || l.hidden == on && !shown, e.Struck || l.struck == on
		}
		if e.Parent != nil {
			e.Hidden, e.Struck = e.Hidden || e.Parent.Hidden, e.Struck || e.Parent.Struck
		}
	}
}

func (p *Page) readHead() {
	root, based := p.Elements[0], false
	p.Lang, p.Body = root.Attr("lang"), root
	for _, e := range p.Elements {
		switch tag := e.Node.DataAtom; {
		case e.Node.Namespace != "":
		case tag == atom.Body && e.Depth == 1:
			p.Body = e
		case tag == atom.Title && p.Title == "":
			p.Title = e.Text
		case tag == atom.Base && !based && e.Attr("href") != "":
			p.Base, based = ResolveBase(p.Source.URL, e.Attr("href")), true
		}
	}
}

// ResolveBase returns what links are relative to on a page from the given
// address, which may be nil, whose base element has the given href.
func ResolveBase(from *url.URL, href string) *url.URL {
	base, err := url.Parse(strings.TrimSpace(href))
	if err == nil && from != nil {
		base = from.ResolveReference(base)
	}
	if err != nil || base.Scheme != "http" && base.Scheme != "https" {
		return from
	}
	return base
}
