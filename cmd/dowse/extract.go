package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

func init() { commands = append(commands, newExtractCommand) }

type extractFlags struct {
	bulkFlags
	retryFailed bool

	learned *read.Recipe // the recipe with the checks that it lacked, for --save
}

func newExtractCommand() *cobra.Command {
	var f extractFlags
	cmd := &cobra.Command{
		Use:   "extract --recipe FILE [PAGE...]",
		Short: "Reread pages with a recipe, with no model",
		Long: `Reread pages with a recipe, and print one result a page in the order given.
A PAGE is a URL, a file (zipped or not), a folder of pages, or - for standard input.`,
		Example: `  dowse extract --recipe kettle.json https://shop.example.com/toaster
  dowse extract --recipe kettle.json saved/ --format table
  dowse extract --recipe kettle.json --urls products.csv --output prices.csv --resume
  dowse extract --recipe kettle.json --sitemap https://shop.example.com/sitemap.xml --delay 1s
  dowse extract --recipe kettle.json --urls products.csv --nats nats://nats.example.com`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	f.add(cmd)
	flags.StringVar(&f.save, "save", "",
		"write the recipe to this `file` if it healed or gained checks, keeping the earlier one")
	flags.BoolVar(&f.retryFailed, "retry-failed", false, "with --resume, read again the pages whose status is not ok")
	_ = cmd.MarkFlagRequired("recipe") // it fails only for an unknown flag
	cmd.MarkFlagsMutuallyExclusive("no-heal", "save")
	return cmd
}

func (f *extractFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(args); err != nil {
		return usage(err)
	} else if f.retryFailed && !f.resume {
		return misused("--retry-failed goes with --resume; add it")
	}
	recipe, err := readRecipe(f.recipe)
	if err != nil {
		return usage(err)
	}
	addresses, typed, err := f.pages(cmd.Context(), args)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, addresses); err != nil {
		return err
	}
	work, release, err := f.work(cmd, recipe, addresses, typed)
	if err != nil {
		return err
	}
	defer release()
	var healed *read.Recipe
	if f.retryFailed {
		healed, err = f.retry(cmd.Context(), work, recipe, addresses)
		if err != nil {
			return err
		}
	}
	report, err := f.openReport(recipe, addresses)
	if err != nil {
		return usage(err)
	}
	err = f.readPages(cmd.Context(), work, addresses[report.Pages:], report.Add)
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted after %d of %d pages; --resume goes on from what --output holds",
			report.Pages, len(addresses))
	}
	return cmp.Or(err, report.Close(), f.saveHealed(cmp.Or(healed, report.Healed, f.learned)), f.failure(report))
}

// readPages shows the progress of a run, and why it stands still.
func (f *extractFlags) readPages(
	ctx context.Context, work crawl.Work, pages []string, emit func(*read.Result) error,
) error {
	bar := newProgress(len(pages), 0, f.output != "")
	defer bar.end()
	runner := crawl.Runner{Jobs: f.jobsFor(pages), Work: work, OnPause: bar.notePause}
	return runner.Run(ctx, pages, func(result *read.Result) error {
		defer bar.step()
		return emit(result)
	})
}

