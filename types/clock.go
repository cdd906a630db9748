package types

import "time"

// clock is a time of day or a running time.
type clock struct {
	hours, minutes, seconds int
	hasSeconds              bool
	half                    rune // 'a' or 'p' after "am" or "pm"
	end                     int
}

var (
	halfDayWords = lazyLexicon(func(l *lexicon[rune]) {
		l.add("am|a.m.", 'a')
		l.add("pm|p.m.", 'p')
	})
	zoneWords = lazyLexicon(func(l *lexicon[int]) {
		for _, row := range zoneTable {
			l.add(row.words, row.hours*hour)
		}
	})
	atWords = wordSet(atTable)
)

func clockAt(s string, i int) (c clock, ok bool) {
	hours := integerAt(s, i)
	if hours.digits == 0 || hours.digits > 3 || runeAt(s, hours.end) != ':' {
		return c, false
	}
	minutes := integerAt(s, hours.end+1)
	c = clock{hours: hours.value, minutes: minutes.value, end: minutes.end}
	if seconds := integerAt(s, skipOne(s, c.end, ":")); seconds.digits == 2 {
		c.seconds, c.hasSeconds, c.end = seconds.value, true, seconds.end
		if fraction := integerAt(s, skipOne(s, c.end, ".")); fraction.digits > 0 {
			c.end = fraction.end
		}
	}
	if half, end, ok := halfDayWords().match(s, skipSpace(s, c.end)); ok {
		c.half, c.end = half, end
	}
	return c, minutes.digits == 2 && c.minutes < 60 && c.seconds < 60
}

// addTime extends a date with the time after it, if that names its zone or is in machine form.
// Machine form without a zone is taken as UTC.
func (m *Match) addTime(s string, isISO bool) {
	i := skipSpace(s, skipOne(s, m.End, ",T"))
	isISO = isISO && i == m.End+1
	c, ok := clockAt(s, skipSpace(s, atWords().skip(s, i)))
	c.hours = c.hourOfDay()
	if !ok || c.hours > 23 {
		return
	}
	zone, end, hasZone := zoneAt(s, c.end, c.hasSeconds || s[m.End] == 'T')
	if !hasZone {
		if !isISO || s[m.End] != 'T' && !c.hasSeconds || namesZone(s, skipOne(s, skipSpace(s, c.end), "(")) {
			return
		}
		zone = unstatedZone
	}
	y, mon, d := m.Value.Time.Date()
	m.End, m.Value.Precision = end, Instant
	m.Value.Time = time.Date(y, mon, d, c.hours, c.minutes, c.seconds, 0, zone)
}

// addLocalTime extends a date with the time after it, such as "19:30" or "7 pm", whatever its zone.
func (m *Match) addLocalTime(s string) {
	i := skipSpace(s, skipOne(s, skipSpace(s, m.End), ",·|@-–"))
	c, ok := timeOfDayAt(s, skipSpace(s, atWords().skip(s, i)))
	// In "1:00 - 3:00 pm", the start does not say which half of the day it is in.
	last, _ := timeOfDayAt(s, skipRange(s, c.end))
	if !ok || c.hours > 23 || c.half == 0 && last.half != 0 {
		return
	}
	y, mon, d := m.Value.Time.Date()
	m.End, m.Value.Precision = c.end, Local
	m.Value.Time = time.Date(y, mon, d, c.hourOfDay(), c.minutes, c.seconds, 0, time.UTC)
}

// timeOfDayAt is [clockAt], and also reads "7 pm" and "7.30 pm".
func timeOfDayAt(s string, i int) (clock, bool) {
	if c, ok := clockAt(s, i); ok {
		return c, true
	}
	hours := integerAt(s, i)
	c := clock{hours: hours.value, end: hours.end}
	if minutes := integerAt(s, skipOne(s, c.end, ".")); minutes.digits == 2 {
		c.minutes, c.end = minutes.value, minutes.end
	}
	half, end, ok := halfDayWords().match(s, skipSpace(s, c.end))
	if !ok || hours.digits == 0 || c.hours > 12 || c.minutes > 59 {
		return clock{end: i}, false
	}
	c.half, c.end = half, end
	return c, true
}

func (c clock) hourOfDay() int {
	switch {
	case c.half == 0 || c.hours > 12:
		return c.hours
	case c.half == 'p':
		return c.hours%12 + 12
	}
	return c.hours % 12
}

// namesZone reports whether s[i] starts a name such as "IST" or "CST", which several zones share.
func namesZone(s string, i int) bool {
	end := skipWhile(s, i, func(r rune) bool { return r >= 'A' && r <= 'Z' })
	return end-i >= 2 && end-i <= 4 && s[end-1] == 'T' && !insideWord(s, end)
}

// zoneAt reads "Z", "GMT", "+02:00" or "GMT+2". An offset alone counts only in machine form: "9:00-11:00" is a range.
func zoneAt(s string, from int, isMachineForm bool) (*time.Location, int, bool) {
	i := skipOne(s, from, " ")
	offset, end, isNamed := zoneWords().match(s, i)
	isNamed = isNamed && s[i] < 'a'
	if !isNamed {
		offset, end = 0, i
	}
	if shift, next, ok := offsetAt(s, end); ok && offset == 0 && (isNamed || isMachineForm) {
		offset, end = shift, next
	} else if !isNamed {
		return time.UTC, from, false
	}
	if offset == 0 {
		return time.UTC, end, true
	}
	return time.FixedZone("", offset), end, true
}

func offsetAt(s string, i int) (seconds, end int, ok bool) {
	direction, next := at(s, i)
	n := integerAt(s, next)
	hours, minutes := n.value, 0
	if n.digits == 4 {
		hours, minutes = n.value/100, n.value%100
	} else if rest := integerAt(s, skipOne(s, n.end, ":")); rest.digits == 2 {
		minutes, n.end = rest.value, rest.end
	}
	seconds = hours*hour + minutes*minute
	if direction != '+' {
		seconds = -seconds
	}
	return seconds, n.end, oneOf(direction, "+-−") && n.digits > 0 && n.digits <= 4 && hours <= 14 && minutes < 60
}
