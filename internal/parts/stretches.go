package parts

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// shortestText is the least that is offered as a long text, unless its markup is named like the ask.
const shortestText = 60

// gatherStretches takes each element, each section under a title, and each run of paragraphs.
func (o *Offer) gatherStretches() {
	const longestTitle = 150
	o.gatherSplitTexts()
	for _, e := range o.Page.Subtree(o.Page.Body)[1:] {
		if e.Text == "" || !o.couldHold(e) {
			continue
		}
		if !o.wraps(e) && !o.isCutShort(e) && !o.isOtherRecords(e) {
			o.addStretch(&Part{Holder: e, Start: e.Start, End: e.End})
		}
		if len(e.Children) == 0 || o.Page.Source.IsJSON() || !o.fits(e.Start, e.End, e) {
			continue
		}
		if o.Want.Kind == types.Markdown {
			o.addCut(&Part{Holder: e, Slice: &locator.Slice{Form: locator.Prose}})
		}
		for _, child := range e.Children {
			if child.Text != "" && len(child.Text) <= longestTitle {
				o.addSection(child)
			}
		}
	}
}

// gatherSplitTexts takes each text that adverts or figures split, and notes what fills each of its blocks.
func (o *Offer) gatherSplitTexts() {
	if o.Want.Kind != types.Markdown || o.Want.Within != nil {
		return
	}
	o.wholes = map[*page.Element]*Part{}
	for _, e := range o.Page.Subtree(o.Page.Body)[1:] {
		if o.wholes[e] != nil || !o.couldHold(e) {
			continue
		}
		if text := locator.SplitTextFrom(o.Page, e); text != nil {
			o.addSplitText(text)
		}
	}
}

func (o *Offer) addSplitText(text *locator.SplitText) {
	whole := &Part{Holder: text.Blocks[0]}
	whole.Start, whole.End = o.spanOf(text.Nodes)
	o.addStretch(whole)
	for _, block := range text.Blocks {
		for _, e := range o.Page.Subtree(block) {
			if e.Start == block.Start && e.End == block.End {
				o.wholes[e] = whole
			}
		}
	}
}

// completeSplitTexts makes each block of a split text stand for all of it, once the block has been described.
func (o *Offer) completeSplitTexts() {
	for _, p := range o.Parts {
		if whole := o.wholes[p.Holder]; whole != nil && p.Slice == nil {
			p.Holder, p.Start, p.End = whole.Holder, whole.Start, whole.End
			o.measureShown(p)
		}
	}
}

// isCutShort reports whether e is a paragraph with a hidden remainder, or the button for one, after it.
func (o *Offer) isCutShort(e *page.Element) bool {
	if o.Want.Kind != types.Markdown || e.Node.DataAtom != atom.P {
		return false
	}
	next := e.Sibling(1)
	return next != nil && (locator.RemainderEnding(e.Node) != nil || locator.IsRemainder(next.Node))
}

// isOtherRecords reports whether e is a JSON array of records that the ask does not name, or is one of them.
func (o *Offer) isOtherRecords(e *page.Element) bool {
	if jsontree.IsArray(e.Parent.Node) {
		e = e.Parent
	}
	if o.Want.Kind != types.Pairs || !jsontree.IsArray(e.Node) || len(e.Children) < 2 || len(o.Want.Examples) > 0 {
		return false
	}
	first := o.text.pairsIn(e.Children[0].Start, e.Children[0].End)
	second := o.text.pairsIn(e.Children[1].Start, e.Children[1].End)
	return len(first) > 1 && len(second) > 1 && first[0].Label == second[0].Label && o.names.own[e.Index].Hits == 0
}

// couldHold refuses the inner parts of a table, which are no table by themselves, and what is no value of a document.
func (o *Offer) couldHold(e *page.Element) bool {
	if o.Page.Source.IsJSON() {
		return jsontree.ValueOf(e.Node) == e.Node && jsontree.IsScalar(e.Node) == (o.Want.Kind == types.Markdown)
	}
	switch e.Node.DataAtom {
	case atom.Tbody, atom.Thead, atom.Tr, atom.Select, atom.Option:
		return false
	}
	return e.HeadingLevel() == 0 && !o.IsInside(e, regions.Link)
}

// wraps reports whether a child that could stand for e has all of its text.
func (o *Offer) wraps(e *page.Element) bool {
	return slices.ContainsFunc(e.Children, func(child *page.Element) bool {
		return child.Start == e.Start && child.End == e.End && child.IsBlock() && child.HeadingLevel() == 0 &&
			child.Node.DataAtom != atom.Tbody && jsontree.ValueOf(e.Node) == nil && !o.isCutShort(child)
	})
}

func (o *Offer) addSection(title *page.Element) {
	if words := locator.TitleOf(title.Node); words != "" {
		p := &Part{Holder: title.Parent, Title: title, Slice: &locator.Slice{Form: locator.Section, Label: words}}
		p.Start, p.End = o.spanOf(locator.SectionAfter(title.Node))
		o.addStretch(p)
	}
}

func (o *Offer) addCut(p *Part) {
	p.Start, p.End = o.spanOf(p.Slice.Cut(p.Holder.Node))
	isOneChild := slices.ContainsFunc(p.Holder.Children, func(e *page.Element) bool {
		return e.Start == p.Start && e.End == p.End && !o.isCutShort(e)
	})
	if !isOneChild && p.End-p.Start < len(p.Holder.Text) {
		o.addStretch(p)
	}
}

func (o *Offer) addStretch(p *Part) {
	if o.fits(p.Start, p.End, p.Holder) {
		o.Parts = append(o.Parts, p)
	}
}

// fits reports whether some text could be, or hold, what is wanted.
func (o *Offer) fits(start, end int, holder *page.Element) bool {
	if o.Want.Kind == types.Pairs {
		return len(o.text.pairsIn(start, end)) >= 2
	}
	isNamed := o.names.own[holder.Index].Hits > 0 || len(o.Want.Examples) > 0 || o.Page.Source.IsJSON()
	return end-start >= shortestText || end > start && isNamed
}

// spanOf returns where the text of some siblings stands.
func (o *Offer) spanOf(nodes []*html.Node) (start, end int) {
	found := false
	for _, n := range nodes {
		from, to := o.text.runs[n].Start, o.text.runs[n].End
		if e := o.Page.Element(n); e != nil && (len(nodes) == 1 || !page.IsHidden(n)) {
			from, to = e.Start, e.End
		}
		if from < to && !found {
			start, found = from, true
		}
		if from < to {
			end = to
		}
	}
	return start, end
}
