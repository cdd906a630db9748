package ground

import (
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// ticks claims the words that speak of a box, and reads from those round them whether to tick it.
func (r *Request) ticks(f *field, free Set) []Claim {
	label := labelOf(f.Label)
	free &^= r.verbs &^ r.firm &^ r.find(label, r.verbs, same).words
	m := r.find(label, free&^r.aside, related)
	if f.marksRow() {
		return r.marks(f, free)
	}
	isReversed := r.opposes(label, &m, free)
	if m.words&(r.telling|r.verbs|r.among(quantifiers)) == 0 || r.cutsValue(m.words) {
		return nil
	}
	at, denies := r.stance(m.words)
	if !r.is(at, " on enable activate check tick ") && r.mass(m.words, goal.Off) > 0.6*float32(m.words.Len()) {
		denies = true
	}
	switches := at >= 0 && !r.is(at, " set make with add ") && m.best >= synonym
	isFair := m.cover >= 0.6 || (m.words&r.telling).Len() > 1 && m.cover >= 0.3 || switches && m.cover >= 0.25
	// Where a thing is plainly wanted or not, a box that is only akin to it is better than none.
	isAkin := !isFair && m.cover >= 0.2 && m.words&r.names == 0 && !r.MayBeAPage() && !f.Aside &&
		r.is(at, " need needs want wants with without no don't bringing ") && r.gap(at, m.words.first()) < 2
	if !isFair && !isAkin && m.cover < 0.3 || !f.Checked && r.is(at, " remove drop cancel ") {
		return nil
	}
	c := Claim{own: m.words, Value: "yes", isBold: !isFair && !isAkin}
	if denies != isReversed {
		c.Value = "no"
	}
	c.take(m)
	r.cue(&c, &field{Control: f.Control, name: labelOf(f.Group), around: f.around, row: f.row}, free)
	if at >= 0 {
		c.credit.raise(1<<at, synonym/2)
	}
	c.Field, c.isCued = r.Text(m.words), !isAkin
	return []Claim{c}
}

// answers claims the words that speak of a question, for a list or a radio button that says yes or no to it.
func (r *Request) answers(f *field, free Set) (claims []Claim) {
	const most = 3 // yes, no, and a default
	box, labels := *f.Control, f.Labels()
	if f.Role == controls.Radio {
		box.Label, box.Group, labels = f.Group, "", []string{f.Label}
	}
	if len(labels) > most || slices.ContainsFunc(labels, wording.IsNumeral) ||
		!slices.ContainsFunc(labels, wording.IsAnswer) || box.Label == "" {
		return nil
	}
	box.Role, box.Checked = controls.Checkbox, true
	for _, c := range r.ticks(&field{Control: &box, around: f.around}, free) {
		at := slices.IndexFunc(labels, func(label string) bool {
			return wording.IsAnswer(label) && wording.IsNo(label) == wording.IsNo(c.Value)
		})
		if word, _ := r.stance(c.own); at < 0 || word < 0 && r.tagged(goal.On, goal.Off)&c.own == 0 {
			continue
		}
		if c.Value, c.isAnswer = labels[at], true; f.Role == controls.Radio {
			c.Value = ""
		}
		claims = append(claims, c)
	}
	return claims
}

// marks claims the name of a row for the row's box, by which one button acts on several.
func (r *Request) marks(f *field, free Set) []Claim {
	const nameLength = 4 // words
	m := r.find(f.row[:min(len(f.row), nameLength)], free&r.names&^r.days, same)
	acts := r.firm&r.verbs|r.unknownVerbs() != 0 || r.is(r.verbs.first(), " mark select tick check give move assign ")
	deletesOne := r.words[0].terms.Mean("delete") && r.among(" and ") == 0
	if m.words == 0 || !acts || r.Views || r.Makes || deletesOne || r.is(m.words.first()-1, " to ") {
		return nil
	}
	c := Claim{Value: "yes", own: m.words, isMark: true}
	c.credit.raise(m.words, 0.7)
	return []Claim{c}
}

// opposes reports whether a box's label says the opposite of the words that match it, as "Hide prices" does of
// "show prices". It adds the opposite words to the match.
func (r *Request) opposes(label wording.Terms, m *match, free Set) (isReversed bool) {
	for _, term := range label {
		if r.find(wording.Terms{term}, m.words, same).words != 0 {
			continue
		}
		isDenial := wording.Among(denying+"don ", term.Word)
		isReversed = isReversed != isDenial
		for i := range (free &^ r.aside).all() {
			if areOpposite(term, r.words[i]) && !isDenial && !r.is(i, denying) {
				m.raise(1<<i, same)
				m.words, m.cover, m.best = m.words|1<<i, m.cover+1/float32(len(label)), same
				isReversed = !isReversed
			}
		}
	}
	return isReversed
}
