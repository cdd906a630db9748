package controls

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// name gives a control its words, and what they mean.
func (f *finder) name(c *Control) {
	// A glyph of an icon font is no word.
	label := strings.TrimFunc(f.labelOf(c), func(r rune) bool {
		return unicode.In(r, unicode.Co, unicode.Cf, unicode.Z)
	})
	isPicture := false
	if c.IsField() && c.Role != Checkbox && c.Role != Radio && saysNothing(label) {
		label = cmp.Or(f.itemLabel(c.Element), label)
	}
	if label == "" && !c.Editable {
		label, isPicture = cmp.Or(f.iconName(c.Element), f.pictureOf(c.Element)), true
	}
	c.Label, c.Row = clip.Line(label, buttonBytes), rowOf(c.Element)
	c.Hints, c.Means, c.Private = f.hintsOf(c), meaningOf(c), privateOf(c)
	if isPicture && c.Dialog == nil && !c.Banner {
		c.Means &^= Close // a cross in a row deletes it
	}
	if c.Group == "" && (c.Role == Radio || c.Role == Checkbox) {
		c.Group = f.questionOver(c)
	}
	if c.Private == Password {
		c.Value = ""
	}
}

// labelOf follows the order in which a screen reader names a control, and then
// takes what a sighted person would.
func (f *finder) labelOf(c *Control) string {
	e, spoken := c.Element, f.ariaName(c.Element)
	plain := cmp.Or(f.replaced[e], e)
	if c.Role == Combobox {
		spoken = cmp.Or(f.nameWithoutValue(e), spoken)
	}
	if c.Role == Checkbox && spoken == "" && f.labelText(e) == "" && e.Text == "" && isInHead(e) {
		return "Select all"
	}
	if c.Role == Combobox && spoken == c.Value || f.calendars[e] {
		spoken = ""
	}
	if c.IsSlider() && onlyNamesKind(spoken) {
		spoken = cmp.Or(f.labelText(e), f.hostLabel(c), f.textBefore(c), spoken)
	}
	if c.IsField() && (spoken == "" && f.labelText(e) == "" || roleOf(e) == Button) {
		spoken = cmp.Or(f.hostLabel(c), spoken)
	}
	if plain != e {
		spoken = cmp.Or(f.labelText(plain), f.ariaName(plain), f.textBefore(c), spoken)
	}
	switch label := cmp.Or(spoken, f.labelText(e)); {
	case label != "":
		return label
	case f.calendars[e]:
		return cmp.Or(f.textBefore(c), "calendar")
	case c.Role == Combobox && !isNativeField(e):
		return cmp.Or(f.textBefore(c), e.Text, tooltipOf(e))
	case isNativeField(e) && c.Role != Button || c.Role == Textbox || c.Role == Slider:
		name := strings.Join(lang.Split(cmp.Or(c.Name, plain.Attr("id"))), " ")
		return cmp.Or(f.textBeside(c), e.Attr("placeholder"), e.Attr("title"), name)
	case c.Type != "":
		return cmp.Or(e.Attr("value"), e.Attr("alt"), e.Attr("title"), c.Type)
	case c.Role == Option:
		return cmp.Or(f.seenText(e), f.iconName(e))
	case c.Role == Checkbox || c.Role == Radio:
		return cmp.Or(e.Text, f.iconName(e), f.textBeside(c))
	}
	return cmp.Or(e.Text, f.iconName(e))
}

// saysNothing knows a label that is empty, a mere sign, or a prompt such as "please enter".
func saysNothing(label string) bool {
	return !slices.ContainsFunc(lang.Split(label), func(word string) bool {
		return !wording.Among(prompts+"enter input a an ", word)
	})
}

