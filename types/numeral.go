package types

import "github.com/shopspring/decimal"

// maxDigits bounds a number; a longer run of digits is an identifier.
const maxDigits = 30

// numeral is a written number, before a locale is applied to it.
type numeral struct {
	start, end int
	digits     [maxDigits]byte
	count      int
	decimals   int
	// point and grouping are the decimal and grouping marks that the number itself shows.
	point, grouping rune
	// doubtful is the mark of a number such as "1,234", which may be either. It is read as grouping until settled.
	doubtful rune
}

// numeralAt reads the number whose first digit is at s[i]. Where the marks make no number, as in "1.50.0", ok is
// false and n.end is still the end of the run.
func numeralAt(s string, i int) (n numeral, ok bool) {
	n.start, n.end = i, i
	first := n.take(s, i)
	ok = true
	canGroup := first <= 3 && n.digits[0] != '0'
	for last, marks := 3, 0; ; marks++ {
		mark, next := markAt(s, n.end)
		if mark == 0 || mark == ' ' && (!canGroup || n.count > maxDigits || !n.continuesAfterSpace(s, next)) {
			return n, ok && n.count <= maxDigits && (last == 3 || n.point != 0)
		}
		size := n.take(s, next)
		isPoint := mark == '.' || mark == ',' || mark == '٫'
		switch {
		case n.point != 0:
			ok = false
		case marks == 0 && canGroup && size == 3 && isPoint && mark != '٫':
			n.doubtful = mark
		case canGroup && (mark == n.grouping || mark == n.doubtful || marks == 0 && !isPoint):
			n.grouping, n.doubtful = mark, 0
			ok = ok && (size == 3 || size == 2 && mark == ',')
		case marks == 0 && canGroup && mark == ',' && size == 2 && startsIndianGroup(s, n.end):
			n.grouping = mark
		default:
			ok = ok && isPoint && last == 3
			n.point, n.decimals = mark, size
			n.grouping, n.doubtful = max(n.grouping, n.doubtful), 0
		}
		last = size
	}
}

// take appends the run of digits at s[i] and returns its length.
func (n *numeral) take(s string, i int) (size int) {
	for r, next := at(s, i); isDigit(r); r, next = at(s, next) {
		if n.count < maxDigits {
			n.digits[n.count] = byte('0' + digitValue(r))
		}
		n.count++
		n.end = next
		size++
	}
	return size
}

// markAt returns the decimal or grouping mark at s[i] if a digit follows it, and that digit's offset.
func markAt(s string, i int) (rune, int) {
	r, next := at(s, i)
	if !digitAt(s, next) {
		return 0, i
	}
	switch r {
	case '.', '．':
		return '.', next
	case ',', '，', '،':
		return ',', next
	case '\'', '’', '‘', '´', '`', '٬':
		return '\'', next
	case ' ', '\u00a0', '\u2007', '\u2008', '\u2009', '\u202f':
		return ' ', next
	case '٫':
		return r, next
	}
	return 0, i
}

func (n *numeral) continuesAfterSpace(s string, i int) bool {
	group := integerAt(s, i)
	isSpaced := n.grouping == 0 || n.grouping == ' '
	return group.digits == 3 && n.point == 0 && n.doubtful == 0 && isSpaced && !isPercent(s, group.end)
}

func startsIndianGroup(s string, i int) bool {
	mark, _ := markAt(s, i)
	return mark == ','
}

func isPercent(s string, i int) bool { return oneOf(runeAt(s, skipSpace(s, i)), "%％٪‰") }

// settle reads a doubtful mark as the decimal point if it is that mark.
func (n *numeral) settle(point rune) {
	if n.doubtful != 0 && n.doubtful == point {
		n.point, n.decimals, n.doubtful = point, 3, 0
	}
}

// takeLeadingPoint turns "75" into ".75" where a point stands before it and ends no word or number.
func (n *numeral) takeLeadingPoint(s string, floor int) {
	if n.start <= floor || runeBefore(s, n.start) != '.' || n.point != 0 || n.grouping != 0 || n.doubtful != 0 {
		return
	}
	start := n.start - 1
	if start > floor && runeBefore(s, start) == '.' {
		start--
	}
	r := runeBefore(s, start)
	if start == 0 || oneOf(r, "$€£") || start == n.start-1 && (isSpace(r) || oneOf(r, "(-")) {
		n.start, n.point, n.decimals = start, '.', n.count
	}
}

func (n *numeral) value() decimal.Decimal {
	if n.count > 18 {
		return decimal.RequireFromString(string(n.digits[:n.count])).Shift(int32(-n.decimals))
	}
	return decimal.New(n.coefficient(), int32(-n.decimals))
}

// coefficient returns the digits without their point. There must be at most 18.
func (n *numeral) coefficient() (c int64) {
	for _, d := range n.digits[:n.count] {
		c = c*10 + int64(d-'0')
	}
	return c
}

// codeEnd reports whether s[start:end] is part of a code, a time or a date, as in "SW9-410X", "10:30" or "25-04-471",
// and if so where that ends. Nothing before floor is looked at.
func codeEnd(s string, floor, start, end int) (int, bool) {
	if !gluedToWord(s, floor, start) && !leadsCode(s, end) {
		return end, false
	}
	for {
		end = skipWhile(s, end, isCodeRune)
		next := skipOne(s, end, "-_/:.")
		if !isCodeRune(runeAt(s, next)) {
			return end, true
		}
		end = next
	}
}

func isCodeRune(r rune) bool { return isWordLetter(r) || isDigit(r) }

func gluedToWord(s string, floor, start int) bool {
	r, i := before(s, start)
	if start <= floor {
		return false
	}
	if r == '-' || r == '_' {
		return i > floor && isWordLetter(runeBefore(s, i))
	}
	if oneOf(r, "xX") && !isWordLetter(runeBefore(s, i)) { // "130x180", "x2"
		return false
	}
	return isWordLetter(r)
}

func leadsCode(s string, end int) bool {
	r, next := at(s, end)
	switch {
	case isWordLetter(r):
		letters := skipWhile(s, end, isWordLetter)
		after := integerAt(s, letters)
		isSquareUnit := after.digits == 1 && (after.value == 2 || after.value == 3) && s[letters-1] == 'm'
		return after.digits > 0 && !isSquareUnit && (letters > next || !oneOf(r, "xX"))
	case r == ':':
		return integerAt(s, next).digits == 2
	case r == '-' || r == '/':
		second := integerAt(s, next)
		third := skipOne(s, second.end, "-/")
		return second.digits > 0 && runeAt(s, second.end) == r && digitAt(s, third)
	}
	return false
}
