package api

import (
	"context"
	"encoding/json"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
)

// Nodes are other machines that do the tasks of a crawl, with [Service.DoCrawlTask].
type Nodes interface {
	// Share begins to hand out tasks. It fails if no node is there to take them.
	Share(ctx context.Context, rendered bool) (_ Ask, release func(), _ error)
}

// An Ask has some node do a task, one with a browser if rendered is set, and returns its answer.
type Ask = func(ctx context.Context, task []byte, rendered bool) ([]byte, error)

// crawlLoading says how the pages of a crawl are got. Credentials go only to the site of its first address.
type crawlLoading struct {
	Loading
	Site string `json:"site"`
}

// A sentTask is a task on its way to a node.
type sentTask struct {
	Task    crawl.Task   `json:"task"`
	Loading crawlLoading `json:"loading"`
}

// CrawlMeans returns what a crawl that the caller drives runs on, but for its jobs and its output.
// With [Config.Nodes], those read the pages.
func (s *Service) CrawlMeans(
	ctx context.Context, plan crawl.Plan, loading Loading,
) (means crawl.Means, release func(), err error) {
	how := crawlLoading{loading, plan.First()}
	means.Sitemap = func(ctx context.Context, address string, visit func(string) error) error {
		client, ok := s.config.Crawler.Fetcher.(*fetch.Client)
		if !ok || !s.config.Local && !load.IsURL(address) {
			return Invalid("the sitemap cannot be fetched here; give its pages as a list")
		}
		return crawl.WalkSitemap(how.attach(ctx, how.Site), client, address, visit)
	}
	if s.config.Nodes == nil {
		means.Visit, err = s.crawlVisit(how)
		return means, func() {}, err
	}
	rendered := loading.Render == load.Always
	ask, release, err := s.config.Nodes.Share(ctx, rendered)
	means.Visit = func(ctx context.Context, task crawl.Task) *crawl.Outcome {
		sent, _ := json.Marshal(sentTask{task, how}) // it holds only plain data
		answer, err := ask(ctx, sent, rendered || task.NeedsBrowser())
		if err != nil {
			return crawl.Failure(err)
		}
		outcome, err := plan.DecodeOutcome(answer)
		if err != nil {
			return crawl.Failure(err)
		}
		return outcome
	}
	return means, release, err
}

// DoCrawlTask answers what an [Ask] was given.
func (s *Service) DoCrawlTask(ctx context.Context, task []byte) ([]byte, error) {
	var sent sentTask
	if err := json.Unmarshal(task, &sent); err != nil {
		return nil, err
	}
	visit, err := s.crawlVisit(sent.Loading)
	if err == nil {
		err = sent.Task.Prepare()
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(visit(ctx, sent.Task))
}

func (s *Service) crawlVisit(how crawlLoading) (crawl.Visit, error) {
	checked, err := s.newVisit(s.config.Crawler, how.Loading)
	if err != nil {
		return nil, err
	}
	var loader page.Loader = checked.Loader
	if !s.config.Local {
		loader = s.Budget.Loader(loader)
	}
	_, fetches := checked.Fetcher.(*fetch.Client)
	visitor := &crawl.Visitor{
		Loader: loader, Reader: s.config.Reader, Walker: items.NewWalker(checked.Loader), Guard: s.config.Guard,
		Recycles: fetches,
	}
	visitor.Walker.Delay = s.config.Delay
	return func(ctx context.Context, task crawl.Task) *crawl.Outcome {
		ctx, done := budget.Job(fetch.WithMaxAge(how.attach(ctx, how.Site), checked.maxAge))
		defer done()
		outcome := visitor.Visit(ctx, task)
		if outcome.Record != nil {
			s.count(outcome.Record.Usage)
		}
		return outcome
	}, nil
}
