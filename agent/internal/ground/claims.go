package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
)

// A Claim gives some words of a request to a control.
type Claim struct {
	Control *controls.Control
	// Value is what to type or the option to choose, with its slots. For a box it is "yes" or "no", for the head of a
	// column it is the order, and for a control that is itself the option it is "".
	Value string
	// Removes says that a list is to lose the value, and Replaces that it is to keep no other.
	Removes, Replaces bool

	Old string // the words of the field's text that the value replaces, where the rest stays

	Field string // the words by which the request names the control
	Words Set    // all that it explains

	own    Set    // the words of the value, which nothing else may have
	key    string // the same for claims that exclude each other
	credit credit
	bonus  float32

	isOutcome  bool // its word is the verb
	isAnswer   bool // it says yes or no by an option, as a box would
	isBold     bool // it is only for the planner to weigh
	isMark     bool // it ticks the box of a row
	isText     bool // the value is the request's own, and none that the page offers
	isCued     bool // the request names the control
	isShaped   bool // a date, a number or the like goes in a field for just that
	runsOn     bool // its text goes on with a name, as "Fair in Lyon" does, which may be for a list
	isUnlisted bool // the value is for a list that has not shown it
}

// At returns the place of the value among the request's words.
func (c Claim) At() int { return c.own.first() }

// Cues returns the words that the claim explains beside its value.
func (c Claim) Cues() Set { return c.Words &^ c.own }

// IsOneOfSeveral reports whether the claim leaves its list free for another value.
func (c Claim) IsOneOfSeveral() bool { return strings.Contains(c.key, "=") }

// claimsOn returns each way in which some of the free words could be for a field.
func (r *Request) claimsOn(f *field, free Set) (claims []Claim) {
	switch {
	case f.Role == controls.Checkbox:
		claims = r.ticks(f, free)
	case controls.ChipOf(f.Control) != "":
		claims = r.removals(f, free)
	case isOption(f.Control):
		claims = r.choices(f, f.Label, free)
	default:
		claims = r.options(f, free)
	}
	claims = slices.Concat(claims, r.outcomesIn(f, free), r.replacements(f, free), r.answers(f, free))
	for _, v := range r.values {
		if v.words&^free == 0 && (f.takes != "" || f.mayHaveMore()) {
			claims = append(claims, r.typing(f, v, free)...)
		}
	}
	for i := range claims {
		claims[i].Control, claims[i].Words = f.Control, claims[i].credit.words()
		claims[i].key = f.key + claims[i].key
	}
	return claims
}

// cue credits the words that name a field, by how near they are to its value. It returns how surely they name it,
// from 0 to 1.
func (r *Request) cue(c *Claim, f *field, free Set) (sureness float32) {
	among := free &^ c.own
	plainVerbs := r.verbs & r.where(func(w word) bool { return isChatter(w.plain) && w.plain != "sort" })
	subject := r.among(" this ") << 1 & r.tagged(goal.Sort) // "this page" does not name the field "Page title"
	named := r.find(f.name, among&^r.days&^plainVerbs&^r.where(isQuoted)&^subject, related)
	for i := range named.words.all() {
		near, part := named.credit[i]*r.nearness(i, c.own), r.partOfName(i, f, named.cover)
		c.credit.raise(1<<i, near*(0.2+part))
		sureness = max(sureness, near*part)
	}
	c.Field, c.isCued = r.Text(named.words), sureness > 0.3
	around := r.find(f.around, among&r.telling&^r.names, synonym)
	for i := range around.words.all() {
		near := around.credit[i] * r.nearness(i, c.own)
		c.credit.raise(1<<i, 0.7*near)
		sureness = max(sureness, 0.4*near)
	}
	r.mention(&c.credit, f.row, among&r.telling, 0.9)
	for _, option := range f.Options {
		if option.Unfolds && (!f.IsTree || r.among(" except ") == 0) { // or else the branch itself is to be ticked
			r.mention(&c.credit, termsOf(option.Label), among&r.telling, 0.9)
		}
	}
	return sureness
}

// partOfName returns how much a word stands for a field's label. One of a long label says little, unless it is the
// first or the last.
func (r *Request) partOfName(i int, f *field, cover float32) float32 {
	part := min(0.3+1.4*cover, 0.6+0.4*cover)
	if r.fit(f.name[0])[i] >= synonym || r.fit(f.name[len(f.name)-1])[i] >= synonym {
		return max(part, 0.6)
	}
	return part
}

// take gives a claim the words that match a label, each by how much of the label they cover.
func (c *Claim) take(m match) {
	for i := range m.words.all() {
		c.credit[i] = m.credit[i] * (0.55 + 0.45*m.cover)
	}
}
