package policy

import (
	"slices"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// seekingPage proposes a move towards a page that explains the request, where the parser's own moves are in doubt.
// It tries what is cheapest and surest first.
func (t *Task) seekingPage(s Scene) []Move {
	if len(t.Hops) > 0 {
		return t.travelling(s)
	}
	own, r := t.asParsed(s), t.requests[0]
	// What only names something is not to be typed anywhere on a guess.
	typesPhrase := len(own) > 0 && own[0].Op == Type && own[0].Purpose == Enters && r.MayBeAPage() && !r.Views &&
		len(t.forks) > 0
	if typesPhrase || len(own) > 0 && t.sendsTooSoon(s, own[0]) {
		own = nil
	}
	acts := IsSure(own) && !own[0].Tries && (own[0].Purpose == Finishes || own[0].Purpose == Enters)
	if t.wrote || t.last != nil && t.last.Purpose == Queries || IsSure(own) && t.needsNoThought(s, own[0], acts) {
		return own
	}
	var press ground.Reading
	// A value is no reason to pass over the button that does the deed.
	deletes := wording.Read(t.Intent().Verb).Mean("delete")
	if !r.Views && (!acts || deletes && own[0].Purpose == Enters && !t.filledHere) {
		press = r.Press(t.place(s))
	}
	if !press.IsExact() || hasLinks(s) {
		if look := t.lookingRound(s, own, acts); len(look) > 0 {
			return look
		}
		t.settle(s)
	}
	if t.adopted == nil && press.IsComplete() {
		t.adopt(s, r, press)
	}
	if t.adopted != nil {
		return t.propose(s)
	}
	return t.guessing(s, own)
}

// lookingRound proposes to see more: the options of a list, a section that is folded, or a page that fits better.
func (t *Task) lookingRound(s Scene, own []Move, acts bool) []Move {
	peek, hasLink, views := t.peekingFirst(s), t.hasLinkFor(s), t.requests[0].Views
	if len(peek) > 0 && (acts || t.current.Explained != 0 || !hasLink) {
		return peek
	}
	if fold := t.unfolding(s, views || hasLink); len(fold) > 0 && !acts && !t.current.IsComplete() {
		return fold
	}
	if t.lookAhead(s) {
		return t.propose(s)
	}
	if IsLikely(own) {
		return nil
	}
	return peek
}

// guessing chooses between the navigator's guess and going through what a page has left to open.
func (t *Task) guessing(s Scene, own []Move) []Move {
	isGuess := IsSure(own) && own[0].Tries
	// What lies behind a link has been read ahead, and was not it.
	isRead := isGuess && (own[0].Purpose == Returns || own[0].Control != nil && t.scout.HasSeen(own[0].Control.Href))
	if isRead && t.scout.HasSeenAny() && !IsLikely(own) && t.Intent().Kind != goal.Ask {
		own, isGuess = nil, false
	}
	isRowGuess := isGuess && own[0].Control != nil && own[0].Control.Scripted
	searches := isGuess && own[0].Probability == 0
	if IsLikely(own) && !isRowGuess || isTorn(own) || (searches || IsLikely(own)) && !t.hasNamedWay(s) {
		return own
	}
	if more := firstSure(s, func(s Scene) []Move { return t.unfolding(s, false) }, t.sweeping); len(more) > 0 {
		return more
	}
	return own
}

// sendsTooSoon reports whether a move would send a form while a deed, a date, a figure or a quotation has no place.
func (t *Task) sendsTooSoon(s Scene, m Move) bool {
	c, r := m.Control, t.requests[len(t.requests)-1]
	if m.Purpose != Finishes || c == nil || c.Effect != controls.Commits || t.wrote ||
		!sendsFields(c) && (!hasFields(s) || c.Row != "" || wording.Read(c.Label).Has("new", "add", "create")) {
		return false
	}
	if deeds := r.Parts().Deeds; !t.filledHere && len(t.entered) == 0 && deeds != 0 && sendsFields(c) &&
		r.Echo(c.Label).Meant&deeds == 0 {
		return true // saving a form as it stands does no deed
	}
	t.unplaced = r.Unplaced(t.placeFor(r, s).Using(c, false))
	return t.unplaced != ""
}

// needsNoThought reports whether the parser's move can be made at once, since the page has no other use for the words.
func (t *Task) needsNoThought(s Scene, m Move, acts bool) bool {
	switch r := t.requests[0]; {
	case !acts: // a way that the very words of the goal point out
		return m.Probability == 1 && m.Op == Click && m.Control.Role != controls.Combobox && !t.current.IsComplete() &&
			(t.last != nil || m.Control.Href == "")
	case r.Views && m.Purpose == Finishes && m.Control != nil:
		return r.Arrive(t.place(s).Using(m.Control, true)).IsExact() && saysJust(m.Control.Label, t.target())
	}
	mayPeek := func(c *controls.Control) bool { return t.mayPeek(s, c) }
	return (t.filledHere || t.Intent().Kind == goal.Fill || onlyPresses(t.Intent())) && len(t.current.Claims) == 0 &&
		!slices.ContainsFunc(s.Controls, mayPeek)
}

// unfolding proposes one of a page's few tabs and sections whose fields it does not have until they are opened.
// With onlyNamed it proposes none that the request does not speak of.
func (t *Task) unfolding(s Scene, onlyNamed bool) []Move {
	const few = 6
	r := t.requests[0]
	folds := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		isSection := c.Toggles && c.Row == "" && !c.Aside && !c.IsField() && c.Element.Attr("aria-haspopup") == ""
		return !isSection && (c.Role != controls.Tab || !offersSaving(s)) || !isUsable(c) || c.Covered ||
			c.Effect != controls.Adjusts
	})
	for _, c := range folds {
		t.followed[wayKey(s, c)] = t.followed[wayKey(s, c)] || c.Checked || c.Expanded
	}
	isFew := len(folds) <= few
	folds = slices.DeleteFunc(folds, func(c *controls.Control) bool { return c.Holds || t.followed[wayKey(s, c)] })
	named := slices.IndexFunc(folds, func(c *controls.Control) bool { return r.SpeaksOf(c.Label) })
	if len(folds) == 0 || named < 0 && (onlyNamed || !isFew) || t.tries >= mostWays {
		return nil
	}
	return t.trying(s, folds[max(named, 0)])
}

