package parts

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

// longestTitle is that of a line which could name what follows it.
const longestTitle = 90

// A nameIndex holds how the markup names each element, against the ask.
type nameIndex struct {
	own []lang.Match
	// inner is the best score of the names inside an element.
	inner []float32
	// tabs are the links and buttons that open an element, by its id.
	tabs map[string]*page.Element
}

func (o *Offer) indexNames() *nameIndex {
	n := &nameIndex{own: make([]lang.Match, len(o.About)), tabs: map[string]*page.Element{}}
	scores := make([]float32, len(o.About))
	for i, e := range o.Page.Elements {
		if names := o.About[i].Names; len(names) > 0 {
			n.own[i] = o.Asked.Compare(names)
			scores[i] = scoreOf(o.Asked, n.own[i])
		}
		for _, attr := range e.Node.Attr {
			id, isLocal := strings.CutPrefix(attr.Val, "#")
			if (isLocal || attr.Key == "aria-controls") && e.Text != "" && len(e.Text) < longestTitle {
				n.tabs[id] = e
			}
		}
	}
	delete(n.tabs, "")
	n.inner = bestInside(o.Page, scores)
	return n
}

// bestInside returns for each element the best score of those below it.
func bestInside(p *page.Page, scores []float32) []float32 {
	inner := make([]float32, len(scores))
	for _, e := range slices.Backward(p.Elements) {
		if e.Parent != nil {
			inner[e.Parent.Index] = max(inner[e.Parent.Index], inner[e.Index], scores[e.Index])
		}
	}
	return inner
}

// scoreOf is how well some words name what is asked, by stem or by meaning.
func scoreOf(ask *lang.Ask, m lang.Match) float32 {
	return max(ask.Cover(m, ask.All), ask.Nearness(m, ask.All))
}

// around returns the names of the few elements around e.
func (n *nameIndex) around(e *page.Element) (m lang.Match) {
	const levels = 3
	for a := e.Parent; a != nil && e.Depth-a.Depth <= levels; a = a.Parent {
		m = m.Or(n.own[a.Index])
	}
	return m
}

// wrappers returns e and the elements around it that have no other text.
func wrappers(e *page.Element) []*page.Element {
	all := []*page.Element{e}
	for a := e.Parent; a != nil && a.Depth > 1 && a.Start == e.Start && a.End == e.End; a = a.Parent {
		all = append(all, a)
	}
	return all
}

// tabOf returns the control that opens e or one of the few elements around it, or nil.
func (n *nameIndex) tabOf(e *page.Element) *page.Element {
	const levels = 5
	for a := e; a != nil && e.Depth-a.Depth <= levels; a = a.Parent {
		if tab := n.tabs[a.Attr("id")]; tab != nil {
			return tab
		}
	}
	return nil
}

// titleOf returns the short text that stands right before a part in the markup, and how many levels above it.
func (o *Offer) titleOf(p *Part) (title *page.Element, up int) {
	const mostLevels, mostSiblings = 6, 4
	if p.Title != nil {
		return p.Title, 0
	}
	e := p.Holder
	if p.Opening != nil {
		e = p.Opening
	}
	for ; e.Parent != nil && up < mostLevels; e, up = e.Parent, up+1 {
		for offset := -1; offset >= -mostSiblings && e.Sibling(offset) != nil; offset-- {
			switch before := e.Sibling(offset); {
			case len(before.Text) > longestTitle:
				return nil, mostLevels
			case before.Text != "":
				return before, up
			}
		}
	}
	return nil, up
}

// TitleText returns the words that stand above a part, or "".
func (o *Offer) TitleText(p *Part) string {
	if title, _ := o.titleOf(p); title != nil {
		return page.Line(title.Text)
	}
	return ""
}

// clues are how the texts and names that could call a part something match the ask.
type clues struct {
	title, heading, opening, tab, own, outer, text lang.Match
	titleLevels                                    int
	named, said                                    lang.Concepts
}

func (o *Offer) cluesOf(p *Part) (c clues) {
	const sampledWords = 60
	title, up := o.titleOf(p)
	c.title, c.titleLevels = o.MatchOfElement(title), up
	if title != nil {
		c.said = o.ConceptsIn(title)
	}
	first := o.Page.Runs[o.text.runAt(p.Start)].Parent
	c.heading, c.tab = o.MatchOfElement(o.HeadingBefore(first)), o.MatchOfElement(o.names.tabOf(p.Holder))
	if at := o.LineAt(p.Start); o.Lines[at].End-p.Start < longestTitle {
		c.opening = o.LineMatches[at]
	}
	all := wrappers(p.Holder)
	for _, e := range all {
		c.own, c.named = c.own.Or(o.names.own[e.Index]), c.named.Or(o.About[e.Index].Concepts)
	}
	c.outer = o.names.around(all[len(all)-1])
	c.text = o.Asked.Compare(measure.First(o.WordsIn(p.Start, p.End), sampledWords))
	return c
}

// roughScore is a cheap guess, by which a page with very many parts is cut down.
func (o *Offer) roughScore(p *Part) float32 {
	c, m := o.cluesOf(p), o.text.mixOf(p.Start, p.End)
	named := max(o.Fit(c.title), o.Fit(c.tab), o.Fit(c.heading), scoreOf(o.Asked, c.own))
	return 3*named + 0.3*measure.LogOf(p.End-p.Start) + m.share(mainText) - m.share(linkText)
}
