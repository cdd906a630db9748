package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
)

// Progress is what the page shows of an intent. The zero value means go on.
type Progress struct {
	Evidence string           // it is met, as this shows
	Answer   *markdown.Answer // to a question
	Lacks    string           // it needs something from the user
	Obstacle string           // it cannot be met
}

func met(format string, arguments ...any) Progress {
	return Progress{Evidence: fmt.Sprintf(format, arguments...)}
}

// Judge says from the page alone whether the intent is met, so it also checks moves that a hosted model chose.
func (t *Task) Judge(s Scene) Progress {
	if v := t.judgeLast(s); v != (Progress{}) {
		return v
	}
	intent, last := t.Intent(), t.last
	finished := last != nil && last.Purpose == Finishes
	switch {
	case finished && last.Op == See:
		return met("the page shows %q", goal.Expand(last.Text, t.Values))
	case intent.Kind == goal.Ask && t.searched && (last.Op == Key || last.Op == Type):
		// A page of search results repeats the question, and would pass for an answer.
	case intent.Kind == goal.Ask:
		if answer, err := markdown.Ask(s.Page, t.target()); err == nil && answer.Found {
			return Progress{Evidence: fmt.Sprintf("the page says %q", clip.Line(answer.Text, 120)), Answer: &answer}
		}
	case intent.Kind == goal.List:
		if list, err := items.Find(s.Page, items.Options{}); err == nil && len(list.Items) > 0 {
			return met("the page lists %d rows", len(list.Items))
		}
	case intent.Kind == goal.Set || intent.Kind == goal.Fill:
		return t.judgeFields(s)
	case intent.Kind == goal.Decline || intent.Kind == goal.Accept:
		return t.judgeConsent(s, finished)
	case intent.Kind == goal.Do || intent.Kind == goal.SignIn:
		return t.judgeSubmission(s)
	case intent.Kind == goal.Search:
		// A list that filters as one types has nothing left to do on Enter.
		ran := finished && (last.Changed || len(t.fresh(s, t.pressingSearch(s, Finishes))) == 0)
		if ran && (s.URL != t.began.URL || s.Page.Text != t.began.Page.Text) {
			return met("the search led to %s", describeChange(*t.began, s))
		}
	case finished && (last.Op == Scroll || last.Op == Jump || last.Op == Hover):
		return met("%s was done on %s", last.Op, s.URL)
	case finished && last.Changed && t.owed() == nil && commits(last) && keepsInput(last, s):
		return judgeKept(last, s)
	case finished && t.owed() == nil && (last.Changed || len(last.Dialogs) > 0 || standsOpen(last, s)):
		return met("%s led to %s", last.Op, describeChange(last.Before, s))
	case intent.Kind == goal.Open && t.arrived(s):
		return met("the page is headed %q", clip.Line(mainHeading(s), 80))
	}
	return Progress{}
}

func commits(o *Outcome) bool {
	return o.Control != nil && o.Control.Effect == controls.Commits && (o.Op == Key || !o.Control.IsField())
}

// judgeLast finds what went wrong with the latest move.
func (t *Task) judgeLast(s Scene) Progress {
	last := t.last
	switch {
	case s.Status == page.Blocked && (last == nil || complaintOf(last, s) == "" || !hasFields(s)):
		return Progress{Obstacle: "the site shows a challenge or a refusal, which dowse does not get round"}
	case last == nil || last.Op == See:
		return Progress{}
	case last.Purpose == Enters:
		return t.judgeEntry(s)
	}
	submits := last.Control != nil && last.Purpose != Queries &&
		(commits(last) || last.Control.Effect == controls.SignsIn || last.Purpose == Advances)
	if complaint := complaintOf(last, s); submits && complaint != "" {
		return Progress{Lacks: "the page objects: " + clip.Line(complaint, 300)}
	}
	switch {
	case last.Purpose == Nears && s.Status != page.Error:
	case submits && last.Refusal != "":
		return Progress{Obstacle: last.Refusal}
	case (s.Status == page.Gone || s.Status == page.Error || s.Status == page.Blocked) && s.URL != last.Before.URL &&
		(t.Intent().Kind != goal.Search || s.Status != page.Gone) && !t.mayBeNew():
		return Progress{Obstacle: fmt.Sprintf("%s led to a page that is %s: %s", last.Op, s.Status, s.URL)}
	case asksToSignIn(s) && last.Before.Status != page.Login && !t.expectsLogin():
		return Progress{Lacks: "the site asks to sign in; add that to the goal, with a username and a password"}
	}
	isSaved := last.Wrote && t.mustLast() // a form of settings may look the same afterwards
	if commits(last) && last.Purpose != Queries && !last.Changed && len(last.Dialogs) == 0 && !isSaved {
		const format = "%q changed nothing on the page; it is not tried twice, since it may have taken effect"
		return Progress{Obstacle: fmt.Sprintf(format, last.Control.Label)}
	}
	return Progress{}
}

