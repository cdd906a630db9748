package lists

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
)

// isVariant reports whether e, which stands before row next, is a row in another state, as a sold-out card with
// no price or picture is. It is a sibling of the rows, has their kind of title, and leads to their kind of page.
func (s *survey) isVariant(e *page.Element, l List, next int) bool {
	row := l.Rows[max(next-1, 0)]
	if next < len(l.Rows) && l.Rows[next].Parent == e.Parent {
		row = l.Rows[next]
	}
	if l.Span > 0 || e.Parent != row.Parent || e.Node.Data != row.Node.Data || e.Hidden != row.Hidden ||
		!s.mayBeRow(e) || s.of(e).links > s.of(row).links+1 {
		return false
	}
	own, other := s.titleLink(e), s.titleLink(row)
	if own == nil || other == nil || own.Attr("href") == other.Attr("href") || formOf(own) != formOf(other) {
		return false
	}
	return s.of(own).path == s.of(other).path && classLikeness(own, other) >= 0.5 &&
		min(s.of(e).headings, 1) == min(s.of(row).headings, 1)
}

// titleLink returns the first link in e that has text, or nil.
func (s *survey) titleLink(e *page.Element) *page.Element {
	inside := s.page.Subtree(e)
	at := slices.IndexFunc(inside, func(e *page.Element) bool { return e.Text != "" && IsLink(e) })
	if at < 0 {
		return nil
	}
	return inside[at]
}

// A form is what the addresses of one kind of page share.
type form struct {
	host, folder, parameter string
	depth                   int
}

func formOf(link *page.Element) form {
	address, err := url.Parse(strings.TrimSpace(link.Attr("href")))
	if err != nil {
		return form{}
	}
	names := strings.Split(strings.Trim(address.Path, "/"), "/")
	f := form{host: address.Host, depth: len(names)}
	if len(names) > 1 {
		f.folder = names[0]
	} else {
		f.parameter, _, _ = strings.Cut(address.RawQuery, "=")
	}
	return f
}
