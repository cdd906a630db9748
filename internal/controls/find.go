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

// mostTypedIn keeps a page of many filled fields linear.
const mostTypedIn = 50

// parkedPixels is how far off the page a menu or a row's tools are put to hide them.
const parkedPixels = 2000

type finder struct {
	page    *page.Page
	regions *regions.Map
	live    func(*html.Node) Live
	byID    map[string][]*page.Element
	labels  map[*page.Element]*page.Element
	forms   map[*page.Element]*Form
	heading string
	typedIn []*page.Element // the first fields that hold a text
	// replaced gives the plain field for which a widget stands, and replacing holds those fields.
	replaced             map[*page.Element]*page.Element
	replacing, calendars map[*page.Element]bool
	controls             []*Control
}

// A place is what an element inherits from those around it.
type place struct {
	form, dialog, shut      *page.Element
	group                   string
	banner, aside, disabled bool
	inControl, inDropdown   bool
	inBox                   Role
}

func newFinder(p *page.Page, live func(*html.Node) Live) *finder {
	f := &finder{
		page: p, regions: regions.Of(p), live: live, byID: map[string][]*page.Element{},
		labels: map[*page.Element]*page.Element{}, forms: map[*page.Element]*Form{},
		replaced: map[*page.Element]*page.Element{}, replacing: map[*page.Element]bool{},
		calendars: map[*page.Element]bool{},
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
		field := cmp.Or(f.withID(e.Attr("for"), e), f.firstIn(e, f.isLabelable), boxBefore(e))
		if field != nil && isComponent(field) && field.Contains(e) { // it has the id of the field inside it
			field = cmp.Or(f.firstIn(field, isField), field)
		}
		if field != nil && f.labels[field] == nil {
			f.labels[field] = e
		}
	}
	f.findWidgets()
	return f
}

// isLabelable knows a field, and a web component that holds one.
func (f *finder) isLabelable(e *page.Element) bool {
	return isField(e) || isComponent(e) && f.firstIn(e, isField) != nil
}

func isField(e *page.Element) bool { return isNativeField(e) || roleOf(e).holdsValue() }

