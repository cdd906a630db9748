package controls

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// Past these sizes an element is a part of the page, not a row, a button or a notice.
const (
	rowBytes    = 400
	buttonBytes = 160
	bannerBytes = 3000
)

type finder struct {
	page     *page.Page
	regions  *regions.Map
	live     func(*html.Node) Live
	byID     map[string][]*page.Element
	labels   map[*page.Element]*page.Element
	forms    map[*page.Element]*Form
	heading  string
	controls []*Control
}

// A place is what an element inherits from those around it.
type place struct {
	form, dialog, shut               *page.Element
	group                            string
	banner, aside, disabled, inLabel bool
}

func newFinder(p *page.Page, live func(*html.Node) Live) *finder {
	f := &finder{
		page: p, regions: regions.Of(p), live: live, byID: map[string][]*page.Element{},
		labels: map[*page.Element]*page.Element{}, forms: map[*page.Element]*Form{},
	}
	for _, e := range p.Elements {
		if id := e.Attr("id"); id != "" {
			f.byID[id] = append(f.byID[id], e)
		}
	}
	for _, e := range p.Elements {
		if e.Node.DataAtom != atom.Label {
			continue
		}
		field := cmp.Or(f.withID(e.Attr("for"), e), f.firstIn(e, isNativeField))
		if field != nil && f.labels[field] == nil {
			f.labels[field] = e
		}
	}
	return f
}

// withID takes the nearest match, since each frame and shadow root has ids of its own.
func (f *finder) withID(id string, from *page.Element) *page.Element {
	const compared = 64 // keeps a page of equal ids linear
	matches := f.byID[id]
	at, _ := slices.BinarySearchFunc(matches, from, func(a, b *page.Element) int { return a.Index - b.Index })
	matches = matches[max(at-compared, 0):min(at+compared, len(matches))]
	if len(matches) == 0 {
		return nil
	}
	return slices.MaxFunc(matches, func(a, b *page.Element) int {
		return a.CommonAncestor(from).Depth - b.CommonAncestor(from).Depth
	})
}

func (f *finder) firstIn(e *page.Element, fits func(*page.Element) bool) *page.Element {
	if i := slices.IndexFunc(f.page.Subtree(e), fits); i >= 0 {
		return f.page.Elements[e.Index+i]
	}
	return nil
}

func (f *finder) walk(e *page.Element, at place) {
	at = f.enter(e, at)
	if role := roleOf(e); role != "" && !f.wraps(e) {
		f.add(e, role, at)
		if role != Combobox || e.Node.DataAtom == atom.Select {
			at.inLabel = true
		}
	}
	before := len(f.controls)
	for _, child := range e.Children {
		f.walk(child, at)
	}
	if len(f.controls) == before && !at.inLabel && at.shut == nil && f.isScripted(e) {
		f.add(e, f.scriptedRole(e), at)
		f.controls[before].Scripted = true
	}
}

// wraps reports whether e is an item of a menu or a tree whose link or button does the work.
func (f *finder) wraps(e *page.Element) bool {
	if role := e.Attr("role"); role != "treeitem" && role != "menuitem" {
		return false
	}
	return f.firstIn(e, func(inner *page.Element) bool { return inner != e && roleOf(inner) != "" }) != nil
}

func (f *finder) enter(e *page.Element, at place) place {
	tag, role := e.Node.DataAtom, e.Attr("role")
	folded := e.Parent != nil && e.Parent.Node.DataAtom == atom.Details && !has(e.Parent, "open") && tag != atom.Summary
	hidden := e.Hidden && tag != atom.Textarea || tag == atom.Textarea && has(e, "hidden")
	if folded || hidden {
		at.shut = cmp.Or(at.shut, e)
	}
	switch {
	case tag == atom.Form:
		at.form = e
	case tag == atom.Iframe:
		at.form, at.group = nil, ""
	case tag == atom.Label:
		at.inLabel = true
	case regions.IsDialog(e):
		at.dialog = e
	case tag == atom.Fieldset || role == "group" || role == "radiogroup" || role == "listbox":
		at.group = cmp.Or(f.groupName(e), at.group)
	case f.isAside(e):
		at.aside = true
	case e.HeadingLevel() > 0 && at.shut == nil:
		f.heading = clip.Line(e.Text, buttonBytes)
	}
	at.disabled = at.disabled || has(e, "inert") || isTrue(e, "aria-disabled") ||
		tag == atom.Fieldset && has(e, "disabled")
	at.banner = at.banner || e != f.page.Body && f.isBanner(e)
	return at
}

