package controls

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// An Effect says what using a control does.
type Effect string

// The effects. Only Commits cannot be taken back.
const (
	Adjusts   Effect = "adjusts" // changes what the page shows or holds
	Navigates Effect = "navigates"
	Searches  Effect = "searches"
	SignsIn   Effect = "signs_in"
	Consents  Effect = "consents" // answers a notice about cookies
	Commits   Effect = "commits"  // pays, sends or deletes, or is not known not to
)

// Private names a kind of field that takes only a value given for it.
type Private string

// The private kinds.
const (
	Password Private = "password"
	Card     Private = "card"
	Identity Private = "identity"
)

// PrivateKind returns the kind of private value that a name or label asks for, or "".
func PrivateKind(name string) Private {
	switch mentions := Mentions(name); {
	case mentions&passwordWord != 0:
		return Password
	case mentions&cardWord != 0:
		return Card
	case mentions&identityWord != 0:
		return Identity
	}
	return ""
}

func privateOf(c *Control) Private {
	switch purpose := strings.ToLower(c.Element.Attr("autocomplete")); {
	case c.Role != Textbox:
		return ""
	case strings.Contains(purpose, "cc-") && !strings.Contains(purpose, "name"):
		return Card
	case c.Type == "password" || strings.Contains(purpose, "password") || strings.Contains(purpose, "one-time-code"):
		return Password
	}
	return PrivateKind(c.Label + " | " + c.Name)
}

func meaningOf(c *Control) Meaning {
	return Means(c.Label) | Mentions(c.Label)&Danger
}

// IsSearchBox reports whether the control is a field for a query.
func (c *Control) IsSearchBox() bool {
	e := c.Element
	if !c.Editable || c.isPersonal() {
		return false
	}
	isQuery := slices.Contains([]string{"q", "s", "query", "keywords"}, c.Name)
	if c.Type == "search" && c.Role != Combobox || e.Attr("role") == "searchbox" || isQuery {
		return true
	}
	for outer := e; outer != nil; outer = outer.Parent {
		if outer.Attr("role") == "search" || outer.Node.Data == "search" {
			return true
		}
	}
	names := c.Label + " | " + c.Name + " | " + e.Attr("placeholder")
	if c.Role != Combobox || !has(e, "aria-labelledby") { // a widget may name its input for searching its own list
		names += " | " + e.Attr("id")
	}
	named := Mentions(names)&Search != 0
	return named || c.Form != nil && c.Form.editables == 1 && c.Form.saysSearch
}

func effectOf(c *Control) Effect {
	switch {
	case c.Editable:
		return effectOfEnter(c)
	case c.IsField() || c.Role == Option && c.Href == "" && !c.Submits && c.Means&Danger == 0:
		return Adjusts
	case c.Banner && c.Means&(Accept|Decline|Close) != 0 && (c.Form == nil || c.Form.editables == 0):
		return Consents
	case c.Submits && !c.Toggles:
		return c.Form.effect(c)
	case declaresWrite(c.Element):
		return Commits
	case c.Href != "":
		return effectOfLink(c)
	case c.Scripted && HeadsColumn(c) && isHead(c.Element):
		return Adjusts
	case c.Scripted && isRow(c.Element) && !isItem(c.Element) && c.Element.Text != "" && !startsWithVerb(c):
		return Adjusts // a row opens; the words in it are no orders
	case c.Role == Tab || c.Element.Node.DataAtom == atom.Summary:
		return Adjusts
	case c.Means&Danger != 0:
		return Commits
	case c.Means&Search != 0:
		return Searches
	case c.Toggles || c.opensMenu || c.Means&(Close|More|Next|Back|View|SignIn) != 0 || isNumber(c.Label) ||
		c.Page > 0 || namesPlace(c):
		return Adjusts
	}
	return Commits
}

func startsWithVerb(c *Control) bool {
	terms := wording.Read(c.Label)
	return len(terms) == 0 || terms[0].Senses.Meets(wording.Verbs()) && c.Row == "" || c.Means&Danger != 0 &&
		c.Row == ""
}

// IsCommand reports whether a label opens with a verb, as "Close" does and "Closed" does not.
func IsCommand(label wording.Terms) bool {
	return len(label) > 0 && label[0].Senses.Meets(wording.Verbs()) && !strings.HasSuffix(label[0].Word, "ed") &&
		!strings.HasSuffix(label[0].Word, "s")
}

// namesPlace knows a button that is labelled as a part of the application, such as "Users" or "Appearance".
func namesPlace(c *Control) bool {
	terms := wording.Read(c.Label)
	isKnown := len(terms) > 0 && len(terms) <= 3 && len(terms.Strange()) == 0 && terms.Senses() != wording.Senses{}
	isVerb := func(t wording.Term) bool { return t.Senses.Meets(wording.Verbs()) && !t.Senses.Meets(wording.Places()) }
	return isKnown && !slices.ContainsFunc(terms, isVerb) && !terms.Mean("delete", "confirmation") &&
		(c.Aside || terms.Senses().Meets(wording.Places()))
}

func isNumber(label string) bool {
	return label != "" && len(label) < 4 && strings.Trim(label, "0123456789") == ""
}

func effectOfEnter(field *Control) Effect {
	switch {
	case field.Form != nil && field.Form.Default != nil:
		return field.Form.effect(field.Form.Default)
	case field.Form != nil:
		return field.Form.effect(field)
	case field.IsSearchBox():
		return Searches
	}
	return Commits
}

// declaresWrite knows the attributes with which common libraries turn a click into a write.
func declaresWrite(e *page.Element) bool {
	for _, a := range e.Node.Attr {
		name := strings.TrimPrefix(a.Key, "data-")
		switch name {
		case "method", "turbo-method":
			if !strings.EqualFold(a.Val, "get") {
				return true
			}
		case "confirm", "turbo-confirm", "hx-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete":
			return true
		}
	}
	return false
}
