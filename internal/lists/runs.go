package lists

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

// maxRivals bounds how many templates an element is compared with, which keeps
// the search linear.
const maxRivals = 12

// A run is siblings built alike.
type run struct {
	rows []*page.Element
	span int
}

func (r run) typical() *page.Element { return r.rows[len(r.rows)/2] }

// runs returns every run of two rows or more.
func (s *survey) runs() []run {
	var all, open []run
	for _, parent := range s.page.Subtree(s.page.Body) {
		if len(parent.Children) < 2 || !mayHoldRows(parent) || s.of(parent).text == 0 && s.of(parent).images == 0 {
			continue
		}
		open = s.cluster(parent.Children, open[:0])
		for i, r := range slices.Backward(open) {
			if s.alternates(r.rows) {
				open = slices.Replace(open, i, i+1, run{rows: everyOther(r.rows)}, run{rows: everyOther(r.rows[1:])})
			}
		}
		for i, r := range open {
			if len(r.rows) < 2 {
				continue
			}
			all = append(all, r)
			r.span = s.spanOf(r, open[:i])
			if r.span > 0 {
				all = append(all, r)
			}
		}
	}
	return all
}

func mayHoldRows(e *page.Element) bool {
	switch e.Node.DataAtom {
	case atom.Select, atom.Optgroup, atom.Datalist, atom.Pre, atom.Code, atom.Picture, atom.Button, atom.Thead,
		atom.H1, atom.H2, atom.H3, atom.H4:
		return false
	}
	return e.Node.Namespace == ""
}

func (s *survey) mayBeRow(e *page.Element) bool {
	own := s.of(e)
	return (own.text > 0 || own.images > 0 && own.links > 0) && !isIncidental(e.Node.DataAtom) && !IsHeaderRow(e)
}

// cluster sorts siblings into runs, each joining the run that it is most like.
func (s *survey) cluster(siblings []*page.Element, runs []run) []run {
	for i, e := range siblings {
		if !s.mayBeRow(e) {
			continue
		}
		best, bestFit := -1, 0.0
		for at := range runs {
			if at >= maxRivals && at < len(runs)-maxRivals {
				continue
			}
			rows := runs[at].rows
			if fit := max(s.fit(e, rows[0]), s.fit(e, rows[len(rows)-1])); fit > bestFit {
				best, bestFit = at, fit
			}
			if bestFit > 0.5 {
				break
			}
		}
		switch {
		case best >= 0:
			runs[best].rows = append(runs[best].rows, e)
		case len(runs) < 4*maxRivals:
			runs = append(runs, run{rows: siblings[i : i+1 : i+1]})
		default:
			// The newest runs give way, so that a list after much prose is found.
			lone := slices.IndexFunc(runs[len(runs)-maxRivals:], func(r run) bool { return len(r.rows) == 1 })
			if lone >= 0 {
				at := len(runs) - maxRivals + lone
				runs = append(slices.Delete(runs, at, at+1), run{rows: siblings[i : i+1 : i+1]})
			}
		}
	}
	return runs
}

// alternates reports whether rows take turns between two templates, as the
// headline and the details of a record may.
func (s *survey) alternates(rows []*page.Element) bool {
	const least, compared = 6, 24
	if len(rows) < least {
		return false
	}
	adjacent, skipping, count := 0.0, 0.0, min(len(rows)-2, compared)
	for i := range count {
		shape := &s.of(rows[i]).shape
		adjacent += shape.likeness(&s.of(rows[i+1]).shape) / float64(count)
		skipping += shape.likeness(&s.of(rows[i+2]).shape) / float64(count)
	}
	bothPictured := rows[0].Node.DataAtom != atom.Tr && s.of(rows[0]).images > 0 && s.of(rows[1]).images > 0
	return adjacent < 0.85 && skipping > adjacent+0.15 && !bothPictured
}

func everyOther(rows []*page.Element) (kept []*page.Element) {
	for i := 0; i < len(rows); i += 2 {
		kept = append(kept, rows[i])
	}
	return kept
}

// fit is positive when two elements come from one template: the more their
// classes agree, the less their insides must.
func (s *survey) fit(a, b *page.Element) float64 {
	if a.Node.Data != b.Node.Data {
		return 0
	}
	if isDataRow(a) && isDataRow(b) && len(a.Children) == len(b.Children) && len(a.Children) > 2 {
		return 1
	}
	first, second := &s.of(a).shape, &s.of(b).shape
	shapes := first.likeness(second)
	if len(a.Classes)+len(b.Classes) == 0 {
		return shapes - 0.5
	}
	classes := classLikeness(a, b)
	if classes > 0.5 && min(a.Last-a.Index, b.Last-b.Index) > 8 {
		// One row may hold all that the others do and much more.
		shapes = max(shapes, 0.7*first.covers(second), 0.7*second.covers(first))
	}
	return shapes - 0.7 + 0.35*classes
}

