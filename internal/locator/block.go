package locator

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A block is the text around a match, line by line. It is made from nodes alone, with no parsed page,
// so that an excerpt of the page gives the same block.
type block struct {
	lines []blockLine
	match *html.Node
	// The match starts at start in line first, and ends at end in line last.
	first, start, last, end int
}

type blockLine struct {
	text  string
	nodes []*html.Node // the text nodes
	ends  []int        // of each in text
}

func blockAround(match *html.Node, up int) *block {
	b := &block{match: match, lines: make([]blockLine, 1, 16), first: -1}
	b.add(ancestor(match, up))
	return b
}

func (b *block) add(n *html.Node) {
	if n.Type == html.TextNode {
		b.write(n)
		return
	}
	if page.StartsLine(n) {
		b.breakLine()
	}
	if n == b.match {
		b.first, b.start = len(b.lines)-1, len(b.lines[len(b.lines)-1].text)
	}
	for child := range n.ChildNodes() {
		if child.Data != "select" && page.Shows(child) {
			b.add(child)
		}
	}
	if n == b.match {
		b.last, b.end = len(b.lines)-1, len(b.lines[len(b.lines)-1].text)
	}
	if page.StartsLine(n) {
		b.breakLine()
	}
}

func (b *block) write(n *html.Node) {
	if strings.TrimSpace(n.Data) == "" {
		return
	}
	l := &b.lines[len(b.lines)-1]
	l.text += page.Text(n) + " "
	l.nodes, l.ends = append(l.nodes, n), append(l.ends, len(l.text))
}

func (b *block) breakLine() {
	if b.lines[len(b.lines)-1].text != "" {
		b.lines = append(b.lines, blockLine{})
	}
}

// around returns what stands before and after a value of the match, on its line.
func (b *block) around(value string) (before, after string) {
	for at := b.first; at <= b.last; at++ {
		text, from := b.lines[at].text, 0
		if at == b.first {
			from = b.start
		}
		if found := strings.Index(text[from:], value); found >= 0 {
			return b.lines[at].clause(from+found, from+found+len(value))
		}
	}
	before, _ = b.lines[b.first].clause(b.start, b.start)
	_, after = b.lines[b.last].clause(b.end, b.end)
	return before, after
}

// clause returns the text on each side of a span, up to any buy button or statement of stock.
func (l *blockLine) clause(start, end int) (before, after string) {
	from, to, begin := 0, len(l.text), 0
	for _, stop := range l.ends {
		isBefore, isAfter := stop <= start, begin >= end && to == len(l.text)
		if (isBefore || isAfter) && speaksOfStock(l.text[begin:stop]) {
			if isBefore {
				from = stop
			} else {
				to = begin
			}
		}
		begin = stop
	}
	return l.text[from:start], l.text[end:to]
}

func speaksOfStock(text string) bool {
	_, isStock := types.Stock(text)
	return isStock && lang.Count(text) <= wordsBefore
}

// line returns the text of a line, or "" where there is none.
func (b *block) line(at int) string {
	if at < 0 || at >= len(b.lines) {
		return ""
	}
	return b.lines[at].text
}

// holds reports whether the match covers an offset of a line.
func (b *block) holds(line, offset int) bool {
	afterStart := line > b.first || line == b.first && offset >= b.start
	beforeEnd := line < b.last || line == b.last && offset < b.end
	return afterStart && beforeEnd
}

// elementAt returns the element whose text is at an offset.
func (l *blockLine) elementAt(offset int) *html.Node {
	for i, end := range l.ends {
		if offset < end {
			return l.nodes[i].Parent
		}
	}
	return l.nodes[len(l.nodes)-1].Parent
}
