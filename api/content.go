package api

import (
	"context"
	"errors"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
)

// maxPages is the most pages of a list that one request follows.
const maxPages = 50

// An ItemsRequest asks for a page's main list.
type ItemsRequest struct {
	Page
	List  int `json:"list,omitempty"`  // one of the result's lists, from 1, in place of the main one
	Pages int `json:"pages,omitempty"` // follow the list for up to this many
	// Wanted, if given, are the columns to read in each row, in place of the usual ones.
	Wanted
}

// An ItemsResult is what the items command prints, with its age.
type ItemsResult struct {
	items.Result
	FinalURL string `json:"final_url,omitempty"` // of the first page, after a redirect
	Stamp
}

// Items reads a list. With Pages it is paced and obeys robots.txt.
func (s *Service) Items(ctx context.Context, request ItemsRequest) (*ItemsResult, error) {
	var result ItemsResult
	err := s.withWalker(ctx, request, func(ctx context.Context, v *visit, walker items.Walker) (err error) {
		var list *items.Result
		options := items.Options{List: request.List}
		if request.Pages > 1 {
			list, err = walker.Collect(ctx, v.address, options, request.Pages)
		} else {
			list, err = walker.At(ctx, v.address, options)
		}
		list.Source, list.Error = v.shown(), page.Masked(list.Error)
		result = ItemsResult{*list, v.final, v.stamp()}
		if errors.Is(err, items.ErrNoSuchList) {
			return err
		}
		return nil // the result holds any other error
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}

// WalkItems is [Service.Items] for a caller who takes each page as it is read, as in [items.Walker.Walk].
func (s *Service) WalkItems(
	ctx context.Context, request ItemsRequest, emit func(*items.Result) error,
) (items.Stop, error) {
	stop := items.Failed
	err := s.withWalker(ctx, request, func(ctx context.Context, v *visit, walker items.Walker) (err error) {
		stop, err = walker.Walk(ctx, v.address, items.Options{List: request.List}, max(request.Pages, 1), emit)
		return err
	})
	return stop, err
}

func (s *Service) withWalker(
	ctx context.Context, request ItemsRequest, walk func(context.Context, *visit, items.Walker) error,
) error {
	loader := s.config.Loader
	switch {
	case request.List < 0 || request.Pages < 0 || request.Pages > maxPages && !s.config.Local:
		return Invalid("list and pages count from 1, and pages goes up to %d", maxPages)
	case request.Pages > 1 && request.URL == "":
		return Invalid("pages follows links, so it needs url")
	case request.Pages > 1:
		loader = s.config.Crawler
	}
	want, err := request.Parse()
	if request.Given() && err != nil {
		return err
	}
	return s.withVisit(ctx, loader, request.Page, func(ctx context.Context, v *visit) error {
		walker := items.NewWalker(v.Loader)
		walker.Loader, walker.Delay, walker.Want, walker.Reader = v, s.config.Delay, want, s.config.Reader
		err := walk(ctx, v, walker)
		if errors.Is(err, items.ErrNoSuchList) {
			return Invalid("%w", err)
		}
		return err
	})
}

// A MarkdownRequest asks for a page's main content.
type MarkdownRequest struct {
	Page
	markdown.Options
}

// A MarkdownResult is what the markdown command prints as JSON, with its age.
type MarkdownResult struct {
	Receipt
	markdown.Result
}

// Markdown returns a page's content as markdown or text.
func (s *Service) Markdown(ctx context.Context, request MarkdownRequest) (*MarkdownResult, error) {
	if err := request.Validate(); err != nil {
		return nil, Invalid("%w", err)
	}
	var result MarkdownResult
	err := s.withContent(ctx, request.Page, &result.Receipt, func(p *page.Page) (err error) {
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
	Receipt
	markdown.Answer
}

// Ask answers a question in the page's own words.
func (s *Service) Ask(ctx context.Context, request AskRequest) (*AskResult, error) {
	if request.Question == "" {
		return nil, Invalid("question is missing; ask in plain words")
	}
	var result AskResult
	err := s.withContent(ctx, request.Page, &result.Receipt, func(p *page.Page) (err error) {
		result.Answer, err = markdown.Ask(p, request.Question)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &result, nil
}

// withContent calls use with the parsed page. What is the page's fault goes into the receipt.
func (s *Service) withContent(ctx context.Context, which Page, receipt *Receipt, use func(*page.Page) error) error {
	return s.withVisit(ctx, s.config.Loader, which, func(ctx context.Context, v *visit) error {
		p, status, err := v.parse(ctx)
		if err == nil {
			err = use(p)
		}
		if errors.Is(err, markdown.ErrOptions) {
			return Invalid("%w", err)
		}
		*receipt = v.receipt(status, err)
		return nil
	})
}
