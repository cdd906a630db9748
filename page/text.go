package page

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Text returns the text that a reader sees in n: no scripts, styles, templates
// or hidden descendants, one space for any white space and one line break
// between blocks. A space also parts digits that stand in different elements,
// so that 47<sup>95</sup> does not read as 4795.
//
// It depends on n's subtree alone, so n itself may be hidden.
func Text(n *html.Node) string {
	var w textWriter
	w.write(n, nil)
	return string(w.text)
}

// TextWithout returns [Text] less the descendants for which omit is true.
func TextWithout(n *html.Node, omit func(*html.Node) bool) string {
	w := textWriter{omit: omit}
	w.write(n, nil)
	return string(w.text)
}

// Line returns text on one line.
func Line(text string) string { return strings.ReplaceAll(text, "\n", " ") }

// Attr returns the value of an attribute, or "" when n has none.
func Attr(n *html.Node, name string) string {
	value, _ := LookupAttr(n, name)
	return value
}

// LookupAttr returns the value of an attribute and whether n has it.
func LookupAttr(n *html.Node, name string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == name {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

// RawText returns the source inside a script or style element.
func RawText(n *html.Node) string {
	if child := n.FirstChild; child != nil && child.Type == html.TextNode {
		return child.Data
	}
	return ""
}

// A gap is what stands between two pieces of text; the larger one wins.
type gap uint8

const (
	noGap gap = iota
	edgeGap
	spaceGap
	lineGap
)

// A textWriter is the one visible-text function. With a page, it also notes
// where each element's text stands.
type textWriter struct {
	text  []byte
	floor int // where the present subtree's text began
	gap   gap
	omit  func(*html.Node) bool

	page    *Page
	skipped []*Element
}

// write adds the text of n. With a page, e is the element of n.
func (w *textWriter) write(n *html.Node, e *Element) {
	if n.Type == html.TextNode {
		w.writeRun(n, nil)
		return
	}
	edge, start, position := edgeOf(n), len(w.text), 0
	w.gap = max(w.gap, edge)
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		var inner *Element
		if e != nil && child.Type == html.ElementNode {
			inner, position = e.Children[position], position+1
		}
		switch {
		case child.Type == html.TextNode:
			w.writeRun(child, e)
		case child.Type != html.ElementNode, holdsNoText(child):
		case IsHidden(child):
			if inner != nil {
				w.skipped = append(w.skipped, inner)
			}
		case w.omit != nil && w.omit(child):
			w.gap = lineGap
		default:
			w.write(child, inner)
		}
	}
	w.gap = max(w.gap, edge)
	if e != nil {
		e.Start, e.End = w.spanFrom(start)
	}
}

// spanFrom leaves out the gap that was written before the first word.
func (w *textWriter) spanFrom(start int) (int, int) {
	if start < len(w.text) && w.text[start] <= ' ' {
		start++
	}
	return start, len(w.text)
}

func (w *textWriter) writeRun(n *html.Node, parent *Element) {
	start := len(w.text)
	for data := n.Data; data != ""; {
		word := 0
		for word < len(data) && data[word] > ' ' && data[word] != 0xC2 {
			word++
		}
		switch {
		case word > 0:
		case data[0] <= ' ':
			w.gap, data = max(w.gap, spaceGap), data[1:]
			continue
		case strings.HasPrefix(data, "\u00a0"):
			w.gap, data = max(w.gap, spaceGap), data[2:]
			continue
		case strings.HasPrefix(data, "\u00ad"):
			data = data[2:]
			continue
		default:
			word = 1
		}
		w.closeGap(data[0])
		w.text, data = append(w.text, data[:word]...), data[word:]
	}
	if parent != nil && len(w.text) > start {
		start, end := w.spanFrom(start)
		w.page.Runs = append(w.page.Runs, Run{Parent: parent, Node: n, Start: start, End: end})
	}
}

func (w *textWriter) closeGap(next byte) {
	switch {
	case w.gap == noGap || len(w.text) == w.floor:
	case w.gap == lineGap:
		w.text = append(w.text, '\n')
	case w.gap == spaceGap || next-'0' < 10 && w.text[len(w.text)-1]-'0' < 10:
		w.text = append(w.text, ' ')
	}
	w.gap = noGap
}

func edgeOf(n *html.Node) gap {
	if isBlock(n.DataAtom) {
		return lineGap
	}
	if n.DataAtom == atom.Button || n.DataAtom == atom.Label || n.DataAtom == atom.Img {
		return spaceGap
	}
	return edgeGap
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Br, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hgroup, atom.Hr,
		atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section,
		atom.Select, atom.Summary, atom.Table, atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul:
		return true
	}
	return false
}

// StartsLine reports whether n is an element whose text stands on lines of its own.
func StartsLine(n *html.Node) bool { return isBlock(n.DataAtom) }

// Shows reports whether n's text is part of its parent's.
func Shows(n *html.Node) bool {
	return n.Type == html.TextNode || n.Type == html.ElementNode && !holdsNoText(n) && !IsHidden(n)
}

// holdsNoText reports whether the content of n is never shown as text.
func holdsNoText(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Iframe, atom.Noembed, atom.Noframes:
		// The frames of a rendered page hold their documents as elements.
		return n.DataAtom != atom.Iframe || n.FirstChild == nil || n.FirstChild.Type == html.TextNode
	case atom.Svg:
		return true
	}
	return false
}
