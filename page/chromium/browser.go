// Package chromium builds pages in a real browser and hands them over as the
// same [page.Source] that a file or a fetch gives, with layout added.
//
// A [Browser] starts Chromium on first use and shares it among jobs. Each job
// has a [Tab] with cookies and storage of its own, whose traffic passes the
// egress guard. This is the only package that imports chromedp.
package chromium

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
)

const (
	defaultTimeout = 30 * time.Second
	// A process is replaced after so many tabs, and stopped when left idle.
	tabsPerProcess = 200
	idleLife       = 5 * time.Minute
	// maxLoads bounds memory: each page being rendered has its own processes.
	maxLoads = 8
)

// ErrClosed is returned by a browser or a tab that has been closed.
var ErrClosed = errors.New("the browser tab is closed")

// ErrCrashed is returned when Chromium or one of its pages dies under a job.
var ErrCrashed = errors.New("the browser crashed or was closed; try again, and run dowse doctor if it goes on")

// Options configure a [Browser]. The zero value is a headless Chromium that
// reaches public addresses only.
type Options struct {
	Path  string        // of the program; by default [Find] looks for it
	Guard *egress.Guard // nil allows public addresses only

	// Header goes only to the site that a job starts at and, if HeaderSites is
	// not empty, only if one of those URLs is on that site too.
	Header      http.Header
	HeaderSites []string
	SiteHeaders []fetch.SiteHeader
	Cookies     []*http.Cookie // a Domain that starts with a dot covers subdomains
	UserAgent   string
	Timeout     time.Duration // for one page; 30 s by default

	// Screenshots has Load fill [page.Source.Screenshot], for a model that sees.
	Screenshots bool

	Headed  bool   // show a window
	Profile string // a folder that keeps logins; tabs then share their cookies

	// CDP is the debugging address of the user's own browser, to use instead of
	// starting one. Tab is the tab there that [Browser.NewTab] borrows.
	CDP, Tab string
}

// A Browser is a pool of one Chromium process. It is safe for concurrent use.
type Browser struct {
	options    Options
	loads      chan struct{}
	background sync.WaitGroup
	life       context.Context // ends with Close
	end        func()

	mu        sync.Mutex
	current   *process
	processes map[*process]bool // the current one, and retired ones that still have tabs
	idle      *time.Timer
	spare     *spareTab
	jobs      int
	refusal   error // the latest, by the user's browser
	refused   time.Time
}

// New returns a browser that starts on first use. Close it to stop it.
func New(options Options) *Browser {
	if options.Timeout <= 0 {
		options.Timeout = defaultTimeout
	}
	if options.Guard == nil {
		options.Guard, _ = egress.New(egress.Policy{}) // the zero policy is valid
	}
	life, end := context.WithCancel(context.Background())
	return &Browser{
		life:      life,
		end:       end,
		options:   options,
		loads:     make(chan struct{}, maxLoads),
		processes: map[*process]bool{},
	}
}

// Close stops Chromium and removes its temporary files. The user's own
// browser is only disconnected from.
func (b *Browser) Close() {
	b.mu.Lock()
	b.end()
	b.mu.Unlock()
	b.background.Wait()

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.idle != nil {
		b.idle.Stop()
	}
	for p := range b.processes {
		b.retire(p)
	}
}

// inBackground runs work that no caller need wait for, and that Close does.
func (b *Browser) inBackground(work func()) {
	b.mu.Lock()
	closed := b.life.Err() != nil
	if !closed {
		b.background.Go(work)
	}
	b.mu.Unlock()
	if closed {
		work()
	}
}

// acquire returns a live process and counts one more tab in it. guard is nil
// for a tab that needs no network.
func (b *Browser) acquire(ctx context.Context, guard *egress.Guard) (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.life.Err() != nil {
		return nil, ErrClosed
	}
	// With a profile the whole process goes through one guard.
	misfit := b.options.Profile != "" && guard != nil && b.current != nil && b.current.guard != guard
	if misfit && b.current.open > 0 {
		return nil, errors.New(
			"a profile cannot have private and public pages open at once; read them in separate runs",
		)
	}
	if p := b.current; p != nil && (p.lost() || b.worn(p) || misfit) {
		b.current = nil
		if p.open == 0 || p.ctx.Err() != nil {
			b.retire(p)
		}
	}
	if b.current == nil {
		if time.Since(b.refused) < refusalLife {
			return nil, b.refusal
		}
		p, err := start(ctx, b.options, cmp.Or(guard, b.options.Guard))
		if errors.Is(err, ErrNotAllowed) {
			b.refusal, b.refused = err, time.Now()
		}
		if err != nil {
			return nil, err
		}
		b.current, b.processes[p] = p, true
	}
	b.current.open++
	b.current.served++
	return b.current, nil
}

// worn reports whether p should take no more tabs. A profile admits one
// process at a time, so that one is replaced only between jobs.
func (b *Browser) worn(p *process) bool {
	return p.served >= tabsPerProcess && b.options.CDP == "" && (b.options.Profile == "" || p.open == 0)
}

func (b *Browser) release(p *process) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p.open--
	switch {
	case p.open > 0 || b.life.Err() != nil:
	case p != b.current:
		b.retire(p)
	case b.idle == nil:
		b.idle = time.AfterFunc(idleLife, b.stopIfIdle)
	default:
		b.idle.Reset(idleLife)
	}
}

func (b *Browser) stopIfIdle() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current != nil && b.current.open == 0 {
		b.retire(b.current)
	}
}

// retire stops p, once. The caller holds the lock.
func (b *Browser) retire(p *process) {
	if b.current == p {
		b.current = nil
	}
	if b.processes[p] {
		delete(b.processes, p)
		p.stop()
	}
}
