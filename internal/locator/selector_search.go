package locator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
)

// The search is bounded by these counts, never by time.
const (
	ownSteps      = 5
	ancestorSteps = 2
	mostAncestors = 14
	beamWidth     = 5
	mostSteps     = 4
)

// A path is a selector, from its outermost step to its subject.
type path struct {
	first      step
	combinator string // between first and rest
	rest       *path
	top        *page.Element // what first names
	implied    bool          // top is missing from the markup
	cost       float64
	matches    []*page.Element
	errors     int
}

func (p *path) css() string {
	if p.rest == nil {
		return p.first.css
	}
	return p.first.css + p.combinator + p.rest.css()
}

func (p *path) subject() step {
	for p.rest != nil {
		p = p.rest
	}
	return p.first
}

// from returns the subjects that are reached when first matches the given elements.
func (p *path) from(elements []*page.Element) []*page.Element {
	for ; p.rest != nil; p = p.rest {
		elements = follow(nil, elements, p.combinator, p.rest.first.matches)
	}
	return elements
}

// follow fills reached, which is empty, with those of to that the combinator leads to.
func follow(reached, from []*page.Element, combinator string, to []*page.Element) []*page.Element {
	if combinator != " + " {
		return descend(reached, from, combinator, to)
	}
	for _, e := range from {
		if next := e.Sibling(1); next != nil && holds(to, next) {
			reached = append(reached, next)
		}
	}
	slices.SortFunc(reached, inOrder)
	return reached
}

// descend returns those of to that stand inside one of from, or with " > " directly inside.
func descend(reached, from []*page.Element, combinator string, to []*page.Element) []*page.Element {
	open := make([]*page.Element, 0, 32) // those of from that hold the next of to, outermost first
	for len(to) > 0 {
		e := to[0]
		for len(open) > 0 && open[len(open)-1].Last < e.Index {
			open = open[:len(open)-1]
		}
		for ; len(from) > 0 && from[0].Index < e.Index; from = from[1:] {
			if e.Index <= from[0].Last {
				open = append(open, from[0])
			}
		}
		switch {
		case len(open) > 0:
			if combinator == " " || open[len(open)-1] == e.Parent {
				reached = append(reached, e)
			}
			to = to[1:]
		case len(from) > 0:
			to = to[firstFrom(to, from[0].Index+1):]
		default:
			return reached
		}
	}
	return reached
}

func inOrder(a, b *page.Element) int { return a.Index - b.Index }

// A search looks for selectors that match all targets and make no errors.
type search struct {
	*Prover
	Search
	targets []*page.Element
	model   *page.Element                     // the target whose names and ancestors are tried
	ceiling *page.Element                     // the outermost ancestor to name; may be nil
	errors  func(matches []*page.Element) int // given that they hold all targets

	exact, near []*path
	named       map[*page.Element][]step
	implied     map[*page.Element]bool
}

func (s *search) run() {
	s.named, s.implied = map[*page.Element][]step{}, map[*page.Element]bool{}
	own := s.stepsOf(s.model, ownSteps)
	tag, named := own[len(own)-1], own[:len(own)-1]
	for i, first := range named[:min(len(named), 3)] {
		if len(first.matches) > len(s.targets) && strings.ContainsAny(first.css[:1], ".#[") {
			own = append(own, s.both(tag, first))
		}
		isClass := first.css[0] == '.' || strings.HasPrefix(first.css, "[class~")
		if i > 0 && isClass && len(first.matches) > len(s.targets) {
			own = append(own, s.both(named[0], first))
		}
	}
	s.explore(own)
	if len(s.exact) == 0 && s.model.Parent != nil {
		s.exclude()
	}
	if len(s.exact) == 0 {
		s.explore([]step{s.positionStep(s.model)})
		s.countAncestors()
	}
	slices.SortStableFunc(s.exact, byCost)
	slices.SortStableFunc(s.near, byPromise)
}

// byPromise trades errors for cost, so that the beam is not all long paths.
func byPromise(a, b *path) int {
	return cmp.Or(cmp.Compare(float64(a.errors)*(a.cost+2), float64(b.errors)*(b.cost+2)), byCost(a, b))
}

func byCost(a, b *path) int { return cmp.Compare(a.cost, b.cost) }

