package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/spf13/cobra"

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
			return f.connected(cmd.Context(), typed, func(s *watch.Service) error {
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

func (f *watchEditFlags) run(cmd *cobra.Command, s *watch.Service, name string) error {
	if err := f.reenter(cmd, s, name); err != nil {
		return err
	}
	if err := correctRecipe(cmd, s, name, f.recipe); err != nil {
		return err
	}
	signingLost := false
	w, err := s.Edit(cmd.Context(), name, func(plan *watch.Plan) {
		editPlan(cmd, plan, f.plan)
		signingLost = plan.Secret == "" && os.Getenv(signingVariable) == ""
		plan.Secret = cmp.Or(plan.Secret, os.Getenv(signingVariable))
	})
	if err != nil {
		return err
	}
	if signingLost && len(originsOf(f.plan.Notify)) > 0 {
		cmd.PrintErrln(`dowse: its webhooks are signed with a new secret, which "dowse watch secret" prints`)
	}
	warnOfPrivate(cmd.Context(), originsOf(f.plan.Notify))
	return f.printWatch(cmd.OutOrStdout(), w)
}

func (f *watchEditFlags) reenter(cmd *cobra.Command, s *watch.Service, name string) error {
	if !slices.ContainsFunc([]string{"url", "values", "secret"}, cmd.Flags().Changed) {
		return nil
	}
	f.browse.task.Goal = "edit" // the watch's own goal may name values that stay as they are
	if err := f.browse.readTask(); err != nil {
		return usage(err)
	}
	_, err := s.Reenter(cmd.Context(), name, f.url, f.browse.task.Values)
	return err
}

func correctRecipe(cmd *cobra.Command, s *watch.Service, name, file string) error {
	if file == "" {
		return nil
	}
	recipe, err := readRecipe(file)
	if err != nil {
		return usage(err)
	}
	_, err = s.Correct(cmd.Context(), name, recipe)
	return err
}

func editPlan(cmd *cobra.Command, plan *watch.Plan, given watch.Plan) {
	filled := func(texts []string) []string {
		return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	}
	for name, apply := range map[string]func(){
		"every":   func() { plan.Every, plan.Cron, plan.Zone = given.Every, "", given.Zone },
		"cron":    func() { plan.Every, plan.Cron = 0, given.Cron },
		"zone":    func() { plan.Zone = given.Zone },
		"when":    func() { plan.When = filled(given.When) },
		"notify":  func() { plan.Notify = filled(given.Notify) },
		"confirm": func() { plan.Confirm = given.Confirm },
		"keep":    func() { plan.Keep = given.Keep },
	} {
		if cmd.Flags().Changed(name) {
			apply()
		}
	}
}
