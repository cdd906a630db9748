package ground

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// options claims the words that spell an option of a list.
func (r *Request) options(f *field, free Set) (claims []Claim) {
	const most = 600
	for i, option := range f.Options[:min(len(f.Options), most)] {
		if !option.Unfolds && f.takes != clock && (i == 0 || option.Label != f.Options[i-1].Label) {
			claims = append(claims, r.choices(f, option.Label, free)...)
		}
	}
	for _, chosen := range f.Chosen { // it is an option, though the list has not been seen
		if f.Multiple && !slices.Contains(f.Labels(), chosen) {
			claims = append(claims, r.choices(f, chosen, free)...)
		}
	}
	return claims
}

// choices claims the words that spell one option of a field.
func (r *Request) choices(f *field, label string, free Set) (claims []Claim) {
	for _, m := range r.spellings(label, f, free) {
		c := Claim{Value: label, own: m.words}
		isCued := r.cue(&c, f, free) >= 0.4 && m.cover >= 0.3
		order := r.orderMeant(label, m)
		at, denies := r.stance(m.words)
		switch {
		case denies && at < m.words.first() && !f.excludes() && f.hasChosen(label) && (isCued || r.isPlainly(label, m)):
			c.take(m)
			c.credit.raise(1<<at, 0.5)
			c.Removes, c.key = true, "="+label
			claims = append(claims, c)
		case denies && at < m.words.first() && !r.is(at, hiding) && !f.excludes():
		case wording.IsNumeral(label) && m.words&r.aside != 0:
		case order != 0, (isCued || r.isPlainly(label, m)) && (m.best == same || f.isSurelyOption()):
			c.take(m)
			c.credit.raise(order|1<<max(at, 0)&r.among(" include keep allow "), 0.5)
			claims = append(claims, r.finishChoice(c, f))
		}
	}
	return claims
}

// isPlainly reports whether some words mean an option although they do not name its field.
func (r *Request) isPlainly(label string, m match) bool {
	tells := m.words&(r.telling|r.aside)&^r.verbs != 0 && !wording.IsAnswer(label)
	if m.cover >= 0.75 && m.best > synonym {
		return tells || m.best == same && m.words&r.firm != 0
	}
	areFigures := len(wording.Numbers(r.Text(m.words))) == m.words.Len()
	isEnough := m.cover >= 0.3 && (len(termsOf(label)) <= 3 || (m.words&r.telling).Len() > 1)
	return tells && isEnough && m.best == same && !areFigures && m.words&r.aside == 0
}

// orderMeant returns the words that ask for an order, if an option is that order.
func (r *Request) orderMeant(label string, m match) Set {
	cues, _ := r.ordering()
	if m.words&cues == 0 || m.best < synonym || !termsOf(label).Mean("ascending", "descending", "newest", "oldest") {
		return 0
	}
	return cues
}

func (r *Request) finishChoice(c Claim, f *field) Claim {
	for i := range c.own.all() {
		if r.aside.has(i) || wording.IsNumeral(c.Value) {
			c.credit[i] *= 0.6
		}
	}
	if f.excludes() {
		c.credit.raise(r.among(denying), 0.5)
	}
	if f.Multiple || f.Role == controls.Combobox && r.isListed(c.own, f) {
		c.key = "=" + c.Value // it may take several
	}
	switch text := r.Text(c.own); {
	case isOption(f.Control):
		c.Value = ""
	case c.own.Len() == 1 && len(goal.Slots(text)) > 0:
		c.Value = text
	}
	if !f.IsField() {
		c.bonus = -0.06 // a list that offers the same is the surer way
	}
	return c
}

// isListed reports whether some words stand in a list with another option of a field, as if it took several.
func (r *Request) isListed(words Set, f *field) bool {
	isParted := func(from, to int) bool {
		return span(from, to)&r.among(" and or ") != 0 || r.words[from].Stop == ","
	}
	var beside Set
	others := r.where(func(w word) bool { return !isChatter(w.plain) }) &^ words
	if before := (others & span(0, words.first())).last(); before >= 0 && isParted(before, words.first()) {
		beside |= 1 << before
	}
	if after := others.from(words.last()); after != 0 && isParted(words.last(), after.first()) {
		beside |= 1 << after.first()
	}
	return beside != 0 && slices.ContainsFunc(f.Labels(), func(label string) bool {
		return r.Spelling(label)&beside != 0
	})
}

// removals claims the words of a value that a field shows with a cross, if the request wants to be rid of it.
func (r *Request) removals(f *field, free Set) (claims []Claim) {
	removing := r.among(" remove drop ")
	for _, m := range r.spellings(controls.ChipOf(f.Control), f, free) {
		at, denies := r.stance(m.words)
		isUnwanted := denies || removing != 0 && m.words&(r.aside|r.remarks) != 0
		if isUnwanted && m.cover >= 0.75 && m.best == same {
			c := Claim{own: m.words, credit: m.credit, bonus: -0.06} // its field is the surer way, if that has it
			r.cue(&c, f, free)
			c.credit.raise(removing|1<<max(at, 0)&r.among(denying), 0.5)
			claims = append(claims, c)
		}
	}
	return claims
}

// spellings returns the stretches of the request that have words of a label, and each of its figures.
func (r *Request) spellings(label string, f *field, free Set) (matches []match) {
	for _, v := range r.values {
		if v.shape != loose && v.words&^free == 0 && wording.Same(label, v.said) {
			m := match{words: v.words, cover: 1, best: same}
			m.raise(v.words, same)
			matches = append(matches, m)
		}
	}
	if len(matches) > 0 {
		return matches
	}
	if count, rest, found := strings.Cut(label, ". "); found && wording.IsNumeral(count) { // as in "2. High"
		label = rest
	}
	whole := termsOf(label)
	for found := r.find(whole, free, related).words; found != 0; {
		near := r.firstCluster(found)
		found &^= near
		m := r.find(whole, near, related)
		head := labelOf(label)
		m.cover = max(m.cover, r.find(head, near, related).cover)
		if r.tellsApart(near, whole, head, f) && !r.cutsValue(m.words) {
			matches = append(matches, m)
		}
	}
	return matches
}

// firstCluster returns the first of some words, and those that follow it closely.
func (r *Request) firstCluster(words Set) Set {
	near := Set(1) << words.first()
	for i := range words.all() {
		if r.gap(near.last(), i) < 1.5 {
			near |= 1 << i
		}
	}
	return near
}

// tellsApart reports whether some words have what is an option's own: all its figures, and a word that is neither
// its field's nor its explanation's.
func (r *Request) tellsApart(words Set, whole, head wording.Terms, f *field) bool {
	has := func(terms wording.Terms) bool { return len(terms) == 0 || r.find(terms, words, related).words != 0 }
	figures := head.Without(func(t wording.Term) bool { return !unicode.IsDigit(rune(t.Stem[len(t.Stem)-1])) })
	isSpelled := r.find(whole, words, same).cover > 0.99
	return has(whole.Minus(f.name)) && (has(head) || isSpelled || whole.Mean("ascending", "descending")) &&
		(len(figures) == 0 || r.find(figures, words, same).cover > 0.99)
}

// cutsValue reports whether some words are only a part of a date or a time.
func (r *Request) cutsValue(words Set) bool {
	return slices.ContainsFunc(r.values, func(v value) bool {
		return v.shape != loose && v.shape != name && v.words&words != 0 && v.words&^words != 0
	})
}
