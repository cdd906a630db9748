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
	progress := t.judge(s)
	at := slices.IndexFunc(t.leadIns, func(i goal.Intent) bool { return i.Kind == goal.Ask })
	if progress.Evidence != "" && progress.Answer == nil && at >= 0 {
		if answer, err := markdown.Ask(s.Page, t.expand(t.leadIns[at].Target)); err == nil && answer.Found {
			progress.Answer = &answer
		}
	}
	return progress
}

func (t *Task) judge(s Scene) Progress {
	if t.peeking {
		return Progress{}
	}
	t.recallOffers(s)
	if v := t.judgeLast(s); v != (Progress{}) {
		return v
	}
	if kind := t.Intent().Kind; kind != goal.Ask && kind != goal.List && t.hasArrived(s) {
		return met("%s led to %s", t.last.Op, describeChange(t.last.Before, s))
	}
	t.ground(s)
	hasPreviewed := t.last != nil && t.last.Purpose == Advances && t.onlyPreviews(t.last.Control)
	if t.isUnderWay(s) || len(t.Hops) > 0 || hasPreviewed {
		return Progress{}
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
	case intent.Kind == goal.Ask && len(t.requests) > 0 && t.requests[len(t.requests)-1].Lacks(s.Page.Text):
	case intent.Kind == goal.Ask:
		if answer, err := markdown.Ask(s.Page, t.target()); err == nil && answer.Found {
			return answered(answer)
		}
		if line := lineAbout(s, t.target()); line != "" {
			return answered(markdown.Answer{Found: true, Text: line})
		}
		if t.hasArrived(s) {
			return met("%s led to %s", last.Op, describeChange(last.Before, s))
		}
	case intent.Kind == goal.List && len(t.requests) > 0 && !finished && t.requests[0].Arrive(t.place(s)).Missing != 0:
		// It asks for some of the rows, and nothing has picked them out.
	case intent.Kind == goal.List && last == nil && t.listsElsewhere(s):
	case intent.Kind == goal.List:
		if list, err := items.Find(s.Page, items.Options{}); err == nil && len(list.Items) > 0 {
			return met("the page lists %d rows", len(list.Items))
		}
		if t.hasArrived(s) {
			return met("%s led to %s", last.Op, describeChange(last.Before, s))
		}
	case t.isSorted():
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
	case intent.Kind == goal.Open && t.leftOver(s) != "":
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
	const mostFields = 3 // a page of settings has a password among many
	passwords, others := 0, 0
	for _, c := range s.Controls {
		if c.Private == controls.Password && !c.Closed {
			passwords++
		} else if c.IsField() && c.Filled && !c.Closed && !c.Aside && c.Role != controls.Checkbox {
			others++
		}
	}
	return s.Status == page.Login && passwords < 2 && others < mostFields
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
	case t.stage != 0 && owed == nil:
		return t.stuckOnRows(s)
	case t.isUnderWay(s) && owed == nil && t.current.Missing|t.current.Loose != 0:
		return lacksField(t.adopted.Text(t.current.Missing | t.current.Loose))
	case t.unplaced != "" && owed == nil:
		return lacksField(t.unplaced)
	case t.Intent().Kind == goal.Open && t.leftOver(s) != "":
		const format = "no page was found that is surely the one; the last does not say %q. Use the site's own words"
		return Progress{Obstacle: fmt.Sprintf(format, t.leftOver(s))}
	case isTorn(moves):
		return Progress{Lacks: fmt.Sprintf("%q could mean %s or %s; say which", clause, moves[0], moves[1])}
	case owed != nil:
		reading := owed.Readings[0]
		const format = "no field was found that is surely for %q; name it as the page labels it"
		return Progress{Lacks: fmt.Sprintf(format, cmp.Or(reading.Field, reading.Value))}
	case t.Intent().Kind == goal.SignIn && t.last == nil || asksToSignIn(s):
		return Progress{
			Lacks: "the site asks to sign in; say so in the goal, and give a username and a password as values",
		}
	case t.filledHere && len(t.unmet(t.sight(s), nil)) > 0:
		return lacksField(t.unmet(t.sight(s), nil).String())
	}
	const advice = "use the page's own words (dowse look lists them), or set a model with --model"
	return Progress{Obstacle: fmt.Sprintf("nothing was found that surely does %q; %s", clause, advice)}
}

func lacksField(words string) Progress {
	const format = "the form was not sent, since nothing in it is surely for %q; name its field"
	return Progress{Lacks: fmt.Sprintf(format, words)}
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
