// Package images finds the picture that an element really shows, behind lazy
// loading, srcset and picture elements. It does no I/O.
package images

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// Lazy loaders keep the real address in one of these until the image scrolls
// into view, so they outrank src. A set outranks its single address, which is
// often a thumbnail.
var attributes = [...]string{
	"data-srcset", "data-lazy-srcset", "data-src", "data-lazy-src", "data-original", "data-lazy", "data-original-src",
	"data-image", "data-img", "srcset", "src",
}

var backgrounds = [...]string{"data-bgset", "data-bg", "data-background-image", "style"}

// Real returns the element and attribute that hold the image shown by e, which
// is an img, a picture or a wrapper of one. It returns nil when there is only
// a placeholder. Pass the attribute's value through [URL].
func Real(e *page.Element) (holder *page.Element, attr string) {
	n, attr := holderOf(e.Node)
	if n == nil {
		return nil, ""
	}
	return elementFor(e, n), attr
}

// Of returns the address, as written, of the image that n shows, or "". Unlike
// one attribute, it holds for a list whose first images are not lazy.
func Of(n *html.Node) string {
	if n, attr := holderOf(n); n != nil {
		return URL(attr, page.Attr(n, attr))
	}
	return ""
}

func holderOf(n *html.Node) (holder *html.Node, attr string) {
	if attr := Attr(n); attr != "" {
		return n, attr
	}
	if n.DataAtom == atom.Img && n.Parent != nil && n.Parent.DataAtom == atom.Picture {
		n = n.Parent
	}
	switch n.DataAtom {
	case atom.Video:
	case atom.Picture:
		// Its last child is the img, whose format every program reads.
		for child := n.LastChild; child != nil; child = child.PrevSibling {
			if attr := Attr(child); attr != "" {
				return child, attr
			}
		}
	default:
		for child := range n.ChildNodes() {
			if holder, attr := holderOf(child); holder != nil {
				return holder, attr
			}
		}
	}
	return nil, ""
}

// elementFor finds the element of n, which is e, below it or beside it.
func elementFor(e *page.Element, n *html.Node) *page.Element {
	if n == e.Node {
		return e
	}
	parent := e.Parent
	if n.Parent != e.Node.Parent {
		parent = elementFor(e, n.Parent)
	}
	return parent.Children[slices.IndexFunc(parent.Children, func(child *page.Element) bool { return child.Node == n })]
}

// Attr returns the attribute of n itself that holds a real image, or "".
func Attr(n *html.Node) string {
	names := backgrounds[:]
	if n.DataAtom == atom.Img || n.DataAtom == atom.Source || n.Data == "amp-img" {
		names = attributes[:]
	}
	best := len(names)
	for _, a := range n.Attr {
		if rank := slices.Index(names[:best], a.Key); rank >= 0 && !isPlaceholder(URL(a.Key, a.Val)) {
			best = rank
		}
	}
	if best == len(names) {
		return ""
	}
	return names[best]
}

// URL returns the address that an attribute's value gives: the largest of a
// set, the background of a style, and otherwise the value itself.
func URL(attr, value string) string {
	if strings.HasSuffix(attr, "srcset") || attr == "data-bgset" {
		return largest(value)
	}
	if attr == "style" || strings.HasPrefix(value, "url(") {
		_, value, _ = strings.Cut(value, "url(")
		value, _, _ = strings.Cut(value, ")")
		return strings.Trim(value, ` "'`)
	}
	return strings.TrimSpace(value)
}

// largest returns the address of the widest or densest image in a srcset
// value. Addresses may hold commas, as those of image services do.
func largest(srcset string) string {
	const space = " \t\n\r\f"
	best, bestSize := "", -1.0
	for rest := strings.TrimLeft(srcset, space+","); rest != ""; rest = strings.TrimLeft(rest, space+",") {
		address, descriptor := rest, ""
		if end := strings.IndexAny(rest, space); end >= 0 {
			address = rest[:end]
		}
		rest = rest[len(address):]
		if !strings.HasSuffix(address, ",") {
			descriptor, rest, _ = strings.Cut(rest, ",")
		}
		if size := sizeOf(descriptor); size > bestSize {
			best, bestSize = strings.TrimRight(address, ","), size
		}
	}
	return best
}

// sizeOf reads "640w" or "2x"; no descriptor means 1x.
func sizeOf(descriptor string) float64 {
	number, _, _ := strings.Cut(strings.TrimSpace(descriptor), " ")
	size, err := strconv.ParseFloat(strings.TrimRight(number, "wx"), 64)
	if err != nil {
		return 1
	}
	return size
}

func isPlaceholder(address string) bool {
	if address == "" || address[0] == '#' || strings.HasPrefix(address, "data:") ||
		strings.HasPrefix(address, "about:") || strings.Contains(address, "{") || !strings.ContainsAny(address, "./") {
		return true
	}
	path, _, _ := strings.Cut(address, "?")
	file := strings.ToLower(path[strings.LastIndexByte(path, '/')+1:])
	name, _, _ := strings.Cut(file, ".")
	switch name {
	case "blank", "spacer", "pixel", "transparent", "clear", "empty", "loading", "loader", "spinner", "lazy",
		"lazyload", "1x1", "1px", "grey-pixel", "ajax-loader":
		return true
	}
	return strings.Contains(name, "placeholder") || strings.Contains(name, "place-holder")
}
