package ground

import (
	"slices"

	"github.com/dowse/dowse/internal/controls"
)

// Overlook returns a reading without its loose words, if nothing on the page could stand for them or lead to what
// they mean, as with "teach" in "ask for Marta to teach us".
func (r *Request) Overlook(p Place, g Reading) Reading {
	const most = 3
	isGuess := func(c Claim) bool { return c.isText && !c.isCued && !c.isShaped && c.own&^r.names != 0 }
	isTyped := func(c Claim) bool { return c.isText }
	leadsOn := func(c *controls.Control) bool {
		isWay := c.Href != "" && c.Href != p.URL || c.Role == controls.Tab && !c.Checked || c.Toggles && !c.IsField()
		return isWay && !c.Holds && r.find(labelOf(c.Label), g.Loose, synonym).words != 0
	}
	switch {
	case len(g.Claims) == 0 || g.Torn || g.Missing|g.Doubtful != 0 || g.Loose.Len() > most || g.HasMarks():
	case g.Loose&r.among(denying) != 0:
	case !isDrawn(p) && (p.Sought || r.MayBeAPage() || r.Makes || slices.ContainsFunc(g.Claims, isTyped)):
	case slices.ContainsFunc(g.Claims, isGuess), slices.ContainsFunc(p.Controls, leadsOn):
	default:
		g.Loose, g.Explained = 0, g.Explained|g.claimed()
	}
	return g
}

// isDrawn knows a page that is all widgets: it has no links in its content, and no form that the browser sends.
func isDrawn(p Place) bool {
	return !slices.ContainsFunc(p.Controls, func(c *controls.Control) bool {
		isSent := c.Form != nil && c.Form.Element.Attr("action")+c.Form.Element.Attr("method") != ""
		return !c.Aside && (c.Href != "" && c.Role == controls.Link || isSent)
	})
}

// doubtWants doubts a further wish, such as "and we need a loan van", that has no claim while a box has none either.
func (r *Request) doubtWants(g *Reading, form []*controls.Control, spent Set) {
	isLeft := func(c *controls.Control) bool {
		isClaimed := func(claim Claim) bool { return claim.Control == c }
		return c.Role == controls.Checkbox && !c.Aside && r.Spelling(c.Label)&spent == 0 &&
			!slices.ContainsFunc(g.Claims, isClaimed)
	}
	for i := range (r.among(" need needs without ") &^ r.aside).all() {
		wanted := r.stretch(i).from(i) & r.telling
		if span(0, i)&g.Explained != 0 && wanted&^g.Loose == 0 && slices.ContainsFunc(form, isLeft) {
			g.Doubtful |= wanted
		}
	}
}

// IsGuess reports whether a claim is on a list that has not shown its value, or [Claim.RunsOn].
func (c Claim) IsGuess() bool { return c.isUnlisted || c.runsOn }

// RunsOn reports whether the end of a claim's text may be the option of some list.
func (c Claim) RunsOn() bool { return c.runsOn }

// MayLackOption reports whether a reading leaves over, or only guesses at, words that could be a list's option.
func (r *Request) MayLackOption(g Reading) bool {
	return (g.Missing|g.Loose)&^r.verbs&^r.unknownVerbs()&^r.days != 0 || len(g.Claims) == 0 ||
		slices.ContainsFunc(g.Claims, Claim.IsGuess)
}
