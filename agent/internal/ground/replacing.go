package ground

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/goal"
)

// replacements claims the two values of "replace Ravi with Noor" for a field whose text has the first among others.
func (r *Request) replacements(f *field, free Set) (claims []Claim) {
	isPlain := f.Element.Node.Data == "textarea" || f.Element.Node.Data == "input" && f.takes == loose
	if !isPlain || !f.Filled || f.Private != "" || r.Makes || r.Views {
		return nil
	}
	for _, old := range r.values {
		if old.words&^free != 0 || !hasWhole(f.Value, old.said) || strings.TrimSpace(f.Value) == old.said {
			continue
		}
		for _, next := range r.values {
			if next.words&^free != 0 || !r.takesPlaceOf(old, next) {
				continue
			}
			c := Claim{Value: next.text, Old: old.text, own: old.words | next.words, isText: true, isCued: true}
			c.credit.raise(c.own, 0.75)
			c.credit.raise(r.among(" swap typo ")&free, 0.5)
			c.credit.raise(r.Showing(f.Value)&r.telling&free&^c.own&^r.verbs, 0.5) // they say which place is meant
			claims = append(claims, c)
		}
	}
	return claims
}

// takesPlaceOf reports whether the words round two values say that the second is to stand where the first does.
func (r *Request) takesPlaceOf(old, next value) bool {
	before, after := old.words.first()-1, old.words.last()+1
	isAlike := old.shape == next.shape || old.words.Len() == 1 && next.words.Len() == 1 || r.words[after-1].Quoted
	switch between := next.words.first() - after; {
	case !isAlike || len(goal.Slots(old.said+next.said)) > 0:
		return false
	case between == 1:
		return r.is(after, " with by to for ") && r.is(before, " replace swap change from word words correct ")
	case between == 2:
		return r.is(after, " should ") && r.is(after+1, " be read say ")
	}
	// As in "317 rather than 204".
	return next.words.last() < before && before-next.words.last() <= 3 && r.contrast.has(before+1)
}

// hasWhole reports whether a text has some words, and not only as a part of longer ones.
func hasWhole(text, words string) bool { return Replace(text, words, "") != text }

// Replace returns a text with new words wherever it has some old ones whole.
func Replace(text, old, next string) string {
	var out strings.Builder
	for at := strings.Index(text, old); at >= 0 && old != ""; at = strings.Index(text, old) {
		out.WriteString(text[:at])
		end := at + len(old)
		if continues(out.String(), old) || continues(old, text[end:]) {
			out.WriteString(old)
		} else {
			out.WriteString(next)
		}
		text = text[end:]
	}
	return out.String() + text
}

// continues reports whether a word runs on from one text into the next.
func continues(first, second string) bool {
	isInWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return isInWord(utf8.DecodeLastRuneInString(first)) && isInWord(utf8.DecodeRuneInString(second))
}
