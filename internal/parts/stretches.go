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
	for _, e := range o.Page.Subtree(o.Page.Body)[1:] {
		if e.Text == "" || !o.couldHold(e) {
			continue
		}
		if !wraps(e) {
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
func wraps(e *page.Element) bool {
	return slices.ContainsFunc(e.Children, func(child *page.Element) bool {
		return child.Start == e.Start && child.End == e.End && child.IsBlock() && child.HeadingLevel() == 0 &&
			child.Node.DataAtom != atom.Tbody && jsontree.ValueOf(e.Node) == nil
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
		return e.Start == p.Start && e.End == p.End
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
