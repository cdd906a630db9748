package types

import "strings"

var answerWords = lazyLexicon(func(l *lexicon[bool]) {
	l.add(yesTable, true)
	l.add(noTable, false)
})

// parseBoolean also takes the "1" and "0" of an attribute, which Find leaves alone: most of them are counts.
// Any count answers a question about stock, as does the bare name of a state that is a common word.
func parseBoolean(s string, question StockQuestion) (Value, error) {
	truth, ok := readTruth(s, question)
	switch bare := strings.TrimSpace(s); {
	case bare == "0" || bare == "1":
		truth, ok = bare == "1", true
	case question != 0 && digitAt(bare, 0) && strings.Trim(bare, "0123456789+") == "":
		truth, ok = strings.Trim(bare, "0") != "", true
	case question != 0 && strings.EqualFold(bare, "reserved"):
		truth, ok = false, true
	}
	if !ok {
		return Value{}, ErrInvalid
	}
	return Value{Kind: Boolean, Bool: truth}, nil
}

func readTruth(s string, question StockQuestion) (truth, ok bool) {
	s = s[:skipSpaceBack(s, len(s))]
	s = s[skipSpace(s, 0):]
	if len(s) > longestStockText {
		return false, false
	}
	if state, ok := Stock(s); ok {
		return question.answer(state), true
	}
	if truth, ok := answerAt(s, 0); ok {
		return truth, true
	}
	if colon := strings.IndexAny(s, ":：?"); colon > 0 {
		return answerAt(s, skipOne(s, colon, ":：?"))
	}
	return false, false
}

// answerAt reads a yes or no that stands alone or is set off from what
// follows: "No (optional)", but not "No fees" or "No. 5".
func answerAt(s string, i int) (truth, ok bool) {
	truth, end, ok := answerWords().match(s, skipSpace(s, i))
	if !ok {
		return false, false
	}
	i = skipSpace(s, skipOne(s, end, "\ufe0f\ufe0e"))
	r, next := at(s, i)
	isSetOff := oneOf(r, ",;(!*、，（。") || r == '.' && !digitAt(s, skipSpace(s, next)) || isDash(r) && i > end
	if i == len(s) || isSetOff {
		return truth, true
	}
	// A tick and its word must agree.
	second, end, ok := answerWords().match(s, i)
	return truth, ok && second == truth && end == len(s)
}
