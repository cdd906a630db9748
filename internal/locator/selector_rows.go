package locator

import (
	"iter"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
)

// maxParts is the most selectors that are joined with commas, and the most
// conditions that are put on one.
const maxParts = 16

// RowSelector returns a selector for the rows of a list, and whether it matches
// only them. It tells rows from the adverts and banners among them by what they
// hold before it counts positions, which would not last to the next page.
func (p *Prover) RowSelector(rows []*page.Element) (css string, exact bool) {
	fitting, loose := p.Find(rows, Search{Most: 1})
	if p.page.Source.IsJSON() {
		return best(slices.Concat(loose, fitting), nil)
	}
	if len(fitting) > 0 && fitting[0].lasts() {
		return fitting[0].CSS, true
	}
	bases := []string{p.sharedNames(rows)}
	if len(loose) > 0 && loose[0].lasts() {
		bases = []string{loose[0].CSS, bases[0]}
	}
	for _, base := range bases {
		css, exact = p.narrow(base, rows)
		if exact {
			return css, true
		}
	}
	if len(fitting) > 0 {
		return fitting[0].CSS, true
	}
	if joined, ok := p.byContainer(rows); ok {
		return joined, true
	}
	return css, false
}

// lasts reports whether a selector rests on neither position nor neighbours.
func (r Ranked) lasts() bool { return r.Cost < Positional && !strings.Contains(r.CSS, " + ") }

// sharedNames names the rows by a class that all have, even a generated one.
func (p *Prover) sharedNames(rows []*page.Element) string {
	for _, class := range rows[0].Classes {
		if isPlain(class) && holdsAll(p.byClass.of(class), rows) {
			return tagOf(rows[0]) + p.class(class)
		}
	}
	return tagOf(rows[0])
}

// byContainer names the rows of each container apart.
func (p *Prover) byContainer(rows []*page.Element) (string, bool) {
	var parts []string
	for len(rows) > 0 {
		end := slices.IndexFunc(rows, func(row *page.Element) bool { return row.Parent != rows[0].Parent })
		if end < 0 {
			end = len(rows)
		}
		above := p.above(rows[0].Parent)
		css, _ := p.narrow(above[0]+p.sharedNames(rows[:end]), rows[:end])
		surplus := p.surplusOf(css, rows[:end])
		if len(parts) == maxParts || len(surplus) > maxParts {
			return "", false
		}
		for _, e := range surplus {
			css += ":not(" + p.position(e) + ")"
		}
		if len(above) > 1 {
			css += ", " + above[1] + strings.TrimPrefix(css, above[0])
		}
		parts, rows = append(parts, css), rows[end:]
	}
	return strings.Join(parts, ", "), true
}

// surplusOf returns what a selector matches besides the rows.
func (p *Prover) surplusOf(css string, rows []*page.Element) (surplus []*page.Element) {
	compiled, err := page.Compile(css)
	if err != nil {
		return slices.Clone(p.page.Elements)
	}
	for _, e := range p.page.Elements {
		if !holds(rows, e) && compiled.Match(e.Node) {
			surplus = append(surplus, e)
		}
	}
	return surplus
}

// A mark is a name that an element has, or that one inside it has.
type mark struct {
	name   string // a tag, or a class
	class  bool
	inside bool
}

func (p *Prover) condition(m mark, wanted bool) string {
	css := m.name
	if m.class {
		css = p.class(css)
	}
	if m.inside {
		css = ":has(" + css + ")"
	}
	if !wanted {
		css = ":not(" + css + ")"
	}
	return css
}

// marksOf yields the marks of e, some more than once.
func (p *Prover) marksOf(e *page.Element) iter.Seq[mark] {
	return func(yield func(mark) bool) {
		for _, d := range p.page.Subtree(e) {
			written := d != e && d.Node.Namespace == "" && !p.page.Implied(d)
			if written && !yield(mark{name: d.Node.Data, inside: true}) {
				return
			}
			for _, class := range d.Classes {
				if !yield(mark{class, true, d != e}) {
					return
				}
			}
		}
	}
}

// census returns the elements that have each mark, and the marks in page order.
func (p *Prover) census(elements []*page.Element) (having map[mark][]*page.Element, order []mark) {
	having = map[mark][]*page.Element{}
	for _, e := range elements {
		for m := range p.marksOf(e) {
			if having[m] == nil {
				order = append(order, m)
			}
			having[m] = appendOnce(having[m], e)
		}
	}
	return having, order
}

// narrow adds conditions to css that all rows meet, until nothing else does.
func (p *Prover) narrow(css string, rows []*page.Element) (string, bool) {
	const mostConditions, mostSurplus = 3, 500
	surplus := p.surplusOf(css, rows)
	size := 0 // larger than the page when the matches are nested
	for _, e := range surplus {
		size += e.Last - e.Index
	}
	if len(surplus) == 0 || len(surplus) > max(mostSurplus, len(rows)) || size > 4*len(p.page.Elements) {
		return css, len(surplus) == 0
	}
	rowsWith, rowMarks := p.census(rows)
	for range mostConditions {
		othersWith, otherMarks := p.census(surplus)
		best, bestGain := mark{}, 0
		for _, m := range slices.Concat(rowMarks, otherMarks) {
			gain := 0 // two for each element ruled out, and one to favour a name that lasts
			switch len(rowsWith[m]) {
			case len(rows):
				gain = 2 * (len(surplus) - len(othersWith[m]))
			case 0:
				gain = 2 * len(othersWith[m])
			}
			if gain > 0 && gain >= bestGain && (!m.class || Lasting(m.name)) {
				gain++
			}
			if gain > bestGain && isPlain(m.name) {
				best, bestGain = m, gain
			}
		}
		if bestGain == 0 {
			break
		}
		wanted := len(rowsWith[best]) > 0
		css += p.condition(best, wanted)
		surplus = slices.DeleteFunc(surplus, func(e *page.Element) bool { return holds(othersWith[best], e) != wanted })
		if len(surplus) == 0 {
			return css, true
		}
	}
	return css, false
}
