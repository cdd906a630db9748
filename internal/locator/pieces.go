package locator

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/types"
)

// marks stand between values and labels, and belong to neither.
const marks = " \n:：|·•,;-–—/›»>"

// A Form is a way in which a value is part of a text.
type Form string

// The forms of text values. Typed values have none: their type finds them.
const (
	Line     Form = "line"
	Segment  Form = "segment"  // between separators such as "|"
	Labelled Form = "labelled" // after "Label:"
	Byline   Form = "byline"   // the name after "by"
	Code     Form = "code"     // a word with digits, or of capitals and hyphens
	Phone    Form = "phone"
	Address  Form = "address" // of a mailbox or a website
	Measure  Form = "measure" // a number with its unit
	Name     Form = "name"    // capitalised words within a sentence
	Part     Form = "part"    // between the commas of a short line
	Rest     Form = "rest"    // all of a line after "Label:", over any separators
	Clock    Form = "clock"   // a time of day
	Hours    Form = "hours"   // from one time of day to another
	Postcode Form = "postcode"
	Street   Form = "street" // a number and a name
	Place    Form = "place"  // two names with a comma between
	Quoted   Form = "quoted"
	Unspaced Form = "unspaced" // between the gaps and marks of a script that writes no spaces
	Noun     Form = "noun"     // words between the small words of a sentence
)

// Phrases are the forms that prose is full of, and that are therefore taken only on request.
var Phrases = []Form{Clock, Hours, Postcode, Quoted, Part, Measure, Street, Name, Place, Unspaced, Noun}

// A Piece is one value within a text.
type Piece struct {
	Start, End int
	Form       Form
	// LabelStart is where the words that lead up to it begin.
	LabelStart int
	Match      types.Match // for typed values
}

// Label returns the folded words of text that lead up to the piece.
func (p Piece) Label(text string) string {
	label := Fold(text[p.LabelStart:p.Start])
	for strings.Count(label, " ") > 2 {
		_, label, _ = strings.Cut(label, " ")
	}
	return label
}

// Pieces returns the values of a kind that stand in a text.
func Pieces(kind types.Kind, text string, locale types.Locale) (pieces []Piece) {
	start, previous := 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		first := len(pieces)
		if kind == types.Text || kind == types.Boolean {
			pieces = AppendTextPieces(pieces, line, start, Phrases...)
		} else {
			from := start
			for _, m := range types.Find(kind, line, locale) {
				pieces = append(pieces, Piece{Start: start + m.Start, End: start + m.End, LabelStart: from, Match: m})
				from = start + m.End
			}
		}
		for i := first; i < len(pieces); i++ {
			if pieces[i].Start == start {
				pieces[i].LabelStart = previous
			}
		}
		previous, start = start, start+len(line)+1
	}
	return pieces
}

// Trim narrows text[start:end] to what stands between marks.
func Trim(text string, start, end int) (int, int) {
	if start < end && isAlphanumeric(text[start]) && isAlphanumeric(text[end-1]) { // the usual case, sooner
		return start, end
	}
	trimmed := strings.TrimLeft(text[start:end], marks)
	start = end - len(trimmed)
	return start, start + len(strings.TrimRight(trimmed, marks))
}

// AppendTextPieces appends the text values in a line that starts at offset,
// with those of the [Phrases] that are asked for.
func AppendTextPieces(pieces []Piece, line string, offset int, also ...Form) []Piece {
	add := func(form Form, labelStart, start, end int) {
		start, end = Trim(line, start, end)
		if start < end {
			piece := Piece{Start: offset + start, End: offset + end, Form: form, LabelStart: offset + labelStart}
			pieces = append(pieces, piece)
		}
	}
	add(Line, 0, 0, len(line))
	for _, form := range also {
		for from, to := range phrases(form, line) {
			add(form, 0, from, to)
		}
	}
	for start := 0; start < len(line); {
		end, next := segmentEnd(line, start)
		if value := afterLabel(line[:end]); start == 0 && value > 0 && end < len(line) {
			add(Rest, 0, value, len(line))
		}
		if end-start < len(line) {
			add(Segment, start, start, end)
		}
		if value := afterLabel(line[start:end]); value > 0 {
			add(Labelled, start, start+value, end)
		}
		if from, to := byline(line[start:end]); from < to {
			add(Byline, start, start+from, start+to)
		}
		for form, span := range tokens(line[start:end]) {
			from := start + span[0]
			if form == Phone && span[0] <= 1 {
				from = withAreaCode(line, from)
			}
			add(form, min(start, from), from, start+span[1])
		}
		start = next
	}
	return pieces
}

