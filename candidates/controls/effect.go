package controls

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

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
	if !c.Editable || c.Private != "" || c.Type == "email" || c.Type == "tel" || e.Node.DataAtom == atom.Textarea && c.Role != Combobox {
		return false
	}
	if c.Type == "search" || e.Attr("role") == "searchbox" || slices.Contains([]string{"q", "s", "query", "keywords"}, c.Name) {
		return true
	}
	for outer := e; outer != nil; outer = outer.Parent {
		if outer.Attr("role") == "search" || outer.Node.Data == "search" {
			return true
		}
	}
	named := Mentions(c.Label+" | "+c.Name+" | "+e.Attr("id")+" | "+e.Attr("placeholder"))&Search != 0
	return named || c.Form != nil && c.Form.count(isEditable) == 1 && c.Form.count(func(b *Control) bool { return b.Submits && b.Means&Search != 0 }) > 0
}

func isEditable(c *Control) bool { return c.Editable }

func effectOf(c *Control) Effect {
	switch {
	case c.Editable:
		return effectOfEnter(c)
	case c.IsField() || c.Role == Option && c.Href == "" && !c.Submits && c.Means&Danger == 0:
		return Adjusts
	case c.Banner && c.Means&(Accept|Decline|Close) != 0 && (c.Form == nil || c.Form.count(isEditable) == 0):
		return Consents
	case c.Submits && !c.Toggles:
		return c.Form.effect(c)
	case declaresWrite(c.Element):
		return Commits
	case c.Href != "":
		return effectOfLink(c)
	case c.Role == Tab || c.Element.Node.DataAtom == atom.Summary:
		return Adjusts
	case c.Means&Danger != 0:
		return Commits
	case c.Means&Search != 0:
		return Searches
	case c.Toggles || c.opensMenu || c.Means&(Close|More|Next|Back|View|SignIn) != 0 || isNumber(c.Label):
		return Adjusts
	}
	return Commits
}

func isNumber(label string) bool {
	return label != "" && len(label) < 4 && strings.Trim(label, "0123456789") == ""
}

func effectOfEnter(field *Control) Effect {
	switch {
	case field.Form != nil && field.Form.DefaultButton() != nil:
		return field.Form.effect(field.Form.DefaultButton())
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

// effectOfLink trusts a link to only read, unless it is worded or addressed
// as an order, or carries a token against forgery.
func effectOfLink(c *Control) Effect {
	link, err := url.Parse(c.Href)
	if err != nil || Commands(link) {
		return Commits
	}
	document := strings.HasSuffix(link.Path, ".html") && link.RawQuery == "" && !c.Intercepts
	if c.Means&Destroy != 0 && len(strings.Fields(c.Label)) <= 4 && !document {
		return Commits
	}
	return Navigates
}

// Commands reports whether an address is worded as an order, or carries a token against forgery.
func Commands(address *url.URL) bool {
	for segment := range strings.SplitSeq(address.Path, "/") {
		if Means(strings.TrimSuffix(segment, ".php"))&Destroy != 0 {
			return true
		}
	}
	for name, values := range address.Query() {
		name = strings.ToLower(name)
		token := slices.ContainsFunc([]string{"csrf", "xsrf", "nonce", "sectok", "sesskey", "authenticity"}, func(word string) bool { return strings.Contains(name, word) })
		verb := slices.Contains([]string{"action", "do", "op", "cmd", "_method"}, name)
		if token && values[0] != "" || Means(name)&Destroy != 0 || verb && Mentions(values[0])&Destroy != 0 {
			return true
		}
	}
	return false
}

// DefaultButton returns the button that the Enter key presses, or nil.
func (f *Form) DefaultButton() *Control {
	if i := slices.IndexFunc(f.Controls, func(c *Control) bool { return c.Submits && !c.Toggles }); i >= 0 {
		return f.Controls[i]
	}
	return nil
}

func (f *Form) count(fits func(*Control) bool) (n int) {
	for _, c := range f.Controls {
		if fits(c) {
			n++
		}
	}
	return n
}

func (f *Form) effect(button *Control) Effect {
	switch {
	case button.Means&Destroy != 0 && button.Submits:
	case f.signsIn(button):
		return SignsIn
	case f.searches(button):
		return Searches
	}
	return Commits
}

// signsIn wants the shape of a sign-in and a sign that it is one, since
// signing up and closing an account can have the same shape.
func (f *Form) signsIn(button *Control) bool {
	purposes := ""
	for _, c := range f.Controls {
		purposes += " " + strings.ToLower(c.Element.Attr("autocomplete"))
	}
	passwords := f.count(func(c *Control) bool { return c.Private == Password })
	names := f.count(isEditable) - passwords
	if passwords > 1 || names > 1 || names+passwords == 0 || strings.Contains(purposes, "new-password") {
		return false
	}
	if button.Submits && button.Means&SignIn != 0 {
		return true
	}
	addressed := Mentions(f.Element.Attr("action")+" | "+f.Element.Attr("id"))&SignIn != 0
	declared := passwords == 1 && names == 1 && strings.Contains(purposes, "current-password")
	plain := !button.Submits || button.Means&(Next|Submit) != 0 || button.Means&Danger == 0 && button == f.DefaultButton() && passwords == 1
	return (addressed || declared) && plain
}

func (f *Form) searches(button *Control) bool {
	personal := func(c *Control) bool {
		return c.Private != "" || c.Role == File || c.Type == "email" || c.Type == "tel" || c.Element.Node.DataAtom == atom.Textarea && c.Role != Combobox
	}
	method := strings.ToLower(f.Element.Attr("method") + button.Element.Attr("formmethod"))
	reads, boxes := !strings.Contains(method, "post"), f.count((*Control).IsSearchBox)
	switch {
	case f.count(personal) > 0:
		return false
	case !button.Submits:
		return boxes > 0 && boxes == f.count(isEditable)
	case button.Means&Search != 0:
		return true
	case button.Means&Filter != 0:
		return reads || boxes > 0
	}
	harmless := button.Means&Danger == 0 || button.Means&Submit != 0
	return reads && harmless && boxes > 0 && boxes == f.count(isEditable) && button == f.DefaultButton()
}
