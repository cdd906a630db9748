package ground

import (
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// What follows tells which link is worth following, before its page is known.

// A Gain says how much a text explains of the words that a place does not, and whether it spells a name among them.
type Gain func(text string) (gain float32, isNamed bool)

// Gain returns that of a place.
func (r *Request) Gain(p Place) Gain {
	around := r.context(p)
	unusual := r.unusual()
	return func(text string) (gain float32, isNamed bool) {
		var c credit
		r.mention(&c, termsOf(text), r.telling, 0.8)
		for i := range (unusual &^ r.verbs).all() {
			isNamed = isNamed || c[i] >= 0.8 && around[i] < 0.6
		}
		for i, part := range c {
			if part < 0.8*synonym {
				c[i] /= 2
			}
		}
		c.merge(&around)
		return c.sum() - around.sum(), isNamed
	}
}

// NamesLink reports whether a link is labelled with little but words of the request, or with the number of its row.
func (r *Request) NamesLink(link *controls.Control) bool {
	label := labelOf(link.Label)
	m := r.find(label, r.everything(), same)
	return m.cover >= 0.5 || m.words.Len() > 1 || m.words&^r.names != 0 || wording.IsNumeral(label.String())
}

// SpeaksOf reports whether a label has a word of the request, or is about the order that it asks for.
func (r *Request) SpeaksOf(label string) bool {
	cues, _ := r.ordering()
	return r.Mentions(labelOf(label))&r.telling != 0 || cues != 0 && wording.Read(label).Mean("sort")
}

// Homes returns the parts of an application in which what the request speaks of is usually kept.
func (r *Request) Homes() (homes wording.Senses) {
	for i, w := range r.words {
		homes = homes.Or(w.terms.Senses().Homes())
		if r.is(i, " my me our i ") && !r.Makes {
			homes = homes.Or(wording.Sense("settings", "account"))
		}
	}
	return homes
}

// ChangesThis reports whether the request changes the very thing that its first page is about.
func (r *Request) ChangesThis() bool {
	this := r.among(" this ") &^ r.aside &^ r.given
	if it := r.among(" it ") & (r.verbs << 1); this == 0 && r.remarks == 0 && r.names&^r.given == 0 &&
		r.aside&r.unusual()&r.names == 0 && span(0, it.first()%mostWords)&r.telling&^r.verbs == 0 {
		this = it // as in "close it", where nothing else is named
	}
	isWhole := r.is(this.first()+1, " site account project wiki repo repository forum shop list ") &&
		!r.is(this.first()+2, " page article topic post entry ")
	return this != 0 && !r.MayBeAPage() && (r.Comments() || !r.Makes) && !isWhole
}

// Comments reports whether the request adds a remark to something.
func (r *Request) Comments() bool {
	return (r.Kind()|r.verbs)&r.where(func(w word) bool { return w.terms.Has("comment", "reply", "note") }) != 0
}

// Adds reports whether a value is to join those that a field has.
func (r *Request) Adds() bool {
	return r.among(" add tag too also extra another keep keeping ")&^r.names != 0 &&
		r.among(" only instead replace ") == 0
}

// Seeks reports whether the request names a thing that a place does not have.
func (r *Request) Seeks(p Place) bool { return len(r.Queries(p)) > 0 && !r.Makes }

// Queries returns what to search the site for: each name that a place does not explain, or else its unusual words.
func (r *Request) Queries(p Place) (queries []string) {
	c := r.context(p)
	left := r.telling &^ c.words() &^ r.where(func(w word) bool {
		return w.Tag != nil && w.chance(goal.Thing, goal.Value, goal.Removed, goal.Place, goal.Qualifier) < 1-sure
	})
	for _, v := range r.values {
		if v.shape == name && v.words&^left == 0 && !v.isProse && !r.is(v.words.first()-1, " to ") {
			queries = append(queries, v.text)
		}
	}
	unusual := left &^ r.firm & r.unusual()
	if len(queries) == 0 && unusual != 0 && unusual.Len() <= 3 {
		queries = append(queries, r.Text(unusual))
		if unusual.Len() > 1 { // the site may have only one of them as it is spelled
			queries = append(queries, r.Text(1<<unusual.first()), r.Text(unusual.Last()))
		}
	}
	return queries
}

// Linked returns the words that are the whole label of a link, and so may name what it leads to.
func (r *Request) Linked(link *controls.Control) Set {
	if m := r.find(labelOf(link.Label), r.telling&^r.verbs&^r.contrast, same); m.cover > 0.99 {
		return m.words
	}
	return 0
}
