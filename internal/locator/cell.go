package locator

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Cell is how a column's value stood in the rows that it was found in. Every reread holds each row to it.
type Cell struct {
	// Depth is how far below its row the value stood at most. A match that is deeper may be that of a reply.
	Depth int `json:"depth"`
	// Alike is how many siblings were built as it is, where only its place among them says what it is.
	Alike int `json:"alike,omitempty"`
	// Former says that the former price is wanted, and BesideSale that a sale price stood beside the value.
	Former     bool `json:"former,omitempty"`
	BesideSale bool `json:"beside_sale,omitempty"`
}

// ObserveCells returns how some values stand in their rows. A value may be nil.
func ObserveCells(rows [][]*html.Node, values []*html.Node, c Context) *Cell {
	cell, counts := &Cell{}, []int{}
	for i, n := range values {
		if n != nil {
			cell.Depth, counts = max(cell.Depth, len(pathUp(n, rows[i]))), append(counts, countAlike(n))
			cell.BesideSale = cell.BesideSale || c.Kind == types.Money && hasSaleBeside(n, rows[i])
		}
	}
	if len(counts) > 0 && counts[0] > 1 && slices.Min(counts) == slices.Max(counts) && !c.Many {
		cell.Alike = counts[0]
	}
	return cell
}

// pathUp returns n and the elements around it, up to a part of its row.
func pathUp(n *html.Node, row []*html.Node) (path []*html.Node) {
	for ; n != nil && !slices.Contains(row, n); n = n.Parent {
		path = append(path, n)
	}
	return path
}

// countAlike is 0 for paragraphs and the cells of a table, which their text and their headers explain.
func countAlike(n *html.Node) (count int) {
	if n.DataAtom == atom.P || n.DataAtom == atom.Td || n.DataAtom == atom.Th || n.Parent == nil {
		return 0
	}
	for sibling := range n.Parent.ChildNodes() {
		if isBuiltAlike(sibling, n) {
			count++
		}
	}
	return count
}

func isBuiltAlike(a, b *html.Node) bool {
	return a.Type == html.ElementNode && a.Data == b.Data && page.Attr(a, "class") == page.Attr(b, "class")
}

// own returns the matches that are the row's own value. cell may be nil.
func (cell *Cell) own(matches, row []*html.Node, c Context) ([]*html.Node, error) {
	if cell == nil || len(matches) == 0 {
		return matches, nil
	}
	matches = slices.DeleteFunc(slices.Clone(matches), func(n *html.Node) bool { return cell.isOfReply(n, row) })
	if c.Kind == types.Money && !cell.Former && !c.Many {
		if current := slices.DeleteFunc(slices.Clone(matches), IsNamedFormer); len(current) > 0 {
			matches = current
		}
		if len(matches) > 0 && !cell.BesideSale && hasSaleBeside(matches[0], row) {
			return nil, ErrUnsettled
		}
	}
	isPlaced := len(matches) > 0 && cell.Alike > 0 && !slices.Contains(row, matches[0])
	if isPlaced && countAlike(matches[0]) != cell.Alike {
		return nil, ErrUnsettled
	}
	return matches, nil
}

// isOfReply reports whether a match stands deeper than values did, in another row or in an answer to its own.
func (cell *Cell) isOfReply(n *html.Node, row []*html.Node) bool {
	path := pathUp(n, row)
	if len(path) <= cell.Depth {
		return false
	}
	own, _, _ := strings.Cut(page.Attr(row[0], "class"), " ")
	return slices.ContainsFunc(path[1:], func(around *html.Node) bool {
		class, _, _ := strings.Cut(page.Attr(around, "class"), " ")
		return around.Data == row[0].Data && class == own && own != "" || isNamedAs(around, replyWords())
	})
}

func wordsOf(concepts ...string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		for _, concept := range concepts {
			for _, word := range lang.Wordings(concept) {
				words[word] = true
			}
		}
		return words
	})
}

var replyWords, formerWords, saleWords = wordsOf("replies"), wordsOf("former"), wordsOf("sale", "current")

func isNamedAs(n *html.Node, words map[string]bool) bool {
	class := page.Attr(n, "class")
	return class != "" && slices.ContainsFunc(lang.Split(class), func(word string) bool { return words[word] })
}

// IsNamedFormer reports whether an element's class calls it the price before a sale.
func IsNamedFormer(n *html.Node) bool { return isNamedAs(n, formerWords()) }

// hasSaleBeside reports whether a row has another element that is named as the price to pay and holds an amount.
func hasSaleBeside(value *html.Node, row []*html.Node) bool {
	around := pathUp(value, row)
	for _, part := range row {
		for n := range part.Descendants() {
			if n.Type != html.ElementNode || !isNamedAs(n, saleWords()) || slices.Contains(around, n) {
				continue
			}
			isMarked := func(m types.Match) bool { return m.Marked }
			isInside := slices.Contains(pathUp(n, row), value)
			if !isInside && slices.ContainsFunc(types.Find(types.Money, page.Text(n), types.Locale{}), isMarked) {
				return true
			}
		}
	}
	return false
}

// ParagraphsFrom returns a paragraph with those of the same text that follow it, and the lists and listings between.
func ParagraphsFrom(first *html.Node) []*html.Node {
	run := []*html.Node{first}
	for n := first.NextSibling; n != nil; n = n.NextSibling {
		isBetween := slices.Contains([]atom.Atom{atom.Ul, atom.Ol, atom.Pre, atom.Blockquote}, n.DataAtom)
		if isBuiltAlike(n, first) || isBetween && len(n.Attr) == 0 {
			run = append(run, n)
		} else if n.Type == html.ElementNode {
			break
		}
	}
	return run
}