func readRecipe(name string) (*read.Recipe, error) {
	data, err := readFile(name, maxSettingsBytes)
	if err != nil {
		return nil, fmt.Errorf("--recipe takes a file, such as dowse read --save writes: %w", err)
	}
	recipe, err := read.ParseRecipe(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return recipe, nil
}

// readFile reads a file that a flag names, or standard input for "-". It can
// be interrupted while it waits on a terminal or a pipe.
func readFile(name string, limit int) (data []byte, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	file := os.Stdin
	if name != "-" {
		file, err = os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
	}
	data, err = load.ReadStream(ctx, file, limit)
	if errors.Is(err, page.ErrTooLarge) {
		err = fmt.Errorf("%s is over %d MB; check that it is the right file, or split it", name, limit>>20)
	}
	return data, err
}

// pages returns the addresses to read, and those that count as typed by the user.
func (f *extractFlags) pages(ctx context.Context, args []string) (addresses, typed []string, err error) {
	switch {
	case f.list != "":
		addresses, err = readList(f.list, f.column)
		return addresses, addresses, usage(err)
	case f.sitemap != "":
		return f.readSitemap(ctx)
	}
	addresses, err = f.load.addresses(args)
	if err == nil {
		addresses, err = crawl.Expand(addresses)
	}
	return addresses, addresses, usage(err)
}

func readList(name, column string) ([]string, error) {
	return readTable(name, column, func(string, map[string]string) {})
}

// readTable also hands over the cells beside each URL.
func readTable(name, column string, visit func(url string, cells map[string]string)) ([]string, error) {
	file, err := readFile(name, maxListBytes)
	if err != nil {
		return nil, fmt.Errorf("--urls takes a file of URLs: %w", err)
	}
	list, err := crawl.ParseTable(file, column, visit)
	if err != nil {
		return nil, fmt.Errorf("URL list %s: %w", name, err)
	}
	if len(list.Skipped) > 0 {
		fmt.Fprintf(os.Stderr, "dowse: %s: skipped what is no URL on %d line(s), first on line %d\n",
			name, len(list.Skipped), list.Skipped[0])
	}
	return list.URLs, nil
}

func (f *bulkFlags) readSitemap(ctx context.Context) (addresses, typed []string, err error) {
	options, err := f.load.network.options([]string{f.sitemap})
	if err != nil {
		return nil, nil, err
	}
	options.Delay = f.delay
	addresses, err = crawl.Sitemap(ctx, fetch.New(options), f.sitemap)
	if load.IsURL(f.sitemap) {
		return addresses, []string{f.sitemap}, err
	}
	return addresses, addresses, usage(err)
}

func (f *extractFlags) work(
	cmd *cobra.Command, recipe *read.Recipe, addresses, typed []string,
) (work crawl.Work, release func(), err error) {
	if f.nats.options.URL == "" {
		return f.localWork(recipe, typed, f.isListed() || len(addresses) > 1)
	}
	f.jobs = cmp.Or(f.jobs, clusterJobs)
	recipe.Render = recipe.Render || f.load.render == load.Always
	return f.nats.spread(cmd, recipe, read.Options{NoHeal: f.noHeal}, addresses)
}

func (f *extractFlags) localWork(recipe *read.Recipe, typed []string, many bool) (crawl.Work, func(), error) {
	if many {
		f.load.delay, f.load.robots = f.delay, !f.ignoreRobots
	}
	config, release, err := f.load.configure(typed)
	if err == nil && f.model.name != "" {
		config.Reader, err = f.model.reader()
	}
	if err != nil {
		return nil, nil, err
	}
	config.Crawler.Files = config.Crawler.Files && !f.isListed()
	var keep func(*read.Recipe)
	if f.save != "" {
		keep = func(learned *read.Recipe) { f.learned = learned }
	}
	return api.New(config).Rereader(recipe, read.Options{NoHeal: f.noHeal}, keep), release, nil
}

func (f *extractFlags) failure(report *crawl.Report) error {
	switch {
	case report.Unread == 1 && report.Pages == 1 && report.Failure != "":
		return errors.New(output.Printable(page.Masked(report.Failure)))
	case report.Unread > 0 && f.output != "" && f.outputFormat() != output.Table:
		const remedy = "their results say why, and --resume --retry-failed tries them again"
		return fmt.Errorf("%d of %d pages could not be read; %s", report.Unread, report.Pages, remedy)
	case report.Unread > 0:
		return fmt.Errorf("%d of %d pages could not be read; their results say why", report.Unread, report.Pages)
	case report.Incomplete > 0 && f.strict:
		return exitError{
			fmt.Errorf("a field is missing on %d of %d pages", report.Incomplete, report.Pages), exitMissing,
		}
	}
	return nil
}
