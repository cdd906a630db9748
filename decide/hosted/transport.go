package hosted

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"
)

const (
	retries        = 2
	firstDelay     = 500 * time.Millisecond
	longestDelay   = 5 * time.Second
	longestAskedTo = time.Minute
	maxReplyBytes  = 4 << 20
	// restAfterOutage keeps a run of many pages from waiting out the same failure on each.
	restAfterOutage = 30 * time.Second

	cloudflareDailyQuota = 4006
)

// A StatusError is a server's refusal of a request.
type StatusError struct {
	Status          int
	Message, Remedy string
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d (%s); %s", e.Status, e.Message, e.Remedy)
}

func newHTTPClient(timeout time.Duration) *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger, client.RetryMax = nil, retries
	client.RetryWaitMin, client.RetryWaitMax = firstDelay, longestDelay
	client.CheckRetry, client.Backoff, client.ErrorHandler = shouldRetry, backoff, retryablehttp.PassthroughErrorHandler
	client.HTTPClient.Timeout = timeout
	// A redirect would carry the page, and perhaps the key, to another server.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client
}

// shouldRetry reads the body, so that one that stalls counts as a failed attempt.
func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err != nil {
		return ctx.Err() == nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil {
		return ctx.Err() == nil, err
	}
	return transient(response.StatusCode) && gjson.GetBytes(body, "errors.0.code").Int() != cloudflareDailyQuota, nil
}

func transient(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= 500 && status != http.StatusNotImplemented
}

func backoff(first, longest time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		if delay, asked := askedDelay(response.Header); asked && delay <= longestAskedTo {
			return max(delay, 0)
		}
	}
	return time.Duration(float64(min(first<<attempt, longest)) * (1 - rand.Float64()/4))
}

func askedDelay(header http.Header) (time.Duration, bool) {
	if delay, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return delay, true
	}
	if delay, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return delay, true
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	return time.Until(date), err == nil
}

// post sends a body, with retries, and returns that of a successful reply.
func (c *Client) post(ctx context.Context, body []byte) ([]byte, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.url, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "dowse")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if response != nil {
		defer response.Body.Close()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err
		}
		return nil, c.rest(fmt.Errorf("no answer from %s: %w; check that it is running, the network and %s", request.URL.Host, err, c.urlVar))
	}
	reply, _ := io.ReadAll(response.Body) // shouldRetry has it in memory
	if response.StatusCode == http.StatusOK {
		return reply, nil
	}
	return nil, c.refusal(response.StatusCode, reply)
}

func (c *Client) refusal(status int, reply []byte) error {
	message := errorText(reply)
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[key]")
	}
	refusal := &StatusError{Status: status, Message: clip(cmp.Or(message, http.StatusText(status), "no reason given"), 200)}
	switch {
	case status == http.StatusForbidden && !gjson.ValidBytes(reply):
		refusal.Remedy = "a firewall in front of the model rejected this page's text, and the key may be fine"
		return refusal
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		refusal.Remedy = "check the key in " + c.keyVar
	case status == http.StatusPaymentRequired:
		refusal.Remedy = "add credit to the account"
	case status == http.StatusNotImplemented:
		refusal.Remedy = "load a decision model in the server, or use it as a chat model with --model chat:NAME"
	case status == http.StatusNotFound && c.name == ollama:
		refusal.Remedy = "run ollama pull " + c.model + ", with Ollama 0.35 or later"
	case status == http.StatusNotFound || status < http.StatusBadRequest:
		refusal.Remedy = "check the model's name and " + c.urlVar
	case transient(status):
		refusal.Remedy = "the service is busy or down, so try again later"
	default:
		refusal.Remedy = "check the model's name, or ask for fewer fields"
		return refusal
	}
	return c.rest(refusal)
}

// errorText finds the message in any server's error. It never takes the rest,
// which may echo the request.
func errorText(reply []byte) string {
	if !gjson.ValidBytes(reply) {
		if text := string(reply); !strings.Contains(text, "<") {
			return text
		}
		return ""
	}
	for _, found := range gjson.GetManyBytes(reply, "error", "error.message", "message", "errors.0.message", "detail", "detail.message", "detail.0.msg", "detail.error_type") {
		if found.Type == gjson.String {
			return found.Str
		}
	}
	return ""
}

// An outage is a failure that the next request would meet too.
type outage struct {
	err   error
	until time.Time
}

func (c *Client) rest(err error) error {
	c.outage.Store(&outage{err, time.Now().Add(restAfterOutage)})
	return err
}