// asksToSignIn reports whether the site demands a sign-in, and does not just show a password field.
func asksToSignIn(s Scene) bool {
	passwords := 0
	for _, c := range s.Controls {
		if c.Private == controls.Password && !c.Closed {
			passwords++
		}
	}
	return s.Status == page.Login && passwords < 2
}

// mayBeNew reports whether the goal goes on to make the page that is missing, as on a wiki.
func (t *Task) mayBeNew() bool {
	return t.last.Op == Visit && t.at+1 < len(t.Intents) && takesValues(t.Intents[t.at+1])
}

func (t *Task) expectsLogin() bool {
	return slices.ContainsFunc(t.Intents[t.at:], func(next goal.Intent) bool {
		aboutSession := controls.Mentions(next.Text)&(controls.SignIn|controls.SignOut) != 0
		return next.Kind == goal.SignIn || aboutSession || controls.PrivateKind(next.Text) != ""
	}) || t.last.Control != nil && t.last.Control.Means&(controls.SignIn|controls.SignOut) != 0
}

// judgeEntry checks that a field kept what it was given.
func (t *Task) judgeEntry(s Scene) Progress {
	last := t.last
	if last.Op == Click && !last.Changed && !standsOpen(last, s) {
		return Progress{Obstacle: fmt.Sprintf("%q changed nothing on the page", last.Control.Label)}
	}
	value, kept, found := goal.Expand(last.Text, t.Values), false, false
	for _, c := range s.Controls {
		if Identity(c) != Identity(last.Control) || s.URL != last.Before.URL {
			continue
		}
		found = true
		switch {
		case last.Op == Check:
			kept = kept || c.Checked != IsNo(value)
		case last.Op == Type && c.Value != "" && !strings.Contains(c.Value+value, "{{") && last.Part == "":
			kept = kept || strings.Contains(squeeze(c.Value), squeeze(Written(c, value)))
		case last.Op == Type:
			kept = kept || c.Filled == (value != "")
		case c.Role == controls.Select:
			i := PickChoice(c, value)
			kept = kept || i >= 0 && c.Options[i].Selected
		default:
			kept = true
		}
	}
	if found && !kept {
		return Progress{Lacks: fmt.Sprintf("%q did not keep the value that it was given", last.Control.Label)}
	}
	if last.Op != Type && last.Refusal != "" {
		return Progress{Obstacle: last.Refusal}
	}
	return Progress{Lacks: t.unchosen(s)}
}

// standsOpen reports whether what was clicked was the current page, tab or choice already.
func standsOpen(last *Outcome, s Scene) bool {
	c := last.Control
	return c != nil && (c.Href != "" && c.Href == s.URL || c.Checked && c.Role != controls.Checkbox)
}

// arrived reports whether the page's own heading is the target.
func (t *Task) arrived(s Scene) bool {
	if t.Intent().Ordinal != 0 || s.Status != page.OK {
		return false
	}
	w, heading := t.wish(s, t.target()), mainHeading(s)
	// A page of results is headed by the query too.
	results := controls.Mentions(heading+" "+s.Page.Title)&controls.Search != 0 ||
		t.Intent().Found && t.last == nil && t.NthRow(s, 1) != nil
	if len(w.required) == 0 || results || w.required.share(w.here) < 1 || w.fit(heading) < 0.85 {
		return false
	}
	named := t.fresh(s, t.naming(s, t.target()))
	return w.required.share(termsOf(heading), t.passed) == 1 || !IsSure(named) || named[0].Purpose != Finishes
}

