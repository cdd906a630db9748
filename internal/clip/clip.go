// Package clip shortens text for people and models. An ellipsis, beyond the limit, marks a cut.
package clip

import (
	"strings"
	"unicode/utf8"
)

// Text keeps the first so many characters.
func Text(text string, most int) string {
	if end := Offset(text, most); end < len(text) {
		return text[:end] + "…"
	}
	return text
}

// Offset returns how many bytes the first so many characters take.
func Offset(text string, characters int) int {
	for at := range text {
		if characters <= 0 {
			return at
		}
		characters--
	}
	return len(text)
}

// Line is [Text] on one line, with single spaces.
func Line(text string, most int) string {
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
		if line.Len()/utf8.UTFMax > most {
			break // the rest, which may be a whole page, would be cut anyway
		}
	}
	return Text(line.String(), most)
}

// Bytes keeps the whole characters within so many bytes.
func Bytes(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return Prefix(text, most) + "…"
}

// Prefix is [Bytes] with no ellipsis.
func Prefix(text string, most int) string {
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}
