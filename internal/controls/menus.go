package controls

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// openers knows which control on show opens what is not.
type openers struct {
	*finder
	shown, controlling map[*page.Element]*Control
	shared             map[*page.Element]bool // the menus that several rows open
}

// keepReachable drops what is not drawn, unless a control on show opens it.
func (f *finder) keepReachable() {
	o := openers{f, map[*page.Element]*Control{}, map[*page.Element]*Control{}, map[*page.Element]bool{}}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool { return !c.Closed && isUndrawn(c) })
	for _, c := range f.controls {
		if c.Closed {
			continue
		}
		o.shown[c.Element] = c
		for _, id := range controlledIDs(c.Element) {
			menu := f.withID(id, c.Element)
			o.shared[menu] = o.shared[menu] || o.controlling[menu] != nil && inTwinRows(o.controlling[menu], c)
			o.controlling[menu] = c
		}
	}
	delete(o.controlling, nil)
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		if c.Closed {
			return !o.link(c)
		}
		return c.Scripted && c.Label == "" && c.Role == Button && len(c.Element.Children) == 0 &&
			!isRating(c.Element.Parent)
	})
}

func isUndrawn(c *Control) bool {
	box := c.Target.Box
	if c.Role == File || box == nil {
		return false
	}
	// A widget may keep a copy of its options, or of its value, for screen readers.
	isCopy := c.Role == Option && isTiny(c.Target.Parent) && c.Target.Parent.Box != nil ||
		c.Scripted && box.Width < 2 && box.Height < 2 && c.Target.Attr("aria-live") != "" ||
		c.Role == Textbox && c.Target.Attr("tabindex") == "-1" && isNamed(c.Target, "hidden")
	isShown := func(e *page.Element) bool { return !e.Hidden }
	// The holder of a hidden popup is no button, whatever it listens to.
	isHolder := c.Scripted && box.Height < 2 && len(c.Target.Children) > 0 &&
		!slices.ContainsFunc(c.Target.Children, isShown)
	return isCopy || isHolder || box.X+box.Width < 0 || isSpeck(c.Target) ||
		c.Disabled && c.Editable && isSpeck(c.Element)
}

// controlledIDs returns the ids of the elements that e says it shows and hides.
func controlledIDs(e *page.Element) []string {
	ids := strings.Fields(e.Attr("aria-controls") + " " + e.Attr("aria-owns") + " " + e.Attr("popovertarget"))
	for _, a := range e.Node.Attr {
		id, refers := strings.CutPrefix(a.Val, "#")
		if refers && id != "" && (a.Key == "href" || strings.HasPrefix(a.Key, "data-")) {
			ids = append(ids, id)
		}
	}
	return ids
}

// link gives a closed control its opener, and reports whether it has one. Its Target is what hides it until then.
func (o openers) link(c *Control) bool {
	shut := c.Target
	c.Target = c.Element
	// What a dialog asks, and what a menu of several rows does, depends on the button that brought it up.
	if c.Dialog != nil && shut.Contains(c.Dialog) || isNamed(shut, "modal") || o.shared[shut] || o.shared[shut.Parent] {
		return false
	}
	if shut != c.Element || shut.Parent.Node.DataAtom == atom.Details {
		c.Opener = cmp.Or(o.controlling[shut], o.controlling[shut.Parent], o.tabOf(shut), o.around(shut),
			o.beside(shut))
	}
	if c.Opener != nil {
		c.Opener.opensMenu = c.Opener.opensMenu || c.Href != "" || c.Opener.Element.Contains(shut)
		c.Row, c.Opener.Holds, c.Disabled = cmp.Or(c.Opener.Row, c.Row), true, c.Disabled || c.Opener.Disabled
		if c.Opener.Role == Combobox && !c.IsField() && !slices.Contains(c.Opener.Labels(), c.Label) {
			c.Opener.Options = append(c.Opener.Options, Choice{Label: c.Label, Element: c.Element})
		}
		if c.Opener.Role != Combobox {
			return true
		}
		if strings.HasPrefix(c.Group, c.Opener.Label) {
			c.Group = c.Opener.Label
		}
		at := slices.Index(c.Opener.Labels(), c.Label)
		if at >= 0 && c.Checked {
			c.Opener.Options[at].Selected = true
		}
		return c.Role != Textbox && (c.Role != Checkbox || at < 0) // an option's box is no control of its own
	}
	c.Opener, c.OnHover = o.inRow(c, shut), true
	return c.Opener != nil
}