func (t *Task) judgeConsent(s Scene, finished bool) Progress {
	asks := slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Banner && !c.Closed && c.Means&(controls.Accept|controls.Decline) != 0
	})
	switch {
	case asks:
	case finished && t.last.Changed:
		return met("the notice about cookies no longer asks")
	case t.last == nil && len(t.Intents) > 1 && !slices.ContainsFunc(s.Controls, showsBanner):
		return met("the page shows no notice about cookies")
	}
	return Progress{}
}

func (t *Task) judgeSubmission(s Scene) Progress {
	last := t.last
	submitted := last != nil && (last.Purpose == Finishes || last.Purpose == Advances)
	if !submitted || !last.Changed && len(last.Dialogs) == 0 || t.confirmation(s) != nil {
		return Progress{}
	}
	if t.Intent().Kind == goal.SignIn {
		asks := slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
			return c.Private == controls.Password && !c.Closed && c.Effect == controls.SignsIn
		})
		switch {
		case !asks && s.Status != page.Login && !slices.ContainsFunc(t.own, func(e *Entry) bool { return !e.Placed }):
			return met("signing in led to %s", describeChange(last.Before, s))
		case !slices.ContainsFunc(t.Waiting(), (*Entry).isPassword):
			return Progress{Lacks: "the page still asks for a password"}
		}
		return Progress{}
	}
	goesOn := IsSure(t.fresh(s, t.submitting(s))) || IsSure(t.entering(s))
	switch {
	case t.owed() != nil, last.Purpose == Advances && (goesOn || !t.wrote && s.URL == last.Before.URL && hasFields(s)):
		return Progress{}
	case keepsInput(last, s):
		return judgeKept(last, s)
	case !last.Wrote && !t.opensWay() && opensForm(last, s):
		const format = "%q opened a form or a question; give its values, or say what to press"
		return Progress{Lacks: fmt.Sprintf(format, last.Control.Label)}
	case t.changesSite() && !isTaken(last, s):
		const format = "%q changed the page, but nothing shows that the site took it; say what else to press"
		return Progress{Obstacle: fmt.Sprintf(format, last.Control.Label)}
	}
	return met("%q led to %s", last.Control.Label, describeChange(last.Before, s))
}

func hasFields(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.IsField() && !c.Closed && !c.Aside && !c.IsSearchBox()
	})
}

// opensForm reports whether the last move brought up something new to fill in or answer.
func opensForm(last *Outcome, s Scene) bool {
	isFilled := func(c *controls.Control) bool { return c.Filled }
	sent := last.Control.Submits && s.URL != last.Before.URL &&
		slices.ContainsFunc(last.Control.Form.Controls, isFilled)
	return !sent && slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		asks := c.Effect == controls.Commits && (c.Dialog != nil && !c.Banner || c.Editable && !c.Aside)
		return asks && !c.Closed && !wasOnShow(c, last.Before)
	})
}

// keepsInput reports whether the submitted form is still there with its text, as a refused one is.
func keepsInput(last *Outcome, s Scene) bool {
	if last.Control == nil || last.Control.Form == nil || !commits(last) {
		return false
	}
	return slices.ContainsFunc(last.Control.Form.Controls, func(old *controls.Control) bool {
		wasFilled := old.Editable && old.Value != "" && old.Type != "number"
		return wasFilled && slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
			return Identity(c) == Identity(old) && c.Value == old.Value && !c.Closed
		})
	})
}

func judgeKept(last *Outcome, s Scene) Progress {
	news := strings.Join(append(newLines(last.Before, s), last.Dialogs...), " ")
	praised := notice(last.Before, s, func(e *page.Element) bool {
		return strings.Contains(e.Attr("class"), "success") || e.Attr("role") == "status"
	})
	saysSuccess := controls.Mentions(news)&(controls.Success|controls.Trouble) == controls.Success
	if praised != "" || saysSuccess || last.Control.Means&controls.View != 0 {
		return met("the page says %q", clip.Line(cmp.Or(praised, news), 120))
	}
	const format = "the form is still there after %q, and nothing shows that it was accepted; the page adds: %q"
	return Progress{Obstacle: fmt.Sprintf(format, last.Control.Label, clip.Line(news, 200))}
}

