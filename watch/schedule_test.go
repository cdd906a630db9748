package watch

import (
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/page"
)

func TestReschedule(t *testing.T) {
	at := func(text string) time.Time {
		parsed, _ := time.Parse(time.DateTime, "2026-03-"+text+":00")
		return parsed
	}
	hourly, berlin := Plan{Every: Duration(time.Hour)}, Plan{Cron: "0 9 * * *", Zone: "Europe/Berlin"}
	for name, tt := range map[string]struct {
		plan        Plan
		failures    int
		status      page.Status
		after, want string
	}{
		"no drift":               {hourly, 0, page.OK, "01 01:07", "01 02:00"},
		"missed runs are one":    {hourly, 0, page.OK, "05 10:20", "05 11:00"},
		"not at once after that": {hourly, 0, page.OK, "05 10:59", "05 12:00"},
		"winter time":            {berlin, 0, page.OK, "27 08:00", "28 08:00"},
		"summer time":            {berlin, 0, page.OK, "28 08:00", "29 07:00"},
		"until it is failing":    {hourly, 3, page.Blocked, "01 01:00", "01 02:00"},
		"backs off":              {hourly, 4, page.Blocked, "01 01:00", "01 03:00"},
		"up to a limit":          {hourly, 99, page.Blocked, "01 01:00", "01 05:00"},
		"and a day":              {berlin, 99, page.Blocked, "01 08:00", "02 08:00"},
		"not for a lost field":   {hourly, 99, page.OK, "01 01:00", "01 02:00"},
	} {
		w := &Watch{
			Spec: Spec{Plan: tt.plan}, Created: at("01 00:00"), Status: tt.status, Pulse: Pulse{Failures: tt.failures},
		}
		dues := map[time.Time]bool{}
		for range 10 {
			w.reschedule(at(tt.after))
			if jitter := w.Due.Sub(at(tt.want)); jitter < 0 || jitter > mostJitter {
				t.Fatalf("%s: due %s, want %s", name, w.Due, tt.want)
			}
			dues[w.Due] = true
		}
		if len(dues) == 1 {
			t.Errorf("%s: no jitter", name)
		}
	}
}

func TestDurationsReadBack(t *testing.T) {
	for _, text := range []string{"0", "1s", "1m30s", "15m", "36h", "30d"} {
		var d Duration
		if err := d.Set(text); err != nil || d.String() != text {
			t.Errorf("%s became %s, %v", text, d, err)
		}
	}
	for _, text := range []string{"", "15", "-1m", "1.5d", "9999999d"} {
		if new(Duration).Set(text) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestCronKeepsToTheClockOfItsZone(t *testing.T) {
	const layout, berlin = "2006-01-02 15:04 -07", "Europe/Berlin"
	for name, tt := range map[string]struct{ line, zone, times string }{
		"Sunday as 7":   {"0 9 * * 7", "", "2026-03-02 00:00 +00, 2026-03-08 09:00 +00, 2026-03-15 09:00 +00"},
		"up to 7":       {"0 9 * * 6-7", "", "2026-03-07 09:00 +00, 2026-03-08 09:00 +00, 2026-03-14 09:00 +00"},
		"up to SUN":     {"0 9 * * SAT-SUN", "", "2026-03-07 09:00 +00, 2026-03-08 09:00 +00, 2026-03-14 09:00 +00"},
		"steps onto 7":  {"0 9 * * 1-7/3", "", "2026-03-05 09:00 +00, 2026-03-08 09:00 +00, 2026-03-09 09:00 +00"},
		"steps over 7":  {"0 9 * * 2-7/2", "", "2026-03-07 09:00 +00, 2026-03-10 09:00 +00"},
		"repeated hour": {"30 2 * * *", berlin, "2026-10-24 02:30 +02, 2026-10-25 02:30 +02, 2026-10-26 02:30 +01"},
		"from inside":   {"30 2 * * *", berlin, "2026-10-25 02:10 +01, 2026-10-26 02:30 +01"},
		"skipped hour":  {"30 2 * * *", berlin, "2026-03-28 02:30 +01, 2026-03-29 03:00 +02, 2026-03-30 02:30 +02"},
		"hourly, back":  {"30 * * * *", berlin, "2026-10-25 02:30 +02, 2026-10-25 02:30 +01, 2026-10-25 03:30 +01"},
		"hourly, ahead": {"30 * * * *", berlin, "2026-03-29 01:30 +01, 2026-03-29 03:30 +02"},
		"no midnight":   {"0 9 * * 6", "America/Santiago", "2026-09-05 09:00 -04, 2026-09-12 09:00 -03"},
		"at midnight":   {"@weekly", "America/Santiago", "2026-08-30 00:00 -04, 2026-09-06 01:00 -03"},
		"two midnights": {"0 0 * * 0", "America/Havana", "2026-11-01 00:00 -04, 2026-11-08 00:00 -05"},
		"leap years":    {"0 0 29 2 *", berlin, "2040-02-29 00:00 +01, 2044-02-29 00:00 +01"},
	} {
		times := strings.Split(tt.times, ", ")
		at, _ := time.Parse(layout, times[0])
		schedule, err := (&Plan{Cron: tt.line, Zone: tt.zone}).schedule(at)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, text := range times[1:] {
			at = schedule.Next(at)
			if want, _ := time.Parse(layout, text); !at.Equal(want) {
				t.Errorf("%s: due %s, want %s", name, at, text)
			}
		}
	}
	for _, line := range []string{"0 9 * * 8", "0 9 * * 7-2", "0 9 * * 1-7/0", "0 9 * * x-7", "0 9 30 2 *", " "} {
		if _, err := (&Plan{Cron: line, Zone: berlin}).schedule(time.Now()); err == nil {
			t.Errorf("%q was taken", line)
		}
	}
}

func TestAFirstCheckIsOneOfTheRegularOnesWhereTheIntervalIsShort(t *testing.T) {
	for range 100 {
		w := &Watch{Spec: Spec{Plan: Plan{Every: Duration(time.Minute)}}, Created: now()}
		w.scheduleFirst()
		first := w.Due
		w.reschedule(first)
		if gap := w.Due.Sub(first); first.Sub(w.Created) > time.Minute || gap < time.Minute || gap > 64*time.Second {
			t.Fatalf("checks are due after %s and %s later", first.Sub(w.Created), gap)
		}
	}
}
