package locator

import (
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
)

// parts yields what stands between the commas or slashes of a line that lists
// things, after any label: "Leeds" in "Address: 14 Wharf Row, Leeds".
func parts(line string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		first := afterLabel(line)
		start := first
		for i, r := range line[first:] {
			if r >= 'A' && r <= 'z' {
				continue
			}
			at := first + i
			_, size := utf8.DecodeRuneInString(line[at:])
			next := at + size
			spaced := strings.HasPrefix(line[next:], " ")
			isSpacedSlash := r == '/' && at > 0 && line[at-1] == ' '
			isMark := r == '|' || r >= utf8.RuneSelf && strings.ContainsRune("，、·•", r)
			if isMark || spaced && (r == ',' || r == ';' || isSpacedSlash) {
				if !yield(start, at) {
					return
				}
				start = next
			}
		}
		if start > first {
			yield(start, len(line))
		}
	}
}

// Parts returns the items of a text that lists them on its lines.
func Parts(text string) (items []Piece) {
	offset := 0
	for line := range strings.SplitSeq(text, "\n") {
		before := len(items)
		add := func(from, to int) {
			from, to = Trim(line, from, to)
			if from < to {
				items = append(items, Piece{Start: offset + from, End: offset + to, Form: Part, LabelStart: offset})
			}
		}
		for from, to := range parts(line) {
			add(from, to)
		}
		if len(items) == before {
			add(afterLabel(line), len(line))
		}
		offset += len(line) + 1
	}
	return items
}

// nouns yields the short runs of words in a sentence that no small word or mark
// interrupts: "oil central heating" in "It runs on oil central heating."
func nouns(line string) iter.Seq2[int, int] {
	const mostWords = 5
	return func(yield func(int, int) bool) {
		start, end, count, at := 0, 0, 0, 0
		for word := range strings.SplitSeq(line+" a", " ") {
			bare := strings.TrimRight(word, `.,:;!?)"”`)
			isSmall := isSmallWord(bare) || at == 0 && lang.IsFiller(strings.ToLower(bare))
			if !isSmall {
				if count == 0 {
					start = at + len(word) - len(strings.TrimLeft(word, `("“`))
				}
				end, count = at+len(bare), count+1
			}
			if isSmall || bare != word {
				isShortRun := count > 0 && count <= mostWords && start < end
				if isShortRun && strings.ContainsFunc(line[start:end], unicode.IsLetter) && !yield(start, end) {
					return
				}
				count = 0
			}
			at += len(word) + 1
		}
	}
}

func isSmallWord(word string) bool {
	return word == "" || lang.IsFiller(word) || word == "by" || word == "was"
}

// quotes yields what stands between quotation marks.
func quotes(line string) iter.Seq2[int, int] {
	const opening, closing, longest = `"“„«「『《【`, `"”“»」』》】`, 120
	return func(yield func(int, int) bool) {
		start := -1
		for at, r := range line {
			switch {
			case r < 0x80 && r != '"':
			case start >= 0 && strings.ContainsRune(closing, r):
				if at-start <= longest && !yield(start, at) {
					return
				}
				start = -1
			case strings.ContainsRune(opening, r):
				start = at + utf8.RuneLen(r)
			}
		}
	}
}

func endsUnspacedWord(r rune) bool {
	return strings.ContainsRune(" \u3000:/()", r) || r >= utf8.RuneSelf && unicode.IsPunct(r) && r != '・'
}

func isUnspacedLetter(r rune) bool { return 0x3040 <= r && r < 0xA000 }

// unspacedWords yields the short stretches of Chinese or Japanese between gaps and marks.
func unspacedWords(line string) iter.Seq2[int, int] {
	const longest = 48
	return func(yield func(int, int) bool) {
		if !strings.ContainsFunc(line, isUnspacedLetter) {
			return
		}
		start, isUnspaced := 0, false
		for at, r := range line + " " {
			if !endsUnspacedWord(r) {
				isUnspaced = isUnspaced || isUnspacedLetter(r)
				continue
			}
			if isUnspaced && at-start <= longest && !yield(start, at) {
				return
			}
			start, isUnspaced = at+utf8.RuneLen(r), false
		}
	}
}

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		const twelveHours = `[012]?\d(?:[:.][0-5]\d)? ?[ap](?:m\b|\.m\b\.?)`
		const twentyFourHours = `[012]?\d[:h][0-5]\d(?::[0-5]\d)?\b`
		return regexp.MustCompile(`(?i)^(?:` + twelveHours + `|` + twentyFourHours + `)`)
	})
	// The codes of Britain, Canada and the Netherlands are two words; others are a [Code].
	postcodePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]|\d{4} [A-Z]{2})\b`)
	})
)

func clockLength(text string) int {
	if !isDigit(text[0]) || !strings.ContainsAny(text[:min(len(text), 5)], ":.hapAP") {
		return 0
	}
	return len(clockPattern().FindString(text[:min(len(text), 16)]))
}

func hoursLength(text string) int {
	from := clockLength(text)
	if from == 0 {
		return 0
	}
	rest := strings.TrimLeft(strings.TrimPrefix(text[from:], " to "), " -–—~")
	if rest == "" || rest == text[from:] || clockLength(rest) == 0 {
		return 0
	}
	return len(text) - len(rest) + clockLength(rest)
}

func postcodeLength(text string) int {
	if text[0] > 'Z' || !strings.ContainsFunc(text[:min(len(text), 3)], unicode.IsDigit) {
		return 0
	}
	return len(postcodePattern().FindString(text[:min(len(text), 10)]))
}
