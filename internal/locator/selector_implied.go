package locator

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
)

// isImplied reports whether e, an ancestor of the model, or its like above
// another target is missing from the markup.
func (s *search) isImplied(e *page.Element) bool {
	if tag := e.Node.Data; tag != "tbody" && tag != "tr" && tag != "colgroup" {
		return false
	}
	implied, known := s.implied[e]
	if !known {
		implied = slices.ContainsFunc(s.targets, func(like *page.Element) bool {
			for up := s.model.Depth - e.Depth; up > 0 && like.Parent != nil; up-- {
				like = like.Parent
			}
			return like.Node.Data == e.Node.Data && s.page.Implied(like)
		})
		s.implied[e] = implied
	}
	return implied
}

// forms returns the selectors that together stand for p with and without
// implied elements: one that skips them, if that matches no more, or else one
// for browsers and one for other parsers.
func (p *path) forms() []string {
	skipping := p.skipping()
	if skipping == p {
		return []string{p.css()}
	}
	descendants := 0
	for part := skipping; part != nil; part = part.rest {
		if part.combinator == " " {
			descendants++
		}
	}
	if descendants <= page.MaxSelectorSteps && len(skipping.from(skipping.first.matches)) == len(p.matches) {
		return []string{skipping.css()}
	}
	return []string{p.css(), p.asWritten(false)}
}

// skipping returns p with a descendant combinator in place of its implied steps.
func (p *path) skipping() *path {
	if p.rest == nil {
		return p
	}
	rest := p.rest.skipping()
	if p.implied {
		return rest
	}
	if rest == p.rest {
		return p
	}
	skipping := *p
	skipping.rest = rest
	if p.rest.implied {
		skipping.combinator = " "
	}
	return &skipping
}

// asWritten leaves the implied steps out. Those beside the gap get their tags,
// so that the selector matches nothing in a browser.
func (p *path) asWritten(afterGap bool) string {
	if p.implied {
		return p.rest.asWritten(true)
	}
	css := p.first.css
	if (afterGap || p.rest != nil && p.rest.implied) && strings.ContainsAny(css[:1], ".#[") {
		css = tagOf(p.top) + css
	}
	if p.rest == nil {
		return css
	}
	return css + p.combinator + p.rest.asWritten(false)
}

// above returns what to put before the name of a child of parent, to match the
// children of parent alone. Where there are two, the first is for browsers, and
// a selector lists both.
func (p *Prover) above(parent *page.Element) []string {
	if p.page.Implied(parent) {
		outer := p.above(parent.Parent)
		own := tagOf(parent)
		if len(parent.Parent.Children) > 1 {
			own = p.positionStep(parent).css
		}
		return []string{outer[0] + own + " > ", outer[len(outer)-1]}
	}
	forms := p.searchFor([]*page.Element{parent}, Search{Most: 1}).exact[0].forms()
	for i := range forms {
		forms[i] += " > "
	}
	return forms
}
