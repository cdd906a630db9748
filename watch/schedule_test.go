package watch

import (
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
		w, dues := &Watch{Spec: Spec{Plan: tt.plan}, Created: at("01 00:00"), Status: tt.status, Pulse: Pulse{Failures: tt.failures}}, map[time.Time]bool{}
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
