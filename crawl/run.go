// Package crawl reads many pages: those of a list, a folder or a sitemap, and
// those that a site's own links lead to.
//
// A [Runner] rereads given pages with one recipe. A [Crawl] also follows links,
// and finds the recipes that it needs. Both read pages side by side and report
// them in order, in memory that does not grow with the results. One bad page
// costs one result, and an interrupted run can be resumed with nothing lost or doubled.
package crawl

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

// Work reads one page, here or on another machine. It always returns a result,
// whose status tells of any failure, and is safe for concurrent use.
type Work func(ctx context.Context, address string) *read.Result

// Local returns the work of rereading in this process. newReader is called
// about once for each job, with a loader that reuses its buffer.
func Local(
	loader load.Loader, newReader func(page.Loader) *read.Reader, recipe *read.Recipe, options read.Options,
) Work {
	readers := sync.Pool{New: func() any { return newReader(loader.Reusing()) }}
	return func(ctx context.Context, address string) *read.Result {
		reader := readers.Get().(*read.Reader)
		defer readers.Put(reader)
		result, _ := reader.ExtractAt(ctx, recipe, options, address) // the result holds the error
		return result
	}
}

// A Runner reads pages side by side. When a host asks for a pause, its pages wait and the others go on.
type Runner struct {
	Jobs int
	Work Work
	// OnPause, if set, is told when a host's pages begin to wait.
	OnPause func(host string, until time.Time)
}

// Run is [Runner.Run] with so many jobs of work.
func Run(ctx context.Context, addresses []string, jobs int, work Work, emit func(*read.Result) error) error {
	return Runner{Jobs: jobs, Work: work}.Run(ctx, addresses, emit)
}

// Run does the work on each address, and calls emit with the results in order,
// one call at a time. It stops when emit fails or ctx ends.
func (r Runner) Run(ctx context.Context, addresses []string, emit func(*read.Result) error) error {
	return course[*read.Result]{
		known:   func() int { return len(addresses) },
		address: func(index int) string { return addresses[index] },
		prepare: func(index int) func(context.Context) *read.Result {
			return func(ctx context.Context) *read.Result { return Attempt(ctx, addresses[index], r.Work) }
		},
		weigh: func(result *read.Result) int { return 1 + len(result.Rows) },
		emit:  emit,
	}.run(ctx, min(r.Jobs, len(addresses)), r.OnPause)
}

// Attempt does work on one address, and turns a panic into a result.
func Attempt(ctx context.Context, address string, work Work) (result *read.Result) {
	defer func() {
		if fault := recover(); fault != nil {
			result = &read.Result{Status: page.Error, Error: panicked(fault).Error()}
		}
		result.Source = page.Shown(address)
	}()
	return work(ctx, address)
}

func panicked(fault any) error {
	return fmt.Errorf("dowse failed on this page: %v; please report it", fault)
}
