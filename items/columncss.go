package items

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// longList is the number of rows past which shortcuts are taken.
const longList = 1000

// unmatched stands for the first match of a row that has none.
const unmatched = math.MaxInt

// A columnWriter finds the selector that reads a column from every row.
type columnWriter struct {
	page    *page.Page
	prover  *locator.Prover
	rows    []row
	cells   []cell
	name    string
	priced  bool
	tabular bool
	// gives reports whether reading e gives what row i has, or lacks.
	gives func(i int, e *page.Element) bool
}

// write returns the selector, without an attribute, and in how many rows it
// does not give the value.
func (w columnWriter) write() (css string, misses int) {
	if slices.EqualFunc(w.rows, w.cells, func(r row, c cell) bool { return c.element == r.head }) && w.targetsGive() {
		return "", 0
	}
	firsts := slices.Repeat([]int{unmatched}, len(w.rows)) // the index of each row's first match so far
	css = w.obvious()
	if found, ok := w.try(css, firsts); ok && slices.EqualFunc(found, w.cells, func(first int, c cell) bool { return first != unmatched || c.element == nil }) {
		return css, 0
	}
	css, exact := w.within(func(int) bool { return true })
	if exact && css != "" && len(w.rows[0].parts) == 1 && w.targetsGive() {
		return css, 0
	}
	var parts []string
	take := func(css string) bool {
		improved, ok := w.try(css, firsts)
		if ok {
			parts, firsts = append(parts, css), improved
		}
		return ok
	}
	take(css)
	tries := 0
	for i, c := range w.cells {
		if c.element == nil || firsts[i] != unmatched {
			continue
		}
		if tries++; tries > maxParts || !slices.ContainsFunc(w.ideas(i), take) || firsts[i] == unmatched {
			misses++
		}
	}
	return strings.Join(parts, ", "), misses
}

// obvious returns the selector that needs no search if it holds: a class that
// names the column, or a tag that does. It returns "" when there is none.
func (w columnWriter) obvious() string {
	at := slices.IndexFunc(w.cells, func(c cell) bool { return c.element != nil })
	if at < 0 || w.tabular {
		return ""
	}
	e := w.cells[at].element
	for _, class := range e.Classes {
		if strings.Contains(class, w.name) && isPlain(class) && locator.Lasting(class) {
			return w.prover.Class(class)
		}
	}
	if tag := e.Node.Data; e.HeadingLevel() > 0 || tag == "img" || tag == "a" && w.name == linkColumn {
		return tag
	}
	return ""
}

// targetsGive reports whether each cell, read whole, gives its value.
func (w columnWriter) targetsGive() bool {
	for i, c := range w.cells {
		if c.element != nil && !w.gives(i, c.element) {
			return false
		}
	}
	return true
}

// within asks the prover about the rows that keep selects. Its search is not
// worth its time for a very long list, nor for the cells of a table.
func (w columnWriter) within(keep func(i int) bool) (string, bool) {
	if len(w.rows) > longList || w.tabular {
		return "", false
	}
	var holders, targets []*page.Element
	for i, r := range w.rows {
		target, holder := w.cells[i].element, r.head
		if !keep(i) {
			continue
		}
		if target != nil {
			holder = r.parts[slices.IndexFunc(r.parts, func(part *page.Element) bool { return part.Contains(target) })]
		}
		if target == holder && holder != r.head {
			return tagOf(target), false
		}
		holders, targets = append(holders, holder), append(targets, target)
	}
	return w.prover.Within(holders, targets)
}

// try returns the first matches with css added, unless it reads a wrong value
// in some row or is of no help.
func (w columnWriter) try(css string, firsts []int) ([]int, bool) {
	compiled, err := page.Compile(css)
	if err != nil {
		return nil, false
	}
	improved, helps := slices.Clone(firsts), false
	for i, r := range w.rows {
		for _, e := range r.elements[1:] {
			if e.Index >= firsts[i] {
				break
			}
			// A reread passes over struck matches to reach a row's value.
			if !compiled.Match(e.Node) || w.cells[i].element != nil && (page.IsStruck(e.Node) || page.IsStruck(e.Parent.Node)) {
				continue
			}
			if !w.gives(i, e) {
				return nil, false
			}
			improved[i], helps = e.Index, true
			break
		}
	}
	return improved, helps
}

// ideas returns selectors for the cell of row i, from the one that ages best
// to the narrowest.
func (w columnWriter) ideas(i int) []string {
	const mostSteps = 5
	r, target := w.rows[i], w.cells[i].element
	place := placeOf(r, target)
	proposed, _ := w.within(func(other int) bool {
		e := w.cells[other].element
		return e == nil || placeOf(w.rows[other], e) == place
	})
	ideas := []string{proposed}
	if w.tabular {
		ideas = []string{tagOf(target) + ":nth-child(" + strconv.Itoa(target.Position+1) + ")"}
	}
	for e, up := target.Parent, 0; w.priced && up < 3 && e != r.head && r.holds(e); e, up = e.Parent, up+1 {
		if !w.page.Implied(e) {
			ideas = append(ideas, w.namesOf(e)) // the box that holds a price on sale and off
		}
	}
	if w.priced {
		ideas = append(ideas, w.namesOf(target)+":not(:has(del, s))")
	}
	for _, counted := range []bool{false, true} {
		path, combinator := "", ""
		for e, steps := target, 0; r.holds(e) && steps < mostSteps; e, steps = e.Parent, steps+1 {
			if e != target && w.page.Implied(e) {
				combinator = " "
				continue
			}
			step := w.namesOf(e)
			if counted && e.Depth > r.head.Depth {
				step += placeIn(w.page, w.prover, e) + w.placeFromEnd(e)
			}
			path, combinator = step+combinator+path, " > "
			ideas = append(ideas, path)
			if before := e.Sibling(-1); !counted && r.holds(before) && !w.page.Implied(before) {
				ideas = append(ideas, w.namesOf(before)+" + "+path)
			}
			if !counted && steps == 0 && len(e.Parent.Children) == 1 {
				ideas = append(ideas, path+":only-child")
			}
		}
	}
	return ideas
}

// placeFromEnd is the counterpart of [placeIn].
func (w columnWriter) placeFromEnd(e *page.Element) string {
	if !w.page.Implied(e.Parent) {
		return ":nth-last-child(" + strconv.Itoa(len(e.Parent.Children)-e.Position) + ")"
	}
	return ":nth-last-of-type(" + strconv.Itoa(w.prover.PlaceFromEnd(e)) + ")"
}

// namesOf names an element by its tag and first classes, generated or not.
func (w columnWriter) namesOf(e *page.Element) string {
	const mostClasses = 3
	css, named := tagOf(e), 0
	for _, class := range e.Classes {
		if named < mostClasses && isPlain(class) {
			css, named = css+w.prover.Class(class), named+1
		}
	}
	return css
}
