package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/notify"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/watch"
)

func init() { commands = append(commands, newWatchCommand) }

// watchFlags are those that the watch commands share.
type watchFlags struct {
	nats  natsFlags
	load  loadFlags
	model modelFlags
	json  bool

	ignoreRobots bool
	delay        time.Duration
}

func newWatchCommand() *cobra.Command {
	f := &watchFlags{}
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Reread pages on a schedule, and get alerts when values change",
		Long: `Reread pages on a schedule, and get alerts when values change.
"dowse serve" runs the watches; these commands work beside it.`,
		Example: `  dowse watch add kettle --url https://shop.example.com/kettle -f 'price:money:the current price' \
    --every 15m --notify ntfy://my-topic
  dowse watch list
  dowse watch history kettle --format csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	f.nats.add(cmd)
	cmd.PersistentFlags().BoolVar(&f.json, "json", false, "print JSON")
	remove := f.forEach("rm", "Remove watches with their history", (*watch.Service).Remove)
	remove.Aliases = []string{"remove"}
	cmd.AddCommand(
		f.newAdd(), f.newEdit(), f.newList(), f.newShow(), f.newHistory(), f.newCheck(), f.newTest(), f.newSecret(),
		remove,
		f.forEach("pause", "Stop checking watches", quietly((*watch.Service).Pause)),
		f.forEach("resume", "Check paused watches again", quietly((*watch.Service).Resume)),
	)
	return cmd
}

type watchAction func(s *watch.Service, ctx context.Context, name string) error

func quietly(action func(*watch.Service, context.Context, string) (*watch.Watch, error)) watchAction {
	return func(s *watch.Service, ctx context.Context, name string) error {
		_, err := action(s, ctx, name)
		return err
	}
}

func (f *watchFlags) forEach(name, short string, action watchAction) *cobra.Command {
	return &cobra.Command{
		Use: name + " NAME...", Short: short, Example: "  dowse watch " + name + " kettle", Args: cobra.MinimumNArgs(1),
		RunE: f.managing(func(cmd *cobra.Command, s *watch.Service, names []string) (err error) {
			for _, name := range names {
				err = errors.Join(err, action(s, cmd.Context(), name))
			}
			return err
		}),
	}
}

// managing runs a command that reaches no page and no target.
func (f *watchFlags) managing(run func(*cobra.Command, *watch.Service, []string) error) runFunc {
	return f.offline(func(cmd *cobra.Command, s *api.Service, args []string) error { return run(cmd, s.Watches, args) })
}

func (f *watchFlags) offline(run func(*cobra.Command, *api.Service, []string) error) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		st, err := f.nats.open(cmd.Context())
		if err != nil {
			return err
		}
		defer st.close()
		return run(cmd, st.service(), args)
	}
}

// connected runs a command on a service that can reach out. typed returns the addresses that the user gave.
func (f *watchFlags) connected(ctx context.Context, typed func(*state) []string, run func(*api.Service) error) error {
	st, err := f.nats.open(ctx)
	if err != nil {
		return err
	}
	defer st.close()
	f.load.delay, f.load.robots, f.load.pacer = f.delay, !f.ignoreRobots, st.pacer
	config, release, err := f.load.configure(typed(st))
	if err != nil {
		return err
	}
	defer release()
	config.Reader, err = f.model.reader()
	if err != nil {
		return err
	}
	dir, err := home()
	if err != nil {
		return err
	}
	config.Store, config.Watches.Backend = st.store, st.watches
	config.Profiles = api.Profiles{Dir: filepath.Join(dir, "profiles"), Own: f.load.browser.profile}
	a := config.Agent
	a.Skills, a.Hosted, a.AlwaysHosted = st.store, config.Reader.Hosted, config.Reader.AlwaysHosted
	return run(api.New(config))
}

// addReadingFlags gives a command that reads pages what serve has for that.
func (f *watchFlags) addReadingFlags(cmd *cobra.Command) {
	f.load.network.add(cmd)
	f.load.browser.add(cmd)
	f.model.add(cmd)
	cmd.Flags().BoolVar(&f.ignoreRobots, "ignore-robots", false, "fetch what robots.txt rules out")
	cmd.Flags().DurationVar(&f.delay, "delay", defaultDelay, "the least time between requests to one host")
	_ = cmd.Flags().MarkHidden("tab") // it fails only for an unknown flag
}

// originsOf returns the hosts of alert targets as URLs.
func originsOf(targets []string) (origins []string) {
	for _, address := range targets {
		if target, err := notify.Parse(address); err == nil {
			origins = append(origins, target.Origin().String())
		}
	}
	return origins
}

// typedIn returns the addresses of those of the named watches that were added on the command line.
func typedIn(ctx context.Context, names []string) func(*state) []string {
	return func(st *state) (typed []string) {
		for _, name := range names {
			if w, err := st.watches.Load(ctx, name); err == nil && w.Local {
				typed = slices.Concat(typed, []string{w.URL, w.ProxyOrigin()}, originsOf(w.Notify))
			}
		}
		return typed
	}
}

// warnOfPrivate says so if serve, unlike this command, would refuse one of the addresses.
func warnOfPrivate(ctx context.Context, addresses []string) {
	strict, _ := (&networkFlags{}).options(nil) // no flag is given, so none is wrong
	judged := map[string]bool{}
	for _, address := range addresses {
		if u, err := url.Parse(address); err == nil && u.Host != "" && !judged[u.Host] {
			judged[u.Host] = true
			if strict.Guard.CheckURL(ctx, u) != nil {
				fmt.Fprintf(os.Stderr,
					"dowse: %s is a private address, which dowse serve reaches only with --allow-private\n",
					u.Hostname())
				return
			}
		}
	}
}

func (f *watchFlags) newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check NAME...", Short: "Read watches now, and send their alerts", Example: "  dowse watch check kettle",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			return f.connected(cmd.Context(), typedIn(cmd.Context(), names), func(s *api.Service) (err error) {
				for _, name := range names {
					err = errors.Join(err, f.check(cmd, s, name))
				}
				return err
			})
		},
	}
	f.addReadingFlags(cmd)
	return cmd
}

func (f *watchFlags) check(cmd *cobra.Command, s *api.Service, name string) error {
	outcome, err := s.CheckWatch(cmd.Context(), name)
	if err != nil {
		return err
	}
	err = errors.Join(f.printOutcome(cmd.OutOrStdout(), outcome), s.Watches.Flush(cmd.Context(), name))
	if outcome.Result.Status != page.OK {
		return errors.Join(err, fmt.Errorf("%s: %s", name, outcome.Watch.Problem))
	}
	return err
}

func (f *watchFlags) newTest() *cobra.Command {
	cmd := &cobra.Command{
		Use: "test NAME", Short: "Send a trial alert to each target of a watch", Example: "  dowse watch test kettle",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			return f.connected(cmd.Context(), typedIn(cmd.Context(), names), func(s *api.Service) error {
				return s.Watches.Test(cmd.Context(), names[0])
			})
		},
	}
	f.load.network.add(cmd)
	return cmd
}

func (f *watchFlags) newSecret() *cobra.Command {
	return &cobra.Command{
		Use: "secret NAME", Short: "Print the secret that a watch's webhooks are signed with",
		Example: "  dowse watch secret kettle", Args: cobra.ExactArgs(1),
		RunE: f.managing(func(cmd *cobra.Command, s *watch.Service, names []string) error {
			secret, err := s.Secret(cmd.Context(), names[0])
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
			}
			return err
		}),
	}
}