func has(e *page.Element, attribute string) bool {
	_, ok := page.LookupAttr(e.Node, attribute)
	return ok
}

// isAside leaves out a header or footer element deep in the tree, which belongs to a card or a post.
func (f *finder) isAside(e *page.Element) bool {
	own, role := f.regions.Own(e), e.Attr("role")
	ofPage := e.Depth < 5 || role == "banner" || role == "contentinfo"
	return own.Has(regions.Navigation|regions.Aside) || own.Has(regions.Header|regions.Footer) && ofPage
}

// isBanner knows a short notice about cookies by its markup's names, or by the
// word itself where it floats or stands at the top of the tree.
func (f *finder) isBanner(e *page.Element) bool {
	if len(e.Text) > bannerBytes || len(e.Children) == 0 || e.Node.DataAtom == atom.Main {
		return false
	}
	names := strings.ToLower(e.Attr("id") + " " + e.Attr("class") + " " + e.Attr("aria-label"))
	if strings.Contains(names, "cookie") || strings.Contains(names, "gdpr") {
		return true
	}
	atTop := e.Depth <= 3 && len(e.Text) < rowBytes
	floats := regions.IsDialog(e) || strings.Contains(names, "consent") || strings.Contains(names, "banner") || atTop
	return floats && Mentions(e.Text)&Cookies != 0
}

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

// isScripted reports whether only a listener or the mouse's shape makes e a control.
func (f *finder) isScripted(e *page.Element) bool {
	isPage := e == f.page.Body || e.Node.DataAtom == atom.Iframe
	if e.Box == nil || e.Parent == nil || len(e.Text) > buttonBytes || isPage {
		return false
	}
	own, outer := f.live(e.Node), f.live(e.Parent.Node)
	listed := e.Node.DataAtom == atom.Li && (outer.Clickable || outer.Pointer)
	return listed || own.Clickable || own.Pointer && !outer.Pointer
}

// scriptedRole calls a row an option if its list hangs just under a text box that has been typed in.
func (f *finder) scriptedRole(e *page.Element) Role {
	beside := cmp.Or(e.Sibling(1), e.Sibling(-1))
	if len(f.controls) == 0 || beside != nil && beside.Node.Data != e.Node.Data {
		return Button
	}
	last := f.controls[len(f.controls)-1]
	if last.Role == Option && last.Element.Parent == e.Parent {
		return Option
	}
	const reach = 24 // pixels between the box and its list
	box, list := last.Element.Box, e.Parent.Box
	hangs := box != nil && list != nil && list.Y > box.Y && list.Y-box.Y-box.Height < reach
	if hangs && last.Editable && last.Filled && !e.Parent.Contains(last.Element) {
		return Option
	}
	return Button
}

func (f *finder) add(e *page.Element, role Role, at place) {
	live := f.live(e.Node)
	c := &Control{
		Role: role, Element: e, Target: e, Name: e.Attr("name"), Group: at.group, Heading: f.heading,
		Dialog: at.dialog, Banner: at.banner, Aside: at.aside, Closed: at.shut != nil,
		Checked:  live.Checked || isTrue(e, "aria-checked") || isTrue(e, "aria-selected") || isTrue(e, "aria-pressed"),
		Expanded: isTrue(e, "aria-expanded") || e.Node.DataAtom == atom.Summary && has(e.Parent, "open"),
		Required: has(e, "required") || isTrue(e, "aria-required"),
		Invalid:  isTrue(e, "aria-invalid"),
		Disabled: at.disabled || has(e, "disabled"),
		Toggles: e.Node.DataAtom == atom.Summary || has(e, "aria-expanded") || has(e, "aria-haspopup") ||
			has(e, "popovertarget"),
	}
	if e.Node.DataAtom == atom.Input {
		c.Type = cmp.Or(strings.ToLower(e.Attr("type")), "text")
	}
	isBox := role == Checkbox || role == Radio || role == File
	if label := f.labels[e]; label != nil && !label.Hidden && isBox && (at.shut == e || isTiny(e)) {
		c.Target, c.Closed = label, false
	}
	c.Closed = c.Closed && (role != File || at.shut != e)
	f.joinForm(c, at.form)
	f.readValue(c, live)
	c.Label, c.Row = clip.Line(f.labelOf(c), buttonBytes), f.rowOf(c)
	c.Means, c.Private = meaningOf(c), privateOf(c)
	if c.Private == Password {
		c.Value = ""
	}
	if leadsAway(e) {
		href := e.Attr("href")
		isJump := href[0] == '#' && !strings.Contains(href, "/")
		c.Href, c.Intercepts = f.resolve(href), has(e, "onclick") || e.Attr("role") == "button" || isJump
	}
	if c.Closed {
		c.Target = at.shut // until keepReachable has found what opens it
	}
	f.controls = append(f.controls, c)
}

