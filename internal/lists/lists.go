// Package lists finds the repeating rows of a page from its structure alone.
//
// Siblings that are built alike form a run, runs of one template are joined
// across their containers, and each list is scored by how much its rows say
// and by where it stands. [Find] does no I/O, takes time linear in the page,
// and gives the same lists in the same order for the same page.
package lists

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/page"
)

// maxLists is the most lists that [Find] returns.
const maxLists = 20

// A List is rows of one template, in page order.
type List struct {
	Rows []*page.Element
	// Span is how many following siblings belong to each row, as a dd does to its dt.
	Span int
	// Score grows with the number and substance of the rows. It is only
	// comparable within a page.
	Score float64
	// Main reports that the list could be what the page is for: it is no menu,
	// filter, carousel or advert, nor an aside to an article or a product.
	Main bool
}

// Parts returns the elements that make up row i: the row and the siblings in
// its span, up to the next row.
func (l List) Parts(i int) []*page.Element {
	row := l.Rows[i]
	if l.Span == 0 || row.Parent == nil {
		return l.Rows[i : i+1]
	}
	end := min(row.Position+1+l.Span, len(row.Parent.Children))
	if i+1 < len(l.Rows) && l.Rows[i+1].Parent == row.Parent {
		end = min(end, l.Rows[i+1].Position)
	}
	return row.Parent.Children[row.Position:end]
}

// Numbers returns the number of each row, from 0.
func (l List) Numbers() []int {
	numbers := make([]int, len(l.Rows))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Extent returns the range of the page's elements that row i covers.
func (l List) Extent(i int) (first, last int) {
	parts := l.Parts(i)
	return parts[0].Index, parts[len(parts)-1].Last
}

// Find returns up to 20 lists, best first. None holds just the same content as
// a better one.
func Find(p *page.Page) []List {
	if p.Source.IsJSON() {
		arrays := Arrays(p)
		return arrays[:min(len(arrays), maxLists)]
	}
	s := newSurvey(p)
	var rated []rating
	for _, list := range s.join(s.runs()) {
		if r := s.rate(list); r.Score > 0 {
			rated = append(rated, r)
		}
	}
	slices.SortStableFunc(rated, byRank)
	rated = rated[:min(len(rated), 2*maxLists)]
	for i := range rated {
		s.judge(&rated[i])
	}
	demoteWrappers(rated)
	demoteDetails(rated)
	slices.SortStableFunc(rated, byRank)

	var found []List
	for _, r := range rated {
		if len(found) < maxLists && !slices.ContainsFunc(found, r.repeats) {
			if r.Main || len(found) == 0 {
				r.Rows = s.adoptStrays(r.List)
				r.Rows = s.dropIntruders(r)
			}
			found = append(found, r.List)
		}
	}
	return found
}

// All returns every run of two rows or more that are built alike, unrated, for a caller that knows what it seeks.
func All(p *page.Page) []List {
	s := newSurvey(p)
	runs := s.runs()
	all := s.join(runs)
	for _, r := range runs {
		all = append(all, List{Rows: r.rows, Span: r.span})
	}
	return all
}

func byRank(a, b rating) int {
	switch {
	case a.Main == b.Main:
		return cmp.Compare(b.Score, a.Score)
	case a.Main:
		return -1
	}
	return 1
}

// repeats reports whether l is the better list seen one level in or out.
func (l List) repeats(better List) bool {
	if 2*len(l.Rows) > 3*len(better.Rows) {
		return false
	}
	inside, _ := better.holds(l)
	around, _ := l.holds(better)
	return 2*inside > len(l.Rows) && 2*inside > len(better.Rows) || 2*around > len(better.Rows)
}

// holds counts the rows of inner that stand within rows of l, and the rows of
// l that they stand in.
func (l List) holds(inner List) (rows, holders int) {
	at, counted := 0, -1
	for _, row := range inner.Rows {
		for ; at < len(l.Rows); at++ {
			first, last := l.Extent(at)
			if last < row.Index {
				continue
			}
			if first <= row.Index && row.Last <= last {
				rows++
				if counted != at {
					holders, counted = holders+1, at
				}
			}
			break
		}
	}
	return rows, holders
}
