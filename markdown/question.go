package markdown

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
)

// MaxQuestion is the longest question or query, in bytes.
const MaxQuestion = 1000

// A shape is what an answer must hold.
type shape uint8

const (
	anyShape shape = iota
	aNumber
	aPrice
	aDuration
	aDate
	aName
)

// A question is what is asked, without its grammar.
type question struct {
	*lang.Ask
	vocabulary *lang.Vocabulary
	shape      shape
	spaced     string // all its words, with a space on each side of each
}

// Words that make a sentence a question and say nothing of its subject.
const grammar = " who whom whose when where why how what whats which many much should could must may might shall am we they he she our your his her them us " +
	"any some also about up out tell please get got need needs come comes go happen happens mean means there kind sort use used uses using offer offers " +
	"ok okay possible able made say says said provide provides available wer wie was wann wo warum welche welcher ist sind viel viele ein eine ich qui quoi quel quelle quand comment combien est " +
	"un une qué cuál cuándo cómo cuánto cuántos dónde quién es "

func readQuestion(text string) (*question, error) {
	if len(text) > MaxQuestion {
		return nil, fmt.Errorf("%w: the question is over %d bytes; give its key words", ErrOptions, MaxQuestion)
	}
	q := &question{vocabulary: lang.NewVocabulary(1024)}
	q.spaced = spaceOut(text)
	q.shape = shapeOf(q.spaced)
	subject := slices.DeleteFunc(strings.FieldsFunc(text, isSeparator), func(word string) bool {
		word = " " + strings.ToLower(word) + " "
		return strings.Contains(grammar, word) ||
			q.shape == aDuration && hasAny(word, "long|often|soon|last|lasts|take|takes") ||
			q.shape == aNumber && hasAny(word, "share|percentage|percent")
	})
	if q.Ask = q.vocabulary.Ask(strings.Join(subject, " ")); len(q.Terms) == 0 {
		q.Ask = q.vocabulary.Ask(text)
	}
	if len(q.Terms) == 0 {
		return nil, fmt.Errorf("%w: %q names nothing to look for; ask something like \"how long is the warranty\"", ErrOptions, text)
	}
	return q, nil
}

func spaceOut(text string) string { return " " + strings.Join(lang.Split(text), " ") + " " }

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '?' || r == '¿' || r == ',' }

// hasAny takes words with a space on each side of each, and phrases parted by bars.
func hasAny(spaced, phrases string) bool {
	for phrase := range strings.SplitSeq(phrases, "|") {
		if strings.Contains(spaced, " "+phrase+" ") {
			return true
		}
	}
	return false
}

func shapeOf(asked string) shape {
	switch {
	case hasAny(asked, "why|how do|how can|how to"):
	case hasAny(asked, "how much|what is|what s|what are|what does") && hasAny(asked, "cost|costs|price|prices|fee|fees|salary|charge"), hasAny(asked, "how much is|how much are"):
		return aPrice
	case hasAny(asked, "how long|how often|how soon"):
		return aDuration
	case hasAny(asked, "how many|how much|how old|how tall|how big|how far|how heavy|what percentage|what percent|what share|number|what age"):
		return aNumber
	case hasAny(asked, "what year|what date|which year|when was|when did"):
		return aDate
	case strings.HasPrefix(asked, " who ") && !hasAny(asked, "for|can|should"):
		return aName
	}
	return anyShape
}

const (
	numberWords = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|fifty|hundred|hundreds|thousand|thousands|" +
		"million|millions|billion|dozen|half|third|quarter|twice|unlimited"
	timeWords = "second|seconds|sec|minute|minutes|min|mins|hour|hours|hr|hrs|h|day|days|night|nights|week|weeks|weekday|month|months|year|years|" +
		"daily|weekly|monthly|yearly|annually|lifetime|forever|overnight|ms"
)

// fits reports whether the text holds what the question calls for.
func (q *question) fits(text string) bool {
	if q.shape == anyShape {
		return true
	}
	spaced, numbered := spaceOut(text), strings.ContainsFunc(text, unicode.IsDigit)
	switch q.shape {
	case aPrice:
		return hasAny(spaced, "free") || numbered && (strings.ContainsFunc(text, isCurrency) || hasAny(spaced, "usd|eur|gbp|chf|dollars|euros|pounds|cents|kr|zł"))
	case aDuration:
		return hasAny(spaced, timeWords) || numbered && hasAny(spaced, "cm|mm|m|km|in|inches|feet|ft|miles|characters|words|pages")
	case aNumber:
		return numbered || hasAny(spaced, numberWords)
	case aDate:
		return numbered
	}
	return q.namesSomeone(text) || strings.HasPrefix(q.spaced, " who is ") && !strings.HasPrefix(q.spaced, " who is the ")
}

// namesSomeone looks for a capital that is not the sentence's own or in the question.
func (q *question) namesSomeone(text string) bool {
	opens := len(text) > maxLabel
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(word)
		if !opens && len(word) > 1 && unicode.IsLetter(first) && !unicode.IsLower(first) && !strings.Contains(q.spaced, spaceOut(word)) {
			return true
		}
		opens = strings.ContainsAny(word[len(word)-1:], ".?!")
	}
	return len(text) <= maxLabel
}

// repeats returns how much of the question, grammar and all, a heading says, and little else.
func (q *question) repeats(heading string) float32 {
	said, shared := lang.Split(heading), 0
	for _, word := range said {
		if strings.Contains(q.spaced, " "+word+" ") {
			shared++
		}
	}
	return float32(shared) / float32(max(len(said), strings.Count(q.spaced, " ")-1))
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }
