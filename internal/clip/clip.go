// Package clip shortens text for people and models. An ellipsis, beyond the limit, marks a cut.
package clip

import "strings"

// Text keeps the first so many characters.
func Text(text string, most int) string {
	for at := range text {
		if most <= 0 {
			return text[:at] + "…"
		}
		most--
	}
	return text
}

// Line is [Text] on one line, with single spaces.
func Line(text string, most int) string {
	return Text(strings.Join(strings.Fields(text), " "), most)
}

// Bytes keeps the whole characters within so many bytes.
func Bytes(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
