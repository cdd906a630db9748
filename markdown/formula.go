package markdown

import (
	"regexp"
	"strings"
)

// formula matches TeX between the marks that a script would typeset: $$, \[ \], \( \), or single dollars.
var formula = regexp.MustCompile(`\$\$[^$]+\$\$|\\[\[(][^$]+?\\[\])]|\$[^$\s][^$]*\$`)

// escapeProse is [escape] for running text, in which it leaves formulas as they are written.
func escapeProse(text string, startsLine, inCell bool) string {
	if !strings.ContainsAny(text, `\{^`) {
		return escape(text, startsLine, inCell)
	}
	var out strings.Builder
	done := 0
	for _, at := range formula.FindAllStringIndex(text, -1) {
		if tex := text[at[0]:at[1]]; isInertFormula(tex, inCell) {
			out.WriteString(escape(text[done:at[0]], startsLine && done == 0, inCell))
			out.WriteString(inDollars(tex))
			done = at[1]
		}
	}
	return out.String() + escape(text[done:], startsLine && done == 0, inCell)
}

// activeMarkup is what could open a tag, a link, a listing or an entity for a reader that knows no TeX.
var activeMarkup = regexp.MustCompile("<[^ =]|!\\[|\\][(:\\[]|`|&#?\\w+;")

// isInertFormula reports whether tex holds a command or an index, as the text between two
// prices does not, and can do no more than add emphasis if it is left unescaped.
func isInertFormula(tex string, inCell bool) bool {
	inner := inDollars(tex)
	return strings.ContainsAny(inner, `\{^`) && !activeMarkup.MatchString(inner) &&
		strings.Count(inner, "[") == strings.Count(inner, "]") && (!inCell || !strings.Contains(inner, "|"))
}

// inDollars gives a formula the marks that markdown knows, since a reader would drop the backslashes of the others.
func inDollars(tex string) string {
	switch inner := strings.TrimSpace(tex[2:max(len(tex)-2, 2)]); tex[:2] {
	case `\[`:
		return "$$" + inner + "$$"
	case `\(`:
		return "$" + inner + "$"
	}
	return tex
}
