// Package images finds the picture that an element really shows, behind lazy
// loading, srcset and picture elements. It does no I/O.
package images

import (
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
	"data-image", "data-img", "data-url", "data-bgset", "data-bg", "data-background-image", "srcset", "src",
}

// Real returns the element and attribute that hold the image shown by e, which
// is an img, a picture or a wrapper of one. It returns nil when there is only
// a placeholder. Pass the attribute's value through [URL].
func Real(e *page.Element) (holder *page.Element, attr string) {
	if e.Node.DataAtom != atom.Img {
		for _, child := range e.Children {
			if holder, attr = Real(child); holder != nil {
				return holder, attr
			}
		}
		if attr = Attr(e.Node); attr != "" && e.Node.DataAtom != atom.Source {
			return e, attr
		}
		return nil, ""
	}
	if attr = Attr(e.Node); attr != "" {
		return e, attr
	}
	if e.Parent != nil && e.Parent.Node.DataAtom == atom.Picture {
		for _, source := range e.Parent.Children {
			if attr = Attr(source.Node); attr != "" {
				return source, attr
			}
		}
	}
	return nil, ""
}

// Attr returns the attribute of n itself that holds a real image, or "".
func Attr(n *html.Node) string {
	pictured := n.DataAtom == atom.Img || n.DataAtom == atom.Source || n.Data == "amp-img"
	for _, name := range attributes {
		if !pictured && !strings.HasPrefix(name, "data-b") {
			continue
		}
		if value := page.Attr(n, name); value != "" && !isPlaceholder(URL(name, value)) {
			return name
		}
	}
	return ""
}

// IsSet reports whether an attribute of this name holds a srcset.
func IsSet(attr string) bool { return strings.HasSuffix(attr, "srcset") || attr == "data-bgset" }

// URL returns the address that an attribute's value gives: the largest of a
// set, and otherwise the value itself.
func URL(attr, value string) string {
	if IsSet(attr) {
		return Largest(value)
	}
	return strings.TrimSpace(value)
}

// Largest returns the address of the widest or densest image in a srcset
// value. Addresses may hold commas, as those of image services do.
func Largest(srcset string) string {
	const space = " \t\n\r\f"
	best, bestSize := "", -1.0
	for rest := strings.TrimLeft(srcset, space+","); rest != ""; rest = strings.TrimLeft(rest, space+",") {
		address, descriptor := rest, ""
		if end := strings.IndexAny(rest, space); end >= 0 {
			address = rest[:end]
		}
		if rest = rest[len(address):]; !strings.HasSuffix(address, ",") {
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
	if address == "" || address[0] == '#' || strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "about:") ||
		strings.Contains(address, "{") || !strings.ContainsAny(address, "./") {
		return true
	}
	path, _, _ := strings.Cut(address, "?")
	file := strings.ToLower(path[strings.LastIndexByte(path, '/')+1:])
	name, _, _ := strings.Cut(file, ".")
	switch name {
	case "blank", "spacer", "pixel", "transparent", "clear", "empty", "loading", "loader", "spinner", "lazy", "lazyload", "1x1", "1px", "grey-pixel", "ajax-loader":
		return true
	}
	return strings.Contains(name, "placeholder")
}
