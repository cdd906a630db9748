package page

import (
	"fmt"
	"strings"
	"sync"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/page/internal/scan"
)

// MaxSelectorSteps limits combinators: a failing chain of them takes
// exponential time on deeply nested pages.
const MaxSelectorSteps = 6

// An excerpt over this size and half the page saves too little: the full parse
// is kept for later calls.
const smallExcerpt = 64 << 10

// A Selector is compiled CSS, with the attribute to read if it ends in "@name", or a JSON path.
type Selector struct {
	CSS, Attr string
	matcher   cascadia.SelectorGroup
	path      *jsontree.Path
	pattern   func() *scan.Pattern // gives nil for a form that needs the whole page
}

// Compile checks a selector such as "#buybox .price", "a.next@href" or "$.offer.price".
func Compile(text string) (*Selector, error) {
	s := &Selector{CSS: strings.TrimSpace(text)}
	if jsontree.IsPath(s.CSS) {
		return compilePath(s.CSS)
	}
	at := strings.LastIndexByte(s.CSS, '@')
	if at > 0 && s.CSS[at-1] != '\\' && !strings.ContainsAny(s.CSS[at:], `]"') `) {
		s.CSS, s.Attr = strings.TrimSpace(s.CSS[:at]), strings.ToLower(s.CSS[at+1:])
	}
	var err error
	s.matcher, err = cascadia.ParseGroup(s.CSS)
	if err != nil {
		const advice = `write CSS such as "#buybox .price" or "a.next@href", without :is, :where or :scope`
		return nil, fmt.Errorf("invalid selector %q: %w; %s", text, err, advice)
	}
	for _, part := range s.matcher {
		printed := part.String()
		if steps := strings.Count(printed, "   ") + strings.Count(printed, " ~ "); steps > MaxSelectorSteps {
			const advice = "drop some, or join them with >"
			return nil, fmt.Errorf("selector %q has %d descendant steps, over the limit of %d; %s",
				text, steps, MaxSelectorSteps, advice)
		}
	}
	css := s.CSS
	s.pattern = sync.OnceValue(func() *scan.Pattern { return scan.Compile(css) })
	return s, nil
}

func compilePath(text string) (*Selector, error) {
	path, err := jsontree.Compile(text)
	if err != nil {
		return nil, fmt.Errorf(`invalid JSON path %q: %w; write it like "$.offers[0].price"`, text, err)
	}
	return &Selector{CSS: text, path: path}, nil
}

// Fast reports whether the selector's form lets [Source.Select] answer without
// the full parse. A page can still force one.
func (s *Selector) Fast() bool { return s.path == nil && s.pattern() != nil }

// Subject returns a tag, an attribute and a class that every match has, for a caller who keeps an
// index of them. Each is "" where none is known.
func (s *Selector) Subject() (tag, attribute, class string) {
	if !s.Fast() {
		return "", "", ""
	}
	return s.pattern().Subject()
}

// String returns the selector as [Compile] takes it.
func (s *Selector) String() string {
	if s.Attr == "" {
		return s.CSS
	}
	return s.CSS + "@" + s.Attr
}

// Match reports whether the selector matches n.
func (s *Selector) Match(n *html.Node) bool {
	if s.path != nil {
		return s.path.Match(n)
	}
	return s.matcher.Match(n)
}

// All returns the matches below root in document order.
func (s *Selector) All(root *html.Node) []*html.Node {
	if s.path != nil {
		return s.path.All(root)
	}
	return cascadia.QueryAll(root, sieve{s.pattern(), s.matcher})
}

// A sieve spares cascadia, which is slow to compare classes, the many nodes that the pattern rules out.
type sieve struct {
	pattern *scan.Pattern // may be nil
	matcher cascadia.SelectorGroup
}

func (s sieve) Match(n *html.Node) bool {
	return (s.pattern == nil || s.pattern.MayMatch(n)) && s.matcher.Match(n)
}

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
	root, partial, err := s.treeFor(func(outline *scan.Outline) *scan.Excerpt {
		excerpt := outline.Excerpt()
		for _, query := range queries {
			if !query.Selector.Fast() || !excerpt.Add(query.Selector.pattern(), query.Around) {
				return nil
			}
		}
		return excerpt
	})
	if outline := s.outline.Swap(nil); outline != nil {
		outline.Free()
	}
	if err != nil {
		return nil, nil, err
	}
	matches, fast = make([][]*html.Node, len(queries)), make([]bool, len(queries))
	for i, query := range queries {
		matches[i], fast[i] = query.Selector.All(root), partial
	}
	return matches, fast, nil
}

// A cutter returns the part of a page that is needed, or nil if it is not sure of it.
type cutter func(*scan.Outline) *scan.Excerpt

// treeFor parses the part that cut returns, or else the whole page.
func (s *Source) treeFor(cut cutter) (root *html.Node, partial bool, err error) {
	root = s.partialTree(cut)
	if root != nil {
		return root, true, nil
	}
	p, err := s.Parse()
	if err != nil {
		return nil, false, err
	}
	return p.Root, false, nil
}

func (s *Source) partialTree(cut cutter) *html.Node {
	if s.tree != nil || s.isJSON || s.parsed.Load() {
		return nil
	}
	outline := s.takeOutline()
	if outline == nil {
		return nil
	}
	defer s.outline.Store(outline)
	excerpt := cut(outline)
	if excerpt == nil {
		return nil
	}
	if root := excerpt.Build(); root != nil {
		return root
	}
	markup := excerpt.Markup()
	if markup.Work() > max(len(s.Body)/2, smallExcerpt) {
		return nil
	}
	root, err := markup.Parse()
	if err != nil {
		return nil
	}
	prepare(root)
	return root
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
	if head := s.head.Load(); head != nil {
		return *head, nil
	}
	root, _, err := s.treeFor((*scan.Outline).Head)
	if err != nil {
		return Head{}, err
	}
	head := headOf(root)
	s.head.Store(&head)
	return head, nil
}

func headOf(root *html.Node) (head Head) {
	headed := false
	for n := range root.Descendants() {
		switch {
		case n.Type != html.ElementNode || n.Namespace != "":
		case n.Parent == root:
			head.Lang = Attr(n, "lang")
		case n.DataAtom == atom.Title && head.Title == "":
			head.Title = Text(n)
		case n.DataAtom == atom.H1 && !headed:
			head.Heading, headed = Text(n), true
		case n.DataAtom == atom.Base && head.Base == "":
			head.Base = Attr(n, "href")
		}
	}
	return head
}
