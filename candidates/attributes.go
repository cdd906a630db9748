package candidates

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/images"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// matchOf compares a name, of which a page repeats few many times.
func (o *Offer) matchOf(name string) nameMatch {
	m, seen := o.nameMatches[name]
	if !seen {
		ws := o.vocabulary.Read(strings.TrimPrefix(name, "data-"))
		m = nameMatch{o.ask.Compare(ws), o.vocabulary.Concepts(ws)}
		o.nameMatches[name] = m
	}
	return m
}

type nameMatch struct {
	lang.Match
	concepts lang.Concepts
}

// bears reports whether a name speaks of what is asked, or of the wanted type.
func (o *Offer) bears(m nameMatch) bool {
	wanted := o.ask.Head
	if wanted == 0 || o.Kind == types.Date || o.Kind == types.Duration || o.Kind == types.URL {
		wanted |= o.ask.Which
	}
	return (m.Found()|m.Related)&wanted != 0 || o.Kind == types.Money && m.concepts.Meets(known().price)
}

func (o *Offer) gatherAttributes() {
	for _, e := range o.Page.Elements {
		if e.Depth < 1 || e.Node.DataAtom == atom.Script || e.Node.Namespace != "" {
			continue
		}
		a := &o.about[e.Index]
		for _, attr := range e.Node.Attr {
			source, takes := Attribute, false
			switch name := attr.Key; {
			case attr.Val == "" || len(attr.Val) > longestSentence:
			case name == "content" || name == "href" && e.Node.DataAtom == atom.Link:
				if source = Meta; e.Attr("itemprop") != "" {
					source = Microdata
				}
				takes = o.Kind == types.Date || o.bears(nameMatch{o.ask.Compare(a.names), a.concepts})
			case name == "datetime":
				takes = o.Kind == types.Date || o.Kind == types.Duration
			case name == "value" && e.Node.DataAtom == atom.Input:
				// Words speak for themselves, but a tick means nothing without the field's name.
				takes = o.Kind == types.Boolean && o.asksStock() && strings.ContainsFunc(attr.Val, unicode.IsLetter) || o.bears(nameMatch{o.ask.Compare(a.names), a.concepts})
			case name == "title" || name == "aria-label":
				takes = o.Kind == types.Date || o.Kind == types.Number && o.bears(o.matchOf(attr.Val))
			case name == "class":
				takes = o.Kind == types.Boolean && o.asksStock() && a.concepts.Meets(known().stock) && len(e.Text) > longestStatus
			case strings.HasPrefix(name, "data-"):
				takes = len(attr.Val) < longestValue && attr.Val[0] != '{' && o.bears(o.matchOf(name))
			}
			if takes {
				o.takeAttribute(e, attr.Key, source)
			}
		}
	}
}

func (o *Offer) takeAttribute(e *page.Element, attr string, source Source) {
	m := Mention{Text: strings.TrimSpace(e.Attr(attr)), Element: e, Source: source, attr: attr, line: -1}
	if o.Kind == types.URL {
		m.Text = images.URL(attr, m.Text)
	}
	if e.Index > o.Page.Body.Index {
		m.start, m.end = o.placeOf(e)
		m.line = min(o.lineAt(m.start), len(o.lines)-1)
		m.labelStart = m.start
		if m.placed() {
			m.labelStart = min(o.lines[m.line].start, m.start)
		}
	}
	o.takeMachine(m, "")
}

// placeOf returns where e stands in the text, even if it is not part of it.
func (o *Offer) placeOf(e *page.Element) (start, end int) {
	if e.Text == "" && e.Parent != nil && (e.Start < e.Parent.Start || e.Start > e.Parent.End) {
		return e.Parent.Start, e.Parent.Start
	}
	return e.Start, e.End
}

func (o *Offer) takeMachine(m Mention, currency string) {
	if o.Kind == types.URL && m.attr != "href" && !strings.Contains(m.Text, "/") && images.Attr(m.Element.Node) != m.attr {
		return
	}
	if o.Kind == types.Boolean && isCount(m.Text) {
		return
	}
	const longestTyped = 48
	if o.Kind != types.Text && o.Kind != types.URL && o.Kind != types.Boolean && (len(m.Text) > longestTyped || strings.Contains(m.Text, "://")) {
		return
	}
	var err error
	if m.Value, err = locator.Parse(o.Kind, m.Text, m.Element.Node, locator.Machine(o.Locale, currency)); err == nil {
		o.add(m)
	}
}

func (o *Offer) gatherLinks() {
	for _, e := range o.Page.Elements {
		switch e.Node.DataAtom {
		case atom.A:
			if href := e.Attr("href"); href != "" && href != "#" {
				o.takeAttribute(e, "href", Attribute)
			}
		case atom.Img:
			if holder, attr := images.Real(e); holder != nil {
				o.takeAttribute(holder, attr, Attribute)
			}
		case atom.Iframe, atom.Video, atom.Audio:
			if e.Attr("src") != "" {
				o.takeAttribute(e, "src", Attribute)
			}
		}
	}
}

func (o *Offer) gatherData() {
	for _, d := range o.data {
		bears := make([]uint8, len(d.leaves)) // by key: 0 not yet known, 1 no, 2 yes
		source := State
		if d.linked {
			source = LinkedData
		}
		for i := range d.leaves {
			leaf := &d.leaves[i]
			// "author": {"name": …} and "price": {"value": …} are named by the outer key.
			key := d.keys[i]
			if bears[key] == 0 {
				bears[key] = 1 + uint8(flag(o.bears(o.matchOf(leaf.Key))))
			}
			if bears[key] == 1 && (!isPlainKey(leaf.Key) || !o.bears(o.matchOf(leaf.In.Key))) && (!d.linked || o.Kind != types.Date && o.Kind != types.Duration) {
				continue
			}
			if text := leaf.Value(); text != "" && (len(text) < longestValue || o.wantsProse()) && (o.Kind == types.URL || o.Kind == types.Boolean || !strings.Contains(text, "://") || o.ask.Shape == "web") {
				o.takeMachine(Mention{Text: text, Element: d.script, Source: source, leaf: leaf, line: -1}, leaf.Currency())
			}
		}
	}
}

func isPlainKey(key string) bool {
	return key == "name" || key == "value" || key == "url" || key == "text" || key == "amount"
}

// dataName returns the name of the nearest object around a leaf that has one.
func (m *Mention) dataName() string {
	name := ""
	for in, level := m.leaf.In, 0; in != nil && level < 4; in, level = in.Parent, level+1 {
		name = cmp.Or(name, in.Name)
	}
	return name
}
