// Package upset changes real pages as sites do, to train and to measure rereads.
package upset

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A Page is a copy of a parsed page that may be changed.
type Page struct {
	*page.Page
	Random *rand.Rand
	copies map[*html.Node]*html.Node
}

// Of copies a page.
func Of(p *page.Page, random *rand.Rand) *Page {
	u := &Page{Page: p, Random: random, copies: make(map[*html.Node]*html.Node, 3*len(p.Elements))}
	u.clone(p.Root)
	return u
}

func (u *Page) clone(n *html.Node) *html.Node {
	c := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Namespace: n.Namespace}
	c.Attr = slices.Clone(n.Attr)
	for child := range n.ChildNodes() {
		c.AppendChild(u.clone(child))
	}
	u.copies[n] = c
	return c
}

// Result returns the changed page.
func (u *Page) Result() (*page.Source, error) {
	var markup bytes.Buffer
	if err := html.Render(&markup, u.copies[u.Root]); err != nil {
		return nil, err
	}
	return page.FromHTML(markup.String(), u.address())
}

func (u *Page) address() string {
	if u.Source.URL == nil {
		return ""
	}
	return u.Source.URL.String()
}

func (u *Page) elements() []*html.Node {
	nodes := slices.Collect(u.copies[u.Root].Descendants())
	return slices.DeleteFunc(nodes, func(n *html.Node) bool { return n.Type != html.ElementNode })
}

var (
	nameInStyle = regexp.MustCompile(`[.#][A-Za-z_][\w-]*`)
	ruleOpening = regexp.MustCompile(`[^{}]*\{`)
)

// Rebuild gives every class and id a generated name.
func (u *Page) Rebuild() {
	u.rename(func(name string) string { return fmt.Sprintf("q%06x", crc32.ChecksumIEEE([]byte(name))>>8) })
}

// Restyle gives every class and id a new name that still says what it is.
func (u *Page) Restyle() { u.rename(func(name string) string { return "ui-" + name }) }

func (u *Page) rename(renamed func(string) string) {
	for _, n := range u.elements() {
		for i, a := range n.Attr {
			if a.Key == "class" || a.Key == "id" {
				names := strings.Fields(a.Val)
				for j := range names {
					names[j] = renamed(names[j])
				}
				n.Attr[i].Val = strings.Join(names, " ")
			}
		}
		if n.DataAtom == atom.Style && n.FirstChild != nil {
			n.FirstChild.Data = ruleOpening.ReplaceAllStringFunc(n.FirstChild.Data, func(opening string) string {
				return nameInStyle.ReplaceAllStringFunc(opening, func(name string) string {
					return name[:1] + renamed(name[1:]) // after its "." or "#"
				})
			})
		}
	}
}

// Rearrange wraps some blocks, drops the attributes that tests and search engines read, and perhaps the scripts.
func (u *Page) Rearrange() {
	dropsData := u.Random.IntN(3) == 0
	for _, n := range u.elements() {
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			return a.Key == "itemprop" || strings.HasPrefix(a.Key, "data-")
		})
		switch {
		case n.DataAtom == atom.Script && dropsData:
			n.Parent.RemoveChild(n)
		case n.DataAtom == atom.Div && u.Random.IntN(4) == 0:
			wrapper := &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}
			n.Parent.InsertBefore(wrapper, n)
			n.Parent.RemoveChild(n)
			wrapper.AppendChild(n)
		}
	}
}

// AddLines puts a new line of text after some blocks, so that values lose their neighbouring words.
func (u *Page) AddLines() {
	lines := []string{
		"New", "Learn more", "Share", "Details", "Popular choice", "Save for later", "Need help?", "Top rated",
	}
	for _, n := range u.elements() {
		if (n.DataAtom == atom.Div || n.DataAtom == atom.P || n.DataAtom == atom.H1) && u.Random.IntN(3) == 0 {
			insert(n.Parent, n.NextSibling, "<div>"+lines[u.Random.IntN(len(lines))]+"</div>")
		}
	}
}

// insert puts markup into a parent, before a child of it or else at its end.
func insert(parent, before *html.Node, markup string) {
	div := &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}
	nodes, _ := html.ParseFragment(strings.NewReader(markup), div)
	for _, n := range nodes {
		parent.InsertBefore(n, before)
	}
}
