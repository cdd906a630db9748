package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A grouper makes lists of gathered mentions.
type grouper struct{ *gatherer }

// partLists returns a list for each short line that names several things between commas.
func (g grouper) partLists() (lists []*Mention) {
	for at := range g.Lines {
		l := &g.Lines[at]
		if l.End-l.Start > evidence.LongestValue || l.Element.Start != l.Start || l.Element.End != l.End {
			continue
		}
		parts := locator.Parts(l.Element.Text)
		if len(parts) < 2 {
			continue
		}
		members := make([]*Mention, len(parts))
		for i, part := range parts {
			members[i] = g.addSpan(l.Element, at, l.Start+part.Start, l.Start+part.End)
			members[i].Form = locator.Part
			g.Weigh(members[i])
		}
		lists = append(lists, g.list(members))
	}
	return lists
}

// A groupKey is what the members of a list share.
type groupKey struct {
	style, scope uint32
	attr         string
	form         locator.Form
	place        int // a position from 1, or one of the looser ways to group
	struck       bool
}

const (
	byClass = -1 - iota
	byContainer
	byTag
)

func (k groupKey) with(style, scope uint32, place int) groupKey {
	k.style, k.scope, k.place = style, scope, place
	return k
}

// lists groups the mentions that are built alike, in each of the ways that a
// page may repeat a value, and returns one mention for each distinct list.
func (g grouper) lists() (lists []*Mention) {
	groups, order := map[groupKey][]*Mention{}, []groupKey{}
	join := func(key groupKey, m *Mention) {
		members := groups[key]
		if len(members) == 0 {
			order = append(order, key)
		} else if g.sharesPlace(members[len(members)-1], m) {
			return
		}
		groups[key] = append(members, m)
	}
	for _, m := range g.all {
		if !m.Fragment && !m.Ambiguous && (g.Rows == nil || g.RowOf(m) >= 0) {
			g.forEachGroup(m, join)
		}
	}
	seen := map[[3]uint64]bool{}
	for _, key := range order {
		members := groups[key]
		if g.Rows != nil && g.mixesColumns(members) || g.Rows == nil && slices.ContainsFunc(members, g.saysNone) {
			continue
		}
		list := g.list(members)
		identity := [3]uint64{list.Key, uint64(list.Element.Index), uint64(len(members))}
		if !seen[identity] && (len(members) > 1 || key.place == 0 || len(g.Rows) == 1) {
			seen[identity], lists = true, append(lists, list)
		}
	}
	lists = append(lists, g.sectionLists(lists)...)
	if g.Kind == types.Text && g.Rows == nil {
		lists = append(lists, g.partLists()...)
	}
	return lists
}

// saysNone knows "No labels" where labels are asked for. What is built like it is no list of them.
func (g grouper) saysNone(m *Mention) bool {
	const longest = 30
	if len(m.Text) > longest || g.Kind != types.Text {
		return false
	}
	first, rest, _ := strings.Cut(strings.ToLower(m.Text), " ")
	return slices.Contains([]string{"no", "keine", "aucun", "aucune", "sin", "nessun", "geen"}, first) &&
		g.MatchOf(rest).Hits > 0
}

// mixesColumns reports whether members stand under different headers, as they do where a neighbour fills an empty cell.
func (g grouper) mixesColumns(members []*Mention) bool {
	first := g.HeadersOf(members[0])
	return evidence.HasColumn(first) && slices.ContainsFunc(members, func(m *Mention) bool {
		own := g.HeadersOf(m)
		return evidence.HasColumn(own) && own.ColumnHeader().Text != first.ColumnHeader().Text
	})
}

// sharesPlace reports whether m stands inside a list's last member, or in its row.
func (g grouper) sharesPlace(last, m *Mention) bool {
	inside := m.Leaf == nil && last.Element.Contains(m.Element) && m.Form != locator.Line
	return inside || g.Rows != nil && g.RowOf(last) == g.RowOf(m)
}