func (s *search) explore(own []step) {
	var beam []*path
	for _, first := range own {
		beam = s.consider(beam, &path{first: first, top: s.model, cost: first.cost})
	}
	for length := 1; length < mostSteps && len(beam) > 0 && (length == 1 || len(s.exact) < s.Most); length++ {
		slices.SortStableFunc(beam, byPromise)
		var next []*path
		for _, p := range beam[:min(len(beam), beamWidth)] {
			next = s.extend(next, p)
		}
		beam = next
	}
}

// extend puts each name of an ancestor, or of the sibling before, in front of p.
func (s *search) extend(beam []*path, p *path) []*path {
	prefix := func(e *page.Element, combinator string, extra float64) {
		if s.named[e] == nil {
			s.named[e] = s.stepsOf(e, ancestorSteps)
		}
		for _, first := range s.named[e] {
			// A bare common tag says nothing, and "li + li" is a position in disguise.
			bare := first.css == tagOf(e) && first.cost >= costCommonTag
			if combinator == " > " || !bare && (combinator == " " || !holds(first.matches, p.top)) {
				cost := p.cost + first.cost + extra
				beam = s.consider(beam, &path{first: first, combinator: combinator, rest: p, top: e, cost: cost})
			}
		}
	}
	if p.top == s.ceiling {
		return beam
	}
	if before := p.top.Sibling(-1); before != nil && !s.page.Implied(before) {
		prefix(before, " + ", costSibling)
	}
	for e, level := p.top.Parent, 0; e != nil && e.Depth > 0 && level < mostAncestors; e, level = e.Parent, level+1 {
		if !s.isImplied(e) {
			if level == 0 {
				prefix(e, " > ", 0.3)
			}
			prefix(e, " ", 0.05*float64(level))
		}
		if e == s.ceiling {
			break
		}
	}
	return beam
}

// consider keeps p if it matches every target and narrows what it extends.
func (s *search) consider(beam []*path, p *path) []*path {
	if s.isTooCostly(p) {
		return beam
	}
	p.matches = s.matchesOf(p)
	if p.rest != nil && len(p.matches) == len(p.rest.matches) || !s.judge(p) || p.errors == 0 {
		return beam
	}
	return append(beam, p)
}

// matchesOf remembers the matches of each path, since the searches of one page try many of the same.
func (p *Prover) matchesOf(whole *path) []*page.Element {
	if whole.rest == nil {
		return whole.first.matches
	}
	css := whole.css()
	matches, known := p.matches[css]
	if !known {
		matches = p.narrowed(whole)
		p.matches[css] = matches
	}
	return matches
}

// narrowed returns those matches of a path's rest that its first step leaves.
func (p *Prover) narrowed(whole *path) []*page.Element {
	reached, wider := whole.first.matches, whole.rest.matches
	for part, turn := whole, 0; part.rest != nil; part, turn = part.rest, 1-turn {
		to := part.rest.first.matches
		if part.rest.rest == nil {
			to = wider
		}
		reached = follow(p.scratch[turn][:0], reached, part.combinator, to)
		p.scratch[turn] = reached
	}
	if len(reached) == len(wider) {
		return wider
	}
	return slices.Clone(reached)
}

// judge files p as exact or near, unless it misses a target.
func (s *search) judge(p *path) bool {
	if len(p.matches) < len(s.targets) || !holdsAll(p.matches, s.targets) {
		return false
	}
	p.errors = s.errors(p.matches)
	if p.errors == 0 {
		s.exact = append(s.exact, p)
	} else {
		s.near = append(s.near, p)
	}
	return true
}

// isTooCostly reports whether enough cheaper selectors have been found.
func (s *search) isTooCostly(p *path) bool {
	cheaper := 0
	for _, found := range s.exact {
		if found.cost <= p.cost {
			cheaper++
		}
	}
	return cheaper >= s.Most && p.rest != nil
}

