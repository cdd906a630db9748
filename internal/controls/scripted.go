package controls

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/page"
)

// addScripted adds e if only a script makes it a control. inner are the controls inside it.
func (f *finder) addScripted(e *page.Element, inner []*Control, at place) {
	isShown := func(c *Control) bool { return !c.Closed }
	switch {
	case at.inControl || e.Parent == nil || e.Parent.Node.Namespace == "svg" && e.Text == "":
		return
	case at.shut != nil:
		if len(inner) > 0 || !isItem(e) || isLabelLike(e) && !has(e, "data-value") && e.Sibling(-1) == nil {
			return
		}
	case slices.ContainsFunc(inner, isShown):
		if !f.isClickableRow(e, inner) && !f.isSortingHead(e, inner) {
			return
		}
	case !f.isScripted(e):
		return
	}
	c := f.add(e, f.scriptedRole(e), at)
	c.Scripted = true
	if isHead(e) && !c.Closed {
		c.Target = wordsOf(e)
	}
	if c.Role == Button && isRow(e) && len(e.Children) > 1 {
		c.Row = clip.Line(e.Text, rowBytes)
	}
}

// isScripted reports whether only a listener, the mouse's shape or a place in the tab order makes e a control.
func (f *finder) isScripted(e *page.Element) bool {
	isPage := e == f.page.Body || e.Node.DataAtom == atom.Iframe || e.Node.DataAtom == atom.Form
	if isPage || len(e.Text) > buttonBytes && (!isRow(e) || len(e.Text) > rowBytes) {
		return false
	}
	if has(e, "onclick") {
		return true
	}
	own, outer := f.live(e.Node), f.live(e.Parent.Node)
	listed := (e.Node.DataAtom == atom.Li || isItem(e)) && (outer.Clickable || outer.Pointer)
	focusable := e.Attr("tabindex") == "0" && e.Attr("role") == "" && len(e.Children) < 3
	return e.Box != nil && (listed || focusable || own.Clickable || own.Pointer && !outer.Pointer)
}

// isClickableRow knows a row that opens on a click, although it holds a box or some buttons.
func (f *finder) isClickableRow(e *page.Element, inner []*Control) bool {
	saysItAll := func(c *Control) bool { return c.Href != "" || len(c.Element.Text) > len(e.Text)/2 }
	own := f.live(e.Node)
	reacts := has(e, "onclick") || own.Pointer && !f.live(e.Parent.Node).Pointer
	return reacts && isRow(e) && e.Text != "" && len(e.Text) <= rowBytes && !slices.ContainsFunc(inner, saysItAll)
}

// isItem knows one of several entries of a menu that has no roles.
func isItem(e *page.Element) bool {
	twin := cmp.Or(e.Sibling(1), e.Sibling(-1))
	isShort := e.Text != "" && len(e.Text) <= buttonBytes/2
	return isShort && twin != nil && (has(e, "data-value") || isNamed(e, "item", "option"))
}

// scriptedRole calls a row an option if its list hangs just under a text box that has been typed in.
func (f *finder) scriptedRole(e *page.Element) Role {
	beside := cmp.Or(e.Sibling(1), e.Sibling(-1))
	switch {
	case isNamed(e, "switch", "checkbox") && e.Text == "":
		return Checkbox
	case isDrawnList(e) && f.textBefore(&Control{Role: Combobox, Element: e, Target: e}) != "":
		return Combobox
	case isAmongTabs(e):
		return Tab
	case len(f.controls) == 0 || beside != nil && beside.Node.Data != e.Node.Data:
		return Button
	}
	last := f.controls[len(f.controls)-1]
	if last.Role == Option && last.Element.Parent == e.Parent {
		return Option
	}
	list := e.Parent
	if beside == nil && list.Parent != nil && list.Node.DataAtom == atom.Li {
		list = list.Parent
	}
	if slices.ContainsFunc(f.typedIn, func(field *page.Element) bool { return HangsFrom(list, field) }) {
		return Option
	}
	return Button
}

// isAmongTabs knows one of several that are named as tabs, and the words inside it.
func isAmongTabs(e *page.Element) bool {
	const levels = 2
	isTab := func(e *page.Element) bool {
		return e != nil && (isNamed(e, "tab") || isNamed(e, "tabs") && isNamed(e, "item"))
	}
	return nearest(e, levels, func(tab *page.Element) bool {
		return tab.Text == e.Text && isTab(tab) && (isTab(tab.Sibling(1)) || isTab(tab.Sibling(-1)))
	}) != nil
}

// dropIdle leaves out what has a listener, but is only a picture or the data in a row that has real controls.
func (f *finder) dropIdle() {
	worked := map[*page.Element]bool{}
	for _, c := range f.controls {
		if cell := cellOf(c.Element); cell != nil && !f.isPlainCell(c) && !c.Closed {
			worked[cell.Parent] = true
		}
	}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		if !c.Scripted || c.Closed || c.Role != Button {
			return false
		}
		isVague := c.Element.Text == "" && slices.Contains([]string{"", "confirm", "expand", "info", "sort"}, c.Label)
		isPicture := c.Element.Node.Data == "svg" && !f.invites(c.Element)
		return isVague && (isPicture || isInHead(c.Element) && headOf(c.Element) != c.Element) ||
			f.isPlainCell(c) && worked[cellOf(c.Element).Parent]
	})
}

// invites reports whether the page shows that an element is for clicking, beyond listening to it.
func (f *finder) invites(e *page.Element) bool { return f.live(e.Node).Pointer || has(e, "onclick") }

// isDrawnList knows the face of a dropdown that has no role, by the names of its boxes.
func isDrawnList(e *page.Element) bool {
	const levels = 3
	for box := e; box != nil && e.Depth-box.Depth <= levels && len(box.Text) < buttonBytes/2; box = box.Parent {
		if isNamed(box, "option", "menu", "tag", "none", "close", "clear") {
			return false
		}
		if isNamed(box, "select", "selection", "cascader") {
			return !e.Hidden && (e.Attr("tabindex") == "0" || isNativeField(e))
		}
	}
	return false
}

// HangsFrom reports whether a list or a calendar is drawn just under a field.
func HangsFrom(list, field *page.Element) bool {
	return isJustUnder(list, field) && max(list.Box.X-field.Box.X, field.Box.X-list.Box.X) < 4*reach
}

// reach is how many pixels may lie between a field and its list.
const reach = 24

func isJustUnder(list, field *page.Element) bool {
	if list.Box == nil || field.Box == nil || list.Contains(field) {
		return false
	}
	return list.Box.Y > field.Box.Y && list.Box.Y-field.Box.Y-field.Box.Height < reach
}
