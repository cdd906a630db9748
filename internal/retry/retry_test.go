package retry

import (
	"net/http"
	"testing"
	"time"
)

func TestAfterReadsSecondsAndDatesOnTheServersClock(t *testing.T) {
	const unasked = -1
	for value, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "0": 0, "1.5": 1500 * time.Millisecond,
		"99999999999999999999":          mostSeconds * time.Second,
		"Wed, 21 Oct 2015 07:30:00 GMT": 2 * time.Minute,
		"Wed, 21 Oct 2015 07:00:00 GMT": 0,
		"":                              unasked, "soon": unasked, "-5": unasked, "NaN": unasked,
	} {
		got, asked := After(http.Header{"Retry-After": {value}, "Date": {"Wed, 21 Oct 2015 07:28:00 GMT"}})
		if asked != (want != unasked) || got != max(want, 0) {
			t.Errorf("%q gives %s, %t; want %s", value, got, asked, want)
		}
	}
}

func TestBackoffDoublesUpToItsLimit(t *testing.T) {
	for earlier, most := range map[int]time.Duration{0: time.Second, 3: 8 * time.Second, 500: time.Minute} {
		if got := Backoff(time.Second, time.Minute, earlier); got > most || got < most*3/4 {
			t.Errorf("after %d retries it waits %s, want about %s", earlier, got, most)
		}
	}
}
