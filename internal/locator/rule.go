// Package locator writes, proves and runs the rules that read a value from a page.
//
// A [Prover] writes standard CSS. Each selector is proven with cascadia, and they
// are ranked by how they age: test ids and structured data, then written ids and
// classes, then tags, and position last. Generated names are never used. Nor does
// one rest on a tbody that the markup leaves out, or on case that a browser ignores.
//
// A [Rule] is the one copy of the value logic: finding proves a rule by running
// it, and every reread runs it again. Reading needs only the matched nodes, their
// ancestors and a few levels around them, so it works on what [page.Source.Select] returns.
package locator

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// Why a rule gives no value, beside the errors of package types.
var (
	ErrAbsent  = errors.New("nothing matches")
	ErrDrifted = errors.New("the match is no longer the same thing")
)

// A Rule is a selector with what else a reread needs.
type Rule struct {
	// Selector is standard CSS, with "@name" after it to read an attribute.
	Selector string `json:"selector,omitempty"`
	// Anchor, where set, finds the element in place of Selector, which then
	// counts positions and holds only for the page that it was found on.
	Anchor *Anchor `json:"anchor,omitempty"`
	// Path names a value in the JSON of the matched scripts.
	Path string `json:"path,omitempty"`
	// Own reads the element's text without that of its children.
	Own bool `json:"own_text,omitempty"`
	// Image reads the picture that the element shows, whichever attribute holds it.
	Image bool `json:"image,omitempty"`
	// Struck lets a column hold prices that are struck out, as former ones are.
	Struck bool `json:"struck,omitempty"`
	// Join reads all the matches as one text, as the paragraphs of a description are.
	Join bool `json:"join,omitempty"`
	// Skip leaves out the first so many matches, as the post that a thread opens with.
	Skip int `json:"skip,omitempty"`
	// Slice takes one part of the text.
	Slice       *Slice       `json:"slice,omitempty"`
	Fingerprint *Fingerprint `json:"fingerprint,omitempty"`
	Setting     *Setting     `json:"setting,omitempty"`

	compiled     *page.Selector
	compiledFrom string
}

// An Anchor picks among the matches of a selector by the words around them.
type Anchor struct {
	Selector string `json:"selector"`
	Label    string `json:"label,omitempty"`   // the text just before
	Title    string `json:"title,omitempty"`   // a line of the row or card
	Column   string `json:"column,omitempty"`  // the header above a table cell
	Section  string `json:"section,omitempty"` // the heading above
	// Headers are further headers that a table cell must have, of its row or above its column.
	Headers []string `json:"headers,omitempty"`
	// Up is how many levels above the match the label or the title stands.
	Up int `json:"up,omitempty"`
}

// A Slice names one of the [Pieces] of a text: by its label, or else as the
// Index-th of as many as there were.
type Slice struct {
	Form  Form   `json:"form,omitempty"`
	Label string `json:"label,omitempty"`
	Index int    `json:"index,omitempty"`
	Of    int    `json:"of,omitempty"`
	// Each takes every line, or every part, as a value of its own, for a list.
	Each bool `json:"each,omitempty"`
}

// Compile checks the rule's selectors. Call it before sharing the rule, so
// that they are not compiled again for each page.
func (r *Rule) Compile() (err error) {
	if r.Anchor != nil {
		if _, err := page.Compile(r.Selector); err != nil {
			return err
		}
	}
	r.compiledFrom = r.text()
	r.compiled, err = compile(r.compiledFrom)
	return err
}

func (r *Rule) text() string {
	if r.Anchor != nil {
		return r.Anchor.Selector
	}
	return r.Selector
}

func compile(text string) (*page.Selector, error) {
	if isSelf(text) {
		text = "*" + text
	}
	return page.Compile(text)
}

// isSelf reports whether a selector within a row reads the row itself.
func isSelf(selector string) bool { return selector == "" || selector[0] == '@' }

// Query returns what to select for the rule.
func (r *Rule) Query() (query page.Query, err error) {
	query.Selector = r.compiled
	if r.compiled == nil || r.compiledFrom != r.text() {
		query.Selector, err = compile(r.text())
	}
	if r.Anchor != nil {
		query.Around = r.Anchor.Up
	} else if r.Fingerprint != nil {
		query.Around = r.Fingerprint.Up
	}
	if r.Fingerprint != nil {
		query.Around = max(query.Around, r.Fingerprint.TitleUp)
	}
	if r.Setting != nil {
		query.Around = max(query.Around, r.Setting.Up, r.Setting.TableUp)
	}
	return query, err
}

