package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page/load"
)

func init() { commands = append(commands, newCrawlCommand) }

type crawlFlags struct {
	bulkFlags
	want wantFlags

	markdown         bool
	content          markdown.Options
	maxPages, depth  int
	include, exclude []string
}

func newCrawlCommand() *cobra.Command {
	var f crawlFlags
	cmd := &cobra.Command{
		Use:   "crawl [START...]",
		Short: "Turn a site into records or markdown",
		Long: `Turn a site into records or markdown, and print one result a page.

With fields or a recipe, START is a list: each of its rows, on all of its pages, leads to a page
to read. The recipe is found on the first few, and the rest are reread with no model.
With --markdown, every link within the site is followed. START may also be a sitemap or a folder.`,
		Example: `  dowse crawl https://shop.example.com/kettles -f name -f price:money -o kettles.csv
  dowse crawl https://docs.example.com --markdown --include '/guide/*' -o guide/
  dowse crawl --sitemap https://shop.example.com/sitemap.xml --recipe kettle.json -o all.jsonl --resume`,
		RunE: f.run,
	}
	f.add(cmd)
	f.want.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("output").Usage = "write to this `file`, whose ending sets the format, or markdown to a folder/"
	flags.BoolVar(&f.markdown, "markdown", false, "give each page's main content, and follow links within the site")
	flags.BoolVar(&f.content.Text, "text", false, "with --markdown, give plain text")
	flags.BoolVar(&f.content.Full, "full", false, "with --markdown, keep menus and footers too")
	flags.IntVar(&f.maxPages, "max-pages", crawl.DefaultMaxPages, "stop after `N` results")
	flags.IntVar(&f.depth, "depth", 0,
		"follow at most `N` links from a start (default: 1 with fields, any with --markdown, 0 from a list of URLs)")
	flags.StringArrayVar(&f.include, "include", nil,
		"read only pages that match this `pattern`, like '/docs/*' (repeatable)")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out pages that match this `pattern` (repeatable)")
	flags.StringVar(&f.save, "save", "", "write the first recipe that is found to this `file`")
	cmd.MarkFlagsMutuallyExclusive("save", "markdown")
	cmd.MarkFlagsMutuallyExclusive("save", "recipe")
	return cmd
}

func (f *crawlFlags) run(cmd *cobra.Command, args []string) error {
	plan, err := f.plan(cmd, args)
	if err != nil {
		return usage(err)
	}
	c, err := crawl.New(plan)
	if err != nil {
		return misused("%w; see dowse crawl --help", err)
	}
	named := slices.Concat(plan.Starts, plan.Pages)
	if err := checkOutputs(cmd, named); err != nil {
		return err
	}
	means, release, err := f.means(cmd, plan, named)
	if err != nil {
		return err
	}
	defer release()
	out, err := f.open(c, plan)
	if err != nil {
		return usage(err)
	}
	err = errors.Join(f.follow(cmd.Context(), c, means, out), out.Close())
	summary := c.Summary()
	if err == nil || summary.Pages > 0 {
		printSummary(os.Stderr, summary, plan, len(c.Recipes()))
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; --resume goes on from what --output holds")
	}
	return cmp.Or(err, f.saveFirst(c), f.failure(summary))
}

func (f *crawlFlags) plan(cmd *cobra.Command, args []string) (plan crawl.Plan, err error) {
	plan = crawl.Plan{
		Sitemap: f.sitemap, NoHeal: f.noHeal, MaxPages: f.maxPages, Include: f.include, Exclude: f.exclude,
	}
	if err := cmp.Or(f.check(args), f.checkOwn()); err != nil {
		return plan, err
	}
	if cmd.Flags().Changed("depth") {
		plan.Depth = &f.depth
	}
	if f.markdown {
		plan.Markdown = &f.content
	}
	if f.want.given() {
		plan.Want, err = f.want.want()
	}
	if f.recipe != "" && err == nil {
		plan.Recipe, err = readRecipe(f.recipe)
	}
	switch {
	case err != nil || f.sitemap != "":
	case f.list != "":
		plan.Pages, err = readList(f.list, f.column)
	default:
		plan.Starts, err = f.starts(args)
	}
	return plan, err
}

