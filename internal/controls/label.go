package controls

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// labelOf follows the order in which a screen reader names a control, and then
// takes what a sighted person would.
func (f *finder) labelOf(c *Control) string {
	e := c.Element
	if label := cmp.Or(f.ariaName(e), f.labelText(e)); label != "" {
		return label
	}
	if isNativeField(e) && c.Role != Button || c.Role == Textbox {
		name := strings.Join(lang.Split(cmp.Or(c.Name, e.Attr("id"))), " ")
		return cmp.Or(f.textBeside(c), e.Attr("placeholder"), e.Attr("title"), name)
	}
	if c.Type != "" {
		return cmp.Or(e.Attr("value"), e.Attr("alt"), e.Attr("title"), c.Type)
	}
	return cmp.Or(e.Text, e.Attr("title"), f.iconName(e))
}

func (f *finder) ariaName(e *page.Element) string {
	var parts []string
	for _, id := range strings.Fields(e.Attr("aria-labelledby")) {
		if source := f.withID(id, e); source != nil {
			parts = append(parts, source.Text)
		}
	}
	return strings.TrimSpace(cmp.Or(strings.Join(parts, " "), e.Attr("aria-label")))
}

// labelText leaves out the options of a select that stands inside its label.
func (f *finder) labelText(e *page.Element) string {
	label := f.labels[e]
	if label == nil {
		return ""
	}
	if label.Contains(e) && e.Text != "" && label.Start <= e.Start && e.End <= label.End {
		return strings.TrimSpace(f.page.All[label.Start:e.Start] + " " + f.page.All[e.End:label.End])
	}
	return label.Text
}

// textBeside returns the words before a field, or after a box to tick.
func (f *finder) textBeside(c *Control) string {
	next := func(n *html.Node) *html.Node { return n.PrevSibling }
	if c.Role == Checkbox || c.Role == Radio {
		next = func(n *html.Node) *html.Node { return n.NextSibling }
	} else if c.Element.Attr("placeholder") != "" {
		return ""
	}
	for e := c.Element; e.Parent != nil && c.Element.Depth-e.Depth < 3 && e.Node.DataAtom != atom.Form; e = e.Parent {
		for n := next(e.Node); n != nil; n = next(n) {
			sibling, text := f.page.Element(n), page.Text(n)
			if len(text) > buttonBytes/2 || sibling != nil && f.firstIn(sibling, isControl) != nil {
				return ""
			}
			if text != "" && (sibling == nil || !sibling.Hidden) {
				return text
			}
		}
	}
	return ""
}

func (f *finder) iconName(e *page.Element) string {
	for _, inner := range f.page.Subtree(e) {
		if name := cmp.Or(inner.Attr("alt"), inner.Attr("aria-label"), inner.Attr("title")); name != "" {
			return name
		}
		if inner.Node.Data == "title" {
			return page.RawText(inner.Node)
		}
	}
	return ""
}

func (f *finder) groupName(e *page.Element) string {
	for _, child := range e.Children {
		if child.Node.DataAtom == atom.Legend {
			return clip.Line(child.Text, buttonBytes)
		}
	}
	return clip.Line(f.ariaName(e), buttonBytes)
}

// rowOf returns the text of the nearest repeated unit that says more than the label.
func (f *finder) rowOf(c *Control) string {
	for e := c.Element.Parent; e != nil && len(e.Text) <= rowBytes; e = e.Parent {
		twin := cmp.Or(e.Sibling(1), e.Sibling(-1))
		repeats := twin != nil && twin.Node.Data == e.Node.Data &&
			len(e.Classes) > 0 && twin.Attr("class") == e.Attr("class")
		switch tag := e.Node.DataAtom; {
		case tag == atom.Ul || tag == atom.Ol || tag == atom.Table || tag == atom.Nav:
			return ""
		case tag == atom.Td || len(e.Text) <= len(c.Element.Text):
		case tag == atom.Tr || tag == atom.Li || tag == atom.Article || e.Attr("role") == "row" || repeats:
			return clip.Line(e.Text, rowBytes)
		}
	}
	return ""
}

func isControl(e *page.Element) bool { return roleOf(e) != "" }
