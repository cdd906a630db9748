package locator

import (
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

// A spelling is the value of an attribute, or one class, in lower case.
type spelling struct{ attribute, folded string }

// hasOtherSpelling reports whether the page holds the value in another case
// too, which a browser would take for the same.
func (p *Prover) hasOtherSpelling(attribute, value string) bool {
	if p.respelled == nil {
		p.respelled = p.findRespelled()
	}
	return len(p.respelled) > 0 && p.respelled[spelling{attribute, strings.ToLower(value)}]
}

func (p *Prover) findRespelled() map[spelling]bool {
	first, respelled := map[spelling]string{}, map[spelling]bool{}
	note := func(attribute, value string) {
		key := spelling{attribute, strings.ToLower(value)}
		other, seen := first[key]
		if !seen {
			first[key] = value
		} else if other != value {
			respelled[key] = true
		}
	}
	// Browsers ignore the case of a type or rel always, and of a class or id in quirks mode.
	attributes := []string{"type", "rel"}
	if !hasStandardDoctype(p.page) {
		attributes = append(attributes, "id")
		for class := range p.byClass {
			note("class", class)
		}
	}
	for _, attribute := range attributes {
		for _, e := range p.byAttribute[attribute] {
			note(attribute, e.Attr(attribute))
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
