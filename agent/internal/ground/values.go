package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A value is a stretch of a request that could be typed into a field.
type value struct {
	words Set
	text  string // with its slots
	said  string
	shape shape

	hints wording.Terms // what its slot, its unit or the word before it says of its field
	field wording.Terms // and what the grammar takes for its field's name
	unit  Set

	phrase *goal.Phrase // the tagger's, if that takes just these words for a value

	// It is brought in as a thing's name by "called", as its text by "saying", or as its topic by "for".
	isTitle, isProse, isTopic bool
	renames, adds             bool // it is a name that replaces one, or more for a text
}

func (v value) hasSlot() bool { return len(goal.Slots(v.text)) > 0 }

// isSure reports whether the tagger is sure that just these words are a value.
func (v value) isSure() bool { return v.phrase != nil && v.phrase.Sureness >= sure }

// markValues lists those that their shape marks off, and then each way in which other words may be one.
func (r *Request) markValues() {
	own := r.everything() &^ r.aside
	for at := 0; own.has(at); at++ {
		if v := r.valueAt(at); v.words != 0 {
			r.mark(v)
			at = v.words.last()
		}
	}
	marked := slices.Clone(r.values)
	for i, v := range marked {
		if i > 0 {
			r.joinDays(i-1, v)
		}
		r.partFigure(v)
	}
	for from := range own.all() {
		for _, to := range r.endsFrom(from, marked) {
			r.mark(r.valueOf(from, to, loose))
		}
	}
}

func (r *Request) mark(v value) {
	v = r.introduce(v)
	switch {
	case v.shape != name && v.shape != loose:
		r.names, r.firm, r.telling = r.names|v.words, r.firm|v.words, r.telling|v.words
	case v.isTitle || v.isProse: // it must go somewhere
		r.firm |= 1 << (v.words & r.telling).first() & r.telling
	}
	if v.shape == date || v.shape == clock {
		r.days |= v.words
	}
	r.values = append(r.values, v)
}

// partFigure adds the two values that "Figma 15" may be in "I paid Figma 15 dollars".
func (r *Request) partFigure(v value) {
	if first, last := v.words.first(), v.words.last(); v.shape == name && last > first &&
		shapeOf(r.words[last].said) == number {
		r.mark(r.valueOf(first, last, name))
		r.mark(r.valueOf(last, last+1, number))
	}
}

func (r *Request) valueOf(from, to int, s shape) value {
	text := r.text(from, to)
	if s != loose && !r.words[to-1].Quoted {
		text = r.said(from, to)
	}
	return value{words: span(from, to), text: text, said: r.said(from, to), shape: s}
}

// valueAt returns the longest value with a shape that starts at a word.
func (r *Request) valueAt(at int) value {
	const longest = 7
	if w := r.words[at]; w.Quoted {
		v := r.valueOf(at, at+1, cmp.Or(shapeOf(w.said), name))
		if v.shape == name && wording.IsDate(w.said) {
			v.shape = moment
		}
		v.hints = wording.Read(strings.Join(goal.Slots(w.Text), " "))
		return v
	}
	for to := min(at+longest, len(r.words)); to > at && !r.is(at, " the on at in for of to from by "); to-- {
		if s := shapeOf(r.said(at, to)); s != "" && r.isWhole(at, to, s) && (s != number || r.names.has(at)) {
			return r.valueOf(at, to, s)
		}
	}
	to := at
	for r.names.has(to) && !r.aside.has(to) && !r.words[to].Quoted && (to == at || r.goesOn(to)) {
		to++
	}
	if to == at {
		return value{}
	}
	return r.valueOf(at, to, name)
}

// goesOn reports whether a word belongs to the name before it.
func (r *Request) goesOn(at int) bool {
	last := r.words[at-1]
	startsDay := at+1 < len(r.words) && wording.IsDate(r.said(at, at+2))
	return last.Stop == "" && last.said == last.Text && !strings.HasPrefix(r.words[at].Text, "(") && !startsDay
}

// isWhole reports whether words may all belong to one date or figure.
func (r *Request) isWhole(from, to int, s shape) bool {
	for i := from; i < to; i++ {
		isPart := r.names.has(i) && !r.words[i].Quoted || r.is(i, dayWords) || i < to-1 && r.is(i, " of at the ") ||
			s == clock && r.is(i, " half quarter past to in o'clock morning afternoon evening night ")
		if !isPart || r.aside.has(i) || i < to-1 && strings.Trim(r.words[i].Stop, ",") != "" {
			return false
		}
	}
	return true
}

