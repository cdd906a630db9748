package ground

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// A row that has no page of its own is worked where it stands: by its own button, by its menu, or by its box and a
// button for all that are marked.

type row struct {
	box, menu *controls.Control
	buttons   []*controls.Control
	terms     wording.Terms
	words     Set // those of the request that it has
}

// rowsOf returns the rows that can be worked, and that lead nowhere.
func rowsOf(list []*controls.Control) (rows []*row) {
	byText, twins := map[string][]*controls.Control{}, map[string]int{}
	leads := map[string]bool{}
	var texts []string
	for _, c := range list {
		if c.Href != "" {
			leads[cmp.Or(c.Row, c.Label)] = true // a link that says it all has no row
		}
		if c.Row == "" || c.Aside || c.Dialog != nil || c.Closed && !c.OnHover || controls.IsInHead(c) {
			continue
		}
		if byText[c.Row] == nil {
			texts = append(texts, c.Row)
		}
		byText[c.Row], twins[c.Label] = append(byText[c.Row], c), twins[c.Label]+1
	}
	for _, text := range texts {
		w := &row{terms: termsOf(text)}
		for _, c := range byText[text] {
			switch {
			case c.Role == controls.Checkbox && newField(c, false).marksRow():
				w.box = c
			case c.Role != controls.Button || c.Disabled:
			case controls.OpensMenu(c) && (twins[c.Label] > 1 || c.Element.Text == ""):
				w.menu = c
			case twins[c.Label] > 1 && controls.ChipOf(c) == "":
				w.buttons = append(w.buttons, c)
			}
			if twins[c.Label] > 1 {
				w.terms = w.terms.Minus(termsOf(c.Label))
			}
		}
		if !leads[text] && (w.box != nil || w.menu != nil || len(w.buttons) > 0) {
			rows = append(rows, w)
		}
	}
	return rows
}

// worksOnRows reports whether the request asks for something that could be done to a page's rows. Their buttons may
// only come up once one is marked, so a verb that needs a button is enough, unless isSure is set.
func (r *Request) worksOnRows(p Place, isSure bool) bool {
	if r.Makes || r.Views || r.is(r.verbs.first(), " choose select pick tick untick check uncheck ") {
		return false
	}
	isCommand := !r.isPhrase || r.unknownVerbs() != 0
	needsButton := r.verbs&r.firm|r.unknownVerbs() != 0 || r.is(r.verbs.first(), " mark move assign ")
	return needsButton && !isSure || slices.ContainsFunc(p.Controls, func(c *controls.Control) bool {
		isMenu := controls.OpensMenu(c) && (c.Disabled || c.Row != "" || wording.Read(c.Label).Has("actions"))
		return c.Role == controls.Button && !c.Aside && !controls.IsInHead(c) &&
			(isMenu && isCommand || r.ItemWords(c, 0) != 0)
	})
}

// Rows reads the request as a deed on some rows. Each claim has the box that marks one, or else the button that its
// only row is worked by. Missing holds the names of further rows, which the page does not show.
func (r *Request) Rows(p Place) (g Reading) {
	all := rowsOf(p.Controls)
	if len(all) == 0 || p.Spent == 0 && !r.worksOnRows(p, false) {
		return g
	}
	around := r.context(p)
	named, torn := r.namedRows(all, around.words()&^p.Spent)
	for _, w := range named {
		g.Explained |= w.words
	}
	g.Torn, g.Missing = torn, r.listedWith(g.Explained|p.Spent)
	for _, w := range named {
		c := Claim{Control: w.box, Value: "yes", own: w.words, Words: w.words, isMark: true}
		if own := r.handleOf(w); own != nil && len(named) == 1 && g.Missing|p.Spent == 0 {
			c.Control = own
		}
		switch {
		case c.Control == nil:
			return Reading{}
		case c.Control != w.box || !w.box.Checked:
			g.Claims = append(g.Claims, c)
		}
	}
	return g
}

// handleOf returns the row's own button that the request speaks of, or else its menu, or nil.
func (r *Request) handleOf(w *row) *controls.Control {
	for _, c := range w.buttons {
		if r.ItemWords(c, w.words) != 0 {
			return c
		}
	}
	return w.menu
}

// namedRows returns the rows that have the most of the request's names or, failing those, of its figures or its
// other words. known holds the words that only say what the page is about.
func (r *Request) namedRows(all []*row, known Set) (named []*row, torn bool) {
	const keyTerms = 2 // a figure names a row only at its start
	figures := r.where(func(w word) bool { return wording.IsNumeral(w.said) })
	free := (r.telling | r.names) &^ r.days &^ r.verbs &^ r.unknownVerbs()
	own := free &^ r.destinations()
	tiers := []Set{own & r.names &^ figures, own & figures, own &^ known &^ r.names}
	if own&r.names&^figures&^known == 0 { // as in "send a reminder to Ada"
		tiers = append(tiers, free&r.names&^figures)
	}
	for i, tier := range tiers {
		for _, w := range all {
			terms := w.terms
			if i == 1 {
				terms = terms[:min(len(terms), keyTerms)]
			}
			w.words = r.find(w.terms, own&^figures|tier|figures&r.named(), same).words
			if r.find(terms, tier, same).words != 0 && r.hasWholeNames(w.words, known) {
				named = append(named, w)
			}
		}
		if len(named) > 0 {
			return r.fittest(named)
		}
	}
	return nil, false
}

