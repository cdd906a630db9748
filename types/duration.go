package types

import "math"

// Lengths in seconds. A month counts as 30 days and a year as 365.
const (
	second = 1
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
	month  = 30 * day
	year   = 365 * day
)

// shortText is the length in bytes up to which a text is taken to be about its value, so that words such as "today"
// or "an hour", which prose is full of, count.
const shortText = 64

// unit is a unit of time. A vague one, such as "m", is also a unit of something else.
type unit struct {
	seconds int
	isVague bool
}

var (
	unitWords = lazyLexicon(func(l *lexicon[unit]) {
		for _, row := range unitTable {
			l.add(row.vague, unit{row.seconds, true})
			l.add(row.words, unit{row.seconds, false})
		}
	})
	countWords = lazyLexicon(func(l *lexicon[float64]) {
		for _, row := range countTable {
			l.add(row.words, row.count)
		}
	})
	andWords  = wordSet(andTable)
	halfWords = wordSet(halfTable)
)

// span is a length of time. Months are the whole months and years within seconds, for calendar arithmetic.
type span struct {
	seconds float64
	months  int
	end     int
	isVague bool
}

func findDurations(s string, loc Locale) []Match {
	if len(s) > shortText && !hasDigit(s) {
		return nil
	}
	var matches []Match
	for i := skipSpace(s, 0); i < len(s); {
		if !opensDuration(s, i) {
			i = skipToken(s, i)
			continue
		}
		m, ok := durationAt(s, i, loc)
		if ok {
			matches = append(matches, m)
		}
		i = skipSpace(s, m.End)
		if len(s) > shortText {
			i = nextDurationStart(s, i)
		}
	}
	return matches
}

func opensDuration(s string, i int) bool {
	if r := runeAt(s, i); isDigit(r) || isFraction(r) || r == 'P' && (digitAt(s, i+1) || runeAt(s, i+1) == 'T') {
		return true
	}
	return len(s) <= shortText && countWords().skip(s, i) > i
}

// nextDurationStart finds the next number, or the "P" or "PT" before it.
func nextDurationStart(s string, from int) int {
	i := nextDigitOrFraction(s, from)
	for _, c := range [...]byte{'T', 'P'} {
		if i > from && i < len(s) && s[i-1] == c {
			i--
		}
	}
	return i
}

// durationAt reads the duration at s[i]. The match's End is where to go on from, even when there is none.
func durationAt(s string, i int, loc Locale) (Match, bool) {
	m := Match{Start: i}
	length, ok := isoDurationAt(s, i)
	if !ok {
		length, m.Ambiguous, ok = clockDurationAt(s, i)
	}
	if !ok {
		length, ok = spanAt(s, i, loc)
		ok = ok && (!length.isVague || standsOut(s, i, length.end))
	}
	const longest = 10_000 * year
	if !ok || length.seconds > longest || followsCode(s, i) {
		return Match{End: skipToken(s, i)}, false
	}
	m.End, m.Value = length.end, Value{Kind: Duration, Seconds: int64(math.Round(length.seconds))}
	return m, true
}

// standsOut reports whether a vague unit is believed: as the whole text, or as the "45m" of a short one.
func standsOut(s string, start, end int) bool {
	return isWhole(s, start, end) || len(s) <= shortText && runeBefore(s, end) == 'm' && isDigit(runeBefore(s, end-1))
}

// followsCode reports whether s[i] is inside a code such as "X2h", or is the day of "9月6日". A label glued on by its
// markup, as in "Prep20 min", is longer than a code's letters.
func followsCode(s string, i int) bool {
	r, previous := before(s, i)
	return r == '月' || r == '월' || isWordLetter(r) && (r < 'a' || !isWordLetter(runeBefore(s, previous)))
}

// isoDurationAt reads ISO 8601, such as "PT1H30M".
func isoDurationAt(s string, i int) (span, bool) {
	var total span
	if s[i] != 'P' {
		return total, false
	}
	units, inTime := isoDateUnits[:], false
	for i++; len(units) > 0 || !inTime; {
		if runeAt(s, i) == 'T' && !inTime {
			units, inTime, i = isoTimeUnits[:], true, i+1
		}
		count, end, ok := countAt(s, i, Locale{Decimal: "."})
		for len(units) > 0 && units[0].letter != runeAt(s, end) {
			units = units[1:]
		}
		if !ok || len(units) == 0 {
			break
		}
		total.seconds += count * units[0].seconds
		units, i, total.end = units[1:], end+1, end+1
	}
	return total, total.end > 0 && !isCodeRune(runeAt(s, total.end))
}

type isoUnit struct {
	letter  rune
	seconds float64
}

var (
	isoDateUnits = [...]isoUnit{{'Y', year}, {'M', month}, {'W', week}, {'D', day}}
	isoTimeUnits = [...]isoUnit{{'H', hour}, {'M', minute}, {'S', second}}
)

