package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/crawls"
	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page/load"
)

const (
	// An assistant's crawl is shorter than a command's unless it asks for more, and is read in small stretches.
	crawledPages, shownResults = 100, 10
	// resultWait is how long a call waits for a stretch to fill, since an assistant cannot sleep.
	resultWait, resultPoll = 20 * time.Second, 200 * time.Millisecond
)

type crawlInput struct {
	URL      string          `json:"url" jsonschema:"A list, a sitemap or, with markdown, any page of the site"`
	Want     *wantInput      `json:"want,omitempty"`
	Schema   json.RawMessage `json:"schema,omitempty"`
	Recipe   json.RawMessage `json:"recipe,omitempty"`
	Markdown bool            `json:"markdown,omitempty"`
	MaxPages int             `json:"max_pages,omitempty" jsonschema:"100 by default"`
	Depth    *int            `json:"depth,omitempty" jsonschema:"The most links from url"`
	Include  []string        `json:"include,omitempty" jsonschema:"Paths such as /docs/*"`
	Exclude  []string        `json:"exclude,omitempty"`
	Render   load.Mode       `json:"render,omitempty"`
}

type crawlID struct {
	ID string `json:"id"`
}

type crawlResultsInput struct {
	crawlID
	After int `json:"after,omitempty" jsonschema:"Results to skip"`
	Limit int `json:"limit,omitempty" jsonschema:"10 by default"`
}

func (s *Server) addCrawlTools() {
	addTool(s, tool{"crawl", "Crawl a site", reachesWeb | changes,
		"Start reading many pages in the background. With want or recipe, each row of the list at url leads to " +
			"a page to read. With markdown, links within the site are followed. Then call crawl_results.",
	}, startCrawl)
	addTool(s, tool{"crawl_results", "Results of a crawl", 0,
		"Get a crawl's status, then its results, one JSON line each. Waits a while for those still to come.",
	}, crawlResults)
	addTool(s, tool{"crawl_list", "List crawls", 0, "List the crawls with their status and counts."}, listCrawls)
	addTool(s, tool{"crawl_cancel", "Cancel a crawl", changes | repeatable, "Stop a crawl. Its results stay."},
		cancelCrawl)
}

func startCrawl(ctx context.Context, c *call, in crawlInput) (reply, error) {
	request := api.CrawlRequest{
		URL: in.URL, Rereading: api.Rereading{Recipe: in.Recipe}, Markdown: in.Markdown,
		MaxPages: cmp.Or(in.MaxPages, crawledPages), Depth: in.Depth, Include: in.Include, Exclude: in.Exclude,
		Loading: api.Loading{Render: in.Render},
	}
	request.Schema = in.Schema
	if in.Want != nil {
		request.Want = json.RawMessage(jsonLines(in.Want))
	}
	started, err := c.service.StartCrawl(ctx, request)
	if err != nil {
		return reply{}, err
	}
	return reply{note: fmt.Sprintf("Started. Call crawl_results with id: %q.", started.ID)}, nil
}

func crawlResults(ctx context.Context, c *call, in crawlResultsInput) (reply, error) {
	limit := cmp.Or(in.Limit, shownResults)
	status, err := c.awaitResults(ctx, in.ID, in.After+limit)
	if err != nil {
		return reply{}, err
	}
	stretch, err := c.service.CrawlResults(ctx, in.ID, in.After, limit)
	if err != nil {
		return reply{}, err
	}
	note := fmt.Sprintf("Results: %d. More follow with after: %d.", len(stretch.Results), stretch.Next)
	if stretch.Done {
		note = fmt.Sprintf("Results: %d. The crawl has ended, and these are its last.", len(stretch.Results))
	}
	return reply{note: note, body: lines(jsonLines(status), jsonLines(stretch.Results...))}, nil
}

func (c *call) awaitResults(ctx context.Context, id string, count int) (*crawls.Crawl, error) {
	for until := time.Now().Add(min(resultWait, c.config.Timeout/2)); ; {
		status, err := c.service.Crawls.Get(ctx, id)
		if err != nil || status.Status != crawls.Running || status.Pages >= count || time.Now().After(until) {
			return status, err
		}
		if err := retry.Sleep(ctx, resultPoll); err != nil {
			return nil, err
		}
	}
}

func listCrawls(ctx context.Context, c *call, _ struct{}) (reply, error) {
	list, err := c.service.Crawls.List(ctx)
	return reply{note: fmt.Sprintf("Crawls: %d.", len(list)), body: jsonLines(list...)}, err
}

func cancelCrawl(ctx context.Context, c *call, in crawlID) (reply, error) {
	status, err := c.service.Crawls.Cancel(ctx, in.ID)
	if err != nil {
		return reply{}, err
	}
	return reply{body: jsonLines(status)}, nil
}
