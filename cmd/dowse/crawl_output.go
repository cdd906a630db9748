package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
)

func (f *crawlFlags) writesFolder() bool {
	info, err := os.Stat(f.output)
	return err == nil && info.IsDir() || f.output != "" && os.IsPathSeparator(f.output[len(f.output)-1])
}

func (f *crawlFlags) open(c *crawl.Crawl, plan crawl.Plan) (*crawl.Output, error) {
	switch {
	case f.output == "":
		return crawl.NewOutput(os.Stdout, f.outputFormat(), plan), nil
	case f.writesFolder():
		return c.OpenFolder(f.output, f.resume)
	case !f.resume && holdsData(f.output):
		kept := freeName(f.output)
		if c.FinishedIn(f.output) {
			kept = f.output + ".previous" // or a crawl that is repeated every day would fill the disk
		}
		if err := keepCopy(f.output, kept); err != nil {
			return nil, err
		}
	}
	return c.OpenFile(f.output, f.outputFormat(), f.resume)
}

// follow runs the crawl and shows its progress. It names a page that failed where no result will.
func (f *crawlFlags) follow(ctx context.Context, c *crawl.Crawl, means crawl.Means, out *crawl.Output) error {
	bar, isSilent := newProgress(f.maxPages, 0, f.output != ""), f.writesFolder()
	defer bar.end()
	// As in run: each collection marks the models, so more headroom saves a tenth of the time.
	const headroomBytes = 32 << 20
	defer runtime.KeepAlive(make([]byte, headroomBytes))
	means.OnPause = bar.notePause
	means.Keep = func(step crawl.Step, result *crawl.Result) error {
		if result != nil && result.Status() != page.OK && (isSilent || c.Summary().Pages == 1) {
			bar.end()
			fmt.Fprintln(os.Stderr, "dowse:", output.Printable(page.Masked(result.Trouble())))
		}
		bar.show(c.Progress())
		return out.Keep(step, result)
	}
	return c.Run(ctx, means)
}

func printSummary(w io.Writer, s crawl.Summary, plan crawl.Plan, recipes int) {
	read := s.Pages - s.Failed
	parts := []string{fmt.Sprintf("read %d page(s)", read)}
	if recipes > 1 {
		parts[0] += fmt.Sprintf(" with %d recipes", recipes)
	}
	if s.Gone > 0 {
		parts = append(parts, fmt.Sprintf("%d gone", s.Gone))
	}
	if s.Failed > s.Gone {
		parts = append(parts, fmt.Sprintf("%d failed", s.Failed-s.Gone))
	}
	fmt.Fprintln(w, "dowse:", strings.Join(parts, ", "))
	table := newTable(w)
	for _, name := range plan.FieldNames() {
		if filled, counted := s.Filled[name]; counted && read > 0 {
			fmt.Fprintf(table, "  %s\t%3d%%\t%d of %d\n", output.Printable(name), 100*filled/read, filled, read)
		}
	}
	_ = table.Flush() // nobody is left to tell
	for _, note := range s.Notes {
		fmt.Fprintln(w, "dowse:", output.Printable(note))
	}
}

// failure lets a broken link pass, since most sites have some.
func (f *crawlFlags) failure(s crawl.Summary) error {
	read := s.Pages - s.Failed
	switch {
	case read == 0:
		return errors.New("no page was read")
	case s.Failed > s.Gone:
		return fmt.Errorf("%d of %d pages could not be read", s.Failed-s.Gone, s.Pages)
	}
	for _, filled := range s.Filled {
		if f.strict && filled < read {
			return exitError{errors.New("a field is missing on some pages"), exitMissing}
		}
	}
	return nil
}
