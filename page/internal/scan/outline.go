// Package scan cuts a page down to the bytes that a selector needs, so that
// the HTML parser and the selector engine have little left to read.
//
// It matches nothing. [New] walks the tags once and follows the parser's state,
// to learn which elements leave that state as they found it. Those can be cut
// out without changing how anything else is parsed, and an [Excerpt] drops them
// unless they may be wanted. If what is left is tidy, [Excerpt.Build] makes its
// tree from the outline. Otherwise it goes, however broken, to the real parser.
//
// The state that is followed is that of golang.org/x/net/html, which departs
// from the standard in places. The tests compare the two, so run them at
// full size after upgrading it:
//
//	DOWSE_SOUP_PAGES=100000 go test ./page/internal/scan
//	DOWSE_CORPUS=DIR go test -timeout 1h -run Corpus ./page/internal/scan
//	go test -run '^$' -fuzz . -fuzztime 10m -fuzzminimizetime 20x ./page/internal/scan
//
// With DOWSE_CORPUS, the benchmarks Reread and FoundRecipes time both paths.
// Markup that the walk does not follow, such as a frameset or table parts inside
// SVG, is left to the full parse. The search uses AVX2 where it can, and
// plain Go elsewhere or with the build tag purego.
package scan

import (
	"sync"

	"golang.org/x/net/html/atom"
)

// An Outline lists the tags of a page. It serves one goroutine at a time.
type Outline struct {
	page   []byte
	steps  []step
	custom map[string]atom.Atom // the tag names that package atom lacks

	// hashes has a byte for each step, which is the same for equal tags, so
	// that a rare tag is found at the speed of a byte search.
	hashes []byte
	long   []int32 // the start tags of long scripts and styles, whose text no search reads

	numeric []span  // the steps that may hold a numeric character reference
	veiled  []int32 // the start tags that spell a letter as a reference; nil until needed

	buffer []byte // for excerpts

	lastMove   int32 // the last step that moves or copies an element
	html, body int32
	merged     []int32 // further html and body tags, whose attributes join the first
	copied     []int32 // formatting elements that the parser opens more than once
}

// A step is a piece of the page that may change the parser's state: a tag, or
// the rare text that does. An element that the parser implies is an empty step.
type step struct {
	start, end int32
	tag        atom.Atom // of the element that it opens; 0 if it opens none
	parent     int32     // the element that was open before, or none
	last       int32     // the step that closes the element and all its copies
	flags      flags
}

const none = -1

type flags uint8

const (
	// neutral: the parser's state after the last step is as before this one.
	neutral flags = 1 << iota
	// moved: the element, a copy of it or its children hang elsewhere in the
	// tree than their parent steps say.
	moved
	// copied: the element is opened more than once.
	copied
	// moves: the step moves or copies some element.
	moves
	// ordinary: the element is parsed alike whatever its attributes.
	ordinary
	// foreign: the element is one of SVG or MathML.
	foreign
	// raw: the element's content is no markup.
	raw
)

// Fresh memory for the steps would cost more than finding them.
var (
	trackers = sync.Pool{New: func() any { return new(tracker) }}
	outlines = sync.Pool{New: func() any { return &Outline{custom: map[string]atom.Atom{}} }}
)

// New outlines a page. It returns nil for markup that it cannot follow, and for
// any that could strain the parser.
func New(page []byte) *Outline {
	o, t := outlines.Get().(*Outline), trackers.Get().(*tracker)
	o.page = page
	sure := t.follow(o)
	trackers.Put(t)
	if !sure {
		o.Free()
		return nil
	}
	return o
}

// Free gives the outline's memory to a later one. It may not be used again.
func (o *Outline) Free() {
	clear(o.custom)
	*o = Outline{
		steps: o.steps[:0], hashes: o.hashes[:0], long: o.long[:0], numeric: o.numeric[:0],
		buffer: o.buffer, custom: o.custom,
	}
	outlines.Put(o)
}

func (o *Outline) source(at int32) []byte { return o.page[o.steps[at].start:o.steps[at].end] }

func hashOf(tag atom.Atom) byte { return byte(tag * 0x9E3779B1 >> 24) }
