package types

import "time"

// monthName is a month of the Gregorian calendar, or of the Persian one. A vague name is a short form from outside
// English, such as "set" or "out", which in English text is another word.
type monthName struct {
	number             int
	isPersian, isVague bool
}

var (
	monthWords = lazyLexicon(func(l *lexicon[monthName]) {
		for _, row := range monthTable {
			for i, names := range row.months {
				l.add(names, monthName{i + 1, row.language == persianCalendar, row.isVague})
			}
		}
	})
	ordinalWords = wordSet(ordinalTable)
	ofWords      = wordSet(ofTable)
)

// leadIn is how many bytes of a date can come before its first digit.
const leadIn = 36

func findDates(s string, loc Locale) []Match {
	var matches []Match
	isShort := len(s) <= shortText
	for i, digit := skipSpace(s, 0), -1; i < len(s); {
		if digit < i {
			digit = nextDigit(s, i)
		}
		if !isShort && digit == len(s) {
			break
		}
		if !isShort && digit-i > leadIn {
			i = nextToken(s, digit-leadIn)
			continue
		}
		if i == digit || dateOpeners().skip(s, i) > i {
			m, ok := dateAt(s, i, loc)
			if ok {
				m.Start = i
				matches = append(matches, m)
			}
			if m.End > i { // also past a date that the calendar lacks
				i = skipSpace(s, m.End)
				continue
			}
		}
		i = skipToken(s, i)
	}
	return matches
}

// dateOpeners holds every word that can begin a date, so that one look-up passes over any other.
var dateOpeners = lazyLexicon(func(l *lexicon[struct{}]) {
	for _, row := range monthTable {
		for _, names := range row.months {
			l.add(names, struct{}{})
		}
	}
	for _, row := range dayTable {
		l.add(row.words, struct{}{})
	}
	for _, row := range countTable {
		l.add(row.words, struct{}{})
	}
	for _, row := range eraTable {
		l.add(row.words, struct{}{})
	}
	l.add(agoBeforeTable, struct{}{})
})

func dateAt(s string, i int, loc Locale) (m Match, ok bool) {
	if digitAt(s, i) {
		m, ok = digitFirstDateAt(s, i, loc)
	} else {
		m, ok = eraDateAt(s, i)
		if !ok {
			m, ok = monthFirstDateAt(s, i, loc)
		}
	}
	if m.End == 0 {
		return relativeDateAt(s, i, loc)
	}
	if ok && !m.Partial && !m.Ambiguous {
		y := integerAt(s, i)
		m.addTime(s, y.digits == 4 && runeAt(s, y.end) == '-')
		if loc.KeepsClock && m.Value.Precision == Day {
			m.addLocalTime(s)
		}
	}
	return m, ok
}

func digitFirstDateAt(s string, i int, loc Locale) (Match, bool) {
	if d, ok := numericDateAt(s, i); ok {
		return d.read(loc)
	}
	n := integerAt(s, i)
	if y := integerAt(s, skipOne(s, n.end, "/")); n.digits == 2 && y.digits == 4 && isWhole(s, i, y.end) {
		return dateMatch(y.value, n.value, -1, y.end)
	}
	if m, ok := yearFirstDateAt(s, i, n); ok || n.digits > 2 {
		return m, ok
	}
	m, ok := dayFirstDateAt(s, n, loc)
	if m.End > 0 && isSerial(s, i, n) {
		return Match{}, false
	}
	return m, ok
}

// dateMatch checks a date against the calendar. A day of -1 means that there is none.
func dateMatch(y, mon, d, end int) (Match, bool) {
	const buddhistEra = 543
	if y >= 2400 && y < 2700 {
		y -= buddhistEra
	}
	m := Match{End: end, Partial: d == -1, Value: Value{Kind: Date}}
	if m.Partial {
		d, m.Value.Precision = 1, Month
	}
	if y < 1000 || y > 2199 || mon < 1 || mon > 12 {
		return m, false
	}
	m.Value.Time = time.Date(y, time.Month(mon), d, 0, 0, 0, 0, time.UTC)
	return m, m.Value.Time.Day() == d
}

// persianMatch converts a Solar Hijri date by the 33-year rule, which holds for the years accepted here.
func persianMatch(y, mon, d, end int) (Match, bool) {
	if y < 1300 || y > 1499 || mon < 1 || mon > 12 || d < 1 || d > 31 || mon > 6 && d > 30 {
		return Match{}, false
	}
	daysBefore := func(y int) int { return 365*y + (8*y+21)/33 }
	days := daysBefore(y) + 30*(mon-1) + min(mon-1, 6) + d - 1
	t := time.Date(2021, time.March, 21+days-daysBefore(1400), 0, 0, 0, 0, time.UTC)
	return Match{End: end, Value: Value{Kind: Date, Time: t}}, days < daysBefore(y+1)
}

func (name monthName) match(y, d, end int) (Match, bool) {
	if name.isPersian {
		return persianMatch(y, name.number, d, end)
	}
	return dateMatch(y, name.number, d, end)
}

// skipDateGap steps over what stands between the parts of a date: punctuation, and words such as "of".
func skipDateGap(s string, i int) int {
	i = skipOne(s, skipSpace(s, i), ".")
	i = skipSpace(s, skipOne(s, skipSpace(s, i), ",،-/"))
	return skipSpace(s, ofWords().skip(s, i))
}

