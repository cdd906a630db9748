package upset

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// Replace changes a text wherever it stands in the page: in text, attributes and scripts.
func (u *Page) Replace(change func(string) string) {
	for n := range u.copies[u.Root].Descendants() {
		if n.Type == html.TextNode {
			n.Data = change(n.Data)
		}
		for i := range n.Attr {
			if key := n.Attr[i].Key; key != "class" && key != "id" {
				n.Attr[i].Val = change(n.Attr[i].Val)
			}
		}
	}
}

// EraseAmount takes the digits of an amount off the page, however they are written.
func (u *Page) EraseAmount(amount decimal.Decimal) {
	whole, cents, _ := strings.Cut(amount.StringFixed(2), ".")
	fraction := `[.,]?` + cents + `0*|[.,]` + strings.TrimSuffix(cents, "0")
	if cents == "00" {
		fraction += "|"
	}
	digits := strings.Join(strings.Split(whole, ""), `[.,' \x{a0}\x{202f}]?`)
	written := regexp.MustCompile(`(^|[^\w.,])` + digits + `(?:` + fraction + `)($|[^\d.,]|[.,]\D|[.,]$)`)
	u.Replace(func(text string) string {
		if !strings.Contains(text, whole[:1]) {
			return text
		}
		return written.ReplaceAllString(text, "$1$2")
	})
}

// RenamedAndErased returns a page with every class and id renamed, and then with an amount deleted as well.
func RenamedAndErased(p *page.Page, amount decimal.Decimal) ([]*page.Source, error) {
	changed := Of(p, nil)
	changed.Rebuild()
	renamed, err := changed.Result()
	if err != nil {
		return nil, err
	}
	changed.EraseAmount(amount)
	erased, err := changed.Result()
	return []*page.Source{renamed, erased}, err
}

// Remove takes an element off the page.
func (u *Page) Remove(e *page.Element) {
	if n := u.copies[e.Node]; n.Parent != nil && e.Depth > 1 {
		n.Parent.RemoveChild(n)
	}
}

// SetText makes a text all that an element holds.
func (u *Page) SetText(e *page.Element, text string) {
	n := u.copies[e.Node]
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
}

// Reword gives an element a new text with words before and after it: inside a block, and around anything else.
func (u *Page) Reword(e *page.Element, before, text, after string) {
	if e.IsBlock() {
		u.SetText(e, before+text+after)
		return
	}
	u.SetText(e, text)
	u.Surround(e, html.EscapeString(before), html.EscapeString(after))
}

// SetAttr gives an element an attribute.
func (u *Page) SetAttr(e *page.Element, key, value string) {
	n := u.copies[e.Node]
	n.Attr = append([]html.Attribute{{Key: key, Val: value}}, n.Attr...)
}

// Surround puts markup before and after an element.
func (u *Page) Surround(e *page.Element, before, after string) {
	if n := u.copies[e.Node]; n.Parent != nil {
		insert(n.Parent, n.NextSibling, after)
		insert(n.Parent, n, before)
	}
}

// Unstrike shows an element that was struck out as plain text, with a class.
func (u *Page) Unstrike(e *page.Element, class string) {
	for ; e.Struck; e = e.Parent {
		n := u.copies[e.Node]
		n.DataAtom, n.Data, n.Attr = atom.Span, "span", []html.Attribute{{Key: "class", Val: class}}
	}
}
