package scan

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Past these limits a page is left to the full parse, which may refuse it.
const (
	maxDepth      = 500 // the parser gives up at 512
	maxFormatting = 200
	maxMerged     = 100
	maxCustomTags = 10_000

	// maxWork limits the bytes of formatting tags that are copied or compared.
	maxWork    = 50_000 * workPerTag
	workPerTag = 100
)

const (
	nameBits = 9
	longText = 512
)

// A tracker follows the parser's state through a page, and notes its steps.
type tracker struct {
	Outline
	state

	stack   [maxDepth + 2]element // stack[0] stands for the document
	names   [1 << nameBits]knownName
	chunk   chunk
	scratch [32]byte
}

type state struct {
	unsure   bool
	touched  bool // the present step has changed the state
	cutShort bool // some formatting element waits to be opened again

	depth int      // of the innermost open element
	list  []listed // the standard's list of active formatting elements
	form  int32    // the standard's form element pointer
	head  int32

	doctype   []byte
	quirks    setting
	work      int
	decoded   map[int32][]html.Attribute // by step
	lingering []lingering
}

// follow fills an outline, and reports whether it is sure of it.
func (t *tracker) follow(o *Outline) bool {
	t.Outline = *o
	t.stack[0] = element{step: none, name: name{traits: special | boundary}, mode: beforeHTML}
	t.form, t.decoded = none, map[int32][]html.Attribute{}
	t.walk()
	*o = t.Outline
	sure := !t.unsure
	if len(t.custom) > 0 {
		t.forgetCustomNames()
	}
	t.Outline, t.state = Outline{}, state{list: t.list[:0]}
	clear(t.stack[:])
	return sure
}

func (t *tracker) walk() {
	text := 0 // where the last markup ended
	for from := 0; from < len(t.page) && !t.unsure; from = max(from+chunkSize, text) {
		openers, numeric := t.chunk.read(t.page, from)
		first := int32(len(t.steps))
		for len(openers) > 0 && !t.unsure {
			if t.allowQuickRules() {
				openers, text = t.quickly(openers, text)
				if len(openers) == 0 {
					break
				}
			}
			if at := from + int(openers[0]); at >= text {
				text = t.markup(text, at)
			}
			openers = openers[1:]
		}
		// The sweep has not seen all of a tag that ends past its chunk, nor of
		// the start tag of a script that does.
		if !numeric && text > from+chunkSize {
			first, numeric = max(first, t.now()-1), true
		}
		if numeric && first <= t.now() {
			t.numeric = append(t.numeric, span{first, t.now()})
		}
	}
	if !t.unsure {
		t.finish(text)
	}
}

// markup applies the full rules to what a '<' starts, and to the text before
// it. It returns where the markup ends, or text if the '<' starts none.
func (t *tracker) markup(text, at int) int {
	if at+2 >= len(t.page) {
		return text
	}
	next := t.page[at+1]
	if !isLetter(next) && next != '/' && next != '!' && next != '?' {
		return text
	}
	if at > text && (t.cutShort || t.top().mode <= inColumns) {
		t.text(text, at)
	}
	switch {
	case isLetter(next):
		return t.startTag(at)
	case next == '/' && isLetter(t.page[at+2]):
		return t.endTag(at)
	}
	return min(t.declarationClose(at)+1, len(t.page))
}

// begin starts a step.
func (t *tracker) begin(start, end int) *step {
	t.steps, t.hashes, t.touched = append(t.steps, step{}), append(t.hashes, 0), false
	s := &t.steps[len(t.steps)-1]
	s.start, s.end = int32(start), int32(end)
	return s
}

// now returns the present step.
func (t *tracker) now() int32 { return int32(len(t.steps) - 1) }

// readTag begins a step for the tag at start, whose name is at from. For one
// that the end of the page cuts off, it begins none and returns no name.
func (t *tracker) readTag(start, from int) (n name, end int) {
	n, end = t.readName(from)
	if stop := t.chunk.firstStop(start); t.page[stop] == '>' && n.traits&oddName == 0 {
		end = stop
	} else {
		end = tagClose(t.page, end)
	}
	if end == len(t.page) {
		return name{}, end
	}
	t.begin(start, end+1)
	return n, end + 1
}

func (t *tracker) startTag(start int) int {
	n, end := t.readTag(start, start+1)
	if n.tag == 0 {
		return end
	}
	if t.top().space == htmlSpace || !t.startInForeign(n) {
		t.start(n)
	}
	t.settle()
	if t.top().traits&rawText != 0 {
		return t.skipRawText(end)
	}
	return end
}

func (t *tracker) skipRawText(from int) int {
	t.steps[t.now()].flags |= raw
	at := rawTextEnd(t.page, from, t.top().tag.String())
	if at-from > longText {
		t.long = append(t.long, t.now())
	}
	if at == len(t.page) {
		return at
	}
	n, end := t.readTag(at, at+2)
	if n.tag != 0 {
		t.pop()
		t.settle()
	}
	return end
}

func (t *tracker) endTag(start int) int {
	n, end := t.readTag(start, start+2)
	if n.tag == 0 {
		return end
	}
	if t.top().space == htmlSpace || !t.endInForeign(n) {
		t.end(n)
	}
	t.settle()
	return end
}

// declarationClose steps over a comment, a doctype or the like, and returns the
// offset of its '>'.
func (t *tracker) declarationClose(start int) int {
	rest := t.page[start:]
	if bytes.HasPrefix(rest, []byte("<!--")) {
		return commentClose(t.page, start)
	}
	if t.top().space != htmlSpace && bytes.HasPrefix(rest, []byte("<![CDATA[")) {
		t.unsure = t.unsure || t.cutShort
		if at := bytes.Index(rest, []byte("]]>")); at >= 0 {
			return start + at + len("]]")
		}
		return len(t.page)
	}
	at := indexFrom(t.page, start+2, '>')
	if len(t.steps) == 0 && at < len(t.page) && hasPrefixFold(rest, "<!doctype") {
		t.begin(start, at+1)
		t.doctype = t.source(0)
	}
	return at
}

// text makes a step of text that opens or closes an element.
func (t *tracker) text(start, end int) {
	top := t.top()
	if top.space != htmlSpace && top.traits&boundary == 0 || !t.cutShort && top.mode > inColumns {
		return
	}
	text := t.page[start:end]
	if (top.mode <= inColumns || holdsOnlyRows(top.tag)) && isBlank(text) {
		return
	}
	// The parser drops these characters, and so might not open anything.
	if bytes.IndexByte(text, 0) >= 0 || top.tag == atom.Pre || top.tag == atom.Listing {
		t.unsure = true
	}
	t.begin(start, end)
	t.leaveHead()
	if t.top().mode == inColumns {
		t.pop()
	}
	t.reopen()
	t.settle()
}

func isBlank(text []byte) bool {
	text = text[skipSpace(text, 0):]
	return len(text) == 0 || text[0] == '&' && strings.Trim(html.UnescapeString(string(text)), whitespace) == ""
}

// finish reads the text that ends the page, and closes what is still open.
func (t *tracker) finish(text int) {
	if text < len(t.page) {
		t.text(text, len(t.page))
	}
	t.begin(len(t.page), len(t.page))
	// The parser would go on to imply a body after a template that the head left open.
	t.unsure = t.unsure || t.body == 0 && t.find(atom.Template, 0) != none
	if t.top().traits&rawText != 0 {
		t.pop()
	}
	t.leaveHead()
	t.popTo(1)
	for _, l := range slices.Backward(t.lingering) {
		t.steps[l.outer].last = max(t.steps[l.outer].last, t.steps[l.inner].last)
	}
}
