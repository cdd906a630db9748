package main

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/unicode/norm"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/candidates/words"
	"github.com/dowse/dowse/types"
)

func folded(text string) string {
	return strings.Join(words.Split(strings.ToLower(norm.NFKC.String(text))), " ")
}

// judge says which mentions are right. Where labels are loose, exact is true
// only for those that come closest, so that the ranker learns clean values.
func (q *question) judge(mentions []*candidates.Mention) (right, exact []bool) {
	right, exact = make([]bool, len(mentions)), make([]bool, len(mentions))
	for i, m := range mentions {
		for _, want := range q.accepted {
			if text, _ := want.(string); q.loose {
				right[i] = right[i] || overlaps(m.Text, text)
				exact[i] = exact[i] || right[i] && (q.Kind != types.Text || folded(m.Text) == folded(text) && !strings.Contains(m.Text, ": "))
			} else if q.isRight(m, want) {
				right[i], exact[i] = true, true
			}
		}
	}
	if !slices.Contains(exact, true) {
		exact = right
	}
	return right, exact
}

func (q *question) isRight(m *candidates.Mention, want any) bool {
	list, isList := want.([]any)
	if !isList {
		return !m.Ambiguous && same(m.Value, want)
	}
	if len(m.Members) > 2*len(list) || 2*len(m.Members) < len(list) {
		return false
	}
	left, hits := slices.Clone(list), 0
	for _, member := range m.Members {
		if at := slices.IndexFunc(left, func(want any) bool { return same(member.Value, want) }); at >= 0 {
			left, hits = slices.Delete(left, at, at+1), hits+1
		}
	}
	return 20*hits >= 9*(len(m.Members)+len(list))
}

func same(got types.Value, want any) bool {
	if money, ok := want.(map[string]any); ok {
		want = money["amount"]
	}
	text := strings.TrimSpace(fmt.Sprint(want))
	switch got.Kind {
	case types.Money, types.Number, types.Duration:
		amount, err := decimal.NewFromString(text)
		return err == nil && amount.Equal(got.Amount.Add(decimal.NewFromInt(got.Seconds)))
	case types.Date:
		return strings.HasPrefix(got.String(), text)
	case types.URL:
		return address(got.Text) == address(text)
	case types.Boolean:
		return want == got.Bool
	}
	return len(got.Text) < 3*len(text)+8 && len(text) < 3*len(got.Text)+8 && folded(got.Text) == folded(text)
}

func address(text string) string {
	u, err := url.Parse(text)
	if err != nil {
		return text
	}
	query, _ := url.PathUnescape(u.RawQuery)
	return u.Hostname() + strings.TrimRight(u.Path, "/") + "?" + query
}

// overlaps accepts half of the label or a whole clause of it, or the label with a few more words.
func overlaps(got, want string) bool {
	const slack = 3
	clauses := strings.FieldsFunc(strings.ReplaceAll(want, " - ", "|"), func(r rune) bool { return strings.ContainsRune("():;|", r) })
	got, want = " "+folded(got)+" ", " "+folded(want)+" "
	gotWords, wantWords := strings.Count(got, " ")-1, strings.Count(want, " ")-1
	return len(got) > 2 && (slices.ContainsFunc(clauses, func(clause string) bool { return " "+folded(clause)+" " == got }) ||
		strings.Contains(want, got) && 2*gotWords >= wantWords || strings.Contains(got, want) && gotWords <= wantWords+slack)
}
