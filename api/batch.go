package api

import (
	"context"
	"sync"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/read"
)

// maxBatch is the most URLs in one batch.
const maxBatch = 10_000

// batchJobs is how many pages of one batch are read at a time.
const batchJobs = 8

// A BatchRequest asks for a reread of many pages with one recipe.
type BatchRequest struct {
	URLs []string `json:"urls"`
	Loading
	Rereading
}

// Batch calls emit with a result for each URL, in order, as they are read. Pages
// are paced and obey robots.txt. A URL that is refused costs one result; a
// request that is refused fails before any.
func (s *Service) Batch(ctx context.Context, request BatchRequest, emit func(*ReadResult) error) error {
	if len(request.URLs) == 0 || len(request.URLs) > maxBatch {
		return Invalid("urls has %d addresses; send from 1 to %d", len(request.URLs), maxBatch)
	}
	recipe, err := s.recipe(ctx, request.Rereading)
	if err != nil {
		return err
	}
	if _, err := s.newVisit(s.config.Crawler, request.Loading); err != nil {
		return err
	}
	if err := s.requests.enter(); err != nil {
		return err
	}
	defer s.requests.leave()

	var stamps sync.Map // by result, until it is emitted
	work := func(ctx context.Context, address string) *read.Result {
		ctx, cancel := s.limit(ctx)
		defer cancel()
		v, _ := s.newVisit(s.config.Crawler, request.Loading) // checked above; the loader guards the address
		v.address = address
		result := s.reread(ctx, v, recipe, read.Options{NoHeal: request.NoHeal})
		stamps.Store(&result.Result, result.Stamp)
		return &result.Result
	}
	return crawl.Run(ctx, request.URLs, batchJobs, work, func(result *read.Result) error {
		stored, _ := stamps.LoadAndDelete(result)
		stamp, _ := stored.(Stamp)
		return emit(&ReadResult{*result, stamp})
	})
}

// Rereader returns the work of a bulk run that the caller drives, at the least cost for each page.
// If learned is not nil, it is called as [crawl.Learning] says.
func (s *Service) Rereader(recipe *read.Recipe, options read.Options, learned func(*read.Recipe)) crawl.Work {
	if learned != nil {
		return crawl.Learning(s.config.Crawler, s.reader, recipe, options, learned)
	}
	return crawl.Local(s.config.Crawler, s.reader, recipe, options)
}
