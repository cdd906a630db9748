package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// labelOf returns the text before e if it is a label: it names the ask or a
// known attribute, or is written as one.
func (w Writer) labelOf(m *evidence.Mention, e *page.Element, reading *locator.Rule) (string, int) {
	const levels, longest, largest = 4, 48, 400
	if !m.Placed() || reading.Slice != nil && reading.Slice.Label != "" || e.HeadingLevel() == 1 {
		return "", 0
	}
	label, up := locator.LabelOf(e.Node, levels)
	scope := e
	for range up {
		scope = cmp.Or(scope.Parent, scope)
	}
	// "Publisher: Acme" is the fact before, and no label.
	isFact := measure.HoldsAny(label, ": ", "：")
	if label == "" || len(label) > longest || isFact || scope.Depth < 2 || scope.Last-scope.Index > largest {
		return "", 0
	}
	ws := w.Vocabulary.Read(label)
	match := w.Asked.Compare(ws)
	written := strings.HasSuffix(strings.TrimRight(w.Page.All[:e.Start], " \n"), ":")
	if cell := evidence.CellOf(e); cell.Sibling(-1) != nil {
		written = written || w.IsInside(cell.Sibling(-1), regions.Label)
	}
	namesAsk := match.Precision() == 1 || match.Precision() >= 0.5 && measure.DigitShare(label) == 0 && up <= 2
	namesAttribute := w.Vocabulary.Known(ws) == 1 && w.IsInside(e, regions.Cell)
	if written || namesAsk || namesAttribute || w.isPaired(e, scope, label) {
		return locator.Fold(label), up
	}
	return "", 0
}

// isPaired reports whether a block holds just a label and the value in e, and is
// one of several such, as the rows of a list of facts are.
func (w Writer) isPaired(e, block *page.Element, label string) bool {
	const mostWords, slack = 5, 24
	holdsMore := len(block.Text) > len(label)+len(e.Text)+slack
	if lang.Count(label) > mostWords || measure.DigitShare(label) > 0.3 || holdsMore || len(block.Children) == 0 {
		return false
	}
	style := w.About[block.Index].Style
	isAlike := func(other *page.Element) bool {
		return other != nil && w.About[other.Index].Style == style && len(other.Children) == len(block.Children)
	}
	return (isAlike(block.Sibling(-1)) || isAlike(block.Sibling(1))) &&
		!w.About[block.Children[0].Index].Holds.Has(regions.Link|regions.Heading)
}

// cellAnchors returns the headers that pick a table cell, the fewest first.
func (w Writer) cellAnchors(m *evidence.Mention) (anchors []locator.Anchor) {
	cell := w.HeadersOf(m)
	if !evidence.HasColumn(cell) {
		return nil
	}
	anchor := locator.Anchor{Column: locator.HeaderText(cell.ColumnHeader())}
	anchors = append(anchors, anchor)
	outer := slices.Concat(cell.Columns[:len(cell.Columns)-1], cell.Rows)
	for _, other := range slices.Backward(outer) {
		anchor.Headers = append(slices.Clip(anchor.Headers), locator.HeaderText(other))
		anchors = append(anchors, anchor)
	}
	return anchors
}

// anchorsOf returns the words that could tell e from others like it, the likeliest first.
func (w Writer) anchorsOf(m *evidence.Mention, e *page.Element, label string, up int) (anchors []locator.Anchor) {
	if label != "" {
		anchors = append(anchors, locator.Anchor{Label: label, Up: up})
	}
	if t := w.BestTie(m); w.isTitle(t, m, e) {
		anchors = append(anchors, locator.Anchor{Title: locator.Fold(t.Anchor.Text), Up: e.Depth - t.Shared.Depth})
	}
	// In a grid, the text before a cell is another value, and a row's title does not say which column.
	if cells := w.cellAnchors(m); len(cells) > 0 && (label == "" || m.Column.Hits > 0) {
		return append(cells, anchors...)
	}
	return anchors
}

// listAnchors returns the words that could tell a list's elements from others like them.
func (w Writer) listAnchors(m *evidence.Mention, set []*page.Element) (anchors []locator.Anchor) {
	if header := w.HeadersOf(m).ColumnHeader(); header != nil && len(set) > 1 {
		anchors = append(anchors, locator.Anchor{Column: locator.HeaderText(header)})
	}
	if m.Section != nil {
		anchors = append(anchors, locator.Anchor{Section: locator.Fold(page.Line(m.Section.Text))})
	}
	if label, up := w.labelOf(m, set[0], &locator.Rule{}); label != "" && len(set) == 1 {
		anchors = append(anchors, locator.Anchor{Label: label, Up: up})
	}
	return anchors
}

// isTitle reports whether a tie's anchor can serve as the title of the block that e stands in.
func (w Writer) isTitle(t evidence.Tie, m *evidence.Mention, e *page.Element) bool {
	const levels, longest = 8, 120
	if t.Strength <= 0.15 || len(t.Anchor.Text) >= longest || e.Depth-t.Shared.Depth > levels || !t.Shared.Contains(e) {
		return false
	}
	// A title that holds the value would change with it. The text of a link is not its value.
	holdsValue := m.Source == evidence.Text && t.Anchor.End > m.Start && t.Anchor.Start < m.End
	return !holdsValue && (w.Asked.WithRole(lang.Qualifier) != 0 || t.Anchor.Match.Precision() == 1)
}
