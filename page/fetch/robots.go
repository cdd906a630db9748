package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/internal/robots"
)

// ErrRobots is wrapped by the error for an address that robots.txt rules out.
var ErrRobots = errors.New("robots.txt does not allow it")

// ErrRobotsUnread is wrapped too where that is only because the file could not be read.
var ErrRobotsUnread = fmt.Errorf("%w while it answers", ErrRobots)

const (
	robotsAgent    = "dowse"
	robotsBytes    = 512 << 10
	robotsLife     = 24 * time.Hour
	robotsFailLife = 10 * time.Second
	maxRobots      = 16384
	maxCrawlDelay  = time.Minute
)

type robotsKey struct {
	guard  *egress.Guard
	origin string
}

type robotsCache struct {
	sync.Mutex
	entries map[robotsKey]*robotsEntry
}

type robotsEntry struct {
	ready   chan struct{}
	expires time.Time // guarded by the cache; zero until ready
	rules   robots.Rules
	err     error
	paused  time.Time // the end of the pause that kept the file from being read
}

// permit checks u against robots.txt and returns the gap to keep after it.
func (c *Client) permit(ctx context.Context, guard *egress.Guard, u *url.URL) (time.Duration, error) {
	if !c.options.Robots {
		return c.options.Delay, nil
	}
	entry := c.robotsFor(guard, u)
	select {
	case <-entry.ready:
	case <-ctx.Done():
		return 0, context.Cause(ctx)
	}
	if entry.err != nil {
		return 0, cmp.Or(PauseOf(ctx).Check(hostKey(u), entry.paused), entry.err)
	} else if !entry.rules.Allow(u) {
		return 0, fmt.Errorf("%w; pass --ignore-robots if you have the site's leave", ErrRobots)
	}
	return max(c.options.Delay, min(entry.rules.CrawlDelay, maxCrawlDelay)), nil
}

// robotsFor fetches a site's rules once, however many callers wait or give up.
func (c *Client) robotsFor(guard *egress.Guard, u *url.URL) *robotsEntry {
	file := &url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host, Path: "/robots.txt"}
	key := robotsKey{guard, u.Scheme + "://" + strings.ToLower(u.Host)}
	c.robots.Lock()
	defer c.robots.Unlock()
	if entry := c.robots.entries[key]; entry != nil && (entry.expires.IsZero() || time.Now().Before(entry.expires)) {
		return entry
	}
	if c.robots.entries == nil || len(c.robots.entries) >= maxRobots {
		c.robots.entries = map[robotsKey]*robotsEntry{}
	}
	entry := &robotsEntry{ready: make(chan struct{})}
	c.robots.entries[key] = entry
	go func() {
		defer close(entry.ready)
		life := robotsLife
		// The rules are shared, so nothing of the caller who asks first goes into them.
		ctx, pause := NotePause(context.Background(), DefaultPatience)
		entry.rules, entry.err = c.fetchRobots(ctx, guard, file)
		if entry.err != nil {
			life, entry.paused = robotsFailLife, pause.Until
		}
		c.robots.Lock()
		defer c.robots.Unlock()
		entry.expires = time.Now().Add(life)
	}()
	return entry
}

// fetchRobots follows RFC 9309: no file allows all, a failing server nothing.
func (c *Client) fetchRobots(ctx context.Context, guard *egress.Guard, file *url.URL) (robots.Rules, error) {
	v := c.newVisit(ctx, guard, file, robotsBytes)
	v.exempt = true
	response, err := v.follow(ctx)
	switch {
	case err != nil:
		return robots.Rules{}, err
	case response.Status >= http.StatusInternalServerError, !PauseOf(ctx).Until.IsZero():
		const remedy = "try again later, or pass --ignore-robots"
		return robots.Rules{}, fmt.Errorf("%w with status %d; %s", ErrRobotsUnread, response.Status, remedy)
	case response.Status >= http.StatusMultipleChoices:
		return robots.Rules{}, nil
	}
	text := plain.Decode(response.Body)
	if len(response.Body) > robotsBytes {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1] // half a rule would cover more than the whole
	}
	return robots.Parse(text, robotsAgent), nil
}
