package candidates

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/images"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// bears reports whether a name speaks of what is asked, or of the wanted type.
func (g *gatherer) bears(m evidence.NameMatch) bool {
	wanted := g.Asked.Head
	if wanted == 0 || g.Wants(types.Date, types.Duration, types.URL) {
		wanted |= g.Asked.Which
	}
	return (m.Found()|m.Related)&wanted != 0 || g.Kind == types.Money && m.Concepts.Meets(survey.Known().Price)
}

func (g *gatherer) gatherAttributes() {
	wantsStock := g.Kind == types.Boolean && g.AsksStock()
	for _, e := range g.Page.Elements {
		if e.Depth < 1 || e.Node.DataAtom == atom.Script || e.Node.Namespace != "" {
			continue
		}
		a := &g.About[e.Index]
		for _, attr := range e.Node.Attr {
			source, takes := Attribute, false
			switch name := attr.Key; {
			case attr.Val == "" || len(attr.Val) > evidence.LongestSentence:
			case name == "content" || name == "href" && e.Node.DataAtom == atom.Link:
				source = Meta
				if e.Attr("itemprop") != "" {
					source = Microdata
				}
				takes = g.Kind == types.Date || g.namesBear(a)
			case name == "datetime":
				takes = g.Kind == types.Date || g.Kind == types.Duration
			case name == "value" && e.Node.DataAtom == atom.Input:
				// Words speak for themselves, but a tick means nothing without the field's name.
				takes = wantsStock && strings.ContainsFunc(attr.Val, unicode.IsLetter) || g.namesBear(a)
			case name == "title" || name == "aria-label":
				takes = g.Kind == types.Date || g.Kind == types.Number && g.bears(g.MatchOf(attr.Val))
			case name == "class":
				takes = wantsStock && a.Concepts.Meets(survey.Known().Stock) && len(e.Text) > evidence.LongestStatus
			case strings.HasPrefix(name, "data-"):
				takes = len(attr.Val) < evidence.LongestValue && attr.Val[0] != '{' && g.bears(g.MatchOf(name))
			}
			if takes {
				g.takeAttribute(e, attr.Key, source)
			}
		}
	}
}

func (g *gatherer) takeAttribute(e *page.Element, attr string, source Source) {
	m := &Mention{Text: strings.TrimSpace(e.Attr(attr)), Element: e, Source: source, Attr: attr, Line: -1}
	if g.Kind == types.URL {
		m.Text = images.URL(attr, m.Text)
	}
	if e.Index > g.Page.Body.Index {
		m.Start, m.End = g.placeOf(e)
		m.Line = min(g.LineAt(m.Start), len(g.Lines)-1)
		m.LabelStart = m.Start
		if m.Placed() {
			m.LabelStart = min(g.Lines[m.Line].Start, m.Start)
		}
	}
	g.takeMachine(m, "")
}

// placeOf returns where e stands in the text, even if it is not part of it.
func (g *gatherer) placeOf(e *page.Element) (start, end int) {
	if e.Text == "" && e.Parent != nil && (e.Start < e.Parent.Start || e.Start > e.Parent.End) {
		return e.Parent.Start, e.Parent.Start
	}
	return e.Start, e.End
}

func (g *gatherer) takeMachine(m *Mention, currency string) {
	if g.Kind == types.URL && !isAddress(m) {
		return
	}
	if g.Kind == types.Boolean && isCount(m.Text) {
		return
	}
	const longestTyped = 48
	isTyped := !g.Wants(types.Text, types.URL, types.Boolean)
	if isTyped && (len(m.Text) > longestTyped || strings.Contains(m.Text, "://")) {
		return
	}
	value, err := locator.Parse(g.Kind, m.Text, m.Element.Node, locator.Machine(g.Locale, currency))
	if err == nil {
		m.Value = value
		g.add(m)
	}
}

func (g *gatherer) gatherLinks() {
	for _, e := range g.Page.Elements {
		switch e.Node.DataAtom {
		case atom.A:
			if href := e.Attr("href"); href != "" && href != "#" {
				g.takeAttribute(e, "href", Attribute)
			}
		case atom.Img:
			if holder, attr := images.Real(e); holder != nil {
				g.takeAttribute(holder, attr, Attribute)
			}
		case atom.Iframe, atom.Video, atom.Audio:
			if e.Attr("src") != "" {
				g.takeAttribute(e, "src", Attribute)
			}
		}
	}
}

func (g *gatherer) gatherData() {
	for _, d := range g.Data {
		source := State
		if d.Linked {
			source = LinkedData
		}
		for i := range d.Leaves {
			leaf := &d.Leaves[i]
			// "author": {"name": …} and "price": {"value": …} are named by the outer key.
			named := g.bears(g.MatchOfName(d.Keys[i])) ||
				evidence.IsPlainKey(leaf.Key) && g.bears(g.MatchOf(leaf.In.Key))
			if !named && (!d.Linked || !g.Wants(types.Date, types.Duration)) {
				continue
			}
			if text := leaf.Value(); g.couldBeValue(text) {
				m := &Mention{Text: text, Element: d.Script, Source: source, Leaf: leaf, Line: -1}
				g.takeMachine(m, leaf.Currency())
			}
		}
	}
}

// namesBear reports whether an element's own names speak of what is asked.
func (g *gatherer) namesBear(a *survey.About) bool {
	return g.bears(evidence.NameMatch{Match: g.Asked.Compare(a.Names), Concepts: a.Concepts})
}

// couldBeValue refuses a text from a script that is too long, or that is an address where none is wanted.
func (g *gatherer) couldBeValue(text string) bool {
	if text == "" || len(text) >= evidence.LongestValue && !g.WantsProse() {
		return false
	}
	return g.Wants(types.URL, types.Boolean) || g.Asked.Shape == "web" || !strings.Contains(text, "://")
}

func isAddress(m *Mention) bool {
	return m.Attr == "href" || strings.Contains(m.Text, "/") || images.Attr(m.Element.Node) == m.Attr
}
