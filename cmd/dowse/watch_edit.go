package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/watch"
)

type watchEditFlags struct {
	*watchFlags
	plan        watch.Plan
	browse      runFlags
	recipe, url string
}

func (f *watchFlags) newEdit() *cobra.Command {
	edit := &watchEditFlags{watchFlags: f}
	cmd := &cobra.Command{
		Use:   "edit NAME",
		Short: "Change the schedule, rules, targets, secrets or recipe of a watch",
		Long: `Change the schedule, rules, targets, secrets or recipe of a watch. A flag replaces what the watch had;
--when '' and --notify '' leave none.

` + targetsHelp,
		Example: `  dowse watch edit kettle --every 1h --when 'price < 40'
  dowse watch edit kettle --notify ''`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			typed := func(*state) []string { return originsOf(edit.plan.Notify) }
			return f.connected(cmd.Context(), typed, func(s *api.Service) error {
				return edit.run(cmd, s, names[0])
			})
		},
	}
	addPlanFlags(cmd, &edit.plan)
	flags := cmd.Flags()
	flags.StringVar(&edit.recipe, "recipe", "", "read the same fields with this recipe `file` from now on")
	flags.StringVar(&edit.url, "url", "", "the same page's `URL`, with another password or token")
	flags.StringVar(&edit.browse.values, "values", "", "other values for the goal, as a `JSON` object or @FILE")
	flags.StringArrayVar(&edit.browse.secrets, "secret", nil, "a secret of the goal: `NAME=VARIABLE` (repeatable)")
	cmd.MarkFlagsOneRequired(
		"recipe", "every", "cron", "zone", "when", "notify", "confirm", "keep", "url", "values", "secret",
	)
	return cmd
}

func (f *watchEditFlags) run(cmd *cobra.Command, s *api.Service, name string) error {
	edit, err := f.edit(cmd)
	if err != nil {
		return usage(err)
	}
	signing := os.Getenv(signingVariable)
	held, _ := s.Watches.Secret(cmd.Context(), name) // it is "" if it is locked, and the edit reports other errors
	if held == "" && signing != "" {
		edit.Secret = &signing
	}
	w, err := s.EditWatch(cmd.Context(), name, edit)
	if err != nil {
		return err
	}
	if held == "" && signing == "" && len(originsOf(f.plan.Notify)) > 0 {
		cmd.PrintErrln(`dowse: its webhooks are signed with a new secret, which "dowse watch secret" prints`)
	}
	warnOfPrivate(cmd.Context(), originsOf(f.plan.Notify))
	return f.printWatch(cmd.OutOrStdout(), w)
}

func (f *watchEditFlags) edit(cmd *cobra.Command) (edit api.WatchEdit, err error) {
	f.browse.task.Goal = "edit" // the watch's own goal may name values that stay as they are
	if err := f.browse.readTask(); err != nil {
		return edit, err
	}
	filled := func(texts []string) []string {
		return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	}
	edit = api.WatchEdit{
		Every:   ifGiven(cmd, "every", f.plan.Every),
		Cron:    ifGiven(cmd, "cron", f.plan.Cron),
		Zone:    ifGiven(cmd, "zone", f.plan.Zone),
		When:    ifGiven(cmd, "when", filled(f.plan.When)),
		Notify:  ifGiven(cmd, "notify", filled(f.plan.Notify)),
		Confirm: ifGiven(cmd, "confirm", f.plan.Confirm),
		Keep:    ifGiven(cmd, "keep", f.plan.Keep),
		URL:     f.url,
		Values:  f.browse.task.Values,
	}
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
