package wording

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	hourWord   = `one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve`
	minuteWord = `twenty[ -]five|forty[ -]five|five|ten|fifteen|twenty|thirty|forty|fifty`
)

// spokenClock has these groups: how many minutes off the hour, which way, the hour, its minutes, "o'clock", and
// the part of the day.
var spokenClock = regexp.MustCompile(`(?i)(?:\bat )?\b` +
	`(?:(half|(?:a )?quarter|(?:\d\d?|` + minuteWord + `)(?: minutes?)?) (past|after|to|before) )?` +
	`(\d\d?|` + hourWord + `|noon|midday|midnight)(?:[:.](\d\d)| (fifteen|thirty|forty[ -]five))?( ?o['’ ]?clock)?` +
	`(?: ?([ap])\.?m\b\.?| (?:in the|this) (morning|afternoon|evening)\b| (at night|tonight)\b|\b)`)

var minutesIn = map[string]int{
	"half": 30, "quarter": 15, "aquarter": 15, "fifteen": 15, "twenty": 20, "twentyfive": 25, "thirty": 30,
	"forty": 40, "fortyfive": 45, "fifty": 50,
}

func countOf(words string) int {
	words = strings.TrimSuffix(strings.TrimSuffix(words, " minutes"), " minute")
	if numbers := Numbers(words); len(numbers) == 1 {
		return int(numbers[0])
	}
	return minutesIn[Squeeze(words)]
}

// findSpoken returns the first time in a text that is said as in "half past four in the afternoon", and where it is.
func findSpoken(text string) (clockTime string, start, end int) {
	if !maySpeak(text) {
		return "", 0, 0
	}
	for from := 0; from < len(text); {
		at := spokenClock.FindStringSubmatchIndex(text[from:])
		if at == nil {
			break
		}
		said := spokenClock.FindStringSubmatch(strings.ToLower(text[from+at[0] : from+at[1]]))
		if minutes, ok := readSpoken(said); ok {
			return time.Date(0, 1, 1, 0, minutes, 0, 0, time.UTC).Format("15:04"), from + at[0], from + at[1]
		}
		if at[2] >= 0 {
			from += at[5] // the second number of "5 to 7 in the evening" is a time by itself
		} else {
			from += at[1]
		}
	}
	return "", 0, 0
}

// maySpeak spares most texts the pattern, which is slow.
func maySpeak(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc([]string{
		"past", "quarter", "minute", "clock", "morning", "afternoon", "evening", "night", " am", " pm", " a.m", " p.m",
	}, func(word string) bool { return strings.Contains(lower, word) })
}

// readSpoken returns the minutes since midnight, if the words are surely a time.
func readSpoken(said []string) (minutes int, ok bool) {
	if said == nil {
		return 0, false
	}
	off, way, hour := countOf(said[1]), said[2], countOf(said[3])
	half, part := said[7], said[8]+said[9]
	isFraction := strings.HasSuffix(said[1], "quarter") || strings.Contains(said[1], "minute")
	isOff := way == "past" || way != "" && isFraction
	isCount := said[9] == "tonight" && said[4]+said[5]+said[6]+way == "" && !strings.HasPrefix(said[0], "at ") ||
		part == "evening" && hour < 4 // as in "a table for 2 in the evening"
	isWorded := half != "" && !IsNumeral(said[3])
	if way != "" && !isOff || !isOff && said[6]+part == "" && !isWorded || isCount || hour > 23 || off > 59 {
		return 0, false
	}
	if way == "to" || way == "before" {
		off = -off
	}
	own := countOf(said[4] + said[5])
	return inDay(60*hour+own, off, half+part, said[3]), own < 60
}

// inDay moves a time by some minutes, and into its part of the day.
func inDay(minutes, off int, part, hourWord string) int {
	const noon, smallHours = 12 * 60, 5 * 60
	onDial := (minutes + off + noon) % noon
	switch {
	case part == "p" || hourWord == "noon" || hourWord == "midday":
		return minutes%noon + noon + off
	case part == "a" || hourWord == "midnight":
		return minutes%noon + off
	case part == "" && minutes == 60 && off < 0:
		return onDial + noon // a quarter to one is by day
	case part == "":
		return minutes + off
	case part == "morning" || strings.HasSuffix(part, "night") && onDial < smallHours:
		return onDial
	}
	return onDial + noon
}
