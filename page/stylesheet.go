package page

import (
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html/atom"
)

// maxRulesPerName and maxRuleSteps keep matching linear on hostile sheets.
const (
	maxRulesPerName = 16
	maxRuleSteps    = 3
)

type rule struct {
	selector string
	look     look
	compiled cascadia.Sel
	invalid  bool
}

// A stylesheet holds the page's inline rules that hide, show or strike out,
// by the class or id of their subject.
type stylesheet map[string][]*rule

func readStylesheet(elements []*Element) stylesheet {
	sheet := stylesheet{}
	for _, e := range elements {
		if e.Node.DataAtom == atom.Style && !strings.Contains(e.Attr("media"), "print") {
			sheet.add(RawText(e.Node))
		}
	}
	for name, rules := range sheet {
		matters := false
		for _, r := range rules {
			matters = matters || r.look.hidden == on || r.look.struck == on
		}
		if !matters {
			delete(sheet, name)
		}
	}
	return sheet
}

// add reads the rules of css. One inside an at-rule holds on some screens
// only, so it may show an element but never hides one.
func (s stylesheet) add(css string) {
	depth := 0
	for {
		end := strings.IndexByte(css, '}')
		if end < 0 {
			return
		}
		block := css[:end]
		css = css[end+1:]
		open := strings.LastIndexByte(block, '{')
		if open < 0 {
			depth = max(depth-1, 0)
			continue
		}
		selectors, declarations := block[:open], block[open+1:]
		depth += strings.Count(selectors, "{")
		if !strings.Contains(declarations, "display") && !strings.Contains(declarations, "line-through") {
			continue
		}
		if l := parseLook(declarations); depth == 0 || l.hidden != on {
			s.addRule(selectors[strings.LastIndexAny(selectors, "{;")+1:], l)
		}
	}
}

func (s stylesheet) addRule(selectors string, l look) {
	if _, afterComment, found := strings.Cut(selectors, "*/"); found {
		selectors = afterComment
	}
	for selector := range strings.SplitSeq(selectors, ",") {
		selector = strings.TrimSpace(selector)
		at := strings.LastIndexAny(selector, ".#")
		isComplex := strings.ContainsAny(selector, ":~") || strings.Count(selector, " ") >= maxRuleSteps
		if at < 0 || strings.ContainsAny(selector[at:], " >[") || isComplex {
			continue
		}
		if name := selector[at+1:]; len(s[name]) < maxRulesPerName {
			s[name] = append(s[name], &rule{selector: selector, look: l})
		}
	}
}

// lookOf applies the most specific rule that matches e, the later of equals.
func (s stylesheet) lookOf(e *Element) look {
	l := lookOfClasses(e.Classes)
	var strongest cascadia.Specificity
	apply := func(name string) {
		for _, r := range s[name] {
			if r.compiled == nil && !r.invalid {
				var err error
				r.compiled, err = cascadia.Parse(r.selector)
				r.invalid = err != nil
			}
			if r.invalid || !r.compiled.Match(e.Node) {
				continue
			}
			if weight := r.compiled.Specificity(); r.look.hidden != unset && !weight.Less(strongest) {
				l.hidden, strongest = r.look.hidden, weight
			}
			l.struck = max(l.struck, r.look.struck)
		}
	}
	if len(s) > 0 {
		for _, class := range e.Classes {
			apply(class)
		}
		apply(e.Attr("id"))
	}
	return l
}
