package types

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// at returns the rune that starts at byte i and the offset after it. Past the end the rune is 0.
func at(s string, i int) (rune, int) {
	if i >= len(s) {
		return 0, len(s)
	}
	if s[i] < utf8.RuneSelf {
		return rune(s[i]), i + 1
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	return r, i + size
}

// before returns the rune that ends at byte i and its offset. At the start the rune is 0.
func before(s string, i int) (rune, int) {
	if i <= 0 {
		return 0, 0
	}
	if s[i-1] < utf8.RuneSelf {
		return rune(s[i-1]), i - 1
	}
	r, size := utf8.DecodeLastRuneInString(s[:i])
	return r, i - size
}

func runeAt(s string, i int) rune {
	r, _ := at(s, i)
	return r
}

func runeBefore(s string, i int) rune {
	r, _ := before(s, i)
	return r
}

// digitZeros holds the zero of Arabic, Persian, Devanagari, Bengali, Gujarati, Tamil, Thai, Lao, Burmese, Khmer and
// full-width digits, in order.
var digitZeros = [...]rune{0x660, 0x6F0, 0x966, 0x9E6, 0xAE6, 0xBE6, 0xE50, 0xED0, 0x1040, 0x17E0, 0xFF10}

// digitValue returns -1 for anything but a digit.
func digitValue(r rune) int {
	if r >= '0' && r <= '9' {
		return int(r - '0')
	}
	for _, zero := range digitZeros {
		if r < zero {
			break
		}
		if r < zero+10 {
			return int(r - zero)
		}
	}
	return -1
}

func isDigit(r rune) bool { return digitValue(r) >= 0 }

func digitAt(s string, i int) bool { return isDigit(runeAt(s, i)) }

// nextDigit returns the offset of the first digit at or after i, or len(s).
func nextDigit(s string, i int) int {
	for ; i < len(s); i++ {
		// Every digit outside ASCII starts with a byte from 0xD9 up.
		if c := s[i]; c-'0' < 10 || c >= 0xD9 && digitAt(s, i) {
			return i
		}
	}
	return len(s)
}

func hasDigit(s string) bool { return nextDigit(s, 0) < len(s) }

// integer is a run of digits. Its value is meaningful up to 18 of them.
type integer struct{ value, digits, end int }

func integerAt(s string, i int) integer {
	n := integer{end: i}
	for {
		r, next := at(s, n.end)
		d := digitValue(r)
		if d < 0 {
			return n
		}
		n = integer{n.value*10 + d, n.digits + 1, next}
	}
}

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return (r|0x20) >= 'a' && (r|0x20) <= 'z'
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) && r < 0xFE00
}

// isWordLetter reports a letter of a script that puts spaces round words. Thai, Lao, Chinese and Japanese do not, and
// Korean glues its endings on.
func isWordLetter(r rune) bool { return r < 0x2E80 && (r < 0xE00 || r > 0xEFF) && isLetter(r) }

// isInvisible reports zero-width characters and direction marks.
func isInvisible(r rune) bool {
	return r == 0xAD || r == 0x61C || r >= 0x200B && r <= 0x200F || r >= 0x202A && r <= 0x202E ||
		r >= 0x2060 && r <= 0x2069 || r == 0xFEFF
}

func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || r >= '\t' && r <= '\r'
	}
	return unicode.IsSpace(r) || isInvisible(r)
}

func isDash(r rune) bool { return r == '-' || r >= 0x2010 && r <= 0x2015 || r == '−' || r == '－' }

func oneOf(r rune, set string) bool { return strings.ContainsRune(set, r) }

func skipWhile(s string, i int, skip func(rune) bool) int {
	for i < len(s) {
		r, next := at(s, i)
		if !skip(r) {
			break
		}
		i = next
	}
	return i
}

func skipSpace(s string, i int) int {
	for i < len(s) && s[i] == ' ' {
		i++
	}
	if i < len(s) && s[i] > ' ' && s[i] < utf8.RuneSelf {
		return i
	}
	return skipWhile(s, i, isSpace)
}

func skipSpaceBack(s string, i int) int {
	for i > 0 {
		r, previous := before(s, i)
		if !isSpace(r) {
			break
		}
		i = previous
	}
	return i
}

// skipOne steps over the rune at i if it is in set.
func skipOne(s string, i int, set string) int {
	if r, next := at(s, i); oneOf(r, set) {
		return next
	}
	return i
}

// isWhole reports whether s[start:end] is all of s but white space.
func isWhole(s string, start, end int) bool {
	return skipSpace(s, end) == len(s) && skipSpaceBack(s, start) == 0
}

// nextToken returns the start of the word, number or symbol after the one at i.
func nextToken(s string, i int) int {
	r, next := at(s, i)
	switch {
	case isWordLetter(r):
		for next < len(s) && (s[next]|0x20)-'a' < 26 {
			next++
		}
		next = skipWhile(s, next, isWordLetter)
	case isDigit(r):
		next = integerAt(s, next).end
	}
	return skipSpace(s, next)
}

// skipToken is nextToken, except that a number keeps its decimals and a clock its minutes, and that a label ends where
// markup has glued a capital on, as in "PublishedMay".
func skipToken(s string, i int) int {
	if c := s[i] | 0x20; c >= 'a' && c <= 'z' {
		for i++; i < len(s) && s[i]-'a' < 26; {
			i++
		}
		if i < len(s) && s[i] < utf8.RuneSelf && (s[i-1] >= 'a' || s[i]-'A' >= 26) {
			return skipSpace(s, i)
		}
		return skipSpace(s, skipWhile(s, i, isWordLetter))
	}
	if !digitAt(s, i) {
		return nextToken(s, i)
	}
	for {
		end := integerAt(s, i).end
		mark, next := markAt(s, end)
		if mark == 0 || mark == ' ' {
			next = skipOne(s, end, ":")
		}
		i = next
		if !digitAt(s, i) {
			return skipSpace(s, end)
		}
	}
}

// fold maps the spellings of a letter to one, for comparing with the word tables.
func fold(r rune) rune {
	if r >= 0xFF01 && r <= 0xFF5E { // full-width ASCII
		r -= 0xFF01 - '!'
	}
	if r < utf8.RuneSelf {
		switch {
		case r >= 'A' && r <= 'Z':
			return r | 0x20
		case r == '-' || r == '_' || isSpace(r):
			return ' '
		}
		return r
	}
	if isSpace(r) || r == '‐' || r == '‑' {
		return ' '
	}
	r = unicode.ToLower(r)
	for _, pair := range letterVariants {
		if r <= pair[0] {
			if r == pair[0] {
				return pair[1]
			}
			break
		}
	}
	return r
}

// letterVariants is sorted by its first column.
var letterVariants = [...][2]rune{
	{'ı', 'i'}, {'ș', 'ş'}, {'ț', 'ţ'}, {'ΐ', 'ι'}, {'ά', 'α'}, {'έ', 'ε'}, {'ή', 'η'}, {'ί', 'ι'},
	{'ς', 'σ'}, {'ϊ', 'ι'},
	{'ό', 'ο'}, {'ύ', 'υ'}, {'ώ', 'ω'}, {'ё', 'е'}, {'آ', 'ا'}, {'أ', 'ا'}, {'إ', 'ا'},
	{'ک', 'ك'}, {'ی', 'ي'}, {'’', '\''},
}
