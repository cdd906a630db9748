package wording

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dowse/dowse/types"
)

// IsNo reports whether a value clears a box.
func IsNo(value string) bool {
	return Among(" no false off 0 unchecked disabled nein non ", strings.ToLower(value))
}

// IsYes reports whether a value ticks a box.
func IsYes(value string) bool {
	return Among(" yes true on 1 checked enabled ja oui sí ", strings.ToLower(value))
}

// IsAnswer reports whether a value is yes or no.
func IsAnswer(value string) bool { return IsYes(value) || IsNo(value) }

var (
	clock = regexp.MustCompile(
		`(?i)(?:\bat )?(?:\b(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b\.?|` +
			`(?:\b|T)(\d\d?):(\d\d)(?::\d\d)?\b|\b(noon|midday|midnight)\b)`)
	ordinalEnding = regexp.MustCompile(`(?i)\b(\d\d?)(?:st|nd|rd|th)\b(?: of)?`)
	year          = regexp.MustCompile(`\d{4}|\d[./-]\d\d?[./-]\d`)
	number        = regexp.MustCompile(`-?\d+(?:,\d{3})*(?:\.\d+)?`)
)

// CutTime finds a time of day as people write it, such as "3:30 pm" or "half past three in the afternoon", and
// returns it as "15:30" with the other words.
func CutTime(text string) (clockTime, rest string) {
	match := clock.FindStringSubmatch(text)
	spoken, start, end := findSpoken(text)
	if spoken != "" && (match == nil || start < clock.FindStringIndex(text)[1]) {
		return spoken, strings.Trim(text[:start]+" "+text[end:], " ,")
	}
	if match == nil {
		return "", text
	}
	hour, _ := strconv.Atoi(match[1] + match[4]) // one of them is empty
	minute, _ := strconv.Atoi(match[2] + match[5])
	switch half := strings.ToLower(match[3] + match[6]); half {
	case "a", "midnight":
		hour %= 12
	case "p", "noon", "midday":
		hour = hour%12 + 12
	}
	if hour > 23 || minute > 59 {
		return "", text
	}
	rest = strings.Trim(strings.Replace(text, match[0], " ", 1), " ,")
	return time.Date(0, 1, 1, hour, minute, 0, 0, time.UTC).Format("15:04"), rest
}

// Date reads a day as people write it, such as "the 9th of March" or "next Friday". One with no year is the next such.
func Date(text string, today time.Time) (day time.Time, ok bool) {
	const mostWords = 5
	_, text = CutTime(text)
	text = strings.TrimPrefix(strings.ToLower(ordinalEnding.ReplaceAllString(text, "$1")), "the ")
	today = time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, time.UTC)
	if days, isRelative := daysAhead(text, today); isRelative {
		return today.AddDate(0, 0, days), true
	}
	hasYear := year.MatchString(text)
	if len(strings.Fields(text)) > mostWords || !number.MatchString(text) || IsNumeral(text) {
		return day, false
	}
	if !hasYear {
		text += " " + strconv.Itoa(today.Year())
	}
	value, err := types.Parse(types.Date, text, types.Locale{})
	day = time.Date(value.Time.Year(), value.Time.Month(), value.Time.Day(), 0, 0, 0, 0, time.UTC)
	if !hasYear && day.Before(today) {
		day = day.AddDate(1, 0, 0)
	}
	return day, err == nil
}

func daysAhead(text string, today time.Time) (days int, ok bool) {
	if days, ok := map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}[text]; ok {
		return days, true
	}
	for days := 1; days <= 7; days++ {
		weekday := strings.ToLower(today.AddDate(0, 0, days).Weekday().String())
		if text == weekday || text == "next "+weekday || text == "this "+weekday {
			return days, true
		}
	}
	return 0, false
}

// Days reads two days with "to" between them.
func Days(text string, today time.Time) (first, last time.Time, ok bool) {
	from, to, _ := strings.Cut(text, " to ")
	first, hasFirst := Date(from, today)
	last, hasLast := Date(to, today)
	return first, last, hasFirst && hasLast
}

