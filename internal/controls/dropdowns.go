package controls

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// readFaces gives each dropdown the choice that it shows beside its input, which is then no button of its own.
func (f *finder) readFaces() {
	var faces []*page.Element
	for i, c := range f.controls {
		if c.Role != Combobox || c.Closed || c.Type == "date" {
			continue
		}
		face := f.frameOf(c)
		if next := f.controls[min(i+1, len(f.controls)-1)]; c.Editable && face.Contains(next.Element) && isArrow(next) {
			c.Target = next.Target // a click on the input may only start typing
		}
		faces = append(faces, face)
		f.readFace(c, face)
		if host := hostNamed(c.Element, "select"); host != nil && !isNativeField(c.Element) && host.Box != nil {
			faces, c.Multiple = append(faces, host), c.Multiple || has(host, "multiple")
		}
	}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		isPart := c.Element.Text != "" || isNamed(c.Element, "arrow", "caret", "toggle")
		isShown := c.Scripted && !c.Closed && isPart && c.Means&(Close|Destroy) == 0 && c.Role == Button
		return isShown && slices.ContainsFunc(faces, func(face *page.Element) bool {
			return face.Contains(c.Element) && !hangsOutOf(c.Element, face)
		})
	})
}

// hangsOutOf knows a part that is drawn wholly over or under its box, as the open list of a dropdown is.
func hangsOutOf(part, outer *page.Element) bool {
	inner, box := part.Box, outer.Box
	return inner != nil && box != nil && box.Height > 0 && inner.Height > 0 &&
		(inner.Y >= box.Y+box.Height-1 || inner.Y+inner.Height <= box.Y+1)
}

// readFace reads the words in a dropdown's box, but for its label and those that only screen readers get.
func (f *finder) readFace(c *Control, face *page.Element) {
	textWithout := func(names ...string) string {
		text := page.TextWithout(face.Node, func(n *html.Node) bool {
			e := f.page.Element(n)
			return e != nil && e != face && !e.Contains(c.Element) && (e.Hidden || isSpeck(e) || isNamed(e, names...) ||
				hangsOutOf(e, face) || e == f.labels[c.Element] || e.Text == c.Label && !c.Element.Contains(e))
		})
		if isNativeField(c.Element) && (!c.Multiple || !c.Editable) {
			text += " " + c.Value
		}
		return strings.Trim(page.Line(text), " \u200b")
	}
	c.Shows, c.face = textWithout(), textWithout("placeholder")
}

// isSpeck knows words that are drawn too small to be seen.
func isSpeck(e *page.Element) bool {
	return e.Box != nil && e.Box.Width < 2 && e.Box.Height < 2 && len(e.Children) == 0
}

func isArrow(c *Control) bool {
	label := wording.Read(c.Label)
	return c.Role == Button && !c.Closed && c.Element.Text == "" && label.Has("options", "open", "show", "toggle") &&
		!label.Has("picker", "date", "calendar")
}

// frameOf returns the box that a dropdown is drawn in: the widest that is about as high, and has no label or
// other field.
func (f *finder) frameOf(c *Control) *page.Element {
	const levels, margin = 5, 30
	frame := c.Target
	isOther := func(e *page.Element) bool {
		return !e.Hidden && !c.Element.Contains(e) && !e.Contains(c.Element) && roleOf(e).holdsValue() && !isTiny(e) ||
			e == f.labels[c.Element] || !e.Contains(c.Element) && isNamed(e, "pagination", "paginator", "pager")
	}
	for e := frame.Parent; e != nil && c.Target.Box != nil && c.Target.Depth-e.Depth <= levels; e = e.Parent {
		if e.Box != nil && e.Box.Height > c.Target.Box.Height+margin || f.firstIn(e, isOther) != nil ||
			len(e.Text) > buttonBytes {
			break
		}
		frame = e
	}
	return frame
}

// Unfolder returns what to click to see the options under a row of a list, or nil if it has none.
func Unfolder(p *page.Page, row *page.Element) *page.Element {
	const levels = 3
	for e := row; e != nil && row.Depth-e.Depth <= levels && e.Text == row.Text; e = e.Parent {
		row = e
	}
	isBranch := func(e *page.Element) bool {
		return e.Attr("aria-expanded") == "false" && e.Attr("aria-haspopup") != "false" || isTrue(e, "aria-haspopup")
	}
	for _, e := range p.Subtree(row)[1:] {
		isArrow := isNamed(e, "switcher", "expand", "toggle", "toggler", "arrow", "caret", "postfix", "chevron") ||
			e.Node.DataAtom == atom.I && isNamed(e, "right", "forward")
		isDrawn := len(e.Children) > 0 || e.Node.DataAtom == atom.I || roleOf(e) == Button
		if isArrow && !e.Hidden && !isTiny(e) && isDrawn && !isNamed(e, "leaf", "noop", "open") {
			return e
		}
		if isArrow && isNamed(e, "leaf", "noop") {
			return nil // whatever its row declares, a click would choose it
		}
	}
	if slices.ContainsFunc(p.Subtree(row), isBranch) {
		return row
	}
	return nil
}

// readDropdown gives a custom dropdown the options of the select that it stands for, or of its own menu.
func (f *finder) readDropdown(c *Control) {
	if field := f.replaced[c.Element]; field != nil && field.Node.DataAtom == atom.Select {
		c.Options, c.Multiple = f.choicesOf(field), has(field, "multiple")
	}
	for i, option := range c.Options { // a select that is never drawn may have only values
		c.Options[i].Label = cmp.Or(option.Label, option.Element.Attr("value"))
	}
	if len(c.Options) > 1 {
		return
	}
	for _, e := range f.page.Subtree(c.Element)[1:] {
		if e.Node.DataAtom != atom.Option && e.Hidden && (roleOf(e) == Option || has(e, "data-value")) {
			c.Options = append(c.Options, Choice{Label: page.Line(e.Text), Element: e})
		}
	}
}

// menuUnder returns the menu that stands open under a field, in the field's own box; or else nil.
func menuUnder(c *Control) *page.Element {
	const levels = 3
	if c == nil {
		return nil
	}
	for e := c.Element; e != nil && c.Element.Depth-e.Depth < levels; e = e.Parent {
		for _, next := range []*page.Element{e.Sibling(1), e.Sibling(2)} { // a backdrop may stand between
			if next != nil && !next.Hidden && isNamed(next, "menu", "suggestions", "dropdown") &&
				isJustUnder(next, c.Element) {
				return next
			}
		}
	}
	return nil
}

// PopupOf returns the list that hangs from a field, wherever the page keeps it if the field says it is open; or nil.
func PopupOf(p *page.Page, c *Control) *page.Element {
	if menu := menuUnder(c); menu != nil || c == nil || !c.Expanded {
		return menu
	}
	for _, e := range p.Elements[c.Element.Last+1:] {
		if !e.Hidden && HangsFrom(e, c.Target) && isNamed(e, "dropdown", "popup", "popover", "menu") {
			return e
		}
	}
	return nil
}

// findOptions calls the items of a list's open menu options, where the page has not.
func (f *finder) findOptions() {
	var menu *page.Element
	for _, c := range f.controls {
		switch {
		case c.Role == Combobox && c.Type != "date" || c.Multiple:
			menu = menuUnder(c)
		case menu != nil && c.Role == Button && menu.Contains(c.Element) && isNamed(c.Element, "item", "option"):
			c.Role, c.Row = Option, ""
		}
	}
}
