package page

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page/internal/scan"
)

// Implied reports whether e is a tbody, tr or colgroup that the markup leaves
// out. A browser adds it, and the parsers of most scrapers do not. Where the
// markup is not known, a table's only, bare tbody is taken for one.
func (p *Page) Implied(e *Element) bool {
	if !mayBeImplied(e.Node) || len(e.Node.Attr) > 0 {
		return false
	}
	p.impliedOnce.Do(func() { p.implied = p.findImplied() })
	return p.implied[e]
}

func mayBeImplied(n *html.Node) bool {
	return n.Namespace == "" && (n.DataAtom == atom.Tbody || n.DataAtom == atom.Tr || n.DataAtom == atom.Colgroup)
}

func (p *Page) findImplied() map[*Element]bool {
	var parts []*Element
	for _, e := range p.Elements {
		// A script has built this table, so leaving a tbody out of a selector could change its matches.
		if e.Node.DataAtom == atom.Tr && e.Parent != nil && e.Parent.Node.DataAtom == atom.Table {
			return nil
		}
		if mayBeImplied(e.Node) {
			parts = append(parts, e)
		}
	}
	marked := markedTableParts(p.Source.Body)
	known := slices.EqualFunc(parts, marked, func(e *Element, n *html.Node) bool { return e.Node.Data == n.Data })
	implied := map[*Element]bool{}
	for i, e := range parts {
		if known && len(marked[i].Attr) == 0 || !known && e.Node.DataAtom == atom.Tbody && len(e.Parent.Children) == 1 {
			implied[e] = true
		}
	}
	return implied
}

// markedTableParts parses the tables' tags alone, each with an attribute, so
// that the elements which come back without one are the parser's own.
func markedTableParts(body []byte) (parts []*html.Node) {
	if outline := scan.New(body); outline != nil {
		body = outline.Tags(shapesTables)
		outline.Free()
	}
	var tables bytes.Buffer
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch name, _ := tokens.TagName(); {
		case !shapesTables(atom.Lookup(name)):
		case kind == html.EndTagToken:
			tables.WriteString("</" + string(name) + ">")
		default:
			tables.WriteString("<" + string(name) + " written>")
		}
	}
	document, err := html.Parse(&tables)
	if err != nil {
		return nil
	}
	prepare(document)
	for n := range document.Descendants() {
		if mayBeImplied(n) {
			parts = append(parts, n)
		}
	}
	return parts
}

func shapesTables(tag atom.Atom) bool {
	switch tag {
	case atom.Table, atom.Caption, atom.Colgroup, atom.Col, atom.Thead, atom.Tbody, atom.Tfoot,
		atom.Tr, atom.Td, atom.Th, atom.Template:
		return true
	}
	return false
}
