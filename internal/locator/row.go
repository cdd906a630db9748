package locator

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Rows returns the parts of each row: its node and up to span sibling elements
// after it, stopping at the next row.
func Rows(matches []*html.Node, span int) [][]*html.Node {
	rows := make([][]*html.Node, len(matches))
	for i, n := range matches {
		rows[i] = matches[i : i+1 : i+1]
		var nextRow *html.Node
		if i+1 < len(matches) {
			nextRow = matches[i+1]
		}
		for next := n.NextSibling; next != nil && next != nextRow && len(rows[i]) <= span; next = next.NextSibling {
			if next.Type == html.ElementNode {
				rows[i] = append(rows[i], next)
			}
		}
	}
	return rows
}

// Nodes returns the node of each element.
func Nodes(elements []*page.Element) []*html.Node {
	nodes := make([]*html.Node, len(elements))
	for i, e := range elements {
		nodes[i] = e.Node
	}
	return nodes
}

// MatchesIn returns what the rule's selector matches within the parts of one row.
func (r *Rule) MatchesIn(parts []*html.Node) (matches []*html.Node, err error) {
	query, err := r.Query()
	if err != nil || isSelf(r.Selector) {
		return parts[:1], err
	}
	for i, part := range parts {
		if i > 0 && query.Selector.Match(part) {
			matches = append(matches, part)
		}
		matches = append(matches, query.Selector.All(part)...)
	}
	return matches, nil
}

// ReadRow reads the rule within the parts of one row. The first match counts, passing
// over prices that are struck out, or all of them where many are wanted.
func (r *Rule) ReadRow(parts []*html.Node, c Context) ([]Reading, error) {
	matches, err := r.MatchesIn(parts)
	if err != nil {
		return nil, err
	}
	if !r.Struck {
		matches = slices.DeleteFunc(slices.Clone(matches), func(n *html.Node) bool {
			return c.Kind == types.Money && (page.IsStruck(n) || page.IsStruck(n.Parent) || isAllStruck(n))
		})
	}
	if !c.Many {
		matches = matches[:min(len(matches), 1)]
	}
	c.InRow = true
	return r.Read(matches, c)
}
