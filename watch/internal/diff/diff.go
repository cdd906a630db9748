// Package diff says where two texts differ in what they say. Spacing, line
// breaks, case, the shape of quotes and ages such as "3 minutes ago" say nothing.
package diff

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sergi/go-diff/diffmatchpatch"
	"golang.org/x/text/unicode/norm"
)

// Key is equal for texts that say the same.
func Key(text string) string {
	text = strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
	text = strings.Map(plainRune, strings.ReplaceAll(withoutAges(text), "…", "..."))
	return strings.ReplaceAll(text, "~~~~", "") // what is struck out may be so in one piece or in two
}

func plainRune(r rune) rune {
	switch {
	case r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
		return -1
	case r == '"' || r > unicode.MaxASCII && unicode.Is(unicode.Quotation_Mark, r):
		return '\''
	case r > unicode.MaxASCII && unicode.Is(unicode.Pd, r):
		return '-'
	}
	return r
}

// Same reports whether two runs of lines or words say the same.
func Same(a, b []string) bool { return Key(strings.Join(a, " ")) == Key(strings.Join(b, " ")) }

// An Edit puts New in the place of the earlier parts from From up to To.
type Edit struct {
	From, To int
	New      []string
}

// Edits returns what turns some lines or words into others, in order. One that only respells them is left out.
func Edits(before, after []string) (edits []Edit) {
	symbols := map[string]rune{}
	runs := diffmatchpatch.New().DiffMainRunes(spell(before, symbols), spell(after, symbols), false)
	var from, to, start, end int
	flush := func() {
		if !Same(before[from:to], after[start:end]) {
			edits = append(edits, Edit{from, to, after[start:end]})
		}
	}
	for _, run := range runs {
		switch count := len([]rune(run.Text)); run.Type {
		case diffmatchpatch.DiffDelete:
			to += count
		case diffmatchpatch.DiffInsert:
			end += count
		default:
			flush()
			to, end = to+count, end+count
			from, start = to, end
		}
	}
	flush()
	return edits
}

// spell writes each part as one character, since those are what the library compares.
func spell(parts []string, symbols map[string]rune) []rune {
	const surrogates = 0x800
	spelled := make([]rune, len(parts))
	for i, part := range parts {
		key := Key(part)
		if symbols[key] == 0 {
			symbol := rune(len(symbols) + 1)
			if utf16.IsSurrogate(symbol) || symbol > 0xDFFF {
				symbol += surrogates
			}
			symbols[key] = symbol
		}
		spelled[i] = symbols[key]
	}
	return spelled
}

// Apply returns the parts with some of their edits made.
func Apply(before []string, edits []Edit) (after []string) {
	at := 0
	for _, e := range edits {
		after, at = append(append(after, before[at:e.From]...), e.New...), e.To
	}
	return append(after, before[at:]...)
}
