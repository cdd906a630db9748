package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"slices"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/read"
)

const (
	maxCrawlPages = 1_000_000
	// sharedCrawlJobs is how many pages of one crawl are out with the nodes of a cluster.
	sharedCrawlJobs = 64
)

// A CrawlRequest asks for a crawl, as a [crawl.Plan] does. It has one of URL, URLs and
// Sitemap, and one of Want, Schema, Recipe, RecipeID and Markdown.
type CrawlRequest struct {
	URL     string   `json:"url,omitempty"`
	URLs    []string `json:"urls,omitempty"`
	Sitemap string   `json:"sitemap,omitempty"`

	Wanted
	Rereading
	Markdown bool `json:"markdown,omitempty"`
	Text     bool `json:"text,omitempty"`
	Full     bool `json:"full,omitempty"`

	MaxPages int      `json:"max_pages,omitempty"`
	Depth    *int     `json:"depth,omitempty"`
	Include  []string `json:"include,omitempty"`
	Exclude  []string `json:"exclude,omitempty"`
	Loading
}

func (s *Service) newCrawls() *crawls.Jobs {
	jobs := s.config.Crawls
	jobs.Equip = func(ctx context.Context, order crawls.Order) (crawl.Means, func(), error) {
		var loading Loading
		if err := json.Unmarshal(order.Loading, &loading); err != nil {
			return crawl.Means{}, nil, err
		}
		means, release, err := s.CrawlMeans(ctx, order.Plan, loading)
		means.Jobs = batchJobs
		if s.config.Nodes != nil {
			means.Jobs = sharedCrawlJobs
		}
		return means, release, err
	}
	return &jobs
}

// StartCrawl stores a crawl as a job and returns at once. Its pages are paced and obey robots.txt.
func (s *Service) StartCrawl(ctx context.Context, request CrawlRequest) (*crawls.Crawl, error) {
	if err := s.checkCrawl(request); err != nil {
		return nil, err
	}
	plan, err := s.planOf(ctx, request)
	if err != nil {
		return nil, err
	}
	if err := plan.Check(); err != nil {
		return nil, Invalid("%w", err)
	}
	if err := s.CheckURL(ctx, plan.First()); err != nil {
		return nil, err
	}
	loading, _ := json.Marshal(request.Loading) // it holds only plain data
	return s.Crawls.Start(ctx, crawls.Order{Plan: plan, Loading: loading})
}

func (s *Service) checkCrawl(r CrawlRequest) error {
	isNoURL := func(address string) bool {
		u, err := url.Parse(address)
		return err != nil || egress.CheckScheme(u) != nil
	}
	switch {
	case s.Crawls.Store == nil:
		return errors.New("this service has nowhere to keep crawls; set Config.Crawls")
	case len(r.URLs) > maxBatch || slices.ContainsFunc(r.URLs, isNoURL):
		return Invalid("urls takes up to %d http or https addresses; for more, give a sitemap", maxBatch)
	case r.MaxPages < 0 || r.MaxPages > maxCrawlPages:
		return Invalid("max_pages goes from 1 to %d", maxCrawlPages)
	case (r.Text || r.Full) && !r.Markdown:
		return Invalid("text and full go with markdown; add it, or leave them out")
	}
	_, err := s.newVisit(s.config.Crawler, r.Loading)
	return err
}

func (s *Service) planOf(ctx context.Context, r CrawlRequest) (plan crawl.Plan, err error) {
	plan = crawl.Plan{
		Pages: r.URLs, Sitemap: r.Sitemap, NoHeal: r.NoHeal,
		MaxPages: r.MaxPages, Depth: r.Depth, Include: r.Include, Exclude: r.Exclude,
	}
	if r.URL != "" {
		plan.Starts = []string{r.URL}
	}
	if r.Markdown {
		plan.Markdown = &markdown.Options{Text: r.Text, Full: r.Full}
	}
	if r.Given() {
		plan.Want, err = r.Parse()
	}
	if err == nil && (given(r.Recipe) || r.RecipeID != "") {
		var shared *read.Recipe
		shared, err = s.recipe(ctx, r.Rereading)
		if err == nil {
			data, _ := json.Marshal(shared) // checking a plan compiles its recipe, so it needs its own
			plan.Recipe, err = read.ParseRecipe(data)
		}
	}
	return plan, err
}

// CrawlResults returns up to limit results of a crawl, having skipped so many.
func (s *Service) CrawlResults(ctx context.Context, id string, after, limit int) (*crawls.Results, error) {
	limit, err := checkLimit(limit)
	if err := cmp.Or(err, checkAfter(after)); err != nil {
		return nil, err
	}
	return s.Crawls.Results(ctx, id, after, limit)
}

func checkAfter(after int) error {
	if after < 0 {
		return Invalid("after counts the results to skip, and cannot be negative")
	}
	return nil
}

// A Stream takes results as they come. Flush is called whenever none is ready.
type Stream interface {
	io.Writer
	Flush() error
}

// FollowCrawl writes the results after so many as JSON lines or CSV, until the crawl ends.
func (s *Service) FollowCrawl(ctx context.Context, id string, after int, format output.Format, to Stream) error {
	order, err := s.Crawls.Order(ctx, id)
	if err := cmp.Or(checkAfter(after), err); err != nil {
		return err
	}
	if !format.Tabular() {
		return s.Crawls.Follow(ctx, id, after, func(line json.RawMessage) error {
			_, err := to.Write(append(line, '\n'))
			return err
		}, to.Flush)
	}
	table := crawl.NewOutput(to, format, order.Plan)
	err = s.Crawls.Follow(ctx, id, after, func(line json.RawMessage) error {
		result, err := order.Plan.DecodeLine(line)
		if err != nil {
			return err
		}
		return table.Keep(crawl.Step{}, &result)
	}, to.Flush)
	return errors.Join(err, table.Close())
}
