package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// memberSets returns the elements that a list could be read from: those of its
// members, and for each member the nearest ancestor that is built like the others'.
func (o *Offer) memberSets(members []*Mention) (sets [][]*page.Element) {
	const levels, slack = 3, 14 // room for a former price, but not for a name
	own := make([]*page.Element, len(members))
	for i, m := range members {
		own[i] = m.Element
	}
	sets = append(sets, own)
	if o.Kind == types.Text || members[0].attr != "" {
		return sets
	}
	for model := own[0]; model.Depth > max(1, own[0].Depth-levels); model = model.Parent {
		var set []*page.Element
		for _, e := range own {
			for up := 0; e.Depth > 1 && up < levels && o.about[e.Index].style != o.about[model.Index].style; up++ {
				e = e.Parent
			}
			if o.about[e.Index].style == o.about[model.Index].style && len(e.Text) <= len(own[len(set)].Text)+slack {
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
func (o *Offer) memberReadings(m *Mention, e *page.Element) []locator.Rule {
	if (m.form == locator.Line || m.form == locator.Part) && o.Rows == nil {
		return []locator.Rule{{Slice: &locator.Slice{Form: m.form, Each: true}}}
	}
	if m.isImage() {
		return []locator.Rule{{Image: true}}
	}
	if reading, _, ok := o.readingOf(m, e); ok && (reading.Slice != nil || reading.Own) {
		return []locator.Rule{{}, reading}
	}
	return []locator.Rule{{}}
}

func (o *Offer) draftLists(m *Mention, most int) (drafts []Proposal) {
	for level, set := range o.memberSets(m.Members) {
		set = slices.Compact(set)
		exact, loose := o.Prover().Find(set, locator.Search{Most: max(most, 3), Weigh: o.weigher(m), Draft: true})
		for i, reading := range o.memberReadings(m.Members[0], set[0]) {
			reading.Fingerprint = locator.Take(o.Page, set[0])
			reading.Fingerprint.Styles = 0
			draft := func(s locator.Ranked, extra float64, anchor *locator.Anchor) {
				r := reading
				r.Selector, r.Anchor = s.CSS+m.suffix(), anchor
				if anchor == nil && s.Cost >= locator.Positional {
					r.Fingerprint = labelled(r.Fingerprint, set[0])
				}
				drafts = append(drafts, Proposal{Rule: &r, Cost: s.Cost + extra + float64(i+level)*costSlice})
			}
			for _, s := range exact {
				draft(s, 0, nil)
			}
			for _, s := range loose {
				draft(s, 2*costAnchor, nil)
				for _, anchor := range o.listAnchors(m, set) {
					shown := s
					if len(exact) > 0 {
						shown.CSS = exact[0].CSS
					}
					anchor.Selector = s.CSS + m.suffix()
					draft(shown, costAnchor, &anchor)
				}
			}
		}
	}
	return drafts
}

// listAnchors returns the words that could tell a list's elements from others like them.
func (o *Offer) listAnchors(m *Mention, set []*page.Element) (anchors []locator.Anchor) {
	if header := o.headersOf(m).ColumnHeader(); header != nil && len(set) > 1 {
		anchors = append(anchors, locator.Anchor{Column: locator.HeaderText(header)})
	}
	if m.section != nil {
		anchors = append(anchors, locator.Anchor{Section: locator.Fold(page.Line(m.section.Text))})
	}
	if label, up := o.labelOf(m, set[0], &locator.Rule{}); label != "" && len(set) == 1 {
		anchors = append(anchors, locator.Anchor{Label: label, Up: up})
	}
	return anchors
}

// draftParagraphs writes rules that join the paragraphs of a text.
func (o *Offer) draftParagraphs(m *Mention, most int) (drafts []Proposal) {
	exact, loose := o.Prover().Find(m.paragraphs, locator.Search{Most: max(most, 3), Weigh: o.weigher(m), Draft: true})
	draft := func(css string, cost float64, anchor *locator.Anchor) {
		r := &locator.Rule{Selector: css, Anchor: anchor, Join: true}
		r.Fingerprint = locator.Take(o.Page, m.paragraphs[0])
		drafts = append(drafts, Proposal{Rule: r, Cost: cost})
	}
	for _, s := range exact {
		draft(s.CSS, s.Cost, nil)
	}
	if heading := o.headingBefore(m.paragraphs[0]); heading != nil {
		section := locator.Fold(page.Line(heading.Text))
		for _, s := range loose {
			draft(s.CSS, s.Cost+costAnchor, &locator.Anchor{Selector: s.CSS, Section: section})
		}
	}
	// Naming each paragraph always works, but holds only while there are as many.
	each := make([]string, len(m.paragraphs))
	for i, e := range m.paragraphs {
		each[i] = o.Prover().Unique(e)
	}
	draft(strings.Join(each, ", "), 3*locator.Positional, nil)
	return drafts
}

// labelled adds what stands before a list that only its position tells from others.
func labelled(f *locator.Fingerprint, first *page.Element) *locator.Fingerprint {
	const levels, longest = 3, 40
	label, up := locator.LabelOf(first.Node, levels)
	f = new(*f)
	if len(label) <= longest && digitShare(label) == 0 {
		f.Label, f.Up = locator.Fold(label), up
	}
	return f
}

// ColumnRule returns the rule, relative to each row, that reads the most of a
// column's members and nothing else. It returns nil if none reads any.
func (o *Offer) ColumnRule(m *Mention) (best *locator.Rule) {
	wanted, most := make([]*Mention, len(o.Rows)), 0
	for _, member := range m.Members {
		wanted[o.RowOf(member)] = member
	}
	for _, set := range o.memberSets(m.Members) {
		css, ok := o.columnSelector(m.Members, set)
		if !ok {
			continue
		}
		for _, r := range o.memberReadings(m.Members[0], set[0]) {
			r.Selector, r.Struck = css+m.suffix(), m.Element.Struck
			if r.Compile() != nil {
				continue
			}
			if score := o.agreementOf(&r, wanted); score > most {
				best, most = &r, score
			}
		}
	}
	return best
}

// columnSelector reports false if no selector reaches any of the set. One that
// also matches in a row with no member is allowed, since it often finds there
// the same value in other markup.
func (o *Offer) columnSelector(members []*Mention, set []*page.Element) (string, bool) {
	targets := make([]*page.Element, len(o.Rows))
	for i, member := range members {
		row := o.RowOf(member)
		if set[i].Depth < o.Rows[row][0].Depth {
			return "", false
		}
		targets[row] = set[i]
	}
	css, misses := o.Prover().ColumnSelector(locator.Column{
		Rows: o.Rows, Targets: targets, Priced: o.Kind == types.Money,
		Gives: func(row int, e *page.Element) bool { return targets[row] == nil || e == targets[row] },
	})
	return css, css != "" || misses == 0
}

// agreementOf counts the rows where a rule reads the wanted member, less those where it reads another value.
func (o *Offer) agreementOf(r *locator.Rule, wanted []*Mention) (score int) {
	for i, row := range o.Rows {
		readings, err := r.ReadRow(locator.Nodes(row), o.context())
		switch {
		case err != nil:
		case wanted[i] != nil && valueKey(readings[0].Value) == valueKey(wanted[i].Value):
			score += 2
		case wanted[i] != nil:
			score--
		}
	}
	return score
}
