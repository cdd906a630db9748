package crawl

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

const (
	linkField = "link"
	nextLink  = `[rel~="next"]@href`
	// mostPresses bounds the presses of "load more", and the scrolls, on one list.
	mostPresses = 200
)

var (
	errTurned = errors.New("the list goes on by a link")
	errNoRows = errors.New("the page has no main list whose rows link to pages; " +
		"start from a list or a sitemap, or read this page itself with a depth of 0")
)

// A RowPattern is what the first page of a list showed, with which its next pages are read without a model.
type RowPattern struct {
	// Recipe says what the rows are like.
	Recipe *read.Recipe `json:"recipe"`
	// Links, if set, selects the link of each row, and a full page has so many Rows.
	Links string `json:"links,omitempty"`
	Rows  int    `json:"rows,omitempty"`
	// Marked says that the link to the next page is the one with rel="next".
	Marked bool `json:"marked,omitempty"`
}

// list gathers the links of a list's rows, and that to its next page.
func (v *visit) list(ctx context.Context) error {
	source, err := v.load(ctx, v.NeedsBrowser())
	if err != nil {
		return err
	}
	status, err := source.Status()
	if err != nil {
		return err
	} else if status != page.OK {
		v.Unread = &Unread{status, source.Trouble(status)}
		return nil
	}
	var links []string
	var next string
	if v.Pattern == nil {
		links, next, err = v.firstPage(ctx)
	} else {
		links, next, err = v.laterPage(source)
	}
	for _, link := range links {
		if led := v.leadTo(ctx, link); led != "" {
			v.Links = append(v.Links, led)
		}
	}
	if len(links) > 0 {
		v.Next, v.Marks = v.leadTo(ctx, next), []uint64{hashOf(links...)}
	}
	return err
}

func (v *visit) leadTo(ctx context.Context, link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return v.lead(ctx, v.arrived.URL, u)
}

// firstPage also has a browser show the rest of a list that has no link to a next page.
func (v *visit) firstPage(ctx context.Context) (links []string, next string, err error) {
	walker := v.visitor.Walker
	walker.Loader = v.keeper
	if body := v.arrived.Body; body != nil && page.Index(body, "<script") < 0 && page.Index(body, "<SCRIPT") < 0 {
		walker.Render, walker.Expander = false, nil
	}
	_, err = walker.Walk(ctx, v.Address, items.Options{}, mostPresses, func(result *items.Result) error {
		links = append(links, linksOf(result)...)
		if v.Found == nil && result.Recipe != nil {
			v.Found = v.patternOf(ctx, result)
		}
		if result.Next == nil {
			return nil
		}
		next = *result.Next
		return errTurned
	})
	switch {
	case err != nil && !errors.Is(err, errTurned):
		return nil, "", err
	case len(links) == 0 && v.Start:
		return nil, "", errNoRows
	case len(links) == 0:
		v.Dropped, v.source = NoList, v.arrived
	}
	return links, next, nil
}

func linksOf(result *items.Result) (links []string) {
	for _, item := range result.Items {
		if item.Link != "" {
			links = append(links, item.Link)
		}
	}
	return links
}

// patternOf keeps only the selectors that give just what was found.
func (v *visit) patternOf(ctx context.Context, result *items.Result) *RowPattern {
	like := &read.Recipe{Row: result.Recipe.Row, Span: result.Recipe.Span, Render: result.Recipe.Render}
	pattern, links := &RowPattern{Recipe: like}, linksOf(result)
	source, err := v.keeper.Load(ctx, page.Request{Address: v.Address, Render: like.Render})
	if err != nil {
		return pattern
	}
	column := result.Selectors[linkField]
	if !strings.HasPrefix(column, "@") {
		column = " " + column
	}
	if found := selectLinks(source, like.Row+column, nextLink); len(links) > 0 && slices.Equal(found[0], links) {
		pattern.Links, pattern.Rows = like.Row+column, len(links)
		pattern.Marked = result.Next != nil && sole(found[1]) == *result.Next
	}
	return pattern
}

// selectLinks returns the addresses that each selector reads. It spares the whole parse where it can.
func selectLinks(source *page.Source, selectors ...string) [][]string {
	links, queries := make([][]string, len(selectors)), make([]page.Query, len(selectors))
	head, err := source.Head()
	for i := 0; i < len(selectors) && err == nil; i++ {
		queries[i].Selector, err = page.Compile(selectors[i])
	}
	if err != nil {
		return links
	}
	matches, _, _ := source.Select(queries) // an error gives none
	locale := types.Locale{Base: page.ResolveBase(source.URL, head.Base)}
	for i, nodes := range matches {
		for _, n := range nodes {
			if link, err := types.Parse(types.URL, queries[i].Selector.Value(n), locale); err == nil {
				links[i] = append(links[i], link.Text)
			}
		}
	}
	return links
}

// sole returns the one address that all links have, or "".
func sole(links []string) string {
	if len(slices.Compact(links)) != 1 {
		return ""
	}
	return links[0]
}

// laterPage looks for the list afresh only where the pattern gives more or fewer rows than the first page had.
func (v *visit) laterPage(source *page.Source) (links []string, next string, err error) {
	found := selectLinks(source, v.Pattern.Links, nextLink)
	links, next = found[0], sole(found[1])
	isFull := v.Pattern.Rows > 0 && len(links) == v.Pattern.Rows
	if isFull && v.Pattern.Marked && next != "" {
		return links, next, nil
	}
	p, err := source.Parse()
	if err != nil {
		return nil, "", err
	}
	if !isFull {
		result, err := items.Find(p, items.Options{Like: v.Pattern.Recipe})
		if err != nil {
			return nil, "", err
		}
		links = linksOf(result)
	}
	if u := pager.Next(p); u != nil {
		return links, u.String(), nil
	}
	return links, "", nil
}
