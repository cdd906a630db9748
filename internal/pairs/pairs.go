// Package pairs finds the labels of a page with their values: in tables, in
// definition lists, in "Label: value" lines, and in blocks that are built alike.
//
// Whether something is a pair depends only on the element that holds the list
// of them, so a part of a page gives the same pairs as it does within the page.
package pairs

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

const (
	longestLabel = 80
	longestValue = 1500
)

// A Pair is a label and its value, with where they stand.
type Pair struct {
	types.Pair
	Start, End int // in Page.All
	// Tabular says that the markup itself pairs the two, as a table or a definition list does.
	Tabular bool
}

type finder struct {
	*page.Page
	found  []Pair
	hidden []*page.Element // whose text stands apart from their parent's
}

// Find returns the pairs that a page shows, followed by those that its markup hides.
func Find(p *page.Page) []Pair {
	f := &finder{Page: p}
	f.visit(p.Body)
	for i := 0; i < len(f.hidden); i++ {
		f.visit(f.hidden[i])
	}
	slices.SortStableFunc(f.found, func(a, b Pair) int { return a.Start - b.Start })
	return f.found
}

// Of returns the pairs of a [page.Fragment] as one value, and reports whether it has any.
func Of(fragment *page.Page) (types.Value, bool) {
	var all []types.Pair
	fragment = tidied(fragment)
	for _, pair := range Find(fragment) {
		// What is hidden among shown pairs is the rest of a folded table if it is tabular, and else a tooltip.
		if pair.Start < len(fragment.Text) || pair.Tabular || len(all) == 0 {
			all = append(all, pair.Pair)
		}
	}
	return types.NewPairs(all), len(all) > 0
}

// add keeps a label that ends at an offset, with the value that runs from another.
func (f *finder) add(start, labelEnd, valueStart, end int, tabular bool) bool {
	if start >= labelEnd || valueStart >= end || labelEnd > valueStart {
		return false
	}
	label := strings.TrimRight(page.Line(f.All[start:labelEnd]), " :：\u200e\u200f")
	text := strings.TrimLeft(f.All[valueStart:end], " \n:：\u200e\u200f")
	isLabel := len(label) <= longestLabel && strings.ContainsFunc(label, unicode.IsLetter)
	if text == "" || label == "" || !tabular && (!isLabel || len(text) > longestValue) {
		return false
	}
	f.found = append(f.found, Pair{types.Pair{Label: label, Text: text}, start, end, tabular})
	return true
}

// childrenOf returns those that show some text.
func (f *finder) childrenOf(e *page.Element) (shown []*page.Element) {
	for _, child := range e.Children {
		if page.IsHidden(child.Node) {
			f.hidden = append(f.hidden, child)
		} else if child.Text != "" && child.Node.DataAtom != atom.Select && child.Node.DataAtom != atom.Pre {
			shown = append(shown, child)
		}
	}
	return shown
}

func (f *finder) visit(e *page.Element) {
	if named := f.namedValuesIn(e); named != nil {
		f.found = append(f.found, named...)
		return
	}
	children := f.childrenOf(e)
	tiles := f.tilesIn(children)
	switch {
	case e.Node.DataAtom == atom.Table && !holdsTable(f.Subtree(e)[1:]):
		f.readTable(children)
	case slices.ContainsFunc(children, isTerm):
		f.readTerms(e, children)
	case tiles != nil:
		f.found = append(f.found, tiles...)
	case alternate(children):
		f.readInTurns(children)
	case isGrid(e):
		f.readInTurns(e.Children)
	default:
		f.readBlock(e, children)
	}
}

// readInTurns takes siblings as a label and a value, unless the label is the title of a group of pairs.
func (f *finder) readInTurns(siblings []*page.Element) {
	for turn := range slices.Chunk(siblings, 2) {
		label, value, before := turn[0], turn[1], len(f.found)
		f.visit(value)
		inner := f.found[before:]
		if len(inner) == 0 || !inner[0].Tabular && (len(inner) == 1 || label.HeadingLevel() == 0) {
			f.found = f.found[:before]
			f.add(label.Start, label.End, value.Start, value.End, false)
		}
	}
}

func isTerm(e *page.Element) bool { return e.Node.DataAtom == atom.Dt }

// readTerms gives each term all that stands before the next.
func (f *finder) readTerms(list *page.Element, children []*page.Element) {
	for i, term := range children {
		if !isTerm(term) {
			continue
		}
		end := list.End
		if next := slices.IndexFunc(children[i+1:], isTerm); next >= 0 {
			end = children[i+next].End
		}
		switch {
		case i+1 < len(children) && slices.ContainsFunc(f.Subtree(children[i+1])[1:], isTerm):
			f.visit(children[i+1]) // the term names a group
		default:
			f.add(term.Start, term.End, term.End, end, true)
		}
	}
}

