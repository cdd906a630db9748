// Package retry times the wait before another attempt.
package retry

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// mostSeconds keeps an absurd header within a Duration.
const mostSeconds = 1 << 32

// After returns the pause that a response asks for, in Retry-After or in the Retry-After-Ms of model services.
func After(header http.Header) (wait time.Duration, asked bool) {
	if wait, ok := amount(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait, true
	}
	value := header.Get("Retry-After")
	if wait, ok := amount(value, time.Second); ok {
		return wait, true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	// The date is on the server's clock, which may not agree with ours.
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0), true
}

func amount(text string, unit time.Duration) (time.Duration, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return time.Duration(min(number, mostSeconds) * float64(unit)), err == nil && number >= 0
}

// Backoff doubles the first wait for each earlier retry, up to longest. It takes off
// up to a quarter at random, so that callers who failed together do not return together.
func Backoff(first, longest time.Duration, earlier int) time.Duration {
	wait := min(first<<min(earlier, 20), longest)
	return wait - rand.N(wait/4+1)
}

// Sleep waits for so long, or returns why ctx ended first.
func Sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
