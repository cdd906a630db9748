package main

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/recipes"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/cluster"
	"github.com/dowse/dowse/watch/embedded"
)

// natsFlags choose between this machine's store and a cluster.
type natsFlags struct{ options cluster.Options }

func (f *natsFlags) add(cmd *cobra.Command) {
	flags, o := cmd.PersistentFlags(), &f.options
	flags.StringVar(&o.URL, "nats", "", "share the work through the NATS servers at this `URL` (several with commas)")
	flags.StringVar(&o.Creds, "nats-creds", "", "NATS credentials `file` ($NATS_CREDS)")
	flags.StringVar(&o.NKey, "nats-nkey", "", "NATS NKey seed `file` ($NATS_NKEY)")
	flags.StringVar(&o.CA, "nats-ca", "",
		"`file` of the authority that signed the NATS servers' certificates ($NATS_CA)")
	flags.StringVar(&o.Cert, "nats-cert", "", "client certificate `file` for NATS ($NATS_CERT)")
	flags.StringVar(&o.Key, "nats-key", "", "client key `file` for NATS ($NATS_KEY)")
	flags.IntVar(&o.Replicas, "nats-replicas", 0,
		"copies of each stream, when they are first made (default 3 if NATS is clustered)")
}

func (f *natsFlags) url() string { return cmp.Or(f.options.URL, os.Getenv("DOWSE_NATS")) }

func (f *natsFlags) connect(ctx context.Context) (*cluster.Cluster, error) {
	dir, err := home()
	if err != nil {
		return nil, err
	}
	o := f.options
	o.URL, o.KeyDir, o.UpgradeStored = f.url(), dir, batch.Upgrade(dir)
	for name, file := range map[string]*string{
		"NATS_CREDS": &o.Creds, "NATS_NKEY": &o.NKey, "NATS_CA": &o.CA, "NATS_CERT": &o.Cert, "NATS_KEY": &o.Key,
	} {
		*file = cmp.Or(*file, os.Getenv(name))
	}
	return cluster.Connect(ctx, o)
}

// A state is where watches, recipes and skills are kept.
type state struct {
	watches watch.Backend
	store   recipes.Store
	pacer   fetch.Pacer // nil on one machine
	close   func()

	// One of these is set.
	local   *cache.Store
	cluster *cluster.Cluster
}

// open returns the cluster's state with --nats or DOWSE_NATS, and otherwise this machine's.
func (f *natsFlags) open(ctx context.Context) (*state, error) {
	if f.url() != "" {
		c, err := f.connect(ctx)
		if err != nil {
			return nil, err
		}
		return &state{watches: c, store: c.Store(), pacer: c.Pacer(), close: c.Close, cluster: c}, nil
	}
	dir, err := home()
	if err != nil {
		return nil, err
	}
	store, err := openStore()
	return localState(store, dir), err
}

func localState(store *cache.Store, dir string) *state {
	watches := embedded.New(store, filepath.Join(dir, "watch.lock"))
	return &state{watches: watches, store: store, local: store, close: func() { store.Close() }}
}

// service returns one that manages what is stored, and loads nothing.
func (s *state) service() *api.Service {
	return api.New(api.Config{Local: true, Store: s.store, Watches: watch.Config{Backend: s.watches}})
}

// keepCrawls has a service keep its crawls in the cluster, whose nodes then read their pages, or else in a folder.
func (s *state) keepCrawls(config *api.Config, dir, folder string) {
	if s.cluster != nil {
		config.Crawls, config.Nodes = s.cluster.Crawls(), s.cluster
		return
	}
	config.Crawls = crawls.Jobs{Store: crawls.NewFolder(filepath.Join(dir, folder)), Keys: secret.In(dir)}
}

// work runs the crawls, and takes pages of bulk reads and crawls from the cluster, until ctx ends.
func (s *state) work(ctx context.Context, service *api.Service, browser bool, workers int, log *slog.Logger) error {
	group, ctx := errgroup.WithContext(ctx)
	warn := func(err error) { log.Warn("bulk reads or crawls are held up", "error", err) }
	group.Go(func() error { return service.Crawls.Run(ctx, warn) })
	if s.cluster != nil {
		group.Go(func() error { return s.cluster.ServeBulk(ctx, service.BackgroundReader(), workers, browser, warn) })
		group.Go(func() error { return s.cluster.ServeCrawlTasks(ctx, service.DoCrawlTask, workers, browser, warn) })
	}
	return group.Wait()
}

// connectToRead returns the cluster whose nodes are to read the addresses. It refuses flags that they would not see.
func (f *natsFlags) connectToRead(cmd *cobra.Command, addresses []string) (*cluster.Cluster, error) {
	for _, name := range []string{
		"header", "cookies", "proxy", "timeout", "allow-host", "allow-private", "delay", "ignore-robots", "model",
		"cdp", "profile", "headed",
	} {
		if cmd.Flags().Changed(name) {
			return nil, misused("with --nats the nodes load the pages; give --%s to their dowse serve instead", name)
		}
	}
	for _, address := range addresses {
		if !load.IsURL(address) {
			return nil, misused(
				"%s is no URL, and the nodes cannot see this machine's files; read it without --nats", address,
			)
		}
	}
	return f.connect(cmd.Context())
}

// spread returns the work of having the cluster's nodes read pages.
func (f *natsFlags) spread(
	cmd *cobra.Command, recipe *read.Recipe, options read.Options, addresses []string,
) (work crawl.Work, release func(), err error) {
	c, err := f.connectToRead(cmd, addresses)
	if err != nil {
		return nil, nil, err
	}
	job, err := c.Spread(cmd.Context(), recipe, options)
	if err != nil {
		c.Close()
		return nil, nil, err
	}
	return job.Read, func() { job.Close(); c.Close() }, nil
}
