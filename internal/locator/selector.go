package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// A Prover writes selectors for one page. It is not safe for concurrent use.
type Prover struct {
	page                        *page.Page
	byTag, byClass, byAttribute index
	matches                     map[string][]*page.Element // by the CSS of a step or a path
	sets                        map[string][]uint64        // the same as bits, for the steps of chains
	parents                     []int32                    // by element; -1 for none
	places                      []int32                    // each element's nth-of-type; 0 until it is needed
	respelled                   map[string]map[string]bool // by attribute, once it is needed
	scratch                     [2][]*page.Element
}

// An index lists elements by a name, in document order.
type index map[string]*[]*page.Element

func (x index) add(name string, e *page.Element) {
	list := x[name]
	if list == nil {
		list = new([]*page.Element)
		x[name] = list
	}
	*list = appendOnce(*list, e)
}

func (x index) of(name string) []*page.Element {
	if list := x[name]; list != nil {
		return *list
	}
	return nil
}

// NewProver indexes a page.
func NewProver(p *page.Page) *Prover {
	pr := &Prover{
		page: p, byTag: index{}, byClass: make(index, min(len(p.Elements)/4, 1000)), byAttribute: index{},
		matches: map[string][]*page.Element{}, sets: map[string][]uint64{}, respelled: map[string]map[string]bool{},
		parents: make([]int32, len(p.Elements)), places: make([]int32, len(p.Elements)),
	}
	for i, e := range p.Elements {
		pr.byTag.add(e.Node.Data, e)
		for _, class := range e.Classes {
			pr.byClass.add(class, e)
		}
		for _, a := range e.Node.Attr {
			if isIndexed(a.Key) {
				pr.byAttribute.add(a.Key, e)
			}
		}
		pr.parents[i] = -1
		if e.Parent != nil {
			pr.parents[i] = int32(e.Parent.Index)
		}
	}
	return pr
}

// placeOf returns the number by which :nth-of-type knows e.
func (p *Prover) placeOf(e *page.Element) int {
	if e.Position == 0 {
		return 1
	}
	if p.places[e.Index] == 0 {
		seen := map[string]int32{}
		for _, sibling := range e.Parent.Children {
			seen[sibling.Node.Data]++
			p.places[sibling.Index] = seen[sibling.Node.Data]
		}
	}
	return int(p.places[e.Index])
}

func isIndexed(attribute string) bool {
	return attribute != "class" && attribute != "href" && attribute != "style"
}

// Select returns the matches of a selector on the page. It asks cascadia about as few elements as its index allows.
func (p *Prover) Select(selector *page.Selector) (matches []*html.Node) {
	var among []*page.Element
	switch tag, attribute, class := selector.Subject(); {
	case class != "":
		among = p.byClass.of(class)
	case attribute != "" && isIndexed(attribute):
		among = p.byAttribute.of(attribute)
	case tag != "":
		among = p.byTag.of(tag)
	default:
		return selector.All(p.page.Root)
	}
	for _, e := range among {
		if selector.Match(e.Node) {
			matches = append(matches, e.Node)
		}
	}
	return matches
}

// appendOnce appends e, unless it is the list's last already.
func appendOnce(list []*page.Element, e *page.Element) []*page.Element {
	if len(list) > 0 && list[len(list)-1] == e {
		return list
	}
	return append(list, e)
}

// A Search holds the options of [Prover.Find].
type Search struct {
	// Most is how many selectors are wanted.
	Most int
	// Weigh, if set, scales the cost of a class, id or attribute value: under 1
	// for a name that says what the value is, and 0 to forbid one.
	Weigh func(name string) float64
	// Draft skips the proof, for a caller that runs the few selectors it keeps.
	Draft bool
}

// A Ranked is a selector. The lower its cost, the better it ages.
type Ranked struct {
	CSS     string
	Cost    float64
	Matches int
}

// Find returns selectors that match exactly the targets, best first, and loose
// ones that match others too. For one target there is always an exact one.
func (p *Prover) Find(targets []*page.Element, options Search) (exact, loose []Ranked) {
	if len(targets) == 0 {
		return nil, nil
	}
	if p.page.Source.IsJSON() {
		return pathTo(targets)
	}
	s := p.searchFor(targets, options)
	s.near = slices.DeleteFunc(s.near, func(p *path) bool { return len(s.exact) > 0 && p.cost >= Positional })
	return s.ranked(s.exact), s.ranked(s.near)
}

func (p *Prover) searchFor(targets []*page.Element, options Search) *search {
	targets = slices.Compact(slices.SortedFunc(slices.Values(targets), inOrder))
	s := &search{Prover: p, Search: options, targets: targets, model: targets[0]}
	s.errors = func(matches []*page.Element) int { return len(matches) - len(targets) }
	s.run()
	return s
}

// Unique returns the best selector that matches only e.
func (p *Prover) Unique(e *page.Element) string {
	css, _ := best(p.Find([]*page.Element{e}, Search{Most: 1}))
	return css
}

// within returns a selector whose first match below each row is that row's
// target, and which matches nothing in a row whose target is nil. It is "" where
// the targets are the rows. Failing that it returns false, with the nearest one or "".
func (p *Prover) within(rows, targets []*page.Element) (string, bool) {
	s := &search{Prover: p, Search: Search{Most: 1}}
	for i, target := range targets {
		if target == nil {
			continue
		}
		s.targets = append(s.targets, target)
		if s.model == nil {
			s.model, s.ceiling = target, rows[i]
		}
	}
	if s.model == nil || s.model == s.ceiling {
		return "", s.model != nil
	}
	slices.SortFunc(s.targets, inOrder)
	s.errors = func(matches []*page.Element) (errors int) {
		for i, row := range rows {
			at := firstFrom(matches, row.Index+1)
			if at < len(matches) && row.Contains(matches[at]) && matches[at] != targets[i] {
				errors++
			}
		}
		return errors
	}
	s.run()
	return best(s.ranked(s.exact), s.ranked(s.near))
}

func best(exact, loose []Ranked) (string, bool) {
	switch {
	case len(exact) > 0:
		return exact[0].CSS, true
	case len(loose) > 0:
		return loose[0].CSS, false
	}
	return "", false
}

func (s *search) ranked(paths []*path) (ranked []Ranked) {
	extra := 0.0
	if s.page.Implied(s.model) { // only a browser finds it, so a caller should prefer another element
		extra = Positional
	}
	for _, p := range paths {
		if len(ranked) == s.Most {
			break
		}
		css := strings.Join(p.forms(), ", ")
		if !slices.ContainsFunc(ranked, func(r Ranked) bool { return r.CSS == css }) && (s.Draft || prove(css, p)) {
			ranked = append(ranked, Ranked{CSS: css, Cost: p.cost + extra, Matches: len(p.matches)})
		}
	}
	return ranked
}

// prove checks that cascadia agrees with the search on every element that the
// last step matches. Where a path counts siblings, it checks a sample of them,
// since cascadia would take quadratic time.
func prove(css string, p *path) bool {
	const sample = 200
	compiled, err := page.Compile(css)
	if err != nil || compiled.Attr != "" {
		return false
	}
	subjects, stride := p.subject().matches, 1
	for part := p; part != nil; part = part.rest {
		if part.first.counts {
			stride = 1 + len(subjects)/sample
		}
	}
	matches := p.from(p.first.matches)
	for i := 0; i < len(subjects); i += stride {
		if compiled.Match(subjects[i].Node) != holds(matches, subjects[i]) {
			return false
		}
	}
	return compiled.Match(matches[0].Node)
}
