package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// Press returns the best reading of the request as a click on one control, which has its verb.
func (r *Request) Press(p Place) (best Reading) {
	for _, plan := range r.presses(p, r.context(p)) {
		if plan.isUsual {
			plan.Torn = plan.hasRival
			return plan.Reading
		}
	}
	return best
}

// presses returns the plans that are one click, the best first.
func (r *Request) presses(p Place, around credit) (plans []Plan) {
	const most = 5
	for _, control := range p.Controls {
		m, hasVerb := r.deedOf(control, p.Spent != 0)
		isKnown := slices.ContainsFunc(plans, func(plan Plan) bool { return isSame(plan.Press, control) })
		if !hasVerb && !r.namesOrder(control, m) || isKnown || r.destroysAnother(control) {
			continue
		}
		m.merge(&around)
		r.mention(&m.credit, termsOf(control.Row), r.telling, 0.9)
		for i := range (r.secrets() &^ p.Spent).all() {
			m.credit[i] = 0
		}
		g := r.judge(p, &m.credit, m.sum()+m.cover/2)
		g.Press, g.Doubtful = control, g.Doubtful|r.elsewhere(p, g.Loose)
		plans = append(plans, Plan{Reading: g, Place: p, isUsual: hasVerb})
	}
	slices.SortStableFunc(plans, func(a, b Plan) int { return cmp.Compare(b.Score, a.Score) })
	for i := range plans[:min(len(plans), most)] {
		plan := &plans[i]
		plan.lag, plan.hasRival = plans[0].Score-plan.Score, slices.ContainsFunc(plans, func(other Plan) bool {
			return other.Press != plan.Press && other.isUsual == plan.isUsual && other.Score > plan.Score-tie
		})
	}
	return plans[:min(len(plans), most)]
}

// destroysAnother knows a button such as "Delete this list", where the request speaks of a task and of no list.
func (r *Request) destroysAnother(c *controls.Control) bool {
	label := wording.Read(c.Label)
	if c.Means&controls.Destroy == 0 || len(label) < 2 {
		return false
	}
	kind := label[len(label)-1:]
	isThing := kind.Senses() != wording.Senses{} && !kind.Senses().Meets(wording.Verbs())
	return isThing && r.Echo(kind.String()).Meant == 0 && r.where(isKind)&^r.names != 0
}

// namesOrder knows a control that does something, and that the request has the words of although not its verb, as
// "put it on hold" has of "Hold".
func (r *Request) namesOrder(c *controls.Control, m match) bool {
	if m.cover < 0.45 || r.deleting()|r.among(" remove drop ") != 0 {
		return false
	}
	label := wording.Read(c.Label)
	isNoun := label[:1].Mean("book", "buy", "issue", "article", "previous") || len(label) > 5
	acts := c.Effect == controls.Commits && !c.Toggles || c.Href != "" && controls.IsCommand(label) && !isNoun
	sends := c.Submits && slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField)
	return acts && !sends && m.words&r.telling&^r.given != 0 && !r.Makes &&
		c.Means&controls.Destroy == 0 && !opensWith(c.Label, "edit", "change", "view", "show", "new", "create")
}

// deedOf matches a control's label, and reports whether it starts with the request's verb.
func (r *Request) deedOf(c *controls.Control, hasMarked bool) (m match, ok bool) {
	label := labelOf(c.Label)
	if c.IsField() || c.Disabled || c.Covered || len(label) == 0 || label.Has("back") && r.among(" back ") == 0 ||
		c.Href != "" && strings.HasSuffix(label[0].Word, "ed") {
		return m, false
	}
	m = r.find(label, r.everything()&^r.aside&^r.contrast, synonym)
	verb := r.find(label[:1], (r.verbs&r.firm|r.deeds)&^r.contrast, synonym)
	if verb.words == 0 && c.Href == "" {
		verb = r.find(label[:1], r.unknownVerbs(), 0.5)
		isSaidInFull := len(label) > 1 && m.cover >= 0.9 && !r.Makes // as "Mark as shipped" may be
		if verb.words == 0 && isSaidInFull && (hasMarked || !c.Submits) {
			verb = r.find(label[:1], r.verbs, same)
		}
		m.merge(&verb.credit)
		m.cover = max(m.cover, verb.cover/float32(len(label)))
	}
	// "Add to basket" is for "put it in my basket".
	adds := label[:1].Has("add") && len(label) > 1 && c.Effect == controls.Commits && m.words&r.telling != 0 &&
		r.is(r.verbs.first(), " add put save ")
	hasVerb := verb.best == same || verb.words != 0 && !label[:1].Has("cancel")
	return m, m.cover >= 0.3 && (hasVerb || adds) && (!r.Alters || !IsChip(c))
}

func isSame(a, b *controls.Control) bool {
	return a.Href != "" && a.Href == b.Href || a.Label == b.Label && a.Row == b.Row && a.Href == b.Href
}
