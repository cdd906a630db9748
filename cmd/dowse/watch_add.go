package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/watch"
)

const targetsHelp = `A target of --notify is one of
  https://example.com/hook                  a signed JSON POST
  a Slack or Discord webhook URL
  ntfy://TOPIC  or  ntfy://HOST/TOPIC
  telegram://TOKEN/CHAT
  smtp://USER:PASSWORD@HOST?to=ADDRESS

A rule of --when is like 'price < 100', 'price drops 10%', 'available',
'title contains sale' or 'new rows'; "and" joins them.`

// signingVariable gives the secret that webhooks are signed with.
const signingVariable = "DOWSE_WEBHOOK_SECRET"

func addPlanFlags(cmd *cobra.Command, plan *watch.Plan) {
	flags := cmd.Flags()
	flags.Var(&plan.Every, "every", "check this often, such as 15m or 1d (default 1h)")
	flags.StringVar(&plan.Cron, "cron", "", "check at the times of this cron `line`, such as '0 9 * * 1-5'")
	flags.StringVar(&plan.Zone, "zone", "", "the time `zone` of --cron, such as Europe/Berlin (default UTC)")
	flags.StringArrayVar(&plan.When, "when", nil, "alert on this `rule` and not on every change (repeatable)")
	flags.StringArrayVar(&plan.Notify, "notify", nil, "send alerts to this `target` (repeatable)")
	flags.IntVar(&plan.Confirm, "confirm", 0, "alert only on a change that lasts this many `checks`")
	flags.Var(&plan.Keep, "keep", "keep history for this long, such as 90d (default: always)")
	cmd.MarkFlagsMutuallyExclusive("every", "cron")
}

type watchAddFlags struct {
	*watchFlags
	want         wantFlags
	spec         watch.Spec
	browse       runFlags
	recipe       string
	list, column string
	render       load.Mode
	unread       bool
}

func (f *watchFlags) newAdd() *cobra.Command {
	add := &watchAddFlags{watchFlags: f, render: load.Auto}
	cmd := &cobra.Command{
		Use:   "add NAME --url URL --field NAME:TYPE:DESCRIPTION",
		Short: "Read a page and start watching it",
		Long: "Read a page, show what was found, and start watching it.\n" +
			"With --urls, NAME is a prefix and may be left out.\n\n" + targetsHelp,
		Example: `  dowse watch add kettle --url https://shop.example.com/kettle -f 'price:money:the current price' \
    --when 'price drops 10%' --notify ntfy://my-topic
  dowse watch add jobs --url https://example.com/jobs --items --when 'new rows' \
    --cron '0 9 * * 1-5' --zone Europe/Berlin
  dowse watch add shop --urls products.csv --recipe kettle.json --every 6h`,
		Args: cobra.MaximumNArgs(1),
		RunE: add.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&add.spec.URL, "url", "", "the page's `URL`")
	flags.StringVar(&add.list, "urls", "",
		"add a watch for each URL in this list or CSV `file`, or - for standard input")
	flags.StringVar(&add.column, "urls-column", "", "the `header` over the URLs, where several columns hold some")
	flags.StringVar(&add.recipe, "recipe", "", "read with this recipe `file`")
	flags.BoolVar(&add.spec.Items, "items", false, "watch the page's main list")
	flags.Var(&add.render, "render", "always: read every check in a browser")
	flags.BoolVar(&add.unread, "no-check", false, "leave the first reading to dowse serve")
	flags.StringVar(&add.browse.task.Goal, "goal", "",
		"reach the page by doing this in a browser, as dowse run does; in plain `words`")
	flags.StringVar(&add.browse.values, "values", "", "what --goal may type, as a `JSON` object or @FILE")
	flags.StringArrayVar(&add.browse.secrets, "secret", nil,
		"a secret value of --goal: `NAME`, or NAME=VARIABLE from the environment (repeatable)")
	add.want.add(cmd)
	addPlanFlags(cmd, &add.spec.Plan)
	f.addReadingFlags(cmd)
	cmd.MarkFlagsOneRequired("url", "urls")
	cmd.MarkFlagsMutuallyExclusive("url", "urls")
	for _, described := range []string{"want", "field", "row", "container"} {
		cmd.MarkFlagsMutuallyExclusive(described, "recipe", "items")
	}
	return cmd
}

