package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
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
	if t.peeking {
		return Progress{}
	}
	t.recallOffers(s)
	t.readAsFilter(s)
	if v := t.judgeLast(s); v != (Progress{}) {
		return v
	}
	intent, last := t.Intent(), t.last
	finished := last != nil && last.Purpose == Finishes
	switch {
	case t.wasSet:
		return met("it was set in the form of the clause before")
	case finished && last.Op == See:
		return met("the page shows %q", t.expand(last.Text))
	case intent.Kind == goal.Ask && t.searched && (last.Op == Key || last.Op == Type):
		// A page of search results repeats the question, and would pass for an answer.
	case intent.Kind == goal.Ask:
		if answer, err := markdown.Ask(s.Page, t.target()); err == nil && answer.Found {
			return answered(answer)
		}
		if line := lineAbout(s, t.target()); line != "" {
			return answered(markdown.Answer{Found: true, Text: line})
		}
	case intent.Kind == goal.List:
		if list, err := items.Find(s.Page, items.Options{}); err == nil && len(list.Items) > 0 {
			return met("the page lists %d rows", len(list.Items))
		}
	case intent.Kind == goal.Set && t.isSorted(s):
		return met("the rows stand in the order of %q", last.Control.Label)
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
	case finished && intent.Kind == goal.Open && t.isOnlyTheWay(s):
	case finished && t.owed() == nil && (last.Changed || len(last.Dialogs) > 0 || standsOpen(last, s)):
		return met("%s led to %s", last.Op, describeChange(last.Before, s))
	case finished && t.owed() == nil && intent.Kind == goal.Press && (last.Wrote || t.at+1 < len(t.Intents)):
		return met("%q was pressed, and the page looks as before", last.Control.Label)
	case intent.Kind == goal.Open && t.arrived(s):
		return met("the page is headed %q", clip.Line(cmp.Or(s.Heading(), s.Page.Title, s.URL), 80))
	}
	return Progress{}
}

func answered(answer markdown.Answer) Progress {
	return Progress{Evidence: fmt.Sprintf("the page says %q", clip.Line(answer.Text, 120)), Answer: &answer}
}

// lineAbout returns the one short line of the page that has every word of a question's subject, and says more.
func lineAbout(s Scene, question string) (found string) {
	const longest, fewestWords = 200, 2
	subject := wording.Read(question).Without(func(t wording.Term) bool {
		return lang.IsGrammar(t.Word) || t.Word == "howmany"
	})
	for line := range strings.SplitSeq(s.Page.Text, "\n") {
		said := wording.Read(line[:min(len(line), longest)])
		if len(line) > longest || len(subject) < fewestWords || subject.Share(said) < 1 ||
			!strings.HasSuffix(line, ".") {
			continue
		}
		if found != "" || len(said.Minus(wording.Read(question))) == 0 {
			return ""
		}
		found = line
	}
	return found
}

func commits(o *Outcome) bool {
	return o.Control != nil && o.Control.Effect == controls.Commits && (o.Op == Key || !o.Control.IsField())
}

