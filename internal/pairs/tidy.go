package pairs

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/page"
)

// tidied returns a fragment whose text is what a reader takes from it: icons
// and powers are spelled out, and struck text, tooltips and their buttons are gone.
func tidied(fragment *page.Page) *page.Page {
	copyOf := func(p *page.Page) *page.Page { return page.Fragment(slices.Collect(p.Body.Node.ChildNodes()), p.Base) }
	if len(rewordings(fragment)) == 0 {
		return fragment
	}
	own := copyOf(fragment)
	for n, text := range rewordings(own) {
		n.FirstChild, n.LastChild = nil, nil
		n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
		if n.DataAtom == atom.Svg {
			n.DataAtom, n.Data = atom.Span, "span" // a drawing shows no text
		}
	}
	return copyOf(own)
}

// rewordings returns the elements that should show another text, with that text.
func rewordings(p *page.Page) map[*html.Node]string {
	texts := map[*html.Node]string{}
	for at := p.Body.Index + 1; at <= p.Body.Last; at++ {
		e := p.Elements[at]
		switch {
		case e.Text == "":
			if words := iconText(p, e); words != "" {
				texts[e.Node] = " " + words
			}
		case e.Struck || isTooltip(p, e) || isHelpButton(e):
			texts[e.Node] = ""
		case isPowerOfTen(p, e):
			texts[e.Node] = "^" + e.Text
		default:
			continue
		}
		at = e.Last
	}
	return texts
}

// iconText returns the text alternative in an element with no text, if that stands where a value does.
func iconText(p *page.Page, e *page.Element) (words string) {
	label := e.Sibling(-1)
	if label == nil || label.Text == "" || isCell(e.Parent) {
		return ""
	}
	for _, icon := range p.Subtree(e) {
		if icon.Node.DataAtom == atom.Button || icon.Node.DataAtom == atom.A || icon.Node.DataAtom == atom.Input {
			return ""
		}
		if icon.Node.Data == "title" {
			words = cmp.Or(words, icon.Text, page.RawText(icon.Node))
		} else if !icon.Hidden || e.Hidden {
			words = cmp.Or(words, icon.Attr("aria-label"), icon.Attr("alt"), icon.Attr("title"))
		}
	}
	words = strings.TrimSpace(words)
	followsTerm := isTerm(label) || label.Node.DataAtom == atom.Th
	followsLabel := label.Start == e.Parent.Start || e.Position%2 == 1
	if isCell(e) && (followsTerm || e.Position == 1) || followsLabel && isYesOrNo(words) {
		return words
	}
	return ""
}

func isCell(e *page.Element) bool { return e.Node.DataAtom == atom.Td || e.Node.DataAtom == atom.Dd }

var tooltipName = pattern.Lazy(`(?i)(tooltip|popover)[_-]*(text|content|inner|body)?$`)

// isTooltip tells a tip from the words that open it, which are often named the same.
func isTooltip(p *page.Page, e *page.Element) bool {
	isNamed := func(e *page.Element) bool {
		return e.Attr("role") == "tooltip" || slices.ContainsFunc(e.Classes, func(class string) bool {
			return tooltipName().MatchString(class) && !strings.HasPrefix(class, "has") &&
				!strings.HasPrefix(class, "with")
		})
	}
	if !isNamed(e) || e.Attr("role") == "tooltip" {
		return isNamed(e)
	}
	holdsTip := slices.ContainsFunc(e.Node.Attr, func(a html.Attribute) bool {
		return a.Key == "title" || strings.HasPrefix(a.Key, "data-")
	})
	const fewestWords = 3
	return !holdsTip && e.Start > e.Parent.Start && strings.Count(e.Text, " ")+1 >= fewestWords &&
		!slices.ContainsFunc(p.Subtree(e)[1:], isNamed)
}

// isHelpButton reports whether e is a button that shows only a sign, or that follows the words of a label.
func isHelpButton(e *page.Element) bool {
	if e.Node.DataAtom != atom.Button && e.Attr("role") != "button" {
		return false
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	inLabel := isTerm(e.Parent) || e.Parent.Node.DataAtom == atom.Th
	return e.Text == "i" || !strings.ContainsFunc(e.Text, isWord) || inLabel && e.Start > e.Parent.Start
}

var powerOfTen = pattern.Lazy(`(^|[\s×x*·])10 ?\^([−-]\d\d?|1?\d)$`)

// isPowerOfTen tells an exponent from raised cents and from the mark of a footnote.
func isPowerOfTen(p *page.Page, e *page.Element) bool {
	const reach = len("× 10 ")
	return e.Node.DataAtom == atom.Sup && powerOfTen().MatchString(p.All[max(e.Start-reach, 0):e.Start]+"^"+e.Text)
}