// inTwinRows reports whether two controls stand in different rows of one list.
func inTwinRows(a, b *Control) bool {
	first, second := rowElement(a.Element), rowElement(b.Element)
	return first != nil && second != nil && first != second && first.Depth == second.Depth
}

// tabOf finds the tab that has the same place among the tabs as a panel that has slid away has among the panels.
func (o openers) tabOf(panel *page.Element) *Control {
	const levels = 3
	if !isSlidAway(panel) {
		return nil
	}
	for e := panel.Parent; e != nil && panel.Depth-e.Depth <= levels; e = e.Parent {
		var tabs []*Control
		for _, before := range o.page.Elements[e.Index:panel.Parent.Index] {
			if c := o.shown[before]; c != nil && c.Role == Tab {
				tabs = append(tabs, c)
			}
		}
		if len(tabs) == len(panel.Parent.Children) {
			return tabs[panel.Position]
		}
	}
	return nil
}

// around finds the control that holds its own menu.
func (o openers) around(shut *page.Element) *Control {
	if shut.Parent.Parent == nil {
		return nil
	}
	return cmp.Or(o.shown[shut.Parent], o.shown[shut.Parent.Parent])
}

// beside finds a summary, or the control just before a menu or a section.
func (o openers) beside(shut *page.Element) *Control {
	if shut.Parent.Node.DataAtom == atom.Details {
		return o.shown[shut.Parent.Children[0]]
	}
	before := shut.Sibling(-1)
	if before == nil || len(before.Text) > buttonBytes {
		return nil
	}
	var c *Control
	for _, e := range o.page.Subtree(before) {
		switch found := o.shown[e]; {
		case found == nil:
		case c == nil || found.Toggles && !c.Toggles:
			c = found
		case inTwinRows(c, found):
			return nil
		}
	}
	isMenu := shut.Parent.Node.DataAtom == atom.Li || o.regions.Own(shut).Has(regions.Menu) ||
		isNamed(shut, "menu", "submenu", "dropdown", "collapse", "accordion")
	isList := func(e *page.Element) bool { return e.Attr("role") == "listbox" }
	if c != nil && c.Role == Combobox && !c.Editable && c.Toggles && o.firstIn(shut, isList) != nil {
		return c
	}
	if c == nil || c.IsField() || !c.Toggles && !c.Aside && !isMenu && before.HeadingLevel() == 0 {
		return nil
	}
	return c
}

// inRow finds a control of the row whose few tools show only under the mouse.
func (o openers) inRow(c *Control, shut *page.Element) *Control {
	holdsTools := isNamed(shut, "action", "actions", "tools", "controls", "hover")
	if c.IsField() || c.Scripted || c.Row == "" || shut != c.Element && !holdsTools && shut.Box == nil {
		return nil
	}
	row := rowElement(c.Element)
	if row == nil || row.Hidden {
		return nil
	}
	return o.shown[o.firstIn(row, func(e *page.Element) bool { return o.shown[e] != nil })]
}

// OpensMenu knows a button that brings up a menu of things to do, by what it declares or is called.
func OpensMenu(c *Control) bool {
	label := wording.Read(c.Label)
	declares := func(e *page.Element) bool { return wording.Among(" true menu ", e.Attr("aria-haspopup")) }
	return !c.IsField() && c.Href == "" && (nearest(c.Element, 1, declares) != nil || c.opensMenu ||
		len(label) <= 4 && label.Has("actions", "bulk", "options", "more", "menu") ||
		wording.Among(" ⋮ ⋯ … ... ··· ••• ", c.Label))
}
