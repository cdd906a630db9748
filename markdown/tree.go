package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/images"
	"github.com/dowse/dowse/page"
)

// maxNesting bounds lists and quotations, each of which indents every line inside it.
const maxNesting = 8

// A tree is the kept blocks as a small, clean document for the converter. It
// holds only what markdown can say, and its text is already escaped.
type tree struct {
	page   *page.Page
	root   *html.Node
	places []*place // by element index
	spare  []html.Node
	grids  []*html.Node
	linked *link // the last link that an earlier block used
}

// A place is where the content of an element goes, and how it is written.
type place struct {
	node    *html.Node
	nesting int
	inCell  bool
	style
}

func newTree(layout *content.Layout, keep []bool) *html.Node {
	root := &html.Node{Type: html.DocumentNode}
	t := tree{page: layout.Page, root: root, places: make([]*place, len(layout.Page.Elements))}
	t.places[0] = &place{node: t.root}
	figures := layout.Figures
	for i := 0; i <= len(layout.Blocks); i++ {
		for ; len(figures) > 0 && figures[0].Before == i; figures = figures[1:] {
			if illustrates(layout, keep, figures[0]) {
				t.addFigure(figures[0].Element)
			}
		}
		if i < len(keep) && keep[i] {
			t.addBlock(&layout.Blocks[i])
		}
	}
	for _, grid := range t.grids {
		trimGrid(grid)
	}
	return t.root
}

// illustrates reports whether the block nearest to the figure in the tree is kept.
func illustrates(layout *content.Layout, keep []bool, f content.Figure) bool {
	kept, nearest := false, -1
	for i := max(f.Before-1, 0); i <= min(f.Before, len(keep)-1); i++ {
		b := &layout.Blocks[i]
		if depth := b.Owner.CommonAncestor(f.Element).Depth; depth >= nearest {
			kept, nearest = keep[i] && b.Hidden() == f.Element.Hidden || kept && depth == nearest, depth
		}
	}
	return kept
}

func (t *tree) add(parent *html.Node, tag atom.Atom, attributes ...html.Attribute) *html.Node {
	if len(t.spare) == 0 {
		t.spare = make([]html.Node, 64)
	}
	n := &t.spare[0]
	t.spare = t.spare[1:]
	n.Type, n.DataAtom, n.Data, n.Attr = html.ElementNode, tag, tag.String(), attributes
	parent.AppendChild(n)
	return n
}

func (t *tree) addText(parent *html.Node, text string) {
	n := t.add(parent, 0)
	n.Type, n.Data = html.TextNode, text
}

func (t *tree) placeOf(e *page.Element) *place {
	if t.places[e.Index] == nil {
		outer := t.placeOf(e.Parent)
		if t.places[e.Index] == nil {
			t.places[e.Index] = t.enter(e, outer)
		}
	}
	return t.places[e.Index]
}

func (t *tree) enter(e *page.Element, outer *place) *place {
	inner := *outer
	inner.style = outer.with(e, t.page.Base)
	switch tag := e.Node.DataAtom; {
	case outer.inCell:
	case tag == atom.Table && isDataTable(t.page, e):
		inner.node = t.add(t.host(outer), atom.Div) // for the caption
		t.addTable(e, inner)
	case tag == atom.Li && (outer.node.DataAtom == atom.Ul || outer.node.DataAtom == atom.Ol):
		inner.node = t.add(outer.node, tag)
	case outer.nesting >= maxNesting:
	case tag == atom.Ol:
		inner.node, inner.nesting = t.add(t.host(outer), tag, listStart(e)...), outer.nesting+1
	case tag == atom.Ul, tag == atom.Blockquote:
		inner.node, inner.nesting = t.add(t.host(outer), tag), outer.nesting+1
	}
	if inner == *outer {
		return outer
	}
	return new(inner)
}

// host returns the node that takes a block: what stands loose in a list joins its last item.
func (t *tree) host(at *place) *html.Node {
	switch n := at.node; {
	case n.DataAtom != atom.Ul && n.DataAtom != atom.Ol:
		return n
	case n.LastChild != nil:
		return n.LastChild
	}
	return t.add(at.node, atom.Li)
}