// alternate reports whether siblings take turns as a label and a value, each in markup of its own.
func alternate(siblings []*page.Element) bool {
	if len(siblings) < 4 || len(siblings)%2 != 0 {
		return false
	}
	if siblings[0].HeadingLevel() > 0 && len(siblings[1].Text) > longestLabel {
		return false // these are sections
	}
	hasColons := true
	for i := 0; i < len(siblings); i += 2 {
		label := siblings[i]
		if !isAlike(label, siblings[0]) || !isShortLine(label) || siblings[i+1].Start > label.End+len(" : ") {
			return false
		}
		hasColons = hasColons && strings.HasSuffix(label.Text, ":")
	}
	isLabel := func(e *page.Element) bool { return isAlike(e, siblings[0]) }
	isWhole := siblings[len(siblings)-1].End == siblings[0].Parent.End
	isPlain := len(siblings[0].Children) <= 1 && !strings.Contains(siblings[0].Text, ": ")
	return isWhole && (hasColons || isPlain && !isLabel(siblings[1]) && !isLabel(siblings[3]))
}

func isAlike(a, b *page.Element) bool {
	return a.Node.Data == b.Node.Data && slices.Equal(a.Classes, b.Classes)
}

func isShortLine(e *page.Element) bool {
	return len(e.Text) <= longestLabel && !strings.Contains(e.Text, "\n")
}

// readBlock takes the pairs inside an element, or else the element as one.
func (f *finder) readBlock(e *page.Element, children []*page.Element) {
	before, from := len(f.found), e.Start
	for _, child := range children {
		count := len(f.found)
		f.visit(child)
		// One pair in a span may be the start of a longer value on its line.
		if !child.IsBlock() && len(f.found) == count+1 && !isAmongAlike(child) {
			f.found = f.found[:count]
		}
		if child.IsBlock() || len(f.found) > count {
			f.readLines(from, child.Start)
			from = child.End
		}
	}
	if e.IsBlock() || isAmongAlike(e) {
		f.readLines(from, e.End)
	}
	inner := len(f.found) - before
	if (inner == 0 || inner == 1 && !f.found[before].Tabular) && len(children) > 0 && isLabelOf(children[0], e) {
		label, earlier := children[0], slices.Clone(f.found[before:])
		f.found = f.found[:before]
		if inner == 1 && earlier[0].Start == e.Start && earlier[0].End == e.End ||
			!f.add(e.Start, label.End, label.End, e.End, false) {
			f.found = append(f.found, earlier...)
		}
	}
}

// isLabelOf reports whether the first child of a block names the rest: by its colon, or as in the blocks beside it.
func isLabelOf(first, e *page.Element) bool {
	const mostLines = 12
	if first.Start != e.Start || first.End == e.End || !isShortLine(first) || len(e.Text) > longestValue {
		return false
	}
	if strings.HasSuffix(first.Text, ":") || strings.HasSuffix(first.Text, "：") {
		return true
	}
	isLink := first.Node.DataAtom == atom.A && e.Node.DataAtom != atom.Tr
	return !isLink && !strings.Contains(first.Text, ": ") && strings.Count(e.Text, "\n") < mostLines && isAmongAlike(e)
}

// isAmongAlike reports whether a neighbour is built as e is down to its first child. Wrappers may stand around both.
func isAmongAlike(e *page.Element) bool {
	if len(e.Children) == 0 {
		return false
	}
	tags := []string{e.Children[0].Node.Data}
	for e.Parent != nil && e.Parent.Start == e.Start && e.Parent.End == e.End {
		tags, e = append(tags, e.Node.Data), e.Parent
	}
	return slices.ContainsFunc([]int{-1, 1, -2, 2}, func(offset int) bool {
		other := e.Sibling(offset)
		return other != nil && other.Node.Data == e.Node.Data && opensWith(other, tags)
	})
}

// opensWith reports whether a line of descendants has the tags, which are given innermost first.
func opensWith(e *page.Element, tags []string) bool {
	const mostChildren = 3
	last := len(tags) - 1
	return last < 0 || slices.ContainsFunc(measure.First(e.Children, mostChildren), func(child *page.Element) bool {
		return child.Node.Data == tags[last] && opensWith(child, tags[:last])
	})
}

// readLines takes each "Label: value" in some text, where the value may stand on the next line.
func (f *finder) readLines(start, end int) {
	const mostWords = 6
	for start < end {
		line, rest, _ := strings.Cut(f.All[start:end], "\n")
		stop := start + len(line)
		colon := colonIn(line)
		if colon > 0 && strings.Count(strings.TrimSpace(line[:colon]), " ") < mostWords {
			if next, _, _ := strings.Cut(rest, "\n"); strings.Trim(line[colon:], ":： ") == "" && colonIn(next) < 0 {
				stop = min(stop+len("\n")+len(next), end)
			}
			opening := len(line) - len(strings.TrimLeft(line, " -•*·"))
			f.add(start+opening, start+colon, start+colon, stop, false)
		}
		start = stop + len("\n")
	}
}

// colonIn returns the offset of a colon that ends a label, and not one of a time or an address, or -1.
func colonIn(line string) int {
	at := strings.IndexAny(line[:min(len(line), longestLabel)], ":：")
	if at <= 0 || strings.HasPrefix(line[at:], "://") || line[at] == ':' && line[at-1]-'0' < 10 && at+1 < len(line) &&
		line[at+1] != ' ' {
		return -1
	}
	return at
}