func (g grouper) forEachGroup(m *Mention, join func(groupKey, *Mention)) {
	e := m.Element
	if m.Leaf != nil {
		join(groupKey{scope: uint32(e.Index), attr: m.Leaf.Path()}, m)
		return
	}
	if g.Page.Source.IsJSON() {
		key := groupKey{attr: jsontree.Write(nil, jsontree.ValueOf(e.Node), jsontree.Any), form: m.Form}
		join(key, m)
		return
	}
	if g.Kind == types.Text && m.Source == Text && (m.Form != "" || m.Start != e.Start || m.End != e.End) {
		switch {
		case g.Rows != nil:
			join(groupKey{style: g.About[e.Index].Signature, form: cmp.Or(m.Form, "own")}, m)
		case m.Form == locator.Line:
			join(groupKey{scope: uint32(e.Index), form: m.Form, place: 1}, m)
		}
		return
	}
	key := groupKey{style: g.About[e.Index].Signature, attr: m.Attr, struck: e.Struck}
	if m.IsImage() {
		key.attr = "src"
	}
	if e.Hidden && m.Source == Text {
		key.scope = 1
	}
	join(key, m)
	if e.Parent == nil {
		return
	}
	// Some members have a class that others lack, as lazy images do.
	join(key.with(measure.Hash(g.About[e.Parent.Index].Signature, e.Node.Data), key.scope, byTag), m)
	// Some rows wrap the value where others do not, as a sale price often is.
	levels := 3
	if g.Kind == types.Text {
		levels = 1
	}
	for a := e; a.Depth > max(1, e.Depth-levels); a = a.Parent {
		if len(a.Classes) > 0 {
			join(key.with(g.About[a.Index].Style, key.scope, byClass), m)
		}
	}
	if g.Rows != nil {
		key.place = 1 + evidence.CellOf(e).Position
		if cell := g.HeadersOf(m); evidence.HasColumn(cell) && cell.Cell == evidence.CellOf(e) {
			key.place = 1 + cell.Column // a cell above may reach into its row
		}
		join(key, m)
	} else if cell := g.HeadersOf(m); cell.Cell != nil {
		// A column is one list, however its cells are marked up.
		table := uint32(cell.Cell.Parent.Parent.Index)
		join(key.with(uint32(e.Depth-cell.Cell.Depth), table, 1+cell.Column), m)
		key.place = 1 + cell.Column
		join(key, m)
	}
	if g.Rows == nil {
		join(key.with(key.style, uint32(g.containerOf(e).Index), byContainer), m)
	}
}

// containerOf returns the list element, table or parent that e repeats in.
func (g grouper) containerOf(e *page.Element) *page.Element {
	for a, level := e.Parent, 0; a != nil && level < 4; a, level = a.Parent, level+1 {
		if tag := a.Node.Data; tag == "ul" || tag == "ol" || tag == "table" {
			return a
		}
	}
	return evidence.CellOf(e).Parent
}

func (g grouper) list(members []*Mention) *Mention {
	list := *members[0]
	list.Members, list.Key, list.RoughScore = members, 0, 0
	for _, m := range members {
		list.Key, list.RoughScore = list.Key*31+m.Key, list.RoughScore+m.RoughScore/float32(len(members))
	}
	list.RoughScore += members[0].RoughScore/2 + 0.7*measure.LogOf(min(len(members), 12))
	if g.Rows != nil {
		list.RoughScore += 2 * float32(len(members)) / float32(len(g.Rows))
	}
	return &list
}

// sectionLists cuts lists down to what stands under a heading that names the ask.
func (g grouper) sectionLists(lists []*Mention) (cut []*Mention) {
	const mostSections = 3
	sections := 0
	for _, h := range g.Headings {
		if g.Rows != nil || sections == mostSections {
			continue
		}
		if match := g.MatchOfElement(h); g.Fit(match) < 0.45 && match.Meaning() < 0.5 {
			continue
		}
		sections++
		end := locator.SectionEnd(g.Page, h)
		outside := func(m *Mention) bool { return m.Element.Index <= h.Last || m.Element.Index >= end }
		for _, list := range lists {
			if !slices.ContainsFunc(list.Members, outside) {
				list.Section = cmp.Or(list.Section, h)
				continue
			}
			members := slices.DeleteFunc(slices.Clone(list.Members), outside)
			if len(members) > 1 && list.Leaf == nil {
				cut = append(cut, g.list(members))
				cut[len(cut)-1].Section = h
			}
		}
	}
	return cut
}

// Agree reports whether two lists are one answer. Columns are if they share some
// rows and have the same value in each of them, and other lists if nearly all
// their members are the same.
func (o *Offer) Agree(a, b *Mention) bool {
	if o.Rows == nil {
		shared, counts := 0, make(map[uint64]int, len(a.Members))
		for _, m := range a.Members {
			counts[m.Key]++
		}
		for _, m := range b.Members {
			counts[m.Key]--
			if counts[m.Key] >= 0 {
				shared++
			}
		}
		return 5*shared >= 2*(len(a.Members)+len(b.Members))
	}
	keys, shared := make(map[int]uint64, len(a.Members)), false
	for _, m := range a.Members {
		keys[o.RowOf(m)] = m.Key
	}
	for _, m := range b.Members {
		key, both := keys[o.RowOf(m)]
		shared = shared || both
		if both && key != m.Key {
			return false
		}
	}
	return shared
}