func listStart(list *page.Element) []html.Attribute {
	if start, err := strconv.ParseUint(list.Attr("start"), 10, 20); err == nil {
		return []html.Attribute{{Key: "start", Val: strconv.FormatUint(start, 10)}}
	}
	return nil
}

func (t *tree) addBlock(b *content.Block) {
	at := t.placeOf(b.Owner)
	switch level := b.HeadingLevel(); {
	case at.inCell:
		t.addLine(t.continueCell(at), b, lineOfCell)
	case b.IsCode():
		language := html.Attribute{Key: "class", Val: "language-" + languageOf(b.Owner)}
		t.addText(t.add(t.host(at), atom.Pre, language), printable(listing(b.Owner)))
	case level > 0:
		headings := [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
		t.addLine(t.add(t.host(at), headings[level-1]), b, lineOfHeading)
	case at.node.DataAtom == atom.Li && at.node.FirstChild == nil:
		t.addLine(at.node, b, lineOfText)
	default:
		t.addLine(t.add(t.host(at), atom.P), b, lineOfText)
	}
}

// continueCell parts the blocks of a cell, which must stay on one line.
func (t *tree) continueCell(at *place) *html.Node {
	if at.node.FirstChild != nil {
		t.addText(at.node, " ")
	}
	return at.node
}

func (t *tree) addFigure(e *page.Element) {
	if e.Node.DataAtom == atom.Hr {
		if at := t.placeOf(e); at.node == t.root && t.root.LastChild != nil && t.root.LastChild.DataAtom != atom.Hr {
			t.add(t.root, atom.Hr)
		}
		return
	}
	if image := t.image(e); image != "" {
		if at := t.placeOf(e); at.inCell {
			t.addText(t.continueCell(at), image)
		} else {
			t.addText(t.add(t.host(at), atom.P), image)
		}
	}
}

// image returns an img as markdown, or "" for an icon or a tracking pixel.
func (t *tree) image(e *page.Element) string {
	const iconSize = 32
	for _, side := range []string{"width", "height"} {
		if size := e.Attr(side); size != "" {
			if pixels, err := strconv.Atoi(size); err == nil && pixels <= iconSize {
				return ""
			}
		}
	}
	holder, attr := images.Real(e)
	if holder == nil {
		return ""
	}
	source := destination(t.page.Base, images.URL(attr, holder.Attr(attr)))
	if source == "" {
		return ""
	}
	return "![" + escape(strings.Join(strings.Fields(printable(e.Attr("alt"))), " "), false, true) + "](" + source + ")"
}

// languageOf reads the ways in which highlighters name a listing's language.
func languageOf(pre *page.Element) string {
	around := append([]*page.Element{pre}, pre.Children[:min(len(pre.Children), 2)]...)
	for e := pre.Parent; e != nil && e.Depth >= pre.Depth-2; e = e.Parent {
		around = append(around, e)
	}
	for _, e := range around {
		names := []string{e.Attr("data-language"), e.Attr("data-lang")}
		if e == pre {
			names = append(names, e.Attr("lang"))
		}
		for i, class := range e.Classes {
			for _, prefix := range []string{"language-", "lang-", "highlight-source-", "highlight-", "brush:"} {
				if name, found := strings.CutPrefix(class, prefix); found {
					names = append(names, name)
				}
			}
			if i > 0 && (e.Classes[i-1] == "brush:" || e.Classes[i-1] == "sourceCode" || e.Classes[i-1] == "hljs") {
				names = append(names, strings.TrimSuffix(class, ";"))
			}
		}
		for _, name := range names {
			name = strings.ToLower(name)
			if isLanguage(name) {
				return name
			}
		}
	}
	return ""
}

func isLanguage(name string) bool {
	return name != "" && len(name) <= 20 && name != "default" && name != "none" && name != "auto" &&
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+#._-") == ""
}
