package draft

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// memberSets returns the elements that a list could be read from: those of its
// members, and for each member the nearest ancestor that is built like the others'.
func (w Writer) memberSets(members []*evidence.Mention) (sets [][]*page.Element) {
	const levels, slack = 3, 14 // room for a former price, but not for a name
	own := make([]*page.Element, len(members))
	for i, m := range members {
		own[i] = m.Element
	}
	sets = append(sets, own)
	if w.Kind == types.Text || members[0].Attr != "" {
		return sets
	}
	for model := own[0]; model.Depth > max(1, own[0].Depth-levels); model = model.Parent {
		var set []*page.Element
		for _, e := range own {
			for up := 0; e.Depth > 1 && up < levels && w.About[e.Index].Style != w.About[model.Index].Style; up++ {
				e = e.Parent
			}
			if w.About[e.Index].Style == w.About[model.Index].Style && len(e.Text) <= len(own[len(set)].Text)+slack {
				set = append(set, e)
			}
		}
		if len(set) == len(own) && !slices.Equal(set, own) {
			sets = append(sets, set)
		}
	}
	return sets
}

// memberReadings returns the ways to read each member of a list, plainest first.
func (w Writer) memberReadings(m *evidence.Mention, e *page.Element) []locator.Rule {
	if (m.Form == locator.Line || m.Form == locator.Part) && w.Rows == nil {
		return []locator.Rule{{Slice: &locator.Slice{Form: m.Form, Each: true}}}
	}
	if m.IsImage() {
		return []locator.Rule{{Image: true}}
	}
	if reading, _, ok := w.readingOf(m, e); ok && (reading.Slice != nil || reading.Own) {
		return []locator.Rule{{}, reading}
	}
	return []locator.Rule{{}}
}

func (w Writer) draftLists(m *evidence.Mention, most int) (drafts []Proposal) {
	for level, set := range w.memberSets(m.Members) {
		set = slices.Compact(set)
		exact, loose := w.selectors(m, set, max(most, 3))
		for i, reading := range w.memberReadings(m.Members[0], set[0]) {
			reading.Fingerprint = locator.Take(w.Page, set[0])
			reading.Fingerprint.Styles = 0
			draft := func(s locator.Ranked, extra float64, anchor *locator.Anchor) {
				r := reading
				r.Selector, r.Anchor = s.CSS+m.Suffix(), anchor
				if anchor == nil && s.Cost >= locator.Positional {
					r.Fingerprint = labelled(r.Fingerprint, set[0])
				}
				drafts = append(drafts, Proposal{Rule: &r, Cost: s.Cost + extra + float64(i+level)*costSlice})
			}
			for _, s := range exact {
				draft(s, 0, nil)
			}
			for _, s := range loose {
				if !isTooLoose(s, set) {
					draft(s, 2*costAnchor, nil)
				}
				for _, anchor := range w.listAnchors(m, set) {
					shown := s
					if len(exact) > 0 {
						shown.CSS = exact[0].CSS
					}
					anchor.Selector = s.CSS + m.Suffix()
					draft(shown, costAnchor, &anchor)
				}
			}
		}
	}
	return drafts
}

// isTooLoose knows a selector that would have every reread sift thousands of matches for a few members.
func isTooLoose(s locator.Ranked, members []*page.Element) bool {
	const mostMatches, mostPerMember = 10_000, 20
	return s.Matches > max(mostMatches, mostPerMember*len(members))
}

// draftParagraphs writes rules that join the paragraphs of a text.
func (w Writer) draftParagraphs(m *evidence.Mention, most int) (drafts []Proposal) {
	exact, loose := w.selectors(m, m.Paragraphs, max(most, 3))
	draft := func(css string, cost float64, anchor *locator.Anchor) {
		r := &locator.Rule{Selector: css, Anchor: anchor, Join: true}
		r.Fingerprint = locator.Take(w.Page, m.Paragraphs[0])
		drafts = append(drafts, Proposal{Rule: r, Cost: cost})
	}
	for _, s := range exact {
		draft(s.CSS, s.Cost, nil)
	}
	if heading := w.HeadingBefore(m.Paragraphs[0]); heading != nil {
		section := locator.Fold(page.Line(heading.Text))
		for _, s := range loose {
			draft(s.CSS, s.Cost+costAnchor, &locator.Anchor{Selector: s.CSS, Section: section})
		}
	}
	// Naming each paragraph always works, but holds only while there are as many.
	each := make([]string, len(m.Paragraphs))
	for i, e := range m.Paragraphs {
		each[i] = w.Prover().Unique(e)
	}
	draft(strings.Join(each, ", "), 3*locator.Positional, nil)
	return drafts
}

// labelled adds what stands before a list that only its position tells from others.
func labelled(f *locator.Fingerprint, first *page.Element) *locator.Fingerprint {
	const levels, longest = 3, 40
	label, up := locator.LabelOf(first.Node, levels)
	f = new(*f)
	if len(label) <= longest && measure.DigitShare(label) == 0 {
		f.Label, f.Up = locator.Fold(label), up
	}
	return f
}
