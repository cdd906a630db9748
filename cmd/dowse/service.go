package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/watch"
)

// responseCacheBytes bounds the pages kept for conditional requests and max_age.
const responseCacheBytes = 256 << 20

// softMemoryBytes is where the collector stops letting the heap double, as it would after each huge page.
const softMemoryBytes = 768 << 20

// serviceFlags are those of the commands that serve remote callers.
type serviceFlags struct {
	agentFlags // without --upload, --pace, --show-cursor and --no-cache
	nats       natsFlags

	ignoreRobots         bool
	delay, maxTime       time.Duration
	workers, maxRequests int
	// crawlFolder keeps a command from going on with the crawls of another, whose flags may allow more.
	crawlFolder string
	profiles    []string
}

func (f *serviceFlags) add(cmd *cobra.Command) {
	f.network.add(cmd)
	f.browser.add(cmd)
	f.model.add(cmd)
	f.nats.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.vision, "vision-model", "",
		"in browse tasks, show a screenshot to this `MODEL` when the others are unsure")
	flags.StringVar(&f.writer, "text-model", "",
		"in browse tasks, let this `MODEL` write a required field that has no value")
	flags.BoolVar(&f.ignoreRobots, "ignore-robots", false,
		"let watches, batches and lists fetch what robots.txt rules out")
	flags.DurationVar(&f.delay, "delay", defaultDelay,
		"the least time between requests to one host, for watches, batches and lists")
	flags.DurationVar(&f.maxTime, "max-time", api.DefaultTimeout, "give up on a caller's request after this long")
	flags.IntVar(&f.workers, "workers", watch.DefaultWorkers, "check at most `N` watches at a time")
	flags.IntVar(&f.maxRequests, "max-requests", api.DefaultMaxRequests,
		"work on at most `N` requests at a time, and refuse more")
	flags.StringSliceVar(&f.profiles, "allow-profile", nil,
		"let callers give a watch the logins kept under this `NAME` (repeatable)")
	_ = flags.MarkHidden("tab") // it fails only for an unknown flag
}

// A wiredService is a service with its background work and its clean-up.
type wiredService struct {
	*api.Service
	// work runs the watches, the crawls and a cluster's bulk reads, until ctx ends.
	work  func(ctx context.Context) error
	close func()
}

// open wires a service that trusts no address. It starts no browser and no watch.
func (f *serviceFlags) open(ctx context.Context, log *slog.Logger) (*wiredService, error) {
	if f.delay < 0 || f.maxTime <= 0 || f.workers < 1 || f.maxRequests < 1 {
		return nil, misused("--workers, --max-requests and --max-time must be above 0, and --delay cannot be negative")
	}
	options, err := f.network.options(nil)
	if err != nil {
		return nil, err
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryBytes)
	}
	dir, err := home()
	if err != nil {
		return nil, err
	}
	options.Cache = fetch.NewCache(filepath.Join(dir, "responses"), responseCacheBytes)
	a, err := f.newAgent(options)
	if err != nil {
		return nil, err
	}
	st, err := f.nats.open(ctx)
	if err != nil {
		return nil, err
	}
	a.Reader.Store, a.Skills = st.store, st.store
	config := api.Config{
		Guard: options.Guard, Reader: *a.Reader, Store: st.store, Delay: f.delay,
		Watches:     watch.Config{Backend: st.watches, Workers: f.workers, Log: log, Profiles: f.profiles},
		Profiles:    api.Profiles{Dir: filepath.Join(dir, "profiles"), Own: f.browser.profile},
		MaxRequests: f.maxRequests, Timeout: f.maxTime,
	}
	warn := func(err error) { log.Warn("could not render", "error", err) }
	config.Loader = load.Loader{Fetcher: fetch.New(options), Warn: warn}
	if _, missing := chromium.Find(); missing == nil || f.browser.cdp != "" {
		config.Loader.Renderer, config.Agent = a.Browser, a
	}
	_ = f.browser.insist(&config.Loader, nil) // it fails only beside --render never
	options.Delay, options.Robots, options.Pacer = f.delay, !f.ignoreRobots, st.pacer
	config.Crawler = config.Loader
	config.Crawler.Fetcher = fetch.New(options)
	st.keepCrawls(&config, dir, cmp.Or(f.crawlFolder, "crawls"))
	service := api.New(config)
	work := func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return service.Watches.Run(ctx) })
		group.Go(func() error { return st.work(ctx, service, config.Agent != nil, f.workers, log) })
		if err := group.Wait(); err != nil && !errors.Is(err, context.Canceled) {
			return fmt.Errorf("run the watches: %w", err)
		}
		return nil
	}
	return &wiredService{service, work, func() { a.Browser.Close(); st.close() }}, nil
}
