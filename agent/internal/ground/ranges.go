package ground

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// The hints of a value that is one end of a range, and the names of the fields for them.
const (
	lowerEnd = "from minimum"
	upperEnd = "to maximum"
)

// limitOf says which end of a range a value is, by the words round it, or returns "".
func (r *Request) limitOf(before int, v value) string {
	const (
		lower = " from between after since starting above over least min minimum more "
		upper = " until till before through under below within most max maximum up less cheaper "
	)
	after := v.words.last() + 1
	_, denies := r.stance(v.words)
	turns := denies && r.is(before, " over above more under below less ") // as in "nothing over 20"
	closes := r.is(before, " to ") && r.names.has(before-1) || r.is(before-1, " up ") ||
		r.is(before, " and ") && r.stretch(max(before-1, 0))&r.among(" between ") != 0
	orElse := r.stretch(v.words.last()).from(after) & r.among(" or ")
	if span(after, max(orElse.first(), after))&r.names != 0 { // it goes with a later figure
		orElse = 0
	}
	switch {
	case r.is(after, " to ") && r.names.has(after+1), r.is(orElse.first()+1, " more up above over better higher "):
		return lowerEnd
	case closes, r.is(orElse.first()+1, " less fewer under "):
		return upperEnd
	case r.is(before, lower) && !turns, r.is(before, upper) && turns:
		return lowerEnd
	case r.is(before, lower+upper):
		return upperEnd
	}
	return ""
}

func isOtherEnd(f *field, v value) bool {
	own := slices.Concat(f.name, f.end)
	isFirst, isLast := own.Mean("from", "minimum"), own.Mean("to", "maximum")
	return v.hints.Has("minimum") && isLast && !isFirst || v.hints.Has("maximum") && isFirst && !isLast
}

// areEnds reports whether two fields are those of one range.
func areEnds(first, second *field) bool {
	const levels = 3
	isRanged := second.takes == date && first.Type == second.Type && first.Role == second.Role &&
		(first.takes == date || first.Element.Attr("size") == second.Element.Attr("size") && second.name.Has("end")) ||
		first.IsSlider() && second.IsSlider()
	isBeside := first.Element.Depth-first.Element.CommonAncestor(second.Element).Depth <= levels
	isLevel := first.Element.Box == nil || second.Element.Box == nil || first.Element.Box.Y == second.Element.Box.Y
	isOneTrack := first.IsSlider() && first.Label == second.Label
	areHours := first.takes == clock && second.takes == clock
	return (isRanged && (isBeside && isLevel || isOneTrack) || areHours) && first.end == nil
}

// joinDays adds the value that one makes with the next: a day with its time, or a range of days.
func (r *Request) joinDays(at int, second value) {
	first := &r.values[at]
	between := span(first.words.last()+1, second.words.first())
	isRange := between.Len() <= 2 && r.is(between.first(), " to and until till through - – ") && second.shape == date
	if isRange {
		r.completeDay(first, second)
	}
	joined := value{words: first.words | between | second.words}
	switch shapes := first.shape + second.shape; {
	case isRange && first.shape == date:
		joined.shape, joined.text = period, first.text+" to "+second.text
	case between&r.telling == 0 && between.Len() <= 2 && (shapes == date+clock || shapes == clock+date):
		joined.shape, joined.text = moment, first.text+" "+second.text
	default:
		return
	}
	joined.said = goal.Expand(joined.text, r.Values)
	r.values = append(r.values, joined)
}

// completeDay gives the first day of "from 10 to 24 January 2027" the month and the year of the second.
func (r *Request) completeDay(first *value, second value) {
	own, other := strings.Fields(first.said), strings.Fields(second.said)
	whole := strings.Join(append(own, other[min(len(own), len(other)):]...), " ")
	if len(own) < len(other) && !first.hasSlot() && shapeOf(whole) == date {
		first.shape, first.said, first.text, r.days = date, whole, whole, r.days|first.words
	}
}

// fromHeld gives a figure that only says how much a field's number is to change, as in "two more", the sum as its text.
func (r *Request) fromHeld(f *field, v value) value {
	held := wording.Numbers(f.Value)
	if v.shape != number || f.takes != number || len(held) != 1 || v.hasSlot() {
		return v
	}
	before, after := v.words.first()-1, v.words.last()+1
	saidBefore := func(list string) bool { return r.is(before, " by ") && r.stretch(before)&r.among(list) != 0 }
	var sign float64
	switch {
	case r.is(after+1, " than "):
		return v
	case r.is(after, " more extra additional "), r.is(before, " another "), saidBefore(" increase raise up extend "):
		sign = 1
	case r.is(after, " fewer less "), saidBefore(" decrease reduce lower down cut shorten "):
		sign = -1
	default:
		return v
	}
	const exact = 1e6 // keeps a sum of decimals short
	v.text = strconv.FormatFloat(math.Round((held[0]+sign*wording.Numbers(v.said)[0])*exact)/exact, 'f', -1, 64)
	v.said, v.hints = v.text, v.hints.Minus(wording.Read(lowerEnd+" "+upperEnd))
	return v
}
