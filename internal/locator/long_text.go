package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A SplitText is one text in several blocks that are built alike, with adverts or figures between them.
type SplitText struct {
	Blocks []*page.Element
	// Nodes are the blocks with the figures.
	Nodes []*html.Node
}

// SplitTextFrom returns the text that goes on from a block, or nil where nothing interrupts one.
func SplitTextFrom(p *page.Page, first *page.Element) *SplitText {
	if !isTextBlock(first) {
		return nil
	}
	text := &SplitText{Blocks: []*page.Element{first}, Nodes: []*html.Node{first.Node}}
	var figures []*html.Node
	isInterrupted, isSplit := false, false
	for e := first.Sibling(1); e != nil; e = e.Sibling(1) {
		if isBuiltAlike(e.Node, first.Node) && isTextBlock(e) && (isInterrupted || isSplit) {
			text.Blocks, text.Nodes = append(text.Blocks, e), append(append(text.Nodes, figures...), e.Node)
			figures, isSplit = nil, true
			continue
		}
		isFigure, isForeign := interruption(p, e)
		if isFigure {
			figures = append(figures, e.Node)
		} else if !isForeign && e.Text != "" {
			break
		}
		isInterrupted = isInterrupted || isFigure || isForeign
	}
	if !isSplit {
		return nil
	}
	return text
}

// isTextBlock reports whether e is a named box that opens with a paragraph, as a card or a titled section does not.
func isTextBlock(e *page.Element) bool {
	if len(e.Classes) == 0 || e.Node.DataAtom != atom.Div && e.Node.DataAtom != atom.Section {
		return false
	}
	opening := firstWithText(e.Node)
	for opening != nil && opening.DataAtom == atom.Div {
		opening = firstWithText(opening)
	}
	return opening != nil && isParagraph(opening) && TitleOf(opening) == ""
}

// interruption reports whether e illustrates the text around it, or has nothing to do with it.
func interruption(p *page.Page, e *page.Element) (isFigure, isForeign bool) {
	places := regions.Of(p)
	isForeign = places.Named(e).Has(regions.Advert|regions.Related) || places.Own(e).Has(regions.Aside) ||
		e.Node.DataAtom == atom.Ins || e.Node.DataAtom == atom.Iframe || isOneOf(e.Text, "advertisement sponsored")
	isFramed := slices.ContainsFunc(e.Children, func(child *page.Element) bool {
		return places.Own(child).Has(regions.Figure) && child.Text == e.Text
	})
	isFigure = places.Own(e).Has(regions.Figure) || isFramed || e.Text == "" && places.Holds(e).Has(regions.Image)
	return isFigure && !isForeign, isForeign
}

var (
	offersMore = pattern.Lazy(`(?i)^\W*((read|show|see|view) (more|all|full|the (full|rest)).*|more|continue reading|` +
		`weiterlesen|mehr( \pL+)?|\pL+ (plus|la suite|más|mais|meer|mer|di più)|続きを読む|もっと見る)\W*$`)
	hidingClass = pattern.Lazy(`(^|\s)(hidden|hide|d-none|is-hidden|collapse)(\s|$)`)
)

func isMoreButton(n *html.Node) bool {
	const longest = 40
	return n.Type == html.ElementNode && !holdsText(n, longest) && offersMore().MatchString(page.Text(n))
}

// IsRemainder reports whether n is the hidden rest of a text, which "Read more" shows.
func IsRemainder(n *html.Node) bool {
	class := page.Attr(n, "class")
	if !page.IsHidden(n) && !hidingClass().MatchString(class) || page.Attr(n, "role") != "" || page.Text(n) == "" {
		return false
	}
	names := strings.ToLower(class + " " + page.Attr(n, "id"))
	if measure.HoldsAny(names, "less", "modal", "popup", "tooltip", "menu") || isControl(n) || isMoreButton(n) {
		return false
	}
	return measure.HoldsAny(names, "more", "remain") || moreButtonOf(n) != nil
}

// RemainderEnding returns the remainder that n is or ends with, or nil.
func RemainderEnding(n *html.Node) *html.Node {
	last := n.LastChild
	for last != nil && last.Type != html.ElementNode && !holdsText(last, 0) {
		last = last.PrevSibling
	}
	for _, candidate := range []*html.Node{n, last} {
		if candidate != nil && IsRemainder(candidate) {
			return candidate
		}
	}
	return nil
}

func isControl(n *html.Node) bool { return n.DataAtom == atom.A || n.DataAtom == atom.Button }

// moreButtonOf returns the "Read more" that stands next to n, or after the paragraph that n ends.
func moreButtonOf(n *html.Node) *html.Node {
	next := func(n *html.Node) *html.Node { return n.NextSibling }
	beside := []*html.Node{shownBeside(n, next), shownBeside(n, func(n *html.Node) *html.Node { return n.PrevSibling })}
	if beside[0] == nil && n.Parent != nil {
		beside[0] = shownBeside(n.Parent, next)
	}
	if at := slices.IndexFunc(beside, func(n *html.Node) bool { return n != nil && isMoreButton(n) }); at >= 0 {
		return beside[at]
	}
	return nil
}

// shownBeside returns the nearest sibling in one direction that shows text, if it is near.
func shownBeside(n *html.Node, step func(*html.Node) *html.Node) *html.Node {
	const mostSteps = 6
	for range mostSteps {
		n = step(n)
		if n == nil || page.Shows(n) && holdsText(n, 0) {
			return n
		}
	}
	return nil
}

// unfolded shows the remainders in a fragment, which it changes, and drops what then stands twice.
func unfolded(fragment *page.Page) *page.Page {
	var dropped []*html.Node
	isChanged := false
	for _, e := range fragment.Subtree(fragment.Body)[1:] {
		if IsRemainder(e.Node) {
			dropped = append(dropped, moreButtonOf(e.Node), teaserOf(e))
			e.Node.Attr, isChanged = nil, true
		} else if isSecondCopy(e) {
			dropped, isChanged = append(dropped, e.Node), true
		}
	}
	if !isChanged {
		return fragment
	}
	for _, n := range dropped {
		if n != nil && n.Parent != nil {
			n.Parent.RemoveChild(n)
		}
	}
	return page.Fragment(slices.Collect(fragment.Body.Node.ChildNodes()), fragment.Base)
}

// teaserOf returns what stands in for a remainder: an ellipsis, or its own first words.
func teaserOf(remainder *page.Element) *html.Node {
	before := remainder.Sibling(-1)
	if before != nil && isMoreButton(before.Node) {
		before = before.Sibling(-1)
	}
	if before == nil || before.Text == "" || !strings.HasPrefix(remainder.Text, strings.TrimRight(before.Text, ".… ")) {
		return nil
	}
	return before.Node
}

// isSecondCopy reports whether e repeats the block before it, for screens of another width.
func isSecondCopy(e *page.Element) bool {
	const shortest = 30
	before := e.Sibling(-1)
	return before != nil && len(e.Text) > shortest && before.Text == e.Text && !before.Hidden &&
		!slices.Equal(before.Classes, e.Classes)
}
