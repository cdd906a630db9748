package chromium

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A look is what layout says of one node.
type look struct {
	drawn     bool // it or a descendant has a visible box
	invisible bool // by the visibility property
	// Chromium may keep stale boxes inside what it does not draw.
	skipped bool // by "content-visibility: hidden" above it
	folded  bool // in a closed details element or the like, which a reader can open
}

func (d *document) findSkipped() {
	skipsChildren := make([]bool, len(d.tree))
	for at, i := range d.Layout.NodeIndex {
		styles := d.Layout.Styles[at]
		skipsChildren[i] = len(styles) == styleCount && d.text(styles[styleContentVisibility]) == "hidden"
	}
	for i, parent := range d.Nodes.ParentIndex {
		if n := d.tree[i]; parent > 0 && n != nil {
			d.looks[i].folded = d.looks[parent].folded || folds(n.Parent, n)
			d.looks[i].skipped = d.looks[parent].skipped || skipsChildren[parent]
		}
	}
}

func folds(parent, child *html.Node) bool {
	if parent.DataAtom == atom.Details && child.DataAtom != atom.Summary {
		_, open := page.LookupAttr(parent, "open")
		return !open
	}
	return page.Attr(parent, "hidden") == "until-found"
}

func (b *treeBuilder) readLayout(d *document) {
	var left, top float32
	if d.frame.Owner != nil {
		outer, shown := b.layout[d.frame.Owner]
		if !shown {
			return
		}
		left, top = outer.X-d.frame.ScrollX, outer.Y-d.frame.ScrollY
	}
	for at, i := range d.Layout.NodeIndex {
		n, styles, bounds := d.tree[i], d.Layout.Styles[at], d.Layout.Bounds[at]
		if n == nil || i == 0 || d.looks[i].drawn || d.looks[i].skipped || d.looks[i].folded ||
			len(styles) < styleCount || len(bounds) < 4 {
			continue
		}
		d.looks[i].invisible = d.text(styles[styleVisibility]) != "visible"
		if d.looks[i].invisible {
			continue
		}
		d.looks[i].drawn = true
		if n.Type != html.ElementNode {
			continue
		}
		size, _ := strconv.ParseFloat(strings.TrimSuffix(d.text(styles[styleFontSize]), "px"), 32)
		weight, _ := strconv.Atoi(d.text(styles[styleFontWeight]))
		b.layout[n] = page.Box{
			X: left + float32(bounds[0])*b.scale, Y: top + float32(bounds[1])*b.scale,
			Width: float32(bounds[2]) * b.scale, Height: float32(bounds[3]) * b.scale,
			FontSize: float32(size), Bold: weight >= 600,
			Struck: strings.Contains(d.text(styles[styleDecoration]), "line-through"),
		}
		d.live[i].Pointer = d.text(styles[styleCursor]) == "pointer"
	}
}

// markHidden gives the hidden attribute to the top of each subtree in which
// nothing is drawn. An element with "display: contents" has no box, but its
// children have, so it stays.
func (d *document) markHidden() {
	parents := d.Nodes.ParentIndex
	for i, parent := range slices.Backward(parents) {
		if parent >= 0 && d.looks[i].drawn {
			d.looks[parent].drawn = true
		}
	}
	for i, n := range d.tree {
		switch {
		case i == 0 || n == nil:
		case n.Type == html.TextNode:
			// An invisible element stays for the sake of a visible child; its own text does not.
			if d.looks[parents[i]].invisible && d.looks[parents[i]].drawn {
				n.Data = " "
			}
		case d.looks[i].folded: // text, as in a fetched page, but with no box
		case d.looks[i].drawn:
			removeAttr(n, "hidden") // a stylesheet overrules it
			if !d.looks[i].invisible && strings.Contains(page.Attr(n, "style"), "visibility: hidden") {
				removeAttr(n, "style") // and this too
			}
		case d.looks[parents[i]].drawn && hasBoxWhenShown(n):
			removeAttr(n, "hidden")
			n.Attr = append(n.Attr, html.Attribute{Key: "hidden"})
		}
	}
}

// hasBoxWhenShown is false for what a page offers without drawing it.
func hasBoxWhenShown(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Meta, atom.Link, atom.Base, atom.Title, atom.Template, atom.Noscript,
		atom.Source, atom.Track, atom.Param, atom.Area, atom.Option, atom.Optgroup, atom.Col, atom.Colgroup, atom.Wbr:
		return false
	}
	return n.Parent.Namespace == ""
}
