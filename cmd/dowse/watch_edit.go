package main

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/watch"
)

type watchEditFlags struct {
	*watchFlags
	plan    watch.Plan
	changes watch.Changes
	browse  runFlags
	access  accessFlags

	recipe, selector string
	pages            int
	render           load.Mode
}

func (f *watchFlags) newEdit() *cobra.Command {
	edit := &watchEditFlags{watchFlags: f}
	cmd := &cobra.Command{
		Use:   "edit NAME",
		Short: "Change the schedule, rules, targets, secrets or recipe of a watch",
		Long: `Change the schedule, rules, targets, secrets or recipe of a watch. A flag replaces what the watch had,
and an empty one, like --when '', leaves none. Alerts that wait for a target go to the one that replaces it.

` + targetsHelp,
		Example: `  dowse watch edit kettle --every 1h --when 'price < 40'
  dowse watch edit kettle --add-notify ntfy://another-topic
  dowse watch edit kettle --notify ''`,
		Args: cobra.ExactArgs(1),
		RunE: edit.connect,
	}
	addPlanFlags(cmd, &edit.plan)
	edit.addFlags(cmd)
	f.addReadingFlags(cmd)
	describeAccessFlags(cmd)
	cmd.MarkFlagsOneRequired(
		"recipe", "every", "cron", "zone", "when", "notify", "confirm", "keep", "url", "values", "secret", "ignore",
		"add-notify", "remove-notify", "selector", "pages", "render", "header", "cookies", "proxy", "profile",
	)
	return cmd
}

func (f *watchEditFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.changes.AddNotify, "add-notify", nil, "send alerts to this `target` too (repeatable)")
	flags.StringArrayVar(&f.changes.RemoveNotify, "remove-notify", nil,
		"drop a `target`, by its address or the ID that watch show gives (repeatable)")
	flags.StringVar(&f.recipe, "recipe", "", "read the same fields with this recipe `file` from now on")
	flags.StringVar(&f.selector, "selector", "", "take a text from the matches of this CSS `selector` from now on")
	flags.IntVar(&f.pages, "pages", 0, "follow a list for up to `N` pages")
	flags.Var(&f.render, "render", "always: read every check in a browser; auto: only when it must")
	flags.StringVar(&f.changes.URL, "url", "", "the same page's `URL`, with another password or token")
	flags.StringVar(&f.browse.values, "values", "", "other values for the goal, as a `JSON` object or @FILE")
	flags.StringArrayVar(&f.browse.secrets, "secret", nil, "a secret of the goal: `NAME=VARIABLE` (repeatable)")
}

// typed returns the addresses that the flags name.
func (f *watchEditFlags) typed() []string {
	targets := originsOf(slices.Concat(f.plan.Notify, f.changes.AddNotify))
	return append(targets, watch.Access{Proxy: f.access.proxy}.ProxyOrigin())
}

func (f *watchEditFlags) connect(cmd *cobra.Command, names []string) (err error) {
	f.access, err = f.takeAccess()
	if err != nil {
		return err
	}
	typed := func(st *state) []string { return append(typedIn(cmd.Context(), names)(st), f.typed()...) }
	return f.connected(cmd.Context(), typed, func(s *api.Service) error { return f.run(cmd, s, names[0]) })
}

func (f *watchEditFlags) run(cmd *cobra.Command, s *api.Service, name string) error {
	w, err := s.Watches.Get(cmd.Context(), name)
	if err != nil {
		return err
	}
	edit, err := f.edit(cmd, f.access.at(cmd.Context(), w.URL))
	if err != nil {
		return usage(err)
	}
	signing := os.Getenv(signingVariable)
	held, _ := s.Watches.Secret(cmd.Context(), name) // it is "" if it is locked, and the edit reports other errors
	if held == "" && signing != "" {
		edit.Secret = &signing
	}
	w, err = s.EditWatch(cmd.Context(), name, edit)
	if err != nil {
		return err
	}
	if held == "" && signing == "" && len(originsOf(f.plan.Notify)) > 0 {
		cmd.PrintErrln(`dowse: its webhooks are signed with a new secret, which "dowse watch secret" prints`)
	}
	warnOfPrivate(cmd.Context(), f.typed())
	return f.printWatch(cmd.OutOrStdout(), w)
}

func (f *watchEditFlags) edit(cmd *cobra.Command, access watch.Access) (edit api.WatchEdit, err error) {
	f.browse.task.Goal = "edit" // the watch's own goal may name values that stay as they are
	if err := f.browse.readTask(); err != nil {
		return edit, err
	} else if f.render == load.Never {
		return edit, errors.New("a watch takes --render always or auto")
	}
	f.access.warnOfUnused(access)
	edit = api.WatchEdit{Values: f.browse.task.Values, Changes: watch.Changes{
		URL: f.changes.URL, AddNotify: f.changes.AddNotify, RemoveNotify: f.changes.RemoveNotify,

		Every:    ifGiven(cmd, "every", f.plan.Every),
		Cron:     ifGiven(cmd, "cron", f.plan.Cron),
		Zone:     ifGiven(cmd, "zone", f.plan.Zone),
		When:     ifGiven(cmd, "when", filled(f.plan.When)),
		Ignore:   ifGiven(cmd, "ignore", filled(f.plan.Ignore)),
		Notify:   ifGiven(cmd, "notify", filled(f.plan.Notify)),
		Confirm:  ifGiven(cmd, "confirm", f.plan.Confirm),
		Keep:     ifGiven(cmd, "keep", f.plan.Keep),
		Headers:  ifGiven(cmd, "header", access.Headers),
		Cookies:  ifGiven(cmd, "cookies", access.Cookies),
		Proxy:    ifGiven(cmd, "proxy", access.Proxy),
		Profile:  ifGiven(cmd, "profile", access.Profile),
		Selector: ifGiven(cmd, "selector", f.selector),
		Pages:    ifGiven(cmd, "pages", f.pages),
		Render:   ifGiven(cmd, "render", f.render == load.Always),
	}}
	if f.recipe != "" {
		edit.Recipe, err = readRecipe(f.recipe)
	}
	return edit, err
}

func ifGiven[T any](cmd *cobra.Command, flag string, value T) *T {
	if !cmd.Flags().Changed(flag) {
		return nil
	}
	return &value
}
