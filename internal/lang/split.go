// Package lang compares what a user asks for with the words of a page: its
// labels, headings, markup names and structured-data keys.
//
// Words match by stem and by their vectors of meaning. A small lexicon holds the
// concepts that dowse itself reasons about, such as a former price or a footer.
package lang

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	other class = iota
	lower
	upper
	digit
	unspaced // a script that writes no spaces, or joins its particles to words
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case 'A' <= r && r <= 'Z':
		return upper
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf:
		return other
	case r >= 0x3040 && unicode.IsLetter(r) || 0x0E00 <= r && r <= 0x0E7F:
		return unspaced
	case r == '©':
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower
	}
	return other
}

// Spans yields the start and end of each word. Words also part at camelCase
// and between letters and digits, so that markup names read like text.
func Spans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, previous := 0, other
		for i, r := range text {
			c := classOf(r)
			if c != previous && (previous != upper || c != lower) {
				if previous != other && !yield(start, i) {
					return
				}
				start = i
			}
			previous = c
		}
		if previous != other {
			yield(start, len(text))
		}
	}
}

// Split returns the words of a text or a markup name, in lower case.
func Split(text string) (words []string) {
	for start, end := range Spans(text) {
		words = append(words, strings.ToLower(text[start:end]))
	}
	return words
}

// Count returns how many words [Split] would.
func Count(text string) (count int) {
	for range Spans(text) {
		count++
	}
	return count
}

// Stem strips the common inflections from a word in lower case. It is light on
// purpose: a full stemmer joins "rating" with "rate" and "general" with "generator".
func Stem(word string) string {
	if len(word) < 4 {
		return word
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok && len(stem) > 2 {
		return stem + "y"
	}
	if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		word = strings.TrimSuffix(word, "s")
	}
	for _, suffix := range [...]string{"ing", "ed", "e"} {
		if stem, ok := strings.CutSuffix(word, suffix); ok && len(stem) > 3 {
			return stem
		}
	}
	return word
}

func isUnspaced(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return classOf(first) == unspaced
}
