package locator

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// phrases yields the start and end of each of the [Phrases] of a form in a line.
func phrases(form Form, line string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) { yieldPhrases(form, line, yield) }
}

// yieldPhrases runs each iterator where it is made, since one that is returned costs an allocation a line.
func yieldPhrases(form Form, line string, yield func(int, int) bool) {
	const longestParted = 160
	switch form {
	case Part:
		if len(line) <= longestParted {
			parts(line)(yield)
		}
	case Noun:
		nouns(line)(yield)
	case Clock:
		fromWords(line, " (-–—~", clockLength)(yield)
	case Hours:
		fromWords(line, " (", hoursLength)(yield)
	case Street:
		fromWords(line, " (", streetLength)(yield)
	case Place:
		fromWords(line, " (", placeLength)(yield)
	case Quoted:
		quotes(line)(yield)
	case Unspaced:
		unspacedWords(line)(yield)
	case Postcode:
		fromWords(line, " (", postcodeLength)(yield)
	case Measure:
		fromWords(line, " (", measureLength)(yield)
	default:
		fromWords(line, " (", nameLength)(yield)
	}
}

// fromWords yields the phrases that begin a line or follow one of the gaps.
func fromWords(line, gaps string, length func(string) int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		isGap := func(r rune) bool { return (r < 'a' || r > 'z') && strings.ContainsRune(gaps, r) }
		for at := 0; at < len(line); {
			n := length(line[at:])
			if n > 0 && !yield(at, at+n) {
				return
			}
			skip := strings.IndexFunc(line[at+n:], isGap)
			if skip < 0 {
				return
			}
			_, size := utf8.DecodeRuneInString(line[at+n+skip:])
			at += n + skip + size
		}
	}
}

// measureLength reads "64 GB", "450°F" or "3-5 business days" from the start of a text.
func measureLength(text string) int {
	const longestUnit = 12
	if !isDigit(text[0]) {
		return 0
	}
	number := len(text) - len(strings.TrimLeft(text, "0123456789.,-–/"))
	rest := strings.TrimPrefix(text[number:], " ")
	for _, adjective := range [...]string{"business ", "working ", "sq "} {
		rest = strings.TrimPrefix(rest, adjective)
	}
	isOfUnit := func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(`%°"²³/`, r) }
	after := strings.TrimLeftFunc(rest, isOfUnit)
	if unit := len(rest) - len(after); unit == 0 || unit > longestUnit || !isDigit(text[number-1]) {
		return 0
	}
	return len(text) - len(after)
}

// streetLength reads "14 Wharf Row" from the start of a text.
func streetLength(text string) int {
	const longestNumber = 5
	number := len(text) - len(strings.TrimLeft(text, "0123456789"))
	if number == 0 || number > longestNumber || !strings.HasPrefix(text[number:], " ") {
		return 0
	}
	if name := nameLength(text[number+1:]); strings.Contains(text[number+1:][:name], " ") {
		return number + 1 + name
	}
	return 0
}

// placeLength reads "Njurunda, Sweden" from the start of a text.
func placeLength(text string) int {
	first := nameLength(text)
	rest, hasComma := strings.CutPrefix(text[first:], ", ")
	if first == 0 || !hasComma || nameLength(rest) == 0 {
		return 0
	}
	return len(text) - len(rest) + nameLength(rest)
}

// nameLength reads "Ada Lovelace" or "The Hackett Group, Inc." from the start of a text.
func nameLength(text string) (end int) {
	const mostWords = 7
	at, count, afterComma := 0, 0, false
	for word := range strings.SplitSeq(text, " ") {
		first, _ := utf8.DecodeRuneInString(word)
		bare := strings.TrimRight(word, `.,:;!?)"`)
		isLegal := count > 0 && len(bare) < 5 && isOneOf(bare, "inc llc ltd llp gmbh co corp plc jr")
		count++
		switch {
		case isLegal:
			end = at + len(strings.TrimRight(word, ",;)"))
		case afterComma, count > mostWords, !unicode.IsUpper(first) && (end == 0 || !joinsName(bare) && bare != "of"):
			return end
		case unicode.IsUpper(first):
			end = at + len(bare)
		}
		afterComma = strings.HasSuffix(word, ",")
		isInitial := len(bare) <= 2 && strings.HasSuffix(word, ".")
		if bare != word && !afterComma && !isInitial {
			return end
		}
		at += len(word) + 1
	}
	return end
}
