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
	maxCopies     = 50_000
	maxMerged     = 100
	maxCustomTags = 10_000
)

const nameBits = 9

// A tracker follows the parser's state through a page, and notes its steps.
type tracker struct {
	Outline
	unsure bool

	stack [maxDepth + 2]element // stack[0] stands for the document
	depth int                   // of the innermost open element
	list  []listed              // the standard's list of active formatting elements
	form  int32                 // the standard's form element pointer
	head  int32

	touched   bool // the present step has changed the state
	cutShort  bool // some formatting element waits to be opened again
	doctype   []byte
	quirks    setting
	copies    int
	lingering []lingering

	names   [1 << nameBits]knownName
	scratch [32]byte
}

func (t *tracker) reset(page []byte) {
	*t = tracker{
		Outline: Outline{page: page, steps: t.steps[:0], custom: map[string]atom.Atom{}},
		list:    t.list[:0], form: none,
	}
	t.stack[0] = element{step: none, name: name{traits: special | boundary}, mode: beforeHTML}
}

func (t *tracker) run() {
	page := t.page
	for text, at := 0, 0; !t.unsure; {
		if at < len(page) && page[at] != '<' {
			at = indexFrom(page, at, '<')
		}
		if at+2 >= len(page) {
			t.finish(text)
			return
		}
		next := page[at+1]
		if !isLetter(next) && next != '/' && next != '!' && next != '?' {
			at++
			continue
		}
		if at > text && (t.cutShort || !t.top().plain) {
			t.text(text, at)
		}
		switch {
		case isLetter(next):
			at = t.startTag(at)
		case next == '/' && isLetter(page[at+2]):
			at = t.endTag(at)
		default:
			at = min(t.declarationClose(at)+1, len(page))
		}
		text = at
	}
}

// begin starts a step.
func (t *tracker) begin(start, end int) {
	t.steps = append(t.steps, step{start: int32(start), end: int32(end)})
	t.touched = false
}

// now returns the present step.
func (t *tracker) now() int32 { return int32(len(t.steps) - 1) }

// readTag begins a step for the tag at start, whose name is at from. It reports
// false for one that the end of the page cuts off.
func (t *tracker) readTag(start, from int) (n name, end int, whole bool) {
	n, end = t.readName(from)
	if end < len(t.page) && t.page[end] != '>' {
		end = tagClose(t.page, end)
	}
	if end == len(t.page) {
		return n, end, false
	}
	t.begin(start, end+1)
	return n, end + 1, true
}

func (t *tracker) startTag(start int) int {
	n, end, whole := t.readTag(start, start+1)
	if !whole {
		return end
	}
	if top := t.top(); top.plain && (n.traits&inline != 0 && !t.cutShort || n.traits&block != 0 && !top.inP) {
		t.push(n)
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
	at := rawTextEnd(t.page, from, t.top().tag.String())
	if at == len(t.page) {
		return at
	}
	_, end, whole := t.readTag(at, at+2)
	if whole {
		t.pop()
		t.settle()
	}
	return end
}

func (t *tracker) endTag(start int) int {
	n, end, whole := t.readTag(start, start+2)
	if !whole {
		return end
	}
	if top := t.top(); top.tag == n.tag && top.plain && n.traits&(inline|block|optionalEnd|heading) != 0 {
		t.pop()
		t.markNeutral()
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
