package controls

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/page"
)

// findTrees adds a list for each tree of boxes that has folded branches, since their boxes are not on the page yet.
func (f *finder) findTrees() {
	trees := map[*page.Element]*Control{}
	var added []*Control
	handles := map[*page.Element]string{}
	for _, box := range f.controls {
		if box.Role != Checkbox {
			continue
		}
		e := treeOf(box.Element)
		if e == nil || Folded(f.page, box) == nil {
			continue
		}
		handles[Folded(f.page, box)] = box.Label
		if trees[e] == nil {
			trees[e] = f.newTree(e, box)
			added = append(added, trees[e])
		}
		trees[e].Options = append(trees[e].Options, Choice{Label: box.Label, Element: box.Element, Unfolds: true})
	}
	if len(added) > 0 {
		f.nameHandles(handles)
		// The words beside a box may take a click too, which only unfolds or highlights them.
		f.controls = slices.CompactFunc(f.controls, func(words, box *Control) bool {
			return words.Scripted && words.Role == Button && box.Role == Checkbox && words.Label == box.Label &&
				trees[treeOf(box.Element)] != nil
		})
		f.controls = append(f.controls, added...)
		slices.SortStableFunc(f.controls, inPageOrder)
	}
}

// nameHandles names the arrows that unfold branches, given the label of each.
func (f *finder) nameHandles(branches map[*page.Element]string) {
	const levels = 3
	for _, c := range f.controls {
		handle := nearest(c.Element, levels, func(e *page.Element) bool { return branches[e] != "" })
		if handle != nil && c.Role == Button && c.Element.Text == "" {
			c.Label, c.Row, c.Toggles = "expand", branches[handle], true
		}
	}
}

func (f *finder) newTree(e *page.Element, box *Control) *Control {
	c := &Control{
		Role: Combobox, IsTree: true, Multiple: true, Element: e, Target: e, Heading: box.Heading, Form: box.Form,
		Dialog: box.Dialog, Closed: box.Closed, Opener: box.Opener, Aside: box.Aside,
	}
	c.Label = cmp.Or(f.ariaName(e), f.textBefore(c), box.Group, box.Heading)
	return c
}

// treeOf returns the tree that holds an element, unless that is the list of a dropdown.
func treeOf(e *page.Element) (tree *page.Element) {
	const levels = 16
	for outer := e; outer != nil && e.Depth-outer.Depth <= levels; outer = outer.Parent {
		switch {
		case isNamed(outer, "dropdown", "popup", "popper", "popover", "overlay"):
			return nil
		case tree != nil && tree.Attr("role") == "tree":
		case outer.Attr("role") == "tree" || isNamed(outer, "tree", "treeview"):
			tree = outer
		}
	}
	return tree
}

// Folded returns what to click to see the boxes under one in a tree, or nil if it has none or shows them.
func Folded(p *page.Page, box *Control) *page.Element {
	const levels = 6
	row := nearest(box.Element, levels, func(e *page.Element) bool { return e.Text != "" })
	if row == nil {
		return nil
	}
	isOpen := nearest(row, levels, func(e *page.Element) bool {
		return e.Text == row.Text && isNamed(e, "expanded") || e.Parent != nil && e.Text == row.Text &&
			(isTrue(e, "aria-expanded") || e.Position == 0 && isTrue(e.Parent, "aria-expanded"))
	})
	if isOpen != nil {
		return nil
	}
	handle := Unfolder(p, row)
	if handle == nil || !handle.Contains(box.Element) {
		return handle
	}
	// A click on the row may choose it, so take the picture that stands before its box.
	before := p.Elements[handle.Index:box.Element.Index]
	at := slices.IndexFunc(before, func(e *page.Element) bool { return !e.Contains(box.Element) && !isTiny(e) })
	if at < 0 {
		return handle
	}
	return before[at]
}
