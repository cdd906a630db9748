package types

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// scale is a word such as "million" after a number.
type scale struct {
	power int32
	end   int
	// needsSign is set where only the currency beside it makes it a scale.
	needsSign bool
	// isUnsure is set for "4K", which is a screen as often as a count. It has no value.
	isUnsure bool
}

// scaleWord is a row of scaleTable.
type scaleWord struct {
	power int32
	words string
	rule  scaleRule
}

// scaleRule says when a word that has other meanings is a scale.
type scaleRule uint8

const (
	always scaleRule = iota
	// asLetter is the "k" of "1.2k".
	asLetter
	// withMoney needs a currency, and withRupees a rupee sign.
	withMoney
	withRupees
	// asCrore is "Cr", which also counts a course's credits.
	asCrore
	// withDecimals needs decimals or a currency: "45 mn" is minutes.
	withDecimals
	// asMyriad needs a currency or the rest of a compound: "3조" is also article 3.
	asMyriad
	// inOwnLanguage needs one of the languages that scaleLanguages gives it.
	inOwnLanguage
)

var (
	scaleWords = lazyLexicon(func(l *lexicon[*scaleWord]) {
		for i := range scaleTable {
			l.add(scaleTable[i].words, &scaleTable[i])
		}
	})
	countedWords  = wordSet(countedTable)
	measuredWords = wordSet(measuredTable)
)

// scaleAt reads the scale after n. Prefix is the currency sign before n, if any.
func scaleAt(s string, n *numeral, prefix mark, loc Locale) scale {
	i := skipOne(s, n.end, " \u00a0\u202f")
	word, end, ok := scaleWords().match(s, i)
	if !ok || word.power == 0 {
		return scale{}
	}
	c := scale{power: word.power, end: end}
	isMoney := prefix.sign != nil || closesAmount(s, end)
	isRupees := prefix.sign != nil &&
		(prefix.allows("INR") || prefix.allows("PKR") || prefix.allows("BDT") || prefix.allows("NPR"))
	switch word.rule {
	case always:
	case asLetter:
		return letterScale(s, n, c, prefix, loc)
	case withMoney:
		ok, c.needsSign = isMoney && (s[end-1] == '.' || closesAmount(s, end)), true
	case withRupees: // A hundred lakh is written as a crore, so "₹499 L" is a size.
		ok, c.needsSign = isRupees && n.count-n.decimals <= 2 && s[i] == 'L' && !digitAt(s, end), true
	case asCrore:
		c.needsSign = loc.Region != "IN" && (n.decimals == 0 || n.digits[n.count-1] == '0')
		ok = !c.needsSign || isRupees
	case withDecimals:
		c.needsSign = n.decimals == 0
		ok = !c.needsSign || isMoney
	case asMyriad:
		_, next, goesOn := compoundPartAt(s, c)
		c.needsSign = !goesOn || next.power == 0
		ok = !c.needsSign || isMoney
	case inOwnLanguage:
		c.needsSign = !slices.Contains(scaleLanguages[strings.ToLower(s[i:end])], loc.Language)
		ok = !c.needsSign || prefix.sign != nil && prefix.codes == "BRL"
	}
	if !ok {
		return scale{}
	}
	return c
}

// closesAmount reports whether a sure currency sign follows s[:i] and leads no other number.
func closesAmount(s string, i int) bool {
	m := markAfter(s, i)
	return m.sign != nil && m.rule&isCommonWord == 0 && (m.rule&isName != 0 || !digitAt(s, skipSpace(s, m.end)))
}

