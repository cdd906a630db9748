package ground

import (
	"github.com/dowse/dowse/internal/wording"
)

// What follows lets a finished task be held against its request, whoever chose its moves.

// Parts sorts the words of a request.
type Parts struct {
	Names   Set // names, figures and quotations
	Common  Set // the other words that tell something, but for the verbs
	Verbs   Set
	Deeds   Set // the verbs that only a control of that meaning carries out
	Given   Set // what the grammar marks as values
	Quoted  Set
	Aside   Set // reasons and remarks
	Denials Set
	Figures Set
	Days    Set // the words of dates and times
	// Quantifiers are the small words that a box may be labelled with, as "everyone" is.
	Quantifiers Set
	Strange     Set // the words that are no usual ones of applications
	Stops       Set // the words that a punctuation mark follows
}

const quantifiers = " everyone everybody anyone nobody "

// Parts returns those of the request.
func (r *Request) Parts() Parts {
	deeds := r.verbs & r.firm
	if r.opens { // "follow the link" is no deed
		deeds &^= r.among(" follow ")
	}
	return Parts{
		Names: r.names & r.telling, Common: r.telling &^ r.names &^ r.verbs, Verbs: r.verbs | r.unknownVerbs(),
		Deeds: deeds, Given: r.given, Quoted: r.where(isQuoted),
		Aside: r.aside | r.remarks, Denials: r.among(denying+"instead only ") &^ r.names,
		Days: r.days, Figures: r.names &^ r.named(), Quantifiers: r.among(quantifiers),
		Strange: r.unusual(), Stops: r.where(isStopped),
	}
}

// An Echo holds the words that a text has: as they are spelled, also by a synonym, and also by a related word.
type Echo struct{ Spelled, Meant, Near Set }

// Or returns the echo of both texts.
func (e Echo) Or(other Echo) Echo {
	return Echo{e.Spelled | other.Spelled, e.Meant | other.Meant, e.Near | other.Near}
}

func (e Echo) without(words Set) Echo {
	return Echo{e.Spelled &^ words, e.Meant &^ words, e.Near &^ words}
}

// Echo returns that of a short text.
func (r *Request) Echo(text string) Echo { return recalled(r.echoes, text, r.echo) }

func (r *Request) echo(text string) (e Echo) {
	terms := termsOf(text)
	among := r.spelledBy(terms, r.everything())
	for _, term := range terms {
		fits := r.fit(term)
		for i := range among.all() {
			switch bit := Set(1) << i; {
			case fits[i] >= same:
				e = e.Or(Echo{bit, bit, bit})
			case fits[i] >= synonym:
				e = e.Or(Echo{0, bit, bit})
			case fits[i] >= related:
				e.Near |= bit
			}
		}
	}
	return e
}

// Cover returns how much of a label some words have, from 0 to 1, and how many of its terms they lack.
func (r *Request) Cover(label string, among Set) (cover float32, strays int) {
	terms := labelOf(label)
	among = r.spelledBy(terms, among&r.everything())
	for _, term := range terms {
		best := r.find(wording.Terms{term}, among, related).best
		if r.isQuotedIn(term, among) {
			best = same
		}
		if cover += best / float32(len(terms)); best == 0 {
			strays++
		}
	}
	return cover, strays
}

func (r *Request) isQuotedIn(term wording.Term, among Set) bool {
	return among&r.where(func(w word) bool { return len(w.own) > 1 && wording.Terms{term}.Share(w.own) == 1 }) != 0
}

// Naming returns the words that spell at least half of a label.
func (r *Request) Naming(label string) Set {
	spelled := r.Spelling(label)
	if spelled == 0 {
		return 0
	}
	if cover, _ := r.Cover(label, r.everything()); cover < 0.5 {
		return 0
	}
	return spelled
}

// Holding returns the words that a value is made of: just those that stand together as it has them, if some do.
func (r *Request) Holding(text string) Set {
	for _, v := range r.values {
		if v.said == text || v.text == text {
			return v.words
		}
	}
	return r.Spelling(text)
}

// Share returns the part of some words that is among others, and 1 for no words.
func Share(words, among Set) float32 {
	if words == 0 {
		return 1
	}
	return float32((words & among).Len()) / float32(words.Len())
}

// Saying returns the words that are in a list.
func (r *Request) Saying(list string) Set { return r.among(list) }

// Last returns the last of some words.
func (s Set) Last() Set { return s.from(max(s.last(), 0)) }

// Beside returns the words that stand next to some others.
func (s Set) Beside() Set { return (s<<1 | s>>1) &^ s }