// exclude tries to rule out the surplus matches by a class that they share.
func (s *search) exclude() {
	if len(s.near) == 0 {
		return
	}
	nearest := slices.MinFunc(s.near, byPromise)
	own := nearest.subject()
	isSurplus := func(e *page.Element) bool { return !holds(s.targets, e) }
	surplus := nearest.matches[slices.IndexFunc(nearest.matches, isSurplus)]
	var steps []step
	for _, class := range surplus.Classes {
		if Lasting(class) && !IsLayout(class) && !slices.Contains(s.model.Classes, class) {
			css := own.css + ":not(" + s.class(class) + ")"
			steps = append(steps, s.step(css, own.cost+costNot, own.matches, func(e *page.Element) bool {
				return !slices.Contains(e.Classes, class)
			}))
		}
	}
	s.explore(steps)
}

// countAncestors tells the targets from their rivals by the position of an ancestor.
func (s *search) countAncestors() {
	slices.SortStableFunc(s.near, byCost)
	var beam []*path
	for _, p := range slices.Clone(s.near[:min(len(s.near), 2)]) {
		if p.top == s.ceiling {
			continue
		}
		highest := max(2, p.top.Depth-mostAncestors)
		for e := p.top.Parent; e != nil && e != s.ceiling && e.Depth >= highest; e = e.Parent {
			if len(e.Parent.Children) > 1 && !s.isImplied(e) {
				first := s.positionStep(e)
				longer := &path{first: first, combinator: " ", rest: p, top: e, cost: p.cost + first.cost}
				beam = s.consider(beam, longer)
			}
		}
	}
	slices.SortStableFunc(beam, byPromise)
	for _, p := range beam[:min(len(beam), 2)] {
		s.extend(nil, p)
	}
	s.chain()
}

// chain climbs from child to parent, which for one target always ends in one element. It is the last of
// a search, so only the number of a link's matches is read again, and the next link overwrites them.
func (s *search) chain() {
	var p *path
	var tops []int32 // for each match, the ancestor that the chain has reached
	for e := s.model; e != nil && (len(s.targets) == 1 || s.model.Depth-e.Depth < mostAncestors); e = e.Parent {
		first := s.linkOf(e)
		longer := &path{first: first, combinator: " > ", rest: p, top: e, cost: first.cost + 1}
		if p == nil {
			longer.matches, tops = slices.Clone(first.matches), indexesOf(first.matches)
		} else {
			longer.cost += p.cost
			longer.matches, tops = s.climb(p.matches, tops, first)
		}
		longer.implied = p != nil && e != s.ceiling && s.isImplied(e)
		p = longer
		if !p.implied && (!s.judge(p) || p.errors == 0 || e == s.ceiling) {
			return
		}
	}
}

func indexesOf(elements []*page.Element) []int32 {
	indexes := make([]int32, len(elements))
	for i, e := range elements {
		indexes[i] = int32(e.Index)
	}
	return indexes
}

// climb moves each top to its parent, and keeps in place the matches for which the step names that.
// On a deep page it runs millions of times, so it reads no element.
func (p *Prover) climb(matches []*page.Element, tops []int32, to step) ([]*page.Element, []int32) {
	named, kept := p.setOf(to), 0
	for i, top := range tops {
		if parent := p.parents[top]; parent >= 0 && named[parent/64]>>(parent%64)&1 != 0 {
			matches[kept], tops[kept] = matches[i], parent
			kept++
		}
	}
	return matches[:kept], tops[:kept]
}

// setOf returns a bit for each element of the page, which is set if the step matches it.
func (p *Prover) setOf(s step) []uint64 {
	set, known := p.sets[s.css]
	if !known {
		set = make([]uint64, len(p.parents)/64+1)
		for _, e := range s.matches {
			set[e.Index/64] |= 1 << (e.Index % 64)
		}
		p.sets[s.css] = set
	}
	return set
}

// linkOf names e for a chain, by its position if a sibling that leads to no target has the same name.
func (s *search) linkOf(e *page.Element) step {
	if e.Parent == nil {
		return step{css: ":root", matches: []*page.Element{e}}
	}
	named := s.stepsOf(e, 1)[0]
	if e != s.ceiling && slices.ContainsFunc(e.Parent.Children, func(other *page.Element) bool {
		return other != e && named.has(other) && !s.leadsToTarget(other)
	}) {
		return s.positionStep(e)
	}
	return named
}

func (s *search) leadsToTarget(e *page.Element) bool {
	at := firstFrom(s.targets, e.Index)
	return at < len(s.targets) && e.Contains(s.targets[at])
}
