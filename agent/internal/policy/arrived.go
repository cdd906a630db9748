package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// standsOpen reports whether what was clicked was the current page, tab or choice already.
func standsOpen(last *Outcome, s Scene) bool {
	c := last.Control
	return c != nil && (c.Href != "" && c.Href == s.URL || (c.Checked || c.Expanded) && c.Role != controls.Checkbox)
}

// isOnlyTheWay reports whether the link that was followed has only some of the target's words, as "Settings" has of
// "my security settings", and its page offers the rest or does not have them at all.
func (t *Task) isOnlyTheWay(s Scene) bool {
	c := t.last.Control
	if c == nil || t.last.Counts || t.Intent().Ordinal != 0 || len(t.query) > 0 {
		return false
	}
	asked := wording.Read(t.target()).Essence()
	known := wording.Read(strings.Join([]string{c.Label, c.Row, c.Group, c.Hints, t.passed, s.Heading(), s.Page.Title,
		s.URL}, " "))
	rest := asked.Uncovered(known, wording.Read(t.last.Before.Page.Title))
	marked := wording.Read(t.expand(strings.Join(t.Intent().Names, " "))).Uncovered(known)
	isAbsent := func(term wording.Term) bool { return !strings.Contains(strings.ToLower(s.Page.Text), term.Stem) }
	if rest.Has("history", "settings", "revisions") || slices.ContainsFunc(marked, isAbsent) {
		return true
	}
	if len(rest) == 0 || wording.Read(c.Label).Cover(asked) < 1 {
		return false
	}
	next := t.acts(s)
	return IsSure(next) && rest.Cover(wording.Read(next[0].Control.Label)) > 0 ||
		rest.Mean("close", "complete", "assign", "archive", "star", "unread", "history", "priority") ||
		slices.ContainsFunc(rest.Strange(), isAbsent)
}

// leftOver returns the words of a clause that speak against the page being the one to open, or "". Where the first
// link was a sure choice, the navigator is trusted with a word or two that the page has in other words.
func (t *Task) leftOver(s Scene) string {
	if len(t.requests) == 0 || t.last == nil || t.last.Counts || s.URL == t.began.URL {
		return ""
	}
	r := t.requests[len(t.requests)-1]
	g := r.Arrive(t.place(s))
	left := g.Missing | g.Loose | g.Doubtful
	isTrusted := t.last.Purpose == Finishes && g.Missing == 0 && g.Explained == 0 && left.Len() <= 2 && t.tries <= 1
	switch {
	case g.IsComplete() || isTrusted || g.Explained|left == 0:
		return ""
	case left == 0:
		return r.Text(g.Explained)
	}
	return r.Text(left)
}

// arrived reports whether the page's own heading is the target.
func (t *Task) arrived(s Scene) bool {
	if t.Intent().Ordinal != 0 || s.Status != page.OK {
		return false
	}
	asked, heading := wording.Read(t.target()), s.Heading()
	if (t.wasNamedAfterAll(asked.Essence()) || t.wasItsRow(s)) && !IsSure(t.acts(s)) {
		return true
	}
	if heading == "" && t.last != nil {
		heading = s.Page.Title
	}
	required, said := asked.Essence(), wording.Read(wording.Head(heading))
	// A page of results is headed by the query too.
	results := controls.Mentions(heading+" "+s.Page.Title)&controls.Search != 0 ||
		t.Intent().Found && t.last == nil && t.NthRow(s, 1) != nil
	here := wording.Read(t.passed + " " + s.Page.Title + " " + heading)
	if len(required) == 0 || results || required.Cover(here) < 1 || said.Cover(asked) < 0.85 {
		return false
	}
	return required.Share(wording.Read(heading+" "+t.passed)) == 1 || !IsSure(t.acts(s))
}

// wasItsRow reports whether the link that was followed is the number of the one row that has the target's names,
// and the target says no more than what kind of thing that is.
func (t *Task) wasItsRow(s Scene) bool {
	last, names := t.last, wording.Read(t.expand(strings.Join(t.Intent().Names, " ")))
	if last == nil || last.Op != Click || last.Control.Href == "" || !wording.IsNumeral(last.Control.Label) {
		return false
	}
	isOtherRow := func(c *controls.Control) bool {
		return c.Row != last.Control.Row && names.Share(wording.Read(c.Row)) == 1
	}
	rest := t.sight(s).Unaccounted(wording.Read(t.target()).Essence().Minus(names), nil)
	return names.Share(wording.Read(last.Control.Row)) == 1 && !slices.ContainsFunc(last.Before.Controls, isOtherRow) &&
		len(rest.Minus(wording.Read("record table"))) == 0
}

// wasNamedAfterAll reports whether the likeliest way had all the target's words and hardly any other, as "About us"
// has of "the about page".
func (t *Task) wasNamedAfterAll(asked wording.Terms) bool {
	last := t.last
	if last == nil || last.Op != Click || !last.Changed || last.Probability < likelyWay || last.Control.Href == "" {
		return false
	}
	label := wording.Read(last.Control.Label)
	return asked.Cover(label) == 1 && len(label.Uncovered(asked)) <= 1 && !scout.LeadsToEditor(last.Control)
}
