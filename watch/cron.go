package watch

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// A wallClock is a cron line on the clock of a time zone. A time that a clock change repeats
// comes once, and one that it skips comes at the change. A line for every hour keeps its rhythm.
type wallClock struct {
	// line works on clock readings written as UTC, since its own steps go wrong where a clock changes.
	line   cron.Schedule
	zone   *time.Location
	hourly bool
}

func parseCron(text string, zone *time.Location) (cron.Schedule, error) {
	fields := strings.Fields(text)
	if len(fields) == 5 {
		fields[4] = sundayAsZero(fields[4])
	}
	line, err := cron.ParseStandard("CRON_TZ=UTC " + strings.Join(fields, " "))
	if err != nil {
		return nil, err
	}
	const allHours = 1<<24 - 1
	spec, ok := line.(*cron.SpecSchedule)
	return wallClock{line, zone, ok && spec.Hour&allHours == allHours}, nil
}

// sundayAsZero rewrites the days of the week for a parser whose week ends on Saturday.
func sundayAsZero(field string) string {
	const sunday = 7
	var days []string
	for item := range strings.SplitSeq(field, ",") {
		span, stepText, stepped := strings.Cut(item, "/")
		from, to, ranged := strings.Cut(span, "-")
		first, step := weekday(from), 1
		if stepped {
			step, _ = strconv.Atoi(stepText) // 0 leaves the fault for the parser to name
		}
		endsWeek := to == "7" || first > 0 && strings.EqualFold(to, "sun") || !ranged && first == sunday
		if !endsWeek || first < 0 || step < 1 {
			days = append(days, item)
			continue
		}
		for day := first; day <= sunday; day += min(step, sunday+1) {
			days = append(days, strconv.Itoa(day%sunday))
		}
	}
	return strings.Join(days, ",")
}

// weekday returns 0 to 7 for a day's number or name, and otherwise -1.
func weekday(text string) int {
	return max(
		slices.Index(strings.Fields("0 1 2 3 4 5 6 7"), text),
		slices.Index(strings.Fields("sun mon tue wed thu fri sat"), strings.ToLower(text)),
	)
}

// Next looks in one stretch between clock changes after another.
func (c wallClock) Next(after time.Time) time.Time {
	for within := after; ; {
		start, end := within.In(c.zone).ZoneBounds()
		if !end.IsZero() && !end.After(within) {
			end = within.Add(day) // the bounds leave out the last day of a leap year
		}
		offset := c.offset(within)
		shown := after.UTC().Add(offset)
		if before := start.Add(-time.Second); !c.hourly && c.reading(before).After(shown) {
			shown = c.reading(before)
		}
		next := c.line.Next(shown)
		switch {
		case next.IsZero():
			return next
		case end.IsZero() || next.Add(-offset).Before(end):
			return next.Add(-offset)
		case !c.hourly && next.Before(c.reading(end)):
			return end
		}
		within, after = end, end.Add(-time.Second)
	}
}

func (c wallClock) offset(at time.Time) time.Duration {
	_, seconds := at.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}

func (c wallClock) reading(at time.Time) time.Time { return at.UTC().Add(c.offset(at)) }

// cronFault rewords the parser's errors that quote Go's.
func cronFault(err error) string {
	text := err.Error()
	if rest, found := strings.CutPrefix(text, "failed to parse int from "); found {
		word, _, _ := strings.Cut(rest, ": strconv")
		return strconv.Quote(word) + " is no number, day or month"
	}
	return text
}