func (f *crawlFlags) checkOwn() error {
	switch {
	case !f.markdown && !f.want.given() && f.recipe == "":
		return errors.New("say what to read: --field 'price:money:the current price', --want, --recipe or --markdown")
	case f.maxPages < 1:
		return errors.New("--max-pages counts from 1")
	case f.content != markdown.Options{} && !f.markdown:
		return errors.New("--text and --full go with --markdown; add it")
	case f.writesFolder() && (!f.markdown || f.format != ""):
		return errors.New("a folder takes --markdown and no --format; name a file, such as pages.jsonl")
	}
	return nil
}

// starts refuses what is neither a URL nor there, which would give a crawl of one failure.
func (f *crawlFlags) starts(args []string) ([]string, error) {
	starts, err := f.load.addresses(args)
	for _, start := range starts {
		if _, missing := os.Stat(start); missing == nil || load.IsURL(start) {
			continue
		} else if load.LacksScheme(start) {
			return nil, fmt.Errorf("there is no file %s; for a web page write https://%[1]s", start)
		}
		return nil, fmt.Errorf("%s is no URL, file or folder; for a list on standard input, write --urls -", start)
	}
	return starts, err
}

func (f *crawlFlags) means(cmd *cobra.Command, plan crawl.Plan, named []string) (crawl.Means, func(), error) {
	typed, err := f.typed(cmd.Context(), plan, named)
	if err != nil {
		return crawl.Means{}, nil, err
	}
	f.load.delay, f.load.robots = f.delay, !f.ignoreRobots
	config, closeBrowser, err := f.load.configure(typed)
	if err == nil && (f.model.name != "" || plan.Want != nil && f.nats.options.URL == "") {
		config.Reader, err = f.model.reader()
	}
	if err != nil {
		return crawl.Means{}, nil, err
	}
	config.Crawler.Files = config.Crawler.Files && !f.isListed()
	jobs, disconnect := f.jobsFor(typed), func() {}
	if f.nats.options.URL != "" {
		nodes, err := f.nats.connectToRead(cmd, named)
		if err != nil {
			return crawl.Means{}, nil, err
		}
		config.Nodes, jobs, disconnect = nodes, cmp.Or(f.jobs, clusterJobs), nodes.Close
	}
	means, release, err := api.New(config).CrawlMeans(cmd.Context(), plan, api.Loading{Render: f.load.render})
	if err != nil {
		disconnect()
		return crawl.Means{}, nil, err
	}
	means.Jobs = jobs
	return means, func() { release(); disconnect(); closeBrowser() }, nil
}

// typed returns the addresses that count as given by the user, as those in a sitemap file do.
func (f *crawlFlags) typed(ctx context.Context, plan crawl.Plan, named []string) ([]string, error) {
	f.sitemap = plan.SitemapAddress()
	if f.sitemap == "" {
		return named, nil
	} else if load.IsURL(f.sitemap) {
		return []string{f.sitemap}, nil
	}
	_, typed, err := f.readSitemap(ctx)
	return typed, err
}

func (f *crawlFlags) saveFirst(c *crawl.Crawl) error {
	if recipes := c.Recipes(); f.save != "" && len(recipes) > 0 {
		return saveRecipe(f.save, recipes[0])
	}
	return nil
}

// runCrawls does a service's crawls in the background, until the function that it returns is called.
func runCrawls(ctx context.Context, service *api.Service, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	warn := func(err error) { log.Warn("crawls are held up", "error", err) }
	var running sync.WaitGroup
	running.Go(func() {
		if err := service.Crawls.Run(ctx, warn); err != nil {
			warn(err)
		}
	})
	return func() { cancel(); running.Wait() }
}
