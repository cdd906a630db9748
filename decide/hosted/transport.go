package hosted

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/dowse/dowse/internal/retry"
)

const (
	retries        = 2
	firstDelay     = 500 * time.Millisecond
	longestDelay   = 5 * time.Second
	longestAskedTo = time.Minute
	maxReplyBytes  = 4 << 20
	// restAfterOutage keeps a run of many pages from waiting out the same failure on each.
	restAfterOutage = 30 * time.Second
)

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
	return transient(statusOf(response.StatusCode, body)) && !outOfQuota(body), nil
}

func backoff(first, longest time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		if delay, asked := retry.After(response.Header); asked && delay <= longestAskedTo {
			return delay
		}
	}
	return retry.Backoff(first, longest, attempt)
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
		return nil, c.rest(fmt.Errorf("no answer from %s: %w; check that it is running, the network and %s",
			request.URL.Host, err, c.urlVar))
	}
	reply, _ := io.ReadAll(response.Body) // shouldRetry has it in memory
	if response.StatusCode == http.StatusOK && !holdsError(reply) {
		return reply, nil
	}
	return nil, c.refusal(statusOf(response.StatusCode, reply), reply)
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