// complaintOf returns an error that the page shows and did not before.
func complaintOf(last *Outcome, s Scene) string {
	for _, message := range last.Dialogs {
		if controls.Mentions(message)&controls.Trouble != 0 && !strings.Contains(message, "?") {
			return message
		}
	}
	complaint := notice(last.Before, s, func(e *page.Element) bool {
		class := strings.ToLower(e.Attr("class") + " " + e.Attr("id"))
		marked := strings.Contains(class, "error") || strings.Contains(class, "invalid") ||
			strings.Contains(class, "alert-danger")
		role := e.Attr("role")
		announced := role == "alert" || role == "status" || e.Attr("aria-live") != "" || e.HeadingLevel() == 1
		return marked || announced && controls.Mentions(e.Text)&(controls.Trouble|controls.Success) == controls.Trouble
	})
	isInvalid := func(c *controls.Control) bool { return c.Invalid && !c.Closed }
	if i := slices.IndexFunc(s.Controls, isInvalid); complaint == "" && i >= 0 {
		return fmt.Sprintf("%q is marked invalid", s.Controls[i].Label)
	}
	return complaint
}

// notice returns the text of the first short, new element that fits.
func notice(before, s Scene, fits func(*page.Element) bool) string {
	const longest = 600
	for _, e := range s.Page.Elements {
		isShort := e.Text != "" && len(e.Text) < longest
		if !e.Hidden && isShort && fits(e) && !strings.Contains(before.Page.Text, e.Text) {
			return e.Text
		}
	}
	return ""
}

func newLines(before, after Scene) (lines []string) {
	old := map[string]bool{}
	for line := range strings.SplitSeq(before.Page.Text, "\n") {
		old[line] = true
	}
	for line := range strings.SplitSeq(after.Page.Text, "\n") {
		if !old[line] && line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func describeChange(before, after Scene) string {
	if lines := newLines(before, after); after.URL == before.URL && len(lines) > 0 {
		return fmt.Sprintf("%q", clip.Line(strings.Join(lines, " "), 120))
	}
	return fmt.Sprintf("%q at %s", clip.Line(cmp.Or(mainHeading(after), after.Page.Title), 80), after.URL)
}

// Proofs returns words of the page that could show the intent to be met: only
// ones that its moves have brought up, and none while a value is left over or a change not taken.
func (t *Task) Proofs(s Scene) (quotes []string) {
	if t.last == nil || s.Status != page.OK || t.owed() != nil || t.changesSite() && !isTaken(t.last, s) {
		return nil
	}
	lines := newLines(*t.began, s)
	if heading := mainHeading(s); slices.Contains(lines, heading) {
		quotes = append(quotes, heading)
	}
	for _, line := range newLines(t.last.Before, s) {
		if len(quotes) < 3 && len(line) < 200 && !slices.Contains(quotes, line) {
			quotes = append(quotes, line)
		}
	}
	return quotes
}

// Stuck says why no move is sure.
func (t *Task) Stuck(s Scene, moves []Move) Progress {
	clause := goal.Expand(t.Intent().Text, t.Values)
	switch owed := t.owed(); {
	case s.Status == page.Gone || s.Status == page.Error:
		return Progress{Obstacle: fmt.Sprintf("the page at %s is missing or shows an error; check the address", s.URL)}
	case len(moves) > 1 && moves[1].score > 1:
		return Progress{Lacks: fmt.Sprintf("%q could mean %s or %s; say which", clause, moves[0], moves[1])}
	case owed != nil:
		reading := owed.Readings[0]
		const format = "no field on the page is plainly for %q; name it as the page labels it"
		return Progress{Lacks: fmt.Sprintf(format, cmp.Or(reading.Field, reading.Value))}
	case t.Intent().Kind == goal.SignIn && t.last == nil || s.Status == page.Login:
		return Progress{
			Lacks: "the site asks to sign in; say so in the goal, and give a username and a password as values",
		}
	}
	const advice = "use the page's own words (dowse look lists them), or set a model with --model"
	return Progress{Obstacle: fmt.Sprintf("nothing on the page plainly does %q; %s", clause, advice)}
}

func showsBanner(c *controls.Control) bool { return c.Covered || c.Banner && c.Role == controls.Button }

func (e *Entry) isPassword() bool {
	return controls.PrivateKind(e.Readings[0].Field) == controls.Password
}

func wasOnShow(c *controls.Control, before Scene) bool {
	return slices.ContainsFunc(before.Controls, func(old *controls.Control) bool {
		return !old.Closed && Identity(old) == Identity(c)
	})
}