// judgeLast finds what went wrong with the latest move.
func (t *Task) judgeLast(s Scene) Progress {
	last := t.last
	switch {
	case last != nil && last.Tries && last.second > 0 && last.Probability < Sure && s.Status == page.Blocked:
		return Progress{} // a guess has led to a page that is not for this user; another way may not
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
	case last.Purpose == Returns, last.Purpose == Nears && (s.Status != page.Error || last.Tries):
	case submits && last.Refusal != "":
		return Progress{Obstacle: last.Refusal}
	case (s.Status == page.Gone || s.Status == page.Error || s.Status == page.Blocked) && s.URL != last.Before.URL &&
		(t.Intent().Kind != goal.Search || s.Status != page.Gone) && !t.mayBeNew():
		return Progress{Obstacle: fmt.Sprintf("%s led to a page that is %s: %s", last.Op, s.Status, s.URL)}
	case asksToSignIn(s) && last.Before.Status != page.Login && !t.expectsLogin():
		return Progress{Lacks: "the site asks to sign in; add that to the goal, with a username and a password"}
	}
	// A form of settings may look the same afterwards, and a later clause will show whether a press has worked.
	isExcused := last.Wrote || last.Stored || last.Purpose == Queries || last.Purpose == Nears || last.Op == Key &&
		t.mustLast() ||
		t.Intent().Kind == goal.Press && t.at+1 < len(t.Intents)
	if commits(last) && !last.Changed && len(last.Dialogs) == 0 && !isExcused {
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
	if last.Op == Click && !last.Changed && !last.Wrote && !standsOpen(last, s) {
		return Progress{Obstacle: fmt.Sprintf("%q changed nothing on the page", last.Control.Label)}
	}
	value, kept, found := t.expand(last.Text), false, false
	for _, c := range s.Controls {
		if c.Identity() != last.Control.Identity() || s.URL != last.Before.URL {
			continue
		}
		found = true
		switch {
		case last.Op == Check:
			kept = kept || c.Checked != wording.IsNo(value)
		case last.Op == Type && c.Editable:
			kept = kept || holdsText(c, value) || last.Part != "" && c.Filled || len(newLines(last.Before, s)) > 0 &&
				Suggests(c)
		case c.Role == controls.Select && last.Part == "":
			i := PickChoice(c, Items(c, value)[0])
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

// holdsText reports whether a field has a text, in whatever form it has given a date, a time or a number.
func holdsText(c *controls.Control, text string) bool {
	clockTime, _ := wording.CutTime(text)
	firstLine, _, _ := strings.Cut(text, "\n")
	numbers := wording.Numbers(text)
	switch {
	case c.Value == "" || strings.Contains(c.Value+text, "{{") || clockTime != "" || wording.IsDate(text) ||
		c.Type == "month":
		return c.Filled == (text != "")
	case len(numbers) == 1 && slices.Equal(wording.Numbers(c.Value), numbers) && (c.Type != "text" || len(text) < 12):
		return true
	}
	return strings.Contains(wording.Squeeze(c.Value), wording.Squeeze(firstLine))
}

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
	return asked.Cover(label) == 1 && len(label.Uncovered(asked)) <= 1 && !leadsToEditor(last.Control)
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
	switch {
	case last == nil || t.confirmation(s) != nil:
		return Progress{}
	case last.Control == nil:
		if last.Purpose == Finishes && isTaken(last, s) && t.filled(s) {
			return met("the site took the change, and shows %s", describeChange(*t.began, s))
		}
		return Progress{}
	case last.Purpose == Enters && t.Intent().Kind == goal.Do:
		return t.judgeSelfSaving(s)
	case last.Purpose == Nears && last.Control.Role == controls.Checkbox &&
		wording.Read(t.Intent().Verb).Mean("mark", "complete"):
		if isTaken(last, s) && !IsSure(t.approaching(s)) {
			return met("the box of %q is ticked", clip.Line(last.Control.Row, 80))
		}
		return Progress{}
	case last.Purpose != Finishes && last.Purpose != Advances, !last.Changed && len(last.Dialogs) == 0 && !last.Wrote:
		return Progress{}
	case t.Intent().Kind == goal.SignIn:
		return t.judgeSignIn(s)
	}
	return t.judgeOutcome(s)
}

// judgeSelfSaving knows a field that has sent its own value, as a list of labels does.
func (t *Task) judgeSelfSaving(s Scene) Progress {
	last := t.last
	isComplete := t.filled(s) && len(t.unmet(t.sight(s), last.Control)) == 0
	buttons := t.saveButton(s)
	awaitsButton := buttons != nil && (last.Op == Type || buttons[0].Control.Form != nil &&
		buttons[0].Control.FormIdentity() == t.form)
	if last.Wrote && isComplete && (last.Op != Type || last.Control.IsLongText()) && !awaitsButton {
		return met("the site took the change, and shows %s", describeChange(last.Before, s))
	}
	return Progress{}
}

func (t *Task) judgeSignIn(s Scene) Progress {
	asks := slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Private == controls.Password && !c.Closed && c.Effect == controls.SignsIn
	})
	switch {
	case !t.filledHere:
	case !asks && s.Status != page.Login && len(unplaced(t.own[t.at])) == 0:
		return met("signing in led to %s", describeChange(t.last.Before, s))
	case !slices.ContainsFunc(t.Waiting(), (*Entry).isPassword):
		return Progress{Lacks: "the page still asks for a password"}
	}
	return Progress{}
}

// judgeOutcome judges a press that was to bring about what the clause asks.
func (t *Task) judgeOutcome(s Scene) Progress {
	last := t.last
	taken := isTaken(last, s) || t.showsOutcome(s)
	asksMore := !t.filledHere && IsSure(t.entering(s))
	isMidway := last.Purpose == Advances &&
		(offersToSend(s) && !t.creates() || IsSure(t.entering(s)) || !t.wrote && s.URL == last.Before.URL &&
			hasFields(s))
	switch {
	case t.owed() != nil, asksMore, isMidway, len(last.unmet) > 0:
		return Progress{}
	case keepsInput(last, s) && (!last.Settled || s.URL == last.Before.URL && len(newLines(last.Before, s)) > 0):
		return judgeKept(last, s)
	case t.opensWay():
	case !t.filledHere && opensForm(last, s) && (!last.Wrote || t.creates()):
		const format = "%q opened a form or a question; give its values, or say what to press"
		return Progress{Lacks: fmt.Sprintf(format, last.Control.Label)}
	case t.changesSite() && !taken && !t.filledHere && IsSure(t.approaching(s)) && len(t.pressed) < 3:
		return Progress{} // it has only opened a menu
	case t.changesSite() && !taken:
		const format = "%q changed the page, but nothing shows that the site took it; say what else to press"
		return Progress{Obstacle: fmt.Sprintf(format, last.Control.Label)}
	}
	return met("%q led to %s", last.Control.Label, describeChange(last.Before, s))
}

// opensForm reports whether the last move brought up something new to fill in or answer.
func opensForm(last *Outcome, s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		asks := c.Effect == controls.Commits && (c.Dialog != nil && !c.Banner || c.Editable && !c.Aside)
		return asks && !c.Closed && !wasOnShow(c, last.Before)
	}) && (last.Control == nil || !last.Control.Submits || s.URL == last.Before.URL ||
		!slices.ContainsFunc(last.Control.Form.Controls, func(c *controls.Control) bool { return c.Filled }))
}

