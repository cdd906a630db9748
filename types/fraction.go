package types

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// A Slash says how the number "3/4" is meant.
type Slash uint8

// The meanings of a slash. With the zero value, the text must settle it.
const (
	Divides Slash = iota + 1 // three quarters
	OutOf                    // three, out of four
)

var (
	outOfWords = wordSet("rating|ratings|rated|score|scores|star|stars|grade|rank|points|page|step|level|difficulty")
	sizeWords  = wordSet("amount|amounts|quantity|quantities|qty|measure|size|length|width|height|depth|thickness|" +
		"diameter|weight|volume|fraction|dose|how much")
	measureWords = wordSet("cup|cups|tsp|tbsp|teaspoon|teaspoons|tablespoon|tablespoons|oz|ounce|ounces|lb|lbs|pound|" +
		"pounds|pint|quart|gallon|stick|inch|inches|ft|foot|yard|mile|miles|acre|acres|kg|l|litre|liter|hp|ct|carat|" +
		"hour|tl|el|tasse|taza")
)

// SlashOf returns what a slash means in the number that an ask describes.
func SlashOf(ask string) (meaning Slash) {
	ask = strings.ReplaceAll(ask, "_", " ")
	for i := skipSpace(ask, 0); i < len(ask); i = skipToken(ask, i) {
		if outOfWords().skip(ask, i) > i {
			return OutOf
		}
		if sizeWords().skip(ask, i) > i || measureWords().skip(ask, i) > i {
			meaning = Divides
		}
	}
	return meaning
}

// A fraction is less than one.
type fraction struct{ top, bottom, end int }

func (f fraction) share() float64 { return float64(f.top) / float64(f.bottom) }

// value keeps four decimals where there is no exact form, as of a third.
func (f fraction) value() decimal.Decimal {
	const decimals = 4
	quotient := decimal.NewFromFloat(f.share())
	if quotient.Exponent() < -2*decimals {
		return quotient.Round(decimals)
	}
	return quotient
}

// isUsual reports whether measures are written so: in halves, thirds, or halves of halves, and in lowest terms.
func (f fraction) isUsual() bool {
	return f.bottom == 3 || slices.Contains([]int{2, 4, 8, 16, 32, 64}, f.bottom) && f.top%2 == 1
}

var fractionSigns = map[rune][2]int{
	'¼': {1, 4}, '½': {1, 2}, '¾': {3, 4}, '⅓': {1, 3}, '⅔': {2, 3},
	'⅛': {1, 8}, '⅜': {3, 8}, '⅝': {5, 8}, '⅞': {7, 8},
}

func isFraction(r rune) bool {
	return r >= '¼' && r <= '¾' || r >= '⅓' && r <= '⅞' && fractionSigns[r][0] > 0
}

// fractionAt reads "½" or "1/2".
func fractionAt(s string, i int) (fraction, bool) {
	if r, next := at(s, i); isFraction(r) {
		return fraction{fractionSigns[r][0], fractionSigns[r][1], next}, true
	}
	top := integerAt(s, i)
	if top.digits == 0 || top.digits > 2 || s[i] == '0' || !oneOf(runeAt(s, top.end), "/⁄") {
		return fraction{}, false
	}
	bottom := integerAt(s, skipOne(s, top.end, "/⁄"))
	goesOn := digitAt(s, skipOne(s, bottom.end, "/.,"))
	return fraction{top.value, bottom.value, bottom.end}, bottom.digits <= 2 && top.value < bottom.value && !goesOn
}

// takeFraction completes a whole number that is the top of a fraction, or that one follows.
func (m *Match) takeFraction(s string, meaning Slash) {
	f, isTop := fractionAt(s, m.Start)
	if !isTop || m.Start == m.End {
		part, follows := fractionAt(s, skipOne(s, m.End, " \u00a0-"))
		if follows && part.isUsual() && m.Value.Amount.Exponent() == 0 {
			m.Value.Amount, m.End = m.Value.Amount.Add(part.value()), part.end
		}
		return
	}
	next := skipSpace(s, f.end)
	unitEnd := max(measureWords().skip(s, next), skipOne(s, next, `"″`))
	switch {
	case outOfWords().skip(s, next) > next || meaning == OutOf:
	case meaning == Divides && (f.isUsual() || f.top == 1) || strings.Contains(s[m.Start:f.end], "⁄"):
		m.Value.Amount, m.End = f.value(), f.end
	case unitEnd > next:
		m.Value.Amount, m.End = f.value(), unitEnd
	case f.isUsual():
		m.End, m.Ambiguous = f.end, true
	}
}
