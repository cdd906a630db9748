// Package scan cuts a page down to the bytes that a selector needs, so that
// the HTML parser and the selector engine have little left to read.
//
// It builds no tree and matches nothing. [New] walks the tags once and follows
// the parser's state, to learn which elements leave that state as they found
// it. Those can be cut out without changing how anything else is parsed. An
// [Excerpt] drops them unless they may be wanted, and passes all other markup,
// however broken, to the real parser.
//
// The state that is followed is that of golang.org/x/net/html, which departs
// from the standard in places. The tests of package page compare the two.
package scan

import (
	"sync"

	"golang.org/x/net/html/atom"
)

// An Outline lists the tags of a page. It is safe for concurrent use.
type Outline struct {
	page   []byte
	steps  []step
	custom map[string]atom.Atom // the tag names that package atom lacks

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
	// moves: the step moves or copies some element.
	moves
)

var trackers = sync.Pool{New: func() any { return new(tracker) }}

// New outlines a page. It returns nil for markup that it cannot follow, and for
// any that could strain the parser.
func New(page []byte) *Outline {
	t := trackers.Get().(*tracker)
	defer trackers.Put(t)
	t.reset(page)
	t.run()
	o := t.Outline
	t.Outline = Outline{steps: o.steps[:0]}
	if t.unsure {
		return nil
	}
	o.steps = append([]step(nil), o.steps...)
	return &o
}

func (o *Outline) source(at int32) []byte { return o.page[o.steps[at].start:o.steps[at].end] }
