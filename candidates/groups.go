package candidates

import (
	"cmp"
	"slices"
	"sort"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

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
func (o *Offer) lists() (lists []*Mention) {
	groups, order := map[groupKey][]*Mention{}, []groupKey{}
	join := func(key groupKey, m *Mention) {
		members := groups[key]
		if len(members) == 0 {
			order = append(order, key)
		} else if o.sharesPlace(members[len(members)-1], m) {
			return
		}
		groups[key] = append(members, m)
	}
	for _, m := range o.all {
		if !m.fragment && !m.Ambiguous && (o.Rows == nil || o.RowOf(m) >= 0) {
			o.forEachGroup(m, join)
		}
	}
	seen := map[[3]uint64]bool{}
	for _, key := range order {
		members := groups[key]
		list := o.list(members)
		identity := [3]uint64{list.Key, uint64(list.Element.Index), uint64(len(members))}
		if !seen[identity] && (len(members) > 1 || key.place == 0 || len(o.Rows) == 1) {
			seen[identity], lists = true, append(lists, list)
		}
	}
	lists = append(lists, o.sectionLists(lists)...)
	if o.Kind == types.Text && o.Rows == nil {
		lists = append(lists, o.partLists()...)
	}
	return lists
}

// sharesPlace reports whether m stands inside a list's last member, or in its row.
func (o *Offer) sharesPlace(last, m *Mention) bool {
	inside := m.leaf == nil && last.Element.Contains(m.Element) && m.form != locator.Line
	return inside || o.Rows != nil && o.RowOf(last) == o.RowOf(m)
}

func (o *Offer) forEachGroup(m *Mention, join func(groupKey, *Mention)) {
	e := m.Element
	if m.leaf != nil {
		join(groupKey{scope: uint32(e.Index), attr: m.leaf.Path()}, m)
		return
	}
	if o.Kind == types.Text && m.Source == Text && (m.form != "" || m.start != e.Start || m.end != e.End) {
		switch {
		case o.Rows != nil:
			join(groupKey{style: o.about[e.Index].signature, form: cmp.Or(m.form, "own")}, m)
		case m.form == locator.Line:
			join(groupKey{scope: uint32(e.Index), form: m.form, place: 1}, m)
		}
		return
	}
	key := groupKey{style: o.about[e.Index].signature, attr: m.attr, struck: e.Struck}
	if m.isImage() {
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
	join(key.with(hash(o.about[e.Parent.Index].signature, e.Node.Data), key.scope, byTag), m)
	// Some rows wrap the value where others do not, as a sale price often is.
	levels := 3
	if o.Kind == types.Text {
		levels = 1
	}
	for a := e; a.Depth > max(1, e.Depth-levels); a = a.Parent {
		if len(a.Classes) > 0 {
			join(key.with(o.about[a.Index].style, key.scope, byClass), m)
		}
	}
	if o.Rows != nil {
		key.place = 1 + cellOf(e).Position
		join(key, m)
	} else if cell := o.headersOf(m); cell.Cell != nil {
		// A column is one list, however its cells are marked up.
		table := uint32(cell.Cell.Parent.Parent.Index)
		join(key.with(uint32(e.Depth-cell.Cell.Depth), table, 1+cell.Column), m)
		key.place = 1 + cell.Column
		join(key, m)
	}
	if o.Rows == nil {
		join(key.with(key.style, uint32(o.containerOf(e).Index), byContainer), m)
	}
}

// cellOf returns the widest element that holds nothing but e.
func cellOf(e *page.Element) *page.Element {
	for e.Depth > 2 && len(e.Parent.Children) == 1 {
		e = e.Parent
	}
	return e
}

// containerOf returns the list element, table or parent that e repeats in.
func (o *Offer) containerOf(e *page.Element) *page.Element {
	for a, level := e.Parent, 0; a != nil && level < 4; a, level = a.Parent, level+1 {
		if tag := a.Node.Data; tag == "ul" || tag == "ol" || tag == "table" {
			return a
		}
	}
	return cellOf(e).Parent
}

// RowOf returns the index of the row that holds a mention, or -1.
func (o *Offer) RowOf(m *Mention) int {
	at := sort.Search(len(o.Rows), func(i int) bool { return o.Rows[i][0].Index > m.Element.Index }) - 1
	if at < 0 || m.Element.Index > o.Rows[at][len(o.Rows[at])-1].Last {
		return -1
	}
	return at
}

func (o *Offer) list(members []*Mention) *Mention {
	list := *members[0]
	list.Members, list.Key, list.promise = members, 0, 0
	for _, m := range members {
		list.Key, list.promise = list.Key*31+m.Key, list.promise+m.promise/float32(len(members))
	}
	list.promise += members[0].promise/2 + 0.7*logOf(min(len(members), 12))
	if o.Rows != nil {
		list.promise += 2 * float32(len(members)) / float32(len(o.Rows))
	}
	return &list
}

// sectionLists cuts lists down to what stands under a heading that names the ask.
func (o *Offer) sectionLists(lists []*Mention) (cut []*Mention) {
	const mostSections = 3
	sections := 0
	for _, h := range o.headings {
		if o.Rows != nil || sections == mostSections {
			continue
		}
		if match := o.matchOfElement(h); o.fit(match) < 0.45 && match.Meaning() < 0.5 {
			continue
		}
		sections++
		end := locator.SectionEnd(o.Page, h)
		outside := func(m *Mention) bool { return m.Element.Index <= h.Last || m.Element.Index >= end }
		for _, list := range lists {
			if !slices.ContainsFunc(list.Members, outside) {
				list.section = cmp.Or(list.section, h)
				continue
			}
			members := slices.DeleteFunc(slices.Clone(list.Members), outside)
			if len(members) > 1 && list.leaf == nil {
				cut = append(cut, o.list(members))
				cut[len(cut)-1].section = h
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
