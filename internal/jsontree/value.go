package jsontree

import (
	"encoding/json"
	"iter"
	"strings"

	"golang.org/x/net/html"
)

func kindOf(n *html.Node) string {
	if n == nil || len(n.Attr) == 0 || n.Attr[0].Key != kindAttr {
		return ""
	}
	return n.Attr[0].Val
}

// ValueOf returns the element of the value that n is, or is the link of. It is nil for a key and for any other node.
func ValueOf(n *html.Node) *html.Node {
	if n.Data == "a" {
		n = n.Parent
	}
	if kindOf(n) == "" {
		return nil
	}
	return n
}

// IsScalar reports whether n is a string, a number or a boolean.
func IsScalar(n *html.Node) bool {
	kind := kindOf(ValueOf(n))
	return kind == text || kind == number || kind == boolean
}

// IsString reports whether n is a string.
func IsString(n *html.Node) bool { return kindOf(n) == text }

// IsNumber reports whether n is a number.
func IsNumber(n *html.Node) bool { return kindOf(n) == number }

// IsEmpty reports whether n is null, an empty string, an empty array or an empty object.
func IsEmpty(n *html.Node) bool {
	return kindOf(n) != "" && (n.FirstChild == nil || n.FirstChild.Data == "")
}

// IsArray reports whether n is an array.
func IsArray(n *html.Node) bool { return kindOf(n) == array }

// Text returns a scalar as it is written, with its line breaks.
func Text(n *html.Node) string {
	for n.FirstChild != nil {
		n = n.FirstChild
	}
	return n.Data
}

// Key returns what a value stands under, or "" for an item of an array and for the root.
func Key(n *html.Node) string {
	if kindOf(n) == "" || len(n.Attr) < 2 {
		return ""
	}
	return n.Attr[1].Val
}

// Parent returns the object or array that holds a value, or nil.
func Parent(n *html.Node) *html.Node {
	switch n.Data {
	case "main":
		return nil
	case "li":
		return n.Parent
	}
	return n.Parent.Parent
}

// Children yields the items of an array, or the values of an object.
func Children(n *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		kind := kindOf(n)
		for child := n.FirstChild; child != nil && (kind == object || kind == array); child = child.NextSibling {
			value := child
			if kind == object {
				value = child.LastChild
			}
			if !yield(value) {
				return
			}
		}
	}
}

// Beside yields the first values of the object that holds a value, with that one.
func Beside(n *html.Node) iter.Seq[*html.Node] {
	const mostKeys = 200
	return func(yield func(*html.Node) bool) {
		around, keys := Parent(n), 0
		if kindOf(around) != object {
			return
		}
		for member := range Children(around) {
			keys++
			if keys > mostKeys || !yield(member) {
				return
			}
		}
	}
}

// Currency returns the text of the nearest key for a currency, beside a value or beside the objects around it.
func Currency(n *html.Node) string {
	for ; n != nil; n = Parent(n) {
		for member := range Beside(n) {
			if key := strings.ToLower(Key(member)); kindOf(member) == text && strings.Contains(key, "currency") &&
				!strings.Contains(key, "symbol") {
				return Text(member)
			}
		}
	}
	return ""
}

// decoded returns a value as encoding/json would.
func decoded(n *html.Node) any {
	switch kindOf(n) {
	case object:
		members := map[string]any{}
		for member := range Children(n) {
			members[Key(member)] = decoded(member)
		}
		return members
	case array:
		items := []any{}
		for item := range Children(n) {
			items = append(items, decoded(item))
		}
		return items
	case text:
		return Text(n)
	case number:
		return json.Number(Text(n))
	case boolean:
		return Text(n) == "true"
	}
	return nil
}
