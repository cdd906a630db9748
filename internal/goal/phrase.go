package goal

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/wording"
)

// A token is a word, a quotation or a slot.
type token struct {
	text   string
	quoted bool
	stop   string // the comma, semicolon or full stop after it

	// The first word of a clause says whether that was a question or a statement, and whether it came after "then".
	asks, tells, follows bool
}

type phrase []token

func tokenize(text string) (tokens phrase) {
	for text = strings.TrimSpace(text); text != ""; {
		var t token
		t, text = nextToken(text)
		rest := strings.TrimLeftFunc(text, unicode.IsSpace)
		if strings.Contains(text[:len(text)-len(rest)], "\n") {
			t.stop = ";"
		}
		tokens, text = append(tokens, t), rest
	}
	return tokens
}

func nextToken(text string) (t token, rest string) {
	first, size := utf8.DecodeRuneInString(text)
	closers := map[rune]string{'"': `"`, '\'': "'", '“': "”", '‘': "’", '«': "»", '„': "“", '`': "`", '「': "」"}
	if closer := closers[first]; closer != "" {
		for at := size; strings.Contains(text[at:], closer); {
			end := at + strings.Index(text[at:], closer)
			at = end + len(closer)
			next, _ := utf8.DecodeRuneInString(text[at:])
			if closer != "'" && closer != "’" || !unicode.IsLetter(next) {
				rest = strings.TrimLeft(text[at:], ",;.!?:")
				stop := strings.Trim(text[at:len(text)-len(rest)], ":")
				return token{text: text[size:end], quoted: true, stop: stop}, rest
			}
		}
	}
	from := 0
	if strings.HasPrefix(text, "{{") {
		from = max(strings.Index(text, "}}"), 0)
	}
	end := len(text)
	if space := strings.IndexFunc(text[from:], unicode.IsSpace); space >= 0 {
		end = from + space
	}
	word := strings.TrimRight(text[:end], ",;.!?")
	if word == "" {
		return token{text: text[:end]}, text[end:]
	}
	isSlot := strings.HasPrefix(word, "{{") && strings.HasSuffix(word, "}}")
	return token{text: word, quoted: isSlot, stop: text[len(word):end]}, text[end:]
}

func (t token) is(words ...string) bool {
	return !t.quoted && slices.Contains(words, strings.ToLower(t.text))
}

func (t token) isCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// owns reports whether the token is a possessive, such as "bob's".
func (t token) owns() bool {
	return !t.quoted && t.owner() != t.text && !t.is("it's", "what's", "let's")
}

func (t token) owner() string {
	if t.quoted {
		return t.text
	}
	return strings.TrimSuffix(strings.TrimSuffix(t.text, "'s"), "’s")
}

// bare returns the words after an article or a possessive.
func (p phrase) bare() phrase {
	rest, _ := p.cutPrefix(determiners)
	return rest
}

// String gives the words back with the punctuation between them, and without quotation marks.
func (p phrase) String() string {
	var out strings.Builder
	for i, t := range p {
		out.WriteString(t.text)
		if i < len(p)-1 {
			out.WriteString(t.stop + " ")
		}
	}
	return out.String()
}

// words ends the last with a stop, so that those of several clauses can be joined.
func (p phrase) words() []Word {
	words := make([]Word, len(p))
	for i, t := range p {
		words[i] = Word{Text: t.text, Quoted: t.quoted, Stop: t.stop}
	}
	if len(p) > 0 {
		words[len(p)-1].Stop = ";"
	}
	return words
}

// cutPrefix removes the longest of the comma-separated openings.
func (p phrase) cutPrefix(openings string) (rest phrase, ok bool) {
	longest := 0
	for opening := range strings.SplitSeq(openings, ",") {
		words := strings.Fields(opening)
		isWord := func(t token, word string) bool { return t.is(word) }
		if len(words) > longest && len(words) <= len(p) && slices.EqualFunc(p[:len(words)], words, isWord) {
			longest = len(words)
		}
	}
	return p[longest:], longest > 0
}

func (p phrase) index(words ...string) int {
	return slices.IndexFunc(p, func(t token) bool { return t.is(words...) })
}

func (p phrase) without(words ...string) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return t.is(words...) })
}

// literal returns the one quotation of a phrase, or else all of it.
func (p phrase) literal() string {
	quotations := slices.DeleteFunc(slices.Clone(p), func(t token) bool { return !t.quoted })
	if len(quotations) == 1 && (len(p) == 1 || len(Slots(quotations[0].text)) == 0) {
		return quotations[0].text
	}
	if len(quotations) > 1 && len(p.without("and")) == len(quotations) {
		for i := range quotations {
			quotations[i].stop = ","
		}
		return quotations.String()
	}
	return p.String()
}

// isCompound knows the two verbs of a label such as "Save and continue".
func isCompound(first, second token) bool {
	return first.is("save", "accept", "agree", "confirm", "review") &&
		second.is("continue", "send", "submit", "pay", "close", "finish")
}

// opensClause reports whether words start with a verb that is not the name of one more field.
func opensClause(before, p phrase) bool {
	if !startsWithVerb(p) {
		return false
	}
	mayBeField := wording.Among(nouns, strings.ToLower(p[0].text)) && len(p) > 1 &&
		(before.index("with", "called", "named", "titled") >= 0 || before[0].is("set", "change", "update"))
	isSetting := len(p) > 1 && p[1].is("to") || len(p) > 2 && p[1].is("date", "time", "name")
	if p[0].is("name", "call", "title") {
		return len(p) > 1 && p[1].is("it")
	}
	return !mayBeField || p[1].is("it", "the", "this", "them", "a", "on", "for", "by") ||
		!isSetting && p.index("in", "into", "as") > 0
}

// splitClauses parts a goal wherever a joining word or a stop is followed by a verb.
func splitClauses(p phrase) (clauses []phrase) {
	const joiners = "and then,then,and,but,after that,afterwards,finally,and finally,next,also,please,first,now," +
		"so,so please,und dann,und,dann,et,puis,y,luego"
	start := 0
	for i := 0; i < len(p); i++ {
		rest, joined := p[i:].cutPrefix(joiners)
		stop := ""
		if i > 0 {
			stop = p[i-1].stop
		}
		switch {
		case i == start && joined && (startsWithVerb(rest) || p[i].is("please")):
			start = len(p) - len(rest)
			i = start - 1
		case i == start, p[i].is("and") && stop == "" && len(rest) > 0 && isCompound(p[i-1], rest[0]):
		case len(rest) > 0 && (p[i].is("then") || joined && p[i+1].is("then") || stop == ";"),
			len(rest) > 0 && (stop != "" || joined && !p[i].is("next", "first", "now", "so")) &&
				(opensClause(p[start:i], rest) || opensSaying(p[start:i], rest) || addsRemark(p[start:i], rest)):
			clauses, start = append(clauses, p[start:i]), len(p)-len(rest)
			p[start].follows = p[start].follows || p[i:start].index("then", "and") >= 0
			i = start - 1
		}
	}
	if start < len(p) {
		clauses = append(clauses, p[start:])
	}
	return clauses
}
