package markdown

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
)

// plainText parts paragraphs with a blank line, items and rows with a line
// break, and cells with a tab.
func plainText(layout *content.Layout, keep []bool) string {
	var out strings.Builder
	var last *content.Block
	for i := range layout.Blocks {
		if b := &layout.Blocks[i]; keep[i] {
			if last != nil {
				out.WriteString(separator(last.Owner, b.Owner))
			}
			writeText(&out, b)
			last = b
		}
	}
	return printable(out.String())
}

func separator(before, after *page.Element) string {
	common := before.CommonAncestor(after)
	switch common.Node.DataAtom {
	case atom.Tr:
		return strings.Repeat("\t", childAround(common, after).Position-childAround(common, before).Position)
	case atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Table, atom.Tbody, atom.Thead, atom.Tfoot:
		return "\n"
	}
	return "\n\n"
}

func childAround(parent, e *page.Element) *page.Element {
	for e != parent && e.Parent != parent {
		e = e.Parent
	}
	return e
}

func writeText(out *strings.Builder, b *content.Block) {
	if b.IsCode() {
		out.WriteString(listing(b.Owner))
		return
	}
	gap := ""
	for _, piece := range b.Pieces {
		if piece.Element.Node.DataAtom == atom.Br {
			gap = "\n"
		} else if piece.Spaced && gap == "" {
			gap = " "
		}
		if piece.Text != "" && !isAnnotation(b, piece) {
			out.WriteString(gap)
			out.WriteString(piece.Text)
			gap = ""
		}
	}
}

// listing returns the text of a pre with its white space, without line numbers and buttons.
func listing(pre *page.Element) string {
	var code []byte
	var walk func(e *page.Element)
	endLine := func(e *page.Element) {
		if e.Node.DataAtom != atom.Td && e.IsBlock() && len(code) > 0 && code[len(code)-1] != '\n' {
			code = append(code, '\n')
		}
	}
	walk = func(e *page.Element) {
		children := e.Children
		for n := range e.Node.ChildNodes() {
			switch n.Type {
			case html.TextNode:
				code = append(code, n.Data...)
			case html.ElementNode:
				child := children[0]
				children = children[1:]
				if n.DataAtom == atom.Br {
					code = append(code, '\n')
				} else if isCode(child) {
					endLine(child)
					walk(child)
					endLine(child)
				}
			}
		}
	}
	walk(pre)
	if text := strings.TrimRight(strings.TrimLeft(string(code), "\n"), " \t\n"); text != "" {
		return text
	}
	return pre.Text
}

func isCode(e *page.Element) bool {
	switch e.Node.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Svg, atom.Button, atom.Textarea, atom.Iframe:
		return false
	}
	for _, class := range e.Classes {
		switch class {
		case "lineno", "linenos", "line-number", "linenumber", "ln", "lnt", "gutter":
			return false
		}
	}
	return e.Hidden == e.Parent.Hidden
}

// printable drops the characters that would command a terminal, and the one
// that the converter keeps for itself.
func printable(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' && c != '\n' && c != '\t' || c == 0x7f || c == 0xc2 || c == 0xef {
			return text[:i] + strings.Map(func(r rune) rune {
				if r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r < 0xa0 || r == '\uf002' || r == '\ufeff' {
					return -1
				}
				return r
			}, text[i:])
		}
	}
	return text
}
