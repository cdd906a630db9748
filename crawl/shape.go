package crawl

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

const (
	shapeBytes = 2048
	// longestName bounds the search for the end of an attribute or a label.
	longestName = 256
)

// A shape is a set of hashes, a bit for each. That of a page holds the names in its markup: classes,
// item properties and the labels of tables. It is taken without parsing, since every page needs one.
type shape []byte

func shapeOf(source *page.Source) shape {
	s, markup := make(shape, shapeBytes), markupOf(source)
	s.addAttributes(markup)
	s.addLabels(markup, "<th")
	s.addLabels(markup, "<dt")
	return s
}

func markupOf(source *page.Source) []byte {
	if source.Body != nil {
		return source.Body
	}
	var markup bytes.Buffer
	if p, err := source.Parse(); err == nil {
		_ = html.Render(&markup, p.Root) // a part of the page is shape enough
	}
	return markup.Bytes()
}

func (s shape) addAttributes(markup []byte) {
	for at := bytes.IndexByte(markup, '='); at >= 0; at = bytes.IndexByte(markup, '=') {
		before := markup[:at]
		markup = markup[at+1:]
		if bytes.HasSuffix(before, []byte("class")) || bytes.HasSuffix(before, []byte("itemprop")) {
			s.addNames(attributeAt(markup[:min(len(markup), longestName)]))
		}
	}
}

func (s shape) addLabels(markup []byte, tag string) {
	for at := page.Index(markup, tag); at >= 0; at = page.Index(markup, tag) {
		markup = markup[at+len(tag):]
		s.addNames(labelAt(markup[:min(len(markup), longestName)]))
	}
}

func attributeAt(markup []byte) []byte {
	if len(markup) > 0 && (markup[0] == '"' || markup[0] == '\'') {
		return markup[1 : 1+max(bytes.IndexByte(markup[1:], markup[0]), 0)]
	}
	return markup[:max(bytes.IndexAny(markup, " >"), 0)]
}

func labelAt(markup []byte) []byte {
	_, text, _ := bytes.Cut(markup, []byte(">"))
	return text[:max(bytes.IndexByte(text, '<'), 0)]
}

// addNames leaves out the digits, so that "post-17" and "post-18" are one name.
func (s shape) addNames(text []byte) {
	var hash uint64
	for i := 0; i <= len(text); i++ {
		switch {
		case i < len(text) && text[i]-'0' <= 9:
		case i < len(text) && text[i] > ' ':
			hash = hash*31 + uint64(text[i])
		case hash != 0:
			s.add(hash)
			hash = 0
		}
	}
}

// add reports whether the hash is new. The length of a shape is a power of two.
func (s shape) add(hash uint64) bool {
	const spread = 0x9E3779B97F4A7C15
	hash = hash * spread >> 32
	cell, bit := &s[hash>>3&uint64(len(s)-1)], byte(1)<<(hash&7)
	isNew := *cell&bit == 0
	*cell |= bit
	return isNew
}

// joined returns the names of both. s may be empty.
func (s shape) joined(other shape) shape {
	both := bytes.Clone(other)
	for i := range min(len(s), len(both)) {
		both[i] |= s[i]
	}
	return both
}

// novelty is the share of s that known lacks.
func (s shape) novelty(known shape) float64 {
	all, novel := 0, 0
	for i := 0; i+8 <= min(len(s), len(known)); i += 8 {
		own := binary.LittleEndian.Uint64(s[i:])
		all += bits.OnesCount64(own)
		novel += bits.OnesCount64(own &^ binary.LittleEndian.Uint64(known[i:]))
	}
	return float64(novel) / float64(max(all, 1))
}
