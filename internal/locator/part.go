package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/pairs"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// The forms that take some of an element's children, for a long text or for pairs.
const (
	// Section is what follows a title, up to the next of its rank. Without a label, the title is the first child.
	Section Form = "section"
	// Prose runs from the first paragraph to the last.
	Prose Form = "prose"
)

// IsPart reports whether a kind is read from a whole part of a page, and not out of a short text.
func IsPart(kind types.Kind) bool { return kind == types.Markdown || kind == types.Pairs }

// A Stretch is the nodes that a rule reads for one of its matches.
type Stretch struct {
	Match *html.Node
	Nodes []*html.Node
}

// Stretches returns each part that the picked matches stand for. The blocks of
// one [SplitText] make one part, where the selector matched them all.
func (r *Rule) Stretches(picked, matched []*html.Node, c Context) (stretches []Stretch) {
	if r.Join && c.InRow && len(picked) > 0 {
		return []Stretch{{picked[0], picked}}
	}
	joined := map[*html.Node]bool{}
	for _, n := range picked {
		if joined[n] {
			continue
		}
		nodes := r.Slice.Cut(n)
		if text := r.splitTextAt(n, matched, c); text != nil {
			nodes = text.Nodes
			for _, block := range text.Blocks {
				joined[block.Node] = true
			}
		}
		stretches = append(stretches, Stretch{n, nodes})
	}
	return stretches
}

// mayJoin reports whether some matches could be the blocks of one text.
func (r *Rule) mayJoin(matched []*html.Node, c Context) bool {
	return c.Kind == types.Markdown && r.Slice == nil && !c.Many && !c.InRow && len(matched) > 1
}

func (r *Rule) splitTextAt(n *html.Node, matched []*html.Node, c Context) *SplitText {
	if !r.mayJoin(matched, c) {
		return nil
	}
	text := SplitTextFrom(c.Page, c.Page.Element(n))
	if text == nil || !slices.Contains(matched, text.Blocks[1].Node) {
		return nil
	}
	return text
}

func (r *Rule) readParts(picked, matched []*html.Node, c Context) (readings []Reading, failure error) {
	if c.Page == nil && r.mayJoin(matched, c) {
		return nil, ErrNeedsPage
	}
	for _, stretch := range r.Stretches(picked, matched, c) {
		value, err := readPart(stretch.Nodes, c)
		switch {
		case err != nil:
			failure = err
		case len(readings) > 0 && !c.Many && !readings[0].Value.Equal(value):
			return nil, types.ErrAmbiguous
		default:
			readings = append(readings, Reading{Text: value.Text, Value: value, Node: stretch.Match})
		}
	}
	return readings, failure
}

func readPart(nodes []*html.Node, c Context) (types.Value, error) {
	if len(nodes) == 0 {
		return types.Value{}, ErrAbsent
	}
	if c.Kind == types.Markdown && jsontree.IsString(nodes[0]) {
		text := strings.TrimSpace(jsontree.Text(nodes[0]))
		if !strings.HasPrefix(text, "<") && text != "" {
			return types.Value{Kind: types.Markdown, Text: text}, nil // it is plain text or markdown already
		}
		nodes, _ = html.ParseFragment(strings.NewReader(text), &html.Node{Type: html.ElementNode, Data: "x"})
	}
	fragment := page.Fragment(nodes, c.Locale.Base)
	if c.Kind == types.Pairs {
		if value, found := pairs.Of(fragment); found {
			return value, nil
		}
	} else if text, err := c.Markdown(unfolded(fragment)); err == nil {
		return types.Value{Kind: types.Markdown, Text: text}, nil
	}
	return types.Value{}, ErrAbsent
}

// Cut returns the nodes that a slice takes of an element. s may be nil.
func (s *Slice) Cut(holder *html.Node) []*html.Node {
	switch {
	case s == nil:
		return []*html.Node{holder}
	case s.Form == Prose:
		return proseOf(holder)
	}
	for child := range holder.ChildNodes() {
		title := TitleOf(child)
		if title != "" && (s.Label == "" || title == s.Label) {
			return SectionAfter(child)
		}
		if s.Label == "" && page.Shows(child) && holdsText(child, 0) {
			break
		}
	}
	return nil
}

// proseOf returns the children from the first that is a paragraph to the last that is one, or a list.
func proseOf(holder *html.Node) []*html.Node {
	children := slices.Collect(holder.ChildNodes())
	first, last := -1, -1
	for i, n := range children {
		isProse := isParagraph(n)
		if isProse && first < 0 {
			first = i
		}
		if isProse || (n.DataAtom == atom.Ul || n.DataAtom == atom.Ol) && len(n.Attr) == 0 || IsRemainder(n) {
			last = i
		}
	}
	if first < 0 {
		return nil
	}
	if remainder := RemainderEnding(children[last]); remainder != nil { // its button shows what it is
		last = max(last, slices.Index(children, moreButtonOf(remainder)))
	}
	return children[first : last+1]
}

func isParagraph(n *html.Node) bool {
	const shortest = 30
	return (n.DataAtom == atom.P || n.Type == html.TextNode) && holdsText(n, shortest)
}

// holdsText reports whether n has more than so many bytes of text, and stops looking when it does.
func holdsText(n *html.Node, least int) bool {
	if n.Type == html.TextNode {
		return len(strings.TrimSpace(n.Data)) > least
	}
	for d := range n.Descendants() {
		if d.Type == html.TextNode && page.Shows(d.Parent) {
			least -= len(strings.TrimSpace(d.Data))
			if least < 0 {
				return true
			}
		}
	}
	return false
}

// TitleOf returns the words of a node that is a heading or looks like one, without numbers, or else "".
func TitleOf(n *html.Node) string {
	const longest = 120
	if n.Type != html.ElementNode || !page.Shows(n) || holdsText(n, longest) {
		return ""
	}
	text := page.Text(n)
	for inner := n; inner != nil; inner = firstWithText(inner) {
		standsOut := slices.Contains([]atom.Atom{atom.B, atom.Strong, atom.Summary, atom.Legend}, inner.DataAtom)
		isNamed := measure.HoldsAny(strings.ToLower(page.Attr(inner, "class")), "title", "head")
		isTitle := rankOf(inner) > 0 || standsOut || isNamed
		if isTitle && 2*len(page.Text(inner)) > len(text) {
			return strings.Join(plainWords(text), " ")
		}
	}
	return ""
}

func firstWithText(n *html.Node) *html.Node {
	for child := range n.ChildNodes() {
		if page.Shows(child) && holdsText(child, 0) {
			return child
		}
	}
	return nil
}

func rankOf(n *html.Node) int {
	return 1 + slices.Index([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}, n.DataAtom)
}

// openingRank returns the rank of the heading that n's text begins with, or 0.
func openingRank(n *html.Node) int {
	const mostLevels = 4
	for level := 0; n != nil && level < mostLevels; n, level = firstWithText(n), level+1 {
		if rank := rankOf(n); rank > 0 {
			return rank
		}
	}
	return 0
}

// SectionAfter returns the siblings that follow a title, up to one that opens another section.
func SectionAfter(title *html.Node) (nodes []*html.Node) {
	own := openingRank(title)
	for n := title.NextSibling; n != nil; n = n.NextSibling {
		rank := openingRank(n)
		if rank > 0 && rank <= own || own == 0 && (rankOf(n) > 0 || isBuiltAlike(n, title) && TitleOf(n) != "") {
			break
		}
		nodes = append(nodes, n)
	}
	return nodes
}
