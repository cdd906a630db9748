package crawl

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
)

// content converts a page and gathers its links, which a page with no text of its own may have too.
func (v *visit) content(ctx context.Context) error {
	source, err := v.load(ctx, false)
	if err != nil {
		return err
	}
	status, err := source.Status()
	mediaType := source.Header.Get("Content-Type")
	switch {
	case err != nil:
		return err
	case status == page.Login && !v.Start:
		v.Dropped = SignIn // many sites have such a link on every page, each with an address of its own
		return nil
	case status != page.OK:
		v.Unread = &Unread{status, source.Trouble(status)}
		return nil
	case !v.Start && mediaType != "" && !strings.Contains(strings.ToLower(mediaType), "html"):
		return page.ErrNotHTML
	}
	p, err := source.Parse()
	if err != nil {
		return err
	}
	if v.Follow && p.Base != nil {
		v.gatherLinks(ctx, p)
	}
	converted, err := markdown.Convert(p, v.Markdown)
	if errors.Is(err, markdown.ErrNoText) {
		v.Unread = &Unread{page.Error, err.Error()}
		return nil
	}
	v.Content = &Content{FinalURL: v.Final, Status: page.OK, Title: converted.Title, Markdown: converted.Markdown}
	if v.Follow || !v.Start {
		v.Marks = []uint64{hashOf(converted.Title, converted.Markdown)}
	}
	return err
}

func (v *visit) gatherLinks(ctx context.Context, p *page.Page) {
	seen := map[string]bool{"": true}
	for _, e := range p.Elements {
		href := targetOf(e)
		if target, fragment, _ := strings.Cut(href, "#"); strings.IndexAny(fragment, "/!") != 0 {
			href = target
		}
		if seen[href] {
			continue
		}
		seen[href] = true
		u, err := p.Base.Parse(href)
		if err != nil {
			continue
		}
		link := v.lead(ctx, p.Source.URL, u)
		if reason := reasonNotToAsk(u); link != "" && reason != "" {
			v.leave(reason, link)
		} else if link != "" {
			v.Links = append(v.Links, link)
		}
	}
}

// targetOf returns where an element leads, unless the site asks crawlers not to follow it.
func targetOf(e *page.Element) string {
	switch e.Node.DataAtom {
	case atom.A, atom.Area:
		if !slices.Contains(strings.Fields(strings.ToLower(e.Attr("rel"))), "nofollow") {
			return strings.TrimSpace(e.Attr("href"))
		}
	case atom.Frame:
		return strings.TrimSpace(e.Attr("src"))
	}
	return ""
}