// boxBefore returns the box to tick that a label follows, or nil.
func boxBefore(label *page.Element) *page.Element {
	if e := label.Sibling(-1); e != nil && (roleOf(e) == Checkbox || roleOf(e) == Radio) {
		return e
	}
	return nil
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
	role, inside := f.roleHere(e, at), at
	if role != "" && !f.wraps(e) {
		f.add(e, role, at)
		inside.inDropdown = at.inDropdown || role == Combobox && f.replaced[e] != nil
		inside.inControl = at.inControl || role != Combobox
		if role == Checkbox || role == Radio {
			inside.inBox = role
		}
	}
	before := len(f.controls)
	for _, child := range e.Children {
		f.walk(child, inside)
	}
	if role == "" && !at.inDropdown && roleOf(e) == "" {
		f.addScripted(e, f.controls[before:], at)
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
	if folded || hidden || isParked(e) || isSlidAway(e) {
		at.shut = cmp.Or(at.shut, e)
	}
	switch {
	case tag == atom.Form:
		at.form = e
	case tag == atom.Iframe:
		at.form, at.group = nil, ""
	case tag == atom.Label:
		at.inControl = true
	case regions.IsDialog(e):
		at.dialog = e
	case tag == atom.Fieldset || role == "group" || role == "radiogroup" || role == "listbox" || role == "tree":
		at.group = cmp.Or(f.groupName(e), at.group)
		if role == "radiogroup" && f.groupName(e) == "" {
			at.group = cmp.Or(f.textBefore(&Control{Role: Radio, Element: e, Target: e}), at.group)
		}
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

func isParked(e *page.Element) bool {
	if e.Box == nil || len(e.Children) == 0 || e.Parent == nil {
		return false
	}
	isSubmenu := e.Parent.Node.DataAtom == atom.Li && e.Parent.Box != nil
	return e.Box.X+e.Box.Width < -parkedPixels || isSubmenu && e.Box.Y+e.Box.Height < e.Parent.Box.Y-parkedPixels
}

// isSlidAway knows a panel that waits, with no height, beside the one that its tabs show.
func isSlidAway(e *page.Element) bool {
	const mostPanels = 20
	if e.Box == nil || e.Box.Height >= 1 || e.Box.Width < 1 || e.Text == "" || e.Parent == nil {
		return false
	}
	isShown := func(twin *page.Element) bool {
		return twin.Box != nil && twin.Box.Height >= 1 && twin.Box.Y == e.Box.Y && twin.Box.Width == e.Box.Width &&
			twin.Box.X != e.Box.X && twin.Box.Width == e.Parent.Box.Width
	}
	panels := e.Parent.Children
	return e.Parent.Box != nil && len(panels) <= mostPanels && slices.ContainsFunc(panels, isShown)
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

func (f *finder) add(e *page.Element, role Role, at place) *Control {
	c := &Control{
		Role: role, Element: e, Target: e, Name: cmp.Or(f.replaced[e], e).Attr("name"), Group: at.group,
		Heading: f.heading, Dialog: at.dialog, Banner: at.banner, Aside: at.aside, Closed: at.shut != nil,
		Disabled: at.disabled || has(e, "disabled") && e.Attr("disabled") != "false",
	}
	c.sharesID = len(f.byID[e.Attr("id")]) > 1
	if e.Node.DataAtom == atom.Input {
		c.Type = cmp.Or(strings.ToLower(e.Attr("type")), "text")
	}
	f.readState(c)
	f.findTarget(c, at.shut)
	f.joinForm(c, at.form)
	f.readValue(c)
	f.readChips(c)
	c.hasCalendar = c.Type == "text" && f.showsCalendar(e)
	f.name(c)
	if leadsAway(e) {
		href := e.Attr("href")
		isJump := href[0] == '#' && !strings.Contains(href, "/")
		c.Href, c.Intercepts = f.resolve(href), has(e, "onclick") || e.Attr("role") == "button" || isJump
		c.from = f.page.Source.URL
	}
	if c.Closed {
		c.Target = at.shut // until keepReachable has found what opens it
	}
	if c.Editable && c.Filled && !c.Closed && len(f.typedIn) < mostTypedIn {
		f.typedIn = append(f.typedIn, e)
	}
	f.controls = append(f.controls, c)
	return c
}

func (f *finder) readState(c *Control) {
	e := c.Element
	isLit := !isNativeField(e) && (c.Role == Checkbox || c.Role == Tab) && !has(e, "aria-checked") &&
		isNamed(e, "checked", "on", "active")
	c.Checked = f.live(e.Node).Checked || isLit || isTrue(e, "aria-checked") || isTrue(e, "aria-selected") ||
		isTrue(e, "aria-pressed")
	c.Expanded = isTrue(e, "aria-expanded") || e.Node.DataAtom == atom.Summary && has(e.Parent, "open")
	c.Required, c.Invalid = has(e, "required") || isTrue(e, "aria-required"), isTrue(e, "aria-invalid")
	c.Toggles = e.Node.DataAtom == atom.Summary || slices.ContainsFunc(e.Node.Attr, func(a html.Attribute) bool {
		opens := strings.HasSuffix(a.Key, "-toggle") && slices.Contains(toggled, a.Val)
		return opens || a.Key == "aria-expanded" || a.Key == "aria-haspopup" || a.Key == "popovertarget"
	})
}

// toggled are the parts that a toggle attribute may name, and that only show or hide.
var toggled = []string{"dropdown", "collapse", "tab", "pill", "modal", "offcanvas", "popover"}

// findTarget finds what to click for a field that is not drawn itself.
func (f *finder) findTarget(c *Control, shut *page.Element) {
	e, label := c.Element, f.labels[c.Element]
	isBox := c.Role == Checkbox || c.Role == Radio || c.Role == File
	if isBox {
		c.Caption = label
	}
	switch {
	case isBox && label != nil && !label.Hidden && (shut == e || isTiny(e) && (shut == nil || !shut.Contains(label))):
		c.Target, c.Closed = label, false
	case c.Role == File:
		c.Closed = c.Closed && shut != e
	case isBox && e.Box != nil && isTiny(e) && shut == nil && e.Parent.Text == "" && !isTiny(e.Parent):
		c.Target = e.Parent // a switch that is drawn round its input
	case shut == nil && c.Role == Combobox && roleOf(e) == Button && hostNamed(e, "select") != nil:
		c.Target = hostNamed(e, "select")
	case shut == nil && (c.Role == Combobox || e.Node.DataAtom == atom.Textarea):
		c.Target = faceOf(e)
	}
}

func (f *finder) readValue(c *Control) {
	e, live := c.Element, f.live(c.Element.Node)
	switch {
	case c.Role == Select:
		c.Options, c.Multiple = f.choicesOf(e), has(e, "multiple")
		for _, choice := range c.Options {
			if value, given := page.LookupAttr(choice.Element.Node, "value"); choice.Selected {
				c.Value, c.Filled = choice.Label, value != "" || !given
			}
		}
	case c.Role == File:
		c.Filled = live.Filled
	case c.Role == Slider:
		c.Value = cmp.Or(e.Attr("aria-valuenow"), live.Value, f.tipOf(e))
		c.Filled = c.Value != ""
	case f.calendars[e]:
		c.Type = "date"
	case c.Role != Textbox && c.Role != Combobox:
	case c.Role == Textbox && c.Target != e:
		c.Value, c.Filled, c.Editable = c.Target.Text, c.Target.Text != "", true
	case isNativeField(e):
		c.Value, c.Filled, c.Editable = live.Value, live.Filled, !has(e, "readonly")
	default:
		c.Value, c.Filled, c.Editable = e.Text, e.Text != "", c.Role == Textbox && roleOf(e) != Button
	}
	if c.Role == Combobox {
		f.readDropdown(c)
	}
}

func (f *finder) choicesOf(list *page.Element) (choices []Choice) {
	for _, option := range f.page.Subtree(list) {
		if option.Node.DataAtom == atom.Option && !has(option, "disabled") {
			label := clip.Line(cmp.Or(option.Attr("label"), option.Text), buttonBytes)
			choices = append(choices, Choice{Label: label, Selected: f.live(option.Node).Selected, Element: option})
		}
	}
	return choices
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
	if e.Node.DataAtom == atom.Body { // an editor in a frame of its own
		form = nearest(e, e.Depth, func(outer *page.Element) bool { return outer.Node.DataAtom == atom.Form })
	}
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
