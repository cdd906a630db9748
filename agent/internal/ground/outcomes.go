package ground

import (
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// An outcome is what some verbs bring about, where a form offers that as a box or an option and has no button for it.
type outcome struct {
	verbs         string
	holds, ceases string // words of the states that they begin, and of those that they end
}

var outcomes = []outcome{
	{" publish ", " published live public visible online ", " draft hidden private unpublished "},
	{" unpublish withdraw ", " draft unpublished offline ", " published live public visible online "},
	{" hide ", " hidden hide private ", " public visible shown published live "},
	{" approve accept ", " approved accepted public ", " pending "},
	{" reject decline ", " rejected declined ", " approved "},
	{" lock protect ", " lock locked protected closed readonly ", " "},
	{" unlock unprotect ", " unlocked ", " lock locked protected closed readonly "},
	{" activate reactivate enable unblock ", " active enabled ", " inactive disabled locked suspended blocked "},
	{" deactivate disable suspend block ban ", " inactive disabled locked suspended blocked ", " active enabled "},
	{" close ", " closed ", " open "},
	{" resolve ", " resolved resolve fixed ", " open "},
	{" reopen ", " reopened reopen open ", " closed resolved "},
	{" complete finish ", " done completed complete finished ", " "},
	{" pin ", " pinned sticky ", " "},
	{" unpin ", " ", " pinned sticky "},
	{" archive ", " archived archive ", " "},
	{" unarchive ", " ", " archived archive "},
}

// outcomesIn claims a verb for the box or the option that is the state which it brings about.
func (r *Request) outcomesIn(f *field, free Set) (claims []Claim) {
	const longest = 3 // words of a label; a longer one is about something else
	for _, o := range outcomes {
		verb := r.among(o.verbs) & (r.verbs | r.unknownVerbs() | r.tagged(goal.Deed))
		verb = (verb | r.glossedAs(o.verbs)) & free &^ r.contrast
		// "Disable comments" is about the comments.
		if verb == 0 || r.Views || r.is(verb.first(), " enable disable hide ") && r.unusual()&r.telling == 0 {
			continue
		}
		claim := func(label, states, value string) {
			terms := labelOf(label)
			for _, term := range terms {
				if wording.Among(states, term.Word) && len(terms) <= longest && !terms.Negate() {
					c := Claim{Value: value, own: verb, isCued: true, isOutcome: true}
					c.credit.raise(verb, 0.4+0.4/float32(len(terms)))
					claims = append(claims, c)
				}
			}
		}
		switch f.Role {
		case controls.Checkbox:
			claim(f.Label, o.holds, "yes")
			claim(f.Label, o.ceases, "no")
		case controls.Radio:
			claim(f.Label, o.holds, "")
		}
		for _, option := range f.Options {
			claim(option.Label, o.holds, option.Label)
		}
	}
	return claims
}