func offersToSend(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Submits && c.Effect == controls.Commits && isUsable(c) && !c.Aside
	})
}

func hasFields(s Scene) bool {
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.IsField() && !c.Closed && !c.Aside && !c.IsSearchBox()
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
			return c.Identity() == old.Identity() && c.Value == old.Value && !c.Closed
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
		asks := strings.Contains(message, "?") || wording.Read(message).Has("undone", "ok", "cancel")
		if controls.Mentions(message)&controls.Trouble != 0 && !asks {
			return message
		}
	}
	complaint := notice(last.Before, s, func(e *page.Element) bool {
		class := strings.ToLower(e.Attr("class") + " " + e.Attr("id"))
		marked := strings.Contains(class, "error") || strings.Contains(class, "invalid") ||
			strings.Contains(class, "alert-danger")
		role := e.Attr("role")
		announced := role == "alert" || role == "status" || e.Attr("aria-live") != "" || e.HeadingLevel() == 1
		if !marked && !announced {
			return false
		}
		says := controls.Mentions(e.Text) & (controls.Trouble | controls.Success)
		return marked && says != controls.Success || says == controls.Trouble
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
	return fmt.Sprintf("%q at %s", clip.Line(cmp.Or(after.Heading(), after.Page.Title), 80), after.URL)
}

// Proofs returns words of the page that could show the intent to be met: only
// ones that its moves have brought up, and none while a value is left over or a change not taken.
func (t *Task) Proofs(s Scene) (quotes []string) {
	if t.last == nil || s.Status != page.OK || t.owed() != nil || t.changesSite() && !isTaken(t.last, s) {
		return nil
	}
	lines := newLines(*t.began, s)
	if heading := s.Heading(); slices.Contains(lines, heading) {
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
	clause := t.expand(t.Intent().Text)
	switch owed := t.owed(); {
	case (s.Status == page.Gone || s.Status == page.Error) && t.last == nil:
		return Progress{Obstacle: fmt.Sprintf("the page at %s is missing or shows an error; check the address", s.URL)}
	case isTorn(moves):
		return Progress{Lacks: fmt.Sprintf("%q could mean %s or %s; say which", clause, moves[0], moves[1])}
	case owed != nil:
		reading := owed.Readings[0]
		const format = "no field was found that is surely for %q; name it as the page labels it"
		return Progress{Lacks: fmt.Sprintf(format, cmp.Or(reading.Field, reading.Value))}
	case t.Intent().Kind == goal.SignIn && t.last == nil || s.Status == page.Login:
		return Progress{
			Lacks: "the site asks to sign in; say so in the goal, and give a username and a password as values",
		}
	case t.filledHere && len(t.unmet(t.sight(s), nil)) > 0:
		const format = "the form was not sent, since nothing in it is surely for %q; name its field"
		return Progress{Lacks: fmt.Sprintf(format, t.unmet(t.sight(s), nil))}
	}
	const advice = "use the page's own words (dowse look lists them), or set a model with --model"
	return Progress{Obstacle: fmt.Sprintf("nothing was found that surely does %q; %s", clause, advice)}
}

func showsBanner(c *controls.Control) bool { return c.Covered || c.Banner && c.Role == controls.Button }

func (e *Entry) isPassword() bool {
	return controls.PrivateKind(e.Readings[0].Field) == controls.Password
}

func wasOnShow(c *controls.Control, before Scene) bool {
	return slices.ContainsFunc(before.Controls, func(old *controls.Control) bool {
		return !old.Closed && old.Identity() == c.Identity()
	})
}
