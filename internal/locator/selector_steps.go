package locator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/page"
)

// Costs rank the parts of a selector by how they age; the lowest sum wins.
const (
	costContract  = 1.0 // test ids and structured data, which sites keep on purpose
	costID        = 1.5
	costClass     = 2.0
	costAttribute = 2.5
	costPrefix    = 3.0
	costTag       = 3.5
	costLayout    = 5.0
	costNumbered  = 3.0 // added for a name with a digit, which is often a position
	costCommonTag = 5.0
	costSibling   = 2.0
	costNot       = 2.5
	// Positional is the least cost of a selector that counts siblings.
	Positional = 20.0
)

// A step is one compound selector with all that it matches, in document order.
type step struct {
	css     string
	cost    float64
	matches []*page.Element
	counts  bool // it depends on position, which cascadia counts in quadratic time
}

// has spares the commonest step, a tag, a search among its thousands of matches.
func (s *step) has(e *page.Element) bool { return s.css == e.Node.Data || holds(s.matches, e) }

func (p *Prover) step(css string, cost float64, among []*page.Element, keep func(*page.Element) bool) step {
	matches, known := p.matches[css]
	if !known {
		for _, e := range among {
			if keep(e) {
				matches = append(matches, e)
			}
		}
		p.matches[css] = matches
	}
	return step{css: css, cost: cost, matches: matches}
}

// tagOf returns the type selector of e. Names that cascadia and browsers
// compare differently, such as SVG's camelCase ones, become "*".
func tagOf(e *page.Element) string {
	for _, c := range []byte(e.Node.Data) {
		if c-'a' >= 26 && !isDigit(c) && c != '-' {
			return "*"
		}
	}
	return e.Node.Data
}

func (p *Prover) tagStep(e *page.Element) step {
	s := step{css: tagOf(e), cost: costTag, matches: p.byTag.of(e.Node.Data)}
	switch s.css {
	case "*":
		s.cost, s.matches = 2*costCommonTag, p.page.Elements
	case "div", "span", "p", "a", "b", "strong", "font", "td", "tr", "tbody", "html", "body":
		s.cost = costCommonTag
	case "h1", "main":
		s.cost = costClass - 0.2
	}
	return s
}

// stepsOf returns the cheapest ways to name e without its position.
func (s *search) stepsOf(e *page.Element, most int) []step {
	tag := s.tagStep(e)
	steps := s.attributeSteps(e)
	for _, class := range e.Classes {
		if named, ok := s.classStep(class); ok && e.Depth > 1 {
			steps = append(steps, named)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), len(a.matches)-len(b.matches))
	})
	return append(steps[:min(len(steps), most)], tag)
}

func (s *search) classStep(class string) (step, bool) {
	if Lasting(class) {
		cost := costClass
		if IsLayout(class) {
			cost = costLayout
		}
		cost, ok := s.costOf(class, cost)
		return step{css: s.class(class), cost: cost, matches: s.byClass.of(class)}, ok
	}
	prefix := stablePrefix(class)
	cost, ok := s.costOf(prefix, costPrefix)
	if Stable(class) || prefix == "" || isState(prefix) || !ok {
		return step{}, false
	}
	return s.partOfClassStep(prefix, cost), true
}

func (p *Prover) partOfClassStep(part string, cost float64) step {
	css := "[class*=" + quote(part) + "]"
	matches, known := p.matches[css]
	if !known {
		for class, elements := range p.byClass {
			if strings.Contains(class, part) {
				matches = append(matches, *elements...)
			}
		}
		slices.SortFunc(matches, inOrder)
		matches = slices.Compact(matches)
		p.matches[css] = matches
	}
	return step{css: css, cost: cost, matches: matches}
}

func (s *search) attributeSteps(e *page.Element) (steps []step) {
	for _, a := range e.Node.Attr {
		name, value := a.Key, a.Val
		base, named := attributeCost(e, name)
		writable := a.Namespace == "" && isPlain(name) && strings.ToLower(name) == name
		if base == 0 || !writable || strings.ContainsAny(value, "\n\r\f") {
			continue
		}
		css, test := "["+name+"]", func(string) bool { return true }
		switch prefix := stablePrefix(value); {
		case !named:
			value = name
		case name != "id" && s.hasOtherSpelling(name, value):
			continue
		case name == "itemtype" || name == "type" || Lasting(value):
			css, test = "["+name+"="+quote(value)+"]", func(other string) bool { return other == value }
			if name == "id" && !s.hasOtherSpelling(name, value) {
				css = "#" + escape(value)
			}
		case prefix != "" && !Stable(value):
			base, value = costPrefix, prefix
			css = "[" + name + "^=" + quote(prefix) + "]"
			test = func(other string) bool { return strings.HasPrefix(other, prefix) }
		default:
			continue
		}
		among := s.byAttribute.of(name)
		tag := e.Node.Data
		if tag == "meta" || tag == "script" || tag == "link" || name == "name" || name == "type" || name == "rel" {
			css, among = tagOf(e)+css, s.tagStep(e).matches
		}
		if cost, ok := s.costOf(value, base); ok {
			steps = append(steps, s.step(css, cost, among, func(other *page.Element) bool {
				value, has := page.LookupAttr(other.Node, name)
				return has && test(value)
			}))
		}
	}
	return steps
}

