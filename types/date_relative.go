package types

import (
	"strings"
	"time"
)

var (
	dayWords = lazyLexicon(func(l *lexicon[int]) {
		for _, row := range dayTable {
			l.add(row.words, row.days)
		}
	})
	agoBeforeWords = wordSet(agoBeforeTable)
	agoAfterWords  = wordSet(agoAfterTable)
	aboutWords     = wordSet(aboutTable)
)

// relativeDateAt reads "yesterday", "3 days ago" and "vor 3 Tagen".
func relativeDateAt(s string, i int, loc Locale) (Match, bool) {
	if len(s) <= shortText {
		if days, end, ok := dayWords().match(s, i); ok && namesDay(s, i, end, loc) {
			return relativeMatch(loc.now().AddDate(0, 0, days), end), true
		}
	}
	start := agoBeforeWords().skip(s, i)
	isPast := start > i
	if isPast {
		start = skipSpace(s, aboutWords().skip(s, skipSpace(s, start)))
	}
	length, ok := partsAt(s, start, loc)
	if !ok || length.seconds > 200*year {
		return Match{}, false
	}
	_, end, hasAgo := agoAfterWords().match(s, skipSpace(s, skipOne(s, length.end, ".")))
	if !hasAgo {
		end = length.end
	}
	if !isPast && !hasAgo {
		return Match{}, false
	}
	return relativeMatch(length.before(loc.now()), end), true
}

// before counts back from t. Months go by the calendar, and stop at the end of a shorter month.
func (length span) before(t time.Time) time.Time {
	if length.months == 0 {
		return t.Add(-time.Duration(length.seconds) * time.Second)
	}
	earlier := t.AddDate(0, -length.months, 0)
	if earlier.Day() != t.Day() {
		return earlier.AddDate(0, 0, -earlier.Day())
	}
	return earlier
}

func relativeMatch(t time.Time, end int) Match {
	y, mon, d := t.Date()
	return Match{End: end, Relative: true, Value: Value{Kind: Date, Time: time.Date(y, mon, d, 0, 0, 0, 0, time.UTC)}}
}

// namesDay rules out "today's" and the German "hier".
func namesDay(s string, start, end int, loc Locale) bool {
	return !oneOf(runeAt(s, end), "'’") && (loc.Language == "fr" || !strings.EqualFold(s[start:end], frenchYesterday))
}
