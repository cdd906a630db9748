package ground

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
)

// doubt marks the words of a reading that may mean something which it has missed.
func (r *Request) doubt(g *Reading, p Place, form []*controls.Control) {
	var labels, lines []string
	for _, c := range form {
		labels = append(labels, c.Label)
	}
	if f := form[0].Form; f != nil {
		lines = strings.Split(f.Element.Text, "\n")
	}
	g.Vague = g.Explained &^ p.Spent &^ r.Spelling(strings.Join(append(labels, p.Way, p.subject()), " | "))
	for _, line := range lines {
		const longestLabel = 40
		spelled := r.Spelling(line)
		if g.Vague &^= spelled; len(line) < longestLabel { // it may label something that is not seen as a control
			g.Doubtful |= spelled & g.Loose &^ r.Spelling(strings.Join(labels, " | "))
		}
	}
	for _, c := range g.Claims {
		g.Vague &^= c.own
		if c.isShaped && !c.isCued && !r.days.has(c.At()) { // a word beside a figure may name another field for it
			g.Doubtful |= (c.own<<1 | c.own>>1) & g.Loose &^ r.unknownVerbs()
		}
	}
	g.Doubtful |= g.Loose & r.given &^ (r.among(" that which ") << 1) // a value is typed whole
	isGuess := func(c Claim) bool { return c.isUnlisted && !c.isCued }
	g.Torn = g.Torn || p.Spent == 0 && len(g.Claims) == 1 && isGuess(g.Claims[0])
	verb := r.unknownVerbs() & g.Loose
	if verb != 0 && (strings.Contains(p.Page.Text, r.Text(verb)) || r.is(verb.first()+1, " by ")) {
		g.Doubtful |= verb
	}
	if p.Spent == 0 {
		r.doubtForm(g, p, form)
	}
}

// doubtForm asks whether the form is the one that is meant, where the request does not name all of its fields.
func (r *Request) doubtForm(g *Reading, p Place, form []*controls.Control) {
	guesses := slices.ContainsFunc(g.Claims, func(c Claim) bool {
		return c.isText && !c.isCued && (!c.isShaped || g.Explained&r.named()&^c.Words == 0)
	})
	if guesses || r.Makes {
		g.Doubtful |= r.elsewhere(p, g.Loose|g.Vague)
	}
	if !p.Sought {
		return
	}
	if guesses && len(g.Claims) == 1 {
		g.Doubtful |= g.Loose
	}
	g.Torn = g.Torn || !r.isMeant(*g, p, form, guesses)
}

// elsewhere returns those of some words that a link has, since it may lead to what they are really about.
func (r *Request) elsewhere(p Place, words Set) (linked Set) {
	for _, c := range p.Controls {
		if c.Href != "" && c.Href != p.URL && words != 0 {
			if m := r.find(labelOf(c.Label), words, same); m.cover >= 0.5 {
				linked |= m.words
			}
		}
	}
	return linked
}

// isMeant reports whether something says that a form which has been sought is the one: the page is about what the
// request speaks of, or the request names its fields.
func (r *Request) isMeant(g Reading, p Place, form []*controls.Control, guesses bool) bool {
	isAbout := r.find(termsOf(p.subject()), r.telling&^r.given, synonym).words != 0 ||
		r.Mentions(termsOf(p.subject()))&r.telling&^r.names != 0 && len(g.Claims) > 1
	isAbout = isAbout || r.ChangesThis() && p.isEditor()
	isCued := slices.ContainsFunc(g.Claims, func(c Claim) bool { return c.isCued })
	switch {
	case r.Views:
		return isAbout
	case len(g.Claims) == 0, lacking(form, g.Claims) > 0 && (g.Loose != 0 || !r.Makes || !r.isKindOf(p, g)):
		return false
	case r.Makes && r.Kind() != 0:
		return r.isKindOf(p, g)
	case r.verbs == 0 && !isCued && len(g.Claims) < 2: // a bare statement may be about anything
		return isAbout && makes(p, form[0].Form)
	}
	return !guesses || isAbout || len(g.Claims) > 2
}

// Kind returns the words that say what sort of thing is to be made: those after the verb, up to the first value.
func (r *Request) Kind() (words Set) {
	for i := range r.everything().from(r.verbs.first() % mostWords).all() {
		if r.names.has(i) || r.is(i, joining+"called named titled saying that ") {
			break
		}
		if words |= 1 << i & r.telling &^ r.verbs; words != 0 && r.words[i].Stop != "" {
			break
		}
	}
	if words == 0 { // as in "we have a new partner. Add them"
		return r.among(" new ") << 1 & r.remarks & r.telling
	}
	return words
}

// existing returns the nouns that speak of a thing which is there already, as in "to this ticket" and "to issue 4".
func (r *Request) existing() (words Set) {
	for i := range (r.telling &^ r.names &^ r.Kind()).all() {
		if r.is(i-1, " this that ") || r.is(i-1, " to on ") && r.names.has(i+1) {
			words |= 1 << i
		}
	}
	return words
}

// isKindOf reports whether a page, an option or the one field of its form is for the kind of thing to be made.
func (r *Request) isKindOf(p Place, g Reading) bool {
	subject := termsOf(p.subject() + " | " + p.Way)
	return r.find(subject, r.Kind(), synonym).words != 0 || slices.ContainsFunc(g.Claims, func(c Claim) bool {
		return c.own&r.Kind() != 0 || c.Words&r.Kind() != 0 && c.Control.IsLongText()
	}) || r.Mentions(subject)&r.Kind() != 0 && makes(p, g.Claims[0].Control.Form)
}