// IsDate reports whether [Date] can read a text.
func IsDate(text string) bool {
	_, ok := Date(text, time.Now())
	return ok
}

var counts = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

// Numbers returns those of a text, with the small ones that are spelled out.
func Numbers(text string) (numbers []float64) {
	var places [][]int
	if strings.ContainsAny(text, "0123456789") { // the pattern is slow, and most words have no use for it
		places = number.FindAllStringIndex(text, -1)
	}
	for _, at := range places {
		digits := strings.ReplaceAll(text[at[0]:at[1]], ",", "")
		if len(numbers) > 0 && text[at[0]-1] != ' ' {
			digits = strings.TrimPrefix(digits, "-") // as in 20-80
		}
		value, _ := strconv.ParseFloat(digits, 64) // the pattern admits only numbers
		numbers = append(numbers, value)
	}
	for i, word := range counts {
		if strings.EqualFold(text, word) {
			return []float64{float64(i)}
		}
	}
	return numbers
}

// Same reports whether a label and a value differ only in how they are written, as "3 pm" and "15:00" do.
func Same(label, value string) bool {
	if !strings.ContainsAny(label, "0123456789") {
		return Squeeze(label) == Squeeze(value)
	}
	if strings.Contains(label, "+") != strings.Contains(value, "+") && strings.Contains(label+value, "-") {
		return false
	}
	labelTime, labelRest := CutTime(label)
	valueTime, valueRest := CutTime(value)
	if labelTime != "" && valueTime != "" {
		return labelTime == valueTime && Squeeze(labelRest) == Squeeze(valueRest)
	}
	labelNumbers, valueNumbers := Numbers(label), Numbers(value)
	if len(labelNumbers) == 1 && len(valueNumbers) == 1 && math.Abs(labelNumbers[0]) != math.Abs(valueNumbers[0]) {
		return false // 2.0 is not 20
	}
	if len(labelNumbers) == 1 && len(valueNumbers) == 1 && (IsNumeral(label) || IsNumeral(value)) {
		return labelNumbers[0] == valueNumbers[0] && !strings.Contains(label+value, " ")
	}
	return Squeeze(label) == Squeeze(value)
}

// Agree reports whether a label and a value both say yes, or both say no.
func Agree(label, value string) bool {
	first, _, _ := strings.Cut(Head(label), ",")
	return !IsNumeral(label) && !IsNumeral(value) && (IsYes(value) && IsYes(first) || IsNo(value) && IsNo(first))
}

// Listed returns the items of a text such as "red, green and blue".
func Listed(value string) []string {
	commas := strings.NewReplacer(", and ", ",", " and ", ",", ", ", ",").Replace(value)
	return strings.FieldsFunc(commas, func(r rune) bool { return r == ',' })
}

var ordinals = map[string]int{
	"first": 1, "top": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
	"ninth": 9, "tenth": 10, "last": -1, "final": -1, "bottom": -1,
}

// Ordinal returns the place that a word such as "third" or "3rd" names: from 1, -1 for the last, or else 0.
func Ordinal(word string) int {
	if match := ordinalEnding.FindStringSubmatch(word); match != nil && match[0] == word {
		place, _ := strconv.Atoi(match[1]) // the pattern admits only digits
		return place
	}
	return ordinals[strings.ToLower(word)]
}

// CutOrdinal returns the place that a text names before a noun, and the text without it. "First name" names none.
func CutOrdinal(text string) (place int, rest string) {
	words := strings.Fields(text)
	for i := 0; i+1 < len(words); i++ {
		if place := Ordinal(words[i]); place != 0 && len(Read(words[i]+" "+words[i+1])) > 1 && !IsDate(text) {
			return place, strings.Join(append(words[:i:i], words[i+1:]...), " ")
		}
	}
	return 0, text
}
