package watch

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files

	"github.com/robfig/cron/v3"
)

const (
	day = 24 * time.Hour

	defaultEvery = time.Hour
	leastEvery   = time.Second
	mostJitter   = 10 * time.Second
	// firstCheckWithin spreads the first checks of watches that are added unread.
	firstCheckWithin = time.Minute
	// A failing watch waits up to mostBackoff periods, but never over a day for that reason.
	mostBackoff = 4
)

// A Duration is written like "90s", "15m" or "30d", in JSON and as a flag.
type Duration time.Duration

// durationWords are the longer ways to write a unit.
var durationWords = strings.NewReplacer(
	"every", "", "hourly", "1h", "daily", "1d", "weekly", "7d", "seconds", "s", "second", "s", "secs", "s", "sec", "s",
	"minutes", "m", "minute", "m", "mins", "m", "min", "m", "hours", "h", "hour", "h", "hrs", "h", "hr", "h",
	"days", "d", "day", "d", "weeks", "w", "week", "w",
)

// Set reads a duration, which may also be in words, like "15 minutes" or "daily".
func (d *Duration) Set(text string) error {
	short := strings.Join(strings.Fields(durationWords.Replace(strings.ToLower(text))), "")
	parsed, err := time.ParseDuration(short)
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		if count, found := strings.CutSuffix(short, suffix); found {
			var units uint64
			units, err = strconv.ParseUint(count, 10, 16)
			parsed = time.Duration(min(units, uint64(math.MaxInt64/unit))) * unit
		}
	}
	if err != nil || parsed < 0 {
		return fmt.Errorf("%q is no duration; write it like 90s, 15m, 6h or 30d", text)
	}
	*d = Duration(parsed)
	return nil
}

// ErrNoInterval refuses an interval of 0 that was asked for. In a [Plan], 0 stands for none.
var ErrNoInterval = invalid(fmt.Errorf("the interval cannot be 0; the least is %s", leastEvery))

func (d Duration) String() string {
	switch t := time.Duration(d); {
	case t == 0:
		return "0"
	case t%day == 0:
		return fmt.Sprintf("%dd", t/day)
	case t%time.Hour == 0:
		return fmt.Sprintf("%dh", t/time.Hour)
	case t%time.Minute == 0:
		return fmt.Sprintf("%dm", t/time.Minute)
	}
	return time.Duration(d).String()
}

// Type names the flag's value in help.
func (Duration) Type() string { return "duration" }

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error { return d.Set(string(text)) }

// An interval ticks at fixed steps from its start, so that slow checks do not make it drift.
type interval struct {
	start time.Time
	step  time.Duration
}

func (i interval) Next(after time.Time) time.Time {
	return i.start.Add((after.Sub(i.start)/i.step + 1) * i.step)
}

func (p *Plan) schedule(start time.Time) (cron.Schedule, error) {
	switch {
	case p.Cron == "" && p.Zone != "":
		return nil, errors.New("a time zone goes with a cron line; add one, or leave the zone out")
	case p.Cron == "" && time.Duration(p.Every) < leastEvery:
		return nil, fmt.Errorf("the interval %s is too short; the least is %s", p.Every, leastEvery)
	case p.Cron == "":
		return interval{start, time.Duration(p.Every)}, nil
	case p.Every != 0:
		return nil, errors.New("there is both an interval and a cron line; give one")
	case strings.Contains(p.Cron, "=") || strings.Contains(p.Cron, "@every"):
		return nil, errors.New(
			`a cron line is five fields, like "0 9 * * 1-5"; give a time zone or an interval on its own`,
		)
	}
	zone, err := time.LoadLocation(p.Zone)
	if err != nil || p.Zone == "Local" {
		return nil, fmt.Errorf("%q is no time zone; write it like Europe/Berlin", p.Zone)
	}
	schedule, err := parseCron(p.Cron, zone)
	if err != nil {
		return nil, fmt.Errorf(`cron line %q: %s; write it like "0 9 * * 1-5"`, p.Cron, cronFault(err))
	}
	if schedule.Next(start).IsZero() {
		return nil, fmt.Errorf("cron line %q names a day that never comes; correct its day and month", p.Cron)
	}
	return schedule, nil
}

// scheduleFirst spreads watches that are added unread. With a short interval the first check is one of the
// regular ones, or else first and second checks would for a while make half as much load again.
func (w *Watch) scheduleFirst() {
	period := cmp.Or(w.Every, Duration(firstCheckWithin))
	w.Memory.Phase = rand.N(period)
	wait := time.Duration(period-w.Memory.Phase) % firstCheckWithin
	w.Due = w.Created.Add(wait).Truncate(time.Millisecond)
}

// reschedule sets the first due time after a moment, so that missed runs become one.
func (w *Watch) reschedule(after time.Time) {
	schedule, err := w.schedule(w.Created.Add(-time.Duration(w.Memory.Phase)))
	w.Due = (time.Time{})
	if err != nil || w.Paused {
		return
	}
	// Half an interval keeps a late check from being followed at once by the next.
	due := schedule.Next(after.Add(time.Duration(w.Every) / 2))
	for range w.backoff() - 1 {
		if next := schedule.Next(due); next.Sub(after) <= day {
			due = next
		}
	}
	jitter := min(schedule.Next(due).Sub(due)/20, mostJitter)
	w.Due = due.Add(rand.N(max(jitter, 1))).UTC().Truncate(time.Millisecond)
}

// waitUntil keeps the next check out of a pause that the host has asked for.
func (w *Watch) waitUntil(end time.Time) {
	if !w.Paused && w.Due.Before(end) {
		w.Due = end.Add(time.Millisecond + rand.N(mostJitter)).UTC().Truncate(time.Millisecond)
	}
}

// backoff returns how many periods to wait. A page that loads but lacks a field keeps its schedule.
func (w *Watch) backoff() int {
	if w.Failures <= failingAfter || w.served() {
		return 1
	}
	return min(w.Failures-failingAfter+1, mostBackoff)
}