// sweeping proposes each link of a small menu in turn, where its pages could not be read ahead as a script draws them.
func (t *Task) sweeping(s Scene) []Move {
	const few = 8
	isDrawn := t.scout != nil && slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return c.Aside && t.scout.IsBlind(c.Href)
	})
	links := OncePerPlace(slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !c.Aside || c.Effect != controls.Navigates || !isUsable(c) || c.Covered || !t.mayTry(s, c) ||
			t.scout == nil || !t.scout.IsBlind(c.Href) && (!isDrawn || t.scout.HasSeen(c.Href))
	}))
	if len(links) == 0 || len(links) > few || t.tries >= mostWays {
		return nil
	}
	named := slices.IndexFunc(links, func(c *controls.Control) bool { return t.requests[0].SpeaksOf(c.Label) })
	return t.trying(s, links[max(named, 0)])
}

func (t *Task) trying(s Scene, c *controls.Control) []Move {
	return t.fresh(s, []Move{{Op: Click, Control: c, Purpose: Nears, Tries: true, Probability: likelyWay}})
}

// hasNamedWay reports whether a link that cannot be read ahead, or a section, has a word of the request.
func (t *Task) hasNamedWay(s Scene) bool {
	sweep := t.sweeping(s)
	return len(t.unfolding(s, true)) > 0 || len(sweep) > 0 && t.requests[0].SpeaksOf(sweep[0].Control.Label)
}

func (t *Task) hasLinkFor(s Scene) bool {
	gainOf := t.requests[0].Gain(t.place(s))
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		gain, _ := gainOf(c.Label)
		return c.Href != "" && c.Href != s.URL && gain > 0.5
	})
}
