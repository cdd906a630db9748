package agent

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
)

// The words that a label may gain or lose and mean the same, and the small ones that it may not.
const (
	idleWords  = " my your our this now here please change changes "
	polarWords = "no not don never without on off in out up down to from all"
)

func isCommand(label string) bool { return controls.IsCommand(wording.Read(label)) }

func destroys(c *controls.Control) bool {
	return !c.IsField() && (controls.Mentions(c.Label)&controls.Destroy != 0 ||
		wording.Read(c.Label).Mean("delete", "reset"))
}

// keepsIdentity reports whether a field has a target's name in its form, or a link its address, under a label that
// says nothing against that. One address may serve both "Publish" and "Unpublish".
func keepsIdentity(t Target, c *controls.Control) bool {
	was, now := wording.Read(t.Label), wording.Read(c.Label)
	if c.IsField() {
		isOther := len(was.Strange())+len(now.Strange()) == 0 && was.Cover(now) == 0
		return t.Name != "" && c.Name == t.Name && !isChoice(c) && !isOther
	}
	orders := func(label wording.Terms) bool {
		return controls.IsCommand(label) && !label[:1].Mean("view") && !label[:1].Has("go")
	}
	return c.Effect == controls.Navigates && t.Href != "" && c.Href == t.Href && !orders(was) && !orders(now)
}

func isChoice(c *controls.Control) bool {
	return c.Role == controls.Radio || c.Role == controls.Checkbox || c.Role == controls.Option
}

// saysTheSame reports whether a control's label only rewords an earlier one. It may add nouns of its context, as
// "Save profile" does under the heading "Profile".
func saysTheSame(label string, c *controls.Control, context wording.Terms) bool {
	before, after := lang.Split(label), lang.Split(c.Label)
	for word := range strings.FieldsSeq(polarWords) {
		if slices.Contains(before, word) != slices.Contains(after, word) {
			return false
		}
	}
	isIdle := func(term wording.Term) bool { return wording.Among(idleWords, term.Word) }
	was, now := wording.Read(label), wording.Read(c.Label)
	senses := looseSenses(c, len(was.Without(isIdle)) == 1 && len(now.Without(isIdle)) == 1)
	isIn := func(others wording.Terms) func(wording.Term) bool {
		return func(term wording.Term) bool {
			return slices.ContainsFunc(others, func(other wording.Term) bool { return isSynonym(term, other, senses) })
		}
	}
	isContext := func(term wording.Term) bool {
		return c.Submits && !term.Senses.Meets(wording.Verbs()) && context.Has(term.Word)
	}
	lost, gained := was.Without(isIn(now)), now.Without(isIn(was))
	return len(lost) < len(was) && len(lost.Without(isIdle))+len(gained.Without(isIdle).Without(isContext)) == 0
}

// looseSenses returns the senses whose wordings can stand for each other on a control. Most cannot: the thesaurus has
// "mute" beside "ban", and "private" beside "public".
func looseSenses(c *controls.Control, isOneTerm bool) wording.Senses {
	switch {
	case isChoice(c):
		return wording.Senses{}
	case c.IsField() && isOneTerm:
		return wording.Read(c.Label).Senses()
	case c.Effect == controls.Commits:
		return wording.Sense("save", "send")
	}
	return wording.Places().Or(wording.Sense("search", "sign in", "next", "edit"))
}

// isSynonym is false of two forms of one word, since "Saved" undoes what "Save" does.
func isSynonym(a, b wording.Term, senses wording.Senses) bool {
	shared := wording.Senses(lang.Concepts(a.Senses).And(lang.Concepts(b.Senses)))
	return a.Word == b.Word || a.Stem != b.Stem && shared.Meets(senses)
}
