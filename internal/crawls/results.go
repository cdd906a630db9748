package crawls

import (
	"context"
	"encoding/json"
	"errors"
	"sort"

	"github.com/dowse/dowse/internal/retry"
)

// stretchBytes ends a stretch of large results early.
const stretchBytes = 4 << 20

var errFull = errors.New("the stretch is full")

// Results are a stretch of a crawl's results, each as a line of dowse crawl has it.
type Results struct {
	Results []json.RawMessage `json:"results"`
	// Next is how many to skip for the stretch that follows, and Done says that there will be none.
	Next int  `json:"next"`
	Done bool `json:"done"`
}

// Results returns up to limit results, having skipped so many.
func (j *Jobs) Results(ctx context.Context, id string, after, limit int) (*Results, error) {
	last, err := j.last(ctx, id)
	if err != nil {
		return nil, err
	}
	stretch, size := &Results{Results: []json.RawMessage{}}, 0
	err = j.eachResult(ctx, last, after, func(result json.RawMessage) error {
		stretch.Results, size = append(stretch.Results, result), size+len(result)
		if len(stretch.Results) == limit || size > stretchBytes {
			return errFull
		}
		return nil
	})
	if err != nil && !errors.Is(err, errFull) {
		return nil, err
	}
	stretch.Next = after + len(stretch.Results)
	stretch.Done = last.Crawl.Status != Running && stretch.Next >= last.Crawl.Pages
	return stretch, nil
}

// Follow calls emit with each result after so many, and rest whenever it has to wait for more, until the crawl ends.
func (j *Jobs) Follow(
	ctx context.Context, id string, after int, emit func(json.RawMessage) error, rest func() error,
) error {
	for {
		last, err := j.last(ctx, id)
		if err == nil {
			err = j.eachResult(ctx, last, after, emit)
		}
		if err != nil || last.Crawl.Status != Running {
			return err
		}
		after = max(after, last.Crawl.Pages)
		if err := rest(); err != nil {
			return err
		}
		if err := retry.Sleep(ctx, writeEvery/2); err != nil {
			return err
		}
	}
}

// eachResult visits the results after so many, up to those of the last entry.
func (j *Jobs) eachResult(ctx context.Context, last Entry, after int, visit func(json.RawMessage) error) error {
	if after >= last.Crawl.Pages {
		return nil
	}
	first, err := j.entryAfter(ctx, last, after)
	for number := first; number <= last.Number && err == nil; number++ {
		var results []json.RawMessage
		var total int
		results, total, err = j.resultsIn(ctx, last.Crawl.ID, number)
		for i := max(after-(total-len(results)), 0); i < len(results) && err == nil; i++ {
			err = visit(results[i])
		}
	}
	return err
}

// entryAfter returns the number of the first entry that brings the results to more than so many.
func (j *Jobs) entryAfter(ctx context.Context, last Entry, results int) (number int, failure error) {
	number = sort.Search(last.Number, func(number int) bool {
		entry, err := j.Store.Entry(ctx, last.Crawl.ID, number)
		failure = errors.Join(failure, err)
		return entry.Crawl.Pages > results
	})
	return number, failure
}

// resultsIn returns those of one entry, and how many the crawl has with them.
func (j *Jobs) resultsIn(ctx context.Context, id string, number int) (results []json.RawMessage, total int, _ error) {
	entry, err := j.Store.Entry(ctx, id, number)
	if err != nil {
		return nil, 0, err
	}
	err = j.eachLine(entry, func(l line) error {
		if l.Result != nil {
			results = append(results, l.Result)
		}
		return nil
	})
	return results, entry.Crawl.Pages, err
}
