package controls

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

func isNativeField(e *page.Element) bool {
	tag := e.Node.DataAtom
	isInput := tag == atom.Input && !strings.EqualFold(e.Attr("type"), "hidden")
	return isInput || tag == atom.Select || tag == atom.Textarea
}

func roleOf(e *page.Element) Role {
	if e.Node.DataAtom == atom.Select {
		return Select
	}
	switch e.Attr("role") {
	case "button", "menuitem", "treeitem":
		if !leadsAway(e) {
			return Button
		}
	case "tab":
		return Tab
	case "checkbox", "switch", "menuitemcheckbox":
		return Checkbox
	case "radio", "menuitemradio":
		return Radio
	case "option":
		return Option
	case "combobox":
		return Combobox
	case "link":
		return Link
	case "slider", "spinbutton":
		if !isNativeField(e) && !has(e, "contenteditable") || has(e, "readonly") {
			return Slider
		}
	}
	switch editable, set := page.LookupAttr(e.Node, "contenteditable"); {
	case e.Node.DataAtom == atom.A && has(e, "href"):
		return Link
	case e.Attr("aria-haspopup") == "listbox":
		return Combobox
	case e.Node.DataAtom == atom.Button, e.Node.DataAtom == atom.Summary:
		return Button
	case e.Node.DataAtom == atom.Textarea, set && editable != "false":
		return Textbox
	case e.Node.DataAtom == atom.Input:
		return roleOfInput(strings.ToLower(e.Attr("type")))
	}
	return ""
}

func roleOfInput(kind string) Role {
	switch kind {
	case "hidden":
		return ""
	case "submit", "button", "reset", "image":
		return Button
	case "checkbox", "radio", "file":
		return Role(kind)
	}
	return Textbox
}

// leadsAway reports whether e is a link that does its work without a script.
func leadsAway(e *page.Element) bool {
	href := strings.ToLower(strings.TrimSpace(e.Attr("href")))
	isIdle := href == "" || href == "#" || href == "#!" || strings.HasPrefix(href, "javascript:")
	return e.Node.DataAtom == atom.A && !isIdle
}
