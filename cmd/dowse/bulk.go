package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page/load"
)

const (
	defaultDelay = 250 * time.Millisecond
	// networkJobs is the least number of jobs for URLs, which mostly wait.
	networkJobs = 16
	// clusterJobs is how many pages are out with the nodes of a cluster.
	clusterJobs = 512
	maxJobs     = 1024

	maxListBytes = 256 << 20
)

// bulkFlags are those of the commands that read many pages.
type bulkFlags struct {
	load  loadFlags
	model modelFlags
	nats  natsFlags

	recipe, save   string
	noHeal, strict bool

	list, column, sitemap string
	ignoreRobots          bool
	delay                 time.Duration
	jobs                  int

	output string
	format output.Format
	resume bool
}

func (f *bulkFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.recipe, "recipe", "", "the recipe `file`, from read --save or by hand")
	flags.BoolVar(&f.noHeal, "no-heal", false, "never look for a value that has moved")
	flags.BoolVar(&f.strict, "strict", false, "exit 3 if a field is missing")
	flags.Bool("no-cache", false, "accepted as for read; stored recipes are never used")
	flags.StringVar(&f.list, "urls", "", "take the pages from this list or CSV `file`, or - for standard input")
	flags.StringVar(&f.column, "urls-column", "", "the `header` over the URLs, where several columns hold some")
	flags.StringVar(&f.sitemap, "sitemap", "", "take the pages from the sitemap at this `URL` or file")
	flags.BoolVar(&f.ignoreRobots, "ignore-robots", false, "fetch what robots.txt rules out")
	flags.DurationVar(&f.delay, "delay", defaultDelay, "the least time between requests to one host")
	flags.IntVarP(&f.jobs, "jobs", "j", 0,
		"read this many pages at once (default: one a core, and at least 16 for URLs)")
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, whose ending sets the format")
	flags.BoolVar(&f.resume, "resume", false, "skip the pages that --output already holds")
	addFormatFlag(cmd, &f.format)
	f.load.add(cmd)
	f.model.add(cmd)
	f.nats.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("urls", "sitemap", "url")
	cmd.MarkFlagsMutuallyExclusive("no-heal", "model")
}

func (f *bulkFlags) isListed() bool { return f.list != "" || f.sitemap != "" }

func (f *bulkFlags) check(args []string) error {
	switch {
	case f.isListed() && len(args) > 0:
		return errors.New("give pages as arguments or through --urls or --sitemap, not both")
	case f.resume && f.output == "":
		return errors.New("--resume needs the --output file of the earlier run")
	case f.jobs < 0 || f.jobs > maxJobs:
		return fmt.Errorf("--jobs takes 1 to %d", maxJobs)
	case f.delay < 0:
		return errors.New("--delay cannot be negative; write it like 500ms")
	case f.model.force && f.model.name == "":
		return errors.New("--force-model needs --model")
	}
	return nil
}

func (f *bulkFlags) jobsFor(addresses []string) int {
	if f.jobs == 0 && slices.ContainsFunc(addresses, load.IsURL) {
		return max(runtime.GOMAXPROCS(0), networkJobs)
	}
	return cmp.Or(f.jobs, runtime.GOMAXPROCS(0))
}

func (f *bulkFlags) outputFormat() output.Format { return cmp.Or(f.format, formatOf(f.output)) }

// notePause says why a run stands still.
func (p *progress) notePause(host string, until time.Time) {
	p.end()
	fmt.Fprintf(os.Stderr, "dowse: %s asks for a pause; its pages wait until %s\n", host, until.Format(time.TimeOnly))
}

// show is for a run whose total grows.
func (p *progress) show(done, total int) {
	if p != nil {
		p.bar.ChangeMax(max(total, done+1))
		_ = p.bar.Set(done)
	}
}
