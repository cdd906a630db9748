package pairs

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Where the markup does not say which text is the label, the look of the texts must.

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// looksLikeLabel reports whether a text is a few words that could name something, and are no yes or no.
func looksLikeLabel(text string) bool {
	const mostWords = 5
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) || len(text) > longestLabel || strings.Count(text, " ") >= mostWords {
		return false
	}
	return !hasDigit(text) && !strings.ContainsAny(text, "\n:") && !isYesOrNo(text)
}

func isYesOrNo(text string) bool {
	_, err := types.Parse(types.Boolean, text, types.Locale{})
	return err == nil && strings.Count(text, " ") <= 1
}

// takeTurns reports whether cells that are built alike read as a label, its value, another label and so on.
func takeTurns(cells []*page.Element) bool {
	if len(cells) < 4 || len(cells)%2 != 0 {
		return false
	}
	labels, plainValues := map[string]bool{}, 0
	for pair := range slices.Chunk(cells, 2) {
		label, value := pair[0].Text, pair[1].Text
		if label == "" && value == "" {
			continue
		}
		if !looksLikeLabel(label) || labels[label] {
			return false
		}
		labels[label] = true
		if hasDigit(value) || isYesOrNo(value) {
			plainValues++
		}
	}
	return len(labels) > 1 && 2*plainValues >= len(labels)
}

// isGrid reports whether the children of e, the empty ones too, are labels and values in turn.
func isGrid(e *page.Element) bool {
	isOdd := func(cell *page.Element) bool {
		tag := cell.Node.DataAtom
		return tag != atom.Div && tag != atom.Span || !isShortLine(cell) || strings.Contains(cell.Text, ": ") ||
			page.IsHidden(cell.Node) || len(cell.Children) > 1
	}
	return !slices.ContainsFunc(e.Children, isOdd) && takeTurns(e.Children)
}

// isFolded reports whether the rows of a table with no marked labels each hold several pairs.
func isFolded(rows [][]*page.Element) bool {
	isOdd := func(cells []*page.Element) bool { return len(cells)%2 != 0 }
	return len(rows) > 0 && len(rows[0]) >= 4 && !slices.ContainsFunc(rows, isOdd) &&
		takeTurns(slices.Concat(rows...)) && !areRecords(rows)
}

// areRecords reports whether the last rows have the same units in their second and fourth columns.
func areRecords(rows [][]*page.Element) bool {
	last := measure.Last(rows, 2)
	if len(last) < 2 || len(last[0]) < 4 || len(last[1]) < 4 {
		return false
	}
	unit := func(cell *page.Element) string { return strings.Trim(cell.Text, "0123456789., ") }
	return unit(last[0][1]) == unit(last[1][1]) && unit(last[0][3]) == unit(last[1][3])
}

var (
	quantity = pattern.Lazy(`^[\p{Sc}~≈<>+−-]? ?\d[^:]*$`)
	// A place in an order or a year is a label, although it begins with a digit.
	ordinal = pattern.Lazy(`^(\d+(st|nd|rd|th)\b|(1[89]|20)\d\d$|\d+[.)]$|0\d$)`)
)

// tilesIn returns the pairs of siblings that each show a value and then its label, or else nil.
func (f *finder) tilesIn(siblings []*page.Element) (tiles []Pair) {
	values, counted := 0, 0
	for i, tile := range siblings {
		value := openingOf(tile)
		if value == nil || tile.Node.Data != siblings[0].Node.Data {
			return nil
		}
		label := strings.TrimSpace(f.All[value.End:tile.End])
		if !looksLikeLabel(label) {
			return nil
		}
		if isNamedValue(value) || quantity().MatchString(value.Text) && !ordinal().MatchString(value.Text) {
			values++
		}
		if len(value.Text) == 1 && int(value.Text[0]-'1') == i {
			counted++
		}
		tiles = append(tiles, Pair{types.Pair{Label: label, Text: value.Text}, tile.Start, tile.End, false})
	}
	if len(tiles) < 2 || 2*values <= len(tiles) || counted == len(tiles) {
		return nil
	}
	return tiles
}

// openingOf returns the outermost element that holds the first words of a tile and not all, unless it is a term.
func openingOf(tile *page.Element) *page.Element {
	for _, child := range tile.Children {
		switch {
		case child.Text == "" || child.Start != tile.Start:
		case child.End == tile.End:
			return openingOf(child)
		case isShortLine(child) && !isTerm(child) && !strings.HasSuffix(child.Text, ":"):
			return child
		}
	}
	return nil
}

func isNamedValue(e *page.Element) bool {
	return e.Node.DataAtom == atom.Dd || slices.ContainsFunc(e.Classes, func(class string) bool {
		return strings.HasSuffix(strings.ToLower(class), "value")
	})
}
