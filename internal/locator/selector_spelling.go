package locator

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// class returns the selector for a class, whose case matters in every engine.
func (p *Prover) class(name string) string {
	if p.hasOtherSpelling("class", name) {
		return "[class~=" + quote(name) + "]"
	}
	return "." + escape(name)
}

// hasOtherSpelling reports whether the page holds the value in another case
// too, which a browser would take for the same.
func (p *Prover) hasOtherSpelling(attribute, value string) bool {
	respelled, known := p.respelled[attribute]
	if !known {
		respelled = findRespelled(p.caselessValues(attribute))
		p.respelled[attribute] = respelled
	}
	return len(respelled) > 0 && respelled[strings.ToLower(value)]
}

// caselessValues returns the page's values of an attribute, if browsers ignore their
// case. They do for a type or rel always, and for a class or id in quirks mode.
func (p *Prover) caselessValues(attribute string) (values []string) {
	switch {
	case attribute == "class" && !hasStandardDoctype(p.page):
		return slices.Collect(maps.Keys(p.byClass))
	case attribute == "type", attribute == "rel", attribute == "id" && !hasStandardDoctype(p.page):
		for _, e := range p.byAttribute.of(attribute) {
			values = append(values, e.Attr(attribute))
		}
	}
	return values
}

// findRespelled returns, in lower case, the values that are written in several cases.
func findRespelled(values []string) map[string]bool {
	first, respelled := make(map[string]string, len(values)), map[string]bool{}
	for _, value := range values {
		folded := strings.ToLower(value)
		if other, seen := first[folded]; !seen {
			first[folded] = value
		} else if other != value {
			respelled[folded] = true
		}
	}
	return respelled
}

// hasStandardDoctype knows only <!doctype html>. Taking an older one for quirks
// mode costs at most a longer selector.
func hasStandardDoctype(p *page.Page) bool {
	return slices.ContainsFunc(slices.Collect(p.Root.ChildNodes()), func(n *html.Node) bool {
		return n.Type == html.DoctypeNode && n.Data == "html" && len(n.Attr) == 0
	})
}