func (f *watchAddFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.complete(cmd, args); err != nil {
		return usage(err)
	}
	addresses := []string{f.spec.URL}
	if f.list != "" {
		addresses, err = readList(f.list, f.column)
		if err != nil {
			return usage(err)
		}
	}
	typed := slices.Concat(addresses, originsOf(f.spec.Notify))
	options := watch.AddOptions{Unread: f.unread, Local: true}
	return f.connected(cmd.Context(), func(*state) []string { return typed }, func(s *api.Service) error {
		if f.list != "" {
			err = f.addAll(cmd, s.Watches, addresses, options)
		} else {
			err = f.addOne(cmd, s.Watches, options)
		}
		if err == nil {
			warnOfPrivate(cmd.Context(), typed)
			warnOfUnkept(cmd)
		}
		return err
	})
}

// complete fills in the spec.
func (f *watchAddFlags) complete(cmd *cobra.Command, args []string) (err error) {
	f.spec.Name, f.spec.Secret = strings.Join(args, ""), os.Getenv(signingVariable)
	switch {
	case f.spec.Name == "" && f.list == "":
		return errors.New("the watch has no name; write it like dowse watch add kettle --url URL")
	case cmd.Flags().Changed("every") && f.spec.Every == 0:
		return errors.New("--every cannot be 0; the least is 1s")
	case f.render == load.Never || f.render == load.Always && f.spec.Items:
		return errors.New(
			"a watch takes only --render always, and not with --items; otherwise it uses a browser when it must",
		)
	case f.recipe != "":
		f.spec.Recipe, err = readRecipe(f.recipe)
	case !f.spec.Items:
		f.spec.Want, err = f.want.want()
	}
	if err == nil && f.render == load.Always {
		cmp.Or(f.spec.Recipe, f.spec.Want).Render = true
	}
	if err == nil && slices.ContainsFunc([]string{"goal", "values", "secret"}, cmd.Flags().Changed) {
		err = f.browse.readTask()
		f.spec.Browse = api.WatchTask(f.browse.task)
	}
	return err
}

// warnOfUnkept names the given flags that belong to whatever runs the watch.
func warnOfUnkept(cmd *cobra.Command) {
	for _, name := range []string{"header", "cookies", "proxy", "profile", "cdp", "ignore-robots"} {
		if cmd.Flags().Changed(name) {
			fmt.Fprintf(os.Stderr, "dowse: --%s is not kept with the watch; give it to dowse serve too\n", name)
		}
	}
}

func (f *watchAddFlags) addOne(cmd *cobra.Command, s *watch.Service, options watch.AddOptions) error {
	outcome, err := s.Add(cmd.Context(), f.spec, options)
	if errors.Is(err, watch.ErrUnread) {
		return fmt.Errorf("%w; no watch was added, and --no-check adds it all the same", err)
	} else if err != nil {
		return err
	}
	for _, rule := range outcome.Watch.Holding() {
		fmt.Fprintf(os.Stderr, "dowse: %q holds already; it alerts when it next becomes true\n", rule)
	}
	return f.printOutcome(cmd.OutOrStdout(), outcome)
}

func (f *watchAddFlags) addAll(
	cmd *cobra.Command, s *watch.Service, addresses []string, options watch.AddOptions,
) error {
	out, failed := output.New(cmd.OutOrStdout(), f.formatOr(output.Table), []string{"name", "status", "found"}), 0
	err := s.Import(cmd.Context(), f.spec, addresses, options, func(row watch.Imported) error {
		if row.Status == watch.ImportFailed {
			failed++
		}
		return out.Write(row, []string{row.Name, string(row.Status), cmp.Or(row.Error, row.Found)})
	})
	err = errors.Join(err, out.Close())
	if err == nil && failed > 0 {
		return fmt.Errorf("%d of %d pages were not added; run this again to retry only those, or add --no-check",
			failed, len(addresses))
	}
	return err
}
