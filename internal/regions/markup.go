package regions

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// declared reads an element's tag, role and state.
func declared(e *page.Element) Set {
	kinds := ofTag(e.Node.DataAtom)
	if e.Hidden {
		kinds |= Hidden
	}
	for i := range e.Node.Attr {
		switch a := &e.Node.Attr[i]; {
		case a.Key == "href" && strings.HasPrefix(a.Val, "#"):
			kinds |= LocalLink
		case a.Key == "role":
			kinds |= ofRole(a.Val)
		case a.Key == "aria-hidden" && a.Val == "true":
			kinds |= Unspoken
		case a.Key == "aria-modal" && a.Val == "true":
			kinds |= Dialog
		case a.Key == "aria-roledescription" && a.Val == "carousel":
			kinds |= Carousel
		}
	}
	if kinds.Has(Anchor) && IsLink(e) {
		kinds |= Link
	}
	return kinds
}

// IsDialog reports whether e is a [Dialog], for a caller that has no page.
func IsDialog(e *page.Element) bool { return declared(e).Has(Dialog) }

// IsLink reports whether e is a [Link].
func IsLink(e *page.Element) bool {
	if e.Node.DataAtom != atom.A {
		return false
	}
	href := e.Attr("href")
	return href != "" && href[0] != '#' && !strings.HasPrefix(href, "javascript:")
}

func ofTag(tag atom.Atom) Set {
	switch tag {
	case atom.A:
		return Anchor
	case atom.Img, atom.Picture:
		return Image
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return Heading
	case atom.B, atom.Strong, atom.Ins, atom.Big:
		return Bold
	case atom.Button:
		return Control | Button
	case atom.Input:
		return Control
	case atom.Option:
		return Option
	case atom.Td, atom.Dd:
		return Cell
	case atom.Th, atom.Dt, atom.Label:
		return Label
	case atom.Li:
		return ListItem
	case atom.P:
		return Paragraph
	case atom.Main:
		return MainTag | Main
	case atom.Article:
		return Article
	case atom.Form:
		return Form
	case atom.Time:
		return Time
	case atom.Dl:
		return Definitions
	case atom.Table:
		return Table
	case atom.Pre:
		return Code
	case atom.Blockquote:
		return Quote
	case atom.Figure:
		return Figure
	case atom.Nav:
		return Navigation
	case atom.Header:
		return Header
	case atom.Footer:
		return Footer
	case atom.Aside:
		return Aside
	case atom.Dialog:
		return Dialog
	}
	return 0
}

func ofRole(role string) Set {
	switch role {
	case "button":
		return Button
	case "main":
		return Main
	case "navigation":
		return Navigation
	case "menu", "menubar", "tablist":
		return Menu
	case "banner":
		return Header
	case "contentinfo":
		return Footer
	case "complementary":
		return Aside
	case "dialog", "alertdialog":
		return Dialog
	}
	return 0
}
