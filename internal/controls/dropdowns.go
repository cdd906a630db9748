package controls

import (
	"cmp"
	"slices"
	"strings"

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
		faces, c.Shows = append(faces, face), strings.TrimSpace(page.Line(face.Text)+" "+c.Value)
		if host := hostNamed(c.Element, "select"); host != nil && !isNativeField(c.Element) && host.Box != nil {
			faces, c.Multiple = append(faces, host), c.Multiple || has(host, "multiple")
		}
	}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		isShown := c.Scripted && !c.Closed && c.Element.Text != "" && c.Means&(Close|Destroy) == 0 && c.Role == Button
		return isShown && slices.ContainsFunc(faces, func(face *page.Element) bool { return face.Contains(c.Element) })
	})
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
			e == f.labels[c.Element]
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

// ChipOf returns the value that a cross stands beside in a small box, and takes out of a field; or else "".
func ChipOf(cross *Control) string {
	const levels, widest = 6, 300
	label := wording.Read(cross.Label)
	isCross := cross.Label == "×" || len(label) <= 3 && label.Has("close", "remove", "clear", "x", "cancel")
	if !isCross || cross.IsField() || cross.Href != "" || cross.Submits || cross.Closed {
		return ""
	}
	for e := cross.Element; e != nil && cross.Element.Depth-e.Depth <= levels; e = e.Parent {
		if e.Text != cross.Element.Text && e.Box != nil && e.Box.Width < widest {
			return strings.TrimSpace(strings.Replace(e.Text, cross.Element.Text, "", 1))
		}
	}
	return ""
}

// Unfolder returns what to click to see the options under a row of a list, or nil if it has none.
func Unfolder(p *page.Page, row *page.Element) *page.Element {
	const levels = 3
	for e := row; e != nil && row.Depth-e.Depth <= levels && e.Text == row.Text; e = e.Parent {
		row = e
	}
	isBranch := func(e *page.Element) bool { return e.Attr("aria-expanded") == "false" || isTrue(e, "aria-haspopup") }
	for _, e := range p.Subtree(row)[1:] {
		isArrow := isNamed(e, "switcher", "expand", "toggle", "toggler", "arrow", "caret", "postfix", "chevron")
		if isArrow && !e.Hidden && !isTiny(e) && len(e.Children) > 0 && !isNamed(e, "leaf", "noop", "open") {
			return e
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
