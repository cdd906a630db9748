package items

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// An excerpt is a page that holds copies of a few rows. Surveying it costs a
// small part of what the whole page would.
type excerpt struct {
	page      *page.Page
	rows      [][]*page.Element
	originals map[*html.Node]*page.Element // by the node of the copy
}

// excerptOf copies the rows, under the header of their table, which may be nil.
func excerptOf(p *page.Page, header *page.Element, rows []row) (*excerpt, error) {
	x := &excerpt{originals: map[*html.Node]*page.Element{}}
	tags := []atom.Atom{atom.Html, atom.Body, atom.Main, atom.Div}
	if rows[0].head.Node.DataAtom == atom.Tr {
		tags = append(tags, atom.Table, atom.Tbody)
	}
	document := &html.Node{Type: html.DocumentNode}
	list := document
	for _, tag := range tags {
		list.AppendChild(&html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()})
		list = list.LastChild
	}
	if header != nil {
		list.AppendChild(x.copy(header))
	}
	for _, r := range rows {
		for _, part := range r.parts {
			list.AppendChild(x.copy(part))
		}
	}
	parsed, err := page.FromTree(document, nil, p.Source.URL).Parse()
	if err != nil {
		return nil, err
	}
	x.page = parsed
	copies := x.page.Element(list).Children
	if header != nil {
		copies = copies[1:]
	}
	for _, r := range rows {
		own := copies[:len(r.parts)]
		x.restoreLooks(r, own)
		x.rows, copies = append(x.rows, own), copies[len(own):]
	}
	return x, nil
}

func (x *excerpt) copy(e *page.Element) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: e.Node.DataAtom, Data: e.Node.Data, Attr: e.Node.Attr}
	x.originals[n] = e
	children := e.Children
	for child := range e.Node.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			n.AppendChild(&html.Node{Type: html.TextNode, Data: child.Data})
		case html.ElementNode:
			if child.Namespace == "" && child.DataAtom != atom.Script && child.DataAtom != atom.Style {
				n.AppendChild(x.copy(children[0]))
			}
			children = children[1:]
		}
	}
	return n
}

// restoreLooks gives the copy of a row what only the page's stylesheet or layout said of it.
func (x *excerpt) restoreLooks(r row, copies []*page.Element) {
	for _, part := range copies {
		for _, e := range x.page.Subtree(part) {
			original := x.originals[e.Node]
			e.Hidden, e.Struck = r.hides(original), original.Struck
		}
	}
}
