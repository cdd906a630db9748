package api

import (
	"context"
	"errors"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
)

// MaxPages is the most pages of a list that one request follows.
const MaxPages = 50

// An ItemsRequest asks for a page's main list.
type ItemsRequest struct {
	Page
	List  int `json:"list,omitempty"`  // one of the result's lists, from 1, in place of the main one
	Pages int `json:"pages,omitempty"` // follow the list for up to this many
}

// An ItemsResult is what the items command prints, with its age.
type ItemsResult struct {
	items.Result
	Stamp
}

// Items reads a list. With Pages it is paced and obeys robots.txt.
func (s *Service) Items(ctx context.Context, request ItemsRequest) (*ItemsResult, error) {
	loader := s.config.Loader
	switch {
	case request.List < 0 || request.Pages < 0 || request.Pages > MaxPages:
		return nil, Invalid("list and pages count from 1, and pages goes up to %d", MaxPages)
	case request.Pages > 1 && request.URL == "":
		return nil, Invalid("pages follows links, so it needs url")
	case request.Pages > 1:
		loader = s.config.Crawler
	}
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return nil, err
	}
	defer done()
	v, err := s.visit(ctx, loader, request.Page)
	if err != nil {
		return nil, err
	}
	defer v.close()
	walker, options := items.NewWalker(v.Loader), items.Options{List: request.List}
	walker.Loader, walker.Delay = v, s.config.Delay
	var result *items.Result
	if request.Pages > 1 {
		result, err = walker.Collect(ctx, v.address, options, request.Pages)
	} else {
		result, err = walker.At(ctx, v.address, options)
	}
	if errors.Is(err, items.ErrNoSuchList) {
		return nil, Invalid("%w", err)
	}
	result.Source = v.shown()
	return &ItemsResult{*result, v.stamp()}, nil
}

// A Verdict says whether a page's content was read.
type Verdict struct {
	Source string      `json:"source,omitempty"`
	Status page.Status `json:"status"`
	Error  string      `json:"error,omitempty"`
	Stamp
}

// A MarkdownRequest asks for a page's main content.
type MarkdownRequest struct {
	Page
	markdown.Options
}

// A MarkdownResult is what the markdown command prints as JSON, with its age.
type MarkdownResult struct {
	Verdict
	markdown.Result
}

// Markdown returns a page's content as markdown or text.
func (s *Service) Markdown(ctx context.Context, request MarkdownRequest) (*MarkdownResult, error) {
	if err := request.Validate(); err != nil {
		return nil, Invalid("%w", err)
	}
	var result MarkdownResult
	err := s.withContent(ctx, request.Page, &result.Verdict, func(p *page.Page) (err error) {
		result.Result, err = markdown.Convert(p, request.Options)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}

// An AskRequest asks for the block of a page that answers a question.
type AskRequest struct {
	Page
	Question string `json:"question"`
}

// An AskResult is what the ask command prints, with its age.
type AskResult struct {
	Verdict
	markdown.Answer
}

// Ask answers a question in the page's own words.
func (s *Service) Ask(ctx context.Context, request AskRequest) (*AskResult, error) {
	if request.Question == "" {
		return nil, Invalid("question is missing; ask in plain words")
	}
	var result AskResult
	err := s.withContent(ctx, request.Page, &result.Verdict, func(p *page.Page) (err error) {
		result.Answer, err = markdown.Ask(p, request.Question)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}

// withContent calls use with the parsed page. What is the page's fault goes into the verdict.
func (s *Service) withContent(ctx context.Context, which Page, verdict *Verdict, use func(*page.Page) error) error {
	ctx, done, err := s.admit(ctx, s.requests)
	if err != nil {
		return err
	}
	defer done()
	v, err := s.visit(ctx, s.config.Loader, which)
	if err != nil {
		return err
	}
	defer v.close()
	p, status, err := v.parse(ctx)
	if err == nil {
		err = use(p)
	}
	if errors.Is(err, markdown.ErrOptions) {
		return Invalid("%w", err)
	}
	*verdict = Verdict{Source: v.shown(), Status: status, Stamp: v.stamp()}
	if err != nil {
		if verdict.Error = err.Error(); status == page.OK {
			verdict.Status = page.Error
		}
	}
	return nil
}
