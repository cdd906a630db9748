package items

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// maxParts is the most selectors that are joined with commas, and the most
// conditions that are put on one.
const maxParts = 16

// rowSelector returns a selector for the rows, and whether it matches only
// them. It tells rows from the adverts and banners among them by what they hold
// before it counts positions, which would not last to the next page.
func rowSelector(p *page.Page, prover *locator.Prover, rows []*page.Element) (css string, exact bool) {
	fitting, loose := prover.Find(rows, locator.Search{Most: 1})
	if len(fitting) > 0 && lasts(fitting[0]) {
		return fitting[0].CSS, true
	}
	bases := []string{sharedNames(prover, rows)}
	if len(loose) > 0 && lasts(loose[0]) {
		bases = []string{loose[0].CSS, bases[0]}
	}
	for _, base := range bases {
		if css, exact = narrow(p, prover, base, rows); exact {
			return css, true
		}
	}
	if len(fitting) > 0 {
		return fitting[0].CSS, true
	}
	if joined, ok := byContainer(p, prover, rows); ok {
		return joined, true
	}
	return css, false
}

// lasts reports whether a selector for rows rests on neither position nor neighbours.
func lasts(r locator.Ranked) bool {
	return r.Cost < locator.Positional && !strings.Contains(r.CSS, " + ")
}

// sharedNames names the rows by a class that all have, even a generated one.
func sharedNames(prover *locator.Prover, rows []*page.Element) string {
	css := tagOf(rows[0])
	for _, class := range rows[0].Classes {
		if isPlain(class) && !slices.ContainsFunc(rows, func(row *page.Element) bool { return !slices.Contains(row.Classes, class) }) {
			return css + prover.Class(class)
		}
	}
	return css
}

func tagOf(e *page.Element) string {
	if isPlain(e.Node.Data) && e.Node.Namespace == "" {
		return e.Node.Data
	}
	return "*"
}

// isPlain reports whether a name can stand in a selector as it is.
func isPlain(name string) bool {
	return name[0] != '-' && name[0]-'0' > 9 && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// byContainer names the rows of each container apart.
func byContainer(p *page.Page, prover *locator.Prover, rows []*page.Element) (string, bool) {
	var parts []string
	for len(rows) > 0 {
		end := slices.IndexFunc(rows, func(row *page.Element) bool { return row.Parent != rows[0].Parent })
		if end < 0 {
			end = len(rows)
		}
		if len(parts) == maxParts {
			return "", false
		}
		above := prover.Above(rows[0].Parent)
		css, exact := narrow(p, prover, above[0]+sharedNames(prover, rows[:end]), rows[:end])
		for _, surplus := range surplusOf(p, css, rows[:end]) {
			if exact = strings.Count(css, ":not(:nth-") < maxParts; !exact {
				return "", false
			}
			css += ":not(" + placeIn(p, prover, surplus) + ")"
		}
		if !exact {
			return "", false
		}
		if len(above) > 1 {
			css += ", " + above[1] + strings.TrimPrefix(css, above[0])
		}
		parts, rows = append(parts, css), rows[end:]
	}
	return strings.Join(parts, ", "), true
}

// placeIn counts e among its siblings. Without their implied parent, those would
// include a table's caption and head.
func placeIn(p *page.Page, prover *locator.Prover, e *page.Element) string {
	if p.Implied(e.Parent) {
		return prover.Position(e)
	}
	return ":nth-child(" + strconv.Itoa(e.Position+1) + ")"
}

// surplusOf returns what a selector matches besides the rows.
func surplusOf(p *page.Page, css string, rows []*page.Element) (surplus []*page.Element) {
	compiled, err := page.Compile(css)
	if err != nil {
		return p.Elements
	}
	for _, e := range p.Elements {
		if len(rows) > 0 && e == rows[0] {
			rows = rows[1:]
		} else if compiled.Match(e.Node) {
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

func (m mark) condition(prover *locator.Prover, wanted bool) string {
	css := m.name
	if m.class {
		css = prover.Class(css)
	}
	if m.inside {
		css = ":has(" + css + ")"
	}
	if !wanted {
		css = ":not(" + css + ")"
	}
	return css
}

func (m mark) lasts() bool { return !m.class || locator.Lasting(m.name) }

// marksOf yields the marks of e, some more than once.
func marksOf(p *page.Page, e *page.Element) iter.Seq[mark] {
	return func(yield func(mark) bool) {
		for _, d := range p.Subtree(e) {
			if d != e && d.Node.Namespace == "" && !p.Implied(d) && !yield(mark{name: d.Node.Data, inside: true}) {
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

// A census counts the elements that have each mark.
type census struct {
	counts map[mark]*count
	order  []mark
}

type count struct {
	elements int
	last     *page.Element
}

func takeCensus(p *page.Page, elements []*page.Element) census {
	c := census{counts: map[mark]*count{}}
	for _, e := range elements {
		for m := range marksOf(p, e) {
			n := c.counts[m]
			if n == nil {
				n = &count{}
				c.counts[m], c.order = n, append(c.order, m)
			}
			if n.last != e {
				n.elements, n.last = n.elements+1, e
			}
		}
	}
	return c
}

func (c census) of(m mark) int {
	if n := c.counts[m]; n != nil {
		return n.elements
	}
	return 0
}

// narrow adds conditions to css that all rows meet, until nothing else does.
func narrow(p *page.Page, prover *locator.Prover, css string, rows []*page.Element) (string, bool) {
	const mostConditions, mostSurplus = 3, 500
	surplus := surplusOf(p, css, rows)
	size := 0 // over the page's when the matches are nested
	for _, e := range surplus {
		size += e.Last - e.Index
	}
	if len(surplus) == 0 || len(surplus) > max(mostSurplus, len(rows)) || size > 4*len(p.Elements) {
		return css, len(surplus) == 0
	}
	ofRows := takeCensus(p, rows)
	for range mostConditions {
		others := takeCensus(p, surplus)
		best, wanted, bestGain := mark{}, false, 0
		for _, m := range slices.Concat(ofRows.order, others.order) {
			gain := 0
			switch ofRows.of(m) {
			case len(rows):
				gain = 2 * (len(surplus) - others.of(m))
			case 0:
				gain = 2 * others.of(m)
			}
			if gain > 0 && gain >= bestGain && m.lasts() {
				gain++
			}
			if gain > bestGain && isPlain(m.name) {
				best, wanted, bestGain = m, ofRows.of(m) > 0, gain
			}
		}
		if bestGain == 0 {
			break
		}
		css += best.condition(prover, wanted)
		surplus = slices.DeleteFunc(surplus, func(e *page.Element) bool { return slices.Contains(slices.Collect(marksOf(p, e)), best) != wanted })
		if len(surplus) == 0 {
			return css, true
		}
	}
	return css, false
}
