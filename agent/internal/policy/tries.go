package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// mayTry reports whether a control may be used only to see where it leads. With --yes nothing else would stop a try
// that acts.
func (t *Task) mayTry(s Scene, c *controls.Control) bool {
	document, _, _ := strings.Cut(c.Href, "#")
	leaves := c.Href != "" && !strings.HasPrefix(s.URL+"#", document+"#")
	switch label := wording.Read(c.Label); {
	case t.followed[wayKey(s, c)], c.Href != "" && slices.Contains(t.visited, c.Href), leaves && !t.mayLeave():
		return false
	case leaves && hostOf(c.Href) != hostOf(s.URL) && t.scout.HasSeenAny() &&
		label.Essence().Cover(wording.Read(t.expand(t.Intent().Text))) < 0.5:
		return false
	case c.Editable, c.Banner, c.Expanded, label.Mean("sign out"), t.maySet(c), t.isBeside(c):
		return false
	case c.Role == controls.Checkbox: // a row's own box brings up what can be done to the row
		isOwn := len(label) == 0 || label.Has("select", "row") || t.names().Share(label) > 0
		return t.Intent().Kind == goal.Do && c.Row != "" && !c.Checked && isOwn &&
			len(t.names().Minus(wording.Read(c.Row))) == 0
	case c.Effect == controls.Commits:
		return (t.Intent().Kind != goal.Set || t.mustLast()) && t.onlyOpens(c)
	}
	return c.Effect != controls.SignsIn && (c.Effect != controls.Searches || !c.Submits)
}

// maySet knows a control that chooses, answers or changes something, although it sends no form.
func (t *Task) maySet(c *controls.Control) bool {
	label, said := wording.Read(c.Label), wording.Read(t.expand(t.Intent().Text))
	switch {
	case c.Role == controls.Radio, c.Role == controls.Option, c.IsTree, c.Page > 0, c.Turns, controls.TakesDate(c):
		return true
	case len(t.entered) > 0 && c.Form != nil && c.FormIdentity() == t.form: // it would change what has been filled in
		return !c.Toggles && c.Role != controls.Tab
	case c.Href != "": // some sites act on a plain link
		return isOrder(label) && !t.mayOrder(label, c) || scout.IsLanguage(c) && label.Cover(said) == 0
	}
	answers := c.Dialog != nil && c.Means&(controls.Next|controls.Confirm) != 0
	isFigure := wording.IsNumeral(c.Label) && (c.Row == "" || c.Scripted)
	isInList := c.Opener != nil && c.Opener.Role == controls.Combobox
	isValue := len(t.requests) > 0 && ground.IsChip(c) && c.Role != controls.Tab && c.Effect == controls.Adjusts &&
		label.Senses() == wording.Senses{} && !t.requests[0].SpeaksOf(c.Label+" "+c.Row)
	return answers || isFigure || isInList || isValue || c.Element.Attr("aria-pressed") != "" ||
		controls.ChipOf(c) != ""
}

// isOrder knows a label that opens with a verb which may need no form, such as "Pin topic".
func isOrder(label wording.Terms) bool {
	first := label[:min(len(label), 1)]
	return first.Has("mark", "set", "make") || controls.IsCommand(first) && !first.Senses().Meets(wording.Places()) &&
		!first.Mean("edit", "view", "create", "search", "filter", "sort", "reply", "book", "buy", "next", "previous",
			"expand", "sign in", "sign up", "upload", "issue", "article", "rename")
}

// mayOrder reports whether the clause asks for what a link orders, and does not leave open which row that is for.
func (t *Task) mayOrder(label wording.Terms, c *controls.Control) bool {
	said := wording.Read(t.expand(t.Intent().Text))
	isItsRow := c.Row == "" || c.Aside || t.names().Share(wording.Read(c.Row)) > 0 || len(t.names()) == 0
	return label[:1].Cover(said) > 0 && isItsRow
}

// isBeside knows a way that is beside the point of the clause.
func (t *Task) isBeside(c *controls.Control) bool {
	label, kind := wording.Read(c.Label), t.Intent().Kind
	return controls.HeadsColumn(c) || label.Has("admin", "administration") && t.setsOwn() ||
		label.Has("help") && kind != goal.Open && kind != goal.Ask ||
		label.Has("edit") && t.creates() && (t.nameEntry() != nil || c.Row != "")
}

// onlyOpens reports whether a button that is not known to be harmless is worded as one that brings something up.
// A word that is not known may be an order, such as "Reboot", unless the clause has it too.
func (t *Task) onlyOpens(c *controls.Control) bool {
	label := wording.Read(c.Label)
	verbs := label.Without(func(term wording.Term) bool { return !term.Senses.Meets(wording.Verbs()) })
	opens := len(label.Strange()) == 0 || label.Strange().Cover(wording.Read(t.expand(t.Intent().Text))) > 0
	if len(verbs) > 0 {
		opens = verbs[:1].Mean("edit", "view", "settings", "expand") || verbs.Mean("create") && t.creates()
	}
	return opens && !t.wrote && c.Href == "" && (!c.Submits || len(verbs) > 0 && !sendsFields(c)) &&
		c.Means&controls.Destroy == 0
}
