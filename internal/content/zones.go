package content

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A zone is a set of the kinds of element that stand around a node.
type zone uint32

const (
	inMain zone = 1 << iota
	inArticle
	inNav
	inAside
	inHeader
	inFooter
	inForm
	inList
	inTable
	inCode
	inQuote
	inFigure
	inButton
	inLink
	inParagraph
	inBold
	inLocalLink
	inHidden
	inUnspoken
	inNestedArticle
	zoneCount = iota
)

func zoneOfTag(tag atom.Atom) zone {
	switch tag {
	case atom.Main:
		return inMain
	case atom.Article:
		return inArticle
	case atom.Nav:
		return inNav
	case atom.Aside, atom.Dialog:
		return inAside
	case atom.Header:
		return inHeader
	case atom.Footer:
		return inFooter
	case atom.Form, atom.Label:
		return inForm
	case atom.Li, atom.Dl:
		return inList
	case atom.Table:
		return inTable
	case atom.Pre:
		return inCode
	case atom.Blockquote:
		return inQuote
	case atom.Figure:
		return inFigure
	case atom.Button:
		return inButton
	case atom.A:
		return inLink
	case atom.P:
		return inParagraph
	case atom.B, atom.Strong:
		return inBold
	}
	return 0
}

func zonesOf(e *page.Element, outer zone) zone {
	z := zoneOfTag(e.Node.DataAtom)
	if z&outer&inArticle != 0 {
		z |= inNestedArticle
	}
	if e.Hidden {
		z |= inHidden
	}
	for i := range e.Node.Attr {
		switch a := &e.Node.Attr[i]; {
		case a.Key == "role":
			z |= zoneOfRole(a.Val)
		case a.Key == "aria-hidden" && a.Val == "true":
			z |= inUnspoken
		case a.Key == "href" && strings.HasPrefix(a.Val, "#"):
			z |= inLocalLink
		}
	}
	return outer | z
}

func zoneOfRole(role string) zone {
	switch role {
	case "main":
		return inMain
	case "navigation", "menu":
		return inNav
	case "complementary", "dialog":
		return inAside
	case "banner":
		return inHeader
	case "contentinfo":
		return inFooter
	case "button":
		return inButton
	}
	return 0
}
