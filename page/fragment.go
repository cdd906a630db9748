package page

import (
	"net/url"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Fragment returns a page that holds a copy of some nodes and nothing around them, so that it is the same
// however much of their own page was parsed. A lone element is shown even if it was hidden, as a closed tab is.
func Fragment(nodes []*html.Node, base *url.URL) *Page {
	element := func(parent *html.Node, tag atom.Atom) *html.Node {
		n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
		parent.AppendChild(n)
		return n
	}
	document := &html.Node{Type: html.DocumentNode}
	body := element(element(document, atom.Html), atom.Body)
	c := copier{originals: map[*html.Node]*html.Node{}}
	for _, n := range nodes {
		body.AppendChild(c.copy(n, true))
	}
	if lone := body.FirstChild; len(nodes) == 1 {
		hides := func(a html.Attribute) bool { return a.Key == "hidden" || a.Key == "style" || a.Key == "class" }
		lone.Attr = slices.DeleteFunc(slices.Clone(lone.Attr), hides)
	}
	return index(&Source{URL: base}, document)
}
