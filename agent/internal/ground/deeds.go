package ground

import (
	"strings"

	"github.com/dowse/dowse/internal/controls"
)

// Press returns the best reading of the request as a click on one control, which has its verb.
func (r *Request) Press(p Place) (best Reading) {
	around := r.context(p)
	for _, control := range p.Controls {
		m, ok := r.deedOf(control, p.Spent != 0)
		if !ok || best.Press != nil && isSame(best.Press, control) {
			continue
		}
		m.merge(&around)
		r.mention(&m.credit, termsOf(control.Row), r.telling, 0.9)
		for i := range (r.secrets() &^ p.Spent).all() {
			m.credit[i] = 0
		}
		g := r.judge(p, &m.credit, m.sum()+m.cover/2)
		g.Press, g.Doubtful = control, g.Doubtful|r.elsewhere(p, g.Loose)
		if g.Score >= best.Score+tie {
			best = g
		} else if g.Score > best.Score-tie {
			best.Torn = true
		}
	}
	return best
}

// deedOf matches a control's label, and reports whether it starts with the request's verb.
func (r *Request) deedOf(c *controls.Control, hasMarked bool) (m match, ok bool) {
	label := labelOf(c.Label)
	if c.IsField() || c.Disabled || c.Covered || len(label) == 0 ||
		c.Href != "" && strings.HasSuffix(label[0].Word, "ed") {
		return m, false
	}
	m = r.find(label, r.everything()&^r.aside, synonym)
	verb := r.find(label[:1], r.verbs&r.firm, synonym)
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
