package jsontree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/plain"
)

// IsPath tells a JSON path from CSS, which never starts with its sign.
func IsPath(selector string) bool { return strings.HasPrefix(selector, "$") }

// A Path is a compiled JSON path of RFC 9535.
type Path struct {
	segments []*spec.Segment
	// usesRoot says that a filter may look at the whole document.
	usesRoot bool
}

// Compile checks a path such as "$.offers[0].price".
func Compile(written string) (*Path, error) {
	parsed, err := jsonpath.Parse(written)
	if err != nil {
		return nil, err
	}
	segments := parsed.Query().Segments()
	// Each more of these multiplies the work by the depth of the document.
	if strings.Count(written, "..") > 2 {
		return nil, fmt.Errorf("it has over two steps of %q", "..")
	}
	return &Path{segments: segments, usesRoot: strings.Count(written, "$") > 1}, nil
}

// All returns the matches, with "$" standing for a value or for the root of a document. On a web page there are none.
func (p *Path) All(root *html.Node) []*html.Node {
	for root != nil && (root.Type == html.DocumentNode || root.Data == "html" || root.Data == "body") {
		root = root.FirstChild
	}
	if kindOf(root) == "" {
		return nil
	}
	var whole any
	if p.usesRoot {
		whole = decoded(root)
	}
	matches := []*html.Node{root}
	for _, segment := range p.segments {
		if segment.IsDescendant() {
			matches = withDescendants(matches)
		}
		var next []*html.Node
		for _, n := range matches {
			for _, selector := range segment.Selectors() {
				next = appendSelected(next, n, selector, whole)
			}
		}
		matches = next
	}
	return matches
}

// Match reports whether the path leads to n from the root of its document.
func (p *Path) Match(n *html.Node) bool {
	root := n
	for root.Parent != nil {
		root = root.Parent
	}
	return slices.Contains(p.All(root), n)
}

func withDescendants(values []*html.Node) (all []*html.Node) {
	for _, n := range values {
		all = append(all, n)
		for inner := range n.Descendants() {
			if kind := kindOf(inner); kind == object || kind == array {
				all = append(all, inner)
			}
		}
	}
	return all
}

func appendSelected(matches []*html.Node, n *html.Node, selector spec.Selector, whole any) []*html.Node {
	switch selector := selector.(type) {
	case spec.Name:
		for member := range Children(n) {
			if kindOf(n) == object && Key(member) == string(selector) {
				matches = append(matches, member)
			}
		}
	case *spec.FilterSelector:
		for child := range Children(n) {
			if selector.Eval(decoded(child), whole) {
				matches = append(matches, child)
			}
		}
	default: // a wildcard, an index or a slice, none of which looks inside what it selects
		var children []any
		for child := range Children(n) {
			children = append(children, child)
		}
		if _, isWildcard := selector.(spec.WildcardSelector); isWildcard || IsArray(n) {
			for _, child := range selector.Select(children, nil) {
				matches = append(matches, child.(*html.Node))
			}
		}
	}
	return matches
}

// A Picker writes the step to an item of an array.
type Picker func(item *html.Node) string

// Any picks every item.
func Any(*html.Node) string { return "[*]" }

// ByPlace picks an item by its index.
func ByPlace(item *html.Node) string {
	place := 0
	for before := item.PrevSibling; before != nil; before = before.PrevSibling {
		place++
	}
	return "[" + strconv.Itoa(place) + "]"
}

// ByMember picks the items in which the same key has the same string.
func ByMember(member *html.Node) string {
	return "[?@" + step(Key(member)) + "==" + quoted(Text(member)) + "]"
}

// Write returns the path to a value from one around it, or from the root if that is nil.
func Write(from, to *html.Node, pick Picker) string {
	var steps []string
	for n := to; n != from && Parent(n) != nil; n = Parent(n) {
		if IsArray(Parent(n)) {
			steps = append(steps, pick(n))
		} else {
			steps = append(steps, step(Key(n)))
		}
	}
	slices.Reverse(steps)
	return "$" + strings.Join(steps, "")
}

// quoted writes a string as a path does, which is as JSON does.
func quoted(text string) string {
	var written strings.Builder
	_ = plain.JSON(&written).Encode(text) // a string always encodes
	return strings.TrimSpace(written.String())
}

func step(key string) string {
	isOdd := func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
	if key == "" || key[0] <= '9' || strings.ContainsFunc(key, isOdd) {
		return "[" + quoted(key) + "]"
	}
	return "." + key
}
