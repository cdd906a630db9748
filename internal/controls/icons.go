package controls

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// pictures says what the usual pictures on buttons stand for. A verb stands for itself.
var pictures = func() map[string]string {
	table := map[string]string{}
	for meaning, names := range map[string]string{
		"delete": "trash bin trashcan garbage", "edit": "pencil pen", "settings": "gear cog cogs wrench",
		"more": "ellipsis kebab dots overflow", "menu": "bars hamburger burger", "add": "plus",
		"search": "magnifier magnify magnifying loupe", "close": "x times xmark cross",
		"like": "heart", "notifications": "bell", "account": "user person avatar", "mail": "envelope",
		"save": "floppy", "view": "eye", "language": "globe translate", "confirm": "check checkmark tick",
		"expand": "chevron caret", "copy": "clone", "decrease": "minus", "previous": "prev",
	} {
		for name := range strings.FieldsSeq(names + " " + meaning) {
			table[name] = meaning
		}
	}
	for verb := range strings.FieldsSeq("remove star reply forward send share download upload print refresh next " +
		"back home help info lock unlock pin flag archive bookmark filter sort calendar cart play pause stop undo " +
		"redo bold italic underline link logout login rename move comment tag favorite attach export import") {
		table[verb] = verb
	}
	return table
}()

// tooltipOf returns the words that show when the mouse rests on e.
func tooltipOf(e *page.Element) string {
	for _, a := range e.Node.Attr {
		isTip := strings.HasPrefix(a.Key, "data-") && (strings.HasSuffix(a.Key, "title") ||
			strings.HasSuffix(a.Key, "tip") || strings.HasSuffix(a.Key, "tooltip-content"))
		if (isTip || a.Key == "title") && a.Val != "" && a.Val != "true" {
			return a.Val
		}
	}
	return ""
}

// iconName returns what the markup says in words about a control that shows none.
func (f *finder) iconName(e *page.Element) string {
	for _, inner := range f.page.Subtree(e) {
		if inner != e && has(inner, "hidden") && len(inner.Children) > 1 {
			break // its menu
		}
		if name := cmp.Or(inner.Attr("alt"), inner.Attr("aria-label"), tooltipOf(inner)); name != "" {
			return name
		}
		if inner.Node.Data == "title" {
			return page.RawText(inner.Node)
		}
		if inner.Hidden && !e.Hidden && len(inner.Children) == 0 && inner.Text != "" {
			return inner.Text // for screen readers
		}
	}
	return ""
}

// pictureOf returns what a control's picture stands for, by the names of its classes, symbols and files.
func (f *finder) pictureOf(e *page.Element) string {
	const mostParts = 6
	inside, vague := f.page.Subtree(e), ""
	for _, inner := range inside[:min(len(inside), mostParts)] {
		file := path.Base(cmp.Or(inner.Attr("src"), inner.Attr("xlink:href")))
		if inner.Node.Data == "use" {
			file += " " + inner.Attr("href")
		}
		names := []string{inner.Attr("class"), inner.Attr("data-icon"), inner.Attr("data-testid"), inner.Attr("id")}
		if isComponent(inner) {
			names = append(names, inner.Attr("name"), inner.Attr("icon"))
		}
		for _, word := range lang.Split(strings.Join(names, " ") + " " + file) {
			switch meaning := pictures[word]; {
			case meaning == "" || word == "link" || word == "info": // these two also name a button's style
			case word == "view" && namesPart(inner):
			case word == "menu" && roleOf(e) == "": // so is every part of one
			case word == "x" || meaning == "expand" || meaning == "menu":
				vague = cmp.Or(vague, meaning)
			default:
				return meaning
			}
		}
	}
	return vague
}

// namesPart knows the classes in which "view" is a widget, as in "tree-view-item", and no picture.
func namesPart(e *page.Element) bool { return isNamed(e, "tree", "select", "list", "grid", "scroll") }

// isNamed reports whether one of the words is in e's classes, or in its tag if it is a web component.
func isNamed(e *page.Element, words ...string) bool {
	names := e.Attr("class")
	if isComponent(e) {
		names += " " + e.Node.Data
	}
	return names != "" && slices.ContainsFunc(lang.Split(names), func(word string) bool {
		return slices.Contains(words, word)
	})
}

// hintsOf gathers what else than its label says what a control is for.
func (f *finder) hintsOf(c *Control) string {
	e := c.Element
	hints := []string{tooltipOf(e), c.Name, e.Attr("id")}
	if c.IsField() {
		hints = append(hints, e.Attr("placeholder"), e.Attr("data-placeholder"), e.Attr("autocomplete"),
			f.textBefore(c))
	} else {
		hints = append(hints, f.pictureOf(e), f.iconName(e), e.Text)
	}
	return strings.Join(slices.DeleteFunc(hints, func(hint string) bool { return hint == "" || hint == c.Label }),
		" | ")
}
