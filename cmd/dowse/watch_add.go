package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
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
	flags.StringArrayVar(&plan.Ignore, "ignore", nil,
		"leave out the lines of a text that hold these `words`, or match /a pattern/ (repeatable)")
	flags.IntVar(&plan.Confirm, "confirm", 0, "alert only on a change that lasts this many `checks`")
	flags.Var(&plan.Keep, "keep", "keep history for this long, such as 90d (default: always)")
	cmd.MarkFlagsMutuallyExclusive("every", "cron")
}

type watchAddFlags struct {
	*watchFlags
	want         wantFlags
	spec         watch.Spec
	browse       runFlags
	access       accessFlags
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
			"With --urls, NAME is a prefix and may be left out. A table may have the columns\n" +
			"name, rule, target price and schedule beside its URLs.\n\n" + targetsHelp,
		Example: `  dowse watch add kettle --url https://shop.example.com/kettle -f 'price:money:the current price' \
    --when 'price drops 10%' --notify ntfy://my-topic
  dowse watch add jobs --url https://example.com/jobs --items --when 'new rows' \
    --cron '0 9 * * 1-5' --zone Europe/Berlin
  dowse watch add terms --url https://example.com/terms --text --ignore 'last updated'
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
	flags.IntVar(&add.spec.Pages, "pages", 0,
		fmt.Sprintf("follow a list for up to `N` pages (default %d)", watch.DefaultPages))
	flags.BoolVar(&add.spec.Text, "text", false, "watch the words of the page's main content")
	flags.StringVar(&add.spec.Selector, "selector", "", "watch the words in the matches of this CSS `selector`")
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
	describeAccessFlags(cmd)
	cmd.MarkFlagsOneRequired("url", "urls")
	cmd.MarkFlagsMutuallyExclusive("url", "urls")
	for _, described := range []string{"want", "field", "row", "container"} {
		cmd.MarkFlagsMutuallyExclusive(described, "recipe", "items", "text")
	}
	return cmd
}

func (f *watchAddFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.complete(cmd, args); err != nil {
		return usage(err)
	}
	rows := []watch.Row{{URL: f.spec.URL}}
	if f.list != "" {
		rows, err = f.readRows(cmd)
		if err != nil {
			return usage(err)
		}
	}
	typed := append(originsOf(f.spec.Notify), watch.Access{Proxy: f.access.proxy}.ProxyOrigin())
	for _, row := range rows {
		typed = append(typed, row.URL)
	}
	options := watch.AddOptions{Unread: f.unread, Local: true}
	return f.connected(cmd.Context(), func(*state) []string { return typed }, func(s *api.Service) error {
		if f.list != "" {
			err = f.addAll(cmd, s.Watches, rows, options)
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
	f.spec.Text, f.spec.Render = f.spec.Text || f.spec.Selector != "" && !f.want.given(), f.render == load.Always
	f.access, err = f.takeAccess()
	switch {
	case err != nil:
	case f.spec.Name == "" && f.list == "":
		return errors.New("the watch has no name; write it like dowse watch add kettle --url URL")
	case cmd.Flags().Changed("every") && f.spec.Every == 0:
		return errors.New("--every cannot be 0; the least is 1s")
	case f.render == load.Never:
		return errors.New("a watch takes only --render always; otherwise it uses a browser when it must")
	case f.recipe != "":
		f.spec.Recipe, err = readRecipe(f.recipe)
	case !f.spec.Items && !f.spec.Text:
		f.spec.Want, err = f.want.want()
	}
	if err == nil && slices.ContainsFunc([]string{"goal", "values", "secret"}, cmd.Flags().Changed) {
		err = f.browse.readTask()
		f.spec.Browse = api.WatchTask(f.browse.task)
	}
	return err
}

// warnOfUnkept names the given flags that belong to whatever runs the watch.
func warnOfUnkept(cmd *cobra.Command) {
	for _, name := range []string{"cdp", "ignore-robots"} {
		if cmd.Flags().Changed(name) {
			fmt.Fprintf(os.Stderr, "dowse: --%s is not kept with the watch; give it to dowse serve too\n", name)
		}
	}
}

func (f *watchAddFlags) addOne(cmd *cobra.Command, s *watch.Service, options watch.AddOptions) error {
	f.spec.Access = f.access.at(cmd.Context(), f.spec.URL)
	f.access.warnOfUnused(f.spec.Access)
	outcome, err := s.Add(cmd.Context(), f.spec, options)
	if errors.Is(err, watch.ErrUnread) {
		return fmt.Errorf("%w; no watch was added, and --no-check adds it all the same", err)
	} else if err != nil {
		return err
	}
	return f.printOutcome(cmd.OutOrStdout(), outcome)
}