// isDataRow reports whether e is a row of a table that has a head.
func isDataRow(e *page.Element) bool {
	if e.Node.DataAtom != atom.Tr {
		return false
	}
	before := e.Parent.Sibling(-1)
	return before != nil && before.Node.DataAtom == atom.Thead || IsHeaderRow(e.Parent.Children[0])
}

func classLikeness(a, b *page.Element) float64 {
	if slices.Equal(a.Classes, b.Classes) {
		return 1
	}
	var sets [2]sketch
	for i, e := range [...]*page.Element{a, b} {
		for _, class := range e.Classes {
			sets[i].add(hashName(measure.Seed, class))
		}
	}
	likeness := sets[0].likeness(&sets[1])
	if len(a.Classes) > 2 && len(b.Classes) > 2 && a.Classes[0] == b.Classes[0] && a.Classes[1] == b.Classes[1] {
		return max(likeness, 0.6) // the rest are often a record's own tags
	}
	return likeness
}

// spanOf returns how many siblings usually follow each row of r before the
// next, or 0 when its rows are adjacent or an earlier run leads them.
func (s *survey) spanOf(r run, earlier []run) int {
	const maxSpan = 8
	var gaps [maxSpan + 2]int
	for i, row := range r.rows[1:] {
		gaps[min(row.Position-r.rows[i].Position-1, maxSpan+1)]++
	}
	span, spaced := 0, 0
	for gap := 1; gap <= maxSpan; gap++ {
		spaced += gaps[gap]
		if 5*gaps[gap] >= len(r.rows)-1 {
			span = gap
		}
	}
	if len(r.rows) < 3 && r.rows[0].Node.DataAtom != atom.Dt || 4*spaced < 3*(len(r.rows)-1) {
		return 0
	}
	for _, leader := range earlier {
		if len(leader.rows) >= len(r.rows) && leader.rows[1].Position > r.rows[0].Position {
			return 0
		}
	}
	says := 0
	for i := range r.rows {
		if slices.ContainsFunc(List{Rows: r.rows, Span: span}.Parts(i)[1:], s.mayBeRow) {
			says++
		}
	}
	if 2*says <= len(r.rows) {
		return 0
	}
	return span
}

// join unites runs of one template that stand in like containers, such as the
// lines of a grid or the sections of a catalogue.
func (s *survey) join(runs []run) []List {
	var lists []List
	var typical []*page.Element
	byTag := map[string][]int{}
	for _, r := range runs {
		row := r.typical()
		rivals := byTag[row.Node.Data]
		at := -1
		for _, i := range slices.Backward(rivals[max(0, len(rivals)-4*maxRivals):]) {
			if lists[i].Span == r.span && s.continues(typical[i], row) {
				at = i
				break
			}
		}
		if at < 0 {
			byTag[row.Node.Data] = append(rivals, len(lists))
			lists, typical = append(lists, List{Rows: slices.Clip(r.rows), Span: r.span}), append(typical, row)
		} else {
			lists[at].Rows = append(lists[at].Rows, r.rows...)
		}
	}
	for i := range lists {
		lists[i].Rows = outermost(lists[i].Rows, lists[i].Span)
	}
	return lists
}

// continues reports whether b belongs to the list that a is a row of.
func (s *survey) continues(a, b *page.Element) bool {
	if a.Parent == b.Parent || a.Contains(b) || b.Contains(a) {
		return false
	}
	inTwoTables := a.Node.DataAtom == atom.Tr && a.Parent.Parent != b.Parent.Parent
	if inTwoTables && (isDataRow(a) || isDataRow(b)) && headOf(a) != headOf(b) {
		return false
	}
	shapes := s.of(a).shape.likeness(&s.of(b).shape)
	if shapes < 0.5 || s.zoneOf(a.Parent)&^inMain != s.zoneOf(b.Parent)&^inMain {
		return false
	}
	classes := classLikeness(a, b)
	if s.of(a).path == s.of(b).path && classLikeness(a.Parent, b.Parent) >= 0.5 {
		return shapes+classes >= 1.4
	}
	return shapes >= 0.8 && classes >= 0.5 && a.Last-a.Index >= 5
}

// headOf returns the text of the first row of a row's table.
func headOf(row *page.Element) string {
	for _, section := range row.Parent.Parent.Children {
		if len(section.Children) > 0 && section.Children[0].Node.DataAtom == atom.Tr {
			return section.Children[0].Text
		}
	}
	return ""
}

// outermost sorts rows into page order and drops those inside another.
func outermost(rows []*page.Element, span int) []*page.Element {
	slices.SortFunc(rows, func(a, b *page.Element) int { return a.Index - b.Index })
	kept := rows[:1]
	for _, row := range rows[1:] {
		before := kept[len(kept)-1]
		_, last := List{Rows: kept, Span: span}.Extent(len(kept) - 1)
		if row.Index > last || row.Parent == before.Parent && row != before {
			kept = append(kept, row)
		}
	}
	return kept
}
