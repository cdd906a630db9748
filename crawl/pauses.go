package crawl

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/page/fetch"
)

const (
	// patience is the longest pause for which a job stays with its page.
	patience = time.Second
	// A run sits out a pause of up to longestPause, and up to mostPauses of them with no answer between.
	longestPause = 6 * time.Hour
	mostPauses   = 5
)

// A turn is one try at a page.
type turn struct {
	index, refusals int
	address         string
	pause           fetch.Pause
}

// pauses keeps the pages of hosts that have sent a Retry-After, so that no job waits with them.
type pauses struct {
	wake  func() // called when a pause ends
	tell  func(host string, until time.Time)
	hosts map[string]*pausedHost
	aside int // the pages of all hosts
}

type pausedHost struct {
	until time.Time
	timer *time.Timer
	count int    // of pauses since it last answered
	pages []turn // in order
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Host)
}

// admit returns the first turn of a page, unless it has to wait for its host.
func (p *pauses) admit(index int, address string) (turn, bool) {
	var host *pausedHost
	if len(p.hosts) > 0 {
		host = p.hosts[hostOf(address)]
	}
	t := turn{index: index, address: address}
	if host != nil && time.Now().Before(host.until) {
		host.pages, p.aside = append(host.pages, t), p.aside+1
		return turn{}, false
	}
	return host.begin(t), true
}

// resume returns a page whose pause is over.
func (p *pauses) resume() (turn, bool) {
	for _, host := range p.hosts {
		if len(host.pages) > 0 && !time.Now().Before(host.until) {
			t := host.pages[0]
			host.pages, p.aside = host.pages[1:], p.aside-1
			return host.begin(t), true
		}
	}
	return turn{}, false
}

// begin starts a turn. A page that will not be put off again waits as long as a lone load would.
// h may be nil.
func (h *pausedHost) begin(t turn) turn {
	t.pause = fetch.Pause{Patience: patience}
	if h != nil && h.count >= mostPauses {
		t.pause.Patience = fetch.DefaultPatience
	}
	return t
}

// putOff sets a page aside if its turn met a pause that is worth sitting out. Otherwise its result stands.
func (p *pauses) putOff(t turn) bool {
	until := t.pause.Until
	if until.IsZero() && len(p.hosts) == 0 {
		return false
	}
	name := hostOf(t.address)
	host := p.hosts[name]
	if until.IsZero() {
		p.answered(name)
		return false
	}
	if t.pause.Refused {
		t.refusals++
	}
	if t.refusals == fetch.DefaultAttempts || time.Until(until) > longestPause || t.pause.Patience > patience {
		return false
	}
	if host == nil {
		host = &pausedHost{timer: time.AfterFunc(time.Until(until), p.wake)}
		p.hosts[name] = host
	}
	if !time.Now().Before(host.until) {
		host.count++
		if p.tell != nil {
			p.tell(name, until)
		}
	}
	if until.After(host.until) {
		host.until = until
		host.timer.Reset(time.Until(until))
	}
	at, _ := slices.BinarySearchFunc(host.pages, t, func(a, b turn) int { return a.index - b.index })
	host.pages, p.aside = slices.Insert(host.pages, at, t), p.aside+1
	return true
}

func (p *pauses) answered(name string) {
	host := p.hosts[name]
	if host == nil {
		return
	}
	host.count = 0
	if len(host.pages) == 0 {
		delete(p.hosts, name)
	}
}

func (p *pauses) close() {
	for _, host := range p.hosts {
		host.timer.Stop()
	}
}
