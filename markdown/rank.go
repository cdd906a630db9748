package markdown

import (
	"math"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// A search compares the blocks of a page with a question.
type search struct {
	*question
	*content.Layout
	matches  []lang.Match
	headings []int // the heading above each block, a heading's own superior, or -1
	title    lang.Match
}

func newSearch(layout *content.Layout, q *question, among []bool) *search {
	s := &search{question: q, Layout: layout}
	s.matches, s.headings = make([]lang.Match, len(among)), make([]int, len(among))
	s.title = q.Compare(q.vocabulary.Read(layout.Page.Title))
	heading := -1
	for i := range layout.Blocks {
		level := layout.Blocks[i].HeadingLevel()
		for among[i] && level > 0 && heading >= 0 && layout.Blocks[heading].HeadingLevel() >= level {
			heading = s.headings[heading]
		}
		s.headings[i] = heading
		if among[i] {
			s.matches[i] = q.Compare(q.vocabulary.Read(layout.Blocks[i].Text))
			if level > 0 {
				heading = i
			}
		}
	}
	s.weighTerms()
	return s
}

// weighTerms favours rare terms. One that the page lacks weighs most, so that a
// question about something else finds nothing.
func (s *search) weighTerms() {
	const usualBlocks = 200
	for t := range s.Terms {
		var holders float64
		for _, m := range s.matches {
			holders += float64(strength(m, t) * strength(m, t))
		}
		s.Terms[t].Weight = float32(math.Log(1 + usualBlocks/(holders+1)))
		if strength(s.title, t) == 1 {
			s.Terms[t].Weight *= 0.6 // the whole page is about it
		}
	}
}

const nearWord = 0.65

// strength is how surely a match holds a term.
func strength(m lang.Match, term int) float32 {
	switch bit := lang.Terms(1) << term; {
	case m.Same&bit != 0:
		return 1
	// A passage is offered for a reader to judge, so a near word may count for more than it does for a value.
	case m.Synonym&bit != 0, m.Related&bit != 0 && m.Cosine(term) >= nearWord:
		return 0.7
	case m.Related&bit != 0:
		return 0.4
	}
	return 0
}

// Evidence is a text that speaks of a block, and how far it can stand in for the block's own words.
type evidence struct {
	lang.Match
	worth float32
}

// cover returns the weighted share of the question's terms that the evidence holds.
func (s *search) cover(all ...evidence) float32 {
	var held, total float32
	for t := range s.Terms {
		var best float32
		for _, e := range all {
			best = max(best, strength(e.Match, t)*e.worth)
		}
		held, total = held+best*s.Terms[t].Weight, total+s.Terms[t].Weight
	}
	return held / total
}

func (s *search) match(block int) lang.Match {
	if block < 0 {
		return lang.Match{}
	}
	return s.matches[block]
}

// maxLabel is the longest text that names the next block rather than saying something itself.
const maxLabel = 40

// introduces reports whether a block is a heading, a label or a question, whose answer follows it.
func (s *search) introduces(i int) bool {
	b := &s.Blocks[i]
	switch b.Owner.Node.DataAtom {
	case atom.Dt, atom.Th, atom.Summary:
		return true
	}
	if len(b.Text) < 4*maxLabel && (b.HeadingLevel() > 0 || strings.HasSuffix(b.Text, "?")) {
		return true
	}
	onlyAsks := s.matches[i].Words-s.matches[i].Hits <= 1 && !strings.ContainsAny(b.Text, "0123456789:.!")
	return len(b.Text) <= maxLabel && (strings.HasSuffix(b.Text, ":") || onlyAsks)
}

// labels returns what names a block: the block before it or the head of its
// row, and the heads of its column and of the first.
func (s *search) labels(i int) (label int, column lang.Match) {
	cell := s.Blocks[i].Owner
	if !isCell(cell) && cell.Parent != nil && isCell(cell.Parent) {
		cell = cell.Parent
	}
	label = i - 1
	if !isCell(cell) || cell.Position == 0 {
		if i == 0 || !s.introduces(label) || s.isApart(label, i) {
			return -1, column
		}
		return label, column
	}
	row := cell.Parent
	for label = i; label > 0 && i-label < maxColumns && row.Contains(s.Blocks[label-1].Owner); {
		label--
	}
	if heads := firstRow(row).Children; cell.Position < len(heads) && len(row.Children) > 2 {
		column = s.match(s.firstBlockIn(heads[cell.Position])).Or(s.match(s.firstBlockIn(heads[0])))
	}
	return label, column
}

// firstRow returns the first row of the table that a row stands in.
func firstRow(row *page.Element) *page.Element {
	if head := row.Parent.Sibling(-1); head != nil && head.Node.DataAtom == atom.Thead && len(head.Children) > 0 {
		return head.Children[0]
	}
	return row.Parent.Children[0]
}

// isApart reports whether a would-be label closes a part of the page of its own.
func (s *search) isApart(label, block int) bool {
	before, after := s.Blocks[label].Owner, s.Blocks[block].Owner
	own := childAround(before.CommonAncestor(after), before)
	saysMore := !own.Contains(after) && len(own.Text) > len(s.Blocks[label].Text)+maxLabel
	return s.Blocks[label].HeadingLevel() == 0 && (own.Node.DataAtom == atom.Li || saysMore)
}
