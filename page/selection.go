package page

import (
	"net/url"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// FromDocument wraps a document that goquery has parsed. It is not parsed again, and stays as it is.
func FromDocument(document *goquery.Document) (*Source, error) {
	return FromSelection(document.Selection, document.Url)
}

// FromSelection wraps some elements of a parsed document as a page that holds only them, their ancestors
// and the document's head. So a selector that is found on it fits the document, but may match more there.
// from says where the document came from, and may be nil.
func FromSelection(selection *goquery.Selection, from *url.URL) (*Source, error) {
	if selection.Length() == 0 {
		return nil, ErrEmpty
	}
	c := copier{wanted: map[*html.Node]bool{}, around: map[*html.Node]bool{}, originals: map[*html.Node]*html.Node{}}
	root := selection.Nodes[0]
	for _, n := range selection.Nodes {
		c.wanted[n] = true
		for above := range n.Ancestors() {
			c.around[above], root = true, above
		}
	}
	document := c.copy(root, false)
	if document.Type != html.DocumentNode {
		top := document
		document = &html.Node{Type: html.DocumentNode}
		document.AppendChild(top)
	}
	return &Source{URL: from, tree: document, given: selection, originals: c.originals}, nil
}

// A copier copies the wanted part of a tree, since reading a page detaches the content of its templates.
type copier struct {
	wanted, around map[*html.Node]bool
	originals      map[*html.Node]*html.Node // by copy
}

func (c *copier) copy(n *html.Node, whole bool) *html.Node {
	copied := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Namespace: n.Namespace}
	if n.Type == html.ElementNode {
		copied.Attr, c.originals[copied] = slices.Clip(n.Attr), n
	}
	whole = whole || c.wanted[n] || n.DataAtom == atom.Head
	for child := range n.ChildNodes() {
		switch {
		case whole || c.wanted[child] || c.around[child] || child.DataAtom == atom.Head:
			copied.AppendChild(c.copy(child, whole))
		case child.Type == html.ElementNode:
			// An empty stand-in keeps the positions that selectors count.
			copied.AppendChild(&html.Node{Type: child.Type, DataAtom: child.DataAtom, Data: child.Data})
		}
	}
	return copied
}

// Selection returns nodes of the page as a selection of the caller's document, or nil if the source came from none.
func (s *Source) Selection(nodes []*html.Node) *goquery.Selection {
	if s.given == nil {
		return nil
	}
	originals := make([]*html.Node, 0, len(nodes))
	for _, n := range nodes {
		if original := s.originals[n]; original != nil {
			originals = append(originals, original)
		}
	}
	return s.given.FilterNodes().AddNodes(originals...)
}

// IsSelection reports whether the source came from goquery.
func (s *Source) IsSelection() bool { return s.given != nil }