// attributeCost is 0 for an attribute that makes no selector. named says that
// its value is a name; otherwise only its presence counts.
func attributeCost(e *page.Element, name string) (cost float64, named bool) {
	switch name {
	case "data-testid", "data-test", "data-test-id", "data-qa", "data-cy", "data-automation-id", "data-hook",
		"itemprop", "property":
		return costContract, true
	case "id":
		return costID, e.Depth > 1
	case "name", "itemtype", "rel", "slot", "data-component", "data-role", "data-price-type", "data-field",
		"data-th", "data-label":
		return costAttribute, true
	case "type":
		if e.Node.Data == "script" {
			return costAttribute, true
		}
		return costLayout, true
	case "role":
		return costTag, true
	case "datetime", "selected", "checked":
		return costTag, false
	}
	if rest, isData := strings.CutPrefix(name, "data-"); isData && Lasting(rest) && !strings.HasPrefix(rest, "v-") {
		return costTag, false
	}
	return 0, false
}

func (s *search) costOf(name string, cost float64) (float64, bool) {
	if strings.ContainsAny(name, "0123456789") {
		cost += costNumbered
	}
	if s.Weigh == nil {
		return cost, true
	}
	factor := s.Weigh(name)
	return cost * factor, factor > 0
}

// both returns the step that matches what first and second do.
func (p *Prover) both(first, second step) step {
	if len(second.matches) < len(first.matches) {
		first.matches, second.matches = second.matches, first.matches
	}
	cost := min(first.cost, second.cost) + max(first.cost, second.cost)/3
	inSecond := func(e *page.Element) bool { return holds(second.matches, e) }
	return p.step(first.css+second.css, cost, first.matches, inSecond)
}

// positionStep names e by its place among the siblings of its tag.
func (p *Prover) positionStep(e *page.Element) step {
	tag := p.tagStep(e)
	if tag.css == "*" {
		css := "*:nth-child(" + strconv.Itoa(e.Position+1) + ")"
		s := p.step(css, Positional+costCommonTag, tag.matches, func(other *page.Element) bool {
			return other.Position == e.Position
		})
		s.counts = true
		return s
	}
	counter, placeOf := ":nth-of-type(", p.placeOf
	// Other parsers would not count an implied tbody, which often stands before written ones.
	if tag.css == "tbody" && p.startsImplied(e) {
		counter, placeOf = ":nth-last-of-type(", p.placeFromEnd
	}
	place := placeOf(e)
	cost := Positional + min(float64(place), 5)
	s := p.step(tag.css+counter+strconv.Itoa(place)+")", cost, tag.matches, func(other *page.Element) bool {
		return placeOf(other) == place
	})
	s.counts = true
	return s
}

// startsImplied reports whether e is one of several of its tag, of which the first is implied.
func (p *Prover) startsImplied(e *page.Element) bool {
	alike := func(other *page.Element) bool { return other.Node.Data == e.Node.Data }
	first := e.Parent.Children[slices.IndexFunc(e.Parent.Children, alike)]
	return p.page.Implied(first) && p.placeFromEnd(first) > 1
}

// placeFromEnd returns the number by which :nth-last-of-type knows e, which has a parent.
func (p *Prover) placeFromEnd(e *page.Element) int {
	last := e.Parent.Children[len(e.Parent.Children)-1]
	for last.Node.Data != e.Node.Data {
		last = last.Sibling(-1)
	}
	return p.placeOf(last) - p.placeOf(e) + 1
}

// position returns the pseudo-class that tells e from its siblings of that tag.
func (p *Prover) position(e *page.Element) string {
	return strings.TrimPrefix(p.positionStep(e).css, tagOf(e))
}

// firstFrom returns where the first element at or after index stands in a list.
func firstFrom(list []*page.Element, index int) int {
	at, _ := slices.BinarySearchFunc(list, index, func(e *page.Element, index int) int { return e.Index - index })
	return at
}

func holds(list []*page.Element, e *page.Element) bool {
	at := firstFrom(list, e.Index)
	return at < len(list) && list[at] == e
}

func holdsAll(list, elements []*page.Element) bool {
	return !slices.ContainsFunc(elements, func(e *page.Element) bool { return !holds(list, e) })
}
