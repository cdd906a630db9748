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
	for e := m.Element.Parent; m.Attr == "" && e != nil && e.Depth > 1 && m.Element.Depth-e.Depth <= levels; e = e.Parent {
		extra := len(e.Text) - len(m.Element.Text)
		if extra < 0 || extra > slack || extra > 0 && (w.Kind == types.Text || w.Kind == types.Number || w.Kind == types.Boolean) && m.LabelStart == m.Start {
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
	exact, loose := w.Prover().Find([]*page.Element{e}, locator.Search{Most: max(most, 2), Weigh: w.weigher(m), Draft: true})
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
		if r.Selector, r.Anchor, r.Fingerprint = css+m.Suffix(), anchor, &fingerprint; anchor == nil {
			fingerprint.Label, fingerprint.Up = label, up
		}
		if drafts = append(drafts, Proposal{Rule: &r, Cost: cost + extra}); anchor != nil || strings.Contains(css, ":nth-") {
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
		// The label may be in the text, and matches that are hidden, struck out or equal do no harm.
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
	return !slices.ContainsFunc(e.Parent.Children[:e.Position], func(other *page.Element) bool { return other.Node.Data == e.Node.Data })
}

// hidesOpposite reports whether a stylesheet hides the other answer, so that
// a change of class far away could swap the two.
func (w Writer) hidesOpposite(m *evidence.Mention) bool {
	return w.Kind == types.Boolean && m.Source == evidence.Text && slices.ContainsFunc(w.Mentions, func(other *evidence.Mention) bool {
		return other.Source == evidence.Text && other.Key != m.Key && other.Element.Hidden && other.Start < len(w.Page.Text)
	})
}

func (w Writer) draftPaths(m *evidence.Mention) (drafts []Proposal) {
	r, cost := locator.Rule{Selector: `script[type="` + m.Element.Attr("type") + `"]`, Path: m.Leaf.Path()}, costUnshown+2
	if m.Source == evidence.State {
		if cost += costState; !strings.Contains(r.Selector, "json") {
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
