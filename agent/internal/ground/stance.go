package ground

import (
	"strings"
)

// gap returns how many words that tell something stand between two places, and counts a stop or an "and" as two.
func (r *Request) gap(from, to int) (gap float32) {
	if from > to {
		from, to = to, from
	}
	for i := from; i < to; i++ {
		if strings.Trim(r.words[i].Stop, ":") != "" || i > from && r.is(i, " and but with ") {
			gap += 2
		} else if i > from && r.telling.has(i) {
			gap++
		} else if i > from {
			gap += 0.1
		}
	}
	return gap
}

// nearness is 1 for a word beside some others, and falls to a half with its distance from them.
func (r *Request) nearness(i int, words Set) float32 {
	return 0.5 + 0.5/(1+min(r.gap(i, words.first()), r.gap(i, words.last())))
}

// stretch returns the words round a place that no stop, "and", "but" or "instead" parts from it.
func (r *Request) stretch(at int) Set {
	from, to := at, at+1
	for from > 0 && r.words[from-1].Stop == "" && !r.is(from-1, " and but ") && !r.is(from, " instead rather ") {
		from--
	}
	for to < len(r.words) && r.words[to-1].Stop == "" && !r.is(to, " and but instead rather ") {
		to++
	}
	return span(from, to)
}

const (
	denying = " no not nothing nobody never without off stop don't doesn't dont isn't wasn't won't shouldn't disable " +
		"haven't hasn't " +
		"deactivate uncheck unmark untick deselect unsubscribe remove drop except exclude hide ignore skip mute cancel "
	affirming = " on enable activate check tick add want wants let allow include keep show with need needs make set " +
		"bringing "
	hiding = " hide exclude ignore "
)

// stance returns the word that says whether what stands at some places is wanted, or -1, and whether it denies that.
// In a list such as "turn off A and B", the first thing's word goes for the rest.
func (r *Request) stance(words Set) (at int, denies bool) {
	for from := words.first(); from >= 0; {
		stretch := r.stretch(from)
		if at, denies := r.stanceIn(stretch, words); at >= 0 || stretch&r.verbs != 0 {
			return at, denies
		}
		from = stretch.first() - 1
		if r.is(from, " and ") {
			from--
		}
		if r.is(from, " but ") || from >= 0 && strings.ContainsAny(r.words[from].Stop, ".;!?") {
			break
		}
	}
	return -1, false
}

func (r *Request) stanceIn(stretch, words Set) (at int, denies bool) {
	at = -1
	for i := range (stretch &^ words &^ r.names).all() {
		isPreposition := r.is(i, " on ") && i > words.last() && stretch.from(i)&r.telling != 0
		switch {
		case r.is(i, " except ") && i > words.last():
		case r.is(i, hiding) && stretch.from(i)&r.among(" isn't aren't not don't doesn't without ") != 0:
			return i, false
		case r.is(i, denying), r.is(i, " instead rather ") && r.is(i+1, " of than "),
			r.is(i, " out ") && r.is(i+1, " of ") && i < words.first() && !r.names.has(i-1):
			return i, true
		case r.is(i, affirming) && !isPreposition:
			at = i
		}
	}
	return at, false
}