func skipOrdinal(s string, i int) int {
	if _, end, ok := ordinalWords().match(s, skipOne(s, i, " -")); ok {
		return end
	}
	return i
}

// dayFirstDateAt reads "3rd of May, 2024", given its day.
func dayFirstDateAt(s string, d integer, loc Locale) (Match, bool) {
	name, end, ok := monthWords().match(s, skipDateGap(s, skipOrdinal(s, d.end)))
	if !ok {
		return Match{}, false
	}
	y, ok := yearAt(s, end, loc)
	if !ok || d.value == 0 || d.value > 31 {
		return Match{}, false
	}
	return name.match(y.value, d.value, y.end)
}

// monthFirstDateAt reads "May 3rd, 2024" and "May 2024".
func monthFirstDateAt(s string, i int, loc Locale) (Match, bool) {
	name, end, ok := monthWords().match(s, i)
	if !ok || name.isVague && (loc.Language == "" || loc.Language == "en") {
		return Match{}, false
	}
	n := integerAt(s, skipDateGap(s, end))
	if n.digits == 4 && !isWordLetter(runeAt(s, n.end)) {
		return name.match(n.value, -1, n.end)
	}
	if n.digits == 0 || n.digits > 2 {
		return Match{}, false
	}
	end = skipOrdinal(s, n.end)
	if r, next := at(s, skipSpace(s, end)); isDash(r) { // "May 3-5, 2024" begins on the 3rd
		last := integerAt(s, skipSpace(s, next))
		if last.digits <= 2 && last.value > n.value && runeAt(s, last.end) == ',' {
			end = last.end
		}
	}
	if c, ok := clockAt(s, skipSpace(s, end)); ok { // "May 3 10:00:00 UTC 2024"
		_, end, _ = zoneAt(s, c.end, true)
	}
	y, ok := yearAt(s, end, loc)
	if !ok {
		return Match{}, false
	}
	return name.match(y.value, n.value, y.end)
}

// yearAt reads the year after s[:from]. Two digits need an apostrophe or a hyphen before them, or to end the text.
func yearAt(s string, from int, loc Locale) (integer, bool) {
	gap := skipDateGap(s, from)
	i := skipOne(s, gap, "'’‘")
	y := integerAt(s, i)
	if y.digits != 2 {
		return y, y.digits == 4
	}
	y.value = fullYear(y.value, loc)
	isJoined := gap == from+1 && oneOf(rune(s[from]), "-/") &&
		!isSpace(runeBefore(s, from-1)) && !isSpace(runeBefore(s, from-2))
	endsText := y.end == len(s) && isLetter(runeBefore(s, from)) && gap == from+1
	return y, runeAt(s, y.end) != ':' && (i > gap || isJoined || endsText)
}

// fullYear puts two digits in the century that ends twenty years from now.
func fullYear(y int, loc Locale) int {
	latest := loc.now().Year() + 20
	return latest - (latest-y)%100
}

// yearFirstDateAt reads "2024年9月6日", "2024. május 3." and, as a whole text, "2024-05", given the first number.
func yearFirstDateAt(s string, start int, y integer) (Match, bool) {
	if y.digits != 4 {
		return Match{}, false
	}
	if m, ok := cjkDateAt(s, y); ok {
		return m, true
	}
	mon := integerAt(s, skipOne(s, y.end, "-/"))
	if mon.digits == 2 && !isSeason(s, y, mon) && isWhole(s, start, mon.end) {
		return dateMatch(y.value, mon.value, -1, mon.end)
	}
	name, end, ok := monthWords().match(s, skipSpace(s, skipOne(s, y.end, ".,-/")))
	d := integerAt(s, skipDateGap(s, end))
	if ok && !name.isVague && (runeAt(s, end) == ';' || isWhole(s, start, end)) { // as citations have it
		return name.match(y.value, -1, end)
	}
	if !ok || d.digits == 0 || d.digits > 2 || integerAt(s, skipDateGap(s, skipOrdinal(s, d.end))).digits == 4 {
		return Match{}, false
	}
	return name.match(y.value, d.value, d.end)
}

// isSeason tells "2011/12" from a month.
func isSeason(s string, y, next integer) bool {
	return runeAt(s, y.end) == '/' && next.value == (y.value+1)%100
}

func cjkDateAt(s string, y integer) (Match, bool) {
	i, ok := skipCounter(s, y.end, "年년")
	if !ok {
		return Match{}, false
	}
	mon := integerAt(s, skipSpace(s, i))
	i, ok = skipCounter(s, mon.end, "月월")
	if !ok || mon.digits > 2 {
		return Match{}, false
	}
	d := integerAt(s, skipSpace(s, i))
	if end, ok := skipCounter(s, d.end, "日일号號"); ok && d.digits > 0 && d.digits <= 2 {
		return dateMatch(y.value, mon.value, d.value, end)
	}
	return dateMatch(y.value, mon.value, -1, i)
}

func skipCounter(s string, i int, counters string) (int, bool) {
	r, next := at(s, skipSpace(s, i))
	return next, oneOf(r, counters)
}
