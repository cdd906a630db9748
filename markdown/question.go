package markdown

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// MaxQuestion is the longest question or query, in bytes.
const MaxQuestion = 1000

// A question is what is asked. Its terms leave out its grammar.
type question struct {
	*lang.Ask
	vocabulary *lang.Vocabulary
	text       string
	words      []string
	kind       types.Kind // of the value that answers it
}

func readQuestion(text string) (*question, error) {
	if len(text) > MaxQuestion {
		return nil, fmt.Errorf("%w: the question is over %d bytes; give its key words", ErrOptions, MaxQuestion)
	}
	q := &question{vocabulary: lang.NewVocabulary(1024), text: text, words: lang.Split(text)}
	q.kind = q.kindAsked()
	subject := slices.DeleteFunc(strings.FieldsFunc(text, isSeparator), func(word string) bool {
		word = strings.ToLower(word)
		// Fillers stay, since they join the words of a phrase. A duration answers "long" without repeating it.
		return lang.IsGrammar(word) && !lang.IsFiller(word) ||
			q.kind == types.Duration && slices.Contains(lang.Wordings("time"), word)
	})
	q.Ask = q.vocabulary.Ask(strings.Join(subject, " "))
	if len(q.Terms) == 0 {
		q.Ask = q.vocabulary.Ask(text)
	}
	if len(q.Terms) == 0 {
		const advice = `ask something like "how long is the warranty"`
		return nil, fmt.Errorf("%w: %q names nothing to look for; %s", ErrOptions, text, advice)
	}
	return q, nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == '?' || r == '¿' || r == ',' }

// kindAsked returns the type of the attribute that is asked for.
func (q *question) kindAsked() types.Kind {
	ask := q.vocabulary.LiteralAsk(q.text)
	asksFor := func(concepts string) bool { return ask.Naming(lang.Named(concepts))&ask.Head != 0 }
	switch {
	case asksFor("rating score year"), ask.Naming(lang.Named("count"))&1 != 0, q.asksQuantity():
		return types.Number
	case asksFor(amounts):
		return types.Money
	case asksFor("time"):
		return types.Duration
	case asksFor("date"):
		return types.Date
	}
	return types.Text
}

// amounts are the lexicon's concepts for a sum of money.
const amounts = "price fee rent salary"

// asksQuantity tells "how much does it weigh" from "how much is it" and "how much does it cost".
func (q *question) asksQuantity() bool {
	_, rest, found := strings.Cut(strings.Join(q.words, " "), "how much ")
	next, _, _ := strings.Cut(rest, " ")
	namesMoney := q.vocabulary.Concepts(q.vocabulary.Read(rest)).Meets(lang.Named(amounts))
	return found && next != "is" && next != "are" && !namesMoney
}

// fits reports whether the text holds the kind of value that is asked for.
func (q *question) fits(text string) bool {
	find := func(kind types.Kind) []types.Match { return types.Find(kind, text, types.Locale{}) }
	switch q.kind {
	case types.Text:
		return true
	case types.Money:
		return slices.ContainsFunc(find(types.Money), func(m types.Match) bool { return m.Marked })
	case types.Duration:
		// "How long" may also ask for a length.
		return len(find(types.Number)) > 0 || len(find(types.Duration)) > 0
	}
	return len(find(q.kind)) > 0
}

// repeats returns how much of the question, grammar and all, a heading says, and little else.
func (q *question) repeats(heading string) float32 {
	said, shared := lang.Split(heading), 0
	for _, word := range said {
		if slices.Contains(q.words, word) {
			shared++
		}
	}
	return float32(shared) / float32(max(len(said), len(q.words)))
}
