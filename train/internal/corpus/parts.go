package corpus

import (
	"bytes"
	"strings"

	"github.com/dowse/dowse/train/data"
	"github.com/dowse/dowse/types"
)

// A Part is a long text, a table of pairs or some rows, known by how it begins and ends.
type Part struct {
	// Type is "markdown", "pairs" or "records".
	Type   types.Kind
	Asks   []string
	Fields []Field
	Absent bool
	// First and Last hold a "text", with its "label" for pairs, or else the fields of a row.
	First, Last map[string]string
	Count       int
}

// PartCases returns this project's labels of parts.
func PartCases() ([]*Case, error) { return decodeCases(bytes.NewReader(data.Parts), "parts.jsonl") }

// Letters returns a text's words run together, so that spacing and markup do not count.
func Letters(text string) string { return strings.Join(Words(text), "") }

// IsText reports whether a long text begins and ends as the labelled one, give or take a few words.
func (p *Part) IsText(text string) bool {
	const leastSlack = 30
	text = Letters(text)
	first, last, slack := Letters(p.First["text"]), Letters(p.Last["text"]), max(leastSlack, len(text)/25)
	begins, ends := strings.Index(text, first), strings.LastIndex(text, last)
	return begins >= 0 && begins <= slack && ends >= 0 && len(text)-ends-len(last) <= slack
}

// IsPairs reports whether pairs begin and end as the labelled ones, give or take one.
func (p *Part) IsPairs(pairs []types.Pair) bool {
	holds := func(label map[string]string, some []types.Pair) bool {
		for _, pair := range some {
			hasLabel := Letters(pair.Label) == Letters(label["label"])
			if hasLabel && strings.Contains(Letters(pair.Text), Letters(label["text"])) {
				return true
			}
		}
		return false
	}
	return holds(p.First, pairs[:min(len(pairs), 2)]) && holds(p.Last, pairs[max(len(pairs)-2, 0):]) &&
		p.IsCount(len(pairs), 2)
}

// IsCount reports whether a number of rows or pairs is the labelled one, which a model counted.
func (p *Part) IsCount(count, slack int) bool {
	return max(count-p.Count, p.Count-count) <= max(slack, p.Count/8)
}

// IsRows reports whether the texts of some rows begin and end with the labelled ones.
func (p *Part) IsRows(rows []string) bool {
	holds := func(values map[string]string, row string) bool {
		row = Letters(row)
		for _, value := range values {
			if !strings.Contains(row, Letters(value)) {
				return false
			}
		}
		return true
	}
	return len(rows) > 0 && p.IsCount(len(rows), 0) && holds(p.First, rows[0]) && holds(p.Last, rows[len(rows)-1])
}
