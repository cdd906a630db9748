package locator

import (
	"cmp"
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
	if r.Setting != nil {
		matches, err = r.Setting.Cell.own(matches, parts, c)
	}
	switch {
	case err != nil:
		return nil, err
	case r.Join && len(matches) > 0:
		matches = ParagraphsFrom(matches[0])
	case !c.Many:
		matches = matches[:min(len(matches), 1)]
	}
	c.InRow = true
	return r.Read(matches, c)
}

// SettleInRows records the setting of what the rule reads in some rows of a parsed page.
func (r *Rule) SettleInRows(rows [][]*page.Element, c Context) {
	if c.Page.Source.IsJSON() {
		return // a key says all
	}
	nodes, values := make([][]*html.Node, len(rows)), make([]*html.Node, len(rows))
	var first []Reading
	for i, row := range rows {
		nodes[i] = Nodes(row)
		if readings, err := r.ReadRow(nodes[i], c); err == nil {
			values[i] = readings[0].Node
			if first == nil {
				first = readings
			}
		}
	}
	if first == nil {
		return
	}
	if rows[0][0].Node.Data == "tr" {
		r.Settle(first, c)
	}
	r.Setting = cmp.Or(r.Setting, &Setting{})
	r.Setting.Cell = ObserveCells(nodes, values, c)
}
