package prose

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
)

// A longer row lays out the page.
const longestRow = 600

// linesOf makes a line of each kept block, and one of the cells of a row.
func linesOf(layout *content.Layout, keep []bool) (lines []string) {
	var last *page.Element
	for i, b := range layout.Blocks {
		if !keep[i] {
			continue
		}
		text, cell := output.Printable(textOf(b)), cellAround(b.Owner)
		switch {
		case text == "":
			continue
		case cell == nil:
			lines = append(lines, text)
		case cell == last:
			lines[len(lines)-1] += " " + text
		case last != nil && cell.Parent == last.Parent:
			lines[len(lines)-1] += " | " + gapsBefore(cell) + text
		case strings.HasPrefix(cell.Parent.Text, cell.Text):
			lines = append(lines, gapsBefore(cell)+text)
		default:
			lines = append(lines, text)
		}
		last = cell
	}
	return slices.Clip(lines)
}

// textOf puts what is struck out between tildes, as markdown does, since it no longer holds.
func textOf(b content.Block) string {
	isStruck := func(piece content.Piece) bool { return piece.Element.Struck && piece.Text != "" }
	if !slices.ContainsFunc(b.Pieces, isStruck) {
		return b.Text
	}
	var text strings.Builder
	for _, piece := range b.Pieces {
		if piece.Spaced {
			text.WriteByte(' ')
		}
		if isStruck(piece) {
			piece.Text = "~~" + piece.Text + "~~"
		}
		text.WriteString(piece.Text)
	}
	return strings.NewReplacer("~~ ~~", " ", "~~~~", "").Replace(text.String())
}

// cellAround returns the cell of a short row that e is or stands in, or nil.
func cellAround(e *page.Element) *page.Element {
	for ; e.Parent != nil && len(e.Parent.Text) <= longestRow; e = e.Parent {
		if e.Parent.Node.DataAtom == atom.Tr {
			return e
		}
	}
	return nil
}

// gapsBefore returns a bar for each empty cell just before one, so that a value keeps its column.
// A column with an empty head is only there for looks.
func gapsBefore(cell *page.Element) (bars string) {
	row := cell.Parent
	head := row.Parent.Children[0]
	if above := row.Parent.Sibling(-1); above != nil && above.Node.DataAtom == atom.Thead && len(above.Children) > 0 {
		head = above.Children[0]
	}
	for at := cell.Position - 1; at >= 0 && row.Children[at].Text == ""; at-- {
		if len(head.Children) != len(row.Children) || head.Children[at].Text != "" {
			bars += "| "
		}
	}
	return bars
}
