// Package types reads typed values out of page text: money, booleans, dates, numbers, durations, URLs and text.
//
// [Parse] reads the one value of a short text and [Find] locates every value in a text of any length. Both take a
// [Locale], which [InferLocale] derives from a page. What the text and the locale leave open is left out (a
// currency) or reported as [ErrAmbiguous] (the order of day and month), never guessed.
//
// Everything that is specific to a language is data, in the words_*.go
// files. All functions are safe for concurrent use.
package types

import (
	"errors"
	"fmt"
	"slices"
)

//go:generate go run ./internal/cldrgen

// Kind is the type of a field.
type Kind string

// The kinds of value.
const (
	Text     Kind = "text"
	Money    Kind = "money"
	Boolean  Kind = "boolean"
	Date     Kind = "date"
	Number   Kind = "number"
	Duration Kind = "duration"
	URL      Kind = "url"
	// Markdown is a long text and Pairs a table of labels and texts. Both are read from a part of a page, not parsed.
	Markdown Kind = "markdown"
	Pairs    Kind = "pairs"
)

// Kinds lists every kind.
func Kinds() []Kind { return append(ShortKinds(), Markdown, Pairs) }

// ShortKinds lists the kinds that [Parse] and [Find] read out of a text.
func ShortKinds() []Kind { return []Kind{Text, Money, Boolean, Date, Number, Duration, URL} }

// Valid reports whether k is one of [Kinds].
func (k Kind) Valid() bool { return slices.Contains(Kinds(), k) }

var (
	// ErrInvalid means that the text holds no value of the kind.
	ErrInvalid = errors.New("no value of this type")
	// ErrAmbiguous means that the text reads in two ways and the locale does not say which.
	ErrAmbiguous = errors.New("the value can be read in two ways")
)

// Match is a value found in a text.
type Match struct {
	// Start and End are byte offsets, and include any sign or unit. Parsing that slice gives Value again.
	Start, End int
	Value      Value
	// Marked is set for money with a currency sign, code or word beside it.
	Marked bool
	// Ambiguous is set for "04/03/2025" with no known order and for the
	// duration "3:45". Value is only one of the readings.
	Ambiguous bool
	// Relative is set for a date counted from [Locale.Now].
	Relative bool
	// Partial is set for a date that has no day.
	Partial bool
}

// Parse reads the value in a short text, which may have words round it. Of several it takes the first, passing over
// bare numbers and former prices for money, relative and partial dates for dates, and words for numbers, where there is
// anything better. For a valid kind the error is [ErrInvalid] or [ErrAmbiguous].
func Parse(kind Kind, text string, loc Locale) (Value, error) {
	switch kind {
	case Text:
		return parseText(text)
	case Markdown, Pairs:
		return Value{}, ErrInvalid
	case Boolean:
		return parseBoolean(text, loc.Stock)
	case URL:
		return parseURL(text, loc)
	case Money:
		return parseMoney(text, loc)
	case Date:
		return preferred(findDates(text, loc), func(m Match) bool { return !m.Relative && !m.Partial })
	case Number:
		return preferred(findNumbers(text, loc), func(m Match) bool {
			return !isSpelled(text, m.Start) || hasDigit(text[m.Start:m.End])
		})
	case Duration:
		return preferred(Find(kind, text, loc), func(m Match) bool { return !m.Ambiguous })
	}
	return Value{}, unknownKind(kind)
}

// Find returns every value of the kind in text, in order and without overlap. Money includes bare numbers, but not
// percentages. A text or a boolean is the whole of its text, so there is at most one. URLs must be absolute.
func Find(kind Kind, text string, loc Locale) []Match {
	switch kind {
	case Money:
		return findMoney(text, loc)
	case Number:
		return findNumbers(text, loc)
	case Date:
		return findDates(text, loc)
	case Duration:
		return findDurations(text, loc)
	case URL:
		return findURLs(text)
	case Boolean:
		if truth, ok := readTruth(text, loc.Stock); ok {
			return wholeText(text, Value{Kind: Boolean, Bool: truth})
		}
	case Text:
		if value, err := parseText(text); err == nil {
			return wholeText(text, value)
		}
	}
	return nil
}

func wholeText(text string, value Value) []Match {
	return []Match{{Start: skipSpace(text, 0), End: skipSpaceBack(text, len(text)), Value: value}}
}

// preferred returns the value of the first good match, or failing that of the first.
func preferred(matches []Match, good func(Match) bool) (Value, error) {
	if len(matches) == 0 {
		return Value{}, ErrInvalid
	}
	m := matches[max(0, slices.IndexFunc(matches, good))]
	if m.Ambiguous {
		return Value{}, ErrAmbiguous
	}
	return m.Value, nil
}

func unknownKind(kind Kind) error {
	return fmt.Errorf("%w: unknown type %q, want one of %v", ErrInvalid, kind, Kinds())
}