// named returns the words of the names that are no figures.
func (r *Request) named() (words Set) {
	for _, v := range r.values {
		if v.shape == name {
			words |= v.words
		}
	}
	return words
}

// introduce reads the words that bring a value in.
func (r *Request) introduce(v value) value {
	before, after := v.words.first()-1, v.words.last()+1
	for v.shape != loose && r.is(before, " the a an than ") {
		before--
	}
	v.isTitle = r.is(before, " called named titled entitled headed ")
	v.isProse = r.bringsProse(before) && (v.shape == loose || r.words[before].Stop != ":")
	v.isTopic = r.is(before, " for about ") || r.is(before-1, " for about ") && r.is(before, " the a an ")
	if v.shape != date && v.shape != number && v.shape != clock {
		return v
	}
	if strings.ContainsAny(v.said, "$€£") || r.is(after, " euro euros dollars pounds quid bucks ") {
		v.hints, v.unit = wording.Read("price"), 1<<after&r.telling&^r.names
	}
	if r.is(after, " of ") && r.is(after+1, " us ") {
		v.hints = wording.Read("people")
	}
	v.hints = append(v.hints, wording.Read(r.limitOf(before, v))...)
	return v
}

// bringsText reports whether the words after a place are said to be a text, whatever they mean.
func (r *Request) bringsText(at int) bool {
	return r.bringsProse(at) || r.is(at, " called named titled reason note comment message description text ")
}

func (r *Request) bringsProse(at int) bool {
	listsFigures := r.names.has(at+1) && !r.isCapital(at+1)
	isReported := r.is(at, " that ") && !r.is(at-1, " on to in ") &&
		r.verbs&r.among(" reply comment answer respond note ") != 0
	return isReported || r.is(at, " saying says say reading reads containing stating ") ||
		at >= 0 && r.words[at].Stop == ":" && !listsFigures
}

// The words that part one thing of a request from the next, and those that lead from a field's name to its value.
const (
	joining = " and with in on at for from to by under as but please too instead now so due about into that "
	leading = " to as is are be of = should now says "
)

// parts reports whether a word may begin something else than the value before it.
func (r *Request) parts(at int) bool {
	return r.isParticiple(at) || r.is(at, joining+"that which using without while keeping pls ")
}

// isParticiple knows the first word of "owned by" and "assigned to".
func (r *Request) isParticiple(at int) bool {
	return r.is(at+1, " by to as ") && strings.HasSuffix(r.words[at].plain, "ed") && !r.names.has(at) &&
		!strings.HasSuffix(r.words[at].plain, "eed")
}

// endsFrom returns where words that begin at a place could end, if they are a value with nothing to mark it off.
func (r *Request) endsFrom(from int, marked []value) (ends []int) {
	isWithin := func(at int) bool {
		return slices.ContainsFunc(marked, func(v value) bool { return v.words.has(at) && v.words.has(at-1) })
	}
	isProse := r.bringsProse(from - 1)
	if from == 0 || r.verbs.has(from) || r.is(from, joining+leading+finite[1:]) && !isProse || isWithin(from) {
		return nil
	}
	for to := from + 1; to <= len(r.words) && !r.words[to-1].Quoted && !r.aside.has(to-1); to++ {
		stop := r.words[to-1].Stop
		isEnd := stop != "" || r.parts(to) && !isWithin(to)
		isOwnValue := slices.Contains([]shape{email, link}, shapeOf(r.words[to-1].said))
		// The word before a colon names the next field.
		isLabel := stop == ":" && r.stretch(to-1).Len() <= 2 && r.words[max(to-3, 0)].Stop+r.words[to-2].Stop != ""
		if isOwnValue && !isProse || isLabel {
			break
		}
		isMarked := slices.ContainsFunc(marked, func(v value) bool { return v.words == span(from, to) })
		if isEnd && !isMarked && span(from, to)&r.telling != 0 && !r.is(to-1, joining+"the a an ") {
			ends = append(ends, to)
		}
		saysWhere := r.is(to, " on in for ") && r.is(to+1, " my our ") && !isProse
		startsClause := stop != "" && r.is(to, " it it's i i'm we we're they he she can could please ") && !isProse
		if stop == ";" || saysWhere || startsClause || r.isParticiple(to) && !isProse {
			break
		}
	}
	return ends
}
