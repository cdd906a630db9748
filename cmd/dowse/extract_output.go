package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/read"
)

func (f *extractFlags) openReport(recipe *read.Recipe, addresses []string) (*crawl.Report, error) {
	switch {
	case f.output == "":
		return crawl.NewReport(os.Stdout, f.outputFormat(), recipe), nil
	case f.resume:
		return crawl.ResumeReport(f.output, f.outputFormat(), recipe, addresses)
	}
	if holdsData(f.output) {
		kept := freeName(f.output)
		if crawl.Finished(f.output, f.outputFormat(), recipe, addresses) {
			kept = f.output + ".previous" // or a run that is repeated every hour would fill the disk
		}
		if err := keepCopy(f.output, kept); err != nil {
			return nil, err
		}
	}
	return crawl.CreateReport(f.output, f.outputFormat(), recipe)
}

// retry reads the output's failed pages again, and returns the first recipe that healed.
// The output is replaced in one step, with as many new results as it got.
func (f *extractFlags) retry(
	ctx context.Context, work crawl.Work, recipe *read.Recipe, addresses []string,
) (healed *read.Recipe, err error) {
	retry, err := crawl.OpenRetry(f.output, f.outputFormat(), recipe, addresses)
	if err != nil {
		return nil, usage(err)
	}
	defer retry.Close()
	if len(retry.Addresses) == 0 {
		return nil, nil
	}
	err = rewriteFile(f.output, func(w io.Writer) error {
		defer retry.Close() // Windows replaces no open file
		err := f.readPages(ctx, work, retry.Addresses, func(result *read.Result) error {
			healed = cmp.Or(healed, result.Recipe)
			return retry.Replace(w, result)
		})
		if err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
		return retry.Finish(w)
	})
	if err == nil && ctx.Err() != nil {
		err = errors.New("interrupted; --resume --retry-failed goes on from what --output holds")
	}
	return healed, err
}

func (f *extractFlags) saveHealed(recipe *read.Recipe) error {
	if recipe == nil {
		return nil
	} else if f.save == "" {
		fmt.Fprintln(os.Stderr,
			"dowse: the recipe had to be healed; --save FILE keeps the mended one, which reads faster")
		return nil
	}
	return saveRecipe(f.save, recipe)
}
