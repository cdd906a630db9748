package controls

import (
	"strings"

	"github.com/dowse/dowse/page"
)

// A Form holds the controls that are submitted together.
type Form struct {
	Element  *page.Element
	Controls []*Control
	Default  *Control // the button that the Enter key presses, or nil

	editables, passwords, searchBoxes int
	personal                          bool // it has a field that no search needs
	saysSearch, saysSignIn            bool
	newPassword, currentPassword      bool
}

// survey notes the form's shape, once all of its controls are known.
func (f *Form) survey() {
	f.saysSignIn = Mentions(f.Element.Attr("action")+" | "+f.Element.Attr("id"))&SignIn != 0
	for _, c := range f.Controls {
		if c.Submits && !c.Toggles && f.Default == nil {
			f.Default = c
		}
		if c.Editable {
			f.editables++
		}
		if c.Private == Password {
			f.passwords++
		}
		purpose := strings.ToLower(c.Element.Attr("autocomplete"))
		f.newPassword = f.newPassword || strings.Contains(purpose, "new-password")
		f.currentPassword = f.currentPassword || strings.Contains(purpose, "current-password")
		f.personal, f.saysSearch = f.personal || c.isPersonal(), f.saysSearch || c.Submits && c.Means&Search != 0
	}
	for _, c := range f.Controls {
		if c.IsSearchBox() {
			f.searchBoxes++
		}
	}
}

func (c *Control) isPersonal() bool {
	return c.Private != "" || c.Role == File || c.Type == "email" || c.Type == "tel" || c.IsLongText()
}

// effect is that of submitting by a button or, where the form has none, from a field.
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

// signsIn needs both the fields of a sign-in and some further evidence, since
// forms that sign up or close an account can have the same fields.
func (f *Form) signsIn(button *Control) bool {
	names := f.editables - f.passwords
	if f.passwords > 1 || names > 1 || f.editables == 0 || f.newPassword {
		return false
	}
	if button.Submits && button.Means&SignIn != 0 {
		return true
	}
	declared := f.passwords == 1 && names == 1 && f.currentPassword
	plain := !button.Submits || button.Means&(Next|Submit) != 0 ||
		button.Means&Danger == 0 && button == f.Default && f.passwords == 1
	return f.saysSignIn && plain || declared && (!button.Submits || button.Means&Next != 0)
}

func (f *Form) searches(button *Control) bool {
	reads := !strings.Contains(strings.ToLower(f.Element.Attr("method")+button.Element.Attr("formmethod")), "post")
	onlyQueries := f.searchBoxes > 0 && f.searchBoxes == f.editables
	switch {
	case f.personal:
		return false
	case !button.Submits:
		return onlyQueries
	case button.Means&Search != 0:
		return true
	case button.Means&Filter != 0:
		return reads || f.searchBoxes > 0
	}
	return reads && onlyQueries && button == f.Default && button.Means&spends == 0
}
