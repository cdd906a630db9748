package types

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/plain"
)

// A Pair is a label with its text.
type Pair struct{ Label, Text string }

// NewPairs returns a value of the kind [Pairs]. A label that comes again with another text is numbered: "Type (2)".
func NewPairs(pairs []Pair) Value {
	var object bytes.Buffer
	write := func(before, text string) {
		object.WriteString(before)
		_ = plain.JSON(&object).Encode(text) // a string always encodes
		object.Truncate(object.Len() - len("\n"))
	}
	seen, counts, separator := map[Pair]bool{}, map[string]int{}, "{"
	for _, pair := range pairs {
		if seen[pair] {
			continue
		}
		seen[pair] = true
		label := pair.Label
		for counts[label] > 0 {
			counts[pair.Label]++
			label = pair.Label + " (" + strconv.Itoa(counts[pair.Label]) + ")"
		}
		counts[label]++
		write(separator, label)
		write(":", pair.Text)
		separator = ","
	}
	return Value{Kind: Pairs, Text: "{" + strings.TrimPrefix(object.String(), "{") + "}"}
}

// Pairs returns the labels and texts of a value of that kind, in page order.
func (v Value) Pairs() []Pair {
	if v.Kind != Pairs {
		return nil
	}
	return pairsIn(gjson.Parse(v.Text))
}

func pairsIn(object gjson.Result) (pairs []Pair) {
	for label, text := range object.ForEach {
		pairs = append(pairs, Pair{label.String(), text.String()})
	}
	return pairs
}

// pairsKey is the same whatever the order and the spacing.
func (v Value) pairsKey() string {
	var lines []string
	for _, pair := range v.Pairs() {
		lines = append(lines, strings.ToLower(strings.Join(strings.Fields(pair.Label+": "+pair.Text), " ")))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

var (
	linkQuery = pattern.Lazy(`(\]\([^\s?)]*)\?[^\s)]*\)`)
	// looks matches emphasis, the marks of a heading, item or quote, and the rule under a table's head.
	// Its groups are what says something all the same: code, and an escaped character.
	looks = pattern.Lazy("(?ms)(```.*?```|`[^`\n]*`)" + `|\\([[:punct:]])|\*+|</?(?:b|i|em|strong)>|` +
		`^(?:[ \t]*(?:#{1,6}|[-+>]) )+|^[ |:]*---[-|: ]*$`)
)

// markdownKey leaves out the spacing and the looks of the text, and the queries of links and pictures,
// which often change with each visit. What is struck out stays marked.
func (v Value) markdownKey() string {
	text := looks().ReplaceAllString(linkQuery().ReplaceAllString(v.Text, "$1)"), "$1$2")
	return strings.Join(strings.Fields(text), " ")
}
