package controls

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// findWidgets notes the elements that a script draws in place of a plain field, with the field that each stands for.
func (f *finder) findWidgets() {
	for _, e := range f.page.Elements {
		isReplaced := e.Parent != nil && !e.Parent.Hidden && (e.Hidden || e.Box != nil && isTiny(e))
		switch tag := e.Node.DataAtom; {
		case tag == atom.Select && isReplaced:
			f.standIn(f.dropdownFor(e), e)
		case tag == atom.Select && isTrue(e, "aria-hidden") && e.Sibling(1) != nil: // in a part that is closed
			f.standIn(f.firstIn(e.Sibling(1), func(face *page.Element) bool { return roleOf(face) == Combobox }), e)
		case tag == atom.Input && e.Attr("type") == "hidden" && f.reacts(e.Parent) && holdsMenu(e.Parent):
			f.standIn(e.Parent, e)
		case tag == atom.Textarea && has(e, "hidden") && isReplaced:
			f.standIn(f.editorFor(e), e)
		}
	}
	for _, calendar := range Calendars(f.page, f.live) {
		f.calendars[calendar.Element] = true
	}
}

func (f *finder) standIn(face, field *page.Element) {
	if face != nil {
		f.replaced[face] = field
		f.replacing[field] = true
	}
}

func (f *finder) reacts(e *page.Element) bool {
	live := f.live(e.Node)
	return !e.Hidden && len(e.Text) <= rowBytes && e.Node.DataAtom != atom.Form && e.Node.DataAtom != atom.Label &&
		(live.Clickable || live.Pointer || e.Attr("tabindex") == "0" || roleOf(e) == Combobox)
}

func holdsMenu(e *page.Element) bool {
	isMenu := func(child *page.Element) bool { return isNamed(child, "menu", "options") }
	next := e.Sibling(1)
	return slices.ContainsFunc(e.Children, isMenu) || next != nil && isDrawnList(e) && isNamed(next, "dropdown")
}

// dropdownFor finds what is drawn for a hidden select: the element round it, or the one after it.
func (f *finder) dropdownFor(field *page.Element) *page.Element {
	for outer := field.Parent; outer.Parent != nil && field.Depth-outer.Depth <= 2; outer = outer.Parent {
		if f.reacts(outer) && f.firstIn(outer, func(e *page.Element) bool { return f.labels[field] == e }) == nil {
			return outer
		}
	}
	next := field.Sibling(1)
	if next == nil || next.Hidden || isNativeField(next) {
		return nil
	}
	isCombobox := func(e *page.Element) bool { return !e.Hidden && roleOf(e) == Combobox }
	return cmp.Or(f.firstIn(next, isCombobox), f.firstIn(next, f.reacts))
}

// editorFor finds the rich-text or code editor that stands beside a hidden textarea.
func (f *finder) editorFor(field *page.Element) *page.Element {
	for _, near := range []*page.Element{field.Sibling(1), field.Sibling(-1), field.Sibling(2)} {
		if near == nil || near.Hidden {
			continue
		}
		editor := f.firstIn(near, func(e *page.Element) bool { return isEditor(e) && !has(e, "hidden") })
		if editor != nil && editor.Attr("name") == "" {
			return editor
		}
	}
	return nil
}

func isEditor(e *page.Element) bool { return roleOf(e) == Textbox && e.Node.DataAtom != atom.Input }

// roleHere is [roleOf] for an element that may be part of a widget.
func (f *finder) roleHere(e *page.Element, at place) Role {
	role := roleOf(e)
	switch field := f.replaced[e]; {
	case field != nil && field.Node.DataAtom != atom.Textarea, f.calendars[e]:
		return Combobox
	case role == Combobox && !isNativeField(e) && f.firstIn(e, isComboboxInput) != nil, isMirror(e):
		return "" // the input inside has the label, and takes the keys
	case f.replacing[e], at.inDropdown && (role == Textbox || role == Combobox):
		return ""
	case role == at.inBox && role != "":
		return "" // the input that a drawn box keeps for its form
	case role == Textbox && e.Node.DataAtom == atom.Input && isDrawnList(e):
		return Combobox
	case role == Button && (e.Attr("aria-haspopup") == "listbox" ||
		has(e, "aria-haspopup") && hostNamed(e, "select") != nil):
		return Combobox
	case role == Button && f.labels[e] != nil && !f.labels[e].Contains(e) && e.Attr("type") != "submit" &&
		!wording.Read(e.Text+" "+f.labels[e].Text).Has("file", "upload", "attach"):
		if wording.Read(f.labels[e].Text).Mean("date", "due", "birthday") {
			return Textbox
		}
		return Combobox // only a field has a label
	case role == Button && len(e.Text) < buttonBytes/4 && wording.IsDate(e.Text) &&
		(has(e, "aria-expanded") || has(e, "aria-haspopup") || isNamed(e, "date", "datepicker")):
		return Textbox // it shows a day, and brings up a calendar
	case role == Button && e.Text != "" && opensList(e) && f.labelOver(e) != nil:
		return Combobox
	case role == "" && has(e, "tabindex") && isNamed(e, "handle", "thumb") && e.Parent != nil &&
		(isNamed(e, "slider", "range") || isNamed(e.Parent, "slider", "range")):
		return Slider
	case role == "" && e.Attr("tabindex") == "0" && isNamed(e, "slider") && f.firstIn(e, isControl) == nil:
		return Slider
	}
	return role
}

// opensList knows a button that says it has a popup, or whose wrapper does.
func opensList(e *page.Element) bool {
	says := func(e *page.Element) bool {
		return wording.Among(" true menu ", e.Attr("aria-haspopup")) || isNamed(e, "dropdown")
	}
	return (says(e) || e.Parent.Text == e.Text && says(e.Parent)) && !isNamed(e, "item")
}

func isComboboxInput(e *page.Element) bool {
	return e.Node.DataAtom == atom.Input && !e.Hidden && roleOf(e) == Combobox
}

// isMirror knows the input in which a widget only keeps its value for the form.
func isMirror(e *page.Element) bool {
	return roleOf(e) == Textbox && isTrue(e, "aria-hidden") && e.Attr("tabindex") == "-1"
}

// faceOf returns what a person sees of a field whose own element is a speck, as in a code editor.
func faceOf(e *page.Element) *page.Element {
	const narrow, low = 30, 10
	for face := e; face != nil && e.Depth-face.Depth <= 4; face = face.Parent {
		isClipped := face.Parent != nil && face.Parent.Box != nil && face.Parent.Box.Width < narrow
		if box := face.Box; box != nil && box.Width >= narrow && box.Height >= low && !isClipped {
			return face
		}
	}
	return e
}
