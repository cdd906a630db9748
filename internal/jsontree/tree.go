// Package jsontree makes a JSON document a tree of elements, so that it is read
// as any page is, and runs JSON paths on that tree.
//
// Each value is one element, which a label precedes if it has a key. The models
// then see a member as they see a labelled value of a web page.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 100

// The kinds of value, as the first attribute of an element names them.
const (
	// kindAttr has a space, so that no web page can have it.
	kindAttr = "json kind"

	object, array, text, number, boolean, null = "object", "array", "string", "number", "boolean", "null"
)

// keyAttr is one of the attributes that a survey reads an element's name from.
const keyAttr = "data-field"

// Is reports whether a body is meant as JSON: it opens an object or an array, and no markup follows that.
func Is(body []byte, contentType string) bool {
	body = bytes.TrimSpace(body)
	if len(body) < 2 || body[0] != '{' && body[0] != '[' {
		return false
	}
	inner := bytes.TrimLeft(body, "[{ \t\r\n")
	opensKey := len(inner) > 0 && inner[0] == '"' && bytes.ContainsRune(body[:len(body)-len(inner)], '{')
	return opensKey || strings.Contains(contentType, "json") || json.Valid(body)
}

// Parse returns the document node of the tree. Several values in a row, as in JSON lines, make an array.
func Parse(body []byte, mostValues int) (*html.Node, error) {
	b := builder{decoder: json.NewDecoder(bytes.NewReader(body)), valuesLeft: mostValues}
	b.decoder.UseNumber()
	document := &html.Node{Type: html.DocumentNode}
	holder := add(add(document, atom.Html), atom.Body)
	root := newValue(holder, atom.Main, array)
	for b.decoder.More() {
		if err := b.value(root, "", 0); err != nil {
			return nil, b.explain(err, body)
		}
	}
	if _, err := b.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, b.explain(err, body)
	}
	if only := root.FirstChild; only == root.LastChild {
		root.RemoveChild(only)
		holder.RemoveChild(root)
		holder.AppendChild(only)
		only.DataAtom, only.Data = atom.Main, "main"
	}
	return document, nil
}

type builder struct {
	decoder    *json.Decoder
	valuesLeft int
}

var (
	errTooDeep = fmt.Errorf("it is nested over %d deep", MaxDepth)
	errTooMany = errors.New("it has too many values")
)

func (b *builder) explain(err error, body []byte) error {
	if errors.Is(err, errTooDeep) || errors.Is(err, errTooMany) {
		return fmt.Errorf("the JSON cannot be read: %w; save and read a part of it", err)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON ends early; fetch or save it again")
	}
	line := 1 + bytes.Count(body[:b.decoder.InputOffset()], []byte("\n"))
	return fmt.Errorf("the JSON is not valid at line %d: %w; repair it there", line, err)
}

// value adds the next value to an object, under a key, or to an array.
func (b *builder) value(parent *html.Node, key string, depth int) error {
	token, err := b.decoder.Token()
	b.valuesLeft--
	switch {
	case err != nil:
		return err
	case depth > MaxDepth:
		return errTooDeep
	case b.valuesLeft < 0:
		return errTooMany
	}
	kind, shown := describe(token)
	n := place(parent, key, kind)
	if kind == object || kind == array {
		return b.contents(n, depth+1)
	}
	if isAddress(shown) {
		n = add(n, atom.A, html.Attribute{Key: "href", Val: shown})
	}
	addText(n, shown)
	return nil
}

func (b *builder) contents(n *html.Node, depth int) error {
	for b.decoder.More() {
		key := ""
		if kindOf(n) == object {
			token, err := b.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := b.value(n, key, depth); err != nil {
			return err
		}
	}
	_, err := b.decoder.Token()
	return err
}

func describe(token json.Token) (kind, shown string) {
	switch value := token.(type) {
	case json.Delim:
		if value == '{' {
			return object, ""
		}
		return array, ""
	case string:
		return text, value
	case json.Number:
		return number, plainNumber(value.String())
	case bool:
		return boolean, strconv.FormatBool(value)
	}
	return null, ""
}

// plainNumber spells out an exponent, unless that would take very many digits.
func plainNumber(written string) string {
	const mostZeros = 30
	if !strings.ContainsAny(written, "eE") {
		return written
	}
	value, err := decimal.NewFromString(written)
	if err != nil || max(value.Exponent(), -value.Exponent()) > mostZeros {
		return ""
	}
	return value.String()
}

func isAddress(value string) bool {
	isLink := strings.HasPrefix(value, "http://") || strings.HasPrefix(value, "https://") ||
		strings.HasPrefix(value, "/")
	return isLink && !strings.ContainsFunc(value, unicode.IsSpace)
}

// place adds the element of a value. The key of an object or an array is its heading.
func place(parent *html.Node, key, kind string) *html.Node {
	if kindOf(parent) == array {
		return newValue(parent, atom.Li, kind)
	}
	member, label, holder := add(parent, atom.Div), atom.Dt, atom.Dd
	if kind == object || kind == array {
		label, holder = atom.H3, atom.Section
	}
	addText(add(member, label), key)
	n := newValue(member, holder, kind)
	n.Attr = append(n.Attr, html.Attribute{Key: keyAttr, Val: key})
	return n
}

func newValue(parent *html.Node, tag atom.Atom, kind string) *html.Node {
	return add(parent, tag, html.Attribute{Key: kindAttr, Val: kind})
}

func add(parent *html.Node, tag atom.Atom, attributes ...html.Attribute) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String(), Attr: attributes}
	parent.AppendChild(n)
	return n
}

func addText(parent *html.Node, shown string) {
	parent.AppendChild(&html.Node{Type: html.TextNode, Data: shown})
}
