package crawl

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

const (
	linkField = "link"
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
	// Recipe reads the link of each row, and a full page has so many Rows.
	Recipe *read.Recipe `json:"recipe"`
	Rows   int          `json:"rows"`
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
		links, next, err = v.laterPage(ctx, source)
	}
	for _, link := range links {
		if link = v.leadTo(ctx, link); link != "" {
			v.Links = append(v.Links, link)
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
		v.Dropped = NoList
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

// patternOf leaves Rows at 0 unless the recipe gives just the links that were found.
func (v *visit) patternOf(ctx context.Context, result *items.Result) *RowPattern {
	recipe := *result.Recipe
	isOther := func(f read.Field) bool { return f.Name != linkField }
	recipe.Fields = slices.DeleteFunc(slices.Clone(recipe.Fields), isOther)
	pattern := &RowPattern{Recipe: &recipe}
	source, err := v.keeper.Load(ctx, page.Request{Address: v.Address, Render: recipe.Render})
	if links := linksOf(result); err == nil && slices.Equal(v.rereadRows(ctx, &recipe, source), links) {
		pattern.Rows = len(links)
	}
	return pattern
}

func (v *visit) rereadRows(ctx context.Context, recipe *read.Recipe, source *page.Source) (links []string) {
	result, _ := v.reader.Extract(ctx, recipe, read.Options{NoHeal: true}, source) // an error gives no rows
	for _, row := range result.Rows {
		if link, ok := row.Typed[linkField].(types.Value); ok {
			links = append(links, link.Text)
		}
	}
	return links
}

// laterPage looks for the list afresh only where the pattern gives fewer rows than a full page has.
func (v *visit) laterPage(ctx context.Context, source *page.Source) (links []string, next string, err error) {
	p, err := source.Parse()
	if err != nil {
		return nil, "", err
	}
	if u := pager.Next(p); u != nil {
		next = u.String()
	}
	links = v.rereadRows(ctx, v.Pattern.Recipe, source)
	if v.Pattern.Rows > 0 && len(links) >= v.Pattern.Rows {
		return links, next, nil
	}
	result, err := items.Find(p, items.Options{Like: v.Pattern.Recipe})
	if err != nil {
		return nil, "", err
	}
	return linksOf(result), next, nil
}