// fittest leaves out each row that another outdoes, and says whether the request leaves open which of some is meant.
func (r *Request) fittest(rows []*row) (best []*row, torn bool) {
	for _, w := range rows {
		isBetter := func(other *row) bool { return other.words != w.words && w.words&^other.words == 0 }
		isEqual := func(other *row) bool { return !r.areApart(w, other) }
		if !slices.ContainsFunc(rows, isBetter) {
			torn = torn || slices.ContainsFunc(best, isEqual) && r.among(" all both every ") == 0
			best = append(best, w)
		}
	}
	return best, torn
}

// areApart reports whether each of two rows has a name that the other lacks, or a word in a list.
func (r *Request) areApart(a, b *row) bool {
	telling := r.names
	if (a.words|b.words)&r.names == 0 && r.among(" and ") != 0 {
		telling = r.telling
	}
	return a.words&^b.words&telling != 0 && b.words&^a.words&telling != 0
}

// hasWholeNames reports whether some words have all of each name that they have a part of.
func (r *Request) hasWholeNames(words, known Set) bool {
	return !slices.ContainsFunc(r.values, func(v value) bool {
		left, last := v.words&r.telling&^words&^known, v.words.last()
		if wording.IsNumeral(r.words[last].said) && r.telling.has(last+1) { // it counts what follows
			left &^= 1 << last
		}
		return v.shape == name && v.words&words != 0 && left != 0
	})
}

// destinations returns the words that say what becomes of a thing, as in "move it to the Leeds depot".
func (r *Request) destinations() (words Set) {
	for i := range r.among(" to as under into onto in ").all() {
		if span(0, i)&r.telling&^r.verbs != 0 {
			words |= r.stretch(i).from(i)
		}
	}
	return words
}

// listedWith returns the names that stand in one list with some words, and are not among them.
func (r *Request) listedWith(words Set) (others Set) {
	isNext := func(a, b int) bool {
		between := span(min(a+1, b), b)
		return a < b && between&r.telling == 0 && between.Len() <= 2 &&
			(between&r.among(" and ") != 0 || r.words[a].Stop == "," && between == 0)
	}
	for _, v := range r.values {
		for i := range (words & r.names).all() {
			isName := v.shape == name || v.shape == number && wording.IsNumeral(r.words[i].said)
			if isName && v.words&words == 0 && (isNext(i, v.words.first()) || isNext(v.words.last(), i)) {
				others |= v.words
			}
		}
	}
	return others
}

// SeeksRow reports whether the request names a thing that the page does not show, and that its rows could be used for.
func (r *Request) SeeksRow(p Place) bool {
	isNamedLink := func(c *controls.Control) bool {
		return c.Href != "" && c.Href != p.URL && r.Naming(c.Label)&r.telling&^r.destinations() != 0
	}
	return len(rowsOf(p.Controls)) > 0 && r.worksOnRows(p, true) && !slices.ContainsFunc(p.Controls, isNamedLink) &&
		r.names&r.telling&^r.days&^r.destinations()&^r.Showing(p.Page.Text) != 0
}

// ItemWords returns the words that a button or the item of a menu stands for, or none if it says something else.
func (r *Request) ItemWords(c *controls.Control, spent Set) Set {
	label := labelOf(c.Label)
	free := r.everything() &^ spent &^ r.aside
	m := r.find(label, free, synonym)
	if len(label) == 0 || m.words&(r.telling|r.verbs) == 0 || c.Turns || c.Page > 0 {
		return 0
	}
	first := r.find(label[:1], free, synonym)
	isDeed := first.words&(r.verbs|r.unknownVerbs()) != 0 ||
		first.best == same && first.words&r.names == 0 && m.cover >= 0.5
	// In a menu there is little else that "Rate" could be for than "give 3 stars".
	isDeed = isDeed || c.Dialog != nil && first.words != 0 && m.cover >= 0.4 && c.Means&controls.Destroy == 0
	if m.cover >= 0.9 || isDeed && !label[:1].Has("cancel") || r.hasRestOf(label, m) {
		return m.words
	}
	return 0
}

// hasRestOf knows "Mark as shipped" for "set it to shipped".
func (r *Request) hasRestOf(label wording.Terms, m match) bool {
	return len(label) > 1 && label[:1].Mean("mark", "move", "edit") &&
		r.find(label[1:], m.words&r.destinations(), same).cover > 0.99
}

// NamesPage reports whether the request asks to open the page of one thing, which may be on any page of a list.
func (r *Request) NamesPage() bool { return r.opens && r.named() != 0 }
