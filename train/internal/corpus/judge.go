package corpus

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
	"golang.org/x/text/unicode/norm"

	"github.com/dowse/dowse/types"
)

// Words splits a text as the benchmarks do.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_'
	})
}

// IsRight reports whether an answer, as it is shown and as it is typed, is one of the accepted values.
func (c *Case) IsRight(shown, typed any, accepted []any) bool {
	return slices.ContainsFunc(accepted, func(label any) bool {
		if c.Match == "overlap" {
			text, _ := shown.(string)
			whole, _ := label.(string)
			return Overlaps(text, whole, Slack)
		}
		switch typed := typed.(type) {
		case types.Value:
			return Same(typed, label)
		case []types.Value:
			return SameList(typed, label)
		}
		return false
	})
}

// F1Terms returns what one answer adds above and below the line of an F1. A wrong
// answer costs precision and recall, and a missing one only recall.
func F1Terms(right, answered, wanted bool) (hits, total float64) {
	one := map[bool]float64{true: 1}
	return 2 * one[right], one[answered] + one[wanted]
}

// TextF1 compares a text with the case's main content.
func (c *Case) TextF1(text string) float64 { return WordF1(Words(text), Words(c.Text)) }

// Same reports whether a value is the labelled one. A label with a currency demands it.
func Same(got types.Value, label any) bool {
	if money, ok := label.(map[string]any); ok {
		currency, _ := money["currency"].(string)
		return got.Currency == currency && Same(got, money["amount"])
	}
	text := strings.TrimSpace(fmt.Sprint(label))
	switch got.Kind {
	case types.Money, types.Number, types.Duration:
		amount, err := decimal.NewFromString(text)
		return err == nil && amount.Equal(got.Amount.Add(decimal.NewFromInt(got.Seconds)))
	case types.Date:
		return got.Key() == text
	case types.URL:
		return Address(got.Text, true) == Address(text, true)
	case types.Boolean:
		return label == got.Bool
	}
	return len(got.Text) < 3*len(text)+8 && len(text) < 3*len(got.Text)+8 && slices.Equal(Words(got.Text), Words(text))
}

// SameList reports whether values have an F1 of 0.9 against a labelled list.
func SameList(got []types.Value, label any) bool {
	list, _ := label.([]any)
	if len(got) > 2*len(list) || 2*len(got) < len(list) {
		return false
	}
	return 20*Pairs(got, list, Same) >= 9*(len(got)+len(list))
}

// Pairs counts the items that match a label of their own.
func Pairs[Item, Label any](items []Item, labels []Label, matches func(Item, Label) bool) (pairs int) {
	left := slices.Clone(labels)
	for _, item := range items {
		if at := slices.IndexFunc(left, func(label Label) bool { return matches(item, label) }); at >= 0 {
			left, pairs = slices.Delete(left, at, at+1), pairs+1
		}
	}
	return pairs
}

// Address returns what is compared of a URL.
func Address(text string, withQuery bool) string {
	u, err := url.Parse(text)
	if err != nil {
		return text
	}
	address := u.Hostname() + strings.TrimRight(u.Path, "/")
	if query, _ := url.PathUnescape(u.RawQuery); withQuery {
		address += "?" + query
	}
	return address
}

// Slack is how many words an answer may usually add to a label that it [Overlaps].
const Slack = 3

// Overlaps accepts half of the label or a whole clause of it, or the label with a few more words.
func Overlaps(got, label string, slack int) bool {
	gotWords, labelWords := Words(got), Words(label)
	if len(gotWords) == 0 || len(labelWords) == 0 {
		return false
	}
	undashed := strings.NewReplacer(" - ", "|", " – ", "|").Replace(label)
	for clause := range strings.FieldsFuncSeq(undashed, func(r rune) bool { return strings.ContainsRune("():;|", r) }) {
		if slices.Equal(Words(clause), gotWords) {
			return true
		}
	}
	return holds(labelWords, gotWords) && 2*len(gotWords) >= len(labelWords) ||
		holds(gotWords, labelWords) && len(gotWords) <= len(labelWords)+slack
}

func holds(words, part []string) bool {
	return strings.Contains(" "+strings.Join(words, " ")+" ", " "+strings.Join(part, " ")+" ")
}

// WordF1 compares the words of two texts, in any order.
func WordF1(got, wanted []string) float64 {
	if len(got)+len(wanted) == 0 {
		return 1
	}
	left, hits := map[string]int{}, 0
	for _, word := range wanted {
		left[word]++
	}
	for _, word := range got {
		if left[word] > 0 {
			left[word]--
			hits++
		}
	}
	return 2 * float64(hits) / float64(len(got)+len(wanted))
}