// itemLabel returns the label of the item of a form that e is the first field of, however deep it is wrapped.
func (f *finder) itemLabel(e *page.Element) string {
	const levels, mostBefore = 14, 80
	for item := e.Parent; item != nil && e.Depth-item.Depth <= levels && e.Index-item.Index < mostBefore; {
		for _, before := range slices.Backward(f.page.Elements[item.Index:e.Index]) {
			switch {
			case before.Hidden || before.Contains(e):
			case isField(before):
				return ""
			case before.Node.DataAtom == atom.Label && before.Text != "":
				if own := f.withID(before.Attr("for"), before); own != nil && !item.Contains(own) {
					return ""
				}
				return before.Text
			}
		}
		item = item.Parent
	}
	return ""
}

// onlyNamesKind knows a name such as "slider between 0 and 100", which says nothing of what it is for.
func onlyNamesKind(name string) bool {
	return name != "" && !slices.ContainsFunc(lang.Split(name), func(word string) bool {
		return !wording.IsNumeral(word) && !wording.IsFiller(word) &&
			!wording.Among(" between value handle start end group radio segmented control ", word)
	})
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

// nameWithoutValue leaves out what a dropdown tells screen readers of its value along with its label.
func (f *finder) nameWithoutValue(e *page.Element) string {
	var parts []string
	for _, id := range strings.Fields(e.Attr("aria-labelledby")) {
		source := f.withID(id, e)
		if source == nil || e.Contains(source) || source.Contains(e) {
			continue
		}
		parts = append(parts, f.seenText(source))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// seenText leaves out the words that only screen readers get, if there are others.
func (f *finder) seenText(e *page.Element) string {
	if f.firstIn(e, func(inner *page.Element) bool { return inner.Text != "" && isSpeck(inner) }) == nil {
		return e.Text
	}
	return cmp.Or(page.TextWithout(e.Node, func(n *html.Node) bool {
		inner := f.page.Element(n)
		return inner != nil && inner != e && (isSpeck(inner) || inner.Hidden)
	}), e.Text)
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
	if e.Attr("role") == "switch" { // its label may also say how it stands
		return cmp.Or(page.TextWithout(label.Node, func(n *html.Node) bool {
			return page.Attr(n, "aria-hidden") == "true"
		}), label.Text)
	}
	return label.Text
}

// textBeside returns the words before a field, or after a box to tick.
func (f *finder) textBeside(c *Control) string {
	if c.Role == Checkbox || c.Role == Radio {
		after, _ := f.textNextTo(c, func(n *html.Node) *html.Node { return n.NextSibling })
		return cmp.Or(after, f.textBefore(c))
	}
	text, isLabel := f.textNextTo(c, previous)
	prompt, _, _ := strings.Cut(strings.ToLower(c.Element.Attr("placeholder")), " ")
	if prompt != "" && !isLabel && !wording.Among(prompts, prompt) {
		return ""
	}
	return text
}

// prompts open the placeholder of a list.
const prompts = " select pick choose please "

func previous(n *html.Node) *html.Node { return n.PrevSibling }

func (f *finder) textBefore(c *Control) string {
	text, _ := f.textNextTo(c, previous)
	return text
}

// textNextTo returns the nearest words on one side of a field, and whether they are marked up as a label.
func (f *finder) textNextTo(c *Control, next func(*html.Node) *html.Node) (text string, isLabel bool) {
	const mostSiblings, wrapped = 12, 8
	levels := 3
	if !isNativeField(c.Element) || c.Target != c.Element || c.Element.Attr("role") != "" || len(f.hostsOf(c)) > 0 {
		levels = wrapped // a widget is wrapped in many boxes
	}
	for e := c.Target; e.Parent != nil && c.Target.Depth-e.Depth < wrapped &&
		e.Node.DataAtom != atom.Form; e = e.Parent {
		for n, seen := next(e.Node), 0; n != nil && seen < mostSiblings; n, seen = next(n), seen+1 {
			sibling, text := f.page.Element(n), ""
			switch {
			case sibling == nil:
				text = page.Text(n)
			case f.isPartOfWidget(sibling, c):
			case len(sibling.Text) > buttonBytes/2 || f.firstIn(sibling, isControl) != nil && !isLabelLike(sibling):
				return "", false
			default:
				text = sibling.Text
			}
			if text != "" && (!c.IsSlider() || lang.Count(strings.Map(dropDigit, text)) > 0) {
				isLabel = strings.HasSuffix(text, ":") || sibling != nil && isLabelLike(sibling)
				if !isLabel && c.Target.Depth-e.Depth >= levels {
					return "", false
				}
				return text, isLabel
			}
		}
	}
	return "", false
}

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}

func isLabelLike(e *page.Element) bool {
	tag := e.Node.DataAtom
	holdsField := slices.ContainsFunc(e.Children, isNativeField)
	return !holdsField && (slices.Contains([]atom.Atom{atom.Label, atom.Legend, atom.Th, atom.Dt}, tag) ||
		isNamed(e, "label"))
}

// isPartOfWidget knows what stands between a field and its label: a toolbar, another handle, the chosen value.
func (f *finder) isPartOfWidget(e *page.Element, c *Control) bool {
	switch {
	case e.Hidden && e.Node.DataAtom != atom.Label && (!c.Element.Hidden || has(e, "hidden")) || f.replacing[e]:
		return true
	case slices.ContainsFunc(c.Chips, func(chip Chip) bool { return e.Contains(chip.Element) }):
		return true
	case c.IsSlider():
		return e.Text == "" || f.firstIn(e, func(inner *page.Element) bool { return roleOf(inner) == c.Role }) != nil
	case c.Element.Attr("role") == "spinbutton" || c.Type == "number":
		isOther := func(inner *page.Element) bool { return roleOf(inner).holdsValue() }
		return len(e.Text) <= len("−") && f.firstIn(e, isControl) != nil && f.firstIn(e, isOther) == nil
	case c.Role == Combobox:
		return isNamed(e, "placeholder", "value", "selection", "selected")
	case isNamed(e, "placeholder", "prefix"):
		return true
	}
	return c.IsLongText() && (strings.Contains(e.Node.Data+e.Attr("role"), "toolbar") || isNamed(e, "toolbar"))
}

// questionOver returns the words that open the block in which a box stands with others.
func (f *finder) questionOver(c *Control) string {
	for e := c.Element; e.Parent != nil && c.Element.Depth-e.Depth < 5 && e.Node.DataAtom != atom.Form; e = e.Parent {
		first := e.Parent.Children[0]
		text := clip.Line(first.Text, buttonBytes)
		if first == e || text == "" || text == c.Label || f.firstIn(first, isControl) != nil {
			continue
		}
		if isLabelLike(first) && f.withID(first.Attr("for"), first) == nil && len(text) < buttonBytes/2 {
			return text
		}
	}
	return ""
}

// askQuestions gives boxes and toggle buttons that stand together the label that stands before them all.
func (f *finder) askQuestions() {
	const levels = 10
	for from, to := 0, 0; from < len(f.controls); from = max(to, from+1) {
		first := f.controls[from]
		isLike := func(c *Control) bool {
			isChoice := c.Role == Radio || c.Role == Checkbox || has(c.Element, "aria-pressed")
			return isChoice && c.Group == "" && c.Role == first.Role && c.Element.Depth == first.Element.Depth
		}
		if from+1 == len(f.controls) || !isLike(first) || !isLike(f.controls[from+1]) {
			continue
		}
		block := first.Element.CommonAncestor(f.controls[from+1].Element)
		for to = from; to < len(f.controls) && isLike(f.controls[to]) && block.Contains(f.controls[to].Element); {
			to++
		}
		if first.Element.Depth-block.Depth > levels || !strings.HasPrefix(block.Text, first.Label) && !isRating(block) {
			continue
		}
		question, isLabel := f.textNextTo(&Control{Role: Radio, Element: block, Target: block}, previous)
		for _, c := range f.controls[from:to] {
			if isLabel || wording.Among(" group toolbar ", block.Attr("role")) {
				c.Group = question
			}
		}
	}
}

// labelOver returns the label that stands just before the box of e, and is for no other field; or else nil.
func (f *finder) labelOver(e *page.Element) *page.Element {
	const levels = 4
	for box := e; box != nil && e.Depth-box.Depth <= levels && strings.HasPrefix(box.Text, e.Text); box = box.Parent {
		label := box.Sibling(-1)
		if label != nil && label.Node.DataAtom == atom.Label && label.Text != "" &&
			f.withID(label.Attr("for"), label) == nil && f.firstIn(label, isControl) == nil {
			return label
		}
	}
	return nil
}

func (f *finder) groupName(e *page.Element) string {
	for _, child := range e.Children {
		if child.Node.DataAtom == atom.Legend {
			return clip.Line(child.Text, buttonBytes)
		}
	}
	name := f.ariaName(e)
	if onlyNamesKind(name) {
		name = cmp.Or(f.itemLabel(e), name)
	}
	return clip.Line(name, buttonBytes)
}

// rowOf returns the text of the nearest repeated unit that says more than the element.
func rowOf(e *page.Element) string {
	if row := rowElement(e); row != nil {
		return clip.Line(spaced(row), rowBytes)
	}
	return ""
}

// spaced keeps the cells of a row apart where they are components, whose words run together.
func spaced(row *page.Element) string {
	if !isComponent(row) && row.Node.DataAtom != atom.Slot || !slices.ContainsFunc(row.Children, holdsCells) {
		return row.Text
	}
	var cells []string
	for _, child := range row.Children {
		if child.Text != "" && !child.Hidden {
			cells = append(cells, spaced(child))
		}
	}
	return strings.Join(cells, " ")
}

func holdsCells(e *page.Element) bool {
	return IsCell(e) || e.Node.DataAtom == atom.Slot && slices.ContainsFunc(e.Children, IsCell)
}

func rowElement(inner *page.Element) *page.Element {
	for e := inner.Parent; e != nil && len(e.Text) <= 2*rowBytes; e = e.Parent {
		switch tag := e.Node.DataAtom; {
		case tag == atom.Table || tag == atom.Nav || tag == atom.Form && len(e.Text) > buttonBytes:
			return nil
		case tag == atom.Ul || tag == atom.Ol:
			if len(e.Text) > buttonBytes { // a shorter list may be a row's tools
				return nil
			}
		case tag == atom.Td || e.Hidden || !saysMore(e, inner):
		case isRow(e):
			return e
		}
	}
	return nil
}

// saysMore reports whether e has words beside those of inner and of the buttons next to it.
func saysMore(e, inner *page.Element) bool {
	if inner.Hidden {
		return e.Text != ""
	}
	own := 0
	for _, child := range e.Children {
		if !isTool(child) && child != inner {
			return len(e.Text) > len(inner.Text)
		}
		own += len(child.Text) + 1
	}
	return len(e.Text) > own
}

// isTool knows a button, and a box that has no words but those of buttons.
func isTool(e *page.Element) bool {
	own := 0
	for _, child := range e.Children {
		if !isTool(child) {
			return roleOf(e) == Button
		}
		own += len(child.Text) + 1
	}
	return roleOf(e) == Button || len(e.Text) <= own
}

// isRow reports whether e is one of a list's units, by its tag or because the next is like it.
func isRow(e *page.Element) bool {
	isTwin := func(twin *page.Element) bool {
		if twin != nil && isComponent(e) && len(e.Classes)+len(twin.Classes) == 0 {
			return twin.Node.Data == e.Node.Data
		}
		return twin != nil && twin.Node.Data == e.Node.Data && len(e.Classes) > 0 && len(twin.Classes) > 0 &&
			twin.Classes[0] == e.Classes[0] && (len(twin.Classes) == 1 || len(e.Classes) == 1 ||
			twin.Classes[1] == e.Classes[1])
	}
	tag, role := e.Node.DataAtom, e.Attr("role")
	return tag == atom.Tr || tag == atom.Li || tag == atom.Article || role == "row" || role == "listitem" ||
		isTwin(e.Sibling(1)) || isTwin(e.Sibling(-1))
}

func isControl(e *page.Element) bool { return roleOf(e) != "" }