// withAreaCode moves the start of a phone number back over a code in brackets, which stands in a segment of its own.
func withAreaCode(line string, start int) int {
	before, closed := strings.CutSuffix(strings.TrimRight(line[:start], " "), ")")
	open := strings.TrimRight(before, "0123456789")
	if !closed || len(open) == len(before) || !strings.HasSuffix(open, "(") {
		return start
	}
	return len(open) - 1
}

func segmentEnd(line string, from int) (end, next int) {
	for i, r := range line[from:] {
		at := from + i
		spaced := at > 0 && line[at-1] == ' '
		switch r {
		case '|', '·', '•', '｜', ';', '»', '›':
		case '-', '–', '—', '/':
			if !spaced || !strings.HasPrefix(line[at+utf8.RuneLen(r):], " ") {
				continue
			}
		case '(', ')':
			if r == '(' && !spaced || r == ')' && (from == 0 || line[from-1] != '(') {
				continue
			}
		default:
			continue
		}
		return at, at + utf8.RuneLen(r)
	}
	return len(line), len(line)
}

// afterLabel returns where the value of "Label: value" starts, or 0.
func afterLabel(segment string) int {
	const longestLabel = 48
	head := segment[:min(len(segment), longestLabel+len("："))]
	at := strings.IndexByte(head, ':')
	if wide := strings.Index(head, "："); wide >= 0 && (at < 0 || wide < at) {
		at = wide
	}
	if at < 1 || at > longestLabel || strings.HasPrefix(segment[at:], "://") {
		return 0
	}
	if isDigit(segment[at-1]) && at+1 < len(segment) && isDigit(segment[at+1]) {
		return 0 // a time or a ratio
	}
	return at
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isAlphanumeric(c byte) bool { return isDigit(c) || isASCIILetter(c) }

// byline returns the capitalised words that follow "by".
func byline(segment string) (start, end int) {
	inName, at := false, 0
	for word := range strings.SplitSeq(segment, " ") {
		switch bare := strings.TrimRight(word, ",:"); {
		case !inName:
			inName, start = isByWord(bare), at+len(word)+1
		case endsByline(bare, end > 0):
			return start, end
		case !joinsName(bare):
			end = at + len(bare)
			if bare != word {
				return start, end
			}
		}
		at += len(word) + 1
	}
	return start, end
}

func isOneOf(word, list string) bool {
	for entry := range strings.FieldsSeq(list) {
		if strings.EqualFold(word, entry) {
			return true
		}
	}
	return false
}

var byWords = strings.Fields("by von par por door av af przez")

// isByWord sees every word of a page.
func isByWord(word string) bool {
	isWord := func(by string) bool { return len(by) == len(word) && strings.EqualFold(by, word) }
	return slices.ContainsFunc(byWords, isWord)
}

func joinsName(word string) bool { return isOneOf(word, "and & de van der den von da di la") }

// endsByline reports whether a word is no part of the name. The name's first word may be in lower case, as a user
// name is, unless it is an article.
func endsByline(word string, hasBegun bool) bool {
	const openDates = "on in updated published posted last"
	const months = "january february march september october november december" // the others are names too
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case isOneOf(word, openDates) || isOneOf(word, months):
		return true
	case unicode.IsUpper(first):
		return false
	case hasBegun:
		return !joinsName(word)
	}
	return isOneOf(word, "the a an our your its")
}
