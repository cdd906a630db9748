package types

import (
	"slices"
	"strings"
	"unicode/utf8"
)

type isoCurrency struct {
	code   string
	digits int
}

type regionCurrency struct{ region, code string }

// CurrencyCode returns s as an ISO 4217 code, whatever its case and the space round it.
func CurrencyCode(s string) (string, bool) {
	s = strings.TrimSpace(s)
	if len(s) != 3 {
		return "", false
	}
	c, ok := lookupCurrency(strings.ToUpper(s))
	return c.code, ok
}

func lookupCurrency(code string) (isoCurrency, bool) {
	for _, table := range [...][]isoCurrency{isoCurrencies[:], withdrawnCurrencies[:]} {
		i, ok := slices.BinarySearchFunc(table, code, func(c isoCurrency, code string) int {
			return strings.Compare(c.code, code)
		})
		if ok {
			return table[i], true
		}
	}
	return isoCurrency{}, false
}

// minorDigits returns how many decimals a currency has; 2 where it is not known.
func minorDigits(code string) int {
	if c, ok := lookupCurrency(code); ok {
		return c.digits
	}
	return 2
}

func currencyOfRegion(region string) string {
	i, ok := slices.BinarySearchFunc(regionCurrencies[:], region, func(r regionCurrency, region string) int {
		return strings.Compare(r.region, region)
	})
	if !ok {
		return ""
	}
	return regionCurrencies[i].code
}

// signRule is how a way of writing a currency may be used.
type signRule uint8

const (
	// isName is a word that only follows its amount.
	isName signRule = 1 << iota
	// isCommonWord has another meaning too ("TOP 10", "5 ft"), so it needs the locale or the amount's form behind it.
	isCommonWord
	// needsCapitals is an ISO code that is a code only in capitals.
	needsCapitals
	// leads comes before its amount by custom.
	leads
	// usuallyFirst means the first of its codes unless the locale names another.
	usuallyFirst
	// isHundredth counts cents or pence.
	isHundredth
)

// sign is a way of writing one or several currencies.
type sign struct {
	words string
	codes string // separated by spaces
	rule  signRule
}

var signs = lazyLexicon(func(l *lexicon[*sign]) {
	for i := range signTable {
		l.add(signTable[i].words, &signTable[i])
	}
	for _, c := range slices.Concat(isoCurrencies[:], withdrawnCurrencies[:]) {
		s := &sign{c.code, c.code, needsCapitals}
		if strings.Contains(codesThatAreWords, c.code) {
			s.rule |= isCommonWord
		}
		l.add(c.code, s)
	}
})

func (s *sign) allows(code string) bool { return len(code) == 3 && strings.Contains(s.codes, code) }

func (s *sign) isShared() bool { return len(s.codes) > 3 }

// local returns the one of the sign's currencies that the page states or its country uses, if any.
func (s *sign) local(loc Locale) string {
	for _, code := range [...]string{loc.Currency, currencyOfRegion(loc.Region)} {
		if s.allows(code) {
			return code
		}
	}
	return ""
}

// likely is local, with the language as a last hint. That is enough to read an amount's form, not to name its currency:
// a Swedish page may quote Danish crowns.
func (s *sign) likely(loc Locale) string {
	if code := s.local(loc); code != "" {
		return code
	}
	if code := currencyOfRegion(loc.language().home); s.allows(code) {
		return code
	}
	return ""
}

func (s *sign) currency(loc Locale) string {
	if !s.isShared() {
		return s.codes
	}
	code := s.local(loc)
	if code == "" && s.rule&usuallyFirst != 0 {
		return s.codes[:3]
	}
	return code
}

// mark is a sign at a place in a text. Its sign is nil where there is none.
type mark struct {
	*sign
	start, end int
}

func newMark(s string, found *sign, start, end int) mark {
	isSmall := func(r rune) bool { return r >= 'a' }
	if found == nil || found.rule&needsCapitals != 0 && strings.ContainsFunc(s[start:end], isSmall) {
		return mark{}
	}
	return mark{found, start, end}
}

// markAfter reads the sign that follows s[:i].
func markAfter(s string, i int) mark {
	i = skipSpace(s, i)
	found, end, _ := signs().match(s, i)
	return newMark(s, found, i, end)
}

// longestLeadingSign is in bytes.
const longestLeadingSign = 10

// markBefore reads the sign that comes before s[i:], no earlier than floor.
func markBefore(s string, floor, i int) mark {
	i = skipSpaceBack(s, i)
	if runeBefore(s, i) == ':' {
		i--
	}
	if !mayEndSign(s, i) {
		return mark{}
	}
	found, start, ok := signs().matchBack(s, max(floor, i-longestLeadingSign), i)
	if !ok || found.rule&isName != 0 {
		return mark{}
	}
	return newMark(s, found, start, i)
}

// mayEndSign spares the search before most numbers, which follow punctuation, a digit or a word that is too long.
func mayEndSign(s string, end int) bool {
	const mostLetters = 4
	start := end
	for start > 0 && end-start <= mostLetters && (s[start-1]|0x20)-'a' < 26 {
		start--
	}
	if start < end {
		return end-start <= mostLetters
	}
	return end > 0 && (s[end-1] >= utf8.RuneSelf || s[end-1] == '$' || s[end-1] == '.' || s[end-1] == '/')
}

// followsCurrency reports whether the digits at s[i] come after a sure sign, as in "Rs164".
func followsCurrency(s string, i int) bool {
	m := markBefore(s, 0, i)
	return m.sign != nil && m.rule&isCommonWord == 0
}
