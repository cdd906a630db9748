package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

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
	case t.leftToForm != "" && !last.Wrote:
		return lacksField(t.leftToForm)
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
	// "Booking amended" answers "Amend booking".
	isEchoed := last.Settled && len(news) < 100 && controls.Mentions(news)&controls.Trouble == 0 &&
		!wording.Read(news).Negate() && slices.ContainsFunc(wording.Read(news), func(term wording.Term) bool {
		return strings.HasSuffix(term.Word, "ed")
	})
	if praised != "" || saysSuccess || isEchoed || last.Control.Means&controls.View != 0 {
		return met("the page says %q", clip.Line(cmp.Or(praised, news), 120))
	}
	const format = "the form is still there after %q, and nothing shows that it was accepted; the page adds: %q"
	return Progress{Obstacle: fmt.Sprintf(format, last.Control.Label, clip.Line(news, 200))}
}
