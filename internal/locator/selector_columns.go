package locator

import (
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A Column is one value in each row of a list.
type Column struct {
	// Name, if set, makes a class or a tag that says the same the first choice.
	Name    string
	Rows    [][]*page.Element // each is one or more siblings
	Targets []*page.Element   // by row; nil where the row lacks the value
	// Priced says that the values are amounts, and Tabular that they are the cells of a data table.
	Priced, Tabular bool
	// Gives reports whether reading e gives what a row has, or lacks.
	Gives func(row int, e *page.Element) bool
}

// unmatched stands for the first match of a row that has none.
const unmatched = math.MaxInt

type columnSearch struct {
	*Prover
	Column
	firsts []int // the index of each row's first match so far
	parts  []string
}

// ColumnSelector returns the selector whose first match in each row gives that
// row's value, and the number of values that it fails to reach. It is "" with
// no misses where the targets are the rows.
func (p *Prover) ColumnSelector(c Column) (css string, misses int) {
	if p.page.Source.IsJSON() {
		return pathInRows(c)
	}
	s := &columnSearch{Prover: p, Column: c}
	isHead := func(row []*page.Element, target *page.Element) bool { return target == row[0] }
	if slices.EqualFunc(c.Rows, c.Targets, isHead) && s.targetsGive() {
		return "", 0
	}
	s.reset()
	reached := func(first int, target *page.Element) bool { return first != unmatched || target == nil }
	if s.take(s.obvious()) && slices.EqualFunc(s.firsts, c.Targets, reached) {
		return s.parts[0], 0
	}
	css, exact := s.search(func(int) bool { return true })
	if exact && css != "" && len(c.Rows[0]) == 1 && s.targetsGive() {
		return css, 0
	}
	s.reset()
	s.take(css)
	tries := 0
	for i, target := range c.Targets {
		if reached(s.firsts[i], target) {
			continue
		}
		tries++
		if tries > maxParts || !slices.ContainsFunc(s.ideas(i), s.take) || s.firsts[i] == unmatched {
			misses++
		}
	}
	return strings.Join(s.parts, ", "), misses
}

func (s *columnSearch) reset() { s.firsts, s.parts = slices.Repeat([]int{unmatched}, len(s.Rows)), nil }

// obvious returns the selector that needs no search if it holds: a class that
// names the column, or a tag that does. It returns "" when there is none.
func (s *columnSearch) obvious() string {
	at := slices.IndexFunc(s.Targets, func(target *page.Element) bool { return target != nil })
	if at < 0 || s.Tabular || s.Name == "" {
		return ""
	}
	e := s.Targets[at]
	for _, class := range e.Classes {
		if strings.Contains(class, s.Name) && isPlain(class) && Lasting(class) {
			return s.class(class)
		}
	}
	if tag := e.Node.Data; e.HeadingLevel() > 0 || tag == "img" || tag == "a" && s.Name == "link" {
		return tag
	}
	return ""
}

// targetsGive reports whether each target, read whole, gives its value.
func (s *columnSearch) targetsGive() bool {
	for i, target := range s.Targets {
		if target != nil && !s.Gives(i, target) {
			return false
		}
	}
	return true
}

// search looks for one selector for the rows that keep selects. That is not
// worth its time for a very long list, nor for the cells of a table.
func (s *columnSearch) search(keep func(row int) bool) (string, bool) {
	const longList = 1000
	if len(s.Rows) > longList || s.Tabular {
		return "", false
	}
	var holders, targets []*page.Element
	for i, row := range s.Rows {
		if !keep(i) {
			continue
		}
		target, holder := s.Targets[i], row[0]
		if target != nil {
			holder = row[slices.IndexFunc(row, func(part *page.Element) bool { return part.Contains(target) })]
		}
		if target == holder && holder != row[0] {
			return tagOf(target), false
		}
		holders, targets = append(holders, holder), append(targets, target)
	}
	return s.within(holders, targets)
}

// take adds css to the selector, unless it reads a wrong value in some row or is of no help.
func (s *columnSearch) take(css string) (helps bool) {
	compiled, err := page.Compile(css)
	if err != nil {
		return false
	}
	firsts := slices.Clone(s.firsts)
	for i, row := range s.Rows {
		end := min(row[len(row)-1].Last+1, firsts[i])
		for _, e := range s.page.Elements[row[0].Index+1 : end] {
			if !compiled.Match(e.Node) || s.isPassedOver(i, e) {
				continue
			}
			if !s.Gives(i, e) {
				return false
			}
			firsts[i], helps = e.Index, true
			break
		}
	}
	if helps {
		s.firsts, s.parts = firsts, append(s.parts, css)
	}
	return helps
}

// isPassedOver reports whether e is a struck amount that a reread skips on its way to the row's value.
func (s *columnSearch) isPassedOver(row int, e *page.Element) bool {
	target := s.Targets[row]
	return s.Priced && target != nil && !target.Struck && (page.IsStruck(e.Node) || page.IsStruck(e.Parent.Node))
}

// ideas returns selectors for the target of a row, from the one that ages best
// to the narrowest.
func (s *columnSearch) ideas(row int) []string {
	const mostLevels = 3
	head, target := s.Rows[row][0], s.Targets[row]
	place := PlaceInRow(head, target)
	first, _ := s.search(func(other int) bool {
		return s.Targets[other] == nil || PlaceInRow(s.Rows[other][0], s.Targets[other]) == place
	})
	if s.Tabular {
		first = tagOf(target) + ":nth-child(" + strconv.Itoa(target.Position+1) + ")"
	}
	ideas := []string{first}
	if s.Priced {
		// The box around a price often stays the same on sale and off.
		for e := target.Parent; isBelow(head, e) && target.Depth-e.Depth <= mostLevels; e = e.Parent {
			if !s.page.Implied(e) {
				ideas = append(ideas, s.namesOf(e))
			}
		}
		ideas = append(ideas, s.namesOf(target)+":not(:has(del, s))")
	}
	return slices.Concat(ideas, s.paths(head, target, false), s.paths(head, target, true))
}

// paths returns ever longer chains of names that lead down to the target, with
// the position of each step if counted is set.
func (s *columnSearch) paths(head, target *page.Element, counted bool) (paths []string) {
	const mostSteps = 5
	path, combinator := "", ""
	for e := target; e.Depth >= max(head.Depth, target.Depth-mostSteps+1); e = e.Parent {
		if e != target && s.page.Implied(e) {
			combinator = " "
			continue
		}
		step := s.namesOf(e)
		if counted && e.Depth > head.Depth {
			step += s.position(e) + ":nth-last-of-type(" + strconv.Itoa(s.placeFromEnd(e)) + ")"
		}
		path, combinator = step+combinator+path, " > "
		paths = append(paths, path)
		if before := e.Sibling(-1); !counted && e != head && before != nil && !s.page.Implied(before) {
			paths = append(paths, s.namesOf(before)+" + "+path)
		}
		if !counted && e == target && len(e.Parent.Children) == 1 {
			paths = append(paths, path+":only-child")
		}
	}
	return paths
}

// namesOf names an element by its tag and first classes, generated or not.
func (p *Prover) namesOf(e *page.Element) string {
	const mostClasses = 3
	css, named := tagOf(e), 0
	for _, class := range e.Classes {
		if named < mostClasses && isPlain(class) {
			css, named = css+p.class(class), named+1
		}
	}
	return css
}

// isBelow reports whether e, in the row that begins with head or above it, is in the row and not its head.
func isBelow(head, e *page.Element) bool { return e != head && e.Depth >= head.Depth }

var placeSeed = maphash.MakeSeed()

// PlaceInRow is equal for elements that play the same part in their rows. It hashes
// the tags and first classes of e and its nearest ancestors in the row that
// begins with head. The cells of a table are told apart by position.
func PlaceInRow(head, e *page.Element) (hash uint64) {
	const prime, mostNames = 1099511628211, 2
	for names := 0; isBelow(head, e) && names < mostNames; e = e.Parent {
		hash = (hash ^ uint64(e.Node.DataAtom)) * prime
		if e.Node.DataAtom == atom.Td {
			hash += uint64(e.Position)
		}
		if len(e.Classes) > 0 {
			// Without its number, "post-17" is "post-18".
			hash ^= maphash.String(placeSeed, strings.TrimRight(e.Classes[0], "0123456789"))
			names++
		}
	}
	return hash
}
