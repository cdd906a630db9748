package fetch

import (
	"context"
	"fmt"
	"time"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page"
)

const (
	// DefaultPatience is the longest Retry-After that a load waits out by itself.
	DefaultPatience = 30 * time.Second
	// longestHold keeps a mistaken Retry-After from shutting a host off for good.
	longestHold = 24 * time.Hour
)

// A Pause is how a load tells a caller that it should come back later, because the host
// has asked for a longer wait than the caller has patience for. It is for one goroutine.
type Pause struct {
	Patience time.Duration `json:"patience"`
	// Until is when the host may be asked again, or zero if no load met a pause.
	Until time.Time `json:"until,omitzero"`
	// Refused says that the page was asked for. Otherwise the pause had begun already, and no request was sent.
	Refused bool `json:"refused,omitempty"`
}

type pauseKey struct{}

// NotePause returns a context whose loads wait for no longer than patience, and the note that they leave.
func NotePause(ctx context.Context, patience time.Duration) (context.Context, *Pause) {
	pause := &Pause{Patience: patience}
	return context.WithValue(ctx, pauseKey{}, pause), pause
}

// PauseOf returns the note of ctx or, if it has none, one that nobody reads.
func PauseOf(ctx context.Context) *Pause {
	pause, ok := ctx.Value(pauseKey{}).(*Pause)
	if !ok {
		return &Pause{Patience: DefaultPatience}
	}
	return pause
}

// Check is for a [Pacer]: it notes and returns an error if host is held for too long to wait.
func (p *Pause) Check(host string, until time.Time) error {
	if time.Until(until) <= p.Patience {
		return nil
	}
	p.Until = until
	return fmt.Errorf("%s has asked for a pause until %s; try again then", host, until.UTC().Format(time.RFC3339))
}

// heed holds host for as long as a response asks, and returns that time.
func (c *Client) heed(ctx context.Context, host string, response *Response) (wait time.Duration, asked bool) {
	if response != nil {
		wait, asked = retry.After(response.Header)
	}
	if !asked {
		return 0, false
	}
	wait = min(wait, longestHold)
	c.options.Pacer.Hold(ctx, host, wait)
	if pause := PauseOf(ctx); wait > pause.Patience {
		pause.Until, pause.Refused = time.Now().Add(wait), true
	}
	return wait, true
}

// Heed obeys the Retry-After of a page that a browser has loaded.
func (c *Client) Heed(ctx context.Context, source *page.Source) {
	response := &Response{Status: source.HTTPStatus, Header: source.Header}
	if source.URL != nil && worthRetrying(response, nil) {
		c.heed(ctx, hostKey(source.URL), response)
	}
}
