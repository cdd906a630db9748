package types

// numericDate is three numbers with one kind of separator, such as "04/03/2025".
type numericDate struct {
	a, b, c   integer
	separator rune
	end       int
}

func numericDateAt(s string, i int) (d numericDate, ok bool) {
	d.a = integerAt(s, i)
	var next int
	d.separator, next = at(s, d.a.end)
	if !isDateSeparator(d.separator) {
		return d, false
	}
	d.b = integerAt(s, d.skipPadding(s, next))
	if d.b.digits == 0 || d.b.digits > 2 || runeAt(s, d.b.end) != d.separator {
		return d, false
	}
	_, last := at(s, d.b.end)
	d.c = integerAt(s, d.skipPadding(s, last))
	d.end = d.c.end
	isPadded := runeAt(s, next) == ' ' || runeAt(s, last) == ' '
	switch {
	case d.a.digits == 4:
		ok = d.c.digits == 1 || d.c.digits == 2
	case d.a.digits <= 2 && d.separator <= '/':
		ok = d.c.digits == 4 || d.c.digits == 2 && !isPadded
	}
	return d, ok && !d.isInsideCode(s, i)
}

// isDateSeparator includes the full-width marks, which only year-first dates have.
func isDateSeparator(r rune) bool { return r >= '-' && r <= '/' || r >= '－' && r <= '／' }

// skipPadding allows "3. 5. 2024".
func (d *numericDate) skipPadding(s string, i int) int {
	if d.separator == '-' {
		return i
	}
	return skipOne(s, i, " \u00a0")
}

func (d *numericDate) isInsideCode(s string, start int) bool {
	r, previous := before(s, start)
	further := runeBefore(s, previous)
	if r == d.separator && isDigit(further) || isWordLetter(r) && !isWordLetter(further) {
		return true
	}
	r, next := at(s, d.end)
	return r == d.separator && digitAt(s, next)
}

// evidentOrder returns the order that the date can only be in. Dotted dates are day first everywhere and year-first
// dates are written everywhere, so neither says anything about a page's other dates.
func (d *numericDate) evidentOrder() string {
	switch {
	case d.separator == '.' || d.a.digits == 4 || d.separator == '-' && d.c.digits == 2:
	case d.a.value > 12 && d.a.value <= 31 && d.b.value <= 12 && d.c.digits == 4:
		return dayFirst
	case d.b.value > 12 && d.b.value <= 31 && d.a.value <= 12:
		return monthFirst
	}
	return ""
}

func (d *numericDate) read(loc Locale) (Match, bool) {
	a, b, c := d.a.value, d.b.value, d.c.value
	order := loc.dateOrder()
	switch {
	case d.a.digits == 4 && a < 1500:
		return persianMatch(a, b, c, d.end)
	case d.a.digits == 4:
		return dateMatch(a, b, c, d.end)
	case d.c.digits == 4 && c < 1500:
		return persianMatch(c, b, a, d.end)
	case d.c.digits == 2 && d.separator == '.' && (d.a.digits < 2 || d.b.digits < 2) && loc.language().point == '.':
		return Match{}, false // a version number
	case d.c.digits == 2 && order == yearFirst && d.a.digits == 2:
		return dateMatch(fullYear(a, loc), b, c, d.end)
	case d.c.digits == 2:
		c = fullYear(c, loc)
	}
	asDayFirst, canBeDayFirst := dateMatch(c, b, a, d.end)
	asMonthFirst, canBeMonthFirst := dateMatch(c, a, b, d.end)
	if canBeMonthFirst && (!canBeDayFirst || order == monthFirst && (d.separator != '.' || loc.DateOrder != "")) {
		return asMonthFirst, true
	}
	asDayFirst.Ambiguous = canBeMonthFirst && a != b && order != dayFirst && d.separator != '.'
	return asDayFirst, canBeDayFirst
}
