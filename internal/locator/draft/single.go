package draft

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// holders returns the mention's element and the wrappers that could be read in
// its place, which often have the better name.
func (w Writer) holders(m *evidence.Mention) []*page.Element {
	const levels, slack = 3, 40
	holders := []*page.Element{m.Element}
	if m.Attr != "" {
		return holders
	}
	// Any word or digit that a wrapper adds could be taken for a value of these types, unless a label tells them apart.
	mustFill := w.Wants(types.Text, types.Number, types.Boolean) && m.LabelStart == m.Start
	for e := m.Element.Parent; e != nil && e.Depth > 1 && m.Element.Depth-e.Depth <= levels; e = e.Parent {
		extra := len(e.Text) - len(m.Element.Text)
		if extra < 0 || extra > slack || extra > 0 && mustFill {
			break
		}
		// A wrapper with no name of its own gives no better selector, only its label.
		if len(w.About[e.Index].Names) > 0 || extra > 0 && len(holders) == 1 {
			holders = append(holders, e)
		}
	}
	return holders
}

func (w Writer) draftSingles(m *evidence.Mention, e *page.Element, most int) (drafts []Proposal) {
	reading, cost, ok := w.readingOf(m, e)
	if !ok {
		return nil
	}
	exact, loose := w.selectors(m, []*page.Element{e}, max(most, 2))
	if len(exact) == 0 {
		return nil
	}
	reading.Fingerprint = locator.Take(w.Page, e)
	if w.hidesOpposite(m) {
		reading.Fingerprint.Styles = locator.StylesOf(e.Node)
	}
	label, up := w.labelOf(m, e, &reading)
	draft := func(css string, extra float64, anchor *locator.Anchor) {
		r, fingerprint := reading, *reading.Fingerprint
		r.Selector, r.Anchor, r.Fingerprint = css+m.Suffix(), anchor, &fingerprint
		if anchor == nil {
			fingerprint.Label, fingerprint.Up = label, up
		}
		drafts = append(drafts, Proposal{Rule: &r, Cost: cost + extra})
		if anchor != nil || strings.Contains(css, ":nth-") {
			drafts[len(drafts)-1].counted = e
		}
	}
	anchors := w.anchorsOf(m, e, label, up)
	for _, s := range exact {
		draft(s.CSS, s.Cost, nil)
	}
	// Another sample may have a second author or genre where this page has one.
	if first := exact[0]; most > 1 && w.Kind == types.Text && first.Cost < locator.Positional && isFirstOfType(e) {
		draft(first.CSS+":first-of-type", first.Cost+costCounted, nil)
	}
	for _, s := range loose[:min(len(loose), 3)] {
		for i, anchor := range anchors {
			anchor.Selector = s.CSS + m.Suffix()
			draft(exact[0].CSS, min(s.Cost, 9)/2+costAnchor+float64(i)/2, &anchor)
		}
		// A selector with other matches can still serve: a label in the text picks one,
		// and a reread ignores those that are hidden, struck out or equal.
		if slice := w.labelledSlice(e, &reading); slice != nil {
			draft(exact[0].CSS, min(s.Cost, 9)/2+costAnchor, &locator.Anchor{Selector: s.CSS + m.Suffix()})
			drafts[len(drafts)-1].Slice = slice
		} else if s.Matches < 4 && label == "" {
			draft(exact[0].CSS, s.Cost+costRepeated, &locator.Anchor{Selector: s.CSS + m.Suffix()})
		}
	}
	return drafts
}

func isFirstOfType(e *page.Element) bool {
	isAlike := func(other *page.Element) bool { return other.Node.Data == e.Node.Data }
	return !slices.ContainsFunc(e.Parent.Children[:e.Position], isAlike)
}

// hidesOpposite reports whether a stylesheet hides the other answer, so that
// a change of class far away could swap the two.
func (w Writer) hidesOpposite(m *evidence.Mention) bool {
	isHiddenOpposite := func(other *evidence.Mention) bool {
		isHidden := other.Source == evidence.Text && other.Element.Hidden
		return isHidden && other.Key != m.Key && other.Start < len(w.Page.Text)
	}
	return w.Kind == types.Boolean && m.Source == evidence.Text && slices.ContainsFunc(w.Mentions, isHiddenOpposite)
}

func (w Writer) draftPaths(m *evidence.Mention) (drafts []Proposal) {
	r := locator.Rule{Selector: `script[type="` + m.Element.Attr("type") + `"]`, Path: m.Leaf.Path()}
	cost := costUnshown + 2
	if m.Source == evidence.State {
		cost += costState
		if !strings.Contains(r.Selector, "json") {
			r.Selector = "script"
		}
		if id := m.Element.Attr("id"); locator.Stable(id) {
			r.Selector = w.Prover().Unique(m.Element)
		}
	}
	drafts = append(drafts, Proposal{Rule: new(r), Cost: cost})
	if m.Members != nil {
		return drafts
	}
	c := w.Context()
	c.Many = true
	all, _ := r.ReadPage(c)
	if at := slices.IndexFunc(all, func(other locator.Reading) bool { return other.Value.Equal(m.Value) }); at >= 0 {
		r.Slice = &locator.Slice{Index: at, Of: len(all)}
		drafts = append(drafts, Proposal{Rule: &r, Cost: cost + locator.Positional})
	}
	return drafts
}