func isTrue(e *page.Element, attribute string) bool { return e.Attr(attribute) == "true" }

func isTiny(e *page.Element) bool {
	return e.Box == nil || e.Box.Width < 3 || e.Box.Height < 3 || e.Box.X+e.Box.Width < 0
}

func (f *finder) resolve(href string) string {
	if f.page.Base != nil {
		if link, err := f.page.Base.Parse(strings.TrimSpace(href)); err == nil {
			return link.String()
		}
	}
	return href
}

func (f *finder) joinForm(c *Control, form *page.Element) {
	e := c.Element
	form = cmp.Or(f.withID(e.Attr("form"), e), form)
	if form == nil {
		return
	}
	if f.forms[form] == nil {
		f.forms[form] = &Form{Element: form}
	}
	kind := strings.ToLower(e.Attr("type"))
	c.Form = f.forms[form]
	isSubmitButton := e.Node.DataAtom == atom.Button && kind != "button" && kind != "reset"
	c.Submits = c.Type == "submit" || c.Type == "image" || isSubmitButton
}

func (f *finder) readValue(c *Control, live Live) {
	e := c.Element
	switch {
	case c.Role == Select:
		for _, option := range f.page.Subtree(e) {
			if option.Node.DataAtom != atom.Option || has(option, "disabled") {
				continue
			}
			label := clip.Line(cmp.Or(option.Attr("label"), option.Text), buttonBytes)
			choice := Choice{label, f.live(option.Node).Selected, option}
			c.Options = append(c.Options, choice)
			if value, given := page.LookupAttr(option.Node, "value"); choice.Selected {
				c.Value, c.Filled = choice.Label, value != "" || !given
			}
		}
	case c.Role == File:
		c.Filled = live.Filled
	case c.Role != Textbox && c.Role != Combobox:
	case isNativeField(e):
		c.Value, c.Filled, c.Editable = live.Value, live.Filled, !has(e, "readonly")
	default:
		c.Value, c.Filled, c.Editable = e.Text, e.Text != "", c.Role == Textbox
	}
}

// keepReachable drops what is not drawn, unless a control on show opens it.
func (f *finder) keepReachable() {
	shown, controlling := map[*page.Element]*Control{}, map[*page.Element]*Control{}
	for _, c := range f.controls {
		if c.Closed {
			continue
		}
		shown[c.Element] = c
		for _, id := range strings.Fields(c.Element.Attr("aria-controls") + " " + c.Element.Attr("popovertarget")) {
			controlling[f.withID(id, c.Element)] = c
		}
	}
	f.controls = slices.DeleteFunc(f.controls, func(c *Control) bool {
		if !c.Closed {
			box := c.Target.Box
			if c.Role == File || box == nil {
				return false
			}
			return box.X+box.Width < 0 || box.Width < 2 && box.Height < 2 && len(c.Target.Children) == 0
		}
		shut := c.Target
		c.Target, c.Opener = c.Element, cmp.Or(controlling[shut], controlling[shut.Parent], f.openerBeside(shut, shown))
		if c.Opener != nil && c.Href != "" {
			c.Opener.opensMenu = true
		}
		return c.Opener == nil || shut == c.Element && c.Element.Parent.Node.DataAtom != atom.Details
	})
}

// openerBeside finds a summary, or the control just before a menu.
func (f *finder) openerBeside(shut *page.Element, shown map[*page.Element]*Control) *Control {
	if shut.Parent.Node.DataAtom == atom.Details {
		return shown[shut.Parent.Children[0]]
	}
	before := shut.Sibling(-1)
	if before == nil || len(before.Text) > buttonBytes {
		return nil
	}
	c := shown[f.firstIn(before, func(e *page.Element) bool { return shown[e] != nil })]
	isMenu := shut.Parent.Node.DataAtom == atom.Li || shut.Attr("role") == "menu"
	if c == nil || c.IsField() || !c.Toggles && !c.Aside && !isMenu {
		return nil
	}
	return c
}