// IsShown reports whether the rule was found on text that readers see.
func (r *Rule) IsShown() bool {
	return r.Path == "" && r.readsText() && (r.Fingerprint == nil || !slices.Contains(r.Fingerprint.Context, "hidden"))
}

// NeedsPage reports whether the rule reads more than [Rule.Query] gives.
func (r *Rule) NeedsPage() bool {
	return r.Anchor != nil && (cmp.Or(r.Anchor.Column, r.Anchor.Section) != "" || len(r.Anchor.Headers) > 0)
}

// Fold returns a label as rules keep it: in lower case, without the marks around it.
func Fold(label string) string { return strings.ToLower(strings.Trim(label, marks+"*#()")) }

// LabelOf returns the line of text that stands before n, looking at most up
// levels above it, and how many levels it took.
func LabelOf(n *html.Node, up int) (label string, levels int) {
	const mostSiblings = 8
	for levels = 1; levels <= up && n.Parent != nil; n, levels = n.Parent, levels+1 {
		tried := 0
		for before := n.PrevSibling; before != nil && tried < mostSiblings; before = before.PrevSibling {
			tried++
			if !page.Shows(before) {
				continue
			}
			if text := strings.Trim(page.Text(before), marks); text != "" {
				return text[strings.LastIndexByte(text, '\n')+1:], levels
			}
		}
	}
	return "", 0
}

// picks returns the matches that the anchor names.
func (a *Anchor) picks(matches []*html.Node, p *page.Page) (picked []*html.Node) {
	titled, tables := map[*html.Node]bool{}, Tables{}
	inSection := func(*html.Node) bool { return true }
	if a.Section != "" {
		inSection = section(p, a.Section)
	}
	for _, n := range matches {
		if a.Label != "" {
			if label, _ := LabelOf(n, a.Up); !isLabel(label, a.Label) {
				continue
			}
		}
		if a.Title != "" && !hasLine(ancestor(n, a.Up), a.Title, titled) || !inSection(n) {
			continue
		}
		if (a.Column != "" || len(a.Headers) > 0) && !a.heads(tables.HeadersOf(p.Element(n))) {
			continue
		}
		picked = append(picked, n)
	}
	return picked
}

// heads reports whether a cell has the anchor's headers.
func (a *Anchor) heads(cell Headers) bool {
	isColumn := func(header *page.Element) bool { return HeaderText(header) == a.Column }
	inColumn := a.Column == "" || slices.ContainsFunc(cell.Columns, isColumn)
	return inColumn && !slices.ContainsFunc(a.Headers, func(text string) bool { return !cell.Has(text) })
}

// isLabel lets "Director" become "Directors" where a page has two.
func isLabel(text, label string) bool {
	return strings.TrimSuffix(Fold(text), "s") == strings.TrimSuffix(label, "s")
}

func ancestor(n *html.Node, up int) *html.Node {
	for ; up > 0 && n.Parent != nil; up-- {
		n = n.Parent
	}
	return n
}

// hasLine reports whether a line or a text node in n is the folded title.
func hasLine(n *html.Node, title string, known map[*html.Node]bool) bool {
	has, asked := known[n]
	if asked {
		return has
	}
	for line := range strings.SplitSeq(page.Text(n), "\n") {
		has = has || Fold(line) == title
	}
	for d := range n.Descendants() {
		has = has || d.Type == html.TextNode && len(d.Data) >= len(title) && Fold(page.Text(d)) == title
	}
	known[n] = has
	return has
}

// section returns a test for standing under the first visible heading with the folded text.
func section(p *page.Page, heading string) func(*html.Node) bool {
	for _, e := range p.Elements {
		if e.HeadingLevel() > 0 && !e.Hidden && Fold(page.Line(e.Text)) == heading {
			end := SectionEnd(p, e)
			return func(n *html.Node) bool {
				at := p.Element(n).Index
				return e.Last < at && at < end
			}
		}
	}
	return func(*html.Node) bool { return false }
}

// SectionEnd returns the index of the next heading that is not below the given one.
func SectionEnd(p *page.Page, heading *page.Element) int {
	for _, e := range p.Elements[heading.Last+1:] {
		if level := e.HeadingLevel(); level > 0 && level <= heading.HeadingLevel() && !e.Hidden {
			return e.Index
		}
	}
	return len(p.Elements)
}
