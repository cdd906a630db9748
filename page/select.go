package page

import (
	"fmt"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// MaxSelectorSteps limits combinators: a failing chain of them takes
// exponential time on deeply nested pages.
const MaxSelectorSteps = 6

// A Selector is compiled CSS, with the attribute to read if it ends in "@name".
type Selector struct {
	CSS, Attr string
	matcher   cascadia.SelectorGroup
}

// Compile checks a selector such as "#buybox .price" or "a.next@href".
func Compile(text string) (*Selector, error) {
	s := &Selector{CSS: strings.TrimSpace(text)}
	if at := strings.LastIndexByte(s.CSS, '@'); at > 0 && s.CSS[at-1] != '\\' && !strings.ContainsAny(s.CSS[at:], `]"') `) {
		s.CSS, s.Attr = strings.TrimSpace(s.CSS[:at]), strings.ToLower(s.CSS[at+1:])
	}
	var err error
	if s.matcher, err = cascadia.ParseGroup(s.CSS); err != nil {
		return nil, fmt.Errorf("invalid selector %q: %w; write CSS such as \"#buybox .price\" or \"a.next@href\", without :is, :where or :scope", text, err)
	}
	for _, part := range s.matcher {
		printed := part.String()
		if steps := strings.Count(printed, "   ") + strings.Count(printed, " ~ "); steps > MaxSelectorSteps {
			return nil, fmt.Errorf("selector %q has %d descendant steps, over the limit of %d; drop some, or join them with >", text, steps, MaxSelectorSteps)
		}
	}
	return s, nil
}

// String returns the selector as [Compile] takes it.
func (s *Selector) String() string {
	if s.Attr == "" {
		return s.CSS
	}
	return s.CSS + "@" + s.Attr
}

// Match reports whether the selector matches n.
func (s *Selector) Match(n *html.Node) bool { return s.matcher.Match(n) }

// All returns the matches below root in document order.
func (s *Selector) All(root *html.Node) []*html.Node { return cascadia.QueryAll(root, s.matcher) }

// Value returns what the selector reads from a node that it matched: the
// attribute, the source of a script, or the visible text.
func (s *Selector) Value(n *html.Node) string {
	switch {
	case s.Attr != "":
		return strings.TrimSpace(Attr(n, s.Attr))
	case n.Data == "script":
		return RawText(n)
	}
	return Text(n)
}

// A Query is one selector to run on a source.
type Query struct {
	Selector *Selector
	// Around is how many ancestors of each match must be whole too, for a caller
	// that reads a label beside the match.
	Around int
}

// Select returns the matches of each query in document order. Each has the
// subtree, and the ancestors with their attributes, that it has in the parsed
// page; the rest of the tree may be absent. fast reports, for each query,
// that it was answered without the full parse.
func (s *Source) Select(queries []Query) (matches [][]*html.Node, fast []bool, err error) {
	p, err := s.Parse()
	if err != nil {
		return nil, nil, err
	}
	matches = make([][]*html.Node, len(queries))
	for i, query := range queries {
		matches[i] = query.Selector.All(p.Root)
	}
	return matches, make([]bool, len(queries)), nil
}

// A Head is what every reread needs to know of a page, whatever it selects.
type Head struct {
	Lang    string // of the html element
	Title   string
	Heading string // the text of the first h1
	Base    string // the href of the first base element that has one
}

// Head returns the same whether or not the page has been parsed.
func (s *Source) Head() (Head, error) {
	p, err := s.Parse()
	if err != nil {
		return Head{}, err
	}
	head, headed := Head{Lang: p.Lang, Title: p.Title}, false
	for _, e := range p.Elements {
		if e.HeadingLevel() == 1 && !headed {
			head.Heading, headed = e.Text, true
		}
		if e.Node.Data == "base" && head.Base == "" {
			head.Base = e.Attr("href")
		}
	}
	return head, nil
}
