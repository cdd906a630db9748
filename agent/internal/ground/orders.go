package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// The orders of a column.
const (
	Ascending  = "ascending"
	Descending = "descending"
)

const (
	sorting = " sort sorted order ordered arrange rank first top "
	rising  = " oldest earliest lowest smallest cheapest lightest shortest weakest fewest least youngest nearest " +
		"closest soonest worst slowest "
)

// orders claims the words that ask for rows in the order of one of their columns.
func (r *Request) orders(form []*controls.Control, spent Set) (claims []Claim) {
	cues, order := r.ordering()
	for _, head := range form {
		if cues == 0 || cues&spent != 0 || head.IsField() || head.Disabled || !controls.HeadsColumn(head) {
			continue
		}
		label := labelOf(head.Label)
		m := r.find(label, r.columnWords(cues)&^spent, related)
		if r.among(" by ") == 0 && r.among(" "+strings.ToLower(wording.Head(head.Label))+"s ") != 0 {
			m = match{} // "the biggest orders" are the rows, whatever their first column is called
		}
		if label.Has("total", "amount", "size", "value") && r.among(" biggest largest smallest ") != 0 && m.words == 0 {
			m.words, m.cover = cues, 0.5
		}
		if label.Has("age") && r.among(" oldest youngest ") != 0 {
			m.words, m.cover = cues, 1
		}
		if label.Mean("price") && r.find(wording.Read("cheapest expensive"), cues, same).words != 0 {
			m.words, m.cover = cues, 1
		}
		isSame := func(c Claim) bool { return c.Control.Label == head.Label }
		if m.cover < 0.3 || slices.ContainsFunc(claims, isSame) {
			continue
		}
		if isAge := r.among(" oldest youngest ") != 0; isAge && (label.Has("age") || r.among(" youngest ") != 0) {
			order = map[bool]string{true: Descending, false: Ascending}[label.Has("age") == (r.among(" oldest ") != 0)]
		}
		c := Claim{Control: head, Value: order, own: m.words | cues, key: "order", credit: m.credit, isCued: true}
		c.credit.raise(cues, 0.6)
		c.Words, c.bonus = c.own, m.cover/2
		claims = append(claims, c)
	}
	return claims
}

// columnWords returns those that may name the column: the words after "by", or else all that tell something.
func (r *Request) columnWords(cues Set) Set {
	for i := range r.words {
		if r.is(i, " by ") && i+1 < len(r.words) {
			return r.stretch(i+1).from(i) | cues&^r.verbs
		}
	}
	return r.everything() &^ r.verbs &^ r.aside
}

// ordering returns the words that ask for an order, and which that is.
func (r *Request) ordering() (cues Set, order string) {
	isAsked := false
	order = Ascending
	for i, w := range r.words {
		isTop := strings.HasSuffix(w.plain, "est") && len(w.plain) > len("guest") || w.plain == "best" ||
			w.plain == "most" || w.terms.Mean("descending", "newest")
		switch {
		case r.is(i, sorting) && (w.plain != "order" || r.verbs.has(i) || r.is(i+1, " of ")):
			isAsked = true
		case r.is(i, rising) || w.terms.Mean("ascending"):
		case isTop:
			order = Descending
		default:
			continue
		}
		cues |= 1 << i
	}
	if !isAsked || r.Makes {
		return 0, ""
	}
	return cues, order
}
