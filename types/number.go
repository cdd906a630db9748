package types

import (
	"math"

	"github.com/shopspring/decimal"
)

func findNumbers(s string, loc Locale) []Match {
	next := nextDigitOrFraction
	if loc.Language == "en" || loc.Language == "" {
		next = nextNumberOrCount
	}
	var matches []Match
	floor := 0
	for i := next(s, 0); i < len(s); {
		var m Match
		var ok bool
		if isSpelled(s, i) {
			m, ok = spelledCountAt(s, i)
		} else {
			m, ok = numberAt(s, floor, i, loc)
			floor = m.End
		}
		if ok {
			matches, floor = append(matches, m), m.End
		}
		i = next(s, m.End)
	}
	return matches
}

func isSpelled(s string, i int) bool { return (s[i]|0x20)-'a' < 26 }

func nextDigitOrFraction(s string, i int) int {
	for ; i < len(s); i++ {
		if c := s[i]; c-'0' < 10 || c >= 0xC2 && (digitAt(s, i) || isFraction(runeAt(s, i))) {
			return i
		}
	}
	return len(s)
}

// numberAt reads the number at s[i]. The match's End is where to go on from, even when there is no number.
func numberAt(s string, floor, i int, loc Locale) (Match, bool) {
	m := Match{Start: i, End: i, Value: Value{Kind: Number}}
	if digitAt(s, i) {
		n, ok := numeralAt(s, i)
		if end, isCode := codeEnd(s, 0, i, n.end); isCode && !followsCurrency(s, i) || !ok {
			return Match{End: end}, false
		}
		n.takeLeadingPoint(s, floor)
		n.settle(loc.decimalPoint())
		m.Start, m.End = n.start, n.end
		m.Value.Amount = n.value()
		if !m.takeScale(s, floor, &n, loc) {
			return m, false
		}
	}
	// A third has no exact decimal form.
	part, end, ok := fractionAt(s, skipOne(s, m.End, " "))
	if ok && m.Value.Amount.Exponent() == 0 && math.Mod(part, 0.25) == 0 {
		m.Value.Amount, m.End = m.Value.Amount.Add(decimal.NewFromFloat(part)), end
	}
	if r, sign := before(s, m.Start); oneOf(r, "-−") && sign >= floor && opensNumber(s, floor, sign) {
		m.Start, m.Value.Amount = sign, m.Value.Amount.Neg()
	}
	return m, true
}

// takeScale applies the scale after n, and reports whether the number has a sure value. A currency that makes the scale
// one becomes part of the match.
func (m *Match) takeScale(s string, floor int, n *numeral, loc Locale) bool {
	if i := skipOne(s, n.end, " \u00a0\u202f"); scaleWords().skip(s, i) == i {
		return true
	}
	prefix := markBefore(s, floor, n.start)
	if prefix.sign != nil && prefix.rule&isCommonWord != 0 {
		prefix = mark{}
	}
	c := scaleAt(s, n, prefix, loc)
	if c.power == 0 {
		return !c.isUnsure
	}
	m.Value.Amount, m.End = c.apply(s, m.Value.Amount)
	if c.needsSign && prefix.sign != nil {
		m.Start = prefix.start
	}
	if c.needsSign && closesAmount(s, m.End) {
		m.End = markAfter(s, m.End).end
	}
	return true
}

func isFraction(r rune) bool { return r >= '¼' && r <= '¾' }

// fractionAt reads halves, thirds and quarters: "½" or "1/2".
func fractionAt(s string, i int) (part float64, end int, ok bool) {
	if r, next := at(s, i); isFraction(r) {
		return float64(r-'¼'+1) / 4, next, true
	}
	top := integerAt(s, i)
	if top.digits != 1 {
		return 0, i, false
	}
	bottom := integerAt(s, skipOne(s, top.end, "/⁄"))
	if bottom.digits != 1 || top.value >= bottom.value || bottom.value > 4 {
		return 0, i, false
	}
	return float64(top.value) / float64(bottom.value), bottom.end, true
}

// opensNumber tells a minus sign at s[i] from the dash of "10-20" or "10 -20".
func opensNumber(s string, floor, i int) bool {
	r := runeBefore(s, i)
	return i == 0 || oneOf(r, "(:=") || isSpace(r) && (floor == 0 || skipSpaceBack(s, i) > floor)
}
