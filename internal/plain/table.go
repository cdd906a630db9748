package plain

import (
	"encoding/csv"
	"strings"
)

// Table returns a reader of CSV as spreadsheets and people write it: rows differ in length, and cells are padded.
func Table(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	return reader
}

// Sniff returns the first of the usual delimiters that fits. Those that are rare within a cell come first.
func Sniff(fits func(delimiter rune) bool) (delimiter rune, found bool) {
	for _, delimiter := range "\t;,|" {
		if fits(delimiter) {
			return delimiter, true
		}
	}
	return 0, false
}
