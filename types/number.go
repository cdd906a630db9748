package types

import (
	"math"

	"github.com/shopspring/decimal"
)

func findNumbers(s string, loc Locale) []Match {
	var matches []Match
	floor := 0
	for i := nextDigitOrFraction(s, 0); i < len(s); i = nextDigitOrFraction(s, floor) {
		m, ok := numberAt(s, floor, i, loc)
		if floor = m.End; ok {
			matches = append(matches, m)
		}
	}
	return matches
}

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
		scale := scaleAt(s, &n, false)
		n.settle(loc.decimalPoint())
		m.Start, m.End = n.start, n.end
		m.Value.Amount = n.value()
		if scale.power > 0 {
			m.Value.Amount, m.End = scale.apply(s, m.Value.Amount)
		}
	}
	// A third has no exact decimal form.
	if part, end, ok := fractionAt(s, skipOne(s, m.End, " ")); ok && m.Value.Amount.Exponent() == 0 && math.Mod(part, 0.25) == 0 {
		m.Value.Amount, m.End = m.Value.Amount.Add(decimal.NewFromFloat(part)), end
	}
	if r, sign := before(s, m.Start); oneOf(r, "-−") && sign >= floor && opensNumber(s, floor, sign) {
		m.Start, m.Value.Amount = sign, m.Value.Amount.Neg()
	}
	return m, true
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

// scale is a word such as "million" after a number.
type scale struct {
	power int32
	end   int
}

var scaleWords = lazyLexicon(func(l *lexicon[int32]) {
	for _, row := range scaleTable {
		l.add(row.words, row.power)
	}
})

// scaleAt reads the scale after n. A small "m" or a "B" is metres or bytes, except after a currency sign.
func scaleAt(s string, n *numeral, isMoney bool) scale {
	i := skipOne(s, n.end, " \u00a0")
	power, end, ok := scaleWords().match(s, i)
	if !ok {
		return scale{}
	}
	if end == i+1 {
		whole := n.count - n.decimals
		if i > n.end || whole > 3 || digitAt(s, end) || !isMoney && !oneOf(rune(s[i]), "kKM") {
			return scale{}
		}
	}
	return scale{power, end}
}

// apply scales an amount, and adds the rest of a compound such as "1万2800" or "1億2000万".
func (c scale) apply(s string, amount decimal.Decimal) (decimal.Decimal, int) {
	total := amount.Shift(c.power)
	for c.power > 0 && digitAt(s, c.end) && !isWordLetter(runeBefore(s, c.end)) {
		rest, ok := numeralAt(s, c.end)
		next := scaleAt(s, &rest, false)
		if !ok || next.power >= c.power || rest.decimals > 0 {
			break
		}
		total = total.Add(rest.value().Shift(next.power))
		c = scale{next.power, max(next.end, rest.end)}
	}
	return total, c.end
}
