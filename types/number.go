package types

import (
	"strings"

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
	digit := nextDigit(s, i)
	for {
		// "¼", "½" and "¾" share their first byte.
		offset := strings.IndexByte(s[i:digit], "½"[0])
		if offset < 0 {
			return digit
		}
		if i += offset; oneOf(runeAt(s, i), "¼½¾") {
			return i
		}
		i++
	}
}

// numberAt reads the number at s[i]. The match's End is where to go on from, even when there is no number.
func numberAt(s string, floor, i int, loc Locale) (Match, bool) {
	m := Match{Start: i, End: i, Value: Value{Kind: Number}}
	if digitAt(s, i) {
		n, ok := numeralAt(s, i)
		if end, isCode := codeEnd(s, 0, i, n.end); isCode && !followsCurrency(s, i) || !ok {
			return Match{End: end}, false
		}
		n.takeLeadingPoint(s)
		scale := scaleAt(s, &n, false)
		n.settle(loc.decimalPoint())
		m.Start, m.End = n.start, n.end
		m.Value.Amount = n.value()
		if scale.power > 0 {
			m.Value.Amount, m.End = scale.apply(s, m.Value.Amount)
		}
	}
	if r, next := at(s, skipOne(s, m.End, " ")); oneOf(r, "¼½¾") && m.Value.Amount.Exponent() >= 0 {
		m.Value.Amount, m.End = m.Value.Amount.Add(quarters(r)), next
	}
	if r, sign := before(s, m.Start); oneOf(r, "-−") && sign >= floor && opensNumber(s, floor, sign) {
		m.Start, m.Value.Amount = sign, m.Value.Amount.Neg()
	}
	return m, true
}

func quarters(fraction rune) decimal.Decimal {
	if fraction == '½' {
		return decimal.New(5, -1)
	}
	return decimal.New(25*int64(fraction-'¼'+1), -2)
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
