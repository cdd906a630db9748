package locator

import (
	"iter"
	"strings"
	"unicode"
)

// tokens yields the codes, phone numbers and addresses in a segment.
func tokens(segment string) iter.Seq2[Form, [2]int] {
	return func(yield func(Form, [2]int) bool) {
		if !strings.ContainsAny(segment, "0123456789.@-") {
			return
		}
		for start := 0; start < len(segment); {
			end := start + strings.IndexAny(segment[start:], " #:,")
			if end < start {
				end = len(segment)
			}
			if strings.HasPrefix(segment[end:], "://") {
				end += len(strings.SplitN(segment[end:], " ", 2)[0])
			}
			next := end + 1
			word := strings.TrimRight(segment[start:end], ".)")
			form := formOfWord(word)
			end = start + len(word)
			if length := phoneLength(segment[start:]); length > 0 {
				form, end, next = Phone, start+length, start+length+1
			}
			if form != "" && !yield(form, [2]int{start, end}) {
				return
			}
			start = next
		}
	}
}

// FormOf returns [Code], [Phone] or [Address] for a text that is one, and otherwise "".
func FormOf(text string) Form {
	switch {
	case text != "" && phoneLength(text) == len(text):
		return Phone
	case strings.Contains(text, " "):
		return ""
	}
	return formOfWord(text)
}

func formOfWord(word string) Form {
	at, dot := strings.IndexByte(word, '@'), strings.LastIndexByte(word, '.')
	if at > 0 && dot > at || strings.HasPrefix(word, "www.") || strings.HasPrefix(word, "http") && dot > 0 {
		return Address
	}
	if strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsDigit(r) && !unicode.IsUpper(r) && !unicode.IsLower(r) && !strings.ContainsRune("-_./", r)
	}) {
		return ""
	}
	hasNumber := len(word) > 2 && strings.ContainsAny(word, "0123456789")
	if hasNumber || strings.Count(word, "-") > 1 && len(word) > 5 && strings.ToUpper(word) == word {
		return Code
	}
	return ""
}

// phoneLength returns the length of the phone number that text starts with:
// 7 to 15 digits in two or more groups, which is no date and no postcode.
func phoneLength(text string) int {
	if text == "" || !isDigit(text[0]) && text[0] != '+' && text[0] != '(' {
		return 0
	}
	digits, groups, end := 0, 0, 0
	for i := 0; i < len(text) && i-end < 3 && (isDigit(text[i]) || strings.IndexByte("+() -./", text[i]) >= 0); i++ {
		if isDigit(text[i]) {
			if i != end || i == 0 {
				groups++
			}
			digits, end = digits+1, i+1
		}
	}
	isDate := digits == 8 && groups == 3
	isZipCode := digits == 9 && end == 10 && text[5] == '-'
	runsIntoWord := end < len(text) && isASCIILetter(text[end])
	if digits < 7 || digits > 15 || groups < 2 || isDate || isZipCode || runsIntoWord {
		return 0
	}
	return end
}

func isASCIILetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
