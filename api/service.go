// Package api is the one service that the commands and every remote interface of dowse call.
//
// Its methods take and return plain structs. Unless the service is [Config.Local], they
// treat every request as coming from a network: no file is read, and each address passes
// the egress guard. An error means that the request was refused. A page that cannot be
// read is no error: the result's status says so.
//
// Package rest puts the service on HTTP, and package mcp offers it to assistants.
package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/recipes"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// The defaults of [Config].
const (
	DefaultMaxRequests = 128
	DefaultTimeout     = 2 * time.Minute
)

// maxTasks bounds the requests that drive a tab.
const maxTasks = 4

// Errors that callers can tell apart, beside those of the packages below.
var (
	// ErrInvalid is wrapped by every error that is the fault of a request.
	ErrInvalid = errors.New("invalid request")
	// ErrBusy means that a limit on work at one time is reached. Nothing was done.
	ErrBusy = errors.New("dowse is at its limit of work at one time; try again shortly")
	// ErrNoBrowser means that the request needs a browser and there is none.
	ErrNoBrowser = errors.New("this needs a browser; install Chromium or Chrome where dowse runs, or set DOWSE_CHROME")
)

var errTooSlow = fmt.Errorf("the request reached the server's time limit%.0w; try again, or raise --max-time",
	context.DeadlineExceeded)

// Config is what a [Service] works with.
type Config struct {
	// Local says that requests come from the user of this machine. A page's URL may then be anything
	// that Loader takes, such as a file; tasks may upload; and nothing has a time limit or a [Stamp].
	Local bool
	// Loader gets single pages. Crawler gets those of a batch or of a list's
	// further pages, so it should obey robots.txt and keep Delay between requests.
	Loader, Crawler load.Loader
	Delay           time.Duration
	// Guard must be that of the loaders. nil allows public addresses only.
	Guard *egress.Guard
	// Reader holds the models; its Loader and Store are not used.
	Reader read.Reader
	// Store keeps recipes.
	Store recipes.Store
	// Watches needs only its Backend. The service gives it the reader, the guard and the agent.
	Watches watch.Config
	// Crawls needs only its Store and Keys. Nodes, if set, read the pages of crawls in place of this machine.
	Crawls crawls.Jobs
	Nodes  Nodes
	// Agent does browse tasks and takes pictures. It is nil where there is no browser.
	Agent *agent.Agent
	// Profiles are for the watches that name one.
	Profiles Profiles
	// Budget bounds the pages in memory, those of the watches too. nil is one of the default size.
	Budget *budget.Budget

	// MaxRequests bounds the requests at work.
	MaxRequests int
	// Timeout bounds one request, or one page of a batch.
	Timeout time.Duration
}

// A Service reads pages. It is safe for concurrent use.
type Service struct {
	// Recipes and Watches are the stored resources. Adding and checking a watch
	// load a page, so they go through [Service.AddWatch] and [Service.CheckWatch].
	Recipes recipes.Shelf
	Watches *watch.Service
	// Crawls are the crawls that run as jobs, which [Service.StartCrawl] adds to.
	Crawls *crawls.Jobs
	// Budget is also for the request bodies that an interface holds.
	Budget *budget.Budget

	config          Config
	requests, tasks gate
	reads           singleflight.Group
	compiled        *lru.Cache[string, *read.Recipe]
	drafts          *lru.Cache[string, *draft]
	detours         *detours

	decisions, modelRequests, inputTokens atomic.Int64
}

// New returns a service. It starts nothing; running the watches and the crawls is the caller's job.
func New(config Config) *Service {
	if config.Guard == nil {
		config.Guard, _ = egress.New(egress.Policy{}) // the zero policy is valid
	}
	if !config.Local {
		config.Loader.Files, config.Crawler.Files = false, false
	}
	config.Reader.Store = config.Store
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	compiled, _ := lru.New[string, *read.Recipe](compiledRecipes) // it fails only for a size under 1
	s := &Service{
		Recipes:  recipes.Shelf{Store: config.Store},
		Budget:   cmp.Or(config.Budget, budget.New(budget.DefaultBytes)),
		config:   config,
		requests: make(gate, cmp.Or(config.MaxRequests, DefaultMaxRequests)),
		tasks:    make(gate, maxTasks),
		compiled: compiled,
		detours:  newDetours(),
	}
	s.drafts, _ = lru.New[string, *draft](mostDrafts) // as above
	s.Crawls = s.newCrawls()
	watches := config.Watches
	watches.Connect = s.connectWatch
	watches.Reader, watches.Guard, watches.Delay = s.BackgroundReader(), config.Guard, config.Delay
	_, watches.Recycles = config.Crawler.Fetcher.(*fetch.Client)
	if config.Agent != nil {
		watches.Browser, watches.Browse = true, s.browseForWatch
	}
	s.Watches = watch.NewService(watches)
	return s
}

// BackgroundReader returns a reader for work that no request waits for, such as a watch's check.
// It is paced, stays within the budget and reads no file.
func (s *Service) BackgroundReader() *read.Reader {
	crawler := s.config.Crawler
	crawler.Files = false
	return s.reader(s.Budget.Loader(crawler))
}

// Agent returns the agent, for callers that keep tabs open between requests.
func (s *Service) Agent() (*agent.Agent, error) {
	if s.config.Agent == nil {
		return nil, ErrNoBrowser
	}
	return s.config.Agent, nil
}

// Stats count what requests have cost since the service was made. Watches keep their own.
type Stats struct {
	Working                               int // requests, now
	Decisions, ModelRequests, InputTokens int64
}

// Stats returns the counters as they stand.
func (s *Service) Stats() Stats {
	return Stats{len(s.requests) + len(s.tasks), s.decisions.Load(), s.modelRequests.Load(), s.inputTokens.Load()}
}

func (s *Service) count(usage decide.Usage) {
	s.decisions.Add(int64(usage.Decisions))
	s.modelRequests.Add(int64(usage.Requests))
	s.inputTokens.Add(int64(usage.InputTokens))
}

// A gate lets in as many as its capacity, and has no queue.
type gate chan struct{}

func (g gate) enter() error {
	select {
	case g <- struct{}{}:
		return nil
	default:
		return ErrBusy
	}
}

func (g gate) leave() { <-g }

// admit takes a place at a gate and starts the clock. Call done to give it back.
func (s *Service) admit(ctx context.Context, g gate) (_ context.Context, done func(), err error) {
	if err := g.enter(); err != nil {
		return nil, nil, err
	}
	ctx, cancel := s.limit(ctx)
	ctx, release := budget.Job(ctx) // for the first reading of a watch
	return ctx, func() { release(); cancel(); g.leave() }, nil
}

func (s *Service) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.config.Local {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, s.config.Timeout, errTooSlow)
}

type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{e.error, ErrInvalid} }

// Invalid returns an error that wraps [ErrInvalid] and reads as the format alone does.
func Invalid(format string, args ...any) error { return invalidError{fmt.Errorf(format, args...)} }