// letterScale tells "k", "m" and "b" from kelvins, carats, metres, bytes and clothing sizes.
func letterScale(s string, n *numeral, c scale, prefix mark, loc Locale) scale {
	letter, i := before(s, c.end)
	isSpaced := i > n.end
	switch {
	case n.count-n.decimals > 3 || digitAt(s, c.end) || isSpaced && runeAt(s, c.end) == '-': // "$10 K-Cup"
		return scale{}
	case letter == 'm' && measuredWords().skip(s, skipSpace(s, c.end)) > skipSpace(s, c.end):
		return scale{}
	case letter == 'M' && (loc.Language == "id" || prefix.sign != nil && prefix.codes == "IDR"): // miliar
		c.power, c.needsSign = 9, true
		if prefix.sign == nil {
			return scale{}
		}
		return c
	case closesAmount(s, c.end), prefix.sign != nil && (!isSpaced || letter == 'K' || letter < 'a' && n.decimals == 1):
		c.needsSign = true
		return c
	case !oneOf(letter, "kKM") && (letter != 'B' || loc.Language != "en"):
		return scale{}
	}
	next := skipSpace(s, skipOne(s, c.end, "+"))
	_, counted, isCounted := countedWords().match(s, next)
	isUnsure := n.decimals == 0 &&
		(letter == 'K' && slices.Contains(namedKs, n.coefficient()) || letter == 'k' && n.coefficient() == 4)
	isPlain := !isSpaced && letter != 'B'
	switch {
	case isCounted && (isUnsure || !isPlain):
		c.end = counted // so that the match reads the same alone
	case !isPlain, measuredWords().skip(s, next) > next:
		return scale{}
	case isUnsure && runeAt(s, c.end) == '+':
		c.end++
	case isUnsure:
		return scale{end: c.end, isUnsure: true}
	}
	return c
}

// namedKs are the screens, races and carats.
var namedKs = []int64{2, 4, 5, 8, 9, 10, 14, 18, 22, 24}

// apply scales an amount, and adds the rest of a compound such as "1万2800" or "1억 2천5백만".
func (c scale) apply(s string, amount decimal.Decimal) (decimal.Decimal, int) {
	if myriadPower(runeBefore(s, c.end)) == 0 {
		return amount.Shift(c.power), c.end
	}
	// A group gathers the thousands and hundreds that the next 万 or 億 multiplies.
	var total, group decimal.Decimal
	const noLimit = 99
	large := int32(noLimit)
	var small int32
	for {
		if c.power < 4 {
			group, small = group.Add(amount.Shift(c.power)), c.power
		} else {
			total, group = total.Add(group.Add(amount).Shift(c.power)), decimal.Zero
			large, small = c.power, noLimit
		}
		rest, next, ok := compoundPartAt(s, c)
		if !ok || next.power >= large || next.power < 4 && next.power >= small ||
			rest.count-rest.decimals > int(min(large, small)) {
			return total.Add(group), c.end
		}
		amount, c = rest.value(), next
	}
}

// compoundPartAt reads the number and scale that go on from c. After a space it takes a scale or a currency to belong.
func compoundPartAt(s string, c scale) (rest numeral, next scale, ok bool) {
	i := c.end
	if c.power == 0 {
		return rest, next, false
	}
	if r, end := at(s, i); c.power < 4 && myriadPower(r) >= 4 { // the 万 of "5千万"
		return rest, scale{power: myriadPower(r), end: end}, true
	}
	i = skipOne(s, i, " ")
	if !digitAt(s, i) {
		return rest, next, false
	}
	rest, ok = numeralAt(s, i)
	next.end = rest.end
	if r, end := at(s, rest.end); myriadPower(r) > 0 {
		next = scale{power: myriadPower(r), end: end}
	}
	isKorean := runeBefore(s, c.end) >= '가'
	isKoreanRest := isKorean && (next.power > 0 || runeAt(s, rest.end) == '원')
	return rest, next, ok && rest.decimals == 0 && (i == c.end || isKoreanRest)
}

func myriadPower(r rune) int32 {
	switch r {
	case '百', '백':
		return 2
	case '千', '천':
		return 3
	case '万', '萬', '만':
		return 4
	case '億', '亿', '억':
		return 8
	case '兆', '조':
		return 12
	}
	return 0
}