// clockDurationAt reads "1:30:00", "1:30 h" and "3:45 min". With two parts and no unit it could be either.
func clockDurationAt(s string, i int) (length span, isAmbiguous, ok bool) {
	c, ok := clockAt(s, i)
	if !ok || c.half != 0 {
		return length, false, false
	}
	length = span{seconds: float64(c.hours*hour + c.minutes*minute + c.seconds), end: c.end}
	u, end, hasUnit := unitWords().match(s, skipSpace(s, c.end))
	hasUnit = hasUnit && (u.seconds == hour || u.seconds == minute)
	if hasUnit {
		length.end = end
	}
	if !c.hasSeconds && u.seconds != hour {
		length.seconds /= 60
	}
	return length, !c.hasSeconds && !hasUnit, true
}

// spanAt reads counts with falling units, such as "1 hour and 30 minutes". Of a range it gives the upper end.
func spanAt(s string, i int, loc Locale) (span, bool) {
	if _, end, ok := countAt(s, i, loc); ok {
		if next := skipRange(s, end); next > end && (digitAt(s, next) || isFraction(runeAt(s, next))) {
			return partsAt(s, next, loc)
		}
	}
	low, ok := partsAt(s, i, loc)
	if !ok {
		return low, false
	}
	if next := skipRange(s, low.end); next > low.end && digitAt(s, next) {
		if high, ok := partsAt(s, next, loc); ok && high.seconds > low.seconds {
			return high, true
		}
	}
	return low, true
}

func partsAt(s string, i int, loc Locale) (total span, ok bool) {
	for last := math.MaxInt; ; {
		count, u, end, found := partAt(s, i, loc)
		if !found || u.seconds >= last {
			if last == hour && !found {
				total.addBareMinutes(s)
			}
			return total, ok
		}
		total.seconds += count * float64(u.seconds)
		if u.seconds >= month {
			total.months += int(count * float64(u.seconds/month))
		}
		total.end, total.isVague = end, u.isVague && !ok
		last, ok = u.seconds, true
		i = skipSpace(s, skipOne(s, end, ".,"))
		i = skipSpace(s, andWords().skip(s, i))
		if !digitAt(s, i) {
			i = len(s)
		}
	}
}

// addBareMinutes reads the 30 of "1h30" and "1 h 30".
func (total *span) addBareMinutes(s string) {
	i := skipOne(s, total.end, " \u00a0")
	n, ok := centsAt(s, i)
	if ok && n.value < 60 && (i == total.end || !isLetter(runeAt(s, skipSpace(s, n.end)))) {
		total.seconds, total.end = total.seconds+float64(n.value*minute), n.end
	}
}

// partAt reads one count and its unit.
func partAt(s string, i int, loc Locale) (count float64, u unit, end int, ok bool) {
	count, end, isNumeric := countAt(s, i, loc)
	if !isNumeric {
		count, end, ok = countWords().match(s, i)
		if !ok {
			return 0, u, i, false
		}
	}
	count, end = addHalf(s, count, end)
	u, end, ok = unitWords().match(s, skipSpace(s, skipOne(s, end, "-+")))
	if !ok {
		return 0, u, i, false
	}
	isCalendarYear := u.seconds == year && count >= 1000
	isIdiom := !isNumeric && (end-i < len("a day") || u.seconds == second && count == 1)
	if isCalendarYear || u.isVague && (!isNumeric || count >= 1000) || isIdiom {
		return 0, u, i, false
	}
	// Pages repeat the unit for screen readers: "1 hour hour".
	if again, next, ok := unitWords().match(s, skipSpace(s, end)); ok && again.seconds == u.seconds && !again.isVague {
		end = next
	}
	count, end = addHalf(s, count, end)
	return count, u, end, true
}

func addHalf(s string, count float64, i int) (float64, int) {
	if _, end, ok := halfWords().match(s, skipSpace(s, i)); ok {
		return count + 0.5, end
	}
	return count, i
}

// countAt reads "2", "1.5", "1½", "1 1/2" or "1/2".
func countAt(s string, i int, loc Locale) (count float64, end int, ok bool) {
	if part, ok := fractionAt(s, i); ok && part.isUsual() {
		return part.share(), part.end, true
	}
	if !digitAt(s, i) {
		return 0, i, false
	}
	n, ok := numeralAt(s, i)
	if !ok || n.count > 12 || n.grouping == ' ' { // "Serves 4 120 min" holds two numbers
		return 0, i, false
	}
	n.settle(loc.decimalPoint())
	count = float64(n.coefficient()) / math.Pow10(n.decimals)
	if part, ok := fractionAt(s, skipOne(s, n.end, " \u00a0-")); ok && part.isUsual() {
		return count + part.share(), part.end, true
	}
	return count, n.end, true
}
