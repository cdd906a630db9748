package page

import (
	"bytes"
	"fmt"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The parser takes quadratic time over repeated body tags, and copies every
// unclosed formatting element into each later block.
const (
	maxBodyTags = 1000
	maxCopies   = 500_000
	// flatDepth leaves room under the parser's 512 levels for implied elements.
	flatDepth = 256
)

// parse is for markup that may be too deep or too costly to parse as it is.
func parse(body []byte) (*html.Node, error) {
	flat, err := flatten(body)
	if err != nil {
		return nil, err
	}
	document, err := html.Parse(bytes.NewReader(body))
	if err != nil {
		document, err = html.Parse(bytes.NewReader(flat))
		if err != nil {
			return nil, fmt.Errorf("%w: %w; repair its unclosed tags", ErrTooComplex, err)
		}
	}
	return document, nil
}

func isFormatting(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S,
		atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	}
	return false
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img,
		atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// endsItsLike reports whether a start tag closes an open element of its kind.
func endsItsLike(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Li, atom.Dd, atom.Dt, atom.Option, atom.A, atom.Td, atom.Th, atom.Tr:
		return true
	}
	return false
}

// flatten rewrites markup so that elements past flatDepth become siblings, as
// browsers do, and refuses markup that blows up in the parser.
func flatten(body []byte) ([]byte, error) {
	f := flattener{orphans: map[string]bool{}}
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			f.start(openTag{string(name), atom.Lookup(name), raw}, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			f.end(string(name))
		default:
			f.copies += len(f.orphans)
		}
		f.out.WriteString(raw)
		if f.bodyTags > maxBodyTags {
			return nil, fmt.Errorf("%w: it has over %d body tags; remove the repeated ones", ErrTooComplex, maxBodyTags)
		}
		if f.copies > maxCopies {
			return nil, fmt.Errorf("%w: unclosed formatting tags such as <b> would be copied over %d times; close them",
				ErrTooComplex, maxCopies)
		}
	}
	return f.out.Bytes(), nil
}

type openTag struct {
	name string
	tag  atom.Atom
	raw  string
}

type flattener struct {
	out              bytes.Buffer
	open             []openTag
	orphans          map[string]bool // distinct formatting tags that outlived their block
	bodyTags, copies int
}

func (f *flattener) start(t openTag, selfClosing bool) {
	switch {
	case t.tag == atom.Body || t.tag == atom.Html:
		f.bodyTags++
		return
	case isVoid(t.tag), selfClosing && slices.ContainsFunc(f.open, func(o openTag) bool { return o.tag == atom.Svg }):
		return
	case endsItsLike(t.tag):
		at := len(f.open) - 1
		for at >= 0 && f.open[at].tag != t.tag && !isBlock(f.open[at].tag) {
			at--
		}
		if at >= 0 && f.open[at].tag == t.tag {
			f.closeFrom(at)
		}
	}
	if last := len(f.open) - 1; last >= flatDepth {
		f.out.WriteString("</" + f.open[last].name + ">")
		f.orphan(f.open[last])
		f.open = f.open[:last]
	}
	f.open = append(f.open, t)
}

func (f *flattener) end(name string) {
	for at, t := range slices.Backward(f.open) {
		if t.name == name {
			f.closeFrom(at)
			return
		}
	}
}

func (f *flattener) closeFrom(at int) {
	// A cell ends the formatting that was opened in it.
	if tag := f.open[at].tag; tag != atom.Td && tag != atom.Th && tag != atom.Tr && tag != atom.Table {
		for _, t := range f.open[at+1:] {
			f.orphan(t)
		}
	}
	f.open = f.open[:at]
}

func (f *flattener) orphan(t openTag) {
	if isFormatting(t.tag) && t.tag != atom.A {
		f.orphans[t.raw] = true
	}
}
